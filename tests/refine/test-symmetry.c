/* Isomorphic graphs get an isomorphism, and orbits are those that trying every order finds. */
#include "harness.h"

#include <math.h>

static CpOptions *
options_new(void)
{
  CpOptions *options = cp_options_new();

  options->device = CP_DEVICE_CPU;
  return options;
}

static CpResult *
assert_finds_itself(CpGraph *graph, const CpOptions *options, CpRandom *random)
{
  g_autoptr(CpGraph) copy = family_damage(graph, 0, 0, random, NULL);
  CpResult *result = solve(graph, copy, options);

  g_assert_cmpuint(result->final.edges_conserved, ==, graph->n_edges);
  g_assert_true(result->isomorphic);
  g_assert_false(result->unrelated);
  return result;
}

/* The bits say which of the possible edges exist. */
static CpGraph *
graph_of_bits(guint n, gboolean directed, gboolean loops, guint64 bits)
{
  CpEdge edges[64];
  guint n_edges = 0;

  for (guint u = 0; u < n; u++)
    for (guint v = directed ? 0 : u; v < n; v++)
      if (u != v || loops) {
        if (bits & 1)
          edges[n_edges++] = (CpEdge){u, v};
        bits >>= 1;
      }
  return cp_graph_new("graph", n, directed, edges, n_edges);
}

/* Every graph has a numbering in which the degrees never rise. */
static void
test_all_small_graphs(void)
{
  g_autoptr(CpOptions) options = options_new();
  CpRandom random = {1};

  for (guint n = 1; n <= 6; n++)
    for (guint bits = 0; bits < 1U << n * (n - 1) / 2; bits++) {
      g_autoptr(CpGraph) graph = graph_of_bits(n, FALSE, FALSE, bits);
      guint u = 1;

      while (u < n && cp_graph_degree(graph, u) <= cp_graph_degree(graph, u - 1))
        u++;
      if (u == n)
        cp_result_unref(assert_finds_itself(graph, options, &random));
    }
}

static void
test_families(void)
{
  g_autoptr(CpOptions) options = options_new();
  CpRandom random = {2};

  options->max_iterations = 5;
  for (int directed = 0; directed < 2; directed++) {
    g_autoptr(CpGraph) ring = family_cycle(6, directed);
    g_autoptr(CpGraph) triangle = family_cycle(3, directed);
    g_autoptr(CpGraph) mixed = family_union(ring, triangle);
    CpGraph *graphs[] = {
        family_binary_tree(8, directed),
        family_branched_star(3, 10, directed),
        family_branched_star(300, 1, directed),
        family_cycle(101, directed),
        family_path(1000, directed),
        family_circular_ladder(25, directed),
        family_grid(12, 12, directed),
        family_hypercube(7, directed),
        family_parse(10, directed, "0-1 1-2 2-3 3-4 4-0 0-5 1-6 2-7 3-8 4-9 5-7 7-9 9-6 6-8 8-5"),
        family_regular(200, 3, directed, &random),
        family_regular(60, 8, directed, &random),
        family_union(mixed, mixed),
        family_complement(mixed),
    };

    for (gsize i = 0; i < G_N_ELEMENTS(graphs); i++) {
      cp_result_unref(assert_finds_itself(graphs[i], options, &random));
      cp_graph_unref(graphs[i]);
    }
  }
}

static gboolean
is_symmetry(const CpGraph *graph, const guint *image)
{
  const double *kinds = ((CpAttribute *)graph->edge_attributes->pdata[0])->numbers;

  for (guint e = 0; e < graph->n_edges; e++) {
    guint f =
        cp_graph_find_edge(graph, image[graph->edges[e].source], image[graph->edges[e].target]);

    if (f == CP_NONE || kinds[f] != kinds[e])
      return FALSE;
  }
  return TRUE;
}

/* Heap's algorithm makes every order by single swaps. */
static void
try_all_orders(const CpGraph *graph, guint *image, guint *orbit)
{
  g_autofree guint *turns = g_new0(guint, graph->n_vertices);

  for (guint i = 1; i < graph->n_vertices; i++) {
    if (turns[i] == i) {
      turns[i] = 0;
      continue;
    }

    guint other = i % 2 == 1 ? turns[i] : 0;
    guint moved = image[other];
    image[other] = image[i];
    image[i] = moved;
    turns[i]++;
    i = 0;
    if (is_symmetry(graph, image))
      for (guint u = 0; u < graph->n_vertices; u++)
        orbit[u] = MIN(orbit[u], image[u]);
  }
}

