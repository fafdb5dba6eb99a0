#include "backends.h"
#include "batch/cp-batch.h"
#include "batch/cp-likeness.h"
#include "batch/cp-small.h"
#include "cp-error.h"
#include "cp-graph-edit.h"
#include "random-problem.h"

static GPtrArray *
graphs_new(void)
{
  return g_ptr_array_new_with_free_func((GDestroyNotify)cp_graph_unref);
}

static void
add_categories(GPtrArray *attributes, const char *name, guint length, CpRandom *random)
{
  static const char *const texts[] = {"C", "C", "C", "N", "O"};
  CpAttribute *attribute = cp_attribute_new_texts(name, length);

  for (guint i = 0; i < length; i++)
    cp_attribute_set_text(attribute, i, texts[cp_random_below(random, G_N_ELEMENTS(texts))]);
  g_ptr_array_add(attributes, attribute);
}

static CpGraph *
label(CpGraph *graph, CpRandom *random)
{
  add_categories(graph->vertex_attributes, "element", graph->n_vertices, random);
  add_categories(graph->edge_attributes, "bond", graph->n_edges, random);
  return graph;
}

/* Empty, single, edgeless, looped, dense and sparse graphs, a copy, and one that is not small. */
static GPtrArray *
collection_new(gboolean directed, CpRandom *random)
{
  GPtrArray *graphs = graphs_new();

  g_ptr_array_add(graphs, family_parse(0, directed, ""));
  g_ptr_array_add(graphs, family_parse(1, directed, ""));
  g_ptr_array_add(graphs, family_parse(5, directed, ""));
  g_ptr_array_add(graphs, family_parse(6, directed, "0-0 0-1 1-2 3-3 3-4"));
  g_ptr_array_add(graphs, family_random(7, 0.8, directed, random));
  g_ptr_array_add(graphs, family_random_tree(64, directed, random));
  g_ptr_array_add(graphs, family_random_tree(66, directed, random));
  for (guint n = 12; n < 20; n += 4)
    for (guint twice = 0; twice < 2; twice++)
      g_ptr_array_add(graphs, family_random(n, (directed ? 1.2 : 2.4) / n, directed, random));
  for (guint i = 0; i < graphs->len; i++)
    label(graphs->pdata[i], random);
  g_ptr_array_add(graphs, family_damage(graphs->pdata[graphs->len - 1], 0, 0, random, NULL));
  return graphs;
}

/* Pair i · count + j is graph i against graph j. */
static CpBatchResult *
match_all(CpSolver *solver, const GPtrArray *graphs, const CpOptions *options)
{
  guint n = graphs->len;
  g_autofree CpEdge *pairs = g_new(CpEdge, n * n);
  g_autoptr(GError) error = NULL;

  for (guint k = 0; k < n * n; k++)
    pairs[k] = (CpEdge){k / n, k % n};

  CpBatchResult *batch =
      cp_solver_match_batch(solver, graphs, pairs, n * n, options, NULL, NULL, NULL, &error);
  g_assert_no_error(error);
  g_assert_cmpuint(batch->notes->len, ==, 0);
  return batch;
}

static void
assert_as_alone(CpSolver *solver, CpGraph *a, CpGraph *b, const CpOptions *options,
                const CpLikeness *likeness)
{
  g_autoptr(CpResult) alone = cp_solver_match(solver, a, b, options, NULL, NULL, NULL);
  g_autoptr(CpProblem) problem = cp_problem_new(a, b, options, NULL);
  guint conserved;
  double similarity = cp_measure_similarity(problem, alone->final.vertices, &conserved);

  g_assert_no_error(likeness->error);
  g_assert_cmpuint(likeness->edges_conserved, ==, alone->final.edges_conserved);
  if (cp_problem_is_small(problem))
    g_assert_cmpfloat_with_epsilon(likeness->similarity, similarity, 1e-12);
}

static int
device_of(const CpBackend *backend)
{
  return backend->is_host ? CP_DEVICE_CPU : CP_DEVICE_BEST_OPENCL;
}

