#include "cp-confidence.h"

#include "cp-alternatives.h"
#include "cp-swaps.h"

/* Fitted by tests/bench/bench-calibrate.c. */
static const double fitted_weights[][CP_N_SIGNS] = {
    [CP_METHOD_REFINED] = {-9.79, 0.55, 1.87, 1.78, 0.71, 1.59, 3.42, 2.99, -5.99, 0.80},
    [CP_METHOD_GASM] = {1.87, 1.70, 1.35, -2.63, 0.28, 1.87, 1.87, 2.33, -2.82, -3.99},
};

/* Graphs are called unrelated when the mean reliability is below this. */
#define UNRELATED 0.3

typedef struct {
  double probability;
  double signs[CP_N_SIGNS];
} Pair;

static guint *
count_orbits(const guint *orbit, guint n)
{
  guint *sizes = g_new0(guint, n + 1);

  for (guint u = 0; u < n; u++)
    sizes[orbit[u]]++;
  return sizes;
}

static float
get_probability(const CpShortlist *probabilities, guint u, guint v)
{
  return probabilities->side == CP_A ? cp_shortlist_get(probabilities, u, v)
                                     : cp_shortlist_get(probabilities, v, u);
}

/* A rival agrees if its choice is the same but for a symmetry, or one that sampling met too. */
static gboolean
agrees(const CpFindings *findings, const CpResult *result, const CpMatching *rival, guint u)
{
  guint v = findings->answer->matching->of_a[u];
  guint other_v = rival->of_a[u];
  guint other_u = rival->of_b[v];

  return (other_v != CP_NONE && (result->orbit_b[other_v] == result->orbit_b[v] ||
                                 get_probability(findings->probabilities, u, other_v) > 0.02)) ||
         (other_u != CP_NONE && result->orbit_a[other_u] == result->orbit_a[u]);
}

/* Rivals count for less the further their objective falls short, on the scale of its own noise. */
static void
measure_agreement(const CpFindings *findings, const CpResult *result, Pair *pairs)
{
  const CpMatching *matching = findings->answer->matching;
  double total = 0.1;

  for (guint u = 0; u < matching->n_a; u++)
    pairs[u].signs[CP_SIGN_AGREEMENT] = total;
  for (guint k = 0; findings->rivals && k < findings->rivals->len; k++) {
    const CpCandidate *rival = findings->rivals->pdata[k];
    double shortfall = MAX(findings->answer->objective - rival->objective, 0);
    double weight = exp(-shortfall / sqrt(fabs(findings->answer->objective) + 1)) *
                    (rival->independent ? 1 : 0.3);

    if (rival == findings->answer)
      continue;
    total += weight;
    for (guint u = 0; u < matching->n_a; u++)
      if (matching->of_a[u] != CP_NONE && agrees(findings, result, rival->matching, u))
        pairs[u].signs[CP_SIGN_AGREEMENT] += weight;
  }
  for (guint u = 0; u < matching->n_a; u++)
    pairs[u].signs[CP_SIGN_AGREEMENT] /= total;
}

static void
measure_neighbourhoods(const CpCandidate *answer, Pair *pairs)
{
  const CpGraph *a = answer->model->side[CP_A].graph;
  const CpGraph *b = answer->model->side[CP_B].graph;
  g_autoptr(CpMatching) edges = cp_matching_carry_edges(answer->matching, a, b);
  double whole = (cp_matching_count_pairs(edges) + 0.5) / (MIN(a->n_edges, b->n_edges) + 0.5);

  for (guint u = 0; u < a->n_vertices; u++) {
    guint v = answer->matching->of_a[u];
    double conserved = 0;
    double sure = 0;

    if (v == CP_NONE)
      continue;
    for (guint way = 0; way < cp_graph_count_ways(a); way++) {
      const CpAdjacency *rows = cp_graph_way(a, way);

      for (guint i = rows->start[u]; i < rows->start[u + 1]; i++)
        if (edges->of_a[rows->edge[i]] != CP_NONE) {
          conserved++;
          sure += pairs[rows->neighbour[i]].probability *
                  pairs[rows->neighbour[i]].signs[CP_SIGN_AGREEMENT];
        }
    }
    pairs[u].signs[CP_SIGN_OWN_EDGES] =
        (conserved + whole) / (MIN(cp_graph_degree(a, u), cp_graph_degree(b, v)) + 1);
    pairs[u].signs[CP_SIGN_WHOLE_EDGES] = -log(1.02 - whole);
    pairs[u].signs[CP_SIGN_NEIGHBOURS] = (sure + 0.5) / (conserved + 1);
  }
}

/* Two vertices that are alike in truth differ only by noise, which the model takes for evidence. */
static double
measure_likeness(const CpAlternative *alternatives, double worth)
{
  double loss = INFINITY;

  for (guint k = 0; k < CP_N_ALTERNATIVES && alternatives[k].b != CP_NONE; k++)
    loss = MIN(loss, MAX(-alternatives[k].gain, 0));
  return exp(-2 * loss / MAX(worth, 1));
}

