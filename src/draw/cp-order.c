#include "cp-order.h"

#include "cp-ranking.h"

static void
sort_side(CpOrder *order, CpSide side, const CpGraph *graph, const CpMatching *matching)
{
  guint n = graph->n_vertices;
  g_autofree double *keys = g_new0(double, n);

  for (guint u = 0; matching && u < n; u++) {
    guint partner = cp_matching_get_partners(matching, side)[u];

    if (partner == CP_NONE)
      keys[u] = -(double)CP_NONE;
    else if (side == CP_SIDE_A)
      keys[u] = cp_graph_degree(graph, u);
    else
      keys[u] = -(double)order->place_of[CP_SIDE_A][partner];
  }
  order->vertex_at[side] = cp_rank_descending(keys, n);
  order->place_of[side] = g_new(guint, n);
  for (guint i = 0; i < n; i++)
    order->place_of[side][order->vertex_at[side][i]] = i;
}

CpOrder *
cp_order_new(const CpGraph *a, const CpGraph *b, const CpMatching *matching)
{
  CpOrder *order = g_atomic_rc_box_new0(CpOrder);

  order->by_match = matching != NULL;
  sort_side(order, CP_SIDE_A, a, matching);
  sort_side(order, CP_SIDE_B, b, matching);
  return order;
}

CpOrder *
cp_order_ref(CpOrder *order)
{
  return g_atomic_rc_box_acquire(order);
}

static void
order_clear(gpointer data)
{
  CpOrder *order = data;

  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    g_free(order->vertex_at[side]);
    g_free(order->place_of[side]);
  }
}

void
cp_order_unref(CpOrder *order)
{
  g_atomic_rc_box_release_full(order, order_clear);
}
