/* Small pairs are settled first. The others go through cp_solver_match(), a pair to a thread unless
 * they are large or a device was asked for. */
#include "cp-batch-private.h"

#include "cp-graph-order.h"
#include "cp-likeness.h"

/* Above this, threads do better to share one pair, and a GPU may be worth using. */
#define ONE_THREAD_CELLS 1e6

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

static void
add_note(Job *job, const char *note)
{
  if (!g_ptr_array_find_with_equal_func(job->result->notes, note, g_str_equal, NULL))
    g_ptr_array_add(job->result->notes, g_strdup(note));
}

static CpResult *
match_and_measure(Job *job, CpSolver *solver, const CpOptions *options, CpGraph *a, CpGraph *b,
                  CpLikeness *likeness)
{
  CpResult *match =
      cp_solver_match(solver, a, b, options, NULL, job->cancellable, &likeness->error);
  g_autoptr(CpProblem) problem = match ? cp_problem_new(a, b, options, NULL) : NULL;

  likeness->similarity =
      match ? cp_measure_similarity(problem, match->final.vertices, &likeness->edges_conserved)
            : NAN;
  return match;
}

/* The similarity is that of the graphs in their fixed order, which may take a second match. */
static CpResult *
match_alone(Job *job, CpSolver *solver, const CpOptions *options, gsize k)
{
  CpLikeness *likeness = &job->result->pairs[k];
  CpGraph *a = first_of(job, k), *b = second_of(job, k);
  CpResult *match = match_and_measure(job, solver, options, a, b, likeness);

  if (match && cp_graph_compare(a, b) > 0) {
    guint edges_conserved = likeness->edges_conserved;
    g_autoptr(CpResult) in_order = match_and_measure(job, solver, options, b, a, likeness);

    likeness->edges_conserved = edges_conserved;
  }
  job->settled[k] = TRUE;
  advance(job, 1);
  return match;
}

static void
match_middling(Job *job)
{
  g_autoptr(CpOptions) options = cp_options_copy(job->options);
  g_autofree gsize *indices = g_new(gsize, job->result->n_pairs - job->n_settled + 1);
  gsize count = 0;

  options->device = CP_DEVICE_CPU;
  for (gsize k = 0; k < job->result->n_pairs; k++)
    if (!job->settled[k] && count_cells(job, k) <= ONE_THREAD_CELLS)
      indices[count++] = k;

#pragma omp parallel if (count > 1)
  {
    g_autoptr(CpSolver) solver = cp_solver_new();

#pragma omp for schedule(dynamic)
    for (gsize i = 0; i < count; i++)
      if (!g_cancellable_is_cancelled(job->cancellable)) {
        g_autoptr(CpResult) match = match_alone(job, solver, options, indices[i]);
      }
  }
}

static void
match_one_by_one(Job *job, CpSolver *solver)
{
  for (gsize k = 0; k < job->result->n_pairs && !g_cancellable_is_cancelled(job->cancellable);
       k++) {
    g_autoptr(CpResult) match = job->settled[k] ? NULL : match_alone(job, solver, job->options, k);

    if (!match)
      continue;
    name_device(job, match->device);
    job->result->device_seconds += match->seconds.device;
    for (guint i = 0; i < match->notes->len; i++)
      add_note(job, match->notes->pdata[i]);
  }
}

CpBatchResult *
cp_solver_match_batch(CpSolver *solver, const GPtrArray *graphs, const CpEdge *pairs, gsize n_pairs,
                      const CpOptions *options, CpBatchProgress progress, gpointer data,
                      GCancellable *cancellable, GError **error)
{
  g_autoptr(CpBatchResult) result = g_new(CpBatchResult, 1);
  g_autofree guint8 *settled = g_new0(guint8, n_pairs + 1);
  Job job = {graphs, pairs, options, result, settled, 0, progress, data, cancellable};

  *result = (CpBatchResult){n_pairs, g_new0(CpLikeness, n_pairs + 1),
                            .notes = g_ptr_array_new_with_free_func(g_free)};
  if (!cp_batch_match_small(&job, cp_solver_get_devices(solver), error))
    return NULL;
  if (options->device == CP_DEVICE_CPU ||
      (options->device == CP_DEVICE_AUTO && options->lap != CP_LAP_DEVICE))
    match_middling(&job);
  match_one_by_one(&job, solver);
  advance(&job, 0); /* the other threads may have done all the rest */
  if (g_cancellable_set_error_if_cancelled(cancellable, error))
    return NULL;
  return g_steal_pointer(&result);
}
