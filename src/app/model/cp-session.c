#include "cp-job.h"
#include "cp-session-private.h"
#include "cp-signal.h"

G_DEFINE_FINAL_TYPE(CpSession, cp_session, G_TYPE_OBJECT)

static void
forget_checked(CpSession *self)
{
  g_clear_pointer(&self->checked, cp_matching_free);
}

static void
on_frame_changed(CpSession *self)
{
  gboolean has_matching = cp_session_get_matched_frame(self) != NULL;

  if (has_matching && !cp_timeline_is_playing(self->timeline))
    g_clear_pointer(&self->still, cp_frame_unref);
  if (has_matching || self->drew_matching)
    g_signal_emit_by_name(self, "drawing-changed");
  self->drew_matching = has_matching;
}

void
cp_session_cancel(CpSession *self)
{
  if (self->open_job) {
    cp_job_cancel(&self->open_job);
    g_signal_emit_by_name(self, "opening-changed");
  } else if (self->now.run) {
    cp_run_cancel(self->now.run);
  }
}

gboolean
cp_session_has_pair(CpSession *self)
{
  return self->now.inputs[CP_SIDE_A] && self->now.inputs[CP_SIDE_B];
}

CpInput *
cp_session_get_input(CpSession *self, CpSide side)
{
  return self->now.inputs[side];
}

CpGraph *
cp_session_get_graph(CpSession *self, CpSide side)
{
  return self->now.inputs[side] ? cp_input_get_graph(self->now.inputs[side]) : NULL;
}

const CpOptions *
cp_session_get_options(CpSession *self)
{
  return self->now.options;
}

CpTimeline *
cp_session_get_timeline(CpSession *self)
{
  return self->timeline;
}

CpSelection *
cp_session_get_selection(CpSession *self)
{
  return self->selection;
}

CpRun *
cp_session_get_run(CpSession *self)
{
  return self->now.run;
}

CpResult *
cp_session_get_result(CpSession *self)
{
  return self->now.run ? cp_run_get_result(self->now.run) : NULL;
}

CpResult *
cp_session_get_latest_result(CpSession *self)
{
  CpResult *result = cp_session_get_result(self);

  return result ? result : self->now.earlier;
}

CpHistory *
cp_session_get_history(CpSession *self)
{
  return self->history;
}

CpFrame *
cp_session_get_frame(CpSession *self)
{
  return cp_timeline_get_frame(self->timeline);
}

CpFrame *
cp_session_get_still_frame(CpSession *self)
{
  return self->still ? self->still : cp_session_get_frame(self);
}

CpFrame *
cp_session_get_matched_frame(CpSession *self)
{
  CpFrame *frame = cp_session_get_frame(self);

  return frame && cp_frame_has_matching(frame) ? frame : NULL;
}

static void
cp_session_finalize(GObject *object)
{
  CpSession *self = CP_SESSION(object);

  cp_job_cancel(&self->open_job);
  g_object_unref(self->timeline);
  g_object_unref(self->selection);
  g_object_unref(self->history);
  g_clear_pointer(&self->still, cp_frame_unref);
  forget_checked(self);
  cp_session_state_clear(&self->now);
  cp_session_state_clear(&self->before);
  cp_session_state_clear(&self->proposed);
  g_clear_pointer(&self->set_aside, cp_options_free);
  G_OBJECT_CLASS(cp_session_parent_class)->finalize(object);
}

static void
cp_session_class_init(CpSessionClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = cp_session_finalize;
  cp_signal_new("inputs-changed", klass);
  cp_signal_new("drawing-changed", klass);
  cp_signal_new("review-changed", klass);
  cp_signal_new("replacing", klass);
  cp_signal_new("options-changed", klass);
  cp_signal_new("replaced", klass);
  cp_signal_new("opening-changed", klass);
  cp_signal_new_with_pointer("failed", klass);
}

static void
cp_session_init(CpSession *self)
{
  self->now.options = cp_options_new();
  self->history = g_object_new(CP_TYPE_HISTORY, NULL);
  self->timeline = g_object_new(CP_TYPE_TIMELINE, NULL);
  self->selection = g_object_new(CP_TYPE_SELECTION, NULL);
  g_signal_connect(self, "review-changed", G_CALLBACK(forget_checked), NULL);
  cp_signal_follow(self->timeline, "frame-changed", on_frame_changed, self);
}
