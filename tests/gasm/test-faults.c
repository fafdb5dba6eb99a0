/* Inputs on which GASM-or 0.2.0 goes wrong. Shares of conserved edges are held to those of its CPU
 * back end under its better stopping rule, from tests/bench/conserved_edges.py. */
#include "harness.h"

#include <math.h>

/* The mean share of a graph's edges conserved against shuffled copies. Scores must stay finite. */
static double
conserved_share(CpGraph *graph, CpOptions *options, guint shuffles, CpRandom *random)
{
  double share = 0;

  for (guint k = 0; k < shuffles; k++) {
    g_autoptr(CpGraph) copy = family_damage(graph, 0, 0, random, NULL);

    options->seed = cp_random_bits(random);

    g_autoptr(CpResult) result = solve(graph, copy, options);
    for (guint u = 0; u < graph->n_vertices; u++)
      g_assert_true(isfinite(result->score[u]) && result->score[u] > 0);
    share += (double)result->final.edges_conserved / graph->n_edges;
  }
  return share / shuffles;
}

/* Takes the graph. The margin is the sampling error of both means, where we do not expect to lead.
 */
static void
assert_conserves(CpGraph *graph, CpOptions *options, guint shuffles, double peer, double margin)
{
  CpRandom random = {1};
  double share = conserved_share(graph, options, shuffles, &random);

  g_test_message("%s of %u: %.3f against %.3f", graph->name, graph->n_vertices, share, peer);
  g_assert_cmpfloat(share, >=, peer - margin);
  cp_graph_unref(graph);
}

static void
test_ties_break(CpOptions *options)
{
  assert_conserves(family_binary_tree(4, FALSE), options, 30, 0.82, 0.02);
  assert_conserves(family_binary_tree(5, TRUE), options, 10, 0.69, 0);
  assert_conserves(family_branched_star(3, 6, FALSE), options, 30, 0.94, 0.02);
  assert_conserves(family_circular_ladder(10, FALSE), options, 10, 0.53, 0);
}

static void
test_scores_stay_in_range(CpOptions *options)
{
  g_autoptr(CpGraph) path = family_path(40, FALSE);

  assert_conserves(family_path(85, FALSE), options, 8, 0.92, 0.02);
  assert_conserves(family_complement(path), options, 4, 0.992, 0);
  options->iterations = 600;
  assert_conserves(family_path(85, FALSE), options, 1, 0.92, 0.02);
}

static void
test_does_not_stop_early(CpOptions *options)
{
  CpRandom random = {2};

  for (guint k = 0; k < 3; k++) {
    assert_conserves(family_random_tree(200, FALSE, &random), options, 3, 0.98, 0.02);
    assert_conserves(family_random(50, 0.5, FALSE, &random), options, 1, 1, 0);
  }
}

static void
test_component_beside_hub(CpOptions *options)
{
  g_autoptr(CpGraph) hub = family_branched_star(200, 1, FALSE);
  g_autoptr(CpGraph) rigid = family_parse(9, FALSE, "0-1 0-2 2-3 0-4 4-5 5-6 6-7 7-8");

  assert_conserves(family_union(hub, rigid), options, 3, 1, 0);
  options->iterations = 12;
  assert_conserves(family_union(hub, rigid), options, 3, 1, 0);
}

static void
test_must_be_equal(CpOptions *options)
{
  g_autoptr(CpGraph) ether = family_path(3, FALSE);
  g_autoptr(CpGraph) alcohol = family_path(3, FALSE);

  add_letters(ether->vertex_attributes, "element", "COC");
  add_letters(alcohol->vertex_attributes, "element", "OCC");
  g_array_append_vals(options->verdicts, &(CpVerdict){2, 2, CP_VERDICT_PIN}, 1);

  g_autoptr(CpResult) result = solve(ether, alcohol, options);
  g_assert_cmpmem(result->pairs->of_a, 3 * sizeof(guint), ((guint[]){1, 0, 2}), 3 * sizeof(guint));
}

static void
test_isolated_in_complement(CpOptions *options)
{
  g_autoptr(CpGraph) graph = family_parse(4, FALSE, "0-0 0-1 0-2 0-3 1-2 2-3 1-1");

  assert_conserves(cp_graph_ref(graph), options, 5, 1, 0);

  g_autoptr(CpResult) result = solve(graph, graph, options);
  g_assert_true(result->used_complement);
}

static void
test_weights_stay_out(CpOptions *options)
{
  static const double weights[] = {0, -1, 5};
  CpRandom random = {3};
  g_autoptr(CpGraph) graph = family_random(14, 0.7, FALSE, &random);

  options->keep_scores = TRUE;

  g_autoptr(CpResult) plain = solve(graph, graph, options);
  CpAttribute *weight = cp_attribute_new_numbers("weight", graph->n_edges);
  for (guint e = 0; e < graph->n_edges; e++)
    weight->numbers[e] = weights[e % G_N_ELEMENTS(weights)];
  g_ptr_array_add(graph->edge_attributes, weight);

  g_autoptr(CpResult) weighted = solve(graph, graph, options);
  g_assert_cmpuint(weighted->edge_attributes->len, ==, 1);
  g_assert_cmpfloat(weighted->final.structural_quality, ==, 1);

  options->use_attributes = FALSE;
  g_autoptr(CpResult) ignored = solve(graph, graph, options);
  assert_matrices_equal(ignored->scores, plain->scores, DBL_MIN);
}

