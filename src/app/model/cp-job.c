#include "cp-job.h"

#include <sys/resource.h>
#include <unistd.h>

/* Painting, reading and layout give way to the main thread and to the solver. */
#define NICENESS 6

typedef struct {
  const CpJobKind *kind;
  GCancellable **slot;
  GCancellable *cancellable;
  gpointer owner;
  gpointer data;
  GError *error;
} Job;

static GThreadPool *pools[2]; /* by needs_solver */
static CpSolver *solver;
static guint n_pending;

static gboolean
finish(gpointer data)
{
  Job *job = data;

  if (!g_cancellable_is_cancelled(job->cancellable)) {
    g_clear_object(job->slot);
    if (job->kind->done)
      job->kind->done(job->owner, job->data, job->error);
  }
  if (job->kind->free_data)
    job->kind->free_data(job->data);
  g_clear_error(&job->error);
  g_object_unref(job->cancellable);
  g_free(job);
  n_pending--;
  return G_SOURCE_REMOVE;
}

static void
work(gpointer data, gpointer unused)
{
  Job *job = data;

  if (!job->kind->needs_solver)
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, getpid()) + NICENESS);
  if (!g_cancellable_is_cancelled(job->cancellable))
    job->kind->work(job->data, job->cancellable, &job->error);
  g_idle_add_full(G_PRIORITY_DEFAULT, finish, job, NULL);
}

void
cp_job_start(const CpJobKind *kind, GCancellable **slot, gpointer owner, gpointer data)
{
  GThreadPool **pool = &pools[kind->needs_solver];
  Job job = {kind, slot, g_cancellable_new(), owner, data};

  if (!*pool)
    *pool = g_thread_pool_new(work, NULL, kind->needs_solver ? 1 : -1, kind->needs_solver, NULL);
  cp_job_cancel(slot);
  *slot = g_object_ref(job.cancellable);
  n_pending++;
  g_thread_pool_push(*pool, g_memdup2(&job, sizeof job), NULL);
}

void
cp_job_cancel(GCancellable **slot)
{
  g_cancellable_cancel(*slot);
  g_clear_object(slot);
}

CpSolver *
cp_job_get_solver(void)
{
  if (!solver)
    solver = cp_solver_new();
  return solver;
}

guint
cp_job_count_pending(void)
{
  return n_pending;
}

static void
close_solver(gpointer data, GCancellable *cancellable, GError **error)
{
  g_clear_pointer(&solver, cp_solver_free);
}

void
cp_job_shut_down(void)
{
  static const CpJobKind closing = {close_solver, .needs_solver = TRUE};
  GCancellable *slot = NULL;

  cp_job_start(&closing, &slot, NULL, NULL);
  while (n_pending > 0)
    g_main_context_iteration(NULL, TRUE);
}
