/* How one graph's vertices and edges differ from the plain drawing. Read-only once shared, and
 * reference-counted. It borrows from the graph. */
#pragma once

#include "cp-graph.h"
#include "cp-palette.h"

typedef enum {
  CP_MARK_WRONG = 1 << 0,
  CP_MARK_PINNED = 1 << 1,
  CP_MARK_MOVED = 1 << 2,
} CpMark;

#define CP_N_MARKS 3

typedef struct {
  /* For each vertex, or NULL. */
  CpColor *colors; /* in place of the layout's */
  float *sizes;    /* times the usual radius; 0 hides the vertex with its edges */
  guint8 *marks;

  const double *weights; /* of the edges, or NULL */
  double min_weight;     /* hides the edges that are weaker, whatever their sign */

  guint centre;         /* of a neighbourhood, whose other edges are faint; or CP_NONE */
  double centre_weight; /* at which its edges are widest; above 0 only in a neighbourhood */

  const char **elements;    /* of a molecule's atoms, or NULL */
  const CpAttribute *bonds; /* set along with the elements */
} CpStyling;

/* Whether it has the attributes "element" and "bond". */
gboolean cp_graph_is_molecule(const CpGraph *graph);

/* Plain, except for a molecule. */
CpStyling *cp_styling_new(const CpGraph *graph);
CpStyling *cp_styling_ref(CpStyling *styling);
void cp_styling_unref(CpStyling *styling);

/* 1, 2 or 3, or 1.5 for an aromatic bond. Anything that is not a bond counts as 1. */
double cp_styling_get_bond_order(const CpStyling *styling, guint edge);

/* The edge attribute "weight" if it is numeric, else NULL. */
const double *cp_graph_find_weights(const CpGraph *graph);

/* Strokes marks, a combination of CpMark, on a vertex. They differ in shape as well as colour. */
void cp_marks_paint(cairo_t *cr, const CpPalette *palette, guint marks, CpPoint at, double radius);
