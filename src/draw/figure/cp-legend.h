#pragma once

#include "cp-comparison.h"

/* Explains a comparison's lines, colours, sizes and marks, with their counts. It starts at the
 * origin and wraps to the width. Returns its height, or only finds that if cr is NULL. */
double cp_legend_paint(const CpComparison *comparison, cairo_t *cr, const CpPalette *palette,
                       const CpFont *font, double width);
