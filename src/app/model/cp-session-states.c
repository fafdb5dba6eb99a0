/* How a session goes from one state to the next: new work, a new run, undo, or a failed start. */
#include "cp-error.h"
#include "cp-session-private.h"
#include "cp-signal.h"

#include <glib/gi18n.h>
#include <unistd.h>

#define MAX_HISTORY_BYTES ((guint64)2 << 30)

/* Older steps of the history keep their run's matrices only if these have no more cells. */
#define MAX_KEPT_CELLS (48 * 48)

typedef CpSessionState State;

typedef struct {
  State state;
  CpSession *session;
} StateStep;

void
cp_session_state_clear(State *state)
{
  g_clear_object(&state->inputs[CP_SIDE_A]);
  g_clear_object(&state->inputs[CP_SIDE_B]);
  g_clear_pointer(&state->options, cp_options_free);
  g_clear_pointer(&state->review, cp_review_unref);
  g_clear_object(&state->run);
  g_clear_pointer(&state->earlier, cp_result_unref);
  *state = (State){0};
}

static State
copy_state(const State *state)
{
  State copy = {
      .options = cp_options_copy(state->options), .resumes = state->resumes, .path = state->path};

  for (CpSide side = 0; side < CP_N_SIDES; side++)
    g_set_object(&copy.inputs[side], state->inputs[side]);
  copy.review = state->review ? cp_review_ref(state->review) : NULL;
  g_set_object(&copy.run, state->run);
  copy.earlier = state->earlier ? cp_result_ref(state->earlier) : NULL;
  return copy;
}

static gboolean
has_same_inputs(const State *state, const State *other)
{
  return state->inputs[CP_SIDE_A] == other->inputs[CP_SIDE_A] &&
         state->inputs[CP_SIDE_B] == other->inputs[CP_SIDE_B];
}

static void
on_drawing_changed(CpSession *self)
{
  g_signal_emit_by_name(self, "drawing-changed");
}

static void
on_laid_out(CpSession *self, const GError *error)
{
  on_drawing_changed(self);
  if (error)
    g_signal_emit_by_name(self, "failed", &(CpFailure){CP_FAILURE_LAYOUT, error});
}

/* Stops the run and takes what the state holds. Returns the state that was current. */
static State
exchange(CpSession *self, State *state)
{
  gboolean same_inputs = has_same_inputs(&self->now, state);
  CpRun *run = g_steal_pointer(&self->now.run);
  State old = self->now;

  if (run)
    cp_run_cancel(run);
  if (!same_inputs)
    cp_selection_clear(self->selection);
  cp_timeline_set_run(self->timeline, NULL);
  old.run = run;
  self->now = *state;
  *state = (State){0};
  g_clear_pointer(&self->checked, cp_matching_free);
  g_clear_pointer(&self->still, cp_frame_unref);
  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    CpInput *input = self->now.inputs[side];

    if (input && input != old.inputs[side]) {
      g_signal_handlers_disconnect_by_data(input, self);
      cp_signal_follow(input, "laid-out", on_laid_out, self);
      cp_input_start_layout(input);
    }
  }
  if (!same_inputs) {
    g_signal_emit_by_name(self, "inputs-changed");
    on_drawing_changed(self);
  }
  if (self->now.run)
    cp_timeline_set_run(self->timeline, self->now.run);
  g_signal_emit_by_name(self, "review-changed");
  return old;
}

static void
go_back(CpSession *self)
{
  gboolean same_inputs = has_same_inputs(&self->now, &self->before);
  State failed = exchange(self, &self->before);

  if (!same_inputs)
    cp_history_reset(self->history, self->was_unsaved);
  cp_session_state_clear(&failed);
}

/* Solving again is all or nothing, whereas the first steps of a match are worth seeing. */
static void
on_run_changed(CpSession *self, CpRun *run)
{
  if (run == self->now.run && (self->now.resumes ? cp_run_get_result(run) != NULL
                                                 : cp_timeline_count_steps(self->timeline) > 0))
    cp_session_state_clear(&self->before);
}

/* New graphs stay if other options could match them. */
static void
on_run_ended(CpSession *self, CpRun *run)
{
  const GError *error = cp_run_get_error(run);

  if (run != self->now.run)
    return;
  if (self->before.run && (has_same_inputs(&self->now, &self->before) ||
                           g_error_matches(error, CP_ERROR, CP_ERROR_MEMORY)))
    go_back(self);
  g_signal_emit_by_name(self, "review-changed");
  if (error)
    g_signal_emit_by_name(self, "failed", &(CpFailure){CP_FAILURE_MATCH, error});
}

static void
start_run(CpSession *self)
{
  CpGraph *a = cp_session_get_graph(self, CP_SIDE_A);
  CpGraph *b = cp_session_get_graph(self, CP_SIDE_B);
  guint64 memory = (guint64)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  gsize history_bytes = MIN(memory / 8, MAX_HISTORY_BYTES);
  CpOptions *options = self->now.options;

  options->keep_scores = (guint64)a->n_vertices * b->n_vertices * sizeof(double) <= memory / 4;
  g_array_unref(options->verdicts);
  options->verdicts = g_array_copy(self->now.review->verdicts);
  self->now.run = self->now.resumes ? cp_run_new_again(self->now.earlier, options, history_bytes)
                                    : cp_run_new(a, b, options, history_bytes);
  cp_timeline_set_run(self->timeline, self->now.run);
  if (self->now.resumes)
    cp_timeline_skip_to_end(self->timeline);
  cp_signal_follow(self->now.run, "changed", on_run_changed, self);
  cp_signal_follow(self->now.run, "ended", on_run_ended, self);
}

