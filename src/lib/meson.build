symbol_map = meson.current_source_dir() / 'counterpart.map'

# Never unloaded, since OpenMP's threads outlive our calls.
counterpart_lib = shared_library('counterpart',
  'counterpart-collection.c',
  'counterpart-comparing.c',
  'counterpart-graph.c',
  'counterpart-match.c',
  'counterpart-options.c',
  'counterpart-reader.c',
  'counterpart.c',
  c_args: '-DCP_LOCALEDIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
  dependencies: io_dep,
  link_args: ['-Wl,--version-script=' + symbol_map, '-Wl,-z,nodelete'],
  link_depends: symbol_map,
  version: meson.project_version(),
  soversion: 0,
  install: true,
)

counterpart_dep = declare_dependency(
  link_with: counterpart_lib,
  include_directories: '.',
  dependencies: gio_dep,
)

install_headers('counterpart.h')

import('pkgconfig').generate(counterpart_lib,
  description: 'Finds which vertex of one graph is which in another',
  requires: gio_dep,
)