static void
test_as_alone(CpBackend *backend)
{
  g_autoptr(CpSolver) solver = cp_solver_new();
  CpRandom random = {1};

  for (guint round = 0; round < 5; round++) {
    g_autoptr(GPtrArray) graphs = collection_new(round % 2, &random);
    g_autoptr(CpOptions) options = cp_options_new();

    options->device = device_of(backend);
    options->method = round < 2 ? CP_METHOD_REFINED : CP_METHOD_GASM;
    options->use_attributes = round != 3;
    options->lap = round == 4 ? CP_LAP_DEVICE : CP_LAP_AUTO;
    /* Annealing on a device is slow for graphs this small, so it gets a few of each kind. */
    if (!backend->is_host && options->method == CP_METHOD_REFINED)
      g_ptr_array_remove_range(graphs, 4, 5);

    g_autoptr(CpBatchResult) batch = match_all(solver, graphs, options);
    guint n = graphs->len;
    g_assert_cmpstr(batch->device, ==, backend->name);
    for (guint k = 0; k < n * n; k++) {
      assert_as_alone(solver, graphs->pdata[k / n], graphs->pdata[k % n], options,
                      &batch->pairs[k]);
      g_assert_cmpfloat(batch->pairs[k].similarity, ==, batch->pairs[k % n * n + k / n].similarity);
    }
  }
}

/* Enough pairs for several chunks. */
static void
test_same_bits(CpBackend *backend)
{
  g_autoptr(CpSolver) solver = cp_solver_new();
  CpRandom random = {2};

  for (guint round = 0; round < 4; round++) {
    g_autoptr(GPtrArray) graphs = graphs_new();
    g_autoptr(CpOptions) options = cp_options_new();

    for (guint i = 0; i < 30; i++) {
      guint n = 9 + cp_random_below(&random, 12);

      g_ptr_array_add(graphs, label(family_random(n, 1.5 / n, round % 2, &random), &random));
    }
    options->method = round < 2 ? CP_METHOD_REFINED : CP_METHOD_GASM;
    options->use_attributes = round != 2;
    options->device = CP_DEVICE_CPU;

    g_autoptr(CpBatchResult) expected = match_all(solver, graphs, options);
    options->device = device_of(backend);
    g_ptr_array_insert(graphs, 0, cp_graph_ref(graphs->pdata[7]));

    g_autoptr(CpBatchResult) shifted = match_all(solver, graphs, options);
    for (guint i = 0; i < 30; i++)
      for (guint j = 0; j < 30; j++)
        g_assert_cmpfloat(shifted->pairs[(i + 1) * 31 + j + 1].similarity, ==,
                          expected->pairs[i * 30 + j].similarity);
  }
}

static double
add_up(const CpMatrix *scores, const CpMatching *matching)
{
  double total = 0;

  for (guint u = 0; u < matching->n_a; u++)
    total += matching->of_a[u] != CP_NONE ? cp_matrix_get(scores, u, matching->of_a[u]) : 0;
  return total;
}

/* The fused GASM against the matrix that the back end's operations give. */
static void
test_gasm_agrees(void)
{
  g_autoptr(CpSolver) solver = cp_solver_new();
  CpRandom random = {3};

  for (guint tested = 0; tested < 500;) {
    g_autoptr(CpGraph) a = NULL;
    g_autoptr(CpGraph) b = NULL;
    g_autoptr(CpOptions) options = cp_options_new();

    random_problem(&random, &a, &b, options);
    options->method = CP_METHOD_GASM;
    options->keep_scores = TRUE;
    options->noise = tested % 2 ? 0.3 : 1e-10;
    options->convergence = tested % 3 ? CP_CONVERGENCE_ADAPTIVE : CP_CONVERGENCE_DIAMETER;
    options->iterations = tested % 5 == 0 ? 1 + tested % 4 : 0;

    g_autoptr(CpProblem) problem = cp_problem_new(a, b, options, NULL);
    if (!problem || !cp_problem_is_small(problem))
      continue;

    g_autoptr(CpResult) result = cp_solver_match(solver, a, b, options, NULL, NULL, NULL);
    for (guint u = 0; u < a->n_vertices; u++)
      for (guint v = 0; v < b->n_vertices; v++)
        if (!cp_problem_allows(problem, u, v))
          cp_matrix_set(result->scores, u, v, -INFINITY);

    g_autoptr(CpAssignment) best = cp_assignment_solve(result->scores, NULL, NULL);
    g_assert_cmpuint(cp_matching_count_pairs(result->pairs), ==,
                     cp_matching_count_pairs(best->matching));
    g_assert_cmpfloat_with_epsilon(add_up(result->scores, result->pairs),
                                   add_up(result->scores, best->matching), 1e-12);
    tested++;
  }
}