/* Keeps the old state to go back to, if it has anything to show and a run is to follow. */
static void
enter(CpSession *self, State *state)
{
  gboolean has_steps = cp_timeline_count_steps(self->timeline) > 0;
  gboolean needs_run = state->review && !state->run;
  State old = exchange(self, state);

  if (has_steps || !needs_run)
    cp_session_state_clear(&self->before);
  if (has_steps && needs_run)
    self->before = old;
  else
    cp_session_state_clear(&old);
  if (needs_run)
    start_run(self);
}

/* A run that was stopped is not kept at all: it starts again if its step comes back. */
static void
lighten_steps(CpSession *self, State *newest)
{
  State *older = self->newest_step;
  const CpResult *result =
      older && older != newest && older->run ? cp_run_get_result(older->run) : NULL;

  if (newest->run && !cp_run_get_result(newest->run))
    g_clear_object(&newest->run);
  self->newest_step = newest;
  if (!result || (guint64)result->a->n_vertices * result->b->n_vertices <= MAX_KEPT_CELLS)
    return;

  g_autoptr(CpResult) light = cp_result_dup_without_scores(result);
  g_object_unref(older->run);
  older->run = cp_run_new_finished(light, older->options);
}

static void
swap_state(gpointer owner, gpointer data)
{
  CpSession *self = owner;
  State *state = data;

  cp_session_state_clear(&self->before);
  state->path = self->now.path;
  *state = exchange(self, state);
  g_signal_emit_by_name(self, "options-changed");
  lighten_steps(self, state);
  if (!self->now.run)
    start_run(self);
}

static void
state_step_free(gpointer data)
{
  StateStep *step = data;

  if (step->session->newest_step == &step->state)
    step->session->newest_step = NULL;
  cp_session_state_clear(&step->state);
  g_free(step);
}

void
cp_session_revise(CpSession *self, State *state, const char *label, gboolean is_work)
{
  static const CpStepKind kinds[] = {{swap_state, state_step_free},
                                     {swap_state, state_step_free, .is_work = TRUE}};
  StateStep *step = g_new(StateStep, 1);

  self->was_unsaved = cp_session_is_unsaved(self);
  *step = (StateStep){copy_state(&self->now), self};
  enter(self, state);
  lighten_steps(self, &step->state);
  cp_history_push(self->history, &kinds[is_work], label, self, step);
}

void
cp_session_propose(CpSession *self, State *state)
{
  cp_session_state_clear(&self->proposed);
  self->proposed = *state;
  self->is_proposing = TRUE;
  if (cp_session_is_unsaved(self))
    g_signal_emit_by_name(self, "replacing");
  else
    cp_session_answer(self, TRUE);
}

void
cp_session_answer(CpSession *self, gboolean replace)
{
  if (!self->is_proposing)
    return;
  self->is_proposing = FALSE;
  if (replace) {
    self->was_unsaved = cp_session_is_unsaved(self);
    cp_history_reset(self->history, FALSE);
    enter(self, &self->proposed);
    g_signal_emit_by_name(self, "replaced");
  }
  cp_session_state_clear(&self->proposed);
}

gboolean
cp_session_is_unsaved(CpSession *self)
{
  return self->now.path ? cp_history_is_changed(self->history)
                        : cp_history_has_unsaved_work(self->history);
}

static void
match_again(CpSession *self, const CpOptions *options, gboolean resumes, const char *label)
{
  CpResult *latest = cp_session_get_latest_result(self);
  State state = {
      {g_object_ref(self->now.inputs[CP_SIDE_A]), g_object_ref(self->now.inputs[CP_SIDE_B])},
      cp_options_copy(options),
      cp_review_ref(self->now.review),
      .earlier = latest ? cp_result_dup_without_scores(latest) : NULL,
      .resumes = resumes,
      .path = self->now.path,
  };

  if (label)
    cp_session_revise(self, &state, label, FALSE);
  else
    enter(self, &state);
}

void
cp_session_match_as(CpSession *self, const CpOptions *options, const char *label)
{
  g_return_if_fail(cp_session_has_pair(self));
  match_again(self, options, FALSE, label);
}

void
cp_session_match(CpSession *self, const CpOptions *options)
{
  cp_session_match_as(self, options, cp_session_get_latest_result(self) ? _("Match") : NULL);
}

void
cp_session_solve_again(CpSession *self)
{
  g_return_if_fail(cp_session_get_latest_result(self) != NULL);

  CpFrame *shown = cp_session_get_frame(self);
  CpFrame *still = shown ? cp_frame_ref(shown) : NULL;
  match_again(self, self->now.options, TRUE, _("Solve Again"));
  self->still = still;
  on_drawing_changed(self);
}
