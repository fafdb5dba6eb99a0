#include "cp-run.h"

#include "cp-job.h"
#include "cp-signal.h"

/* A matrix is only kept if this many of its size would fit, about a run's worth. */
#define USUAL_SNAPSHOTS 48

/* What the main thread shares with one pass of the solver. */
typedef struct {
  CpGraph *graphs[CP_N_SIDES];
  CpOptions *options;
  gsize history_bytes;
  guint wanted;       /* the one snapshot to recover, or CP_NONE for a first pass */
  CpResult *previous; /* to start from, or NULL */

  CpRun *run; /* the main thread's; NULL once the run has let go */

  gsize kept_bytes; /* these three are the solver thread's */
  GCancellable *stop;
  CpResult *result;

  GMutex mutex; /* guards the rest */
  GCond released;
  guint hold;
  GPtrArray *arrivals;
  gboolean wake_pending;
  char *device;
} Pass;

struct _CpRun {
  GObject parent_instance;
  Pass *first;
  Pass *repeat;
  GCancellable *job;
  CpRunState state;
  GPtrArray *snapshots;
  CpSnapshot *recovered;
  char *device;
  CpResult *result;
  GError *error;
};

G_DEFINE_FINAL_TYPE(CpRun, cp_run, G_TYPE_OBJECT)

static guint changed_signal;
static guint ended_signal;

/* Weak. All windows share the solver, so only the last run to ask for it may keep it waiting. */
static CpRun *newest;

static void
pass_clear(gpointer data)
{
  Pass *pass = data;

  cp_graph_unref(pass->graphs[CP_SIDE_A]);
  cp_graph_unref(pass->graphs[CP_SIDE_B]);
  cp_options_free(pass->options);
  g_clear_pointer(&pass->previous, cp_result_unref);
  g_clear_pointer(&pass->result, cp_result_unref);
  g_object_unref(pass->stop);
  g_ptr_array_unref(pass->arrivals);
  g_free(pass->device);
  g_mutex_clear(&pass->mutex);
  g_cond_clear(&pass->released);
}

static void
pass_unref(gpointer pass)
{
  g_atomic_rc_box_release_full(pass, pass_clear);
}

static void
pass_hold_at(Pass *pass, guint n_snapshots)
{
  g_mutex_lock(&pass->mutex);
  pass->hold = n_snapshots;
  g_cond_signal(&pass->released);
  g_mutex_unlock(&pass->mutex);
}

static void
pass_stop(Pass *pass)
{
  pass->run = NULL;
  g_cancellable_cancel(pass->stop);
  pass_hold_at(pass, G_MAXUINT);
}

static void
pass_drop(Pass *pass)
{
  pass_stop(pass);
  pass_unref(pass);
}

static void
collect(CpRun *self, Pass *pass)
{
  g_mutex_lock(&pass->mutex);
  for (guint i = 0; i < pass->arrivals->len; i++) {
    CpSnapshot *snapshot = cp_snapshot_ref(g_ptr_array_index(pass->arrivals, i));

    if (pass->wanted != CP_NONE) {
      g_clear_pointer(&self->recovered, cp_snapshot_unref);
      self->recovered = snapshot;
      continue;
    }
    /* The indices start again when the CPU takes over from a failed device. */
    g_ptr_array_set_size(self->snapshots, (int)MIN(snapshot->index, self->snapshots->len));
    g_ptr_array_add(self->snapshots, snapshot);
  }
  g_ptr_array_set_size(pass->arrivals, 0);
  if (!self->device)
    self->device = g_strdup(pass->device);
  pass->wake_pending = FALSE;
  g_mutex_unlock(&pass->mutex);
}

static gboolean
on_wake(gpointer data)
{
  Pass *pass = data;

  if (pass->run) {
    collect(pass->run, pass);
    g_signal_emit(pass->run, changed_signal, 0);
  }
  return G_SOURCE_REMOVE;
}

/* With the mutex held. */
static void
wake(Pass *pass)
{
  if (!pass->wake_pending)
    g_idle_add_full(G_PRIORITY_DEFAULT_IDLE, on_wake, g_atomic_rc_box_acquire(pass), pass_unref);
  pass->wake_pending = TRUE;
}

