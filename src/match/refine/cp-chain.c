#include "cp-chain.h"

/* Swaps that lose more than this are as good as never taken. */
#define PLAUSIBLE (-8.0F)
/* Smaller gains are rounding. */
#define IMPROVEMENT 1e-2F
#define LEAST_SAMPLING_SWEEPS 3
#define MOST_CLIMBING_SWEEPS 30

/* Entries of adjacency that seeking partners may read: usually, and when looking far, for a vertex
 * or else for the whole sweep. */
#define USUAL_REACH 600
#define WIDE_REACH 4000
#define WIDE_SWEEP_REACH 4e6

#define RANDOM_SUGGESTIONS 4

typedef enum {
  CLIMB,
  SAMPLE,
  STAY,
} Move;

CpChain *
cp_chain_new(CpModel *model, CpMatching *matching, const CpShortlist *hints, guint64 seed,
             GCancellable *cancellable)
{
  guint side = cp_model_smaller_side(model);
  guint n = model->side[side].graph->n_vertices;
  CpChain chain = {
      .model = model,
      .matching = matching,
      .hints = hints,
      .swaps = cp_swaps_new(model, matching, side),
      .side = side,
      .awake = g_new(guint8, n + 1),
      .rivals = cp_shortlist_new(side, n),
      .random = {seed},
      .cancellable = cancellable,
  };

  return g_memdup2(&chain, sizeof chain);
}

void
cp_chain_free(CpChain *chain)
{
  cp_swaps_free(chain->swaps);
  g_free(chain->awake);
  g_free(chain->rivals);
  g_free(chain);
}

void
cp_chain_learn(CpChain *chain)
{
  cp_model_fit(chain->model, chain->matching);
  cp_swaps_refresh(chain->swaps);
}

static void
wake_around(CpChain *chain, guint u)
{
  const CpGraph *graph = chain->model->side[chain->side].graph;

  if (u == CP_NONE)
    return;
  chain->awake[u] = TRUE;
  for (guint way = 0; way < cp_graph_count_ways(graph); way++) {
    const CpAdjacency *rows = cp_graph_way(graph, way);

    for (guint i = rows->start[u]; i < rows->start[u + 1]; i++)
      chain->awake[rows->neighbour[i]] = TRUE;
  }
}

static guint
pick_neighbour(const CpAdjacency *rows, guint u, CpRandom *random)
{
  guint degree = u == CP_NONE ? 0 : cp_adjacency_degree(rows, u);

  return degree > 0 ? rows->neighbour[rows->start[u] + cp_random_below(random, degree)] : CP_NONE;
}

/* Any vertex at all, or one that would conserve an edge of u. */
static guint
suggest_at_random(CpChain *chain, guint u, gboolean anywhere)
{
  const CpGraph *own = chain->model->side[chain->side].graph;
  const CpGraph *far = chain->model->side[!chain->side].graph;
  guint way = cp_random_below(&chain->random, 2);
  guint neighbour = anywhere ? CP_NONE : pick_neighbour(cp_graph_way(own, way), u, &chain->random);

  if (neighbour == CP_NONE)
    return cp_random_below(&chain->random, far->n_vertices);
  return pick_neighbour(cp_graph_way(far, !way),
                        cp_matching_partners(chain->matching, chain->side)[neighbour],
                        &chain->random);
}

static const CpSwap *
list_swaps(CpChain *chain, guint u, guint reach, guint *n_swaps)
{
  guint suggested[2 * CP_SHORTLIST_LENGTH + RANDOM_SUGGESTIONS];
  CpSwapQuery query = {suggested, 0, reach, PLAUSIBLE};

  for (guint k = 0; k < CP_SHORTLIST_LENGTH; k++) {
    suggested[query.n_suggested++] = chain->rivals->rows[u].partner[k];
    if (chain->hints)
      suggested[query.n_suggested++] = chain->hints->rows[u].partner[k];
  }
  for (guint k = 0; k < RANDOM_SUGGESTIONS; k++)
    suggested[query.n_suggested++] = suggest_at_random(chain, u, k % 2);
  return cp_swaps_list(chain->swaps, u, &query, n_swaps);
}

