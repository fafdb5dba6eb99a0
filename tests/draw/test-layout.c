#include "cp-layout.h"
#include "cp-order.h"
#include "families.h"
#include "folders.h"

#include <math.h>

#define OPEN_FILES "/proc/self/fd"

static double
distance(const CpLayout *layout, guint u, guint v)
{
  return hypot(layout->points[u].x - layout->points[v].x,
               layout->points[u].y - layout->points[v].y);
}

static void
assert_spread(const CpLayout *layout)
{
  for (guint u = 0; u < layout->n_vertices; u++) {
    g_assert_cmpfloat(fabs(layout->points[u].x), <=, layout->extent.x / 2 + 1e-9);
    g_assert_cmpfloat(fabs(layout->points[u].y), <=, layout->extent.y / 2 + 1e-9);
    for (guint v = 0; v < u; v++)
      g_assert_cmpfloat(distance(layout, u, v), >, 0);
  }
}

static void
test_any_graph(void)
{
  static const guint sizes[] = {0, 1, 2, 9, 60};
  CpRandom random = {1};

  for (guint i = 0; i < 3 * G_N_ELEMENTS(sizes); i++) {
    double density[] = {0, 0.03, 0.8};
    g_autoptr(CpGraph) graph = family_random(sizes[i / 3], density[i % 3], i % 2, &random);
    g_autoptr(GError) error = NULL;
    g_autoptr(CpLayout) quick = cp_layout_new(graph);
    g_autoptr(CpLayout) good = cp_layout_new_from_graphviz(graph, NULL, &error);

    g_assert_no_error(error);
    assert_spread(quick);
    assert_spread(good);
  }
}

static void
test_neighbours_are_near(void)
{
  for (guint side = 8; side <= 24; side += 16) {
    g_autoptr(CpGraph) graph = family_grid(side, side, FALSE);
    g_autoptr(CpLayout) layout = cp_layout_new_from_graphviz(graph, NULL, NULL);

    for (guint e = 0; e < graph->n_edges; e++)
      g_assert_cmpfloat(distance(layout, graph->edges[e].source, graph->edges[e].target), <,
                        3.0 / side);
  }
}

static void
test_stored_positions(void)
{
  g_autoptr(CpGraph) graph = family_path(3, FALSE);

  graph->positions = g_memdup2((CpPoint[]){{10, 10}, {50, 10}, {10, 30}}, 3 * sizeof(CpPoint));

  g_autoptr(CpLayout) layout = cp_layout_new(graph);
  g_assert_cmpfloat(layout->points[1].x, ==, 0.5);
  g_assert_cmpfloat(layout->points[2].y, ==, 0.25);
}

static void
test_failures(void)
{
  g_autoptr(CpGraph) graph = family_grid(30, 30, FALSE);
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(GError) error = NULL;
  g_autofree char *path = g_strdup(g_getenv("PATH"));

  g_setenv("PATH", "/nonexistent", TRUE);
  g_assert_null(cp_layout_new_from_graphviz(graph, NULL, &error));
  g_assert_error(error, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT);
  g_setenv("PATH", path, TRUE);
  g_clear_error(&error);

  g_cancellable_cancel(cancellable);
  g_assert_null(cp_layout_new_from_graphviz(graph, cancellable, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

/* The graph is larger than a pipe holds, so Graphviz is stopped while it is being fed. */
static void
test_cancelling_closes_pipes(void)
{
  g_autoptr(CpGraph) graph = family_cycle(20000, FALSE);
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  guint before = 0;

  g_cancellable_cancel(cancellable);
  for (guint i = 0; i < 10; i++) {
    g_assert_null(cp_layout_new_from_graphviz(graph, cancellable, NULL));
    before = i == 0 ? count_files(OPEN_FILES) : before;
  }
  /* GLib's worker closes one a little later. */
  g_assert_cmpuint(count_files(OPEN_FILES), <=, before + 2);
}

static void
test_partners(void)
{
  CpRandom random = {2};
  g_autoptr(GArray) truth = NULL;
  g_autoptr(CpGraph) a = family_random(50, 0.1, FALSE, &random);
  g_autoptr(CpGraph) b = family_damage(a, 0.2, 0.1, &random, &truth);
  g_autoptr(CpMatching) matching = cp_matching_new(a->n_vertices, b->n_vertices);

  for (guint i = 5; i < truth->len; i++)
    cp_matching_pair(matching, g_array_index(truth, CpVerdict, i).a,
                     g_array_index(truth, CpVerdict, i).b);

  g_autoptr(CpLayout) guide = cp_layout_new(a);
  g_autoptr(CpLayout) own = cp_layout_new(b);
  g_autoptr(CpLayout) aligned = cp_layout_new_following(b, own, guide, matching->of_b, TRUE);
  g_autoptr(CpLayout) apart = cp_layout_new_following(b, own, guide, matching->of_b, FALSE);
  g_autoptr(CpOrder) order = cp_order_new(a, b, matching);

  for (guint v = 0; v < b->n_vertices; v++) {
    guint u = matching->of_b[v];

    g_assert_cmpfloat(apart->points[v].x, ==, own->points[v].x);
    g_assert_cmpuint(order->vertex_at[CP_SIDE_B][order->place_of[CP_SIDE_B][v]], ==, v);
    if (u == CP_NONE)
      continue;
    g_assert_cmpfloat(aligned->points[v].x, ==, guide->points[u].x);
    g_assert_cmpfloat(apart->colors[v].red, ==, guide->colors[u].red);
    g_assert_cmpuint(order->place_of[CP_SIDE_B][v], ==, order->place_of[CP_SIDE_A][u]);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/layout/any-graph", test_any_graph);
  g_test_add_func("/layout/neighbours-are-near", test_neighbours_are_near);
  g_test_add_func("/layout/stored-positions", test_stored_positions);
  g_test_add_func("/layout/failures", test_failures);
  g_test_add_func("/layout/cancelling-closes-pipes", test_cancelling_closes_pipes);
  g_test_add_func("/layout/partners", test_partners);
  return g_test_run();
}
