/* The headline figures: conserved edges, what each phase reached, and how far to trust it. */
#pragma once

#include "cp-session.h"

#include <adwaita.h>

#define CP_TYPE_SUMMARY_BAR (cp_summary_bar_get_type())
G_DECLARE_FINAL_TYPE(CpSummaryBar, cp_summary_bar, CP, SUMMARY_BAR, GtkBox)

void cp_summary_bar_attach(CpSummaryBar *self, CpSession *session);

/* Whether to say so when the result does not obey the verdicts. */
void cp_summary_bar_offer_solving(CpSummaryBar *self, gboolean offers);
