#include "cp-export.h"
#include "cp-read-pairs.h"
#include "cp-solver.h"
#include "folders.h"
#include "reading.h"

#include <json-glib/json-glib.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const awkward_ids[] = {"=1+1", "<b>&", "a,\"b\"", "007", "#x", "-4", "@a;\nb"};

static CpGraph *
make_path(const char *name, guint n_vertices)
{
  CpEdge edges[G_N_ELEMENTS(awkward_ids)] = {0};

  for (guint u = 0; u + 1 < n_vertices; u++)
    edges[u] = (CpEdge){u, u + 1};
  CpGraph *graph = cp_graph_new(name, n_vertices, TRUE, edges, n_vertices - 1);
  for (guint u = 0; u < n_vertices; u++)
    cp_graph_name_vertex(graph, u, awkward_ids[u], u == 3 ? "+bell\a" : NULL);
  return graph;
}

/* Each of A's six vertices is pinned to its namesake among B's seven. */
static CpResult *
match_awkward_graphs(void)
{
  g_autoptr(CpGraph) a = make_path("a", 6);
  g_autoptr(CpGraph) b = make_path("b", 7);
  g_autoptr(CpOptions) options = cp_options_new();
  g_autoptr(CpSolver) solver = cp_solver_new();

  options->device = CP_DEVICE_CPU;
  options->keep_scores = TRUE;
  for (guint u = 0; u < a->n_vertices; u++)
    g_array_append_vals(options->verdicts, &(CpVerdict){u, u, CP_VERDICT_PIN}, 1);
  return cp_solver_match(solver, a, b, options, NULL, NULL, NULL);
}

static void
test_pairs_and_verdicts(void)
{
  g_autoptr(CpResult) result = match_awkward_graphs();
  g_autofree char *path = scratch_path("pairs.csv");

  g_assert_true(cp_export_pairs(result, path, NULL));
  g_autofree char *csv = slurp(path);
  assert_contains(csv, "a,b,confidence,score,a_name,b_name\n'=1+1,'=1+1,");
  assert_contains(csv, "\n-4,-4,");
  assert_contains(csv, ",'+bell");

  g_autoptr(GArray) pairs = cp_read_verdicts(path, result->a, result->b, NULL, NULL, NULL);
  g_assert_cmpuint(pairs->len, ==, 7);
  g_assert_cmpfloat(cp_matching_accuracy(result->pairs, pairs), ==, 1);

  g_array_index(pairs, CpVerdict, 1).kind = CP_VERDICT_FORBID;
  g_assert_true(cp_export_verdicts(pairs, result->a, result->b, path, NULL));
  g_autoptr(GArray) copy = cp_read_verdicts(path, result->a, result->b, NULL, NULL, NULL);
  g_assert_cmpmem(copy->data, copy->len * sizeof(CpVerdict), pairs->data, 7 * sizeof(CpVerdict));
}

static void
test_json(void)
{
  g_autoptr(CpResult) result = match_awkward_graphs();
  g_autofree char *path = scratch_path("pairs.JSON");
  g_autoptr(JsonParser) parser = json_parser_new();

  g_assert_true(cp_export_pairs(result, path, NULL));
  g_assert_true(json_parser_load_from_file(parser, path, NULL));

  JsonObject *root = json_node_get_object(json_parser_get_root(parser));
  JsonArray *pairs = json_object_get_array_member(root, "pairs");
  for (guint u = 0; u < result->a->n_vertices; u++) {
    JsonObject *pair = json_array_get_object_element(pairs, u);

    g_assert_cmpstr(json_object_get_string_member(pair, "b"), ==, awkward_ids[u]);
    g_assert_cmpstr(json_object_get_string_member(pair, "a_name"), ==, result->a->labels[u]);
    g_assert_cmpfloat_with_epsilon(json_object_get_double_member(pair, "score"), result->score[u],
                                   1e-9);
  }
  g_assert_cmpstr(
      json_array_get_string_element(json_object_get_array_member(root, "unmatched_b"), 0), ==,
      awkward_ids[6]);
}

