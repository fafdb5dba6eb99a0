/* The proofreading layout, the actions that give verdicts, and undo. */
#include "cp-signal.h"
#include "cp-window-private.h"

#include <glib/gi18n.h>

static void
update_actions(CpWindow *self)
{
  static const char *const on_selection[] = {"accept", "choose", "no-partner", "clear-verdicts",
                                             "edit-note"};
  CpHistory *history = cp_session_get_history(self->session);
  CpRun *run = cp_session_get_run(self->session);
  const CpMatching *checked = cp_session_get_checked(self->session);
  /* A result that arrived between a look and a key would put the verdict on another pair. */
  gboolean is_steady = checked && run && cp_run_get_state(run) != CP_RUN_WORKING;
  guint pair[CP_N_SIDES];
  gboolean selected = self->is_proofreading && is_steady &&
                      cp_session_get_shown_matching(self->session) == checked &&
                      cp_session_get_focus(self->session, CP_FOCUS_SELECTED, pair);

  for (guint i = 0; i < G_N_ELEMENTS(on_selection); i++)
    cp_window_enable_action(self, on_selection[i], selected);
  cp_window_enable_action(self, "forbid",
                          selected && pair[CP_SIDE_A] != CP_NONE && pair[CP_SIDE_B] != CP_NONE);
  cp_window_enable_action(self, "next-pair", self->is_proofreading);
  cp_window_enable_action(self, "sort-pairs", self->is_proofreading);
  cp_window_enable_action(self, "solve-again", is_steady);
  cp_window_enable_action(self, "proofread", cp_session_has_pair(self->session));
  cp_window_enable_action(self, "find", cp_session_has_pair(self->session));
  cp_window_enable_action(self, "undo", cp_history_get_undo_label(history) != NULL);
  cp_window_enable_action(self, "redo", cp_history_get_redo_label(history) != NULL);
}

static void
arrange(CpWindow *self)
{
  gboolean shows_scores = !self->is_proofreading || cp_window_get_flag(self, "show-scores");

  gtk_widget_set_visible(GTK_WIDGET(self->pair_table), self->is_proofreading);
  gtk_widget_set_visible(GTK_WIDGET(self->timeline_bar), !self->is_proofreading);
  gtk_widget_set_visible(GTK_WIDGET(self->heatmap), shows_scores);
  gtk_widget_set_vexpand(GTK_WIDGET(self->inspector), self->is_proofreading);
  cp_inspector_show_tools(self->inspector, self->is_proofreading);
  cp_summary_bar_offer_solving(self->summary, !self->is_proofreading);
}

void
cp_window_set_proofreading(CpWindow *self, gboolean proofreading)
{
  GAction *action = g_action_map_lookup_action(G_ACTION_MAP(self), "proofread");

  self->is_proofreading = proofreading;
  g_simple_action_set_state(G_SIMPLE_ACTION(action), g_variant_new_boolean(proofreading));
  if (proofreading)
    cp_timeline_skip_to_end(cp_session_get_timeline(self->session));
  arrange(self);
  update_actions(self);
  cp_window_update_playback(self);
  if (proofreading)
    cp_pair_table_focus_rows(self->pair_table);
  else
    gtk_widget_grab_focus(GTK_WIDGET(self->timeline_bar));
}

static void
change_proofreading(GSimpleAction *action, GVariant *state, gpointer data)
{
  cp_window_set_proofreading(data, g_variant_get_boolean(state));
}

static void
change_scores(GSimpleAction *action, GVariant *state, gpointer data)
{
  g_simple_action_set_state(action, state);
  arrange(data);
}

static CpVerdict
get_selected(CpWindow *self, CpVerdictKind kind)
{
  guint pair[CP_N_SIDES];

  cp_session_get_focus(self->session, CP_FOCUS_SELECTED, pair);
  return (CpVerdict){pair[CP_SIDE_A], pair[CP_SIDE_B], kind};
}

