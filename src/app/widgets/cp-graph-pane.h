/* One side: its title, how its file was read, and its drawing or an invitation to open one. */
#pragma once

#include "cp-graph-view.h"

#include <adwaita.h>

#define CP_TYPE_GRAPH_PANE (cp_graph_pane_get_type())
G_DECLARE_FINAL_TYPE(CpGraphPane, cp_graph_pane, CP, GRAPH_PANE, GtkBox)

void cp_graph_pane_attach(CpGraphPane *self, CpStage *stage, CpSide side);
/* Leaves only the header, for when both graphs share one picture. */
void cp_graph_pane_set_collapsed(CpGraphPane *self, gboolean collapsed);
CpGraphView *cp_graph_pane_get_view(CpGraphPane *self);
