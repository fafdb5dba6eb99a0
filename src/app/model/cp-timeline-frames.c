/* Works out the frame and the half-step that a timeline is at. */
#include "cp-job.h"
#include "cp-timeline-private.h"

/* A frame that has taken this long is given up for a newer one, unless playing. */
#define PATIENCE_US (250 * G_TIME_SPAN_MILLISECOND)

typedef struct {
  CpGraph *a;
  CpGraph *b;
  CpSnapshot *snapshot;
  CpResult *result;
  gboolean with_regrets;
  CpFrame *frame;
} FrameJob;

typedef struct {
  CpGraph *a;
  CpGraph *b;
  CpOptions *options;
  guint iteration;
  CpHalfStep *half_step;
} HalfJob;

static void
derive_frame(gpointer data, GCancellable *cancellable, GError **error)
{
  FrameJob *job = data;

  job->frame = cp_frame_new(job->a, job->b, job->snapshot, job->result, job->with_regrets,
                            cancellable, error);
}

static void
on_frame_derived(gpointer owner, gpointer data, const GError *error)
{
  CpTimeline *self = owner;
  FrameJob *job = data;

  if (!job->frame)
    return;
  g_clear_pointer(&self->frame, cp_frame_unref);
  self->frame = g_steal_pointer(&job->frame);
  cp_timeline_request_frame(self);
  g_signal_emit_by_name(self, "frame-changed");
}

static void
frame_job_free(gpointer data)
{
  FrameJob *job = data;

  cp_graph_unref(job->a);
  cp_graph_unref(job->b);
  g_clear_pointer(&job->snapshot, cp_snapshot_unref);
  g_clear_pointer(&job->result, cp_result_unref);
  g_clear_pointer(&job->frame, cp_frame_unref);
  g_free(job);
}

void
cp_timeline_request_frame(CpTimeline *self)
{
  static const CpJobKind kind = {derive_frame, on_frame_derived, frame_job_free};
  gint64 now = g_get_monotonic_time();

  if (cp_timeline_count_steps(self) == 0 ||
      (self->frame_job &&
       (cp_timeline_is_playing(self) || self->frame_job_position == self->position ||
        now - self->frame_job_start < PATIENCE_US)))
    return;

  guint n_snapshots = cp_run_get_snapshots(self->run)->len;
  CpResult *result = self->position == n_snapshots ? cp_run_get_result(self->run) : NULL;
  CpSnapshot *snapshot =
      n_snapshots > 0 ? cp_run_get_snapshot(self->run, MIN(self->position, n_snapshots - 1)) : NULL;
  const CpFrame *shown = self->frame;
  gboolean same_step = shown && shown->snapshot == snapshot && shown->result == result;

  if (same_step && (shown->assignment || !shown->scores || !self->wants_regrets)) {
    cp_job_cancel(&self->frame_job);
    return;
  }

  /* A result is shown at once; its regrets follow. */
  FrameJob job = {
      cp_graph_ref(cp_run_get_graph(self->run, CP_SIDE_A)),
      cp_graph_ref(cp_run_get_graph(self->run, CP_SIDE_B)),
      snapshot ? cp_snapshot_ref(snapshot) : NULL,
      result ? cp_result_ref(result) : NULL,
      same_step,
  };
  self->frame_job_start = now;
  self->frame_job_position = self->position;
  cp_job_start(&kind, &self->frame_job, self, g_memdup2(&job, sizeof job));
}

static void
derive_half_step(gpointer data, GCancellable *cancellable, GError **error)
{
  HalfJob *job = data;

  job->half_step =
      cp_half_step_new(job->a, job->b, job->options, job->iteration, cancellable, error);
}

static void
take_half_step(CpTimeline *self, CpHalfStep *half_step)
{
  g_clear_pointer(&self->half_step, cp_half_step_free);
  self->half_step = half_step;
  g_signal_emit_by_name(self, "half-step-changed");
}

static void
on_half_step_derived(gpointer owner, gpointer data, const GError *error)
{
  take_half_step(owner, g_steal_pointer(&((HalfJob *)data)->half_step));
}

static void
half_job_free(gpointer data)
{
  HalfJob *job = data;

  cp_graph_unref(job->a);
  cp_graph_unref(job->b);
  cp_options_free(job->options);
  g_clear_pointer(&job->half_step, cp_half_step_free);
  g_free(job);
}

void
cp_timeline_request_half_step(CpTimeline *self, guint iteration)
{
  static const CpJobKind kind = {derive_half_step, on_half_step_derived, half_job_free};

  if (iteration == self->half_iteration)
    return;
  self->half_iteration = iteration;
  cp_job_cancel(&self->half_job);
  if (iteration > 0) {
    HalfJob job = {cp_graph_ref(cp_run_get_graph(self->run, CP_SIDE_A)),
                   cp_graph_ref(cp_run_get_graph(self->run, CP_SIDE_B)),
                   cp_options_copy(cp_run_get_options(self->run)), iteration};

    cp_job_start(&kind, &self->half_job, self, g_memdup2(&job, sizeof job));
  }
  take_half_step(self, NULL);
}