static void
tell_of_overruling(CpWindow *self, CpVerdict verdict)
{
  const CpReview *review = cp_session_get_review(self->session);
  guint holder = verdict.b != CP_NONE ? review->ruled[CP_SIDE_B][verdict.b] : CP_UNKNOWN;

  if (holder == verdict.a || holder == CP_NONE || holder == CP_UNKNOWN)
    return;

  g_autofree char *text =
      g_strdup_printf(_("“%s” lost its pin to “%s”"),
                      cp_session_get_graph(self->session, CP_SIDE_A)->labels[holder],
                      cp_session_get_graph(self->session, CP_SIDE_B)->labels[verdict.b]);
  cp_window_show_toast(self, text);
}

/* Goes on first, since the verdict may take this row out of the list. */
static void
settle(CpWindow *self, CpVerdict verdict, const char *label)
{
  if (verdict.a == CP_NONE || verdict.b == CP_NONE)
    verdict.kind = CP_VERDICT_NO_PARTNER;
  tell_of_overruling(self, verdict);
  cp_pair_table_step(self->pair_table, 1);
  cp_session_rule(self->session, &verdict, 1, label);
}

static void
accept_pair(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  settle(data, get_selected(data, CP_VERDICT_PIN), _("Accept"));
}

static void
choose(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CpVerdict selected = get_selected(data, CP_VERDICT_PIN);
  guint index = g_variant_get_int32(parameter) - 1;
  CpChoice choices[CP_N_ALTERNATIVES];

  if (index < cp_session_list_choices(CP_WINDOW(data)->session, selected.a, selected.b, choices))
    settle(data, (CpVerdict){choices[index].a, choices[index].b, CP_VERDICT_PIN},
           _("Choose an Alternative"));
}

static void
leave_alone(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CpVerdict verdict = get_selected(data, CP_VERDICT_NO_PARTNER);

  if (verdict.a != CP_NONE)
    verdict.b = CP_NONE;
  settle(data, verdict, _("No Partner"));
}

/* Stays with the vertex, which still needs a partner. */
static void
forbid(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CpVerdict verdict = get_selected(data, CP_VERDICT_FORBID);

  cp_session_rule(CP_WINDOW(data)->session, &verdict, 1, _("Forbid"));
}

static void
clear_verdicts(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CpVerdict verdict = get_selected(data, CP_VERDICT_PIN);

  cp_session_clear_verdicts(CP_WINDOW(data)->session, verdict.a,
                            verdict.a == CP_NONE ? verdict.b : CP_NONE);
}

static void
next_pair(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cp_pair_table_step(CP_WINDOW(data)->pair_table, g_variant_get_int32(parameter));
}

static void
sort_pairs(GSimpleAction *action, GVariant *reverses, gpointer data)
{
  cp_pair_table_sort(CP_WINDOW(data)->pair_table, g_variant_get_boolean(reverses));
}

static void
edit_note(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cp_inspector_focus_note(CP_WINDOW(data)->inspector);
}

static void
focus_pairs(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cp_pair_table_focus_rows(CP_WINDOW(data)->pair_table);
}

static void
find(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cp_window_set_proofreading(data, TRUE);
  cp_pair_table_focus_search(CP_WINDOW(data)->pair_table);
}

static void
on_solved_again(CpWindow *self, CpRun *run)
{
  const CpResult *result = cp_session_get_result(self->session);
  guint n_moved = 0;

  g_signal_handlers_disconnect_by_func(run, on_solved_again, self);
  if (!result || result != cp_run_get_result(run))
    return;
  for (guint u = 0; u < result->a->n_vertices; u++)
    n_moved += cp_session_describe(self->session, u, result->final.vertices->of_a[u]).has_moved &&
               cp_session_get_review(self->session)->ruled[CP_SIDE_A][u] == CP_UNKNOWN;

  g_autofree char *text =
      g_strdup_printf(ngettext("Solved again: %'u unchecked pair moved",
                               "Solved again: %'u unchecked pairs moved", n_moved),
                      n_moved);
  cp_window_show_toast(self, text);
}

