#pragma once

#include "cp-explanation-bar.h"
#include "cp-heatmap-pane.h"
#include "cp-inspector.h"
#include "cp-lesson-bar.h"
#include "cp-pair-table.h"
#include "cp-pair-view.h"
#include "cp-recipe.h"
#include "cp-recovery.h"
#include "cp-settings-pane.h"
#include "cp-summary-bar.h"
#include "cp-timeline-bar.h"
#include "cp-what-if-bar.h"
#include "cp-window.h"

struct _CpWindow {
  AdwApplicationWindow parent_instance;
  CpSession *session;
  CpRecovery *recovery;
  GCancellable *export_job;
  CpRecipe recipe; /* the last that was generated */
  GCancellable *load_job;
  GCancellable *save_job;
  GCancellable *table_job;
  const char *awaited_export[2]; /* what, and where; both interned */
  GData *stamps;                 /* of the documents that were read or written, by path */
  gboolean closes_after_saving;
  gboolean is_proofreading;
  GCancellable *figure_job;
  gboolean told_of_layout_failure;

  AdwWindowTitle *title;
  GtkStack *run_buttons;
  GtkSpinner *spinner;
  AdwToastOverlay *toasts;
  AdwToast *toast; /* the newest; a weak pointer */
  GtkStack *pages;
  GtkBox *examples;
  AdwFlap *flap;
  CpSettingsPane *settings;
  CpSummaryBar *summary;
  CpPairView *pair_view;
  CpWhatIfBar *what_if;
  CpPairTable *pair_table;
  CpHeatmapPane *heatmap;
  CpInspector *inspector;
  CpTimelineBar *timeline_bar;

  CpExplainer *explainer;
  gboolean explanation_dismissed;
  CpLessonPlayer *player;
  CpExplanationBar *explanation_bar;
  CpLessonBar *lesson_bar;
  GtkBox *lessons;
  GMenu *lesson_menu;
};

/* Each adds its actions, once the session exists. */
void cp_window_init_opening(CpWindow *self);
void cp_window_init_experiments(CpWindow *self);
void cp_window_init_exports(CpWindow *self);
void cp_window_init_running(CpWindow *self);
void cp_window_init_proofreading(CpWindow *self);
void cp_window_init_documents(CpWindow *self);
void cp_window_init_tables(CpWindow *self);

void cp_window_bind_proofreading_keys(GtkWidgetClass *widget_class);
void cp_window_set_proofreading(CpWindow *self, gboolean proofreading);
void cp_window_update_playback(CpWindow *self);
void cp_window_open_document(CpWindow *self, const char *path);
void cp_window_init_views(CpWindow *self);
void cp_window_init_explaining(CpWindow *self);
void cp_window_init_teaching(CpWindow *self);

void cp_window_enable_action(CpWindow *self, const char *name, gboolean enabled);
void cp_window_report_export(CpWindow *self, const char *success, const GError *error);
void cp_window_show_toast(CpWindow *self, const char *text);