static double
compare(CpGraph *a, CpGraph *b)
{
  g_autoptr(CpSolver) solver = cp_solver_new();
  g_autoptr(CpOptions) options = cp_options_new();
  g_autoptr(GPtrArray) graphs = g_ptr_array_new();

  g_ptr_array_add(graphs, a);
  g_ptr_array_add(graphs, b);

  g_autoptr(CpBatchResult) batch =
      cp_solver_match_batch(solver, graphs, &(CpEdge){0, 1}, 1, options, NULL, NULL, NULL, NULL);
  g_assert_cmpfloat(batch->pairs->similarity, >=, 0);
  return batch->pairs->similarity;
}

static void
test_one_only_if_same(void)
{
  CpRandom random = {4};

  for (guint round = 0; round < 60; round++) {
    guint n = 8 + 2 * cp_random_below(&random, 36);
    g_autoptr(CpGraph) graph = round % 2 ? family_regular(n, 3, FALSE, &random)
                                         : family_random_tree(n, round % 4, &random);

    if (round % 3 > 0)
      label(graph, &random);
    if (round % 5 > 0)
      family_add_normal(graph->edge_attributes, "weight", graph->n_edges, &random);

    g_autoptr(CpGraph) copy = family_damage(graph, 0, 0, &random, NULL);
    g_autoptr(CpGraph) cut = cp_graph_without_edge(copy, 0);
    g_assert_cmpfloat(compare(graph, copy), ==, 1);
    g_assert_cmpfloat(compare(graph, cut), <, 1);
    if (round % 5 == 0)
      continue;

    CpAttribute *weights = (CpAttribute *)cp_attribute_find(copy->edge_attributes, "weight");
    weights->numbers[0] = round % 2 ? NAN : weights->numbers[0] + 1e-9;
    g_assert_cmpfloat(compare(graph, copy), <=, CP_NEARLY_ALIKE);
  }
}

static void
test_labels_on_one_side(void)
{
  CpRandom random = {5};
  g_autoptr(CpGraph) bare = family_cycle(12, FALSE);
  g_autoptr(CpGraph) labelled = label(family_cycle(12, FALSE), &random);

  g_assert_cmpfloat(compare(bare, labelled), <, 1);
}

static void
test_fragment_is_found(void)
{
  g_autoptr(CpSolver) solver = cp_solver_new();
  g_autoptr(CpOptions) options = cp_options_new();
  CpRandom random = {6};

  for (guint round = 0; round < 100; round++) {
    g_autoptr(CpGraph) whole = label(
        round % 2 ? family_grid(2, 10, FALSE) : family_random_tree(30, FALSE, &random), &random);
    g_autoptr(CpGraph) fragment = family_damage(whole, 0.3, 0, &random, NULL);
    g_autoptr(GPtrArray) graphs = g_ptr_array_new();

    g_ptr_array_add(graphs, whole);
    g_ptr_array_add(graphs, fragment);

    g_autoptr(CpBatchResult) batch =
        cp_solver_match_batch(solver, graphs, &(CpEdge){0, 1}, 1, options, NULL, NULL, NULL, NULL);
    g_assert_cmpuint(batch->pairs->edges_conserved, ==, fragment->n_edges);
  }
}

