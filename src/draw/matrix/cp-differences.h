/* Paints both adjacency matrices in one, with partners in the same row and column: the view that
 * stays readable when the graphs are dense. Pairs come first, then A's lone vertices, then B's. */
#pragma once

#include "cp-comparison.h"

/* How far the colour of a shared edge leans to the side where it is much heavier. */
#define CP_HEAVIER_TINT 0.4

typedef struct {
  CpComparison *comparison; /* of the kind CP_VIEW_DIFFERENCES */
  const CpPalette *palette;
  CpFont font;
} CpDifferences;

CpDifferences *cp_differences_copy(const CpDifferences *differences);
void cp_differences_free(CpDifferences *differences);

CpViewport cp_differences_fit(const CpDifferences *differences, double width, double height);

/* The vertices of the row and of the column at a point of the surface, if it is on a cell. */
gboolean cp_differences_pick(const CpDifferences *differences, const CpViewport *view, CpPoint at,
                             guint row[CP_N_SIDES], guint column[CP_N_SIDES]);

void cp_differences_paint_cells(const CpDifferences *differences, cairo_t *cr,
                                const CpViewport *view);
void cp_differences_paint_axes(const CpDifferences *differences, cairo_t *cr,
                               const CpViewport *view);

/* Marks a pair's row and column. One of its vertices may be CP_NONE. */
void cp_differences_paint_focus(const CpDifferences *differences, cairo_t *cr,
                                const CpViewport *view, const guint pair[CP_N_SIDES]);
/* Veils every cell whose row and column are both outside a group of rivals. */
void cp_differences_paint_group(const CpDifferences *differences, cairo_t *cr,
                                const CpViewport *view, const CpOrder *order, guint block);
