/* One graph on a canvas, with the selected and hovered vertices drawn over it. */
#pragma once

#include "cp-canvas.h"
#include "cp-session.h"

#define CP_TYPE_GRAPH_VIEW (cp_graph_view_get_type())
G_DECLARE_FINAL_TYPE(CpGraphView, cp_graph_view, CP, GRAPH_VIEW, CpCanvas)

/* Borrows the session, as every view does. */
void cp_graph_view_attach(CpGraphView *self, CpSession *session, CpSide side);
void cp_graph_view_set_aligned(CpGraphView *self, gboolean aligned);

/* Where a vertex is in the widget, if it is in view. */
gboolean cp_graph_view_locate(CpGraphView *self, guint vertex, CpPoint *at);
