#include "cp-swaps.h"

/* Compiled once for edges that are all alike and once for the others. */
#define SPECIALISED static inline __attribute__((always_inline))

struct CpSwaps {
  const CpModel *model;
  guint side;              /* "own" below; the other is "far" */
  const CpGraph *graph[2]; /* own, far; so are the next two */
  guint *partner[2];
  int *load[2]; /* the number of a vertex's edges to paired neighbours */

  /* Of each far vertex: its pair's affinity, and the gain of the edges that the pair conserves. */
  float *affinity;
  float *support;

  float *sum;        /* by far vertex; all zeros between calls */
  guint *edge_to[2]; /* by vertex, an edge of the other graph plus 1; zeros between calls */
  guint *touched;
  guint n_touched;
  CpSwap *list;
  guint64 work;
};

enum {
  OWN,
  FAR,
};

static inline float
gain(const CpSwaps *swaps, guint own_edge, guint far_edge)
{
  return swaps->side == CP_A ? cp_model_gain(swaps->model, own_edge, far_edge)
                             : cp_model_gain(swaps->model, far_edge, own_edge);
}

/* With the first edge in the given graph. */
static inline float
gain_from(const CpSwaps *swaps, guint which, guint edge, guint counterpart)
{
  return which == OWN ? gain(swaps, edge, counterpart) : gain(swaps, counterpart, edge);
}

static inline float
affinity_above(const CpSwaps *swaps, guint u, guint v, float least)
{
  if (u == CP_NONE || v == CP_NONE)
    return 0;
  return swaps->side == CP_A ? cp_model_affinity_above(swaps->model, u, v, least)
                             : cp_model_affinity_above(swaps->model, v, u, least);
}

static inline float
affinity(const CpSwaps *swaps, guint u, guint v)
{
  return affinity_above(swaps, u, v, -INFINITY);
}

static void
add_load(CpSwaps *swaps, guint which, guint vertex, int sign)
{
  for (guint way = 0; way < cp_graph_count_ways(swaps->graph[which]); way++) {
    const CpAdjacency *rows = cp_graph_way(swaps->graph[which], way);

    for (guint i = rows->start[vertex]; i < rows->start[vertex + 1]; i++)
      swaps->load[which][rows->neighbour[i]] += sign;
  }
}

/* Adds (sign 1) or takes away (sign −1) a pair with all that it contributes. */
static void
change_pair(CpSwaps *swaps, guint u, guint v, int sign)
{
  if (u == CP_NONE || v == CP_NONE)
    return;

  float support = 0;
  for (guint way = 0; way < cp_graph_count_ways(swaps->graph[OWN]); way++) {
    const CpAdjacency *rows = cp_graph_way(swaps->graph[OWN], way);

    for (guint i = rows->start[u]; i < rows->start[u + 1]; i++) {
      guint image = swaps->partner[OWN][rows->neighbour[i]];
      guint edge =
          image == CP_NONE ? CP_NONE : cp_graph_find_edge_by_way(swaps->graph[FAR], way, v, image);

      if (edge != CP_NONE) {
        float conserved = gain(swaps, rows->edge[i], edge);

        swaps->support[image] += sign * conserved;
        support += conserved;
      }
    }
  }
  add_load(swaps, OWN, u, sign);
  add_load(swaps, FAR, v, sign);
  swaps->support[v] = sign > 0 ? support : 0;
  swaps->affinity[v] = sign > 0 ? affinity(swaps, u, v) : 0;
  swaps->partner[OWN][u] = sign > 0 ? v : CP_NONE;
  swaps->partner[FAR][v] = sign > 0 ? u : CP_NONE;
  swaps->work += 8 * (guint64)cp_graph_degree(swaps->graph[OWN], u);
}

void
cp_swaps_refresh(CpSwaps *swaps)
{
  guint n_own = swaps->graph[OWN]->n_vertices;
  guint n_far = swaps->graph[FAR]->n_vertices;
  g_autofree guint *partners = g_memdup2(swaps->partner[OWN], n_own * sizeof(guint));

  for (guint u = 0; u < n_own; u++) {
    swaps->partner[OWN][u] = CP_NONE;
    swaps->load[OWN][u] = 0;
  }
  for (guint v = 0; v < n_far; v++) {
    swaps->load[FAR][v] = 0;
    swaps->support[v] = swaps->affinity[v] = 0;
  }
  for (guint u = 0; u < n_own; u++)
    change_pair(swaps, u, partners[u], 1);
}

