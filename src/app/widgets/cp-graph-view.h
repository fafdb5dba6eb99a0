/* One graph on a canvas, with the selected and hovered vertices drawn over it.
 *
 * Signals: "carried-out" (guint, const CpPoint *), for a vertex dropped outside the widget.
 * Only while editing: "space-clicked" (const CpPoint *, in the units of the layout in
 * view); "vertex-clicked" (guint); "edge-clicked" (guint); "vertices-linked" (guint from, guint
 * to), for a drag from one vertex to another. */
#pragma once

#include "cp-canvas.h"
#include "cp-stage.h"

#define CP_TYPE_GRAPH_VIEW (cp_graph_view_get_type())
G_DECLARE_FINAL_TYPE(CpGraphView, cp_graph_view, CP, GRAPH_VIEW, CpCanvas)

/* Borrows the stage. */
void cp_graph_view_attach(CpGraphView *self, CpStage *stage, CpSide side);

/* Where a vertex is in the widget, if it is in view. */
gboolean cp_graph_view_locate(CpGraphView *self, guint vertex, CpPoint *at);
/* The vertex at a point of the widget, or CP_NONE. */
guint cp_graph_view_pick(CpGraphView *self, CpPoint at);
/* The vertex being dragged outside the widget, or CP_NONE, and where it is. */
guint cp_graph_view_get_carried(CpGraphView *self, CpPoint *at);

/* Makes some vertices and edges glow. Keeps references to the arrays of guint, which may be NULL.
 */
void cp_graph_view_set_lights(CpGraphView *self, GArray *vertices, GArray *edges);

/* Clicks then select nothing, and are reported as signals. */
void cp_graph_view_set_editing(CpGraphView *self, gboolean editing);
