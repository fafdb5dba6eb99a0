/* Paints the edges of a scene. */
#pragma once

#include "cp-graph-scene.h"

/* Sets the colour and dashes of the edges that both graphs have, or only one side. */
void cp_set_edge_style(cairo_t *cr, const CpPalette *palette, CpSide side, gboolean shared,
                       double width, double alpha);

/* In cr's style, between vertices of that usual radius. */
void cp_graph_edge_stroke(const CpGraphScene *scene, cairo_t *cr, const CpViewport *view, guint e,
                          double radius);

/* Those that the scene shows, and those of the graph under it. */
void cp_graph_edges_paint(const CpGraphScene *scene, cairo_t *cr, const CpViewport *view);
