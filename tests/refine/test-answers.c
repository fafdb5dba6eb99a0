/* The default method as its users see it, on both back ends. */
#include "cp-problem.h"
#include "cp-read.h"
#include "harness.h"
#include "random-problem.h"
#include "refine/cp-embed.h"
#include "shared-data.h"

#include <math.h>

static CpResult *
refine(CpGraph *a, CpGraph *b, CpOptions *options)
{
  options->method = CP_METHOD_REFINED;
  return solve(a, b, options);
}

static double
mean_confidence(const CpResult *result)
{
  double sum = 0;

  for (guint u = 0; u < result->pairs->n_a; u++)
    sum += result->confidence[u];
  return sum / cp_matching_count_pairs(result->pairs);
}

static void
check_edges_gained(const CpResult *result, guint u, CpAlternative alternative)
{
  g_autoptr(CpMatching) swapped = cp_matching_copy(result->pairs);
  guint old = swapped->of_a[u];
  guint rival = swapped->of_b[alternative.b];

  cp_matching_pair(swapped, u, alternative.b);
  if (old != CP_NONE && rival != CP_NONE)
    cp_matching_pair(swapped, rival, old);
  g_assert_cmpint(cp_matching_count_conserved(swapped, result->a, result->b), ==,
                  (int)result->final.edges_conserved + alternative.edges);
}

static void
check_promises(const CpResult *result, const CpProblem *problem)
{
  g_assert_true(isfinite(result->final.objective));
  g_assert_cmpfloat(result->final.objective, >=, result->gasm.objective - 1e-6);
  g_assert_cmpuint(cp_matching_count_pairs(result->pairs), ==,
                   cp_matching_count_pairs(result->gasm.vertices));
  for (guint u = 0; u < result->pairs->n_a; u++) {
    const CpAlternative *others = &result->alternatives[u * CP_N_ALTERNATIVES];
    guint v = result->pairs->of_a[u];

    g_assert_true(v == CP_NONE ? problem->pins->of_a[u] == CP_NONE
                               : cp_problem_allows(problem, u, v));
    g_assert_true(v == CP_NONE ? result->confidence[u] == 0 : result->pairs->of_b[v] == u);
    g_assert_true(result->confidence[u] >= 0 && result->confidence[u] <= 1);
    for (guint k = 0; k < CP_N_ALTERNATIVES && others[k].b != CP_NONE; k++) {
      g_assert_cmpuint(others[k].b, !=, v);
      g_assert_true(cp_problem_allows(problem, u, others[k].b));
      check_edges_gained(result, u, others[k]);
      g_assert_true(k == 0 || others[k].probability <= others[k - 1].probability);
    }
  }
}

static void
test_promises_hold(CpOptions *defaults)
{
  for (guint seed = 0; seed < (defaults->device == CP_DEVICE_CPU ? 300 : 8); seed++) {
    CpRandom random = {seed};
    g_autoptr(CpGraph) a = NULL;
    g_autoptr(CpGraph) b = NULL;
    g_autoptr(CpOptions) options = cp_options_copy(defaults);

    random_problem(&random, &a, &b, options);
    options->use_structure = !options->use_attributes || seed % 10 > 0;

    g_autoptr(CpProblem) problem = cp_problem_new(a, b, options, NULL);
    g_autoptr(CpResult) result = refine(a, b, options);
    g_autoptr(CpResult) again = refine(a, b, options);
    check_promises(result, problem);
    g_assert_cmpmem(result->pairs->of_a, a->n_vertices * sizeof(guint), again->pairs->of_a,
                    a->n_vertices * sizeof(guint));
  }
}

static void
test_solving_again(CpOptions *defaults)
{
  g_autoptr(CpSolver) solver = cp_solver_new();

  for (guint seed = 0; seed < (defaults->device == CP_DEVICE_CPU ? 200 : 4); seed++) {
    CpRandom random = {seed};
    g_autoptr(CpGraph) a = NULL;
    g_autoptr(CpGraph) b = NULL;
    g_autoptr(CpOptions) options = cp_options_copy(defaults);

    random_problem(&random, &a, &b, options);

    g_autoptr(CpOptions) without_verdicts = cp_options_copy(options);
    g_array_set_size(without_verdicts->verdicts, 0);
    options->method = CP_METHOD_REFINED;

    g_autoptr(CpProblem) problem = cp_problem_new(a, b, options, NULL);
    g_autoptr(CpResult) first = refine(a, b, without_verdicts);
    g_autoptr(CpResult) again = cp_solver_rematch(solver, first, options, NULL, NULL, NULL);
    g_autoptr(CpResult) undone =
        cp_solver_rematch(solver, again, without_verdicts, NULL, NULL, NULL);
    check_promises(again, problem);
    g_assert_cmpuint(cp_matching_count_pairs(undone->pairs), ==,
                     cp_matching_count_pairs(first->pairs));
  }
}

