assign_matrices_dep = declare_dependency(
  link_with: static_library('assign-matrices', 'matrices.c', dependencies: [support_dep, compute_dep]),
  include_directories: '.',
  dependencies: [support_dep, compute_dep],
)
