#include "cp-history.h"

#include "cp-signal.h"

typedef struct {
  const CpStepKind *kind;
  const char *label;
  gpointer owner;
  gpointer data;
  guint state; /* names what the step leads to; never reused */
} Step;

struct _CpHistory {
  GObject parent_instance;
  GArray *steps;
  guint n_done;
  guint n_states;
  guint first_state;
  guint saved_state;
  guint saved_work; /* see get_work_state() */
  guint saving_work;
  gboolean top_is_open;
};

G_DEFINE_FINAL_TYPE(CpHistory, cp_history, G_TYPE_OBJECT)

static guint changed_signal;

static Step *
get_step(CpHistory *self, guint index)
{
  return &g_array_index(self->steps, Step, index);
}

static guint
get_state(CpHistory *self)
{
  return self->n_done > 0 ? get_step(self, self->n_done - 1)->state : self->first_state;
}

/* The state after the last step that is work. */
static guint
get_work_state(CpHistory *self)
{
  for (guint i = self->n_done; i > 0; i--)
    if (get_step(self, i - 1)->kind->is_work)
      return get_step(self, i - 1)->state;
  return self->first_state;
}

void
cp_history_push(CpHistory *self, const CpStepKind *kind, const char *label, gpointer owner,
                gpointer data)
{
  Step step = {kind, label, owner, data, ++self->n_states};

  g_array_set_size(self->steps, self->n_done++);
  g_array_append_val(self->steps, step);
  self->top_is_open = TRUE;
  g_signal_emit(self, changed_signal, 0);
}

static void
swap(CpHistory *self, Step step)
{
  self->top_is_open = FALSE;
  step.kind->swap(step.owner, step.data);
  g_signal_emit(self, changed_signal, 0);
}

void
cp_history_undo(CpHistory *self)
{
  if (self->n_done > 0)
    swap(self, *get_step(self, --self->n_done));
}

void
cp_history_redo(CpHistory *self)
{
  if (self->n_done < self->steps->len)
    swap(self, *get_step(self, self->n_done++));
}

void
cp_history_reset(CpHistory *self, gboolean unsaved)
{
  g_array_set_size(self->steps, 0);
  self->n_done = 0;
  self->top_is_open = FALSE;
  self->first_state = ++self->n_states;
  self->saved_state = self->saved_work = unsaved ? 0 : self->first_state;
  g_signal_emit(self, changed_signal, 0);
}

const char *
cp_history_get_undo_label(CpHistory *self)
{
  return self->n_done > 0 ? get_step(self, self->n_done - 1)->label : NULL;
}

const char *
cp_history_get_redo_label(CpHistory *self)
{
  return self->n_done < self->steps->len ? get_step(self, self->n_done)->label : NULL;
}

gpointer
cp_history_get_open_step(CpHistory *self, const CpStepKind *kind)
{
  const Step *top = self->top_is_open ? get_step(self, self->n_done - 1) : NULL;

  return top && top->kind == kind ? top->data : NULL;
}

guint
cp_history_begin_saving(CpHistory *self)
{
  self->top_is_open = FALSE;
  self->saving_work = get_work_state(self);
  return get_state(self);
}

gboolean
cp_history_remembers(CpHistory *self, guint state)
{
  return state >= self->first_state;
}

void
cp_history_set_saved(CpHistory *self, guint state)
{
  self->saved_state = state;
  self->saved_work = self->saving_work;
  g_signal_emit(self, changed_signal, 0);
}

gboolean
cp_history_is_changed(CpHistory *self)
{
  return get_state(self) != self->saved_state;
}

gboolean
cp_history_has_unsaved_work(CpHistory *self)
{
  return get_work_state(self) != self->saved_work;
}

static void
step_clear(gpointer data)
{
  Step *step = data;

  step->kind->free_data(step->data);
}

static void
cp_history_finalize(GObject *object)
{
  g_array_unref(CP_HISTORY(object)->steps);
  G_OBJECT_CLASS(cp_history_parent_class)->finalize(object);
}

static void
cp_history_class_init(CpHistoryClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = cp_history_finalize;
  changed_signal = cp_signal_new("changed", klass);
}

static void
cp_history_init(CpHistory *self)
{
  self->steps = g_array_new(FALSE, FALSE, sizeof(Step));
  g_array_set_clear_func(self->steps, step_clear);
  cp_history_reset(self, FALSE);
}
