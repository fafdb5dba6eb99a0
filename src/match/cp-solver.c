#include "cp-solver.h"

#include "batch/cp-small.h"
#include "cp-devices.h"
#include "cp-error.h"
#include "refine/cp-refine.h"
#include "refine/cp-resume.h"

#include <math.h>

struct CpSolver {
  CpDevices *devices;
};

CpSolver *
cp_solver_new(void)
{
  return g_memdup2(&(CpSolver){cp_devices_new()}, sizeof(CpSolver));
}

void
cp_solver_free(CpSolver *solver)
{
  cp_devices_free(solver->devices);
  g_free(solver);
}

CpDevices *
cp_solver_get_devices(CpSolver *solver)
{
  return solver->devices;
}

void
cp_solver_warm_up(CpSolver *solver)
{
  cp_devices_warm_up(solver->devices);
}

char *
cp_solver_dup_device_name(CpSolver *solver, CpGraph *a, CpGraph *b, const CpOptions *options)
{
  g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(CpBackend) cpu = cp_backend_new_cpu();
  CpBackend *backend = cp_devices_choose(solver->devices, a, b, options, notes, NULL);

  return g_strdup((backend ? backend : cpu)->name);
}

/* The seconds since the clock was last read, less those spent building kernels. */
static double
read_clock(CpRun *run)
{
  double now = (double)g_get_monotonic_time() / G_USEC_PER_SEC - run->backend->build_seconds;
  double elapsed = now - run->clock;

  run->clock = now;
  return elapsed;
}

CpMatching *
cp_run_assign(CpRun *run, const CpDense *scores, GError **error)
{
  g_autoptr(CpAssignment) assignment =
      cp_assignment_solve_dense(scores, run->problem->options->lap, error);

  return assignment ? cp_matching_copy(assignment->matching) : NULL;
}

static double
find_largest(const CpDense *scores)
{
  g_autofree guint *best = g_new(guint, scores->rows + 1);
  g_autofree double *best_score = g_new(double, scores->rows + 1);
  double largest = 0;

  cp_scores_find_maxima(scores, NULL, &(CpMaxima){best, best_score});
  for (gsize i = 0; i < scores->rows; i++)
    largest = MAX(largest, best_score[i]);
  return largest > 0 ? largest : 1;
}

static void
normalise(CpMatrix *matrix, double largest, GCancellable *cancellable)
{
#pragma omp parallel for if (matrix->rows > 256)
  for (gsize i = 0; i < matrix->rows; i++) {
    if (g_cancellable_is_cancelled(cancellable))
      continue;
    for (gsize j = 0; j < matrix->columns; j++)
      cp_matrix_set(matrix, i, j, MAX(cp_matrix_get(matrix, i, j), 0) / largest);
  }
}

/* Fills in the pairs that were asked for and their scores, using up the scores of the vertices. */
static gboolean
report(CpRun *run, CpDense *vertex_scores, GError **error)
{
  CpResult *result = run->result;
  g_autoptr(CpDense) edge_scores = NULL;

  if (!result->on_edges)
    result->pairs = cp_matching_copy(result->final.vertices);
  else if (!(edge_scores = cp_run_pair_edges(run, vertex_scores, error)))
    return FALSE;
  else
    cp_run_trust_edges(run);

  const CpDense *scores = edge_scores ? edge_scores : vertex_scores;
  double largest = find_largest(scores);
  cp_scores_pick(scores, result->pairs->of_a, result->score);
  for (gsize i = 0; i < scores->rows; i++)
    result->score[i] = MAX(result->score[i], 0) / largest;
  if (run->problem->options->keep_scores) {
    if (!(result->scores = cp_dense_download(scores, error)))
      return FALSE;
    normalise(result->scores, largest, run->backend->cancellable);
  }
  return cp_backend_check(run->backend, error);
}

/* Refinement hears edge attributes through the structure, so without it only GASM can use them. */
static gboolean
is_refined(const CpProblem *problem)
{
  const CpOptions *options = problem->options;

  return options->method == CP_METHOD_REFINED &&
         (options->use_structure || (problem->edge_factors->len == 0 && !options->edge_matrix));
}

/* Sets GASM's outcome, and returns its scores. */
static CpDense *
run_first_phase(CpRun *run, GError **error)
{
  g_autoptr(CpDense) scores = cp_run_gasm(run, error);
  if (!scores)
    return NULL;
  run->result->seconds.gasm = read_clock(run);

  if (cp_problem_is_small(run->problem) && !cp_run_small(run, error))
    return NULL;

  CpMatching *vertices =
      run->small.gasm ? cp_matching_copy(run->small.gasm) : cp_run_assign(run, scores, error);
  if (!vertices)
    return NULL;
  run->result->gasm = cp_outcome_new(run->problem, vertices);
  return g_steal_pointer(&scores);
}

