/* The actions that run a match and play it back. */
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

static gboolean
is_solving(CpSession *session)
{
  CpRun *run = cp_session_get_run(session);

  return run && (cp_run_get_state(run) == CP_RUN_WORKING || cp_run_is_recovering(run));
}

/* An export goes last, since it was asked for more deliberately. */
static void
cancel(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CpSession *session = CP_WINDOW(data)->session;

  if (cp_session_is_opening(session) || is_solving(session))
    cp_session_cancel(session);
  else
    g_action_group_activate_action(data, "cancel-export", NULL);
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

void
cp_window_update_playback(CpWindow *self)
{
  static const char *const playback[] = {"play-pause", "step-back", "step-forward", "go-to-start"};
  CpRun *run = cp_session_get_run(self->session);
  const CpFrame *frame = cp_session_get_frame(self->session);
  gboolean opening = cp_session_is_opening(self->session);
  gboolean solving = is_solving(self->session);
  gboolean exporting = cp_window_is_exporting(self);
  gboolean is_busy = opening || solving || exporting;

  for (guint i = 0; i < G_N_ELEMENTS(playback); i++)
    cp_window_enable_action(self, playback[i], run && !self->is_proofreading);
  cp_window_enable_action(self, "skip-to-end", run != NULL);
  cp_window_enable_action(self, "match", cp_session_has_pair(self->session));
  cp_window_enable_action(self, "cancel", is_busy);
  cp_window_enable_action(self, "recover",
                          run && !solving && frame && frame->snapshot && !frame->scores);
  gtk_stack_set_visible_child_name(self->run_buttons, is_busy ? "cancel" : "match");
  gtk_widget_set_visible(GTK_WIDGET(self->run_buttons), is_busy || run);
  gtk_spinner_set_spinning(self->spinner,
                           opening || exporting || (solving && !cp_run_is_held(run)));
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
  };

  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  cp_signal_follow(self->session, "inputs-changed", cp_window_update_playback, self);
  cp_signal_follow(self->session, "opening-changed", cp_window_update_playback, self);
  cp_signal_follow(get_timeline(self), "changed", cp_window_update_playback, self);
  cp_signal_follow(get_timeline(self), "frame-changed", cp_window_update_playback, self);
  cp_window_update_playback(self);
}
