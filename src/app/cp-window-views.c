/* The actions that choose a view, and select and move around in it. */
#include "cp-signal.h"
#include "cp-window-private.h"

static void
update_actions(CpWindow *self)
{
  cp_window_enable_action(self, "morph", cp_session_get_matched_frame(self->session) != NULL);
  cp_window_enable_action(self, "select-next", cp_session_has_pair(self->session));
}

static void
show_view(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CpStage *stage = cp_pair_view_get_stage(CP_WINDOW(data)->pair_view);
  CpLook look = cp_stage_get_look(stage);

  look.kind = CLAMP(g_variant_get_int32(parameter), 0, CP_VIEW_DIFFERENCES);
  cp_stage_set_look(stage, &look);
}

static void
morph(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cp_pair_view_morph(CP_WINDOW(data)->pair_view);
}

static void
fit(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CpWindow *self = data;

  for (CpSide side = 0; side < CP_N_SIDES; side++)
    cp_canvas_fit(cp_pair_view_get_canvas(self->pair_view, side));
  cp_canvas_fit(CP_CANVAS(cp_heatmap_pane_get_view(self->heatmap)));
}

static void
select_pair(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  guint a;
  guint b;

  g_variant_get(parameter, "(uu)", &a, &b);
  cp_selection_set(cp_session_get_selection(CP_WINDOW(data)->session), CP_FOCUS_SELECTED, a, b);
}

/* Goes round A's vertices in the file's order. */
static void
select_next(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CpSession *session = CP_WINDOW(data)->session;
  gint64 n = cp_session_get_graph(session, CP_SIDE_A)->n_vertices;
  guint pair[CP_N_SIDES];

  cp_session_get_focus(session, CP_FOCUS_SELECTED, pair);
  if (n > 0)
    cp_selection_set_vertex(cp_session_get_selection(session), CP_FOCUS_SELECTED, CP_SIDE_A,
                            pair[CP_SIDE_A] == CP_NONE
                                ? 0
                                : (n + pair[CP_SIDE_A] + g_variant_get_int32(parameter)) % n);
}

static void
deselect(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cp_selection_clear(cp_session_get_selection(CP_WINDOW(data)->session));
}

void
cp_window_init_views(CpWindow *self)
{
  static const GActionEntry actions[] = {
      {"show-view", show_view, "i"},
      {"morph", morph},
      {"fit", fit},
      {"select", select_pair, "(uu)"},
      {"select-next", select_next, "i"},
      {"deselect", deselect},
  };

  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  cp_signal_follow(self->session, "inputs-changed", update_actions, self);
  cp_signal_follow(cp_session_get_timeline(self->session), "frame-changed", update_actions, self);
  update_actions(self);
}
