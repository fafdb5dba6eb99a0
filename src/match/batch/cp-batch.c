/* Small pairs go in chunks, which the CPU's threads share out and a device takes whole. The others
 * go through cp_solver_match(), a pair to a thread if they are too small to share one. */
#include "cp-batch.h"

#include "cp-devices.h"
#include "cp-error.h"
#include "cp-graph-order.h"
#include "cp-likeness.h"
#include "cp-small.h"
#include "small/cp-small-ops.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <omp.h>

/* A thread's chunk stays in its cache. */
#define THREAD_PAIRS 16
#define DEVICE_BYTES ((guint64)512 << 20)
/* Multiply-adds that take as long as one cell of a small pair. */
#define GASM_CELL_WORK 200
#define REFINED_CELL_WORK 2000
/* Above this, threads do better to share one pair, and a GPU may be worth using. */
#define ONE_THREAD_CELLS 1e6

typedef struct {
  const GPtrArray *graphs;
  const CpEdge *pairs;
  const CpOptions *options;
  CpBatchResult *result;
  guint8 *settled;
  gsize n_settled;
  CpBatchProgress progress;
  gpointer data;
  GCancellable *cancellable;

  CpGraphBatch *packed;
  guint *places; /* of each graph among the packed */
} Job;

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

static CpGraph *
first_of(const Job *job, gsize k)
{
  return job->graphs->pdata[job->pairs[k].source];
}

static CpGraph *
second_of(const Job *job, gsize k)
{
  return job->graphs->pdata[job->pairs[k].target];
}

static double
count_cells(const Job *job, gsize k)
{
  return (double)first_of(job, k)->n_vertices * second_of(job, k)->n_vertices;
}

/* Any thread may count, but only the caller's reports. */
static void
advance(Job *job, gsize count)
{
  gsize done = __atomic_add_fetch(&job->n_settled, count, __ATOMIC_RELAXED);

  if (job->progress && omp_get_thread_num() == 0)
    job->progress(done, job->result->n_pairs, job->data);
}

static void
add_note(Job *job, const char *note)
{
  if (!g_ptr_array_find_with_equal_func(job->result->notes, note, g_str_equal, NULL))
    g_ptr_array_add(job->result->notes, g_strdup(note));
}

static void
name_device(Job *job, const char *name)
{
  g_free(job->result->device);
  job->result->device = g_strdup(name);
}

/* Has no problem if the pair turns out not to be small, or cannot be matched. */
static CpSmallPair
pose(const Job *job, gsize k)
{
  gboolean reversed = cp_graph_compare(first_of(job, k), second_of(job, k)) > 0;
  guint a = reversed ? job->pairs[k].target : job->pairs[k].source;
  guint b = reversed ? job->pairs[k].source : job->pairs[k].target;
  CpProblem *problem =
      cp_problem_new(job->graphs->pdata[a], job->graphs->pdata[b], job->options, NULL);

  if (problem && !cp_problem_is_small(problem))
    g_clear_pointer(&problem, cp_problem_free);
  return (CpSmallPair){problem, job->places[a], job->places[b]};
}

static void
match_chunk(Job *job, CpBackend *backend, const gsize *indices, guint count)
{
  g_autofree CpSmallPair *pairs = g_new(CpSmallPair, count);
  g_autofree gsize *posed = g_new(gsize, count);
  guint n_posed = 0;

#pragma omp parallel for schedule(dynamic, 64) if (count > 64)
  for (guint i = 0; i < count; i++)
    pairs[i] = pose(job, indices[i]);
  for (guint i = 0; i < count; i++)
    if (pairs[i].problem) {
      posed[n_posed] = indices[i];
      pairs[n_posed++] = pairs[i];
    }
  cp_small_solve(backend, job->packed, pairs, n_posed);

  gboolean solved = cp_backend_check(backend, NULL);
#pragma omp parallel for schedule(dynamic, 64) if (count > 64)
  for (guint i = 0; i < n_posed; i++) {
    CpSmallAnswer *answer = &pairs[i].answer;
    CpLikeness *likeness = &job->result->pairs[posed[i]];

    if (solved)
      likeness->similarity =
          cp_measure_similarity(pairs[i].problem, answer->final ? answer->final : answer->gasm,
                                &likeness->edges_conserved);
    job->settled[posed[i]] = solved;
    cp_small_answer_clear(answer);
    cp_problem_free((CpProblem *)pairs[i].problem);
  }
  advance(job, solved ? n_posed : 0);
}

