cluster_sources = files(
  'cp-boruvka.c',
  'cp-comparing.c',
  'cp-groups.c',
  'cp-linkage.c',
)