static gboolean
wants_scores(guint index, gsize bytes, gpointer data)
{
  Pass *pass = data;

  if (pass->wanted != CP_NONE)
    return index == pass->wanted;
  pass->kept_bytes = (index > 0 ? pass->kept_bytes : 0) + bytes;
  return bytes <= pass->history_bytes / USUAL_SNAPSHOTS && pass->kept_bytes <= pass->history_bytes;
}

static void
on_snapshot(CpSnapshot *snapshot, gpointer data)
{
  Pass *pass = data;

  g_mutex_lock(&pass->mutex);
  if (pass->wanted == CP_NONE || snapshot->index == pass->wanted) {
    g_ptr_array_add(pass->arrivals, cp_snapshot_ref(snapshot));
    wake(pass);
  }
  if (snapshot->index == pass->wanted)
    g_cancellable_cancel(pass->stop);
  while (snapshot->index + 1 >= pass->hold)
    g_cond_wait(&pass->released, &pass->mutex);
  g_mutex_unlock(&pass->mutex);
}

static void
solve(gpointer data, GCancellable *cancellable, GError **error)
{
  Pass *pass = data;
  CpGraph *a = pass->graphs[CP_SIDE_A];
  CpGraph *b = pass->graphs[CP_SIDE_B];
  CpObserver observer = {wants_scores, on_snapshot, pass};
  char *device = cp_solver_dup_device_name(cp_job_get_solver(), a, b, pass->options);

  g_mutex_lock(&pass->mutex);
  pass->device = device;
  wake(pass);
  g_mutex_unlock(&pass->mutex);
  pass->result = pass->previous ? cp_solver_rematch(cp_job_get_solver(), pass->previous,
                                                    pass->options, &observer, pass->stop, error)
                                : cp_solver_match(cp_job_get_solver(), a, b, pass->options,
                                                  &observer, pass->stop, error);
}

static void
end(CpRun *self, CpRunState state)
{
  g_autoptr(CpRun) kept = g_object_ref(self);

  self->state = state;
  g_signal_emit(kept, changed_signal, 0);
  g_signal_emit(kept, ended_signal, 0);
}

static void
on_solved(gpointer owner, gpointer data, const GError *error)
{
  CpRun *self = owner;
  Pass *pass = data;

  collect(self, pass);
  if (error && !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    g_clear_error(&self->error);
    self->error = g_error_copy(error);
  }
  if (pass->wanted == CP_NONE)
    self->result = g_steal_pointer(&pass->result);
  if (self->result) {
    g_free(self->device);
    self->device = g_strdup(self->result->device);
  }
  if (pass->wanted == CP_NONE)
    end(self, self->result ? CP_RUN_DONE : CP_RUN_FAILED);
  else
    end(self, self->state);
}

static Pass *
pass_new(CpRun *self, const Pass *model)
{
  Pass *pass = g_atomic_rc_box_new0(Pass);

  for (CpSide side = 0; side < CP_N_SIDES; side++)
    pass->graphs[side] = cp_graph_ref(model->graphs[side]);
  pass->options = cp_options_copy(model->options);
  pass->history_bytes = model->history_bytes;
  pass->wanted = model->wanted;
  pass->previous = model->previous ? cp_result_ref(model->previous) : NULL;
  pass->run = self;
  pass->stop = g_cancellable_new();
  pass->hold = G_MAXUINT;
  pass->arrivals = g_ptr_array_new_with_free_func((GDestroyNotify)cp_snapshot_unref);
  g_mutex_init(&pass->mutex);
  g_cond_init(&pass->released);
  return pass;
}

static Pass *
start_pass(CpRun *self, const Pass *model)
{
  static const CpJobKind kind = {solve, on_solved, pass_unref, .needs_solver = TRUE};
  Pass *pass = pass_new(self, model);

  if (newest)
    cp_run_hold_at(newest, G_MAXUINT);
  g_set_weak_pointer(&newest, self);
  cp_job_start(&kind, &self->job, self, g_atomic_rc_box_acquire(pass));
  return pass;
}

CpRun *
cp_run_new(CpGraph *a, CpGraph *b, const CpOptions *options, gsize history_bytes)
{
  CpRun *self = g_object_new(CP_TYPE_RUN, NULL);

  self->first = start_pass(self, &(Pass){{a, b}, (CpOptions *)options, history_bytes, CP_NONE});
  return self;
}