static void
test_bad_pair(void)
{
  g_autoptr(CpSolver) solver = cp_solver_new();
  g_autoptr(CpOptions) options = cp_options_new();
  g_autoptr(GPtrArray) graphs = graphs_new();

  g_ptr_array_add(graphs, family_path(9, FALSE));
  g_ptr_array_add(graphs, family_path(9, TRUE));

  g_autoptr(CpBatchResult) batch = match_all(solver, graphs, options);
  g_assert_error(batch->pairs[1].error, CP_ERROR, CP_ERROR_OPTIONS);
  g_assert_true(isnan(batch->pairs[1].similarity));
  g_assert_cmpfloat(batch->pairs[3].similarity, ==, 1);
}

static void
cancel_at_once(gsize done, gsize total, gpointer cancellable)
{
  g_assert_cmpuint(done, <=, total);
  g_cancellable_cancel(cancellable);
}

static void
test_cancel(CpBackend *backend)
{
  g_autoptr(CpSolver) solver = cp_solver_new();
  g_autoptr(CpOptions) options = cp_options_new();
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(GError) error = NULL;
  g_autoptr(GPtrArray) graphs = graphs_new();
  CpEdge pairs[600];

  g_ptr_array_add(graphs, family_path(9, FALSE));
  g_ptr_array_add(graphs, family_cycle(11, FALSE));
  for (guint k = 0; k < G_N_ELEMENTS(pairs); k++)
    pairs[k] = (CpEdge){0, 1};
  options->device = device_of(backend);
  g_assert_null(cp_solver_match_batch(solver, graphs, pairs, G_N_ELEMENTS(pairs), options,
                                      cancel_at_once, cancellable, cancellable, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
assert_holds(const CpGraphBatch *batch, guint index, const CpGraph *graph)
{
  SmallSide side;

  find_side(&side,
            (SmallGraphs){(SmallGraph *)batch->graphs->data, (guint16 *)batch->starts->data,
                          (SmallLink *)batch->links->data},
            index);
  g_assert_cmpuint(side.n, ==, graph->n_vertices);
  for (guint way = 0; way < side.n_ways; way++)
    for (guint u = 0; u < side.n; u++) {
      g_assert_cmpuint(count_links(side, way, u), ==,
                       cp_adjacency_degree(cp_graph_way(graph, way), u));
      for (guint k = side.starts[way * side.n + u]; k < side.starts[way * side.n + u + 1]; k++)
        g_assert_cmpuint(cp_graph_find_edge_by_way(graph, way, u, side.links[k].neighbour), ==,
                         side.links[k].edge);
    }
}

static void
test_slice_and_join(void)
{
  CpRandom random = {7};
  g_autoptr(GPtrArray) graphs = graphs_new();
  g_autoptr(CpGraphBatch) batch = cp_graph_batch_new();

  for (guint i = 0; i < 12; i++) {
    g_ptr_array_add(graphs, family_random(i % 4 * 5, 0.3, i % 3 == 0, &random));
    cp_small_pack(batch, graphs->pdata[i]);
  }
  for (guint cut = 0; cut <= graphs->len; cut++) {
    g_autoptr(CpGraphBatch) head = cp_graph_batch_slice(batch, 0, cut);
    g_autoptr(CpGraphBatch) rotated = cp_graph_batch_slice(batch, cut, graphs->len);

    cp_graph_batch_join(rotated, head);
    g_assert_cmpuint(rotated->graphs->len, ==, graphs->len);
    for (guint i = 0; i < graphs->len; i++)
      assert_holds(rotated, i, graphs->pdata[(cut + i) % graphs->len]);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/batch/slice-and-join", test_slice_and_join);
  g_test_add_func("/batch/gasm-agrees", test_gasm_agrees);
  g_test_add_func("/batch/one-only-if-same", test_one_only_if_same);
  g_test_add_func("/batch/labels-on-one-side", test_labels_on_one_side);
  g_test_add_func("/batch/fragment-is-found", test_fragment_is_found);
  g_test_add_func("/batch/bad-pair", test_bad_pair);
  add_backend_test("/batch/as-alone", test_as_alone);
  add_backend_test("/batch/same-bits", test_same_bits);
  add_backend_test("/batch/cancel", test_cancel);
  return g_test_run();
}
