# Only clang has libFuzzer. The script `run` beside this file builds and runs the targets.
if cc.get_id() != 'clang'
  # Other compilers still check the source.
  static_library('fuzz-reader', 'fuzz-reader.c', c_args: '-DFUZZED_READER="graphml"',
    include_directories: io_includes, dependencies: reader_deps)
  subdir_done()
endif

sanitizers = ['-fsanitize=fuzzer,address,undefined', '-fno-sanitize-recover=all']

fuzzed_readers = static_library('fuzzed-readers', reader_sources,
  c_args: sanitizers + [
    '-DCP_MAX_VERTICES=5000',
    '-DCP_MAX_EDGES=50000',
    '-DCP_MAX_ATTRIBUTE_CELLS=200000',
  ],
  include_directories: io_includes,
  dependencies: reader_deps,
  build_by_default: false,
)

foreach reader : ['graphml', 'gexf', 'gml', 'dot', 'json', 'pajek', 'mtx', 'mol', 'graph6', 'sif',
                  'table', 'vertex-table', 'verdicts', 'similarities']
  executable('fuzz-' + reader, 'fuzz-reader.c',
    c_args: sanitizers + ['-DFUZZED_READER="@0@"'.format(reader)],
    link_args: sanitizers,
    link_with: fuzzed_readers,
    include_directories: io_includes,
    dependencies: reader_deps,
    build_by_default: false,
  )
endforeach
