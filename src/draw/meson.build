draw_deps = [match_dep, dependency('pangocairo')]

draw_lib = static_library('cp-draw',
  'cp-frame.c',
  'cp-graph-labels.c',
  'cp-graph-painter.c',
  'cp-heatmap-axes.c',
  'cp-heatmap.c',
  'cp-layout-graphviz.c',
  'cp-layout.c',
  'cp-legend.c',
  'cp-line-buffer.c',
  'cp-order.c',
  'cp-palette.c',
  'cp-plot.c',
  'cp-ranking.c',
  'cp-sheet.c',
  'cp-sweep-chart.c',
  'cp-text.c',
  dependencies: draw_deps,
)

draw_dep = declare_dependency(link_with: draw_lib, include_directories: '.', dependencies: draw_deps)
