/* Both graphs side by side, the line that joins the selected pair, and the legend. */
#pragma once

#include "cp-graph-pane.h"

#include <adwaita.h>

#define CP_TYPE_PAIR_VIEW (cp_pair_view_get_type())
G_DECLARE_FINAL_TYPE(CpPairView, cp_pair_view, CP, PAIR_VIEW, GtkBox)

void cp_pair_view_attach(CpPairView *self, CpSession *session);
CpGraphPane *cp_pair_view_get_pane(CpPairView *self, CpSide side);
