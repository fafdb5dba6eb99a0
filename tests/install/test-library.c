/* The shared library, through its public header alone. */
#include <counterpart.h>
#include <glib/gstdio.h>
#include <math.h>

#define VERTICES COUNTERPART_VERTICES
#define EDGES COUNTERPART_EDGES
#define NONE COUNTERPART_NONE

static CounterpartSolver *solver;

/* A path, or a ring if it has as many edges as vertices. */
static CounterpartGraph *
chain_new(guint n_vertices, guint n_edges)
{
  g_autofree guint *ends = g_new(guint, 2 * n_edges);

  for (guint i = 0; i < 2 * n_edges; i++)
    ends[i] = (i + 1) / 2 % n_vertices;
  return counterpart_graph_new("chain", FALSE, n_vertices, n_edges, ends, NULL);
}

static CounterpartResult *
match(const CounterpartGraph *a, const CounterpartGraph *b, const CounterpartOptions *options)
{
  g_autoptr(GError) error = NULL;
  CounterpartResult *result = counterpart_match(solver, a, b, options, NULL, NULL, NULL, &error);

  g_assert_no_error(error);
  return result;
}

static void
take_error(GError **error, CounterpartError code, const char *words)
{
  g_assert_error(*error, COUNTERPART_ERROR, (int)code);
  g_assert_nonnull(strstr((*error)->message, words));
  g_clear_error(error);
}

static char *
sample_path(const char *name)
{
  return g_test_build_filename(G_TEST_DIST, "io", "samples", name, NULL);
}

static void
test_building(void)
{
  g_autoptr(CounterpartGraph) graph = chain_new(3, 2);
  g_autoptr(GError) error = NULL;
  guint ends[2];

  g_assert_cmpstr(counterpart_get_version(), ==, CP_VERSION);
  g_assert_null(counterpart_graph_new("g", FALSE, 2, 1, (guint[]){0, 2}, &error));
  take_error(&error, COUNTERPART_ERROR_FORMAT, "vertex 2");
  g_assert_null(counterpart_graph_new("g", FALSE, 2, 3, (guint[]){0, 1, 1, 1, 1, 0}, &error));
  take_error(&error, COUNTERPART_ERROR_FORMAT, "Edges 0 and 2");
  g_assert_null(counterpart_graph_new("g", FALSE, G_MAXUINT, 0, NULL, &error));
  take_error(&error, COUNTERPART_ERROR_LIMIT, "limit");
  g_assert_false(counterpart_graph_set_ids(graph, (const char *[]){"x", "y", "x"}, &error));
  take_error(&error, COUNTERPART_ERROR_FORMAT, "“x”");
  g_assert_cmpstr(counterpart_graph_get_id(graph, 1), ==, "1");

  g_assert_true(counterpart_graph_set_ids(graph, (const char *[]){"x", "y", "z"}, NULL));
  g_assert_cmpuint(counterpart_graph_find_vertex(graph, "z"), ==, 2);
  g_assert_cmpuint(counterpart_graph_find_vertex(graph, "w"), ==, NONE);
  g_assert_cmpuint(counterpart_graph_find_edge(graph, 2, 1), ==, 1);
  g_assert_cmpuint(counterpart_graph_find_edge(graph, NONE, 1), ==, NONE);
  counterpart_graph_get_ends(graph, 1, &ends[0], &ends[1]);
  g_assert_cmpmem(ends, sizeof ends, ((guint[]){1, 2}), sizeof ends);

  counterpart_graph_set_numbers(graph, EDGES, "kind", (double[]){0.5, NAN});
  g_assert_cmpfloat(counterpart_graph_get_numbers(graph, EDGES, "kind")[0], ==, 0.5);
  counterpart_graph_set_texts(graph, EDGES, "kind", (const char *[]){NULL, "rail"});
  g_assert_null(counterpart_graph_get_numbers(graph, EDGES, "kind"));
  g_assert_cmpstr(counterpart_graph_get_texts(graph, EDGES, "kind")[1], ==, "rail");
  g_assert_cmpstr(counterpart_graph_get_attribute(graph, EDGES, 0), ==, "kind");
  g_assert_null(counterpart_graph_get_attribute(graph, EDGES, 1));
  g_assert_null(counterpart_graph_get_attribute(graph, VERTICES, 0));
}

