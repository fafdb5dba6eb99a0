match_lib = static_library('cp-match',
  'cp-factor.c',
  'cp-features.c',
  'cp-options.c',
  'cp-problem.c',
  dependencies: compute_dep,
)

match_dep = declare_dependency(link_with: match_lib, include_directories: '.', dependencies: compute_dep)
