app_args = ['-DCP_RESOURCE_PATH="@0@"'.format(resource_path)]

# The models know nothing of widgets.
model_lib = static_library('cp-model',
  'model/cp-examples.c',
  'model/cp-history.c',
  'model/cp-input.c',
  'model/cp-job.c',
  'model/cp-review.c',
  'model/cp-run.c',
  'model/cp-selection.c',
  'model/cp-session-inputs.c',
  'model/cp-session-review.c',
  'model/cp-session.c',
  'model/cp-sweep-run.c',
  'model/cp-timeline.c',
  'model/cp-what-if.c',
  c_args: app_args,
  dependencies: [draw_dep, io_dep],
)

window_dep = declare_dependency(
  link_with: model_lib,
  include_directories: ['.', 'model', 'widgets'],
  compile_args: app_args + [
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
    '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  ],
  dependencies: [
    draw_dep,
    io_dep,
    dependency('gtk4', version: '>= 4.8'),
    dependency('libadwaita-1', version: '>= 1.2'),
  ],
)

app_lib = static_library('cp-app',
  'cp-application.c',
  'cp-window-experiments.c',
  'cp-window-exports.c',
  'cp-window-opening.c',
  'cp-window-running.c',
  'cp-window.c',
  'widgets/cp-attribute-row.c',
  'widgets/cp-canvas.c',
  'widgets/cp-example-card.c',
  'widgets/cp-generate-dialog.c',
  'widgets/cp-graph-pane.c',
  'widgets/cp-graph-view.c',
  'widgets/cp-heatmap-pane.c',
  'widgets/cp-heatmap-view.c',
  'widgets/cp-import-dialog.c',
  'widgets/cp-inspector.c',
  'widgets/cp-item-editor.c',
  'widgets/cp-pair-view.c',
  'widgets/cp-recipe-form.c',
  'widgets/cp-run-facts.c',
  'widgets/cp-settings-pane.c',
  'widgets/cp-similarity-row.c',
  'widgets/cp-style.c',
  'widgets/cp-summary-bar.c',
  'widgets/cp-sweep-window.c',
  'widgets/cp-timeline-bar.c',
  'widgets/cp-what-if-bar.c',
  'widgets/cp-widgets.c',
  data_resources,
  ui_resources,
  dependencies: window_dep,
)

# Linked whole, since nothing refers to the resources by name.
app_dep = declare_dependency(link_whole: app_lib, dependencies: window_dep)

app = executable('counterpart', 'main.c', dependencies: app_dep, install: true)
