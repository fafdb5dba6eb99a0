/* The current frame's score matrix on a canvas. */
#pragma once

#include "cp-canvas.h"
#include "cp-heatmap.h"
#include "cp-session.h"

#define CP_TYPE_HEATMAP_VIEW (cp_heatmap_view_get_type())
G_DECLARE_FINAL_TYPE(CpHeatmapView, cp_heatmap_view, CP, HEATMAP_VIEW, CpCanvas)

void cp_heatmap_view_attach(CpHeatmapView *self, CpSession *session);

/* A frame without regrets is shown on the log scale instead. */
void cp_heatmap_view_configure(CpHeatmapView *self, CpHeatMode mode, gboolean by_match);
