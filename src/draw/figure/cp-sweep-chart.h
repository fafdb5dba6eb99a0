/* Paints a sweep: a curve for each method, in a band of one standard error. */
#pragma once

#include "cp-palette.h"
#include "cp-sweep.h"
#include "cp-text.h"

typedef struct {
  const CpSweep *sweep;
  const CpPalette *palette;
  CpFont font;
} CpSweepChart;

/* Accuracy above, structural quality below. */
void cp_sweep_chart_paint(const CpSweepChart *chart, cairo_t *cr, double width, double height);

/* As the content of a file; see cp-sheet.h. */
GString *cp_sweep_render(const CpSweep *sweep, const char *path, GError **error);
