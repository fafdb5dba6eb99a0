/* Mirrored bars of a pair's edges: a row for each pair of neighbours, with A's weight to the left
 * and B's to the right. A good pair looks symmetric. */
#pragma once

#include "cp-frame.h"

#include <gtk/gtk.h>

typedef struct {
  guint shared;
  guint own[CP_N_SIDES];
} CpEdgeCounts;

#define CP_TYPE_PARTNER_BARS (cp_partner_bars_get_type())
G_DECLARE_FINAL_TYPE(CpPartnerBars, cp_partner_bars, CP, PARTNER_BARS, GtkDrawingArea)

/* Shows the pair as if it were swapped into the matching. Either vertex may be CP_NONE. */
CpEdgeCounts cp_partner_bars_show(CpPartnerBars *self, CpGraph *const graphs[CP_N_SIDES],
                                  const CpMatching *matching, const guint pair[CP_N_SIDES]);
