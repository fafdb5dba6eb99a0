#pragma once

#include "cp-heatmap-pane.h"
#include "cp-inspector.h"
#include "cp-pair-view.h"
#include "cp-recipe.h"
#include "cp-settings-pane.h"
#include "cp-summary-bar.h"
#include "cp-timeline-bar.h"
#include "cp-what-if-bar.h"
#include "cp-window.h"

struct _CpWindow {
  AdwApplicationWindow parent_instance;
  CpSession *session;
  GCancellable *export_job;
  CpRecipe recipe; /* the last that was generated */
  gboolean told_of_layout_failure;

  AdwWindowTitle *title;
  GtkStack *run_buttons;
  GtkSpinner *spinner;
  AdwToastOverlay *toasts;
  GtkStack *pages;
  GtkBox *examples;
  AdwFlap *flap;
  CpSettingsPane *settings;
  CpSummaryBar *summary;
  CpPairView *pair_view;
  CpWhatIfBar *what_if;
  CpHeatmapPane *heatmap;
  CpInspector *inspector;
  CpTimelineBar *timeline_bar;
};

/* Each adds its actions, once the session exists. */
void cp_window_init_opening(CpWindow *self);
void cp_window_init_experiments(CpWindow *self);
void cp_window_init_exports(CpWindow *self);
void cp_window_init_running(CpWindow *self);

void cp_window_enable_action(CpWindow *self, const char *name, gboolean enabled);
void cp_window_show_toast(CpWindow *self, const char *text);
