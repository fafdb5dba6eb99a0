/* A catalogue's similarities and dendrogram on a canvas. A click on a cell chooses its pair, and a
 * click or a drag on the tree moves the cut.
 *
 * Signals: "cell-changed". */
#pragma once

#include "cp-canvas.h"
#include "cp-catalogue.h"
#include "cp-grid.h"

#define CP_TYPE_CLUSTER_VIEW (cp_cluster_view_get_type())
G_DECLARE_FINAL_TYPE(CpClusterView, cp_cluster_view, CP, CLUSTER_VIEW, CpCanvas)

void cp_cluster_view_attach(CpClusterView *self, CpCatalogue *catalogue);

/* The places of the cell that was last pointed at, if there is one. */
gboolean cp_cluster_view_get_cell(CpClusterView *self, CpCell *cell);