static void
solve_again(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CpWindow *self = data;

  cp_session_solve_again(self->session);
  cp_signal_follow(cp_session_get_run(self->session), "ended", on_solved_again, self);
}

static void
travel(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CpHistory *history = cp_session_get_history(CP_WINDOW(data)->session);
  gboolean back = g_str_equal(g_action_get_name(G_ACTION(action)), "undo");
  g_autofree char *text =
      back ? g_strdup_printf(_("Undone: %s"), cp_history_get_undo_label(history))
           : g_strdup_printf(_("Redone: %s"), cp_history_get_redo_label(history));

  (back ? cp_history_undo : cp_history_redo)(history);
  cp_window_show_toast(data, text);
}

static void
on_inputs_changed(CpWindow *self)
{
  if (self->is_proofreading && !cp_session_has_pair(self->session))
    cp_window_set_proofreading(self, FALSE);
}

/* Nobody watches a run play while its timeline is hidden. */
static void
on_frame_changed(CpWindow *self)
{
  if (self->is_proofreading && !cp_session_get_frame(self->session))
    cp_timeline_skip_to_end(cp_session_get_timeline(self->session));
  update_actions(self);
}

void
cp_window_init_proofreading(CpWindow *self)
{
  static const GActionEntry actions[] = {
      {"proofread", NULL, NULL, "false", change_proofreading},
      {"show-scores", NULL, NULL, "false", change_scores},
      {"accept", accept_pair},
      {"choose", choose, "i"},
      {"forbid", forbid},
      {"no-partner", leave_alone},
      {"clear-verdicts", clear_verdicts},
      {"next-pair", next_pair, "i"},
      {"sort-pairs", sort_pairs, "b"},
      {"edit-note", edit_note},
      {"focus-pairs", focus_pairs},
      {"find", find},
      {"solve-again", solve_again},
      {"undo", travel},
      {"redo", travel},
  };

  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  cp_signal_follow(self->session, "inputs-changed", on_inputs_changed, self);
  cp_signal_follow(self->session, "review-changed", update_actions, self);
  cp_signal_follow(cp_session_get_timeline(self->session), "frame-changed", on_frame_changed, self);
  cp_signal_follow(cp_session_get_history(self->session), "changed", update_actions, self);
  cp_signal_follow(cp_session_get_selection(self->session), "changed::selected", update_actions,
                   self);
  arrange(self);
  update_actions(self);
}

/* Bindings rather than accelerators, so that an entry with the focus gets the key first. */
void
cp_window_bind_proofreading_keys(GtkWidgetClass *widget_class)
{
  static const struct {
    guint key;
    const char *action;
  } keys[] = {
      {GDK_KEY_a, "win.accept"},      {GDK_KEY_x, "win.forbid"},
      {GDK_KEY_0, "win.no-partner"},  {GDK_KEY_KP_0, "win.no-partner"},
      {GDK_KEY_c, "win.edit-note"},   {GDK_KEY_BackSpace, "win.clear-verdicts"},
      {GDK_KEY_s, "win.solve-again"},
  };

  for (guint i = 0; i < G_N_ELEMENTS(keys); i++)
    gtk_widget_class_add_binding_action(widget_class, keys[i].key, 0, keys[i].action, NULL);
  for (int i = 1; i <= CP_N_ALTERNATIVES; i++) {
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_0 + i, 0, "win.choose", "i", i);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_KP_0 + i, 0, "win.choose", "i", i);
  }
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_n, 0, "win.next-pair", "i", 1);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_p, 0, "win.next-pair", "i", -1);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_o, 0, "win.sort-pairs", "b", FALSE);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_o, GDK_SHIFT_MASK, "win.sort-pairs",
                                      "b", TRUE);
}