CpRun *
cp_run_new_again(CpResult *previous, const CpOptions *options, gsize history_bytes)
{
  CpRun *self = g_object_new(CP_TYPE_RUN, NULL);

  self->first = start_pass(
      self,
      &(Pass){{previous->a, previous->b}, (CpOptions *)options, history_bytes, CP_NONE, previous});
  return self;
}

CpRun *
cp_run_new_finished(CpResult *result, const CpOptions *options)
{
  CpRun *self = g_object_new(CP_TYPE_RUN, NULL);

  self->first = pass_new(self, &(Pass){{result->a, result->b}, (CpOptions *)options, 0, CP_NONE});
  self->state = CP_RUN_DONE;
  self->result = cp_result_ref(result);
  self->device = g_strdup(result->device);
  return self;
}

void
cp_run_recover(CpRun *self, guint index)
{
  const Pass *first = self->first;

  g_return_if_fail(self->state != CP_RUN_WORKING && index < self->snapshots->len);
  g_clear_pointer(&self->repeat, pass_drop);
  g_clear_error(&self->error);
  self->repeat = start_pass(self, &(Pass){{first->graphs[CP_SIDE_A], first->graphs[CP_SIDE_B]},
                                          first->options,
                                          0,
                                          index,
                                          first->previous});
  g_signal_emit(self, changed_signal, 0);
}

gboolean
cp_run_is_recovering(CpRun *self)
{
  return self->job && self->state != CP_RUN_WORKING;
}

void
cp_run_hold_at(CpRun *self, guint n_snapshots)
{
  if (self->state == CP_RUN_WORKING && self == newest)
    pass_hold_at(self->first, n_snapshots);
}

gboolean
cp_run_has_solver(void)
{
  return newest && newest->state == CP_RUN_WORKING;
}

gboolean
cp_run_is_held(CpRun *self)
{
  return self->state == CP_RUN_WORKING && self->first->hold != G_MAXUINT;
}

void
cp_run_cancel(CpRun *self)
{
  if (!self->job)
    return;
  cp_job_cancel(&self->job);
  g_clear_pointer(&self->repeat, pass_drop);
  pass_stop(self->first);
  end(self, self->state == CP_RUN_WORKING ? CP_RUN_CANCELLED : self->state);
}

CpRunState
cp_run_get_state(CpRun *self)
{
  return self->state;
}

CpGraph *
cp_run_get_graph(CpRun *self, CpSide side)
{
  return self->first->graphs[side];
}

const CpOptions *
cp_run_get_options(CpRun *self)
{
  return self->first->options;
}

CpResult *
cp_run_get_previous(CpRun *self)
{
  return self->first->previous;
}

const GPtrArray *
cp_run_get_snapshots(CpRun *self)
{
  return self->snapshots;
}

CpSnapshot *
cp_run_get_snapshot(CpRun *self, guint index)
{
  if (self->recovered && self->recovered->index == index)
    return self->recovered;
  return g_ptr_array_index(self->snapshots, index);
}

const char *
cp_run_get_device(CpRun *self)
{
  return self->device;
}

CpResult *
cp_run_get_result(CpRun *self)
{
  return self->result;
}

const GError *
cp_run_get_error(CpRun *self)
{
  return self->error;
}

static void
cp_run_finalize(GObject *object)
{
  CpRun *self = CP_RUN(object);

  cp_job_cancel(&self->job);
  pass_drop(self->first);
  g_clear_pointer(&self->repeat, pass_drop);
  g_ptr_array_unref(self->snapshots);
  g_clear_pointer(&self->recovered, cp_snapshot_unref);
  g_clear_pointer(&self->result, cp_result_unref);
  g_clear_error(&self->error);
  g_free(self->device);
  G_OBJECT_CLASS(cp_run_parent_class)->finalize(object);
}

static void
cp_run_class_init(CpRunClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = cp_run_finalize;
  changed_signal = cp_signal_new("changed", klass);
  ended_signal = cp_signal_new("ended", klass);
}

static void
cp_run_init(CpRun *self)
{
  self->snapshots = g_ptr_array_new_with_free_func((GDestroyNotify)cp_snapshot_unref);
}
