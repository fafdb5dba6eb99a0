#include "cp-batch.h"

#include "cp-likeness.h"

#include <math.h>

void
cp_batch_result_free(CpBatchResult *result)
{
  for (gsize k = 0; k < result->n_pairs; k++)
    g_clear_error(&result->pairs[k].error);
  g_free(result->pairs);
  g_free(result->device);
  g_ptr_array_unref(result->notes);
  g_free(result);
}

CpBatchResult *
cp_solver_match_batch(CpSolver *solver, const GPtrArray *graphs, const CpEdge *pairs, gsize n_pairs,
                      const CpOptions *options, CpBatchProgress progress, gpointer data,
                      GCancellable *cancellable, GError **error)
{
  g_autoptr(CpBatchResult) result = g_new(CpBatchResult, 1);

  *result = (CpBatchResult){n_pairs, g_new0(CpLikeness, n_pairs + 1), g_strdup("CPU"),
                            g_ptr_array_new_with_free_func(g_free)};
  for (gsize k = 0; k < n_pairs; k++) {
    CpGraph *a = graphs->pdata[pairs[k].source];
    CpGraph *b = graphs->pdata[pairs[k].target];
    CpLikeness *pair = &result->pairs[k];
    g_autoptr(CpResult) match =
        cp_solver_match(solver, a, b, options, NULL, cancellable, &pair->error);
    g_autoptr(CpProblem) problem = match ? cp_problem_new(a, b, options, NULL) : NULL;

    if (g_cancellable_set_error_if_cancelled(cancellable, error))
      return NULL;
    pair->similarity =
        match ? cp_measure_similarity(problem, match->final.vertices, &pair->edges_conserved) : NAN;
    if (progress)
      progress(k + 1, n_pairs, data);
  }
  return g_steal_pointer(&result);
}
