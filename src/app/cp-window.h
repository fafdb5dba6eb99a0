#pragma once

#include "cp-result-export.h"
#include "cp-session.h"

#include <adwaita.h>

#define CP_TYPE_WINDOW (cp_window_get_type())
G_DECLARE_FINAL_TYPE(CpWindow, cp_window, CP, WINDOW, AdwApplicationWindow)

CpWindow *cp_window_new(GtkApplication *application);
CpSession *cp_window_get_session(CpWindow *self);

/* Two paths become A and B. One goes to the given side or, for CP_N_SIDES, to a free one. A
 * document replaces everything. A folder, or more files, open as a collection in another window. */
void cp_window_open_paths(CpWindow *self, const char *const *paths, CpSide side);

/* Adds one or two absolute paths to the recent files. The window, which may be NULL, tells of
 * failure. */
void cp_window_remember(CpWindow *self, const char *const *paths);

void cp_window_save(CpWindow *self, const char *path);
void cp_window_load_table(CpWindow *self, const char *path, gboolean as_truth);

/* Solves again first if the file would otherwise contradict the verdicts. */
void cp_window_export(CpWindow *self, CpExportKind kind, const char *path);

/* What is in view; see cp-figure-export.h. */
void cp_window_export_figure(CpWindow *self, const char *path, gboolean whole_run);
