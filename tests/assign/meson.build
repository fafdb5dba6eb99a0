assign_matrices_dep = declare_dependency(
  link_with: static_library('assign-matrices', 'matrices.c', dependencies: [support_dep, compute_dep]),
  include_directories: '.',
  dependencies: [support_dep, compute_dep],
)

test('assign', executable('test-assign', 'test-assign.c', dependencies: assign_matrices_dep),
  env: test_env, protocol: 'tap', suite: 'assign', timeout: 600)
