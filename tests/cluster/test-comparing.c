#include "cluster/cp-comparing.h"
#include "cluster/cp-groups.h"
#include "cp-collection.h"
#include "cp-error.h"
#include "families.h"
#include "shared-data.h"

#define N_FAMILIES 5
#define N_COPIES 4

static CpSolver *solver;

static GPtrArray *
graphs_new(void)
{
  return g_ptr_array_new_with_free_func((GDestroyNotify)cp_graph_unref);
}

static void
remember_progress(gsize done, gsize total, gpointer left)
{
  *(gsize *)left = total - done;
}

static void
check_five_groups(guint64 seed)
{
  CpRandom random = {seed};
  g_autoptr(CpOptions) options = cp_options_new();
  g_autoptr(GPtrArray) originals = graphs_new();
  g_autoptr(GPtrArray) graphs = graphs_new();
  gsize left = 1;

  g_ptr_array_add(originals, family_random(30, 0.15, FALSE, &random));
  g_ptr_array_add(originals, family_random(32, 0.25, FALSE, &random));
  g_ptr_array_add(originals, family_scale_free(36, 2, FALSE, &random));
  g_ptr_array_add(originals, family_scale_free(28, 3, FALSE, &random));
  g_ptr_array_add(originals, family_grid(5, 6, FALSE));
  for (guint k = 0; k < N_FAMILIES * N_COPIES; k++)
    g_ptr_array_add(graphs,
                    family_damage(originals->pdata[k % N_FAMILIES], 0, 0.04, &random, NULL));

  g_autoptr(CpClustering) clustering =
      cp_cluster(solver, graphs, options, remember_progress, &left, NULL, NULL);
  g_autoptr(CpGroups) groups = cp_groups_cut_at_lifetime(clustering->linkage);

  g_assert_cmpuint(left, ==, 0);
  for (guint k = 0; k < graphs->len; k++)
    g_assert_cmpuint(groups->of_item[k], ==, k % N_FAMILIES);
}

static void
test_five_groups(void)
{
  for (guint seed = 1; seed <= (g_test_thorough() ? 20 : 1); seed++)
    check_five_groups(seed);
}

static void
test_ranking(void)
{
  CpRandom random = {1};
  g_autoptr(CpOptions) options = cp_options_new();
  g_autoptr(CpGraph) query = family_path(5, FALSE);
  g_autoptr(GPtrArray) graphs = graphs_new();

  g_ptr_array_add(graphs, family_path(1, FALSE));
  g_ptr_array_add(graphs, family_cycle(5, FALSE));
  g_ptr_array_add(graphs, family_path(5, TRUE));
  g_ptr_array_add(graphs, family_damage(query, 0, 0, &random, NULL));
  g_ptr_array_add(graphs, family_cycle(5, FALSE));

  g_autoptr(CpHits) found = cp_find_alike(solver, query, graphs, options, NULL, NULL, NULL, NULL);
  const CpHit expected[] = {{3, 1, 4}, {1, 0.6561, 4}, {4, 0.6561, 4}, {0, 0.000152416, 0}};

  g_assert_cmpuint(found->hits->len, ==, G_N_ELEMENTS(expected));
  for (guint i = 0; i < found->hits->len; i++) {
    CpHit hit = g_array_index(found->hits, CpHit, i);

    g_assert_cmpuint(hit.graph, ==, expected[i].graph);
    g_assert_cmpfloat(hit.similarity, ==, expected[i].similarity);
    g_assert_cmpuint(hit.edges_conserved, ==, expected[i].edges_conserved);
  }
  g_assert_cmpuint(found->report.misfits->len, ==, 1);
  g_assert_cmpuint(g_array_index(found->report.misfits, CpMisfit, 0).graph, ==, 2);
}

static void
test_mixed(void)
{
  CpRandom random = {1};
  g_autoptr(CpOptions) options = cp_options_new();
  g_autoptr(GPtrArray) graphs = graphs_new();
  g_autoptr(GError) error = NULL;

  for (guint k = 0; k < 5; k++) {
    CpGraph *graph = family_path(4, k % 2 == 1);

    if (k > 0)
      family_add_normal(graph->edge_attributes, "weight", graph->n_edges, &random);
    g_ptr_array_add(graphs, graph);
  }
  g_autoptr(CpClustering) usual = cp_cluster(solver, graphs, options, NULL, NULL, NULL, NULL);
  g_assert_cmpuint(usual->n_members, ==, 5);
  g_assert_cmpuint(usual->linkage->n_merges, ==, 3);
  g_assert_true(isnan(cp_matrix_get(usual->similarities, 0, 1)));
  g_assert_nonnull(strstr(usual->report.notes->pdata[0], "grouped apart"));
  g_assert_nonnull(strstr(usual->report.notes->pdata[1], "no attribute “weight”"));

  cp_attribute_use_append(options->edge_attributes, "weight", CP_KIND_AUTO, NAN);
  g_autoptr(CpClustering) named = cp_cluster(solver, graphs, options, NULL, NULL, NULL, NULL);
  g_assert_cmpuint(named->n_members, ==, 4);
  g_assert_cmpuint(named->members[0], ==, 1);
  g_assert_cmpuint(named->report.misfits->len, ==, 1);

  cp_attribute_use_append(options->vertex_attributes, "absent", CP_KIND_AUTO, NAN);
  g_assert_null(cp_cluster(solver, graphs, options, NULL, NULL, NULL, &error));
  g_assert_error(error, CP_ERROR, CP_ERROR_OPTIONS);
}

