/* Snapshots, stopping and cancelling. */
#include "harness.h"

#include <math.h>

typedef struct {
  GPtrArray *snapshots;
  GCancellable *cancellable;
  guint cancel_at;
} Watcher;

static gboolean
wants_odd_ones(guint index, gsize bytes, gpointer data)
{
  return index % 2 == 1;
}

static void
keep(CpSnapshot *snapshot, gpointer data)
{
  Watcher *watcher = data;

  g_ptr_array_add(watcher->snapshots, cp_snapshot_ref(snapshot));
  if (snapshot->index == watcher->cancel_at)
    g_cancellable_cancel(watcher->cancellable);
}

static GPtrArray *
snapshots_new(void)
{
  return g_ptr_array_new_with_free_func((GDestroyNotify)cp_snapshot_unref);
}

static void
assert_summarises(const CpSnapshot *snapshot)
{
  const CpMatrix *scores = snapshot->scores;
  double largest = 0;

  for (gsize i = 0; i < scores->rows; i++) {
    for (gsize j = 0; j < scores->columns; j++) {
      double cell = cp_matrix_get(scores, i, j);

      largest = MAX(largest, cell);
      g_assert_true(cell <= snapshot->best_score[i] + 1e-6);
      g_assert_true(cell <=
                    cp_matrix_get(snapshot->picture, i / snapshot->block, j / snapshot->block) +
                        1e-6);
    }
    if (snapshot->best[i] != CP_NONE)
      g_assert_cmpfloat_with_epsilon(cp_matrix_get(scores, i, snapshot->best[i]),
                                     snapshot->best_score[i], 1e-6);
  }
  g_assert_cmpfloat_with_epsilon(largest, 1, 1e-12);
}

static void
test_timeline(CpOptions *options)
{
  CpRandom random = {1};
  g_autoptr(CpGraph) a = family_random(600, 0.01, FALSE, &random);
  g_autoptr(CpGraph) b = family_damage(a, 0.3, 0, &random, NULL);
  g_autoptr(GPtrArray) snapshots = snapshots_new();
  CpObserver observer = {wants_odd_ones, keep, &(Watcher){snapshots, NULL, CP_NONE}};

  options->iterations = 4;
  options->keep_scores = TRUE;
  g_array_append_vals(options->verdicts, &(CpVerdict){5, CP_NONE, CP_VERDICT_NO_PARTNER}, 1);

  g_autoptr(CpResult) result = try_solve(a, b, options, &observer, NULL, NULL);
  g_assert_cmpuint(snapshots->len, ==, 4);
  for (guint k = 0; k < snapshots->len; k++) {
    const CpSnapshot *snapshot = snapshots->pdata[k];

    g_assert_cmpuint(snapshot->index, ==, k);
    g_assert_cmpuint(snapshot->iteration, ==, k + 1);
    g_assert_cmpuint(snapshot->block, ==, 2);
    g_assert_cmpuint(snapshot->picture->rows, ==, 300);
    g_assert_cmpuint(snapshot->best[5], ==, CP_NONE);
    g_assert_true(k == 0 ? isnan(snapshot->change) : snapshot->change > 0 && snapshot->change <= 1);
    g_assert_true(snapshot->resolved > 0 && snapshot->resolved <= 1);
    g_assert_true((snapshot->scores != NULL) == (k % 2 == 1));
    if (snapshot->scores) {
      g_assert_cmpfloat(cp_matrix_get(snapshot->scores, 5, 7), ==, -INFINITY);
      assert_summarises(snapshot);
    }
  }

  const CpSnapshot *last = snapshots->pdata[3];
  g_autoptr(CpResult) unwatched = solve(a, b, options);
  assert_matrices_equal(result->scores, unwatched->scores, DBL_MIN);
  g_assert_cmpfloat_with_epsilon(cp_matrix_get(last->scores, 9, 9),
                                 cp_matrix_get(result->scores, 9, 9), 1e-15);
}

static void
test_cancel(CpOptions *options)
{
  g_autoptr(CpGraph) path = family_path(60, FALSE);

  options->iterations = 3;
  for (guint index = 0; index < options->iterations; index++) {
    g_autoptr(GPtrArray) snapshots = snapshots_new();
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    CpObserver observer = {NULL, keep, &(Watcher){snapshots, cancellable, index}};

    g_assert_null(try_solve(path, path, options, &observer, cancellable, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_assert_cmpuint(snapshots->len, ==, index + 1);
  }
  cp_result_unref(solve(path, path, options));
}

static void
assert_stops(CpGraph *a, CpGraph *b, const CpOptions *options, CpStatus status, guint iterations)
{
  g_autoptr(CpResult) result = solve(a, b, options);

  g_assert_cmpstr(cp_status_to_keyword(result->status), ==, cp_status_to_keyword(status));
  g_assert_cmpuint(result->iterations, ==, iterations);
}

static void
test_stopping(CpOptions *options)
{
  CpRandom random = {2};
  g_autoptr(CpGraph) path = family_path(150, FALSE);
  g_autoptr(CpGraph) tree = family_binary_tree(3, FALSE);
  g_autoptr(CpGraph) both = family_union(tree, path);
  g_autoptr(CpGraph) cycle = family_cycle(9, TRUE);
  g_autoptr(CpGraph) labelled = family_path(30, FALSE);

  family_add_normal(labelled->edge_attributes, "weight", labelled->n_edges, &random);
  assert_stops(labelled, labelled, options, CP_STATUS_CONVERGED, 3);
  options->patience = 6;
  assert_stops(labelled, labelled, options, CP_STATUS_CONVERGED, 7);
  options->max_iterations = 5;
  assert_stops(path, path, options, CP_STATUS_LIMIT, 5);

  options->convergence = CP_CONVERGENCE_DIAMETER;
  assert_stops(path, tree, options, CP_STATUS_LIMIT, 5);
  options->max_iterations = 0;
  assert_stops(path, tree, options, CP_STATUS_DIAMETER, 6);
  assert_stops(both, path, options, CP_STATUS_DIAMETER, 149);
  assert_stops(cycle, cycle, options, CP_STATUS_DIAMETER, 8);
  options->iterations = 11;
  assert_stops(cycle, cycle, options, CP_STATUS_LIMIT, 11);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  add_device_test("/snapshots/timeline", test_timeline);
  add_device_test("/snapshots/cancel", test_cancel);
  add_device_test("/stopping", test_stopping);
  return g_test_run();
}
