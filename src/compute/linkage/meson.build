linkage_sources = files('cp-cpu-linkage.c', 'cp-opencl-linkage.c')
