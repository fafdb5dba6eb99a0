#include "cp-error.h"
#include "cp-matrix.h"
#include "families.h"

static void
test_empty(void)
{
  g_autoptr(CpGraph) graph = cp_graph_new("empty", 0, FALSE, NULL, 0);

  g_assert_cmpuint(graph->out.start[0], ==, 0);
}

static void
test_loop_is_listed_once(void)
{
  g_autoptr(CpGraph) graph = family_parse(3, FALSE, "0-0 1-0");

  g_assert_cmpuint(cp_graph_degree(graph, 0), ==, 2);
  g_assert_cmpuint(cp_graph_degree(graph, 2), ==, 0);
  g_assert_cmpuint(cp_graph_find_edge(graph, 0, 1), ==, 1);
  g_assert_cmpuint(cp_graph_find_edge(graph, 1, 1), ==, CP_NONE);
}

static void
test_truth_conserves_surviving_edges(void)
{
  for (guint seed = 0; seed < 100; seed++) {
    CpRandom random = {seed};
    g_autoptr(GArray) truth = NULL;
    g_autoptr(CpGraph) a = family_random(2 + seed, cp_random_uniform(&random), seed % 2, &random);
    g_autoptr(CpGraph) b = family_damage(a, 0.2, 0.2, &random, &truth);
    g_autoptr(CpMatching) matching = cp_matching_new(a->n_vertices, b->n_vertices);

    for (guint i = 0; i < truth->len; i++)
      cp_matching_pair(matching, g_array_index(truth, CpVerdict, i).a, i);
    g_assert_cmpuint(cp_matching_count_conserved(matching, a, b), ==, b->n_edges);
    g_assert_cmpfloat(cp_matching_accuracy(matching, truth), ==, 1);
  }
}

static void
test_attribute_text(void)
{
  g_autoptr(CpAttribute) attribute = cp_attribute_new_numbers("weight", 2);

  attribute->numbers[0] = 0.1;
  g_autofree char *text = cp_attribute_dup_text(attribute, 0);
  g_assert_cmpstr(text, ==, "0.1");
  g_assert_true(cp_attribute_is_missing(attribute, 1));
}

static void
test_oversized_matrix(void)
{
  g_autoptr(GError) error = NULL;

  g_assert_null(cp_matrix_new(G_MAXUINT, G_MAXUINT, CP_DOUBLE, &error));
  g_assert_error(error, CP_ERROR, CP_ERROR_MEMORY);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/graph/empty", test_empty);
  g_test_add_func("/graph/loop-is-listed-once", test_loop_is_listed_once);
  g_test_add_func("/matching/truth-conserves-edges", test_truth_conserves_surviving_edges);
  g_test_add_func("/attribute/text", test_attribute_text);
  g_test_add_func("/matrix/oversized", test_oversized_matrix);
  return g_test_run();
}
