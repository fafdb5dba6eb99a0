/* Playback buttons, the status, and the convergence plot, which scrubs the run. */
#pragma once

#include "cp-accuracy.h"

#include <adwaita.h>

#define CP_TYPE_TIMELINE_BAR (cp_timeline_bar_get_type())
G_DECLARE_FINAL_TYPE(CpTimelineBar, cp_timeline_bar, CP, TIMELINE_BAR, GtkBox)

/* Borrows both. */
void cp_timeline_bar_attach(CpTimelineBar *self, CpSession *session, CpAccuracy *accuracy);
