/* The order of a heatmap's rows and columns. Read-only and reference-counted. */
#pragma once

#include "cp-frame.h"

typedef struct {
  gboolean by_match;
  guint *vertex_at[CP_N_SIDES];
  guint *place_of[CP_N_SIDES];
} CpOrder;

/* With a matching, its pairs lie along the diagonal, best connected first, and unpaired vertices
 * follow. Without one, the order is the files'. */
CpOrder *cp_order_new(const CpGraph *a, const CpGraph *b, const CpMatching *matching);
CpOrder *cp_order_ref(CpOrder *order);
void cp_order_unref(CpOrder *order);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpOrder, cp_order_unref)
