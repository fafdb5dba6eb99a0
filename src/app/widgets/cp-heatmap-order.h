/* Keeps the order of the heatmap's rows and columns. Match order and groups are the result's, so
 * that playback shows them forming. Until there is a result they follow the playing frame, and hold
 * still while the user scrubs. Groups are found in the background.
 *
 * Signals: "changed"; "found", when that happens between calls. */
#pragma once

#include "cp-order.h"
#include "cp-session.h"

#define CP_TYPE_HEATMAP_ORDER (cp_heatmap_order_get_type())
G_DECLARE_FINAL_TYPE(CpHeatmapOrder, cp_heatmap_order, CP, HEATMAP_ORDER, GObject)

/* Borrows the session. */
CpHeatmapOrder *cp_heatmap_order_new(CpSession *session);

/* Catches up with the session's frame. A new order ends the selection of a group. */
void cp_heatmap_order_update(CpHeatmapOrder *self, CpOrderKind kind);

/* NULL without a frame. It is of another kind until the one that is wanted can be had. */
CpOrder *cp_heatmap_order_get(CpHeatmapOrder *self);