static void
measure_surpluses(const CpCandidate *answer, const CpAlternative *alternatives, Pair *pairs)
{
  CpMatching *matching = answer->matching;
  g_autoptr(CpSwaps) swaps = cp_swaps_new(answer->model, matching, CP_A);
  guint n_pairs = MAX(cp_matching_count_pairs(matching), 1);
  double whole = cp_model_surplus(answer->model, matching) / n_pairs;
  double chance = log(MAX(matching->n_a, matching->n_b));
  double constant = 2 * cp_model_constant(answer->model, n_pairs) / n_pairs;
  double agreement = 0;

  for (guint u = 0; u < matching->n_a; u++)
    if (matching->of_a[u] != CP_NONE)
      agreement += pairs[u].signs[CP_SIGN_AGREEMENT] / n_pairs;
  for (guint u = 0; u < matching->n_a; u++)
    if (matching->of_a[u] != CP_NONE) {
      pairs[u].signs[CP_SIGN_CONSTANT] = 1;
      pairs[u].signs[CP_SIGN_OWN_SURPLUS] =
          asinh((cp_swaps_get_worth(swaps, u) + constant - chance) / 4);
      pairs[u].signs[CP_SIGN_WHOLE_SURPLUS] = tanh(whole / 2);
      pairs[u].signs[CP_SIGN_WHOLE_AGREEMENT] = agreement;
      pairs[u].signs[CP_SIGN_NEAR_TWIN] =
          MAX(2 * pairs[u].probability - 1, 0) *
          measure_likeness(&alternatives[(gsize)u * CP_N_ALTERNATIVES],
                           cp_swaps_get_worth(swaps, u));
      pairs[u].signs[CP_SIGN_PROBABILITY] = pairs[u].probability;
    }
}

double
cp_weigh_signs(const double *weights, const double *signs)
{
  double odds = 0;

  for (guint k = 0; k < CP_N_SIGNS; k++)
    odds += weights[k] * signs[k];
  return 1 / (1 + exp(-odds));
}

static void
log_signs(guint u, const double *signs)
{
  g_autoptr(GString) line = g_string_new(NULL);
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  for (guint k = 0; k < CP_N_SIGNS; k++)
    g_string_append_printf(line, " %s", g_ascii_formatd(number, sizeof number, "%.4f", signs[k]));
  g_debug(CP_SIGNS_PREFIX "%u%s", u, line->str);
}

void
cp_assess(const CpFindings *findings, CpResult *result, GCancellable *cancellable)
{
  const CpMatching *matching = findings->answer->matching;
  const CpProblem *problem = findings->answer->model->problem;
  g_autofree Pair *pairs = g_new0(Pair, matching->n_a + 1);
  g_autofree double *reliability = g_new(double, matching->n_a + 1);
  g_autofree guint *size_a = count_orbits(result->orbit_a, matching->n_a);
  g_autofree guint *size_b = count_orbits(result->orbit_b, matching->n_b);
  gboolean logging = !g_log_writer_default_would_drop(G_LOG_LEVEL_DEBUG, G_LOG_DOMAIN);
  double total = 0;

  for (guint u = 0; u < matching->n_a; u++) {
    guint v = matching->of_a[u];

    if (v != CP_NONE)
      pairs[u].probability = MIN(get_probability(findings->probabilities, u, v),
                                 1.0 / MAX(size_a[result->orbit_a[u]], size_b[result->orbit_b[v]]));
  }
  measure_agreement(findings, result, pairs);
  measure_neighbourhoods(findings->answer, pairs);
  cp_list_alternatives(findings, result->alternatives, cancellable);
  measure_surpluses(findings->answer, result->alternatives, pairs);
  for (guint u = 0; u < matching->n_a; u++) {
    gboolean pinned = problem->pins->of_a[u] != CP_NONE;

    reliability[u] = findings->is_isomorphism || pinned
                         ? 1
                         : cp_weigh_signs(fitted_weights[result->method], pairs[u].signs);
    total += matching->of_a[u] != CP_NONE ? reliability[u] : 0;
    if (logging && matching->of_a[u] != CP_NONE && !findings->is_isomorphism && !pinned)
      log_signs(u, pairs[u].signs);
  }

  /* GASM alone fails on related graphs too, and a graph found whole is no stranger. */
  double mean = total / MAX(cp_matching_count_pairs(matching), 1);
  result->unrelated = result->method == CP_METHOD_REFINED && mean < UNRELATED &&
                      cp_candidate_count_lost(findings->answer) > 0;
  for (guint u = 0; u < matching->n_a; u++) {
    if (result->unrelated)
      reliability[u] = MIN(reliability[u], mean);
    result->confidence[u] =
        problem->pins->of_a[u] != CP_NONE ? 1 : pairs[u].probability * reliability[u];
    for (guint k = 0; k < CP_N_ALTERNATIVES; k++)
      result->alternatives[(gsize)u * CP_N_ALTERNATIVES + k].probability *= (float)reliability[u];
  }
}

CpShortlist *
cp_spread_over_orbits(const CpMatching *matching, const guint *orbit_b)
{
  CpShortlist *shortlist = cp_shortlist_new(CP_A, matching->n_a);
  g_autofree guint *sizes = count_orbits(orbit_b, matching->n_b);
  g_autofree guint *next = g_new(guint, matching->n_b + 1); /* links each orbit into a ring */

  for (guint v = 0; v < matching->n_b; v++) {
    next[v] = orbit_b[v] == v ? v : next[orbit_b[v]];
    next[orbit_b[v]] = v;
  }
  for (guint u = 0; u < matching->n_a; u++) {
    guint v = matching->of_a[u];
    guint size = v == CP_NONE ? 0 : sizes[orbit_b[v]];

    for (guint k = 0; k < MIN(size, CP_SHORTLIST_LENGTH); k++, v = next[v])
      cp_shortlist_add(shortlist, u, v, 1.0F / (float)size);
  }
  return shortlist;
}
