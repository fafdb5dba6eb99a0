/* Paints a sweep: a curve for each method, in a band of one standard error. */
#pragma once

#include "cp-palette.h"
#include "cp-sweep.h"
#include "cp-text.h"

typedef struct {
  const CpSweep *sweep;
  CpMeasure measure;
  const CpPalette *palette;
  CpFont font;
} CpSweepChart;

void cp_sweep_chart_paint(const CpSweepChart *chart, cairo_t *cr, double width, double height);

/* Both measures, one above the other, as the content of a file; see cp-sheet.h. */
GString *cp_sweep_render(const CpSweep *sweep, const char *path, GError **error);

const char *cp_measure_get_title(CpMeasure measure);