static void
test_orbits(void)
{
  g_autoptr(CpOptions) options = options_new();

  cp_attribute_use_append(options->edge_attributes, "kind", CP_KIND_CATEGORICAL, NAN);
  for (guint seed = 0; seed < 1500; seed++) {
    CpRandom random = {seed};
    guint n = 2 + seed % 5;
    guint64 bits = cp_random_bits(&random);
    guint64 more = cp_random_bits(&random);
    g_autoptr(CpGraph) graph =
        graph_of_bits(n, seed % 2, seed % 7 == 0, seed % 3 == 0 ? bits | more : bits & more);
    CpAttribute *kinds = cp_attribute_new_numbers("kind", graph->n_edges);
    g_autofree guint *image = g_new(guint, n);
    g_autofree guint *orbit = g_new(guint, n);

    for (guint u = 0; u < n; u++)
      image[u] = orbit[u] = u;
    for (guint e = 0; e < graph->n_edges; e++)
      kinds->numbers[e] = cp_random_below(&random, 8) == 0;
    g_ptr_array_add(graph->edge_attributes, kinds);
    try_all_orders(graph, image, orbit);

    g_autoptr(CpResult) result = assert_finds_itself(graph, options, &random);
    g_assert_cmpmem(result->orbit_a, n * sizeof(guint), orbit, n * sizeof(guint));
    for (guint u = 0; u < n; u++) {
      guint equals = 0;

      for (guint w = 0; w < n; w++)
        equals += orbit[w] == orbit[u];
      g_assert_cmpfloat_with_epsilon(result->confidence[u], 1.0 / equals, 1e-6);
      g_assert_true((result->alternatives[u * CP_N_ALTERNATIVES].probability > 0) == (equals > 1));
    }
  }
}

static void
test_attributes_choose_the_isomorphism(void)
{
  g_autoptr(CpOptions) options = options_new();
  g_autoptr(CpGraph) a = family_cycle(30, FALSE);
  g_autoptr(GArray) truth = NULL;
  CpRandom random = {3};

  family_add_normal(a->vertex_attributes, "x", 30, &random);
  cp_attribute_use_append(options->vertex_attributes, "x", CP_KIND_AUTO, NAN);

  g_autoptr(CpGraph) b = family_damage(a, 0, 0, &random, &truth);
  for (int noisy = 0; noisy < 2; noisy++) {
    for (guint v = 0; noisy && v < 30; v++)
      ((CpAttribute *)b->vertex_attributes->pdata[0])->numbers[v] += 0.2 * random_normal(&random);

    g_autoptr(CpResult) result = solve(a, b, options);
    g_assert_cmpfloat(cp_matching_accuracy(result->pairs, truth), ==, 1);
    g_assert_cmpint(result->isomorphic, ==, !noisy);
  }
}

static void
test_verdicts_choose_the_isomorphism(void)
{
  g_autoptr(CpOptions) options = options_new();
  g_autoptr(CpGraph) ring = family_cycle(40, FALSE);

  for (guint v = 0; v < 39; v++)
    g_array_append_vals(options->verdicts, &(CpVerdict){0, v, CP_VERDICT_FORBID}, 1);
  g_array_append_vals(options->verdicts, &(CpVerdict){1, 0, CP_VERDICT_FORBID}, 1);

  g_autoptr(CpResult) result = solve(ring, ring, options);
  g_assert_true(result->isomorphic);
  g_assert_cmpuint(result->pairs->of_a[0], ==, 39);
  g_assert_cmpuint(result->pairs->of_a[1], ==, 38);
}

static void
test_look_alikes_are_not_isomorphic(void)
{
  g_autoptr(CpOptions) options = options_new();
  g_autoptr(CpGraph) ring = family_cycle(6, FALSE);
  g_autoptr(CpGraph) triangles = family_parse(6, FALSE, "0-1 1-2 2-0 3-4 4-5 5-3");
  g_autoptr(CpResult) result = solve(ring, triangles, options);

  g_assert_false(result->isomorphic);
  g_assert_cmpuint(result->final.edges_conserved, ==, 4);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/symmetry/all-small-graphs", test_all_small_graphs);
  g_test_add_func("/symmetry/families", test_families);
  g_test_add_func("/symmetry/orbits", test_orbits);
  g_test_add_func("/symmetry/attributes-choose", test_attributes_choose_the_isomorphism);
  g_test_add_func("/symmetry/verdicts-choose", test_verdicts_choose_the_isomorphism);
  g_test_add_func("/symmetry/look-alikes", test_look_alikes_are_not_isomorphic);
  return g_test_run();
}
