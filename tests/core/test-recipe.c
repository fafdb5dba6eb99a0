#include "cp-error.h"
#include "cp-recipe.h"
#include "families.h"

static CpRecipe
random_recipe(CpRandom *random)
{
  CpRecipe recipe = cp_recipe_usual(cp_random_below(random, CP_FAMILY_GIVEN));

  for (CpKnob knob = 0; knob < CP_N_KNOBS; knob++)
    recipe.knobs[knob] = cp_knobs[knob].is_whole ? cp_knobs[knob].least + cp_random_below(random, 7)
                                                 : cp_random_below(random, 5) / 4.0;
  recipe.directed = cp_random_below(random, 2) == 1;
  recipe.keeps_order = cp_random_below(random, 2) == 1;
  recipe.vertex_values = recipe.edge_values = TRUE;
  recipe.seed = cp_random_bits(random);
  return recipe;
}

static void
assert_simple(const CpGraph *graph)
{
  for (guint e = 0; e < graph->n_edges; e++) {
    g_assert_cmpuint(graph->edges[e].source, !=, graph->edges[e].target);
    g_assert_cmpuint(cp_graph_find_edge(graph, graph->edges[e].source, graph->edges[e].target), ==,
                     e);
  }
}

static CpMatching *
matching_of(const CpKnownPair *pair)
{
  CpMatching *matching = cp_matching_new(pair->a->n_vertices, pair->b->n_vertices);

  for (guint i = 0; i < pair->truth->len; i++)
    cp_matching_pair(matching, g_array_index(pair->truth, CpVerdict, i).a,
                     g_array_index(pair->truth, CpVerdict, i).b);
  return matching;
}

static double
value_of(const GPtrArray *attributes, const char *name, guint item)
{
  return cp_attribute_find(attributes, name)->numbers[item];
}

static void
check_pair(const CpRecipe *recipe, const CpKnownPair *pair)
{
  const CpGraph *a = pair->a;
  const CpGraph *b = pair->b;
  g_autoptr(CpMatching) truth = matching_of(pair);
  g_autoptr(CpMatching) edges = cp_matching_carry_edges(truth, a, b);
  double n_vertices;
  double n_edges;

  cp_recipe_count(recipe, &n_vertices, &n_edges);
  g_assert_cmpfloat(a->n_vertices, ==, n_vertices);
  g_assert_true(recipe->family == CP_FAMILY_ERDOS_RENYI || a->n_edges == n_edges);
  assert_simple(a);
  assert_simple(b);
  g_assert_cmpuint(b->n_vertices, ==,
                   MAX(1, a->n_vertices - lround(recipe->knobs[CP_KNOB_VERTEX_LOSS] * n_vertices)));
  g_assert_cmpuint(cp_matching_count_pairs(truth), ==, b->n_vertices);
  g_assert_cmpuint(cp_matching_count_pairs(edges), ==, b->n_edges);
  if (b->n_vertices == a->n_vertices)
    g_assert_cmpuint(b->n_edges, ==,
                     a->n_edges - lround(recipe->knobs[CP_KNOB_EDGE_LOSS] * a->n_edges));
  for (guint f = 0; f < b->n_edges; f++)
    g_assert_cmpint(value_of(b->edge_attributes, "value", f) ==
                        value_of(a->edge_attributes, "value", edges->of_b[f]),
                    ==, recipe->knobs[CP_KNOB_ATTRIBUTE_NOISE] == 0);
  for (guint v = 0; recipe->keeps_order && v < b->n_vertices; v++)
    g_assert_cmpstr(b->ids[v], ==, a->ids[truth->of_b[v]]);
}

static void
test_any_recipe(void)
{
  CpRandom random = {1};
  guint n_made = 0;

  for (guint trial = 0; trial < 3000; trial++) {
    CpRecipe recipe = random_recipe(&random);
    g_autoptr(CpKnownPair) pair = cp_recipe_make(&recipe, NULL, NULL);
    g_autoptr(CpKnownPair) again = cp_recipe_make(&recipe, NULL, NULL);

    if (!pair)
      continue;
    n_made++;
    check_pair(&recipe, pair);
    g_assert_cmpmem(pair->b->edges, pair->b->n_edges * sizeof(CpEdge), again->b->edges,
                    again->b->n_edges * sizeof(CpEdge));
  }
  g_assert_cmpuint(n_made, >, 2500);
}

