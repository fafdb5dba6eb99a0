#include "cp-session.h"

#include "cp-error.h"
#include "cp-job.h"
#include "cp-signal.h"

#include <glib/gi18n.h>
#include <unistd.h>

#define MAX_HISTORY_BYTES ((guint64)2 << 30)

typedef struct {
  CpInput *inputs[CP_N_SIDES];
  CpOptions *options;
  CpRun *run;
} State;

struct _CpSession {
  GObject parent_instance;
  State now;
  State before; /* to go back to, until the new run has shown that it can start */
  CpTimeline *timeline;
  CpSelection *selection;
  gboolean drew_matching;
  GCancellable *open_job;
  CpOrigin opening[CP_N_SIDES];
};

G_DEFINE_FINAL_TYPE(CpSession, cp_session, G_TYPE_OBJECT)

static guint inputs_changed_signal;
static guint drawing_changed_signal;
static guint opening_changed_signal;
static guint failed_signal;

typedef struct {
  CpOrigin origins[CP_N_SIDES];
  CpInput *inputs[CP_N_SIDES];
  CpSide side; /* the one being read */
} OpenJob;

static void
state_clear(State *state)
{
  g_clear_object(&state->inputs[CP_SIDE_A]);
  g_clear_object(&state->inputs[CP_SIDE_B]);
  g_clear_pointer(&state->options, cp_options_free);
  g_clear_object(&state->run);
}

/* Stops the run, and keeps the state to go back to if it has anything to show. */
static void
set_aside(CpSession *self)
{
  g_autoptr(CpRun) run = g_steal_pointer(&self->now.run);

  if (!run)
    return;
  cp_run_cancel(run);
  if (cp_timeline_count_steps(self->timeline) > 0) {
    state_clear(&self->before);
    for (CpSide side = 0; side < CP_N_SIDES; side++)
      g_set_object(&self->before.inputs[side], self->now.inputs[side]);
    self->before.options = cp_options_copy(self->now.options);
    self->before.run = g_steal_pointer(&run);
  }
  cp_timeline_set_run(self->timeline, NULL);
}

static gboolean
has_same_inputs_as_before(CpSession *self)
{
  return memcmp(self->now.inputs, self->before.inputs, sizeof self->now.inputs) == 0;
}

static void
go_back(CpSession *self)
{
  gboolean same_inputs = has_same_inputs_as_before(self);

  cp_timeline_set_run(self->timeline, NULL);
  if (!same_inputs)
    cp_selection_clear(self->selection);
  state_clear(&self->now);
  self->now = self->before;
  self->before = (State){0};
  if (!same_inputs)
    g_signal_emit(self, inputs_changed_signal, 0);
  cp_timeline_set_run(self->timeline, self->now.run);
}

static void
on_run_changed(CpSession *self, CpRun *run)
{
  if (run == self->now.run && cp_timeline_count_steps(self->timeline) > 0)
    state_clear(&self->before);
}

/* New graphs stay if other options could match them. */
static void
on_run_ended(CpSession *self, CpRun *run)
{
  const GError *error = cp_run_get_error(run);

  if (run != self->now.run)
    return;
  if (self->before.run &&
      (has_same_inputs_as_before(self) || g_error_matches(error, CP_ERROR, CP_ERROR_MEMORY)))
    go_back(self);
  if (error)
    g_signal_emit(self, failed_signal, 0, &(CpFailure){CP_FAILURE_MATCH, error});
}

void
cp_session_match(CpSession *self, const CpOptions *options)
{
  g_return_if_fail(cp_session_has_pair(self));

  CpGraph *a = cp_session_get_graph(self, CP_SIDE_A);
  CpGraph *b = cp_session_get_graph(self, CP_SIDE_B);
  guint64 memory = (guint64)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  CpOptions *copy = cp_options_copy(options);

  copy->keep_scores = (guint64)a->n_vertices * b->n_vertices * sizeof(double) <= memory / 4;
  set_aside(self);
  cp_options_free(self->now.options);
  self->now.options = copy;
  self->now.run = cp_run_new(a, b, copy, MIN(memory / 8, MAX_HISTORY_BYTES));
  cp_timeline_set_run(self->timeline, self->now.run);
  cp_signal_follow(self->now.run, "changed", on_run_changed, self);
  cp_signal_follow(self->now.run, "ended", on_run_ended, self);
}

