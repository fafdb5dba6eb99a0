#include "cp-alternatives.h"

#include "cp-swaps.h"

#define REACH 2000
/* Where edges suggest no partner, so many are tried at even steps along B. */
#define FILLERS 12
#define PARALLEL_EDGES 5000

typedef struct {
  const CpGraph *a;
  const CpGraph *b;
  CpMatching *matching;
} Trial;

/* The edges of u that it would conserve if paired with v, its loop and those to `other` aside. */
static int
count_conserved_at(const Trial *trial, guint u, guint v, guint other)
{
  int count = 0;

  if (u == CP_NONE || v == CP_NONE)
    return 0;

  gboolean from_a = cp_graph_degree(trial->a, u) <= cp_graph_degree(trial->b, v);
  const CpGraph *near = from_a ? trial->a : trial->b;
  const CpGraph *far = from_a ? trial->b : trial->a;
  const guint *partners = from_a ? trial->matching->of_a : trial->matching->of_b;
  guint vertex = from_a ? u : v;
  for (guint way = 0; way < cp_graph_count_ways(near); way++) {
    const CpAdjacency *rows = cp_graph_way(near, way);

    for (guint i = rows->start[vertex]; i < rows->start[vertex + 1]; i++) {
      guint image = partners[rows->neighbour[i]];

      if (image != CP_NONE && (from_a ? rows->neighbour[i] : image) != other &&
          (way == 0 || rows->neighbour[i] != vertex))
        count += cp_graph_find_edge_by_way(far, way, from_a ? v : u, image) != CP_NONE;
    }
  }
  return count;
}

static int
count_conserved_by_two(const Trial *trial, guint u, guint rival)
{
  return count_conserved_at(trial, u, trial->matching->of_a[u], CP_NONE) +
         count_conserved_at(trial, rival, rival == CP_NONE ? CP_NONE : trial->matching->of_a[rival],
                            u);
}

static void
set_pair(CpMatching *matching, guint u, guint v)
{
  if (u != CP_NONE)
    matching->of_a[u] = v;
  if (v != CP_NONE)
    matching->of_b[v] = u;
}

static int
count_edges_gained(const Trial *trial, guint u, guint v)
{
  guint old = trial->matching->of_a[u];
  guint rival = trial->matching->of_b[v];
  int gained = -count_conserved_by_two(trial, u, rival);

  set_pair(trial->matching, u, v);
  set_pair(trial->matching, rival, old);
  gained += count_conserved_by_two(trial, u, rival);
  set_pair(trial->matching, u, old);
  set_pair(trial->matching, rival, v);
  return gained;
}

static gboolean
is_better(CpAlternative offer, CpAlternative held)
{
  return held.b == CP_NONE || offer.probability > held.probability ||
         (offer.probability == held.probability && offer.gain > held.gain);
}

static void
insert(CpAlternative *list, CpAlternative offer)
{
  for (guint k = 0; k < CP_N_ALTERNATIVES; k++)
    if (list[k].b == offer.b)
      return;
  for (guint k = 0; k < CP_N_ALTERNATIVES && offer.b != CP_NONE; k++)
    if (is_better(offer, list[k])) {
      CpAlternative displaced = list[k];

      list[k] = offer;
      offer = displaced;
    }
}

static void
list_for_vertex(CpSwaps *swaps, const CpShortlist *probabilities, guint n_b, guint u,
                CpAlternative *list)
{
  guint fillers[FILLERS];
  const CpSwapQuery queries[] = {
      {probabilities->rows[u].partner, CP_SHORTLIST_LENGTH, 0, -G_MAXFLOAT},
      {fillers, FILLERS, REACH, -G_MAXFLOAT, CP_N_ALTERNATIVES},
  };

  for (guint k = 0; k < FILLERS; k++)
    fillers[k] = (u + (gsize)k * MAX(n_b / FILLERS, 1)) % n_b;
  for (guint q = 0; q < G_N_ELEMENTS(queries) && list[CP_N_ALTERNATIVES - 1].b == CP_NONE; q++) {
    guint n_swaps = 0;
    const CpSwap *found = cp_swaps_list(swaps, u, &queries[q], &n_swaps);

    for (guint i = 0; i < n_swaps; i++) {
      double probability = cp_shortlist_get(probabilities, u, found[i].partner);

      insert(list, (CpAlternative){found[i].partner, (float)MIN(probability, 1), found[i].change});
    }
  }
}

static CpShortlist *
list_by_a(const CpShortlist *shortlist, guint n_a)
{
  CpShortlist *by_a = cp_shortlist_new(CP_A, n_a);

  for (guint row = 0; row < shortlist->n_rows; row++)
    for (guint k = 0; k < CP_SHORTLIST_LENGTH; k++) {
      guint partner = shortlist->rows[row].partner[k];

      if (partner != CP_NONE)
        cp_shortlist_add(by_a, shortlist->side == CP_A ? row : partner,
                         shortlist->side == CP_A ? partner : row, shortlist->rows[row].weight[k]);
    }
  return by_a;
}

void
cp_list_alternatives(const CpFindings *findings, CpAlternative *alternatives,
                     GCancellable *cancellable)
{
  const CpModel *model = findings->answer->model;
  const CpProblem *problem = model->problem;
  guint n_a = problem->a->n_vertices;
  g_autofree CpShortlist *probabilities = list_by_a(findings->probabilities, n_a);

#pragma omp parallel if (problem->a->n_edges > PARALLEL_EDGES)
  {
    g_autoptr(CpMatching) matching = cp_matching_copy(findings->answer->matching);
    g_autoptr(CpSwaps) swaps = cp_swaps_new(model, matching, CP_A);
    Trial trial = {problem->a, problem->b, matching};

#pragma omp for schedule(dynamic, 32)
    for (guint u = 0; u < n_a; u++) {
      CpAlternative *list = &alternatives[(gsize)u * CP_N_ALTERNATIVES];

      if (g_cancellable_is_cancelled(cancellable))
        continue;
      list_for_vertex(swaps, probabilities, problem->b->n_vertices, u, list);
      for (guint k = 0; k < CP_N_ALTERNATIVES && list[k].b != CP_NONE; k++)
        list[k].edges = count_edges_gained(&trial, u, list[k].b);
    }
  }
}
