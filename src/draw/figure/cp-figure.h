/* A page of the window's pictures, on white, with the legend and the parameters. These functions
 * block, and may run on any thread. */
#pragma once

#include "cp-comparison.h"
#include "cp-heatmap.h"

typedef struct {
  CpComparison *comparison; /* of two graphs, with a frame */
  CpOptions *options;
  CpResult *result;     /* NULL if the run has none */
  GPtrArray *snapshots; /* of the run, to draw its timeline; or NULL */
  const char *font_family;
  int heat_mode; /* as for cp_heat_mode_choose() */
  CpOrderKind order;
  CpCamera cameras[CP_N_SIDES];
  CpCamera heat_camera;
  guint group; /* the selected block of a grouped order, from 1; 0 for none */
} CpFigure;

/* The content of a PNG, SVG or PDF file, whichever the path names. */
GString *cp_figure_render(const CpFigure *figure, const char *path, GCancellable *cancellable,
                          GError **error);

/* The steps of a run are its snapshots, then its result. */
guint cp_figure_count_steps(const CpFigure *figure);

/* The figure as it is at one step, or as a PDF with a page for each. */
GString *cp_figure_render_step(const CpFigure *figure, guint step, const char *path,
                               GCancellable *cancellable, GError **error);
GString *cp_figure_render_pages(const CpFigure *figure, GCancellable *cancellable, GError **error);

/* The text under the pictures: the step, how good its matching is, and the parameters. */
char *cp_figure_dup_caption(const CpFigure *figure);
