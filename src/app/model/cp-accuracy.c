#include "cp-accuracy.h"

#include "cp-job.h"
#include "cp-signal.h"

#include <math.h>

struct _CpAccuracy {
  GObject parent_instance;
  CpSession *session;
  CpRun *run; /* weak; with the truth, what the values are about */
  GArray *truth;
  GArray *values;
  GCancellable *job;
};

G_DEFINE_FINAL_TYPE(CpAccuracy, cp_accuracy, G_TYPE_OBJECT)

static guint changed_signal;

typedef struct {
  CpGraph *a;
  CpGraph *b;
  CpSnapshot *snapshot;
  GArray *truth;
  double value;
} Job;

static void refresh(CpAccuracy *self);

static void
measure(gpointer data, GCancellable *cancellable, GError **error)
{
  Job *job = data;
  g_autoptr(CpFrame) frame =
      cp_frame_new(job->a, job->b, job->snapshot, NULL, FALSE, cancellable, error);

  if (frame && cp_frame_has_matching(frame))
    job->value = cp_matching_accuracy(frame->vertices, job->truth);
}

static void
add_value(CpAccuracy *self, double value)
{
  g_array_append_val(self->values, value);
  g_signal_emit(self, changed_signal, 0);
}

static void
on_measured(gpointer owner, gpointer data, const GError *error)
{
  add_value(owner, ((Job *)data)->value);
  refresh(owner);
}

static void
job_free(gpointer data)
{
  Job *job = data;

  cp_graph_unref(job->a);
  cp_graph_unref(job->b);
  cp_snapshot_unref(job->snapshot);
  g_array_unref(job->truth);
  g_free(job);
}

static gboolean
are_equal(const GArray *truth, const GArray *other)
{
  if (!truth || !other)
    return truth == other;
  return truth->len == other->len &&
         (truth->len == 0 || memcmp(truth->data, other->data, truth->len * sizeof(CpVerdict)) == 0);
}

static void
restart(CpAccuracy *self, CpRun *run, const GArray *truth)
{
  cp_job_cancel(&self->job);
  g_set_weak_pointer(&self->run, run);
  g_clear_pointer(&self->truth, g_array_unref);
  self->truth = truth ? g_array_copy((GArray *)truth) : NULL;
  g_array_set_size(self->values, 0);
  g_signal_emit(self, changed_signal, 0);
}

static void
refresh(CpAccuracy *self)
{
  static const CpJobKind kind = {measure, on_measured, job_free};
  CpRun *run = cp_timeline_get_run(cp_session_get_timeline(self->session));
  gboolean fits = run && run == cp_session_get_run(self->session);
  const GArray *truth = fits ? cp_session_get_truth(self->session) : NULL;

  if (run != self->run || !are_equal(truth, self->truth) ||
      (truth && self->values->len > cp_run_get_snapshots(run)->len + 1))
    restart(self, run, truth);
  if (!truth || self->job)
    return;

  guint n_snapshots = cp_run_get_snapshots(run)->len;
  if (self->values->len < n_snapshots) {
    Job job = {cp_graph_ref(cp_run_get_graph(run, CP_SIDE_A)),
               cp_graph_ref(cp_run_get_graph(run, CP_SIDE_B)),
               cp_snapshot_ref(cp_run_get_snapshot(run, self->values->len)),
               g_array_ref(self->truth), NAN};

    cp_job_start(&kind, &self->job, self, g_memdup2(&job, sizeof job));
  } else if (self->values->len == n_snapshots && cp_run_get_result(run)) {
    add_value(self, cp_matching_accuracy(cp_run_get_result(run)->final.vertices, truth));
  }
}

CpAccuracy *
cp_accuracy_new(CpSession *session)
{
  CpAccuracy *self = g_object_new(CP_TYPE_ACCURACY, NULL);

  self->session = g_object_ref(session);
  cp_signal_follow(session, "review-changed", refresh, self);
  cp_signal_follow(session, "inputs-changed", refresh, self);
  cp_signal_follow(cp_session_get_timeline(session), "changed", refresh, self);
  return self;
}

const GArray *
cp_accuracy_get_values(CpAccuracy *self)
{
  return self->values;
}

static void
cp_accuracy_finalize(GObject *object)
{
  CpAccuracy *self = CP_ACCURACY(object);

  cp_job_cancel(&self->job);
  g_clear_weak_pointer(&self->run);
  g_clear_pointer(&self->truth, g_array_unref);
  g_array_unref(self->values);
  g_object_unref(self->session);
  G_OBJECT_CLASS(cp_accuracy_parent_class)->finalize(object);
}

static void
cp_accuracy_class_init(CpAccuracyClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = cp_accuracy_finalize;
  changed_signal = cp_signal_new("changed", klass);
}

static void
cp_accuracy_init(CpAccuracy *self)
{
  self->values = g_array_new(FALSE, FALSE, sizeof(double));
}
