/* What a person adds to a session, each as a step that can be undone. */
#include "cp-session-private.h"

#include <glib/gi18n.h>

typedef struct {
  CpSide side;
  guint vertex;
  char *text;
} NoteStep;

typedef struct {
  CpSide side;
  CpLayout *layout;
} LayoutStep;

const CpReview *
cp_session_get_review(CpSession *self)
{
  return self->now.review;
}

const GArray *
cp_session_get_truth(CpSession *self)
{
  return self->now.review ? self->now.review->truth : NULL;
}

const GArray *
cp_session_get_verdicts(CpSession *self)
{
  return self->now.review ? self->now.review->verdicts : NULL;
}

static void
take_step(CpSession *self, const CpStepKind *kind, const char *label, gpointer data)
{
  kind->swap(self, data);
  cp_history_push(self->history, kind, label, self, data);
}

static void
apply_verdicts(CpSession *self, CpVerdictChange *change)
{
  cp_review_apply(self->now.review, change);
  *change = (CpVerdictChange){change->added, change->removed};
  g_signal_emit_by_name(self, "review-changed");
}

/* Shows where the change is. */
static void
swap_verdicts(gpointer owner, gpointer data)
{
  CpVerdictChange *change = data;
  CpVerdict first =
      g_array_index(change->removed->len > 0 ? change->removed : change->added, CpVerdict, 0);

  apply_verdicts(owner, change);
  cp_selection_set(CP_SESSION(owner)->selection, CP_FOCUS_SELECTED, first.a,
                   first.a == CP_NONE ? first.b : CP_NONE);
}

static void
verdict_step_free(gpointer data)
{
  cp_verdict_change_clear(data);
  g_free(data);
}

static void
change_verdicts(CpSession *self, CpVerdictChange change, const char *label)
{
  static const CpStepKind kind = {swap_verdicts, verdict_step_free, .is_work = TRUE};

  if (change.added->len + change.removed->len == 0) {
    cp_verdict_change_clear(&change);
    return;
  }
  apply_verdicts(self, &change);
  cp_history_push(self->history, &kind, label, self, g_memdup2(&change, sizeof change));
}

void
cp_session_rule(CpSession *self, const CpVerdict *verdicts, guint n_verdicts, const char *label)
{
  change_verdicts(self, cp_review_plan_ruling(self->now.review, verdicts, n_verdicts), label);
}

void
cp_session_pin(CpSession *self, guint a, guint b)
{
  cp_session_rule(self, &(CpVerdict){a, b, CP_VERDICT_PIN}, 1, _("Pin"));
}

void
cp_session_clear_verdicts(CpSession *self, guint a, guint b)
{
  change_verdicts(self, cp_review_plan_clearing(self->now.review, a, b), _("Clear Verdicts"));
}

static void
swap_note(gpointer owner, gpointer data)
{
  NoteStep *step = data;
  gpointer *note = &CP_SESSION(owner)->now.review->notes[step->side]->pdata[step->vertex];
  char *old = *note;

  *note = step->text;
  step->text = old;
  g_signal_emit_by_name(owner, "review-changed");
}

static void
note_step_free(gpointer data)
{
  g_free(((NoteStep *)data)->text);
  g_free(data);
}

/* Typing one note is one step. */
void
cp_session_set_note(CpSession *self, CpSide side, guint vertex, const char *text)
{
  static const CpStepKind kind = {swap_note, note_step_free, .is_work = TRUE};
  const NoteStep *open = cp_history_get_open_step(self->history, &kind);

  if (g_strcmp0(self->now.review->notes[side]->pdata[vertex], *text ? text : NULL) == 0)
    return;

  NoteStep step = {side, vertex, *text ? g_strdup(text) : NULL};
  if (open && open->side == side && open->vertex == vertex) {
    swap_note(self, &step);
    g_free(step.text);
  } else {
    take_step(self, &kind, _("Note"), g_memdup2(&step, sizeof step));
  }
}

static void
swap_truth(gpointer owner, gpointer data)
{
  CpReview *review = CP_SESSION(owner)->now.review;
  g_autoptr(GArray) old = g_steal_pointer(&review->truth);

  cp_review_set_truth(review, data);
  g_array_set_size(data, 0);
  if (old)
    g_array_append_vals(data, old->data, old->len);
  g_signal_emit_by_name(owner, "review-changed");
}

void
cp_session_set_truth(CpSession *self, const GArray *truth)
{
  static const CpStepKind kind = {swap_truth, (GDestroyNotify)g_array_unref};

  take_step(self, &kind, _("Load the Truth"), g_array_copy((GArray *)truth));
}

static void
swap_layout(gpointer owner, gpointer data)
{
  LayoutStep *step = data;
  CpInput *input = cp_session_get_input(owner, step->side);
  g_autoptr(CpLayout) layout = step->layout;

  step->layout = cp_layout_ref(cp_input_get_layout(input));
  cp_input_set_layout(input, layout);
}

static void
layout_step_free(gpointer data)
{
  cp_layout_unref(((LayoutStep *)data)->layout);
  g_free(data);
}

void
cp_session_set_layout(CpSession *self, CpSide side, CpLayout *layout)
{
  static const CpStepKind kind = {swap_layout, layout_step_free, .is_work = TRUE};
  LayoutStep step = {side, cp_layout_ref(layout)};

  take_step(self, &kind, _("Move Vertices"), g_memdup2(&step, sizeof step));
}
