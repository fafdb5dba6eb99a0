/* A labelled graph's canonical order and orbits. Colour refinement breaks it into small pieces, and
 * each piece goes to Traces (McKay and Piperno, “Practical graph isomorphism, II”, 2014). */
#pragma once

#include "cp-graph.h"

#include <gio/gio.h>

typedef struct {
  guint *order; /* two isomorphic graphs list partners in the same places */
  guint *orbit; /* each vertex's lowest-numbered equal */
  guint64 hash; /* the same for isomorphic graphs */
} CpCanon;

/* Edge labels may be NULL. The result means nothing if it was cancelled. */
CpCanon *cp_canon_new(const CpGraph *graph, const guint64 *vertex_labels,
                      const guint64 *edge_labels, GCancellable *cancellable);
void cp_canon_free(CpCanon *canon);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpCanon, cp_canon_free)
