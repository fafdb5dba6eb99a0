#include "cp-embed.h"

#include <stdlib.h>

#define FIRST_TRY_WORK 20000

typedef struct {
  guint vertex;
  float score;
} Option;

typedef struct {
  const CpModel *model;
  guint side;
  const CpGraph *pattern;
  const CpGraph *host;
  gboolean induced;
  CpRandom *random;
  guint *order; /* of the pattern's vertices that have edges */
  guint length;
  guint *image;    /* by pattern vertex */
  guint *source;   /* by host vertex */
  GArray *options; /* a stack of Option: each depth's untried images, the best last */
  guint64 work;
} Search;

/* For every degree, the host needs as many vertices of at least that degree as the pattern has. */
static gboolean
degrees_fit(const CpGraph *pattern, const CpGraph *host)
{
  gsize n_degrees = 2 * (gsize)host->n_vertices;
  g_autofree int *spare = g_new0(int, n_degrees);
  int total = 0;

  for (guint u = 0; u < pattern->n_vertices; u++)
    spare[cp_graph_degree(pattern, u)]--;
  for (guint v = 0; v < host->n_vertices; v++)
    spare[cp_graph_degree(host, v)]++;
  for (gsize degree = n_degrees; degree-- > 0 && total >= 0;)
    total += spare[degree];
  return total >= 0;
}

guint
cp_embed_find_pattern(const CpModel *model)
{
  for (guint side = 0; side < 2; side++) {
    const CpGraph *pattern = model->side[side].graph;
    const CpGraph *host = model->side[!side].graph;

    if (pattern->n_edges > 0 && pattern->n_vertices <= host->n_vertices &&
        pattern->n_edges <= host->n_edges && degrees_fit(pattern, host))
      return side;
  }
  return CP_NONE;
}

/* Counts, for each neighbour of u, one more of something. */
static void
count_around(const CpGraph *graph, guint u, int *counts, int amount)
{
  for (guint way = 0; way < cp_graph_count_ways(graph); way++) {
    const CpAdjacency *rows = cp_graph_way(graph, way);

    for (guint i = rows->start[u]; i < rows->start[u + 1]; i++)
      counts[rows->neighbour[i]] += amount;
  }
}

/* Each vertex's degree in the 2-core: what is left once hanging trees are pruned. */
static int *
find_core_degrees(const CpGraph *graph)
{
  int *degree = g_new0(int, graph->n_vertices);
  g_autofree guint8 *pruned = g_new0(guint8, graph->n_vertices);

  for (guint u = 0; u < graph->n_vertices; u++)
    degree[u] = (int)cp_graph_degree(graph, u);
  for (gboolean changed = TRUE; changed;) {
    changed = FALSE;
    for (guint u = 0; u < graph->n_vertices; u++)
      if (!pruned[u] && degree[u] < 2) {
        pruned[u] = changed = TRUE;
        count_around(graph, u, degree, -1);
      }
  }
  return degree;
}

/* Dead ends show soonest when cycles close early. Next comes the vertex with most edges to those
 * placed; then one on a cycle; then the one with most edges to their neighbours (after Bonnici and
 * others' RI). */
static void
choose_order(Search *search, const int *core_degree)
{
  const CpGraph *pattern = search->pattern;
  guint n = pattern->n_vertices;
  g_autofree int *to_placed = g_new0(int, n);
  g_autofree int *to_frontier = g_new0(int, n);
  g_autofree guint8 *state = g_new0(guint8, n); /* 1 on the frontier, 2 placed */
  g_autofree double *base = g_new(double, n);

  for (guint u = 0; u < n; u++)
    base[u] = (core_degree[u] >= 2 ? 1e6 + 10 * core_degree[u] : 0) +
              cp_graph_degree(pattern, u) * (1 + 10 * cp_random_uniform(search->random));
  for (search->length = 0;; search->length++) {
    guint next = CP_NONE;
    double best = 0;

    for (guint u = 0; u < n; u++) {
      if (state[u] == 0 && to_placed[u] > 0) {
        state[u] = 1;
        count_around(pattern, u, to_frontier, 1);
      }
    }
    for (guint u = 0; u < n; u++) {
      double priority = 1e7 * to_placed[u] + 1e3 * to_frontier[u] + base[u];

      if (state[u] < 2 && priority > best) {
        best = priority;
        next = u;
      }
    }
    search->work += n;
    if (next == CP_NONE)
      return;
    if (state[next] == 1)
      count_around(pattern, next, to_frontier, -1);
    state[next] = 2;
    count_around(pattern, next, to_placed, 1);
    search->order[search->length] = next;
  }
}

/* The model's liking for pairing u with v, or −INFINITY if they do not fit what is placed. */
static float
score_pair(Search *search, guint u, guint v)
{
  float score = 0;

  search->work += 4;
  for (guint way = 0; way < cp_graph_count_ways(search->pattern); way++) {
    const CpAdjacency *rows = cp_graph_way(search->pattern, way);
    const CpAdjacency *host_rows = cp_graph_way(search->host, way);
    guint placed = 0;
    guint taken = 0;

    if (cp_adjacency_degree(rows, u) > cp_adjacency_degree(host_rows, v))
      return -INFINITY;
    for (guint i = rows->start[u]; i < rows->start[u + 1]; i++) {
      guint image = search->image[rows->neighbour[i]];

      if (image == CP_NONE)
        continue;
      guint edge = cp_graph_find_edge_by_way(search->host, way, v, image);
      search->work += 4;
      if (edge == CP_NONE)
        return -INFINITY;
      score += search->side == CP_A ? cp_model_gain(search->model, rows->edge[i], edge)
                                    : cp_model_gain(search->model, edge, rows->edge[i]);
      placed++;
    }
    for (guint i = host_rows->start[v]; i < host_rows->start[v + 1]; i++)
      taken += search->source[host_rows->neighbour[i]] != CP_NONE;
    search->work += cp_adjacency_degree(host_rows, v);
    if ((search->induced && taken > placed) ||
        cp_adjacency_degree(host_rows, v) - taken < cp_adjacency_degree(rows, u) - placed)
      return -INFINITY;
  }
  return score + (search->side == CP_A ? cp_model_affinity(search->model, u, v)
                                       : cp_model_affinity(search->model, v, u));
}

