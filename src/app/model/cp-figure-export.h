/* What a stage shows, copied so that another thread may write it as PNG, SVG or PDF. A whole run
 * makes the pages of a PDF, or else numbered files. */
#pragma once

#include "cp-figure.h"
#include "cp-stage.h"

/* NULL if no step is shown. The font, the cameras and the heatmap's choices are left to be set. */
CpFigure *cp_figure_export_new(CpStage *stage, gboolean whole_run);
void cp_figure_export_free(CpFigure *figure);

/* The number of numbered files; 0 if there is just the one at the path. */
guint cp_figure_export_count_frames(const CpFigure *figure, const char *path);

/* Leaves no file behind if it fails or is cancelled. */
void cp_figure_export_write(CpFigure *figure, const char *path, GCancellable *cancellable,
                            GError **error);
