#include "cp-timeline-private.h"

#include "cp-job.h"
#include "cp-signal.h"

/* Playback gives each phase about this long, within the limits on one step. */
#define PHASE_MS 3000
#define MIN_STEP_MS 50
#define MAX_STEP_MS 550

G_DEFINE_FINAL_TYPE(CpTimeline, cp_timeline, G_TYPE_OBJECT)

static guint changed_signal;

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
  cp_timeline_request_half_step(self,
                                on_edges && stops_on_edges_after(self, self->position)
                                    ? cp_run_get_snapshot(self->run, self->position + 1)->iteration
                                    : 0);
  cp_timeline_request_frame(self);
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
  cp_timeline_request_half_step(self, 0);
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
  g_signal_emit_by_name(self, "frame-changed");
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
  g_signal_emit_by_name(self, "half-step-changed");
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
  cp_timeline_request_frame(self);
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
  cp_signal_new("frame-changed", klass);
  cp_signal_new("half-step-changed", klass);
}

static void
cp_timeline_init(CpTimeline *self)
{
}