static void
test_reading(void)
{
  g_autofree char *path = NULL;
  g_autoptr(CounterpartReader) reader = counterpart_reader_new();
  g_autoptr(GError) error = NULL;

  g_close(g_file_open_tmp(NULL, &path, NULL), NULL);
  g_file_set_contents(path, "km|to|from\n1,500|K\366ln|Bonn\n2|K\366ln|Bonn\n", -1, NULL);
  counterpart_reader_set_direction(reader, COUNTERPART_DIRECTION_DIRECTED);
  counterpart_reader_set_format(reader, "table");
  counterpart_reader_set_encoding(reader, "latin1");
  counterpart_reader_set_table(reader, COUNTERPART_LAYOUT_EDGE_LIST, COUNTERPART_HEADER_PRESENT,
                               '|', ',');
  counterpart_reader_set_columns(reader, "to", "3", "km");

  g_autoptr(CounterpartGraph) graph = counterpart_graph_read(path, reader, NULL, &error);
  g_assert_no_error(error);
  g_assert_true(counterpart_graph_is_directed(graph));
  g_assert_true(g_str_has_suffix(path, counterpart_graph_get_name(graph)));
  g_assert_cmpstr(counterpart_graph_get_label(graph, 0), ==, "Köln");
  g_assert_cmpuint(counterpart_graph_find_edge(graph, 0, 1), ==, 0);
  g_assert_cmpfloat(counterpart_graph_get_numbers(graph, EDGES, "weight")[0], ==, 3.5);
  g_assert_nonnull(counterpart_graph_get_note(graph, 0));

  counterpart_reader_set_vertex_table(reader, "no-such-table", NULL);
  g_assert_null(counterpart_graph_read(path, reader, NULL, &error));
  take_error(&error, COUNTERPART_ERROR_FILE, "no-such-table");
  g_unlink(path);
}

/* Random weights on a ring leave one way to lay it on a turned copy. */
static void
test_turned_rings(gconstpointer device)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_autoptr(CounterpartOptions) options = counterpart_options_new();

  counterpart_options_set_device(options, GPOINTER_TO_INT(device));
  for (guint n = 5; n < 40; n += 11) {
    g_autoptr(CounterpartGraph) a = chain_new(n, n);
    g_autoptr(CounterpartGraph) b = chain_new(n, n);
    guint turn = g_rand_int_range(random, 1, (int)n);
    double weights[2][40];

    for (guint e = 0; e < n; e++)
      weights[0][e] = weights[1][(e + turn) % n] = g_rand_double(random);
    counterpart_graph_set_numbers(a, EDGES, "weight", weights[0]);
    counterpart_graph_set_numbers(b, EDGES, "weight", weights[1]);

    g_autoptr(CounterpartResult) result = match(a, b, options);
    g_clear_pointer(&a, counterpart_graph_free);
    for (guint u = 0; u < n; u++) {
      g_assert_cmpuint(counterpart_result_get_partner_of_a(result, u), ==, (u + turn) % n);
      g_assert_cmpuint(counterpart_result_get_partner_of_b(result, (u + turn) % n), ==, u);
      g_assert_cmpfloat(counterpart_result_get_confidence(result, u), >, 0.9);
    }
    g_assert_cmpuint(counterpart_result_get_edges_conserved(result), ==, n);
    g_assert_cmpfloat(counterpart_result_get_structural_quality(result), ==, 1);
    g_assert_true(counterpart_result_is_isomorphism(result));
    g_assert_false(counterpart_result_is_unrelated(result));
    g_assert_null(counterpart_result_get_note(result, 0));
    g_assert_cmpint(g_str_has_prefix(counterpart_result_get_device(result), "CPU ("), ==,
                    GPOINTER_TO_INT(device) == COUNTERPART_DEVICE_CPU);
  }
}

static void
test_doubt(void)
{
  g_autoptr(CounterpartGraph) path = chain_new(3, 2);
  g_autoptr(CounterpartGraph) empty = chain_new(0, 0);
  g_autoptr(CounterpartOptions) options = counterpart_options_new();
  g_autoptr(CounterpartResult) plain = match(path, path, NULL);
  g_autoptr(CounterpartResult) lonely = match(path, empty, NULL);
  guint partner = counterpart_result_get_partner_of_a(plain, 0);
  double probability;

  g_assert_cmpfloat_with_epsilon(counterpart_result_get_confidence(plain, 0), 0.5, 0.01);
  g_assert_cmpuint(counterpart_result_get_alternative(plain, 0, 0, &probability), ==, 2 - partner);
  g_assert_cmpfloat_with_epsilon(probability, 0.5, 0.01);
  g_assert_cmpuint(counterpart_result_get_alternative(plain, 0, 5, NULL), ==, NONE);
  g_assert_true(isnan(counterpart_result_get_score(plain, 0, 1)));
  g_assert_cmpuint(counterpart_result_get_partner_of_a(lonely, 1), ==, NONE);

  counterpart_options_set_method(options, COUNTERPART_METHOD_GASM);
  counterpart_options_set_complement(options, FALSE);
  counterpart_options_set_iterations(options, 1);
  counterpart_options_set_noise(options, 0);
  counterpart_options_set_keep_scores(options, TRUE);
  g_autoptr(CounterpartResult) degrees = match(path, path, options);
  g_assert_cmpfloat(counterpart_result_get_score(degrees, 1, 1), ==, 1);
  g_assert_cmpfloat(counterpart_result_get_score(degrees, 0, 1), ==, 0.5);
}

