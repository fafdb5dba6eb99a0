#include "cp-order.h"

#include "cp-ranking.h"
#include "cp-rivals.h"

/* From the largest key down; ties keep their present order, or the file's. */
static void
arrange(CpOrder *order, CpSide side, const double *keys, guint n)
{
  g_autofree guint *before = order->vertex_at[side];

  order->vertex_at[side] = cp_rank_descending(keys, n);
  order->place_of[side] = g_renew(guint, order->place_of[side], n);
  for (guint i = 0; i < n; i++) {
    if (before)
      order->vertex_at[side][i] = before[order->vertex_at[side][i]];
    order->place_of[side][order->vertex_at[side][i]] = i;
  }
}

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
  arrange(order, side, keys, n);
}

CpOrder *
cp_order_new(const CpGraph *a, const CpGraph *b, const CpMatching *matching)
{
  CpOrder *order = g_atomic_rc_box_new0(CpOrder);

  order->kind = matching ? CP_ORDER_MATCH : CP_ORDER_FILE;
  sort_side(order, CP_SIDE_A, a, matching);
  sort_side(order, CP_SIDE_B, b, matching);
  return order;
}

/* A group needs a vertex on each side, and more than one pair's worth. Returns the block of each of
 * the groups, or CP_NONE. */
static guint *
list_blocks(CpOrder *order, const guint *group_of, guint n_a, guint n)
{
  g_autofree CpBlock *tallies = g_new0(CpBlock, n);
  g_autofree double *sizes = g_new(double, n);
  guint *block_of = g_new(guint, n);
  CpBlock next = {0};

  for (guint i = 0; i < n; i++)
    tallies[group_of[i]].count[i < n_a ? CP_SIDE_A : CP_SIDE_B]++;
  for (guint group = 0; group < n; group++) {
    const guint *count = tallies[group].count;

    sizes[group] = (double)count[CP_SIDE_A] * count[CP_SIDE_B];
    order->n_blocks += sizes[group] > 1;
    block_of[group] = CP_NONE;
  }

  g_autofree guint *by_size = cp_rank_descending(sizes, n);
  order->blocks = g_new(CpBlock, order->n_blocks);
  for (guint block = 0; block < order->n_blocks; block++) {
    for (CpSide side = 0; side < CP_N_SIDES; side++) {
      next.first[side] += next.count[side];
      next.count[side] = tallies[by_size[block]].count[side];
    }
    order->blocks[block] = next;
    block_of[by_size[block]] = block;
  }
  return block_of;
}

CpOrder *
cp_order_new_grouped(const CpGraph *a, const CpGraph *b, const CpResult *result,
                     const CpFrame *frame)
{
  const guint n[] = {a->n_vertices, b->n_vertices};
  CpOrder *order = cp_order_new(a, b, result ? result->final.vertices : frame->vertices);
  g_autofree guint *group_of = cp_find_rivals(result, frame);
  g_autofree guint *block_of = list_blocks(order, group_of, n[0], n[0] + n[1]);

  order->kind = CP_ORDER_GROUPED;
  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    const guint *groups = side == CP_SIDE_A ? group_of : group_of + n[CP_SIDE_A];
    g_autofree double *keys = g_new(double, n[side]);

    for (guint i = 0; i < n[side]; i++)
      keys[i] = -(double)block_of[groups[order->vertex_at[side][i]]];
    arrange(order, side, keys, n[side]);
  }
  return order;
}

guint
cp_order_find_block(const CpOrder *order, CpSide side, guint vertex)
{
  guint low = 0;
  guint high = vertex == CP_NONE ? 0 : order->n_blocks;

  while (low < high) {
    guint middle = low + (high - low) / 2;
    const CpBlock *block = &order->blocks[middle];

    if (order->place_of[side][vertex] < block->first[side])
      high = middle;
    else if (order->place_of[side][vertex] >= block->first[side] + block->count[side])
      low = middle + 1;
    else
      return middle;
  }
  return CP_NONE;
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
  g_free(order->blocks);
}

void
cp_order_unref(CpOrder *order)
{
  g_atomic_rc_box_release_full(order, order_clear);
}
