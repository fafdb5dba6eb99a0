#pragma once

#include "cp-explanation-bar.h"
#include "cp-heatmap-pane.h"
#include "cp-inspector.h"
#include "cp-lesson-bar.h"
#include "cp-pair-table.h"
#include "cp-pair-view.h"
#include "cp-recent.h"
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
  GSettings *preferences;
  CpRecent *recent;
  CpRecovery *recovery;
  CpAccuracy *accuracy;
  CpExplainer *explainer;
  CpLessonPlayer *player;

  GCancellable *load_job;
  GCancellable *save_job;
  GCancellable *table_job;
  GCancellable *export_job;
  char *awaited_path; /* of an export that waits for the result to obey the verdicts */
  CpExportKind awaited_kind;

  GData *stamps;   /* of the documents that were read or written, by path */
  CpRecipe recipe; /* the last that was generated */
  gboolean closes_after_saving;
  gboolean is_proofreading;
  gboolean explanation_dismissed;
  gboolean told_of_layout_failure;

  AdwWindowTitle *title;
  GtkStack *run_buttons;
  GtkSpinner *spinner;
  AdwToastOverlay *toasts;
  GtkStack *pages;
  GtkBox *recent_buttons;
  GtkBox *lessons;
  GtkBox *examples;
  AdwFlap *flap;
  GtkPaned *columns;
  CpSettingsPane *settings;
  CpSummaryBar *summary;
  CpPairView *pair_view;
  CpWhatIfBar *what_if;
  CpPairTable *pair_table;
  CpHeatmapPane *heatmap;
  CpInspector *inspector;
  CpExplanationBar *explanation_bar;
  CpLessonBar *lesson_bar;
  CpTimelineBar *timeline_bar;
  GtkWidget *main_button;
  GtkWidget *export_button;
};

/* Each is in the file of its name, and adds its actions once the session exists. */
void cp_window_init_documents(CpWindow *self);
void cp_window_init_drafts(CpWindow *self);
void cp_window_init_experiments(CpWindow *self);
void cp_window_init_explaining(CpWindow *self);
void cp_window_init_exports(CpWindow *self);
void cp_window_init_failures(CpWindow *self);
void cp_window_init_opening(CpWindow *self);
void cp_window_init_presenting(CpWindow *self);
void cp_window_init_proofreading(CpWindow *self);
void cp_window_init_recent(CpWindow *self);
void cp_window_init_running(CpWindow *self);
void cp_window_init_state(CpWindow *self);
void cp_window_init_tables(CpWindow *self);
void cp_window_init_teaching(CpWindow *self);
void cp_window_init_views(CpWindow *self);

void cp_window_open_document(CpWindow *self, const char *path);
gboolean cp_window_is_exporting(CpWindow *self);
void cp_window_bind_proofreading_keys(GtkWidgetClass *widget_class);
void cp_window_set_proofreading(CpWindow *self, gboolean proofreading);
void cp_window_update_playback(CpWindow *self);
void cp_window_update_lesson_view(CpWindow *self);

/* Makes a side that was to be kept be read again. Returns FALSE, and says so, if it has no file. */
gboolean cp_window_include_side(CpWindow *self, CpOrigin origins[CP_N_SIDES], CpSide side);

/* About unsaved work. The responses are "close", "discard" and the suggested one. */
void cp_window_ask(CpWindow *self, const char *heading, const char *body, const char *close_label,
                   const char *suggested, const char *suggested_label, GCallback on_answered);

void cp_window_enable_action(CpWindow *self, const char *name, gboolean enabled);
gboolean cp_window_get_flag(CpWindow *self, const char *action);
/* The toast is borrowed. It replaces the one before. */
AdwToast *cp_window_show_toast(CpWindow *self, const char *text);
