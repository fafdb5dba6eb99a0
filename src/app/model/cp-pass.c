#include "cp-pass.h"

#include "cp-job.h"

/* A matrix is only kept if this many of its size would fit, about a run's worth. */
#define USUAL_SNAPSHOTS 48

struct CpPass {
  CpPassPlan plan;
  GCancellable *stop;

  CpPassWakeFunc wake; /* these two are the main thread's */
  gpointer owner;      /* NULL once stopped */

  gsize kept_bytes; /* these two are the solver thread's */
  CpResult *result;

  GMutex mutex; /* guards the rest */
  GCond released;
  guint hold; /* only the main thread writes it */
  GPtrArray *arrivals;
  gboolean wake_pending;
  char *device;
};

static void
pass_clear(gpointer data)
{
  CpPass *pass = data;

  cp_graph_unref(pass->plan.graphs[CP_SIDE_A]);
  cp_graph_unref(pass->plan.graphs[CP_SIDE_B]);
  cp_options_free(pass->plan.options);
  g_clear_pointer(&pass->plan.previous, cp_result_unref);
  g_clear_pointer(&pass->result, cp_result_unref);
  g_object_unref(pass->stop);
  g_ptr_array_unref(pass->arrivals);
  g_free(pass->device);
  g_mutex_clear(&pass->mutex);
  g_cond_clear(&pass->released);
}

CpPass *
cp_pass_new(const CpPassPlan *plan, CpPassWakeFunc wake, gpointer owner)
{
  CpPass *pass = g_atomic_rc_box_new0(CpPass);

  for (CpSide side = 0; side < CP_N_SIDES; side++)
    pass->plan.graphs[side] = cp_graph_ref(plan->graphs[side]);
  pass->plan.options = cp_options_copy(plan->options);
  pass->plan.history_bytes = plan->history_bytes;
  pass->plan.wanted = plan->wanted;
  pass->plan.previous = plan->previous ? cp_result_ref(plan->previous) : NULL;
  pass->wake = wake;
  pass->owner = owner;
  pass->stop = g_cancellable_new();
  pass->hold = G_MAXUINT;
  pass->arrivals = g_ptr_array_new_with_free_func((GDestroyNotify)cp_snapshot_unref);
  g_mutex_init(&pass->mutex);
  g_cond_init(&pass->released);
  return pass;
}

CpPass *
cp_pass_ref(CpPass *pass)
{
  return g_atomic_rc_box_acquire(pass);
}

void
cp_pass_unref(gpointer pass)
{
  g_atomic_rc_box_release_full(pass, pass_clear);
}

const CpPassPlan *
cp_pass_get_plan(const CpPass *pass)
{
  return &pass->plan;
}

void
cp_pass_hold_at(CpPass *pass, guint n_snapshots)
{
  g_mutex_lock(&pass->mutex);
  pass->hold = n_snapshots;
  g_cond_signal(&pass->released);
  g_mutex_unlock(&pass->mutex);
}

gboolean
cp_pass_is_held(const CpPass *pass)
{
  return pass->hold != G_MAXUINT;
}

void
cp_pass_stop(CpPass *pass)
{
  pass->owner = NULL;
  g_cancellable_cancel(pass->stop);
  cp_pass_hold_at(pass, G_MAXUINT);
}

GPtrArray *
cp_pass_collect(CpPass *pass, char **device)
{
  g_mutex_lock(&pass->mutex);

  GPtrArray *snapshots = pass->arrivals;
  pass->arrivals = g_ptr_array_new_with_free_func((GDestroyNotify)cp_snapshot_unref);
  if (!*device)
    *device = g_strdup(pass->device);
  pass->wake_pending = FALSE;
  g_mutex_unlock(&pass->mutex);
  return snapshots;
}

static gboolean
on_wake(gpointer data)
{
  CpPass *pass = data;

  if (pass->owner)
    pass->wake(pass->owner, pass);
  return G_SOURCE_REMOVE;
}

/* With the mutex held. */
static void
schedule_wake(CpPass *pass)
{
  if (!pass->wake_pending)
    g_idle_add_full(G_PRIORITY_DEFAULT_IDLE, on_wake, cp_pass_ref(pass), cp_pass_unref);
  pass->wake_pending = TRUE;
}

static gboolean
wants_scores(guint index, gsize bytes, gpointer data)
{
  CpPass *pass = data;

  if (pass->plan.wanted != CP_NONE)
    return index == pass->plan.wanted;
  pass->kept_bytes = (index > 0 ? pass->kept_bytes : 0) + bytes;
  return bytes <= pass->plan.history_bytes / USUAL_SNAPSHOTS &&
         pass->kept_bytes <= pass->plan.history_bytes;
}

static void
on_snapshot(CpSnapshot *snapshot, gpointer data)
{
  CpPass *pass = data;

  g_mutex_lock(&pass->mutex);
  if (pass->plan.wanted == CP_NONE || snapshot->index == pass->plan.wanted) {
    g_ptr_array_add(pass->arrivals, cp_snapshot_ref(snapshot));
    schedule_wake(pass);
  }
  if (snapshot->index == pass->plan.wanted)
    g_cancellable_cancel(pass->stop);
  while (snapshot->index + 1 >= pass->hold)
    g_cond_wait(&pass->released, &pass->mutex);
  g_mutex_unlock(&pass->mutex);
}

void
cp_pass_solve(gpointer data, GCancellable *cancellable, GError **error)
{
  CpPass *pass = data;
  CpGraph *a = pass->plan.graphs[CP_SIDE_A];
  CpGraph *b = pass->plan.graphs[CP_SIDE_B];
  CpObserver observer = {wants_scores, on_snapshot, pass};
  char *device = cp_solver_dup_device_name(cp_job_get_solver(), a, b, pass->plan.options);

  g_mutex_lock(&pass->mutex);
  pass->device = device;
  schedule_wake(pass);
  g_mutex_unlock(&pass->mutex);
  pass->result = pass->plan.previous
                     ? cp_solver_rematch(cp_job_get_solver(), pass->plan.previous,
                                         pass->plan.options, &observer, pass->stop, error)
                     : cp_solver_match(cp_job_get_solver(), a, b, pass->plan.options, &observer,
                                       pass->stop, error);
}

CpResult *
cp_pass_steal_result(CpPass *pass)
{
  return g_steal_pointer(&pass->result);
}
