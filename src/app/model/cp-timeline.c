#include "cp-timeline.h"

#include "cp-job.h"
#include "cp-signal.h"

/* Playback gives each phase about this long, within the limits on one step. */
#define PHASE_MS 3000
#define MIN_STEP_MS 50
#define MAX_STEP_MS 550

/* A frame that has taken this long is given up for a newer one, unless playing. */
#define PATIENCE_US (250 * G_TIME_SPAN_MILLISECOND)

struct _CpTimeline {
  GObject parent_instance;
  CpRun *run;
  guint position;
  guint awaited; /* a step to go to as soon as it exists; G_MAXUINT follows the newest; or 0 */
  guint timer;
  gboolean wants_regrets;
  CpFrame *frame;
  GCancellable *frame_job;
  gint64 frame_job_start;
  guint frame_job_position;
  guint next_start; /* or 0 */

  gboolean half_steps;
  guint half_iteration; /* that the half-step in view leads to, or 0 */
  CpHalfStep *half_step;
  GCancellable *half_job;
};

G_DEFINE_FINAL_TYPE(CpTimeline, cp_timeline, G_TYPE_OBJECT)

static guint changed_signal;
static guint frame_changed_signal;
static guint half_step_changed_signal;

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

static void request_frame(CpTimeline *self);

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
  request_frame(self);
  g_signal_emit(self, frame_changed_signal, 0);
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

static void
request_frame(CpTimeline *self)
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
  g_signal_emit(self, half_step_changed_signal, 0);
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

static void
request_half_step(CpTimeline *self, guint iteration)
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

static gboolean
stops_on_edges_after(CpTimeline *self, guint position)
{
  return self->half_steps && cp_timeline_has_half_steps(self) &&
         (gsize)position + 1 < cp_run_get_snapshots(self->run)->len &&
         cp_run_get_snapshot(self->run, position + 1)->phase == CP_PHASE_GASM;
}

static gboolean
is_working(CpTimeline *self)
{
  return self->run && cp_run_get_state(self->run) == CP_RUN_WORKING;
}

static void
stop_playing(CpTimeline *self)
{
  g_clear_handle_id(&self->timer, g_source_remove);
  self->awaited = 0;
}

static void
move_to(CpTimeline *self, guint position, gboolean on_edges)
{
  guint n_steps = cp_timeline_count_steps(self);

  self->position = MIN(position, MAX(n_steps, 1) - 1);
  if (!is_working(self) && self->position + 1 >= n_steps)
    stop_playing(self);
  request_half_step(self, on_edges && stops_on_edges_after(self, self->position)
                              ? cp_run_get_snapshot(self->run, self->position + 1)->iteration
                              : 0);
  request_frame(self);
  g_signal_emit(self, changed_signal, 0);
}

/* How long the current step's phase can spend on each of its steps. */
static double
get_step_ms(CpTimeline *self)
{
  const GPtrArray *snapshots = cp_run_get_snapshots(self->run);
  guint in_phase = 0;

  for (guint i = 0; i < snapshots->len && self->position < snapshots->len; i++)
    in_phase += cp_run_get_snapshot(self->run, i)->phase ==
                cp_run_get_snapshot(self->run, self->position)->phase;
  return in_phase > 0 ? (double)PHASE_MS / in_phase : MAX_STEP_MS;
}

static gboolean
on_tick(gpointer data)
{
  CpTimeline *self = data;
  guint stride = MAX((guint)(MIN_STEP_MS / get_step_ms(self)), 1);
  gboolean on_edges =
      self->frame && !cp_timeline_is_on_edges(self) && stops_on_edges_after(self, self->position);

  self->position = MIN(self->position + (self->frame && !on_edges ? stride : 0),
                       MAX(cp_timeline_count_steps(self), 1) - 1);
  self->timer =
      g_timeout_add((guint)CLAMP(get_step_ms(self), MIN_STEP_MS, MAX_STEP_MS), on_tick, self);
  move_to(self, self->position, on_edges);
  return G_SOURCE_REMOVE;
}

void
cp_timeline_play(CpTimeline *self)
{
  gboolean at_end = !is_working(self) && self->position + 1 >= cp_timeline_count_steps(self);

  if (!self->run)
    return;
  stop_playing(self);
  cp_run_hold_at(self->run, G_MAXUINT);
  self->timer = g_timeout_add(at_end || !self->frame ? MAX_STEP_MS : MIN_STEP_MS, on_tick, self);
  move_to(self, at_end ? 0 : self->position, cp_timeline_is_on_edges(self));
}

void
cp_timeline_pause(CpTimeline *self)
{
  cp_timeline_step(self, 0);
}