static void
match_small_on_threads(Job *job, const gsize *indices, gsize count)
{
#pragma omp parallel if (count > THREAD_PAIRS)
  {
    g_autoptr(CpBackend) cpu = cp_backend_new_cpu();

    cp_backend_begin(cpu, job->cancellable);
#pragma omp for schedule(dynamic)
    for (gsize first = 0; first < count; first += THREAD_PAIRS)
      if (!cp_backend_stopped(cpu))
        match_chunk(job, cpu, indices + first, MIN(count - first, THREAD_PAIRS));
  }
}

/* Returns how many were done before the device stopped. */
static gsize
match_small_on_device(Job *job, CpBackend *device, const gsize *indices, gsize count)
{
  guint64 room = MIN(MIN(device->largest_buffer, device->device_memory / 2), DEVICE_BYTES);
  guint most = cp_small_pairs_per_launch(device);
  gsize first = 0;

  while (first < count) {
    guint taken = 0;

    for (guint64 bytes = 0; first + taken < count && taken < most; taken++) {
      gsize k = indices[first + taken];

      if ((bytes += cp_small_measure(first_of(job, k), second_of(job, k))) > room && taken > 0)
        break;
    }
    match_chunk(job, device, indices + first, taken);
    if (cp_backend_stopped(device))
      break;
    first += taken;
  }
  return first;
}

static void
pack_once(Job *job, guint index)
{
  if (job->places[index] == CP_NONE) {
    job->places[index] = job->packed->graphs->len;
    cp_small_pack(job->packed, job->graphs->pdata[index]);
  }
}

static gboolean
match_small(Job *job, CpDevices *devices, GError **error)
{
  const CpOptions *options = job->options;
  g_autoptr(CpGraphBatch) packed = job->packed = cp_graph_batch_new();
  g_autofree guint *places = job->places = g_new(guint, job->graphs->len + 1);
  g_autofree gsize *indices = g_new(gsize, job->result->n_pairs + 1);
  gsize count = 0, done = 0;
  double work = options->lap == CP_LAP_DEVICE ? INFINITY : 0;

  memset(places, 0xff, job->graphs->len * sizeof *places);
  for (gsize k = 0; k < job->result->n_pairs; k++)
    if (cp_graphs_are_small(first_of(job, k), second_of(job, k), options)) {
      pack_once(job, job->pairs[k].source);
      pack_once(job, job->pairs[k].target);
      indices[count++] = k;
      work += count_cells(job, k) *
              (options->method == CP_METHOD_REFINED ? REFINED_CELL_WORK : GASM_CELL_WORK);
    }

  g_autoptr(GTimer) starting = g_timer_new();
  CpBackend *backend =
      cp_devices_choose_for_batch(devices, options, work, job->result->notes, error);
  if (!backend)
    return FALSE;
  job->result->device_seconds = g_timer_elapsed(starting, NULL);

  if (!backend->is_host) {
    cp_backend_begin(backend, job->cancellable);
    done = match_small_on_device(job, backend, indices, count);
    job->result->device_seconds += backend->build_seconds;
    if (backend->error) {
      g_ptr_array_add(job->result->notes, g_strdup_printf(_("%s, so the match ran on the CPU."),
                                                          backend->error->message));
      backend = cp_devices_abandon(devices);
    }
    cp_backend_begin(backend, NULL);
  }
  name_device(job, backend->name);
  match_small_on_threads(job, indices + done, count - done);
  return TRUE;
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
  if (!match_small(&job, cp_solver_get_devices(solver), error))
    return NULL;
  if (options->device == CP_DEVICE_CPU ||
      (options->device == CP_DEVICE_AUTO && options->lap != CP_LAP_DEVICE))
    match_middling(&job);
  match_one_by_one(&job, solver);
  if (g_cancellable_set_error_if_cancelled(cancellable, error))
    return NULL;
  advance(&job, 0);
  return g_steal_pointer(&result);
}
