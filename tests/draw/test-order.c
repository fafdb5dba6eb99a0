#include "cp-order.h"
#include "cp-solver.h"
#include "families.h"

/* The places are a permutation, and each block holds both vertices of its pairs. */
static void
check_order(const CpOrder *order, const CpMatching *matching)
{
  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    for (guint u = 0; u < (side == CP_SIDE_A ? matching->n_a : matching->n_b); u++) {
      guint partner = cp_matching_get_partners(matching, side)[u];

      g_assert_cmpuint(order->vertex_at[side][order->place_of[side][u]], ==, u);
      if (partner != CP_NONE)
        g_assert_cmpuint(cp_order_find_block(order, side, u), ==,
                         cp_order_find_block(order, CP_OTHER_SIDE(side), partner));
    }
    for (guint block = 0; block < order->n_blocks; block++)
      for (guint i = 0; i < order->blocks[block].count[side]; i++)
        g_assert_cmpuint(
            cp_order_find_block(order, side, cp_order_get_members(order, block, side)[i]), ==,
            block);
  }
}

static CpResult *
match(CpGraph *a, CpGraph *b, CpMethod method)
{
  g_autoptr(CpSolver) solver = cp_solver_new();
  g_autoptr(CpOptions) options = cp_options_new();

  options->device = CP_DEVICE_CPU;
  options->method = method;
  return cp_solver_match(solver, a, b, options, NULL, NULL, NULL);
}

/* Takes the graph. */
static void
check_orbits(CpGraph *graph, CpRandom *random)
{
  g_autoptr(CpGraph) a = graph;
  g_autoptr(CpGraph) b = family_damage(a, 0, 0, random, NULL);
  g_autoptr(CpResult) result = match(a, b, CP_METHOD_REFINED);
  g_autoptr(CpOrder) order = cp_order_new_grouped(a, b, result, NULL);

  check_order(order, result->final.vertices);
  for (guint u = 0; u < a->n_vertices; u++) {
    guint block = cp_order_find_block(order, CP_SIDE_A, u);

    for (guint v = 0; v < u; v++)
      g_assert_cmpint(block != CP_NONE && block == cp_order_find_block(order, CP_SIDE_A, v), ==,
                      result->orbit_a[u] == result->orbit_a[v]);
  }
}

static void
test_orbits_are_blocks(void)
{
  CpRandom random = {1};

  check_orbits(family_parse(0, FALSE, ""), &random);
  check_orbits(family_parse(1, FALSE, "0-0"), &random);
  check_orbits(family_parse(9, FALSE, ""), &random);
  check_orbits(family_cycle(40, TRUE), &random);
  check_orbits(family_binary_tree(5, FALSE), &random);
  check_orbits(family_branched_star(9, 4, FALSE), &random);
  check_orbits(family_grid(6, 6, FALSE), &random);
  for (guint i = 0; i < 20; i++)
    check_orbits(family_random_tree(5 + 2 * i, i % 2, &random), &random);
}

static void
test_any_pair(void)
{
  CpRandom random = {2};

  for (guint i = 0; i < 24; i++) {
    g_autoptr(CpGraph) whole = family_random(1 + i, 0.15, FALSE, &random);
    g_autoptr(CpGraph) part = family_damage(whole, 0.2, 0.2, &random, NULL);
    g_autoptr(CpResult) result = match(i % 2 ? whole : part, i % 2 ? part : whole,
                                       i % 3 ? CP_METHOD_REFINED : CP_METHOD_GASM);
    g_autoptr(CpOrder) order = cp_order_new_grouped(result->a, result->b, result, NULL);

    check_order(order, result->final.vertices);
  }
}

/* No symmetry: in every ten vertices, 0, 1 and 2 are in doubt, and the rest have remote rivals. */
static void
test_rivals_at_scale(void)
{
  const guint n = 50000;
  g_autoptr(CpGraph) graph = family_parse(n, FALSE, "");
  g_autoptr(CpMatching) matching = cp_matching_new(n, n);
  g_autofree guint *orbits = g_new(guint, n);
  g_autofree double *confidence = g_new(double, n);
  g_autofree CpAlternative *alternatives = g_new(CpAlternative, (gsize)n * CP_N_ALTERNATIVES);
  CpResult result = {.final.vertices = matching,
                     .confidence = confidence,
                     .alternatives = alternatives,
                     .orbit_a = orbits,
                     .orbit_b = orbits};

  for (guint u = 0; u < n; u++) {
    CpAlternative *list = alternatives + (gsize)u * CP_N_ALTERNATIVES;

    cp_matching_pair(matching, u, u);
    orbits[u] = u;
    confidence[u] = u % 10 < 3 ? 0.5 : 0.95;
    for (guint k = 0; k < CP_N_ALTERNATIVES; k++)
      list[k] = (CpAlternative){(u + 7 * k + 3) % n, 0.01F};
    if (u % 10 < 2)
      list[0] = (CpAlternative){u + 1, 0.45F};
  }

  g_autoptr(CpOrder) order = cp_order_new_grouped(graph, graph, &result, NULL);
  check_order(order, matching);
  g_assert_cmpuint(order->n_blocks, ==, n / 10);
  for (guint u = 0; u < n; u++)
    g_assert_cmpuint(cp_order_find_block(order, CP_SIDE_A, u), ==, u % 10 < 3 ? u / 10 : CP_NONE);
}

static void
test_snapshot(void)
{
  g_autoptr(CpGraph) graph = family_parse(4, FALSE, "");
  g_autoptr(CpMatching) matching = cp_matching_new(4, 4);
  CpSnapshot snapshot = {.best = (guint[]){0, 3, 2, 3}};
  CpFrame frame = {&snapshot, .vertices = matching};

  for (guint u = 0; u < 4; u++)
    cp_matching_pair(matching, u, u);

  g_autoptr(CpOrder) order = cp_order_new_grouped(graph, graph, NULL, &frame);
  g_assert_cmpuint(order->n_blocks, ==, 1);
  g_assert_cmpmem(order->vertex_at[CP_SIDE_B], 4 * sizeof(guint), ((guint[]){1, 3, 0, 2}),
                  4 * sizeof(guint));
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/order/orbits-are-blocks", test_orbits_are_blocks);
  g_test_add_func("/order/any-pair", test_any_pair);
  g_test_add_func("/order/rivals-at-scale", test_rivals_at_scale);
  g_test_add_func("/order/snapshot", test_snapshot);
  return g_test_run();
}
