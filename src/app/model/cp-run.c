#include "cp-run.h"

#include "cp-job.h"
#include "cp-pass.h"
#include "cp-signal.h"

struct _CpRun {
  GObject parent_instance;
  CpPass *first;
  CpPass *repeat;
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
pass_drop(CpPass *pass)
{
  cp_pass_stop(pass);
  cp_pass_unref(pass);
}

static gboolean
is_first(const CpPass *pass)
{
  return cp_pass_get_plan(pass)->wanted == CP_NONE;
}

static void
collect(CpRun *self, CpPass *pass)
{
  g_autoptr(GPtrArray) arrivals = cp_pass_collect(pass, &self->device);

  for (guint i = 0; i < arrivals->len; i++) {
    CpSnapshot *snapshot = cp_snapshot_ref(arrivals->pdata[i]);

    if (!is_first(pass)) {
      g_clear_pointer(&self->recovered, cp_snapshot_unref);
      self->recovered = snapshot;
      continue;
    }
    /* The indices start again when the CPU takes over from a failed device. */
    g_ptr_array_set_size(self->snapshots, (int)MIN(snapshot->index, self->snapshots->len));
    g_ptr_array_add(self->snapshots, snapshot);
  }
}

static void
on_wake(gpointer self, CpPass *pass)
{
  collect(self, pass);
  g_signal_emit(self, changed_signal, 0);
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
  CpPass *pass = data;

  collect(self, pass);
  if (error && !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    g_clear_error(&self->error);
    self->error = g_error_copy(error);
  }
  if (is_first(pass))
    self->result = cp_pass_steal_result(pass);
  if (self->result) {
    g_free(self->device);
    self->device = g_strdup(self->result->device);
  }
  if (is_first(pass))
    end(self, self->result ? CP_RUN_DONE : CP_RUN_FAILED);
  else
    end(self, self->state);
}

static CpPass *
start_pass(CpRun *self, const CpPassPlan *plan)
{
  static const CpJobKind kind = {cp_pass_solve, on_solved, cp_pass_unref, .needs_solver = TRUE};
  CpPass *pass = cp_pass_new(plan, on_wake, self);

  if (newest)
    cp_run_hold_at(newest, G_MAXUINT);
  g_set_weak_pointer(&newest, self);
  cp_job_start(&kind, &self->job, self, cp_pass_ref(pass));
  return pass;
}

CpRun *
cp_run_new(CpGraph *a, CpGraph *b, const CpOptions *options, gsize history_bytes)
{
  CpRun *self = g_object_new(CP_TYPE_RUN, NULL);

  self->first =
      start_pass(self, &(CpPassPlan){{a, b}, (CpOptions *)options, history_bytes, CP_NONE});
  return self;
}

CpRun *
cp_run_new_again(CpResult *previous, const CpOptions *options, gsize history_bytes)
{
  CpRun *self = g_object_new(CP_TYPE_RUN, NULL);

  self->first = start_pass(
      self,
      &(CpPassPlan){
          {previous->a, previous->b}, (CpOptions *)options, history_bytes, CP_NONE, previous});
  return self;
}

CpRun *
cp_run_new_finished(CpResult *result, const CpOptions *options)
{
  CpRun *self = g_object_new(CP_TYPE_RUN, NULL);

  self->first = cp_pass_new(&(CpPassPlan){{result->a, result->b}, (CpOptions *)options, 0, CP_NONE},
                            on_wake, self);
  self->state = CP_RUN_DONE;
  self->result = cp_result_ref(result);
  self->device = g_strdup(result->device);
  return self;
}

void
cp_run_recover(CpRun *self, guint index)
{
  const CpPassPlan *first = cp_pass_get_plan(self->first);

  g_return_if_fail(self->state != CP_RUN_WORKING && index < self->snapshots->len);
  g_clear_pointer(&self->repeat, pass_drop);
  g_clear_error(&self->error);
  self->repeat =
      start_pass(self, &(CpPassPlan){{first->graphs[CP_SIDE_A], first->graphs[CP_SIDE_B]},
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
    cp_pass_hold_at(self->first, n_snapshots);
}

gboolean
cp_run_has_solver(void)
{
  return newest && newest->state == CP_RUN_WORKING;
}

gboolean
cp_run_is_held(CpRun *self)
{
  return self->state == CP_RUN_WORKING && cp_pass_is_held(self->first);
}

void
cp_run_cancel(CpRun *self)
{
  if (!self->job)
    return;
  cp_job_cancel(&self->job);
  g_clear_pointer(&self->repeat, pass_drop);
  cp_pass_stop(self->first);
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
  return cp_pass_get_plan(self->first)->graphs[side];
}

const CpOptions *
cp_run_get_options(CpRun *self)
{
  return cp_pass_get_plan(self->first)->options;
}

CpResult *
cp_run_get_previous(CpRun *self)
{
  return cp_pass_get_plan(self->first)->previous;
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