static void
test_rules(void)
{
  g_autoptr(CounterpartGraph) ring = chain_new(6, 6);
  g_autoptr(CounterpartOptions) options = counterpart_options_new();
  g_autoptr(GError) error = NULL;

  counterpart_options_pin(options, 0, 2);
  counterpart_options_forbid(options, 1, 3);
  counterpart_options_pin(options, 3, NONE);
  g_autoptr(CounterpartResult) result = match(ring, ring, options);
  for (guint u = 0; u < 6; u++)
    g_assert_cmpuint(counterpart_result_get_partner_of_a(result, u), ==,
                     u == 3 ? NONE : (8 - u) % 6);

  counterpart_options_pin(options, 1, 2);
  g_assert_null(counterpart_match(solver, ring, ring, options, NULL, NULL, NULL, &error));
  take_error(&error, COUNTERPART_ERROR_OPTIONS, "contradict");
}

static void
test_evidence(void)
{
  g_autoptr(CounterpartGraph) a = chain_new(3, 2);
  g_autoptr(CounterpartGraph) b = chain_new(3, 2);
  g_autoptr(CounterpartOptions) named = counterpart_options_new();
  g_autoptr(CounterpartOptions) outside = counterpart_options_new();

  counterpart_graph_set_texts(a, VERTICES, "role", (const char *[]){"x", "y", "z"});
  counterpart_graph_set_texts(b, VERTICES, "role", (const char *[]){"y", "z", "x"});
  counterpart_options_add_attribute(named, VERTICES, "role", COUNTERPART_KIND_AUTO, NAN);
  counterpart_options_set_evidence(named, FALSE, TRUE);
  g_autoptr(CounterpartResult) by_role = match(a, b, named);
  g_assert_cmpuint(counterpart_result_get_partner_of_a(by_role, 1), ==, 0);

  counterpart_options_set_items(outside, EDGES);
  g_assert_true(
      counterpart_options_set_similarities(outside, EDGES, 2, 2, (double[]){0, 1, 1, 0}, NULL));
  g_autoptr(CounterpartResult) of_edges = match(a, b, outside);
  g_assert_cmpuint(counterpart_result_get_partner_of_a(of_edges, 0), ==, 1);
}

typedef struct {
  guint n_seen;
  GCancellable *cancellable;
} Watch;

static void
cancel_at_third(const CounterpartSnapshot *snapshot, gpointer data)
{
  Watch *watch = data;

  g_assert_cmpint(counterpart_snapshot_get_phase(snapshot), ==, COUNTERPART_PHASE_GASM);
  g_assert_cmpuint(counterpart_snapshot_get_iteration(snapshot), ==, ++watch->n_seen);
  g_assert_cmpfloat(counterpart_snapshot_get_resolved(snapshot), <=, 1);
  g_assert_cmpuint(counterpart_snapshot_get_best(snapshot)[29], <, 30);
  if (watch->n_seen == 3)
    g_cancellable_cancel(watch->cancellable);
}