static void
on_drawing_changed(CpSession *self)
{
  g_signal_emit(self, drawing_changed_signal, 0);
}

static void
on_frame_changed(CpSession *self)
{
  gboolean has_matching = cp_session_get_matched_frame(self) != NULL;

  if (has_matching || self->drew_matching)
    on_drawing_changed(self);
  self->drew_matching = has_matching;
}

static void
on_laid_out(CpSession *self, const GError *error)
{
  on_drawing_changed(self);
  if (error)
    g_signal_emit(self, failed_signal, 0, &(CpFailure){CP_FAILURE_LAYOUT, error});
}

/* Keeps the options that do not depend on the graphs. */
static void
replace_inputs(CpSession *self, CpInput *const inputs[CP_N_SIDES])
{
  CpOptions *options = self->now.options;

  cp_selection_clear(self->selection);
  set_aside(self);
  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    if (g_set_object(&self->now.inputs[side], inputs[side]) && inputs[side]) {
      cp_signal_follow(inputs[side], "laid-out", on_laid_out, self);
      cp_input_start_layout(inputs[side]);
    }
  }
  g_array_set_size(options->vertex_attributes, 0);
  g_array_set_size(options->edge_attributes, 0);
  g_clear_pointer(&options->vertex_matrix, cp_matrix_unref);
  g_clear_pointer(&options->edge_matrix, cp_matrix_unref);
  options->use_attributes = options->use_structure = TRUE;
  if (cp_session_has_pair(self))
    cp_options_add_usual_attributes(options, cp_input_get_graph(inputs[CP_SIDE_A]),
                                    cp_input_get_graph(inputs[CP_SIDE_B]));
  else
    state_clear(&self->before);
  g_signal_emit(self, inputs_changed_signal, 0);
  on_drawing_changed(self);
  if (cp_session_has_pair(self))
    cp_session_match(self, options);
}

static void
read_inputs(gpointer data, GCancellable *cancellable, GError **error)
{
  OpenJob *job = data;

  for (; job->side < CP_N_SIDES; job->side++) {
    if (!job->origins[job->side].path)
      continue;
    job->inputs[job->side] = cp_input_read(&job->origins[job->side], cancellable, error);
    if (!job->inputs[job->side])
      return;
  }
}

static gboolean
check_directions(CpInput *const inputs[CP_N_SIDES], CpFailure *failure, GError **error)
{
  if (!inputs[CP_SIDE_A] || !inputs[CP_SIDE_B])
    return TRUE;

  CpSide side = cp_input_get_graph(inputs[CP_SIDE_A])->directed ? CP_SIDE_B : CP_SIDE_A;
  const CpGraph *graph = cp_input_get_graph(inputs[side]);
  const CpGraph *other = cp_input_get_graph(inputs[CP_OTHER_SIDE(side)]);

  if (graph->directed == other->directed)
    return TRUE;
  failure->kind = CP_FAILURE_DIRECTION;
  failure->side = side;
  failure->direction_stated = cp_input_get_import(inputs[side])->direction_stated;
  g_set_error(error, CP_ERROR, CP_ERROR_OPTIONS,
              _("“%s” is directed and “%s” is not. To be matched, both must be read the same way."),
              other->name, graph->name);
  return FALSE;
}

static void
on_inputs_read(gpointer owner, gpointer data, const GError *error)
{
  CpSession *self = owner;
  OpenJob *job = data;
  CpFailure failure = {CP_FAILURE_READ, error, {job->origins[0], job->origins[1]}, job->side};
  g_autoptr(GError) mismatch = NULL;
  CpInput *inputs[CP_N_SIDES];

  for (CpSide side = 0; side < CP_N_SIDES; side++)
    inputs[side] = job->inputs[side] ? job->inputs[side] : self->now.inputs[side];
  if (!error && !check_directions(inputs, &failure, &mismatch))
    failure.error = mismatch;
  if (!failure.error)
    replace_inputs(self, inputs);
  g_signal_emit(self, opening_changed_signal, 0);
  if (failure.error)
    g_signal_emit(self, failed_signal, 0, &failure);
}