static void
test_missing_values(CpOptions *options)
{
  CpRandom random = {4};
  CpGraph *graph = family_random(30, 0.3, FALSE, &random);

  family_add_normal(graph->edge_attributes, "weight", graph->n_edges, &random);
  g_ptr_array_add(graph->edge_attributes, cp_attribute_new_numbers("bond", graph->n_edges));
  g_ptr_array_add(graph->vertex_attributes, cp_attribute_new_texts("element", graph->n_vertices));

  double *weights = ((CpAttribute *)graph->edge_attributes->pdata[0])->numbers;
  for (guint e = 0; e < graph->n_edges; e += 9)
    weights[e] = e % 2 ? NAN : INFINITY;
  assert_conserves(graph, options, 2, 1, 0);
}

static void
test_edges_of_triangle(CpOptions *options)
{
  g_autoptr(CpGraph) triangle = family_cycle(3, FALSE);

  options->on_edges = TRUE;

  g_autoptr(CpResult) result = solve(triangle, triangle, options);
  g_assert_cmpuint(cp_matching_count_pairs(result->pairs), ==, 3);
}

static void
test_attributes_alone(CpOptions *options)
{
  CpRandom random = {5};
  g_autoptr(CpGraph) a = family_random(30, 0.3, FALSE, &random);
  g_autoptr(GArray) truth = NULL;

  family_add_normal(a->edge_attributes, "weight", a->n_edges, &random);
  family_add_normal(a->vertex_attributes, "size", a->n_vertices, &random);
  cp_attribute_use_append(options->edge_attributes, "weight", CP_KIND_AUTO, 0);
  options->use_structure = FALSE;
  options->on_edges = TRUE;

  g_autoptr(CpGraph) b = family_damage(a, 0, 0, &random, &truth);
  g_autoptr(CpResult) by_edges = solve(a, b, options);
  g_autoptr(CpMatching) carried = cp_matching_carry_edges(by_edges->final.vertices, a, b);
  g_assert_cmpfloat(cp_matching_accuracy(by_edges->final.vertices, truth), ==, 1);
  g_assert_cmpmem(by_edges->pairs->of_a, a->n_edges * sizeof(guint), carried->of_a,
                  a->n_edges * sizeof(guint));

  g_array_set_size(options->edge_attributes, 0);
  cp_attribute_use_append(options->vertex_attributes, "size", CP_KIND_AUTO, NAN);
  options->on_edges = FALSE;

  g_autoptr(CpResult) by_vertices = solve(a, b, options);
  g_assert_cmpuint(by_vertices->iterations, ==, 1);
  g_assert_cmpfloat(cp_matching_accuracy(by_vertices->pairs, truth), ==, 1);
}

/* No pair of rows gains by exchanging partners, and no row by taking a free column. */
static void
test_rectangular(CpOptions *options)
{
  CpRandom random = {6};
  g_autoptr(CpGraph) a = family_random(25, 0.2, FALSE, &random);
  g_autoptr(CpGraph) b = family_random(60, 0.1, FALSE, &random);

  options->keep_scores = TRUE;

  g_autoptr(CpResult) result = solve(a, b, options);
  for (guint u = 0; u < a->n_vertices; u++) {
    for (guint v = 0; v < b->n_vertices; v++) {
      guint rival = result->pairs->of_b[v];
      double gain = cp_matrix_get(result->scores, u, v) - result->score[u];

      if (rival != CP_NONE)
        gain += cp_matrix_get(result->scores, rival, result->pairs->of_a[u]) - result->score[rival];
      g_assert_cmpfloat(gain, <, 1e-14);
    }
  }
}

/* E would take 14 GB. */
static void
test_many_edges(CpOptions *options)
{
  CpRandom random = {7};
  CpGraph *graph = family_random(500, 0.34, FALSE, &random);

  family_add_normal(graph->edge_attributes, "weight", graph->n_edges, &random);
  assert_conserves(graph, options, 1, 1, 0);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  add_device_test("/faults/ties-break", test_ties_break);
  add_device_test("/faults/scores-stay-in-range", test_scores_stay_in_range);
  add_device_test("/faults/does-not-stop-early", test_does_not_stop_early);
  add_device_test("/faults/must-be-equal", test_must_be_equal);
  add_device_test("/faults/isolated-in-complement", test_isolated_in_complement);
  add_device_test("/faults/weights-stay-out", test_weights_stay_out);
  add_device_test("/faults/missing-values", test_missing_values);
  add_device_test("/faults/edges-of-triangle", test_edges_of_triangle);
  add_device_test("/faults/attributes-alone", test_attributes_alone);
  add_device_test("/faults/rectangular", test_rectangular);
  add_device_test("/faults/many-edges", test_many_edges);
  add_device_test("/faults/component-beside-hub", test_component_beside_hub);
  return g_test_run();
}