static void
test_recovers_damaged_graphs(CpOptions *options)
{
  for (guint seed = 0; seed < 4; seed++) {
    CpRandom random = {seed};
    g_autoptr(GArray) truth = NULL;
    g_autoptr(CpGraph) a = family_random(250, 0.05, seed % 2, &random);
    g_autoptr(CpGraph) b = family_damage(a, seed < 2 ? 0 : 0.1, 0.15, &random, &truth);
    g_autoptr(CpResult) result = refine(a, b, options);

    g_assert_cmpfloat(cp_matching_accuracy(result->pairs, truth), >, 0.98);
    g_assert_cmpfloat(cp_matching_accuracy(result->gasm.vertices, truth), <, 0.5);
    g_assert_cmpfloat(mean_confidence(result), >, 0.9);
    g_assert_false(result->unrelated);
  }
}

/* On a complete graph only the weights speak, and here their units differ. */
static void
test_uses_weights(CpOptions *options)
{
  CpRandom random = {1};
  g_autoptr(GArray) truth = NULL;
  g_autoptr(CpGraph) a = family_random(40, 1, FALSE, &random);

  family_add_normal(a->edge_attributes, "weight", a->n_edges, &random);

  g_autoptr(CpGraph) b = family_damage(a, 0, 0, &random, &truth);
  double *weights = ((CpAttribute *)b->edge_attributes->pdata[0])->numbers;
  for (guint e = 0; e < b->n_edges; e++)
    weights[e] = 100 * (weights[e] + 0.3 * random_normal(&random));

  g_autoptr(CpResult) result = refine(a, b, options);
  g_assert_cmpfloat(cp_matching_accuracy(result->pairs, truth), ==, 1);
}

/* Structure cannot tell which copy of a repeated part is which; one outside similarity does. */
static void
test_follows_similarities(CpOptions *options)
{
  g_autoptr(CpGraph) part = family_random(30, 0.2, FALSE, &(CpRandom){4});
  g_autoptr(CpGraph) twice = family_union(part, part);

  options->vertex_matrix = cp_matrix_new(60, 60, CP_DOUBLE, NULL);
  for (guint shift = 0; shift <= 30; shift += 30) {
    for (guint u = 0; u < 60; u++)
      for (guint v = 0; v < 60; v++)
        cp_matrix_set(options->vertex_matrix, u, v, u > 0 ? NAN : v == shift ? 1 : 0.001);

    g_autoptr(CpResult) result = refine(twice, twice, options);
    for (guint u = 0; u < 60; u++)
      g_assert_cmpuint(result->pairs->of_a[u], ==, (u + shift) % 60);
  }
}

/* So does one pin. */
static void
test_pins_guide(CpOptions *options)
{
  for (guint pinned = 0; pinned < 2; pinned++) {
    CpRandom random = {4};
    g_autoptr(CpGraph) part = family_random(40, 0.2, FALSE, &random);
    g_autoptr(CpGraph) b = family_union(part, part);

    g_array_set_size(options->verdicts, 0);
    g_array_append_vals(options->verdicts, &(CpVerdict){0, 40 * pinned, CP_VERDICT_PIN}, 1);

    g_autoptr(CpResult) result = refine(part, b, options);
    for (guint u = 0; u < 40; u++)
      g_assert_cmpuint(result->pairs->of_a[u], ==, u + 40 * pinned);
    g_assert_cmpfloat(result->confidence[0], ==, 1);
  }
}

static void
test_unrelated(CpOptions *options)
{
  for (guint seed = 0; seed < 2; seed++) {
    CpRandom random = {seed};
    CpGraph *graphs[2];

    for (guint k = 0; k < 2; k++)
      graphs[k] = seed == 0 ? family_random(100, 0.08, FALSE, &random)
                            : family_scale_free(100, 3, TRUE, &random);

    g_autoptr(CpResult) result = refine(graphs[0], graphs[1], options);
    g_assert_true(result->unrelated);
    for (guint u = 0; u < 100; u++)
      g_assert_cmpfloat(result->confidence[u], <, 0.4);
    cp_graph_unref(graphs[0]);
    cp_graph_unref(graphs[1]);
  }
}