static void
test_matrix(void)
{
  g_autoptr(CpResult) result = match_awkward_graphs();

  for (guint i = 0; i < 4; i++) {
    g_autofree char *path = scratch_path(i % 2 ? "scores.npy" : "scores.csv");
    g_autoptr(CpMatrix) matrix = cp_matrix_new(6, 7, i < 2 ? CP_FLOAT : CP_DOUBLE, NULL);

    for (guint cell = 0; cell < 6 * 7; cell++)
      cp_matrix_set(matrix, cell / 7, cell % 7, 1.0 / (cell + 1));
    g_assert_true(cp_export_matrix(result, matrix, path, NULL, NULL));

    g_autoptr(CpMatrix) copy =
        cp_read_similarities(path, result->a, result->b, FALSE, NULL, NULL, NULL, NULL);
    for (guint cell = 0; cell < 6 * 7; cell++)
      g_assert_cmpfloat_with_epsilon(cp_matrix_get(copy, cell / 7, cell % 7), 1.0 / (cell + 1),
                                     i < 2 ? 1e-7 : 1e-18);
  }
}

static void
test_merged(void)
{
  g_autoptr(CpResult) result = match_awkward_graphs();
  g_autofree char *path = scratch_path("merged.graphml");

  g_assert_true(cp_export_merged(result, path, NULL));
  g_autoptr(CpGraph) merged = cp_read_graph(path, NULL, NULL, NULL, NULL);
  g_autofree char *description = describe_graph(merged);

  g_assert_cmpuint(merged->n_vertices, ==, 7);
  g_assert_cmpmem(cp_attribute_find(merged->vertex_attributes, "b")->texts[6], 5, awkward_ids[6],
                  5);
  assert_contains(description, "n1{membership=shared label=<b>& ");
  assert_contains(description, "n4>n5{membership=shared} n5>n12{membership=B}");
}

static void
test_failed_write(void)
{
  g_autoptr(CpResult) result = match_awkward_graphs();
  g_autofree char *path = scratch_write("old.graphml", "old", -1);
  g_autoptr(GError) error = NULL;
  guint n_files = count_files(scratch_folder());
  struct rlimit usual;

  signal(SIGXFSZ, SIG_IGN);
  g_assert_no_errno(getrlimit(RLIMIT_FSIZE, &usual));
  g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max}));
  cp_export_merged(result, path, &error);
  g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &usual));

  g_autofree char *content = slurp(path);
  g_assert_error(error, CP_ERROR, CP_ERROR_FILE);
  g_assert_cmpstr(content, ==, "old");
  g_assert_cmpuint(count_files(scratch_folder()), ==, n_files);
}

static void
test_links_and_modes_stay(void)
{
  g_autoptr(CpResult) result = match_awkward_graphs();
  g_autofree char *path = scratch_write("old.csv", "old", -1);
  g_autofree char *link = scratch_path("link.csv");
  struct stat status;

  g_assert_no_errno(chmod(path, 0640));
  g_assert_no_errno(symlink(path, link));
  g_assert_true(cp_export_pairs(result, link, NULL));
  g_assert_true(g_file_test(link, G_FILE_TEST_IS_SYMLINK));
  g_assert_no_errno(stat(path, &status));
  g_assert_cmpuint(status.st_mode & 0777, ==, 0640);
  g_assert_cmpint(status.st_size, >, 3);
}

int
main(int argc, char **argv)
{
  reading_init(&argc, &argv);
  g_test_add_func("/export/pairs-and-verdicts", test_pairs_and_verdicts);
  g_test_add_func("/export/json", test_json);
  g_test_add_func("/export/matrix", test_matrix);
  g_test_add_func("/export/merged", test_merged);
  g_test_add_func("/export/failed-write", test_failed_write);
  g_test_add_func("/export/links-and-modes-stay", test_links_and_modes_stay);
  return g_test_run();
}