static void
open_job_free(gpointer data)
{
  OpenJob *job = data;

  g_clear_object(&job->inputs[CP_SIDE_A]);
  g_clear_object(&job->inputs[CP_SIDE_B]);
  g_free(job);
}

void
cp_session_open(CpSession *self, const CpOrigin origins[CP_N_SIDES])
{
  static const CpJobKind kind = {read_inputs, on_inputs_read, open_job_free};
  OpenJob *job = g_new0(OpenJob, 1);

  /* A file still being read for the other side is not forgotten. */
  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    if (origins[side].path || !self->open_job)
      self->opening[side] = origins[side];
    job->origins[side] = self->opening[side];
  }
  cp_job_start(&kind, &self->open_job, self, job);
  g_signal_emit(self, opening_changed_signal, 0);
}

gboolean
cp_session_is_opening(CpSession *self)
{
  return self->open_job != NULL;
}

void
cp_session_close(CpSession *self, CpSide side)
{
  CpInput *inputs[CP_N_SIDES] = {self->now.inputs[CP_SIDE_A], self->now.inputs[CP_SIDE_B]};

  inputs[side] = NULL;
  replace_inputs(self, inputs);
}

void
cp_session_cancel(CpSession *self)
{
  if (self->open_job) {
    cp_job_cancel(&self->open_job);
    g_signal_emit(self, opening_changed_signal, 0);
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

CpLayout *
cp_session_dup_layout(CpSession *self, CpSide side, gboolean aligned)
{
  const CpFrame *frame = cp_session_get_matched_frame(self);
  CpLayout *own = cp_input_get_layout(self->now.inputs[side]);

  if (!frame || side == (frame->vertices->n_b > frame->vertices->n_a ? CP_SIDE_B : CP_SIDE_A))
    return cp_layout_ref(own);
  return cp_layout_new_following(cp_session_get_graph(self, side), own,
                                 cp_input_get_layout(self->now.inputs[CP_OTHER_SIDE(side)]),
                                 cp_matching_get_partners(frame->vertices, side), aligned);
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

CpFrame *
cp_session_get_frame(CpSession *self)
{
  return cp_timeline_get_frame(self->timeline);
}

CpFrame *
cp_session_get_matched_frame(CpSession *self)
{
  CpFrame *frame = cp_session_get_frame(self);

  return frame && cp_frame_has_matching(frame) ? frame : NULL;
}

gboolean
cp_session_get_focus(CpSession *self, CpFocus focus, guint pair[CP_N_SIDES])
{
  return cp_selection_get(self->selection, focus, cp_session_get_matched_frame(self), pair);
}

static void
cp_session_finalize(GObject *object)
{
  CpSession *self = CP_SESSION(object);

  cp_job_cancel(&self->open_job);
  g_object_unref(self->timeline);
  g_object_unref(self->selection);
  state_clear(&self->now);
  state_clear(&self->before);
  G_OBJECT_CLASS(cp_session_parent_class)->finalize(object);
}

static void
cp_session_class_init(CpSessionClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = cp_session_finalize;
  inputs_changed_signal = cp_signal_new("inputs-changed", klass);
  drawing_changed_signal = cp_signal_new("drawing-changed", klass);
  opening_changed_signal = cp_signal_new("opening-changed", klass);
  failed_signal = g_signal_new("failed", CP_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
cp_session_init(CpSession *self)
{
  self->now.options = cp_options_new();
  self->timeline = g_object_new(CP_TYPE_TIMELINE, NULL);
  self->selection = g_object_new(CP_TYPE_SELECTION, NULL);
  cp_signal_follow(self->timeline, "frame-changed", on_frame_changed, self);
}
