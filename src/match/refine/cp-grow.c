#include "cp-grow.h"

#include "cp-swaps.h"

/* Beside a larger hub, an edge says too little to be worth the search. */
#define REACH 20000

typedef struct {
  guint partner; /* or CP_NONE */
  float lead;
} Offer;

typedef struct {
  CpSwaps *swaps;
  const CpGraph *graph;
  const guint *partner_of_own;
  const guint *partner_of_far;
  Offer *offers;
  CpRandom *random;
} Growth;

static void
make_offer(Growth *growth, guint u)
{
  guint n_swaps = 0;
  const CpSwap *swaps =
      cp_swaps_list(growth->swaps, u, &(CpSwapQuery){.reach = REACH, .least = -1e3F}, &n_swaps);
  CpSwap best = {CP_NONE, -INFINITY};
  float second = 0;

  for (guint i = 0; i < n_swaps; i++) {
    float change = swaps[i].change + 0.3F * (float)cp_random_uniform(growth->random);

    if (growth->partner_of_far[swaps[i].partner] != CP_NONE)
      continue;
    second = MAX(second, MIN(change, best.change));
    if (change > best.change)
      best = (CpSwap){swaps[i].partner, change};
  }
  /* A lone offer on one edge's word is no safer than a tie among strong ones. */
  growth->offers[u] = (Offer){best.partner, best.change - second + best.change};
}

static void
make_offers_around(Growth *growth, guint u)
{
  for (guint way = 0; way < cp_graph_count_ways(growth->graph); way++) {
    const CpAdjacency *rows = cp_graph_way(growth->graph, way);

    for (guint i = rows->start[u]; i < rows->start[u + 1]; i++)
      if (growth->partner_of_own[rows->neighbour[i]] == CP_NONE)
        make_offer(growth, rows->neighbour[i]);
  }
}

static guint
find_best_offer(const Growth *growth)
{
  guint best = CP_NONE;

  for (guint u = 0; u < growth->graph->n_vertices; u++)
    if (growth->offers[u].partner != CP_NONE &&
        (best == CP_NONE || growth->offers[u].lead > growth->offers[best].lead))
      best = u;
  return best;
}

guint64
cp_grow(const CpModel *model, CpMatching *seeds, CpRandom *random, GCancellable *cancellable)
{
  guint side = cp_model_smaller_side(model);
  guint n = model->side[side].graph->n_vertices;
  g_autoptr(CpSwaps) swaps = cp_swaps_new(model, seeds, side);
  g_autofree Offer *offers = g_new(Offer, n + 1);
  Growth growth = {swaps,
                   model->side[side].graph,
                   cp_matching_partners(seeds, side),
                   cp_matching_partners(seeds, !side),
                   offers,
                   random};
  guint64 scanned = 0;

  for (guint u = 0; u < n; u++) {
    offers[u].partner = CP_NONE;
    if (growth.partner_of_own[u] == CP_NONE)
      make_offer(&growth, u);
  }
  for (guint u;
       (u = find_best_offer(&growth)) != CP_NONE && !g_cancellable_is_cancelled(cancellable);
       scanned += n) {
    if (growth.partner_of_far[offers[u].partner] != CP_NONE) {
      make_offer(&growth, u);
      continue;
    }
    cp_swaps_apply(swaps, u, offers[u].partner);
    offers[u].partner = CP_NONE;
    make_offers_around(&growth, u);
  }
  return cp_swaps_get_work(swaps) + scanned / 2;
}

CpMatching *
cp_pick_patch(const CpModel *model, CpRandom *random, const CpMatching *matching, guint size)
{
  const CpGraph *a = model->side[CP_A].graph;
  g_autoptr(CpMatching) edges = cp_matching_carry_edges(matching, a, model->side[CP_B].graph);
  CpMatching *patch = cp_matching_new(matching->n_a, matching->n_b);
  g_autofree guint *queue = g_new(guint, size);
  guint end = 0;

  for (guint tries = 0; end == 0 && tries < 100; tries++) {
    guint e = cp_random_below(random, a->n_edges);

    if (edges->of_a[e] != CP_NONE) {
      queue[end++] = a->edges[e].source;
      cp_matching_pair(patch, queue[0], matching->of_a[queue[0]]);
    }
  }
  for (guint next = 0; next < end; next++)
    for (guint way = 0; way < cp_graph_count_ways(a); way++) {
      const CpAdjacency *rows = cp_graph_way(a, way);

      for (guint i = rows->start[queue[next]]; end < size && i < rows->start[queue[next] + 1];
           i++) {
        guint u = rows->neighbour[i];

        if (edges->of_a[rows->edge[i]] != CP_NONE && patch->of_a[u] == CP_NONE) {
          cp_matching_pair(patch, u, matching->of_a[u]);
          queue[end++] = u;
        }
      }
    }
  return patch;
}
