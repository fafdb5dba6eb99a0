/* The matrix of edge differences on a canvas. */
#pragma once

#include "cp-canvas.h"
#include "cp-stage.h"

#define CP_TYPE_DIFFERENCES_VIEW (cp_differences_view_get_type())
G_DECLARE_FINAL_TYPE(CpDifferencesView, cp_differences_view, CP, DIFFERENCES_VIEW, CpCanvas)

void cp_differences_view_attach(CpDifferencesView *self, CpStage *stage);
