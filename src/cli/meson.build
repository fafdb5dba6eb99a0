module_dir = get_option('prefix') / get_option('libdir') / 'counterpart'

figures_module = shared_module('counterpart-figures', 'cli-figures-module.c',
  name_prefix: '',
  dependencies: draw_dep,
  install: true,
  install_dir: module_dir,
)

counterpart_cli = executable('counterpart-cli',
  'cli-devices.c',
  'cli-figures.c',
  'cli-generate-recipe.c',
  'cli-generate-sweep.c',
  'cli-generate.c',
  'cli-info.c',
  'cli-match-options.c',
  'cli-match-report.c',
  'cli-match.c',
  'cli-read-options.c',
  'cli.c',
  'main.c',
  c_args: '-DCP_MODULEDIR="@0@"'.format(module_dir),
  dependencies: [io_dep, dependency('gmodule-no-export-2.0')],
  link_depends: figures_module,
  install: true,
)