void
cp_timeline_step(CpTimeline *self, int steps)
{
  guint n_steps = cp_timeline_count_steps(self);
  gboolean was_on_edges = cp_timeline_is_on_edges(self);
  gboolean on_edges =
      was_on_edges ? steps == 0
                   : ABS(steps) == 1 && stops_on_edges_after(self, self->position - (steps < 0));

  if (!self->run)
    return;
  /* A half-step has the position of the iteration before it. */
  if (was_on_edges ? steps < 0 : on_edges && steps > 0)
    steps += was_on_edges ? 1 : -1;

  guint target = (guint)CLAMP((gint64)self->position + steps, 0, n_steps);
  stop_playing(self);
  self->awaited = target;
  cp_run_hold_at(self->run, target + 1);
  move_to(self, target, on_edges);
}

void
cp_timeline_seek(CpTimeline *self, guint position)
{
  stop_playing(self);
  move_to(self, position, FALSE);
}

void
cp_timeline_seek_half_step(CpTimeline *self, guint position)
{
  stop_playing(self);
  move_to(self, position, TRUE);
}

void
cp_timeline_skip_to_end(CpTimeline *self)
{
  if (!self->run)
    return;
  stop_playing(self);
  self->awaited = G_MAXUINT;
  cp_run_hold_at(self->run, G_MAXUINT);
  move_to(self, G_MAXUINT, FALSE);
}

static void
on_run_changed(CpTimeline *self)
{
  move_to(self, MAX(self->position, self->awaited), cp_timeline_is_on_edges(self));
}

void
cp_timeline_set_run(CpTimeline *self, CpRun *run)
{
  if (self->run)
    g_signal_handlers_disconnect_by_data(self->run, self);
  g_set_object(&self->run, run);
  cp_job_cancel(&self->frame_job);
  g_clear_pointer(&self->frame, cp_frame_unref);
  self->position = 0;
  request_half_step(self, 0);
  if (run)
    cp_signal_follow(run, "changed", on_run_changed, self);
  if (!is_working(self)) {
    cp_timeline_seek(self, G_MAXUINT);
  } else if (self->next_start > 0) {
    stop_playing(self);
    self->awaited = self->next_start;
    self->next_start = 0;
    on_run_changed(self);
  } else {
    cp_timeline_play(self);
  }
  g_signal_emit(self, frame_changed_signal, 0);
}

void
cp_timeline_start_next_run_at(CpTimeline *self, guint position)
{
  self->next_start = position;
}

void
cp_timeline_set_half_steps(CpTimeline *self, gboolean half_steps)
{
  self->half_steps = half_steps;
  move_to(self, self->position, cp_timeline_is_on_edges(self));
  g_signal_emit(self, half_step_changed_signal, 0);
}

gboolean
cp_timeline_get_half_steps(CpTimeline *self)
{
  return self->half_steps;
}

gboolean
cp_timeline_has_half_steps(CpTimeline *self)
{
  return self->run &&
         cp_half_steps_fit(cp_run_get_graph(self->run, CP_SIDE_A),
                           cp_run_get_graph(self->run, CP_SIDE_B), cp_run_get_options(self->run));
}

gboolean
cp_timeline_is_on_edges(CpTimeline *self)
{
  return self->half_iteration > 0;
}

const CpHalfStep *
cp_timeline_get_half_step(CpTimeline *self)
{
  return self->half_step;
}

void
cp_timeline_set_wants_regrets(CpTimeline *self, gboolean wants_regrets)
{
  self->wants_regrets = wants_regrets;
  request_frame(self);
}

CpRun *
cp_timeline_get_run(CpTimeline *self)
{
  return self->run;
}

guint
cp_timeline_count_steps(CpTimeline *self)
{
  if (!self->run)
    return 0;
  return cp_run_get_snapshots(self->run)->len + (cp_run_get_result(self->run) != NULL);
}

guint
cp_timeline_get_position(CpTimeline *self)
{
  return self->position;
}

gboolean
cp_timeline_is_playing(CpTimeline *self)
{
  return self->timer != 0 || self->awaited == G_MAXUINT;
}

CpFrame *
cp_timeline_get_frame(CpTimeline *self)
{
  return self->frame;
}

static void
cp_timeline_finalize(GObject *object)
{
  CpTimeline *self = CP_TIMELINE(object);

  stop_playing(self);
  cp_job_cancel(&self->frame_job);
  cp_job_cancel(&self->half_job);
  g_clear_pointer(&self->half_step, cp_half_step_free);
  g_clear_object(&self->run);
  g_clear_pointer(&self->frame, cp_frame_unref);
  G_OBJECT_CLASS(cp_timeline_parent_class)->finalize(object);
}

static void
cp_timeline_class_init(CpTimelineClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = cp_timeline_finalize;
  changed_signal = cp_signal_new("changed", klass);
  frame_changed_signal = cp_signal_new("frame-changed", klass);
  half_step_changed_signal = cp_signal_new("half-step-changed", klass);
}

static void
cp_timeline_init(CpTimeline *self)
{
}