static void
test_regular(void)
{
  g_autoptr(CpGraph) graph = cp_family_regular(10000, 3, FALSE, &(CpRandom){1}, NULL);
  guint n_unmoved = 0;

  assert_simple(graph);
  for (guint u = 0; u < graph->n_vertices; u++) {
    g_assert_cmpuint(cp_graph_degree(graph, u), ==, 3);
    n_unmoved += cp_graph_find_edge(graph, u, (u + 1) % graph->n_vertices) != CP_NONE;
  }
  g_assert_cmpuint(n_unmoved, <, 20);
}

static void
test_density_and_noise(void)
{
  CpRecipe recipe = cp_recipe_usual(CP_FAMILY_ERDOS_RENYI);
  double squares = 0;

  recipe.knobs[CP_KNOB_VERTICES] = 4000;
  recipe.knobs[CP_KNOB_ATTRIBUTE_NOISE] = 0.5;
  recipe.vertex_values = TRUE;

  g_autoptr(CpKnownPair) pair = cp_recipe_make(&recipe, NULL, NULL);
  g_autoptr(CpMatching) truth = matching_of(pair);
  for (guint v = 0; v < 4000; v++)
    squares += pow(value_of(pair->b->vertex_attributes, "value", v) -
                       value_of(pair->a->vertex_attributes, "value", truth->of_b[v]),
                   2);
  g_assert_cmpfloat_with_epsilon(sqrt(squares / 4000), 0.5, 0.03);
  g_assert_cmpfloat_with_epsilon(pair->a->n_edges, 2000 * log(4000), 600);

  g_autoptr(CpGraph) bare = cp_family_random(100, 1e-300, FALSE, &(CpRandom){1});
  g_assert_cmpuint(bare->n_edges, ==, 0);
}

static void
test_given_graph(void)
{
  g_autoptr(CpGraph) graph = family_parse(3, TRUE, "0-1 1-1");
  CpRecipe recipe = cp_recipe_usual(CP_FAMILY_GIVEN);

  family_add_normal(graph->vertex_attributes, "Value", 3, &(CpRandom){1});
  recipe.given = graph;
  recipe.vertex_values = TRUE;

  g_autoptr(CpKnownPair) pair = cp_recipe_make(&recipe, NULL, NULL);
  g_assert_cmpstr(pair->vertex_value, ==, "value2");
  g_assert_cmpuint(graph->vertex_attributes->len, ==, 1);
  g_assert_cmpuint(pair->b->vertex_attributes->len, ==, 2);
  g_assert_true(pair->b->directed);
  g_assert_cmpuint(pair->b->n_edges, ==, 2);
}

static void
test_refusals(void)
{
  static const struct {
    CpFamily family;
    CpKnob knob;
    double value;
    CpError code;
  } cases[] = {
      {CP_FAMILY_GRID, CP_KNOB_WIDTH, 1e6, CP_ERROR_LIMIT},
      {CP_FAMILY_ERDOS_RENYI, CP_KNOB_VERTICES, 1e6, CP_ERROR_LIMIT},
      {CP_FAMILY_ERDOS_RENYI, CP_KNOB_PROBABILITY, 1.5, CP_ERROR_OPTIONS},
      {CP_FAMILY_BINARY_TREE, CP_KNOB_DEPTH, 40, CP_ERROR_OPTIONS},
      {CP_FAMILY_PATH, CP_KNOB_VERTICES, 2.5, CP_ERROR_OPTIONS},
      {CP_FAMILY_CYCLE, CP_KNOB_VERTICES, 2, CP_ERROR_OPTIONS},
      {CP_FAMILY_REGULAR, CP_KNOB_DEGREE, 60, CP_ERROR_OPTIONS},
  };

  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    CpRecipe recipe = cp_recipe_usual(cases[i].family);
    g_autoptr(GError) error = NULL;

    recipe.knobs[cases[i].knob] = cases[i].value;
    g_assert_false(cp_recipe_check(&recipe, &error));
    g_assert_error(error, CP_ERROR, (int)cases[i].code);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/recipe/any", test_any_recipe);
  g_test_add_func("/recipe/regular", test_regular);
  g_test_add_func("/recipe/density-and-noise", test_density_and_noise);
  g_test_add_func("/recipe/given-graph", test_given_graph);
  g_test_add_func("/recipe/refusals", test_refusals);
  return g_test_run();
}
