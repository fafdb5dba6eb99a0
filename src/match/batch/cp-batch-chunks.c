/* A batch's small pairs go in chunks, which the CPU's threads share out and a device takes whole.
 */
#include "cp-batch-private.h"

#include "cp-graph-order.h"
#include "cp-likeness.h"
#include "cp-small.h"
#include "small/cp-small-ops.h"

/* A thread's chunk stays in its cache. */
#define THREAD_PAIRS 16
#define DEVICE_BYTES ((guint64)512 << 20)
/* Multiply-adds that take as long as one cell of a small pair. */
#define GASM_CELL_WORK 200
#define REFINED_CELL_WORK 2000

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

gboolean
cp_batch_match_small(Job *job, CpDevices *devices, GError **error)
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
      g_ptr_array_add(job->result->notes, cp_devices_explain_failure(backend->error));
      backend = cp_devices_abandon(devices);
    }
    cp_backend_begin(backend, NULL);
  }
  name_device(job, backend->name);
  match_small_on_threads(job, indices + done, count - done);
  return TRUE;
}