static gboolean
run_phases(CpRun *run, GError **error)
{
  CpResult *result = run->result;
  g_autoptr(CpDense) scores = NULL;

  if (run->previous ? !cp_run_resume(run, error) : !(scores = run_first_phase(run, error)))
    return FALSE;
  result->seconds.assignment = read_clock(run);

  if (result->a->n_vertices == 0 || result->b->n_vertices == 0) {
    result->final = cp_outcome_new(run->problem, cp_matching_copy(result->gasm.vertices));
  } else if (is_refined(run->problem)) {
    g_clear_pointer(&scores, cp_dense_free);
    if (!(scores = cp_run_refine(run, error)))
      return FALSE;
    result->seconds.refinement = read_clock(run) - result->seconds.confidence;
  } else {
    if (!cp_run_appraise(run, error))
      return FALSE;
    result->seconds.confidence = read_clock(run);
  }

  if (!report(run, scores, error))
    return FALSE;
  result->seconds.assignment += read_clock(run);
  return TRUE;
}

static CpResult *
attempt(const CpProblem *problem, const CpResult *previous, CpBackend *backend,
        const CpObserver *observer, GCancellable *cancellable, GError **error)
{
  g_autoptr(CpResult) result = cp_result_new(problem);
  CpRun run = {.problem = problem,
               .backend = backend,
               .result = result,
               .previous = is_refined(problem) ? previous : NULL};

  cp_backend_begin(backend, cancellable);
  read_clock(&run);
  run.similarity = cp_similarity_new(backend, problem, FALSE);
  run.forbidden = cp_forbidden_mask_new(backend, problem);
  run.recorder = cp_recorder_new(observer, run.forbidden);
  run.probe = observer ? observer->probe : NULL;

  gboolean finished = run_phases(&run, error);
  result->device = g_strdup(backend->name);
  result->seconds.device = backend->build_seconds;

  g_clear_pointer(&run.resumed, cp_matching_free);
  cp_small_answer_clear(&run.small);
  cp_recorder_free(run.recorder);
  g_clear_pointer(&run.forbidden, cp_buffer_free);
  cp_similarity_free(run.similarity);
  cp_backend_begin(backend, NULL);
  return finished ? g_steal_pointer(&result) : NULL;
}

static CpResult *
solve(CpSolver *solver, CpGraph *a, CpGraph *b, const CpResult *previous, const CpOptions *options,
      const CpObserver *observer, GCancellable *cancellable, GError **error)
{
  g_autoptr(CpProblem) problem = cp_problem_new(a, b, options, error);
  g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GTimer) starting = g_timer_new();
  g_autoptr(GError) failure = NULL;
  CpBackend *backend =
      problem ? cp_devices_choose(solver->devices, a, b, options, notes, error) : NULL;

  if (!backend)
    return NULL;
  g_timer_stop(starting);

  CpResult *result = attempt(problem, previous, backend, observer, cancellable, &failure);
  if (g_error_matches(failure, CP_ERROR, CP_ERROR_DEVICE) && !backend->is_host) {
    g_ptr_array_add(notes, cp_devices_explain_failure(failure));
    g_clear_error(&failure);
    backend = cp_devices_fall_back(solver->devices, a, b, options, &failure);
    result = backend ? attempt(problem, previous, backend, observer, cancellable, &failure) : NULL;
  }
  if (!result) {
    g_propagate_error(error, g_steal_pointer(&failure));
    return NULL;
  }
  result->seconds.device += g_timer_elapsed(starting, NULL);
  g_ptr_array_extend_and_steal(result->notes, g_steal_pointer(&notes));
  return result;
}

CpResult *
cp_solver_match(CpSolver *solver, CpGraph *a, CpGraph *b, const CpOptions *options,
                const CpObserver *observer, GCancellable *cancellable, GError **error)
{
  return solve(solver, a, b, NULL, options, observer, cancellable, error);
}

CpResult *
cp_solver_rematch(CpSolver *solver, const CpResult *previous, const CpOptions *options,
                  const CpObserver *observer, GCancellable *cancellable, GError **error)
{
  gboolean usable = previous->method == CP_METHOD_REFINED && !previous->on_edges &&
                    cp_matching_count_pairs(previous->final.vertices) > 0;

  return solve(solver, previous->a, previous->b, usable ? previous : NULL, options, observer,
               cancellable, error);
}
