/* Colour refinement (Weisfeiler and Leman): a vertex's next colour is a hash of its own and of its
 * neighbours'. A map that keeps edges and labels keeps colours too, within a graph and between two.
 */
#pragma once

#include "cp-graph.h"

typedef struct {
  const CpGraph *graph;
  const guint64 *edge_labels; /* borrowed; or NULL */
  guint64 *colour;
  guint64 *previous; /* the colours one round before */
  guint *class_size; /* for each vertex, how many share its previous colour */
} CpColouring;

CpColouring *cp_colouring_new(const CpGraph *graph, const guint64 *vertex_labels,
                              const guint64 *edge_labels);
void cp_colouring_free(CpColouring *colouring);

/* Flags the edges that the colours imply: those of a vertex that is joined in one way to a whole
 * class. Symmetries are the same without them, and twins and singletons fall apart. */
guint8 *cp_colouring_find_implied(const CpColouring *colouring);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpColouring, cp_colouring_free)
