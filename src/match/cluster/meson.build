cluster_sources = files()