CpSwaps *
cp_swaps_new(const CpModel *model, CpMatching *matching, guint side)
{
  CpSwaps *swaps = g_new0(CpSwaps, 1);

  swaps->model = model;
  swaps->side = side;
  for (guint which = OWN; which <= FAR; which++) {
    swaps->graph[which] = model->side[side ^ which].graph;
    swaps->partner[which] = cp_matching_partners(matching, side ^ which);
    swaps->load[which] = g_new(int, swaps->graph[which]->n_vertices + 1);
    swaps->edge_to[which] = g_new0(guint, swaps->graph[which]->n_vertices + 1);
  }

  guint n_far = swaps->graph[FAR]->n_vertices + 2;
  swaps->affinity = g_new(float, n_far);
  swaps->support = g_new(float, n_far);
  swaps->sum = g_new0(float, n_far);
  swaps->touched = g_new(guint, n_far);
  swaps->list = g_new(CpSwap, n_far);
  cp_swaps_refresh(swaps);
  return swaps;
}

void
cp_swaps_free(CpSwaps *swaps)
{
  g_free(swaps->load[OWN]);
  g_free(swaps->load[FAR]);
  g_free(swaps->edge_to[OWN]);
  g_free(swaps->edge_to[FAR]);
  g_free(swaps->affinity);
  g_free(swaps->support);
  g_free(swaps->sum);
  g_free(swaps->touched);
  g_free(swaps->list);
  g_free(swaps);
}

/* Amounts are positive, so a sum of zero means untouched. Returns the new number of touched. */
static inline guint
add_credit(float *sum, guint *touched, guint n_touched, guint v, float amount)
{
  float before = sum[v];

  sum[v] = before + amount;
  touched[n_touched] = v;
  return n_touched + (before == 0);
}

static inline void
credit(CpSwaps *swaps, guint v, float amount)
{
  swaps->n_touched = add_credit(swaps->sum, swaps->touched, swaps->n_touched, v, amount);
}

/* For a vertex of one graph, credits each swap with the edges that it would conserve: the
 * neighbours of its neighbours' partners are the vertices that it could pair with. */
SPECIALISED void
credit_conserved(CpSwaps *swaps, guint which, guint vertex, gboolean alike)
{
  guint n_ways = cp_graph_count_ways(swaps->graph[OWN]);
  float any_gain = alike ? gain(swaps, 0, 0) : 0;
  const guint *partner_of_own = swaps->partner[OWN];
  float *sum = swaps->sum;
  guint *touched = swaps->touched;
  guint n_touched = swaps->n_touched;

  for (guint way = 0; way < n_ways; way++) {
    const CpAdjacency rows = *cp_graph_way(swaps->graph[which], way);
    const CpAdjacency back = *cp_graph_way(swaps->graph[!which], n_ways - 1 - way);

    for (guint i = rows.start[vertex]; i < rows.start[vertex + 1]; i++) {
      guint image = swaps->partner[which][rows.neighbour[i]];

      if (image == CP_NONE)
        continue;
      guint end = back.start[image + 1];
      for (guint j = back.start[image]; j < end; j++) {
        guint v = which == OWN ? back.neighbour[j] : partner_of_own[back.neighbour[j]];

        if (v != CP_NONE)
          n_touched =
              add_credit(sum, touched, n_touched, v,
                         alike ? any_gain : gain_from(swaps, which, rows.edge[i], back.edge[j]));
      }
      swaps->work += (end - back.start[image]) * (alike ? 1 : 3);
    }
  }
  swaps->n_touched = n_touched;
}

/* Swapping two neighbours turns the edge between them round. The sums above miss its new gain, and
 * both supports hold its old one. */
