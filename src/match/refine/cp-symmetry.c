#include "cp-symmetry.h"

#include "cp-canon.h"
#include "cp-model.h"

/* Each forbidden pair that an isomorphism uses costs a few more labellings, up to this many. */
#define MOST_DETOURS 64

typedef struct {
  const CpProblem *problem;
  const CpGraph *graph[2];
  guint64 *vertex[2];
  guint64 *edge[2]; /* or NULL */
  GCancellable *cancellable;
} Labels;

static void
labels_clear(Labels *labels)
{
  for (guint side = 0; side < 2; side++) {
    g_free(labels->vertex[side]);
    g_free(labels->edge[side]);
    cp_graph_unref((CpGraph *)labels->graph[side]);
  }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Labels, labels_clear)

static void
mix_in(guint64 *label, double value)
{
  guint64 bits = 1;

  value += 0.0; /* −0 is 0 */
  if (!isnan(value))
    memcpy(&bits, &value, sizeof bits);
  *label = cp_hash64(*label + 1) ^ cp_hash64(bits);
}

static void
mix_in_factors(guint64 *labels, guint side, const GPtrArray *factors, gboolean rules_only)
{
  for (guint k = 0; k < factors->len; k++) {
    const CpFactor *factor = factors->pdata[k];

    if (!rules_only || cp_factor_must_be_equal(factor))
      for (guint i = 0; i < (side == CP_A ? factor->n_a : factor->n_b); i++)
        mix_in(&labels[i], (side == CP_A ? factor->a : factor->b)[i]);
  }
}

static void
mix_in_matrix(guint64 *const labels[2], const CpMatrix *matrix)
{
  for (gsize i = 0; matrix && labels[CP_A] && i < matrix->rows; i++)
    for (gsize j = 0; j < matrix->columns; j++) {
      mix_in(&labels[CP_A][i], cp_matrix_get(matrix, i, j));
      mix_in(&labels[CP_B][j], cp_matrix_get(matrix, i, j));
    }
}

static void
tie(Labels *labels, guint u, guint v)
{
  mix_in(&labels->vertex[CP_A][u], u);
  mix_in(&labels->vertex[CP_B][v], u);
}

static Labels
label_problem(const CpProblem *problem, gboolean rules_only, GCancellable *cancellable)
{
  const CpOptions *options = problem->options;
  gboolean has_edge_labels =
      !rules_only && (problem->edge_factors->len > 0 || options->edge_matrix);
  Labels labels = {problem, .cancellable = cancellable};

  for (guint side = 0; side < 2; side++) {
    CpGraph *graph = side == CP_A ? problem->a : problem->b;

    labels.graph[side] = options->use_structure || has_edge_labels
                             ? cp_graph_ref(graph)
                             : cp_graph_new("", graph->n_vertices, FALSE, NULL, 0);
    labels.vertex[side] = g_new(guint64, graph->n_vertices + 1);
    for (guint u = 0; u < graph->n_vertices; u++)
      labels.vertex[side][u] = (side == CP_A ? problem->alone_a : problem->alone_b)[u];
    mix_in_factors(labels.vertex[side], side, problem->vertex_factors, rules_only);
    if (has_edge_labels) {
      labels.edge[side] = g_new0(guint64, graph->n_edges + 1);
      mix_in_factors(labels.edge[side], side, problem->edge_factors, FALSE);
    }
  }
  for (guint u = 0; u < problem->a->n_vertices; u++)
    if (problem->pins->of_a[u] != CP_NONE)
      tie(&labels, u, problem->pins->of_a[u]);
  return labels;
}

static CpCanon *
canon_new(const Labels *labels, guint side)
{
  return cp_canon_new(labels->graph[side], labels->vertex[side], labels->edge[side],
                      labels->cancellable);
}

/* Hashes can collide, so the map is checked. */
static gboolean
is_isomorphism(const Labels *labels, const CpMatching *matching)
{
  g_autoptr(CpMatching) edges =
      cp_matching_carry_edges(matching, labels->graph[CP_A], labels->graph[CP_B]);

  for (guint e = 0; e < edges->n_a; e++)
    if (edges->of_a[e] == CP_NONE ||
        (labels->edge[CP_A] && labels->edge[CP_A][e] != labels->edge[CP_B][edges->of_a[e]]))
      return FALSE;
  for (guint u = 0; u < matching->n_a; u++)
    if (labels->vertex[CP_A][u] != labels->vertex[CP_B][matching->of_a[u]])
      return FALSE;
  return TRUE;
}

static gboolean
have_equal_sizes(const Labels *labels)
{
  return labels->graph[CP_A]->n_vertices == labels->graph[CP_B]->n_vertices &&
         labels->graph[CP_A]->n_edges == labels->graph[CP_B]->n_edges;
}

