/* Where a graph's vertices go and which colours they take. Read-only and reference-counted. */
#pragma once

#include "cp-graph.h"
#include "cp-palette.h"

#include <gio/gio.h>

typedef struct {
  guint n_vertices;
  CpPoint *points; /* centred on the origin */
  CpPoint extent; /* width and height; the longer starts at 1, and both do if all points coincide */
  double spacing; /* the usual distance from a vertex to the nearest other */
  CpColor *colors;        /* a gradient over the drawing, so that a misplaced partner stands out */
  guint *by_degree;       /* the vertices, best connected first */
  guint8 *dragged;        /* which vertices were placed by hand; NULL if none was */
  cairo_rectangle_t tray; /* around the vertices without edges; of no width if there is no tray */
} CpLayout;

/* The file's own positions if it has them, else rings around the best-connected vertex. Quick. */
CpLayout *cp_layout_new(const CpGraph *graph);

/* Runs Graphviz in a child process, and blocks until it is done. */
CpLayout *cp_layout_new_from_graphviz(const CpGraph *graph, GCancellable *cancellable,
                                      GError **error);

/* Gives each vertex its partner's colour in the guide, and moves it a share of the way to its
 * partner's position: 1 aligns the two drawings. */
CpLayout *cp_layout_new_following(const CpGraph *graph, const CpLayout *own, const CpLayout *guide,
                                  const guint *partners, double alignment);

/* With one vertex placed by hand. */
CpLayout *cp_layout_new_moving(const CpLayout *layout, guint vertex, CpPoint to);

/* For changing before it is shared. */
CpLayout *cp_layout_copy(const CpLayout *layout);

/* Takes the points, in any units. */
CpLayout *cp_layout_new_take(const CpGraph *graph, CpPoint *points);

/* The same, but first puts the vertices without edges in a tray under the rest. */
CpLayout *cp_layout_new_take_with_tray(const CpGraph *graph, CpPoint *points);

CpLayout *cp_layout_ref(CpLayout *layout);
void cp_layout_unref(CpLayout *layout);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpLayout, cp_layout_unref)
