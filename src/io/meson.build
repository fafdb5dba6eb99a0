io_deps = [
  core_dep,
  dependency('expat'),
  dependency('libmagic'),
  dependency('zlib'),
]

io_sources = files(
  'cp-builder-finish.c',
  'cp-builder.c',
  'cp-column.c',
  'cp-number.c',
  'cp-read.c',
  'cp-source-load.c',
  'cp-source.c',
  'formats/cp-graphml.c',
  'formats/cp-xml.c',
)

io_includes = include_directories('.', 'formats')

io_lib = static_library('cp-io', io_sources, include_directories: io_includes, dependencies: io_deps)

io_dep = declare_dependency(link_with: io_lib, include_directories: '.', dependencies: io_deps)
