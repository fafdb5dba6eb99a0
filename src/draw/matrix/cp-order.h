/* The order of a heatmap's rows and columns. Read-only and reference-counted. */
#pragma once

#include "cp-frame.h"

typedef enum {
  CP_ORDER_FILE,
  CP_ORDER_MATCH,
  CP_ORDER_GROUPED,
} CpOrderKind;

/* The places of a group of rivals; see cp-rivals.h. */
typedef struct {
  guint first[CP_N_SIDES];
  guint count[CP_N_SIDES];
} CpBlock;

typedef struct {
  CpOrderKind kind;
  guint *vertex_at[CP_N_SIDES];
  guint *place_of[CP_N_SIDES];
  CpBlock *blocks;
  guint n_blocks;
} CpOrder;

/* With a matching, its pairs lie along the diagonal, best connected first, and unpaired vertices
 * follow. Without one, the order is the files'. */
CpOrder *cp_order_new(const CpGraph *a, const CpGraph *b, const CpMatching *matching);

/* The same, but groups of rivals come first, from the largest down. They are the result's or, if it
 * is NULL, the frame's. */
CpOrder *cp_order_new_grouped(const CpGraph *a, const CpGraph *b, const CpResult *result,
                              const CpFrame *frame);

CpOrder *cp_order_ref(CpOrder *order);
void cp_order_unref(CpOrder *order);

/* CP_NONE for a vertex in no block, or for CP_NONE. */
guint cp_order_find_block(const CpOrder *order, CpSide side, guint vertex);

static inline const guint *
cp_order_get_members(const CpOrder *order, guint block, CpSide side)
{
  return order->vertex_at[side] + order->blocks[block].first[side];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpOrder, cp_order_unref)
