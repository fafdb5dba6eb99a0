/* The current frame's score matrix on a canvas. */
#pragma once

#include "cp-canvas.h"
#include "cp-heatmap.h"
#include "cp-session.h"

#define CP_TYPE_HEATMAP_VIEW (cp_heatmap_view_get_type())
G_DECLARE_FINAL_TYPE(CpHeatmapView, cp_heatmap_view, CP, HEATMAP_VIEW, CpCanvas)

void cp_heatmap_view_attach(CpHeatmapView *self, CpSession *session);

/* Regret during GASM, whose scores show little by themselves, and the log scale after it. */
#define CP_HEAT_BY_PHASE (-1)

/* The mode is that or a CpHeatMode. A frame with no whole matrix has no regrets, and falls back to
 * the log scale. */
void cp_heatmap_view_configure(CpHeatmapView *self, int mode, gboolean by_match);