static CpMatching *
align(const Labels *labels, const CpCanon *a, const CpCanon *b)
{
  guint n = labels->graph[CP_A]->n_vertices;

  if (!have_equal_sizes(labels) || a->hash != b->hash ||
      g_cancellable_is_cancelled(labels->cancellable))
    return NULL;

  g_autoptr(CpMatching) matching = cp_matching_new(n, n);
  for (guint i = 0; i < n; i++)
    cp_matching_pair(matching, a->order[i], b->order[i]);
  return is_isomorphism(labels, matching) ? g_steal_pointer(&matching) : NULL;
}

/* Finds an isomorphism. Where it uses a forbidden pair, ties that vertex to each allowed equal of
 * its partner in turn, and looks again. */
static CpMatching *
find_allowed(Labels *labels, const CpCanon *a, const CpCanon *b, guint *detours)
{
  const CpProblem *problem = labels->problem;
  g_autoptr(CpMatching) matching = align(labels, a, b);
  guint u = 0;

  if (!matching)
    return NULL;
  while (u < matching->n_a &&
         (problem->alone_a[u] || cp_problem_allows(problem, u, matching->of_a[u])))
    u++;
  if (u == matching->n_a)
    return g_steal_pointer(&matching);

  for (guint v = 0; v < matching->n_b && *detours < MOST_DETOURS; v++) {
    if (b->orbit[v] != b->orbit[matching->of_a[u]] || !cp_problem_allows(problem, u, v))
      continue;
    guint64 untied = labels->vertex[CP_A][u];
    ++*detours;
    tie(labels, u, v);

    g_autoptr(CpCanon) tied_a = canon_new(labels, CP_A);
    g_autoptr(CpCanon) tied_b = canon_new(labels, CP_B);
    CpMatching *found = find_allowed(labels, tied_a, tied_b, detours);
    labels->vertex[CP_A][u] = labels->vertex[CP_B][v] = untied;
    if (found)
      return found;
  }
  return NULL;
}

static CpMatching *
find_isomorphism(Labels *labels, const CpCanon *a, const CpCanon *b)
{
  guint detours = 0;
  CpMatching *matching = find_allowed(labels, a, b, &detours);

  for (guint u = 0; matching && u < matching->n_a; u++)
    if (labels->problem->alone_a[u]) {
      matching->of_b[matching->of_a[u]] = CP_NONE;
      matching->of_a[u] = CP_NONE;
    }
  return matching;
}

CpMatching *
cp_find_symmetries(const CpProblem *problem, guint *orbit_a, guint *orbit_b,
                   GCancellable *cancellable)
{
  const CpOptions *options = problem->options;
  g_auto(Labels) labels = label_problem(problem, FALSE, cancellable);
  g_autoptr(CpCanon) a = canon_new(&labels, CP_A);
  g_autoptr(CpCanon) b = canon_new(&labels, CP_B);
  CpMatching *isomorphism = find_isomorphism(&labels, a, b);

  /* These speak of pairs, so they tell a graph's vertices apart but label nothing in common. */
  if (options->vertex_matrix || options->edge_matrix || problem->forbidden->len > 0) {
    mix_in_matrix(labels.vertex, options->vertex_matrix);
    mix_in_matrix(labels.edge, options->edge_matrix);
    for (guint i = 0; i < problem->forbidden->len; i++) {
      CpEdge pair = g_array_index(problem->forbidden, CpEdge, i);

      mix_in(&labels.vertex[CP_A][pair.source], -1.0 - pair.target);
      mix_in(&labels.vertex[CP_B][pair.target], -1.0 - pair.source);
    }
    cp_canon_free(a);
    cp_canon_free(b);
    a = canon_new(&labels, CP_A);
    b = canon_new(&labels, CP_B);
  }
  memcpy(orbit_a, a->orbit, problem->a->n_vertices * sizeof(guint));
  memcpy(orbit_b, b->orbit, problem->b->n_vertices * sizeof(guint));
  return isomorphism;
}

CpMatching *
cp_find_bare_isomorphism(const CpProblem *problem, GCancellable *cancellable)
{
  g_auto(Labels) labels = label_problem(problem, TRUE, cancellable);

  if (!have_equal_sizes(&labels))
    return NULL;

  g_autoptr(CpCanon) a = canon_new(&labels, CP_A);
  g_autoptr(CpCanon) b = canon_new(&labels, CP_B);
  return find_isomorphism(&labels, a, b);
}

gboolean
cp_is_isomorphism(const CpProblem *problem, const CpMatching *matching)
{
  g_auto(Labels) labels = label_problem(problem, FALSE, NULL);

  return have_equal_sizes(&labels) && cp_matching_count_pairs(matching) == matching->n_a &&
         is_isomorphism(&labels, matching);
}