static void
test_watching(void)
{
  g_autoptr(CounterpartGraph) path = chain_new(30, 29);
  g_autoptr(CounterpartOptions) options = counterpart_options_new();
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(GError) error = NULL;
  Watch watch = {.cancellable = cancellable};

  g_assert_null(
      counterpart_match(solver, path, path, NULL, cancel_at_third, &watch, cancellable, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpuint(watch.n_seen, ==, 3);

  watch.n_seen = 0;
  counterpart_options_set_method(options, COUNTERPART_METHOD_GASM);
  counterpart_options_set_convergence(options, COUNTERPART_CONVERGENCE_DIAMETER, 2, 7);
  counterpart_result_free(
      counterpart_match(solver, path, path, options, cancel_at_third, &watch, NULL, NULL));
  g_assert_cmpuint(watch.n_seen, ==, 7);
}

static void
count_pairs(gsize done, gsize total, gpointer data)
{
  *(gsize *)data = done;
}

static void
test_searching(void)
{
  g_autoptr(CounterpartCollection) collection = counterpart_collection_new();
  g_autoptr(CounterpartOptions) options = counterpart_options_new();
  g_autofree char *town = sample_path("town.g6");
  g_autoptr(CounterpartGraph) query = chain_new(8, 8);
  g_autoptr(GError) error = NULL;
  gsize n_done = 0;
  double similarity;
  guint n_edges;

  counterpart_collection_take(collection,
                              counterpart_graph_new("arc", TRUE, 2, 1, (guint[]){0, 1}, NULL));
  counterpart_collection_take(collection, chain_new(8, 7));
  counterpart_collection_take(collection, chain_new(8, 8));
  g_assert_true(counterpart_collection_read(collection, town, NULL, NULL, NULL));
  g_assert_true(counterpart_collection_read(collection, "no-such-file", NULL, NULL, NULL));
  g_assert_nonnull(strstr(counterpart_collection_get_note(collection, 0), "no-such-file"));
  g_assert_cmpstr(counterpart_graph_get_name(counterpart_collection_get_graph(collection, 4)), ==,
                  "town.g6#2");

  g_autoptr(CounterpartRanking) ranking =
      counterpart_search(solver, query, collection, NULL, count_pairs, &n_done, NULL, NULL);
  g_assert_cmpuint(n_done, ==, counterpart_collection_count(collection));
  g_assert_cmpuint(counterpart_ranking_get_hit(ranking, 0, NULL, NULL), ==, 2);
  g_assert_cmpuint(counterpart_ranking_get_hit(ranking, 1, &similarity, &n_edges), ==, 1);
  g_assert_cmpfloat_with_epsilon(similarity, pow(15.0 / 16, 4), 1e-8);
  g_assert_cmpuint(n_edges, ==, 7);
  g_assert_cmpuint(counterpart_ranking_get_hit(ranking, n_done - 1, NULL, NULL), ==, NONE);
  g_assert_nonnull(strstr(counterpart_ranking_get_misfit(ranking, 0), "directed"));
  g_assert_null(counterpart_ranking_get_misfit(ranking, 1));

  counterpart_options_pin(options, 0, 0);
  g_assert_null(counterpart_search(solver, query, collection, options, NULL, NULL, NULL, &error));
  take_error(&error, COUNTERPART_ERROR_OPTIONS, "pins");
}

static void
test_clustering(void)
{
  static const guint sizes[] = {5, 4, 20, 5, 21};
  static const double zeros[21];
  g_autoptr(CounterpartCollection) collection = counterpart_collection_new();
  g_autoptr(CounterpartOptions) options = counterpart_options_new();
  guint groups[G_N_ELEMENTS(sizes)];

  counterpart_options_add_attribute(options, VERTICES, "age", COUNTERPART_KIND_AUTO, NAN);
  for (guint k = 0; k < G_N_ELEMENTS(sizes); k++) {
    CounterpartGraph *path = chain_new(sizes[k], sizes[k] - 1);

    counterpart_graph_set_numbers(path, VERTICES, k == 1 ? "size" : "age", zeros);
    counterpart_collection_take(collection, path);
  }

  g_autoptr(CounterpartClustering) clustering =
      counterpart_cluster(solver, collection, options, NULL, NULL, NULL, NULL);
  g_assert_nonnull(strstr(counterpart_clustering_get_misfit(clustering, 1), "age"));
  g_assert_true(isnan(counterpart_clustering_get_similarity(clustering, 0, 1)));
  g_assert_cmpfloat(counterpart_clustering_get_similarity(clustering, 0, 3), ==, 1);
  g_assert_cmpuint(counterpart_clustering_cut(clustering, 0, groups), ==, 2);
  g_assert_cmpmem(groups, sizeof groups, ((guint[]){0, NONE, 1, 0, 1}), sizeof groups);
  g_assert_cmpuint(counterpart_clustering_cut(clustering, 1, groups), ==, 1);
  g_assert_cmpuint(counterpart_clustering_cut_at_similarity(clustering, 1, groups), ==, 3);
}

int
main(int argc, char **argv)
{
  g_autoptr(CounterpartSolver) shared = solver = counterpart_solver_new();

  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/library/building", test_building);
  g_test_add_func("/library/reading", test_reading);
  g_test_add_data_func("/library/turned-rings/cpu", GINT_TO_POINTER(COUNTERPART_DEVICE_CPU),
                       test_turned_rings);
  g_test_add_data_func("/library/turned-rings/opencl", GINT_TO_POINTER(COUNTERPART_DEVICE_OPENCL),
                       test_turned_rings);
  g_test_add_func("/library/doubt", test_doubt);
  g_test_add_func("/library/rules", test_rules);
  g_test_add_func("/library/evidence", test_evidence);
  g_test_add_func("/library/watching", test_watching);
  g_test_add_func("/library/searching", test_searching);
  g_test_add_func("/library/clustering", test_clustering);
  return g_test_run();
}
