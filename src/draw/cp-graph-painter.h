/* Paints one graph of a pair. Any thread may paint, on any cairo surface. */
#pragma once

#include "cp-frame.h"
#include "cp-layout.h"
#include "cp-text.h"
#include "cp-viewport.h"

typedef struct {
  CpGraph *graph;
  CpLayout *layout;
  CpFrame *frame; /* NULL before there is a matching */
  CpSide side;
  const CpPalette *palette;
  CpFont font; /* a size of 0 leaves the labels out */
} CpGraphScene;

/* The copy holds its own references, but borrows the font's family. */
CpGraphScene *cp_graph_scene_copy(const CpGraphScene *scene);
void cp_graph_scene_free(CpGraphScene *scene);

CpViewport cp_graph_scene_fit(const CpGraphScene *scene, double width, double height);
double cp_graph_scene_get_radius(const CpGraphScene *scene, const CpViewport *view);

/* The vertex at or near a point of the surface, or CP_NONE. */
guint cp_graph_scene_pick(const CpGraphScene *scene, const CpViewport *view, CpPoint at);

/* The edge at or near a point of the surface, or CP_NONE. */
guint cp_graph_scene_pick_edge(const CpGraphScene *scene, const CpViewport *view, CpPoint at);

void cp_graph_scene_paint(const CpGraphScene *scene, cairo_t *cr, const CpViewport *view);

/* Paints a vertex with its edges and neighbours over the rest, at a cost that is bounded. */
void cp_graph_scene_paint_focus(const CpGraphScene *scene, cairo_t *cr, const CpViewport *view,
                                guint vertex, gboolean with_labels);

/* Paints some vertices and edges, arrays of guint that may be NULL, on a glow. */
void cp_graph_scene_paint_lights(const CpGraphScene *scene, cairo_t *cr, const CpViewport *view,
                                 const GArray *vertices, const GArray *edges);

/* Sets the colour and dashes of the edges that both graphs have, or only one side. */
void cp_set_edge_style(cairo_t *cr, const CpPalette *palette, CpSide side, gboolean shared,
                       double width, double alpha);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpGraphScene, cp_graph_scene_free)
