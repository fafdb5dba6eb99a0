#include "cp-stage.h"

#include "cp-signal.h"

struct _CpStage {
  GObject parent_instance;
  CpSession *session;
  CpLook look;
  gboolean editing;
  CpComparison *comparison; /* NULL until it is asked for */
};

G_DEFINE_FINAL_TYPE(CpStage, cp_stage, G_TYPE_OBJECT)

static guint changed_signal;
static guint look_changed_signal;

static void
invalidate(CpStage *self)
{
  g_clear_pointer(&self->comparison, cp_comparison_unref);
  g_signal_emit(self, changed_signal, 0);
}

static void
on_selected(CpStage *self)
{
  if (self->look.kind == CP_VIEW_FOCUS)
    invalidate(self);
}

CpStage *
cp_stage_new(CpSession *session)
{
  CpStage *self = g_object_new(CP_TYPE_STAGE, NULL);

  self->session = session;
  cp_signal_follow(session, "inputs-changed", invalidate, self);
  cp_signal_follow(session, "drawing-changed", invalidate, self);
  cp_signal_follow(session, "review-changed", invalidate, self);
  cp_signal_follow(cp_session_get_selection(session), "changed::selected", on_selected, self);
  return self;
}

CpSession *
cp_stage_get_session(CpStage *self)
{
  return self->session;
}

CpLook
cp_stage_get_look(CpStage *self)
{
  return self->look;
}

void
cp_stage_set_look(CpStage *self, const CpLook *look)
{
  self->look = *look;
  invalidate(self);
  g_signal_emit(self, look_changed_signal, 0);
}

void
cp_stage_set_editing(CpStage *self, gboolean editing)
{
  self->editing = editing;
  invalidate(self);
}

static GArray *
copy_verdicts(const GArray *verdicts)
{
  return verdicts ? g_array_copy((GArray *)verdicts) : NULL;
}

CpComparison *
cp_stage_get_comparison(CpStage *self)
{
  CpSession *session = self->session;

  if (self->comparison)
    return self->comparison;

  CpFrame *frame = cp_session_get_still_frame(session);
  g_autoptr(GArray) truth = copy_verdicts(cp_session_get_truth(session));
  g_autoptr(GArray) verdicts = copy_verdicts(cp_session_get_verdicts(session));
  g_autoptr(GArray) moved = g_array_new(FALSE, FALSE, sizeof(guint));
  CpSubject subject = {
      .frame = frame, .truth = truth, .verdicts = verdicts, .moved = moved, .look = self->look};

  if (self->editing) {
    subject.look.kind = CP_VIEW_SIDE_BY_SIDE;
    subject.look.alignment = 0;
  }
  for (guint u = 0; frame && frame->result && u < frame->vertices->n_a; u++)
    if (cp_session_has_moved(session, CP_SIDE_A, u))
      g_array_append_val(moved, u);
  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    CpInput *input = cp_session_get_input(session, side);

    subject.graphs[side] = input ? cp_input_get_graph(input) : NULL;
    subject.layouts[side] = input ? cp_input_get_layout(input) : NULL;
  }
  cp_session_get_focus(session, CP_FOCUS_SELECTED, subject.selected);
  self->comparison = cp_comparison_new(&subject);
  return self->comparison;
}

void
cp_stage_move_vertex(CpStage *self, CpSide side, guint vertex, CpPoint to)
{
  const CpComparison *comparison = cp_stage_get_comparison(self);
  guint partner = comparison->frame
                      ? cp_matching_get_partners(comparison->frame->vertices, side)[vertex]
                      : CP_NONE;

  if (side != comparison->guide && partner != CP_NONE && comparison->subject.look.alignment > 0) {
    side = comparison->guide;
    vertex = partner;
  }

  g_autoptr(CpLayout) layout = cp_layout_new_moving(comparison->subject.layouts[side], vertex, to);
  cp_session_set_layout(self->session, side, layout);
}

static void
cp_stage_finalize(GObject *object)
{
  g_clear_pointer(&CP_STAGE(object)->comparison, cp_comparison_unref);
  G_OBJECT_CLASS(cp_stage_parent_class)->finalize(object);
}

static void
cp_stage_class_init(CpStageClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = cp_stage_finalize;
  changed_signal = cp_signal_new("changed", klass);
  look_changed_signal = cp_signal_new("look-changed", klass);
}

static void
cp_stage_init(CpStage *self)
{
  self->look.alignment = 1;
  self->look.linked = TRUE;
}
