#pragma once

#include "cp-graph-scene.h"

/* Labels as many of the listed vertices as fit, in that order, covering neither those vertices nor
 * each other. With emphasis, the first is bold and always shown. */
void cp_graph_labels_paint(const CpGraphScene *scene, cairo_t *cr, const CpViewport *view,
                           const guint *vertices, guint n_vertices, gboolean emphasise_first);
