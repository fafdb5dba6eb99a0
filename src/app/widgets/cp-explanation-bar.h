/* Writes an explainer's answer out as a line of arithmetic, and lights what it refers to. Pointing
 * at a term lights that term alone. */
#pragma once

#include "cp-explainer.h"
#include "cp-graph-view.h"
#include "cp-heatmap-view.h"

#include <adwaita.h>

#define CP_TYPE_EXPLANATION_BAR (cp_explanation_bar_get_type())
G_DECLARE_FINAL_TYPE(CpExplanationBar, cp_explanation_bar, CP, EXPLANATION_BAR, GtkBox)

void cp_explanation_bar_attach(CpExplanationBar *self, CpSession *session, CpExplainer *explainer,
                               CpGraphView *const graphs[CP_N_SIDES], CpHeatmapView *heatmap);
