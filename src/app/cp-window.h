#pragma once

#include "cp-session.h"

#include <adwaita.h>

#define CP_TYPE_WINDOW (cp_window_get_type())
G_DECLARE_FINAL_TYPE(CpWindow, cp_window, CP, WINDOW, AdwApplicationWindow)

CpWindow *cp_window_new(GtkApplication *application);
CpSession *cp_window_get_session(CpWindow *self);

/* Two paths become A and B. One goes to the given side or, for CP_N_SIDES, to a free one. A
 * document replaces everything. */
void cp_window_open_paths(CpWindow *self, const char *const *paths, CpSide side);

void cp_window_save(CpWindow *self, const char *path);
void cp_window_load_table(CpWindow *self, const char *path, gboolean as_truth);

/* Writes the result's "pairs", "matrix" or "merged" graph, after solving again if the result does
 * not obey the verdicts; or the "verdicts", or the table of pairs with its notes as a "review". */
void cp_window_export(CpWindow *self, const char *what, const char *path);

/* Writes what is in view as PNG, SVG or PDF. A whole run makes pages of a PDF, or numbered files.
 */
void cp_window_export_figure(CpWindow *self, const char *path, gboolean whole_run);