/* The part of a graph that a random walk meets, with the edges that it took. */
static CpGraph *
walk(const CpGraph *graph, guint n, CpRandom *random)
{
  g_autoptr(CpMatching) met = cp_matching_new(graph->n_vertices, n);
  g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(CpEdge));
  g_autofree guint8 *taken = g_new0(guint8, graph->n_edges);
  guint count = 1;

  cp_matching_pair(met, 0, 0);
  for (guint u = 0; count < n;) {
    guint i = graph->out.start[u] + cp_random_below(random, cp_graph_degree(graph, u));
    guint next = graph->out.neighbour[i];

    if (met->of_a[next] == CP_NONE)
      cp_matching_pair(met, next, count++);
    if (!taken[graph->out.edge[i]])
      g_array_append_vals(edges, &(CpEdge){met->of_a[u], met->of_a[next]}, 1);
    taken[graph->out.edge[i]] = TRUE;
    u = next;
  }
  return cp_graph_new("walk", n, FALSE, (CpEdge *)edges->data, edges->len);
}

static void
test_finds_small_in_large(CpOptions *options)
{
  for (guint seed = 0; seed < 3; seed++) {
    CpRandom random = {seed};
    g_autoptr(CpGraph) large =
        seed == 0 ? family_grid(25, 25, FALSE) : family_scale_free(600, seed + 1, FALSE, &random);
    g_autoptr(CpGraph) small = walk(large, 35, &random);
    g_autoptr(CpResult) result =
        seed == 1 ? refine(large, small, options) : refine(small, large, options);

    g_assert_cmpuint(result->final.edges_conserved, ==, small->n_edges);
    g_assert_false(result->unrelated);
  }
}

/* Whether some injection carries every edge, found by trying them all. */
static gboolean
fits_inside(const CpGraph *small, const CpGraph *large, gboolean induced, CpMatching *matching,
            guint u)
{
  for (guint v = 0; u < small->n_vertices && v < large->n_vertices; v++) {
    gboolean fits = matching->of_b[v] == CP_NONE;

    for (guint k = 0; fits && k < 2 * u; k++) {
      gboolean wanted = cp_graph_find_edge_by_way(small, k % 2, u, k / 2) != CP_NONE;
      gboolean present =
          cp_graph_find_edge_by_way(large, k % 2, v, matching->of_a[k / 2]) != CP_NONE;

      fits = induced ? wanted == present : wanted <= present;
    }
    if (!fits)
      continue;
    cp_matching_pair(matching, u, v);
    if (fits_inside(small, large, induced, matching, u + 1))
      return TRUE;
    matching->of_a[u] = matching->of_b[v] = CP_NONE;
  }
  return u == small->n_vertices;
}

static void
test_embedding_is_exact(void)
{
  for (guint seed = 0; seed < 1000; seed++) {
    CpRandom random = {seed};
    gboolean directed = seed % 2 == 1;
    gboolean induced = seed / 2 % 2 == 1;
    g_autoptr(CpGraph) small = family_random(6, 0.55, directed, &random);
    g_autoptr(CpGraph) large = family_random(9, 0.5, directed, &random);
    g_autoptr(CpOptions) options = cp_options_new();
    g_autoptr(CpProblem) problem = cp_problem_new(small, large, options, NULL);
    g_autoptr(CpModel) model = cp_model_new(problem);
    g_autoptr(CpMatching) scratch = cp_matching_new(6, 9);
    gboolean has_isolated = FALSE;

    for (guint u = 0; u < 6; u++)
      has_isolated |= cp_graph_degree(small, u) == 0;
    if (has_isolated)
      continue;

    g_autoptr(CpMatching) found = cp_embed(model, CP_A, induced, G_MAXUINT, &random, NULL);
    g_assert_cmpint(found != NULL, ==, fits_inside(small, large, induced, scratch, 0));
    g_assert_true(!found || cp_matching_count_conserved(found, small, large) == small->n_edges);
  }
}

static void
test_theobromine_in_caffeine(CpOptions *options)
{
#define THEOBROMINE "0-1 1-2 2-3 3-4 4-5 5-0 4-6 6-7 7-8 8-3 1-9 5-10 2-11 6-12"
  g_autoptr(CpGraph) theobromine = family_parse(13, FALSE, THEOBROMINE);
  g_autoptr(CpGraph) ordered = family_parse(14, FALSE, THEOBROMINE " 0-13");

  add_letters(theobromine->vertex_attributes, "element", "NCNCCCNCNOOCC");
  add_letters(ordered->vertex_attributes, "element", "NCNCCCNCNOOCCC");
  for (guint seed = 0; seed < 5; seed++) {
    g_autoptr(GArray) truth = NULL;
    g_autoptr(CpGraph) caffeine = family_damage(ordered, 0, 0, &(CpRandom){seed}, &truth);
    g_autoptr(CpResult) result = refine(theobromine, caffeine, options);

    g_assert_cmpuint(result->final.edges_conserved, ==, 14);
    for (guint v = 0; v < 14; v++)
      g_assert_cmpuint(result->pairs->of_b[v], ==,
                       g_array_index(truth, CpVerdict, v).a < 13
                           ? g_array_index(truth, CpVerdict, v).a
                           : CP_NONE);
  }
}

