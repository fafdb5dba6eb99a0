support_lib = static_library('test-support', 'families.c', 'shared-data.c', dependencies: core_dep)

support_dep = declare_dependency(
  link_with: support_lib,
  include_directories: '.',
  dependencies: core_dep,
)
