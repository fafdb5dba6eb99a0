core_deps = [gio_dep, math_dep]

core_lib = static_library('cp-core',
  'cp-attribute.c',
  'cp-damage.c',
  'cp-error.c',
  'cp-families.c',
  'cp-graph-edit.c',
  'cp-graph-order.c',
  'cp-graph.c',
  'cp-matching.c',
  'cp-matrix.c',
  'cp-recipe-make.c',
  'cp-recipe.c',
  dependencies: core_deps,
)

core_dep = declare_dependency(link_with: core_lib, include_directories: '.', dependencies: core_deps)
