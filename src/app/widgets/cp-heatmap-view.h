/* The current frame's score matrix on a canvas.
 *
 * Signals: "table-clicked" (guint row, guint column), in place of a selection while a table is
 * shown; both are CP_NONE beside the table. "cell-clicked", after a click has selected one. */
#pragma once

#include "cp-canvas.h"
#include "cp-figure.h"
#include "cp-heatmap-order.h"

#define CP_TYPE_HEATMAP_VIEW (cp_heatmap_view_get_type())
G_DECLARE_FINAL_TYPE(CpHeatmapView, cp_heatmap_view, CP, HEATMAP_VIEW, CpCanvas)

void cp_heatmap_view_attach(CpHeatmapView *self, CpSession *session);

/* The mode is as for cp_heat_mode_choose(). */
void cp_heatmap_view_configure(CpHeatmapView *self, int mode, CpOrderKind order);

/* Sets all that a figure takes from the heatmap. */
void cp_heatmap_view_fill_figure(CpHeatmapView *self, CpFigure *figure);

CpHeatmapOrder *cp_heatmap_view_get_order(CpHeatmapView *self);

/* Selects the group so many after the selected one, going round, and brings it into view. */
void cp_heatmap_view_step_group(CpHeatmapView *self, int steps);

/* Shows any matrix in place of the frame's, with a label for each row and column, which are copied.
 * Its colours run from 0 to its largest cell. NULL goes back to the frame. */
void cp_heatmap_view_show_table(CpHeatmapView *self, CpMatrix *matrix, const char *const *rows,
                                const char *const *columns);

/* Rings some cells of whichever matrix is shown. Keeps a reference to the array of CpCell, which
 * may be NULL. */
void cp_heatmap_view_set_lights(CpHeatmapView *self, GArray *cells);
