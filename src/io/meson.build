reader_deps = [
  core_dep,
  cc.find_library('csv'),
  dependency('expat'),
  dependency('json-glib-1.0'),
  dependency('libcgraph'),
  dependency('libmagic'),
  dependency('zlib'),
]

reader_sources = files(
  'collection/cp-records.c',
  'cp-builder-finish.c',
  'cp-builder.c',
  'cp-column.c',
  'cp-names.c',
  'cp-number.c',
  'cp-read.c',
  'cp-source-load.c',
  'cp-source.c',
  'cp-summary.c',
  'cp-words.c',
  'formats/cp-dot.c',
  'formats/cp-gexf.c',
  'formats/cp-gml.c',
  'formats/cp-graph6.c',
  'formats/cp-graphml.c',
  'formats/cp-json-parse.c',
  'formats/cp-json.c',
  'formats/cp-matrix-market.c',
  'formats/cp-molfile.c',
  'formats/cp-npy.c',
  'formats/cp-pajek.c',
  'formats/cp-sif.c',
  'formats/cp-xml.c',
  'table/cp-adjacency-matrix.c',
  'table/cp-dialect.c',
  'table/cp-edge-list.c',
  'table/cp-header.c',
  'table/cp-plan-edges.c',
  'table/cp-plan-header.c',
  'table/cp-plan-matrix.c',
  'table/cp-plan.c',
  'table/cp-profile.c',
  'table/cp-similarities.c',
  'table/cp-table-preview.c',
  'table/cp-table.c',
  'table/cp-verdicts.c',
  'table/cp-vertex-table.c',
)

io_includes = include_directories('.', 'collection', 'export', 'formats', 'table')

reader_lib = static_library('cp-read', reader_sources,
  include_directories: io_includes,
  dependencies: reader_deps,
)

# For what only reads graphs, and so need not link the solver.
reader_dep = declare_dependency(link_with: reader_lib, include_directories: '.', dependencies: reader_deps)

export_lib = static_library('cp-export',
  'collection/cp-collection.c',
  'collection/cp-folder.c',
  'document/cp-archive.c',
  'document/cp-document.c',
  'document/cp-section-graph.c',
  'document/cp-section-match.c',
  'export/cp-csv.c',
  'export/cp-export-collection.c',
  'export/cp-export-graph.c',
  'export/cp-export-json.c',
  'export/cp-export-merged.c',
  'export/cp-export-sweep.c',
  'export/cp-export-tables.c',
  'export/cp-graphml-writer.c',
  'export/cp-json-writer.c',
  'export/cp-output.c',
  include_directories: io_includes,
  dependencies: [reader_dep, match_dep],
)

io_dep = declare_dependency(link_with: export_lib, include_directories: ['collection', 'export'],
  dependencies: [reader_dep, match_dep])
