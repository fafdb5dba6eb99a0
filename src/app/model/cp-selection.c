#include "cp-selection.h"

struct _CpSelection {
  GObject parent_instance;
  guint pairs[CP_N_FOCUSES][CP_N_SIDES];
  CpOrder *order; /* of the selected group */
  guint block;
};

G_DEFINE_FINAL_TYPE(CpSelection, cp_selection, G_TYPE_OBJECT)

void
cp_selection_set(CpSelection *self, CpFocus focus, guint a, guint b)
{
  guint *pair = self->pairs[focus];
  gboolean leaves_group = (a == CP_NONE && b == CP_NONE) || !cp_selection_admits(self, a, b);

  if (focus == CP_FOCUS_SELECTED && leaves_group)
    cp_selection_set_group(self, NULL, CP_NONE);
  if (pair[CP_SIDE_A] == a && pair[CP_SIDE_B] == b)
    return;
  pair[CP_SIDE_A] = a;
  pair[CP_SIDE_B] = b;
  g_signal_emit_by_name(self,
                        focus == CP_FOCUS_SELECTED ? "changed::selected" : "changed::hovered");
}

void
cp_selection_set_vertex(CpSelection *self, CpFocus focus, CpSide side, guint vertex)
{
  cp_selection_set(self, focus, side == CP_SIDE_A ? vertex : CP_NONE,
                   side == CP_SIDE_B ? vertex : CP_NONE);
}

void
cp_selection_clear(CpSelection *self)
{
  cp_selection_set(self, CP_FOCUS_HOVERED, CP_NONE, CP_NONE);
  cp_selection_set(self, CP_FOCUS_SELECTED, CP_NONE, CP_NONE);
}

void
cp_selection_set_group(CpSelection *self, CpOrder *order, guint block)
{
  if (block != CP_NONE)
    cp_selection_set(self, CP_FOCUS_SELECTED, CP_NONE, CP_NONE);
  else if (!self->order)
    return;
  g_clear_pointer(&self->order, cp_order_unref);
  self->order = block != CP_NONE ? cp_order_ref(order) : NULL;
  self->block = block;
  g_signal_emit_by_name(self, "changed::group");
}

const CpOrder *
cp_selection_get_group(CpSelection *self, guint *block)
{
  if (block)
    *block = self->block;
  return self->order;
}

gboolean
cp_selection_admits(CpSelection *self, guint a, guint b)
{
  return !self->order ||
         ((a == CP_NONE || cp_order_find_block(self->order, CP_SIDE_A, a) == self->block) &&
          (b == CP_NONE || cp_order_find_block(self->order, CP_SIDE_B, b) == self->block));
}

gboolean
cp_selection_get(CpSelection *self, CpFocus focus, const CpFrame *frame, guint pair[CP_N_SIDES])
{
  return cp_selection_get_in(self, focus, frame ? frame->vertices : NULL, pair);
}

gboolean
cp_selection_get_in(CpSelection *self, CpFocus focus, const CpMatching *matching,
                    guint pair[CP_N_SIDES])
{
  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    guint other = self->pairs[focus][CP_OTHER_SIDE(side)];

    pair[side] = self->pairs[focus][side];
    if (matching && pair[side] == CP_NONE && other != CP_NONE)
      pair[side] = cp_matching_get_partners(matching, CP_OTHER_SIDE(side))[other];
  }
  return pair[CP_SIDE_A] != CP_NONE || pair[CP_SIDE_B] != CP_NONE;
}

static void
cp_selection_finalize(GObject *object)
{
  g_clear_pointer(&CP_SELECTION(object)->order, cp_order_unref);
  G_OBJECT_CLASS(cp_selection_parent_class)->finalize(object);
}

static void
cp_selection_class_init(CpSelectionClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = cp_selection_finalize;
  g_signal_new("changed", CP_TYPE_SELECTION, G_SIGNAL_RUN_LAST | G_SIGNAL_DETAILED, 0, NULL, NULL,
               NULL, G_TYPE_NONE, 0);
}

static void
cp_selection_init(CpSelection *self)
{
  self->block = CP_NONE;
  for (CpFocus focus = 0; focus < CP_N_FOCUSES; focus++)
    self->pairs[focus][CP_SIDE_A] = self->pairs[focus][CP_SIDE_B] = CP_NONE;
}
