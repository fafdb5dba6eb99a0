compute_lib = static_library('cp-compute',
  'cp-assignment.c',
  dependencies: [core_dep, openmp_dep],
)

compute_dep = declare_dependency(link_with: compute_lib, include_directories: '.',
  dependencies: [core_dep, openmp_dep])