/* Each has an attribute to match on, but not the other's. */
static void
test_no_pair_matches(void)
{
  CpRandom random = {1};
  g_autoptr(CpOptions) options = cp_options_new();
  g_autoptr(GPtrArray) graphs = graphs_new();
  g_autoptr(GError) error = NULL;

  for (guint k = 0; k < 2; k++) {
    CpGraph *graph = family_path(4, FALSE);

    family_add_normal(graph->edge_attributes, k == 0 ? "weight" : "bond", graph->n_edges, &random);
    g_ptr_array_add(graphs, graph);
  }
  options->use_structure = FALSE;
  g_assert_null(cp_cluster(solver, graphs, options, NULL, NULL, NULL, &error));
  g_assert_error(error, CP_ERROR, CP_ERROR_OPTIONS);
}

static void
test_sizes(void)
{
  g_autoptr(CpOptions) options = cp_options_new();
  g_autoptr(CpGraph) graph = family_path(3, FALSE);
  g_autoptr(GPtrArray) graphs = g_ptr_array_new();
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(GError) error = NULL;

  for (; graphs->len < 4; g_ptr_array_add(graphs, graph)) {
    g_autoptr(CpClustering) clustering =
        cp_cluster(solver, graphs, options, NULL, NULL, NULL, NULL);
    g_autoptr(CpGroups) groups = cp_groups_cut_at_lifetime(clustering->linkage);

    g_assert_cmpuint(groups->n_groups, ==, MIN(graphs->len, 1));
  }
  g_cancellable_cancel(cancellable);
  g_assert_null(cp_cluster(solver, graphs, options, NULL, NULL, cancellable, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_clear_error(&error);
  while (graphs->len <= CP_MAX_CLUSTERED)
    g_ptr_array_add(graphs, graph);
  g_assert_null(cp_cluster(solver, graphs, options, NULL, NULL, NULL, &error));
  g_assert_error(error, CP_ERROR, CP_ERROR_LIMIT);
}

/* Only graphs with the query's numbers of vertices and edges can have the similarity 1, so the
 * others are left to a thorough run. */
static void
test_molecules_find_themselves(void)
{
  g_autofree char *folder = shared_data_path("molecules");

  if (!folder)
    return;

  CpRandom random = {1};
  g_autoptr(CpOptions) options = cp_options_new();
  g_autoptr(CpCollection) all =
      cp_collection_read((const char *[]){folder, NULL}, NULL, NULL, NULL, NULL, NULL);

  g_assert_cmpuint(all->graphs->len, ==, 188);
  g_assert_cmpuint(all->skipped->len, ==, 0);
  for (guint k = 0; k < all->graphs->len; k++) {
    g_autoptr(CpGraph) query = family_damage(all->graphs->pdata[k], 0, 0, &random, NULL);
    g_autoptr(GPtrArray) rivals = g_ptr_array_new();

    for (guint i = 0; i < all->graphs->len; i++) {
      CpGraph *graph = all->graphs->pdata[i];

      if (g_test_thorough() ||
          (graph->n_vertices == query->n_vertices && graph->n_edges == query->n_edges))
        g_ptr_array_add(rivals, graph);
    }

    g_autoptr(CpHits) found = cp_find_alike(solver, query, rivals, options, NULL, NULL, NULL, NULL);
    const CpHit *hits = (CpHit *)found->hits->data;

    g_assert_true(rivals->pdata[hits[0].graph] == all->graphs->pdata[k]);
    g_assert_cmpfloat(hits[0].similarity, ==, 1);
    g_assert_true(rivals->len == 1 || hits[1].similarity < 1);
  }
}

int
main(int argc, char **argv)
{
  g_autoptr(CpSolver) shared = solver = cp_solver_new();

  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/comparing/sizes", test_sizes);
  g_test_add_func("/comparing/ranking", test_ranking);
  g_test_add_func("/comparing/mixed", test_mixed);
  g_test_add_func("/comparing/no-pair-matches", test_no_pair_matches);
  g_test_add_func("/comparing/five-groups", test_five_groups);
  g_test_add_func("/comparing/molecules", test_molecules_find_themselves);
  return g_test_run();
}
