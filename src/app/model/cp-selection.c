#include "cp-selection.h"

struct _CpSelection {
  GObject parent_instance;
  guint pairs[CP_N_FOCUSES][CP_N_SIDES];
};

G_DEFINE_FINAL_TYPE(CpSelection, cp_selection, G_TYPE_OBJECT)

void
cp_selection_set(CpSelection *self, CpFocus focus, guint a, guint b)
{
  guint *pair = self->pairs[focus];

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
cp_selection_class_init(CpSelectionClass *klass)
{
  g_signal_new("changed", CP_TYPE_SELECTION, G_SIGNAL_RUN_LAST | G_SIGNAL_DETAILED, 0, NULL, NULL,
               NULL, G_TYPE_NONE, 0);
}

static void
cp_selection_init(CpSelection *self)
{
  for (CpFocus focus = 0; focus < CP_N_FOCUSES; focus++)
    self->pairs[focus][CP_SIDE_A] = self->pairs[focus][CP_SIDE_B] = CP_NONE;
}
