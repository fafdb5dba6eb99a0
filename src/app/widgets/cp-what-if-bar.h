/* While this bar is visible, clicks and drags on the graphs edit them. It has sliders for the noise
 * and for each attribute's ρ. */
#pragma once

#include "cp-pair-view.h"

#define CP_TYPE_WHAT_IF_BAR (cp_what_if_bar_get_type())
G_DECLARE_FINAL_TYPE(CpWhatIfBar, cp_what_if_bar, CP, WHAT_IF_BAR, GtkBox)

/* Borrows both. */
void cp_what_if_bar_attach(CpWhatIfBar *self, CpSession *session, CpPairView *pair_view);

void cp_what_if_bar_ask_for_names(CpWhatIfBar *self);