/* Returns whether u moved. */
static gboolean
visit(CpChain *chain, guint u, Move move, guint reach, CpShortlist *tally)
{
  guint old = cp_matching_partners(chain->matching, chain->side)[u];
  guint n_swaps = 0;
  const CpSwap *swaps = chain->awake[u] ? list_swaps(chain, u, reach, &n_swaps) : NULL;
  CpSwap best = {old, 0};

  for (guint i = 0; i < n_swaps; i++)
    if (swaps[i].change > best.change)
      best = swaps[i];

  float total = expf(-best.change);
  for (guint i = 0; i < n_swaps; i++)
    total += expf(swaps[i].change - best.change);

  guint chosen = move == CLIMB && best.change > chain->margin ? best.partner : old;
  float draw = move == SAMPLE && n_swaps > 0 ? (float)cp_random_uniform(&chain->random) : -1;
  for (guint i = 0; i < n_swaps; i++) {
    float probability = expf(swaps[i].change - best.change) / total;

    if (draw >= 0 && draw < probability)
      chosen = swaps[i].partner;
    draw -= probability;
    if (probability * (float)n_swaps < 0.01F && n_swaps > CP_SHORTLIST_LENGTH)
      continue;
    cp_shortlist_add(chain->rivals, u, swaps[i].partner, probability);
    if (tally)
      cp_shortlist_add(tally, u, swaps[i].partner, probability);
  }
  if (tally)
    cp_shortlist_add(tally, u, old, expf(-best.change) / total);

  chain->awake[u] = move == SAMPLE && n_swaps > 0;
  if (chosen == old)
    return FALSE;
  cp_shortlist_add(chain->rivals, u, old, 0.1F);
  wake_around(chain, u);
  wake_around(chain, cp_matching_partners(chain->matching, !chain->side)[chosen]);
  return cp_swaps_apply(chain->swaps, u, chosen);
}

static guint
sweep(CpChain *chain, Move move, guint reach, CpShortlist *tally)
{
  guint moves = 0;

  for (guint u = 0; u < chain->rivals->n_rows && !g_cancellable_is_cancelled(chain->cancellable);
       u++)
    moves += visit(chain, u, move, reach, tally);
  return moves;
}

static void
wake_all(CpChain *chain)
{
  memset(chain->awake, TRUE, chain->rivals->n_rows);
}

void
cp_chain_look_far(CpChain *chain)
{
  wake_all(chain);
  chain->margin = IMPROVEMENT;
  sweep(chain, CLIMB, (guint)MAX(WIDE_SWEEP_REACH / (chain->rivals->n_rows + 1), WIDE_REACH), NULL);
}

void
cp_chain_climb(CpChain *chain, float margin)
{
  wake_all(chain);
  chain->margin = MAX(margin, IMPROVEMENT);
  for (guint i = 0; i < MOST_CLIMBING_SWEEPS; i++)
    if (sweep(chain, CLIMB, USUAL_REACH, NULL) == 0)
      break;
}

CpShortlist *
cp_chain_sample(CpChain *chain, guint sweeps, guint64 work)
{
  CpShortlist *tally = cp_shortlist_new(chain->side, chain->rivals->n_rows);
  guint64 limit = cp_swaps_get_work(chain->swaps) + work;
  guint done = 0;

  wake_all(chain);
  for (; done < sweeps && (done < LEAST_SAMPLING_SWEEPS || cp_swaps_get_work(chain->swaps) < limit);
       done++)
    sweep(chain, SAMPLE, USUAL_REACH, tally);
  for (guint u = 0; u < tally->n_rows; u++)
    for (guint k = 0; k < CP_SHORTLIST_LENGTH; k++)
      tally->rows[u].weight[k] /= (float)done;
  return tally;
}

CpShortlist *
cp_chain_weigh(CpChain *chain)
{
  CpShortlist *tally = cp_shortlist_new(chain->side, chain->rivals->n_rows);

  wake_all(chain);
  sweep(chain, STAY, USUAL_REACH, tally);
  return tally;
}
