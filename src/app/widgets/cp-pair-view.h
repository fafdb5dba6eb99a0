/* Both graphs in the chosen kind of view, with the legend and the choices. */
#pragma once

#include "cp-graph-pane.h"

#include <adwaita.h>

#define CP_TYPE_PAIR_VIEW (cp_pair_view_get_type())
G_DECLARE_FINAL_TYPE(CpPairView, cp_pair_view, CP, PAIR_VIEW, GtkBox)

void cp_pair_view_attach(CpPairView *self, CpSession *session);

/* Graphs that are being edited keep their own layouts, whatever the match. */
void cp_pair_view_set_editing(CpPairView *self, gboolean editing);
CpGraphPane *cp_pair_view_get_pane(CpPairView *self, CpSide side);
CpStage *cp_pair_view_get_stage(CpPairView *self);

/* The canvas that shows a side now; both may share one. */
CpCanvas *cp_pair_view_get_canvas(CpPairView *self, CpSide side);

/* Shows the smaller graph's own drawing, then glides it into the other's. */
void cp_pair_view_morph(CpPairView *self);
