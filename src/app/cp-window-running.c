/* The actions that run a match, play it back and move around in it. */
#include "cp-signal.h"
#include "cp-window-private.h"

static CpTimeline *
get_timeline(gpointer window)
{
  return cp_session_get_timeline(CP_WINDOW(window)->session);
}

static void
match(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CpWindow *self = data;
  g_autoptr(CpOptions) options = cp_settings_pane_dup_options(self->settings);

  if (adw_flap_get_folded(self->flap))
    adw_flap_set_reveal_flap(self->flap, FALSE);
  cp_session_match(self->session, options);
}

static void
cancel(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cp_session_cancel(CP_WINDOW(data)->session);
}

static void
play_pause(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  if (cp_timeline_is_playing(get_timeline(data)))
    cp_timeline_pause(get_timeline(data));
  else
    cp_timeline_play(get_timeline(data));
}

static void
step_back(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cp_timeline_step(get_timeline(data), -1);
}

static void
step_forward(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cp_timeline_step(get_timeline(data), 1);
}

static void
go_to_start(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cp_timeline_seek(get_timeline(data), 0);
}

static void
skip_to_end(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cp_timeline_skip_to_end(get_timeline(data));
}

static void
recover(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CpSession *session = CP_WINDOW(data)->session;
  guint index = cp_session_get_frame(session)->snapshot->index;

  cp_run_recover(cp_session_get_run(session), index);
}

static void
select_pair(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  guint a;
  guint b;

  g_variant_get(parameter, "(uu)", &a, &b);
  cp_selection_set(cp_session_get_selection(CP_WINDOW(data)->session), CP_FOCUS_SELECTED, a, b);
}

static void
deselect(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cp_selection_clear(cp_session_get_selection(CP_WINDOW(data)->session));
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
fit(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CpWindow *self = data;

  for (CpSide side = 0; side < CP_N_SIDES; side++)
    cp_canvas_fit(cp_pair_view_get_canvas(self->pair_view, side));
  cp_canvas_fit(CP_CANVAS(cp_heatmap_pane_get_view(self->heatmap)));
}

void
cp_window_update_playback(CpWindow *self)
{
  static const char *const playback[] = {"play-pause", "step-back", "step-forward", "go-to-start"};
  CpRun *run = cp_session_get_run(self->session);
  const CpFrame *frame = cp_session_get_frame(self->session);
  gboolean opening = cp_session_is_opening(self->session);
  gboolean solving = run && (cp_run_get_state(run) == CP_RUN_WORKING || cp_run_is_recovering(run));

  for (guint i = 0; i < G_N_ELEMENTS(playback); i++)
    cp_window_enable_action(self, playback[i], run && !self->is_proofreading);
  cp_window_enable_action(self, "skip-to-end", run != NULL);
  cp_window_enable_action(self, "match", cp_session_has_pair(self->session));
  cp_window_enable_action(self, "select-next", cp_session_has_pair(self->session));
  cp_window_enable_action(self, "cancel", opening || solving);
  cp_window_enable_action(self, "recover",
                          run && !solving && frame && frame->snapshot && !frame->scores);
  gtk_stack_set_visible_child_name(self->run_buttons, opening || solving ? "cancel" : "match");
  gtk_widget_set_visible(GTK_WIDGET(self->run_buttons), opening || run);
  gtk_spinner_set_spinning(self->spinner, opening || (solving && !cp_run_is_held(run)));
}

void
cp_window_init_running(CpWindow *self)
{
  static const GActionEntry actions[] = {
      {"match", match},
      {"cancel", cancel},
      {"play-pause", play_pause},
      {"step-back", step_back},
      {"step-forward", step_forward},
      {"go-to-start", go_to_start},
      {"skip-to-end", skip_to_end},
      {"recover", recover},
      {"select", select_pair, "(uu)"},
      {"select-next", select_next, "i"},
      {"deselect", deselect},
      {"fit", fit},
  };

  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  cp_signal_follow(self->session, "inputs-changed", cp_window_update_playback, self);
  cp_signal_follow(self->session, "opening-changed", cp_window_update_playback, self);
  cp_signal_follow(get_timeline(self), "changed", cp_window_update_playback, self);
  cp_signal_follow(get_timeline(self), "frame-changed", cp_window_update_playback, self);
  cp_window_update_playback(self);
}