static void
credit_turned(CpSwaps *swaps, guint u, guint old, gboolean touched_only)
{
  for (guint way = 0; way < cp_graph_count_ways(swaps->graph[OWN]); way++) {
    const CpAdjacency *rows = cp_graph_way(swaps->graph[OWN], way);

    for (guint i = rows->start[u]; i < rows->start[u + 1]; i++) {
      guint v = swaps->partner[OWN][rows->neighbour[i]];

      if (v == CP_NONE || (touched_only && swaps->sum[v] == 0))
        continue;
      guint before = cp_graph_find_edge_by_way(swaps->graph[FAR], way, old, v);
      guint after = swaps->graph[FAR]->directed
                        ? cp_graph_find_edge_by_way(swaps->graph[FAR], way, v, old)
                        : before;
      if (before != CP_NONE)
        credit(swaps, v, gain(swaps, rows->edge[i], before));
      if (after != CP_NONE)
        credit(swaps, v, gain(swaps, rows->edge[i], after));
    }
  }
}

/* The same sums, for the swaps already touched alone: each looks for the partners of the vertex's
 * neighbours among its own. */
SPECIALISED void
credit_touched(CpSwaps *swaps, guint which, guint vertex, gboolean alike)
{
  float any_gain = alike ? gain(swaps, 0, 0) : 0;
  guint *edge_to = swaps->edge_to[!which];

  for (guint way = 0; way < cp_graph_count_ways(swaps->graph[OWN]); way++) {
    const CpAdjacency *rows = cp_graph_way(swaps->graph[which], way);
    const CpAdjacency *other = cp_graph_way(swaps->graph[!which], way);

    for (guint i = rows->start[vertex]; i < rows->start[vertex + 1]; i++)
      if (swaps->partner[which][rows->neighbour[i]] != CP_NONE)
        edge_to[swaps->partner[which][rows->neighbour[i]]] = rows->edge[i] + 1;
    for (guint k = 0; k < swaps->n_touched; k++) {
      guint v = swaps->touched[k];
      guint counterpart = which == OWN ? v : swaps->partner[FAR][v];
      guint shared = 0;
      float sum = 0;

      if (counterpart == CP_NONE)
        continue;
      for (guint j = other->start[counterpart]; j < other->start[counterpart + 1]; j++) {
        guint edge = edge_to[other->neighbour[j]];

        if (alike)
          shared += edge > 0;
        else if (edge > 0)
          sum += gain_from(swaps, which, edge - 1, other->edge[j]);
      }
      swaps->sum[v] += sum + (float)shared * any_gain;
      swaps->work += (alike ? 1 : 3) * (guint64)cp_adjacency_degree(other, counterpart);
    }
    for (guint i = rows->start[vertex]; i < rows->start[vertex + 1]; i++)
      if (swaps->partner[which][rows->neighbour[i]] != CP_NONE)
        edge_to[swaps->partner[which][rows->neighbour[i]]] = 0;
  }
}

/* Whether searching the neighbours of a vertex's neighbours' partners is within reach. */
static gboolean
is_within_reach(const CpSwaps *swaps, guint which, guint vertex, guint reach)
{
  guint n_ways = cp_graph_count_ways(swaps->graph[OWN]);
  gsize entries = 0;

  for (guint way = 0; vertex != CP_NONE && way < n_ways; way++) {
    const CpAdjacency *rows = cp_graph_way(swaps->graph[which], way);
    const CpAdjacency *back = cp_graph_way(swaps->graph[!which], n_ways - 1 - way);

    for (guint i = rows->start[vertex]; i < rows->start[vertex + 1] && entries <= reach; i++)
      if (swaps->partner[which][rows->neighbour[i]] != CP_NONE)
        entries += cp_adjacency_degree(back, swaps->partner[which][rows->neighbour[i]]);
  }
  return entries <= reach;
}

/* The change in cost when one vertex of a graph is paired in place of another, or of none. */
static float
change_of_cost(const CpSwaps *swaps, guint which, guint entering, guint leaving)
{
  int edges = swaps->load[which][entering];

  if (leaving != CP_NONE) {
    edges -= swaps->load[which][leaving];
    for (guint way = 0; way < cp_graph_count_ways(swaps->graph[which]); way++)
      edges -= cp_graph_find_edge_by_way(swaps->graph[which], way, leaving, entering) != CP_NONE;
  }
  return (float)edges * swaps->model->side[swaps->side ^ which].cost;
}

