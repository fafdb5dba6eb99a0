/* Paints one graph of a pair. Any thread may paint, on any cairo surface. */
#pragma once

#include "cp-graph-edges.h"
#include "cp-order.h"

/* How much of the ground's colour lies over a drawing while one vertex is selected. */
#define CP_VEIL_OPACITY 0.68

void cp_graph_scene_paint(const CpGraphScene *scene, cairo_t *cr, const CpViewport *view);

/* Paints a vertex with its edges and neighbours over the rest, at a cost that is bounded. */
void cp_graph_scene_paint_focus(const CpGraphScene *scene, cairo_t *cr, const CpViewport *view,
                                guint vertex, gboolean with_labels);

/* The same for whichever vertices of a pair the scene shows. Either may be CP_NONE. */
void cp_graph_scene_paint_pair(const CpGraphScene *scene, cairo_t *cr, const CpViewport *view,
                               const guint pair[CP_N_SIDES], gboolean with_labels);

/* Paints a group's vertices over the rest, on a glow and with the labels that fit. */
void cp_graph_scene_paint_group(const CpGraphScene *scene, cairo_t *cr, const CpViewport *view,
                                const CpOrder *order, guint block);

/* Paints some vertices and edges, arrays of guint that may be NULL, on a glow. */
void cp_graph_scene_paint_lights(const CpGraphScene *scene, cairo_t *cr, const CpViewport *view,
                                 const GArray *vertices, const GArray *edges);
