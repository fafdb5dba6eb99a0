#include "cp-comparison.h"

#include "cp-neighbourhood.h"

static void
hold_subject(const CpSubject *subject)
{
  GArray *arrays[] = {subject->truth, subject->verdicts, subject->moved};

  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    if (subject->graphs[side]) {
      cp_graph_ref(subject->graphs[side]);
      cp_layout_ref(subject->layouts[side]);
    }
  }
  if (subject->frame)
    cp_frame_ref(subject->frame);
  for (guint i = 0; i < G_N_ELEMENTS(arrays); i++)
    if (arrays[i])
      g_array_ref(arrays[i]);
}

/* Without a matching the graphs can only stand side by side. */
static void
choose_frame(CpComparison *self)
{
  CpSubject *subject = &self->subject;
  const CpFrame *frame = subject->frame;
  guint u = subject->selected[CP_SIDE_A];
  guint v = subject->selected[CP_SIDE_B];
  gboolean matched = frame && cp_frame_has_matching(frame);

  if (!matched || (subject->look.kind == CP_VIEW_FOCUS && u == CP_NONE && v == CP_NONE))
    subject->look.kind = CP_VIEW_SIDE_BY_SIDE;
  if (!matched)
    return;
  if (subject->look.kind == CP_VIEW_FOCUS && u != CP_NONE && v != CP_NONE &&
      frame->vertices->of_a[u] != v)
    self->frame =
        cp_frame_new_supposing(frame, subject->graphs[CP_SIDE_A], subject->graphs[CP_SIDE_B], u, v);
  else
    self->frame = cp_frame_ref(subject->frame);
  self->guide = cp_frame_get_guide(frame);
}

static CpLayout *
dup_layout(const CpComparison *self, CpSide side)
{
  const CpSubject *subject = &self->subject;

  if (!self->frame || side == self->guide)
    return cp_layout_ref(subject->layouts[side]);
  return cp_layout_new_following(
      subject->graphs[side], subject->layouts[side], subject->layouts[self->guide],
      cp_matching_get_partners(self->frame->vertices, side), subject->look.alignment);
}

static CpStyling *
new_styling(const CpComparison *self, CpSide side)
{
  guint n = self->subject.graphs[side]->n_vertices;
  CpStyling *styling = cp_styling_new(self->subject.graphs[side]);

  styling->min_weight = self->subject.look.min_weight;
  styling->marks = g_new0(guint8, n);
  if (self->color.values[side]) {
    styling->colors = g_new(CpColor, n);
    for (guint u = 0; u < n; u++)
      styling->colors[u] = cp_scale_get_color(&self->color, self->color.values[side][u]);
  }
  if (self->size.values[side]) {
    styling->sizes = g_new(float, n);
    for (guint u = 0; u < n; u++)
      styling->sizes[u] = (float)cp_scale_get_size(&self->size, self->size.values[side][u]);
  }
  return styling;
}

/* Either vertex may be CP_NONE. */
static void
mark(CpComparison *self, CpMark kind, guint a, guint b)
{
  guint pair[] = {a, b};
  gboolean is_new = FALSE;

  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    if (pair[side] != CP_NONE) {
      is_new |= !(self->stylings[side]->marks[pair[side]] & kind);
      self->stylings[side]->marks[pair[side]] |= kind;
    }
  }
  self->n_marked[g_bit_nth_lsf(kind, -1)] += is_new;
}

static void
mark_pairs(CpComparison *self)
{
  const CpSubject *subject = &self->subject;
  const CpMatching *matching = self->frame->vertices;

  for (guint i = 0; subject->truth && i < subject->truth->len; i++) {
    CpVerdict pair = g_array_index(subject->truth, CpVerdict, i);

    if (pair.a != CP_NONE && matching->of_a[pair.a] != pair.b)
      mark(self, CP_MARK_WRONG, pair.a, matching->of_a[pair.a]);
    else if (pair.a == CP_NONE && matching->of_b[pair.b] != CP_NONE)
      mark(self, CP_MARK_WRONG, matching->of_b[pair.b], pair.b);
  }
  for (guint i = 0; subject->verdicts && i < subject->verdicts->len; i++) {
    CpVerdict verdict = g_array_index(subject->verdicts, CpVerdict, i);

    if (verdict.kind != CP_VERDICT_FORBID)
      mark(self, CP_MARK_PINNED, verdict.a, verdict.b);
  }
  for (guint i = 0; subject->moved && self->frame->result && i < subject->moved->len; i++) {
    guint u = g_array_index(subject->moved, guint, i);

    mark(self, CP_MARK_MOVED, u, matching->of_a[u]);
  }
}

CpComparison *
cp_comparison_new(const CpSubject *subject)
{
  CpComparison *self = g_atomic_rc_box_new0(CpComparison);

  self->subject = *subject;
  hold_subject(subject);
  choose_frame(self);
  cp_scale_init(&self->color, subject->look.color, subject->graphs, subject->frame);
  cp_scale_init(&self->size, subject->look.size, subject->graphs, subject->frame);
  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    if (subject->graphs[side]) {
      self->layouts[side] = dup_layout(self, side);
      self->stylings[side] = new_styling(self, side);
    }
  }
  if (!self->frame)
    return self;

  mark_pairs(self);
  if (self->subject.look.kind == CP_VIEW_FOCUS)
    cp_comparison_keep_neighbourhoods(self);
  if (self->subject.look.kind == CP_VIEW_DIFFERENCES)
    self->order =
        cp_order_new(subject->graphs[CP_SIDE_A], subject->graphs[CP_SIDE_B], self->frame->vertices);
  return self;
}

CpComparison *
cp_comparison_ref(CpComparison *comparison)
{
  return g_atomic_rc_box_acquire(comparison);
}

static void
comparison_clear(gpointer data)
{
  CpComparison *self = data;

  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    g_clear_pointer(&self->subject.graphs[side], cp_graph_unref);
    g_clear_pointer(&self->subject.layouts[side], cp_layout_unref);
    g_clear_pointer(&self->layouts[side], cp_layout_unref);
    g_clear_pointer(&self->stylings[side], cp_styling_unref);
  }
  g_clear_pointer(&self->subject.frame, cp_frame_unref);
  g_clear_pointer(&self->subject.truth, g_array_unref);
  g_clear_pointer(&self->subject.verdicts, g_array_unref);
  g_clear_pointer(&self->subject.moved, g_array_unref);
  g_clear_pointer(&self->frame, cp_frame_unref);
  g_clear_pointer(&self->order, cp_order_unref);
  cp_scale_clear(&self->color);
  cp_scale_clear(&self->size);
}

void
cp_comparison_unref(CpComparison *comparison)
{
  g_atomic_rc_box_release_full(comparison, comparison_clear);
}

CpGraphScene *
cp_comparison_dup_scene(const CpComparison *comparison, CpSide side, const CpPalette *palette,
                        CpFont font)
{
  const CpLook *look = &comparison->subject.look;
  CpGraphScene scenes[CP_N_SIDES];

  for (CpSide each = 0; each < CP_N_SIDES; each++)
    scenes[each] =
        (CpGraphScene){comparison->subject.graphs[each],
                       comparison->layouts[each],
                       comparison->frame,
                       each,
                       palette,
                       font,
                       comparison->stylings[each],
                       look->alignment == 1 && comparison->frame ? comparison->guide : each};
  if (look->kind == CP_VIEW_OVERLAY) {
    scenes[side].other = &scenes[CP_OTHER_SIDE(side)];
    scenes[side].other->cover = look->alignment == 1 ? &scenes[side] : NULL;
  }
  return cp_graph_scene_copy(&scenes[side]);
}