static void
test_transport_template(CpOptions *options)
{
  g_autofree char *path_a = shared_data_path("pairs/britain-transport-subgraph/a.graphml");
  g_autofree char *path_b =
      path_a ? shared_data_path("pairs/britain-transport-subgraph/b.graphml") : NULL;

  if (!path_b)
    return;

  g_autoptr(CpGraph) a = cp_read_graph(path_a, NULL, NULL, NULL, NULL);
  g_autoptr(CpGraph) b = cp_read_graph(path_b, NULL, NULL, NULL, NULL);
  g_autoptr(CpResult) result = refine(a, b, options);
  g_assert_cmpuint(result->final.edges_conserved, ==, 56);
}

static void
test_edges_follow_vertices(CpOptions *options)
{
  g_autoptr(CpGraph) a = family_binary_tree(3, FALSE);
  g_autoptr(CpGraph) b = family_damage(a, 0, 0, &(CpRandom){1}, NULL);

  options->on_edges = TRUE;

  g_autoptr(CpResult) result = refine(a, b, options);
  g_autoptr(CpMatching) carried = cp_matching_carry_edges(result->final.vertices, a, b);
  g_assert_cmpmem(result->pairs->of_a, a->n_edges * sizeof(guint), carried->of_a,
                  a->n_edges * sizeof(guint));
  g_assert_cmpfloat_with_epsilon(result->confidence[0], 0.5, 1e-6);
}

typedef struct {
  GPtrArray *snapshots;
  GCancellable *cancellable; /* pulled in refinement's third round, if set */
} Watcher;

static void
watch(CpSnapshot *snapshot, gpointer data)
{
  Watcher *watcher = data;

  g_ptr_array_add(watcher->snapshots, cp_snapshot_ref(snapshot));
  if (snapshot->phase == CP_PHASE_REFINEMENT && snapshot->iteration == 3)
    g_cancellable_cancel(watcher->cancellable);
}

static void
test_timeline(CpOptions *options)
{
  CpRandom random = {5};
  g_autoptr(CpGraph) a = family_random(70, 0.15, FALSE, &random);
  g_autoptr(CpGraph) b = family_damage(a, 0.1, 0.05, &random, NULL);
  g_autoptr(GPtrArray) snapshots =
      g_ptr_array_new_with_free_func((GDestroyNotify)cp_snapshot_unref);
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(GError) error = NULL;
  g_autoptr(CpResult) unwatched = refine(a, b, options);
  g_autoptr(CpResult) result =
      try_solve(a, b, options, &(CpObserver){NULL, watch, &(Watcher){snapshots}}, NULL, NULL);

  g_assert_cmpmem(result->pairs->of_a, 70 * sizeof(guint), unwatched->pairs->of_a,
                  70 * sizeof(guint));
  g_assert_cmpuint(snapshots->len, ==, result->iterations + result->refinement_rounds);

  const CpSnapshot *first = snapshots->pdata[result->iterations];
  const CpSnapshot *last_round = snapshots->pdata[snapshots->len - 2];
  g_assert_cmpint(first->phase, ==, CP_PHASE_REFINEMENT);
  g_assert_cmpfloat(first->resolved, <, 0.2);
  g_assert_cmpfloat(last_round->resolved, >, 0.7);
  for (guint v = 0; v < b->n_vertices; v++)
    g_assert_cmpuint(last_round->best[result->pairs->of_b[v]], ==, v);

  g_assert_null(try_solve(a, b, options,
                          &(CpObserver){NULL, watch, &(Watcher){snapshots, cancellable}},
                          cancellable, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  add_device_test("/refined/promises-hold", test_promises_hold);
  add_device_test("/refined/solving-again", test_solving_again);
  add_device_test("/refined/recovers-damaged-graphs", test_recovers_damaged_graphs);
  add_device_test("/refined/uses-weights", test_uses_weights);
  add_device_test("/refined/follows-similarities", test_follows_similarities);
  add_device_test("/refined/pins-guide", test_pins_guide);
  add_device_test("/refined/unrelated", test_unrelated);
  add_device_test("/refined/finds-small-in-large", test_finds_small_in_large);
  g_test_add_func("/refined/embedding-is-exact", test_embedding_is_exact);
  add_device_test("/refined/theobromine-in-caffeine", test_theobromine_in_caffeine);
  add_device_test("/refined/transport-template", test_transport_template);
  add_device_test("/refined/edges-follow-vertices", test_edges_follow_vertices);
  add_device_test("/refined/timeline", test_timeline);
  return g_test_run();
}
