/* Where a graph's vertices go and which colours they take. Read-only and reference-counted. */
#pragma once

#include "cp-graph.h"
#include "cp-palette.h"

#include <gio/gio.h>

typedef struct {
  guint n_vertices;
  CpPoint *points;  /* centred on the origin */
  CpPoint extent;   /* width and height; the longer is 1, and both are if all points coincide */
  double spacing;   /* the usual distance from a vertex to the nearest other */
  CpColor *colors;  /* a wheel over the drawing, so that a misplaced partner stands out */
  guint *by_degree; /* the vertices, best connected first */
} CpLayout;

/* The file's own positions if it has them, else rings around the best-connected vertex. Quick. */
CpLayout *cp_layout_new(const CpGraph *graph);

/* Runs Graphviz in a child process, and blocks until it is done. */
CpLayout *cp_layout_new_from_graphviz(const CpGraph *graph, GCancellable *cancellable,
                                      GError **error);

/* Gives each vertex its partner's colour in the guide and, if aligned, its position too. */
CpLayout *cp_layout_new_following(const CpGraph *graph, const CpLayout *own, const CpLayout *guide,
                                  const guint *partners, gboolean aligned);

/* Takes the points, in any units. */
CpLayout *cp_layout_new_take(const CpGraph *graph, CpPoint *points);

CpLayout *cp_layout_ref(CpLayout *layout);
void cp_layout_unref(CpLayout *layout);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpLayout, cp_layout_unref)