static int
best_last(const void *first, const void *second)
{
  float x = ((const Option *)first)->score;
  float y = ((const Option *)second)->score;

  return (x > y) - (x < y);
}

/* The images of u are among the neighbours of any placed neighbour's image, or else anywhere. */
static void
push_options(Search *search, guint u)
{
  const guint *candidates = NULL;
  guint n_candidates = search->host->n_vertices;
  guint first = search->options->len;

  for (guint way = 0; way < cp_graph_count_ways(search->pattern); way++) {
    const CpAdjacency *rows = cp_graph_way(search->pattern, way);
    const CpAdjacency *back = cp_graph_way(search->host, !way);

    for (guint i = rows->start[u]; i < rows->start[u + 1]; i++) {
      guint image = search->image[rows->neighbour[i]];

      if (image != CP_NONE && cp_adjacency_degree(back, image) < n_candidates) {
        candidates = back->neighbour + back->start[image];
        n_candidates = cp_adjacency_degree(back, image);
      }
    }
  }
  for (guint i = 0; i < n_candidates; i++) {
    Option option = {candidates ? candidates[i] : i, -INFINITY};

    if (search->source[option.vertex] == CP_NONE)
      option.score = score_pair(search, u, option.vertex);
    if (isinf(option.score))
      continue;
    option.score += (float)cp_random_uniform(search->random);
    g_array_append_val(search->options, option);
    search->work += 20;
  }
  search->work += n_candidates + 10;
  if (search->options->len > first)
    qsort(&g_array_index(search->options, Option, first), search->options->len - first,
          sizeof(Option), best_last);
}

static void
unplace(Search *search, guint u)
{
  if (search->image[u] != CP_NONE)
    search->source[search->image[u]] = CP_NONE;
  search->image[u] = CP_NONE;
}

typedef enum {
  FOUND,
  IMPOSSIBLE,
  GAVE_UP,
} Ending;

/* No image of the first vertex may use more than a share of the work, lest it hide the others. */
static Ending
backtrack(Search *search, guint64 share, guint64 limit, GCancellable *cancellable)
{
  g_autofree guint *first_option = g_new0(guint, search->length + 1);
  guint64 root_limit = 0;
  Ending failure = IMPOSSIBLE;
  guint depth = 0;

  g_array_set_size(search->options, 0);
  push_options(search, search->order[0]);
  for (guint steps = 0;; steps++) {
    guint u = search->order[depth];

    unplace(search, u);
    if (search->work > limit || (steps % 1024 == 0 && g_cancellable_is_cancelled(cancellable)))
      root_limit = limit = 0;
    if (depth == 0 && limit > 0) {
      root_limit = search->work + share;
    } else if (search->work > root_limit) {
      g_array_set_size(search->options, first_option[depth]);
      failure = GAVE_UP;
    }
    if (search->options->len == first_option[depth]) {
      if (depth-- == 0)
        return failure;
      continue;
    }
    search->image[u] = g_array_index(search->options, Option, search->options->len - 1).vertex;
    search->source[search->image[u]] = u;
    g_array_set_size(search->options, search->options->len - 1);
    if (++depth == search->length)
      return FOUND;
    first_option[depth] = search->options->len;
    push_options(search, search->order[depth]);
  }
}

CpMatching *
cp_embed(const CpModel *model, guint pattern, gboolean induced, guint64 work, CpRandom *random,
         GCancellable *cancellable)
{
  g_autoptr(CpMatching) matching =
      cp_matching_new(model->problem->a->n_vertices, model->problem->b->n_vertices);
  g_autoptr(GArray) options = g_array_new(FALSE, FALSE, sizeof(Option));
  g_autofree guint *order = g_new(guint, model->side[pattern].graph->n_vertices);
  g_autofree int *core_degree = find_core_degrees(model->side[pattern].graph);
  Search search = {
      .model = model,
      .side = pattern,
      .pattern = model->side[pattern].graph,
      .host = model->side[!pattern].graph,
      .induced = induced,
      .random = random,
      .order = order,
      .image = cp_matching_partners(matching, pattern),
      .source = cp_matching_partners(matching, !pattern),
      .options = options,
  };
  Ending ending = GAVE_UP;

  for (guint64 share = FIRST_TRY_WORK + 50 * (guint64)search.pattern->n_edges;
       ending == GAVE_UP && search.work < work && !g_cancellable_is_cancelled(cancellable);
       share *= 2) {
    choose_order(&search, core_degree);
    ending = backtrack(&search, share, MIN(work, search.work + work / 4), cancellable);
  }
  return ending == FOUND ? g_steal_pointer(&matching) : NULL;
}