static void
sum_gains(CpSwaps *swaps, guint u, guint old, const CpSwapQuery *query)
{
  gboolean alike = cp_model_edges_are_alike(swaps->model) && swaps->graph[OWN]->n_edges > 0 &&
                   swaps->graph[FAR]->n_edges > 0;
  gboolean search = query->reach > 0 && is_within_reach(swaps, OWN, u, query->reach) &&
                    is_within_reach(swaps, FAR, old, query->reach);

  swaps->n_touched = 0;
  for (guint i = 0; i < query->n_suggested; i++)
    if (query->suggested[i] != CP_NONE && query->suggested[i] != old)
      credit(swaps, query->suggested[i], G_MINFLOAT);
  if (!search && swaps->n_touched == 0)
    return;
  for (guint which = OWN; which <= (old == CP_NONE ? OWN : FAR); which++) {
    guint vertex = which == OWN ? u : old;

    if (!search && alike)
      credit_touched(swaps, which, vertex, TRUE);
    else if (!search)
      credit_touched(swaps, which, vertex, FALSE);
    else if (alike)
      credit_conserved(swaps, which, vertex, TRUE);
    else
      credit_conserved(swaps, which, vertex, FALSE);
  }
  if (old != CP_NONE)
    credit_turned(swaps, u, old, !search);
}

/* Sorts the last swap into the others and drops any beyond the most. Returns the change to beat. */
static float
keep_best(CpSwap *list, guint *count, guint most, float least)
{
  CpSwap last = list[*count - 1];
  guint place = *count - 1;

  for (; place > 0 && list[place - 1].change < last.change; place--)
    list[place] = list[place - 1];
  list[place] = last;
  *count = MIN(*count, most);
  return *count == most ? list[most - 1].change : least;
}

const CpSwap *
cp_swaps_list(CpSwaps *swaps, guint u, const CpSwapQuery *query, guint *n_swaps)
{
  guint old = swaps->partner[OWN][u];
  float held = old == CP_NONE ? 0 : swaps->support[old] + swaps->affinity[old];
  float bound =
      swaps->model->problem->options->vertex_matrix ? INFINITY : swaps->model->most_from_clues;
  float least = query->least;
  guint count = 0;

  sum_gains(swaps, u, old, query);
  for (guint i = 0; i < swaps->n_touched; i++) {
    guint v = swaps->touched[i];
    guint rival = swaps->partner[FAR][v];
    float change = swaps->sum[v] - held - swaps->support[v] - swaps->affinity[v];
    float rival_bound = rival == CP_NONE || old == CP_NONE ? 0 : bound;

    swaps->sum[v] = 0;

    if (rival == CP_NONE)
      change -= change_of_cost(swaps, FAR, v, old) +
                (old == CP_NONE ? change_of_cost(swaps, OWN, u, CP_NONE) : 0);
    else if (old == CP_NONE)
      change -= change_of_cost(swaps, OWN, u, rival);
    if (v == old || change + bound + rival_bound <= least)
      continue;
    swaps->work += 4 * (guint64)MIN(swaps->model->vertex_clues->len, 4);
    change += affinity_above(swaps, u, v, least - change - rival_bound);
    if (isinf(change) || change + rival_bound <= least)
      continue;
    change += affinity_above(swaps, rival, old, least - change);
    if (change <= least)
      continue;
    swaps->list[count++] = (CpSwap){v, change};
    if (query->most > 0)
      least = keep_best(swaps->list, &count, query->most, least);
  }
  swaps->work += 2 * (guint64)swaps->n_touched + 20;
  *n_swaps = count;
  return swaps->list;
}

gboolean
cp_swaps_apply(CpSwaps *swaps, guint u, guint v)
{
  guint old = swaps->partner[OWN][u];
  guint rival = swaps->partner[FAR][v];

  if (old == v)
    return TRUE;
  if (swaps->model->has_rules && isinf(affinity(swaps, u, v) + affinity(swaps, rival, old)))
    return FALSE;
  change_pair(swaps, u, old, -1);
  change_pair(swaps, rival, v, -1);
  change_pair(swaps, u, v, 1);
  change_pair(swaps, rival, old, 1);
  return TRUE;
}

float
cp_swaps_get_worth(const CpSwaps *swaps, guint u)
{
  guint v = swaps->partner[OWN][u];

  return swaps->support[v] + swaps->affinity[v] - change_of_cost(swaps, OWN, u, CP_NONE) -
         change_of_cost(swaps, FAR, v, CP_NONE);
}

guint64
cp_swaps_get_work(const CpSwaps *swaps)
{
  return swaps->work;
}
