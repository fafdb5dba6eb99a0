/* Paints a run's timeline: a band for each phase, the convergence curves and a playhead. */
#pragma once

#include "cp-palette.h"
#include "cp-snapshot.h"
#include "cp-text.h"

typedef struct {
  const GPtrArray *snapshots;
  gboolean has_result; /* one more step, after the snapshots */
  guint position;
  const CpPalette *palette;
  CpFont font;
  gboolean on_edges;      /* the playhead is half a step further on */
  const GArray *accuracy; /* doubles for the first steps, drawn in place of the change; or NULL */
} CpPlot;

void cp_plot_paint(const CpPlot *plot, cairo_t *cr, double width, double height);

/* The step nearest to a point along the plot. */
guint cp_plot_pick(const CpPlot *plot, double width, double x);
