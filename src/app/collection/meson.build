collection_sources = files()
