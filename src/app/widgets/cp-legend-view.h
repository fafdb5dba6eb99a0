/* The legend of the graph views, on as many lines as it needs. */
#pragma once

#include "cp-stage.h"

#include <gtk/gtk.h>

#define CP_TYPE_LEGEND_VIEW (cp_legend_view_get_type())
G_DECLARE_FINAL_TYPE(CpLegendView, cp_legend_view, CP, LEGEND_VIEW, GtkWidget)

void cp_legend_view_attach(CpLegendView *self, CpStage *stage);
