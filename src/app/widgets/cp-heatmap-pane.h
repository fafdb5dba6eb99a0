/* The heatmap with its choice of scale and order, and the values of the cell in focus. */
#pragma once

#include "cp-heatmap-view.h"

#include <adwaita.h>

#define CP_TYPE_HEATMAP_PANE (cp_heatmap_pane_get_type())
G_DECLARE_FINAL_TYPE(CpHeatmapPane, cp_heatmap_pane, CP, HEATMAP_PANE, GtkBox)

void cp_heatmap_pane_attach(CpHeatmapPane *self, CpSession *session);
CpHeatmapView *cp_heatmap_pane_get_view(CpHeatmapPane *self);
/* As cp_heatmap_view_configure(), through the pane's own controls. */
void cp_heatmap_pane_choose(CpHeatmapPane *self, int mode, gboolean by_match);
