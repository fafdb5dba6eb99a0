/* The actions that generate, sweep, draw and edit graphs. */
#include "cp-generate-dialog.h"
#include "cp-signal.h"
#include "cp-sweep-window.h"
#include "cp-what-if.h"
#include "cp-window-private.h"

static void
generate(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cp_generate_dialog_show(data, CP_WINDOW(data)->session, &CP_WINDOW(data)->recipe);
}

static void
sweep(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CpWindow *self = data;

  cp_sweep_window_show(data, &self->recipe, cp_session_get_graph(self->session, CP_SIDE_A));
}

static void
draw(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cp_what_if_start_drawing(CP_WINDOW(data)->session,
                           g_str_equal(g_variant_get_string(parameter, NULL), "directed"));
}

static void
copy_a_to_b(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cp_what_if_copy_a_to_b(CP_WINDOW(data)->session);
}

static void
set_editing(GSimpleAction *action, GVariant *state, gpointer data)
{
  g_simple_action_set_state(action, state);
  gtk_widget_set_visible(GTK_WIDGET(CP_WINDOW(data)->what_if), g_variant_get_boolean(state));
}

static void
edit_by_name(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  g_action_group_change_action_state(data, "what-if", g_variant_new_boolean(TRUE));
  cp_what_if_bar_ask_for_names(CP_WINDOW(data)->what_if);
}

static void
on_inputs_changed(CpWindow *self)
{
  const CpGraph *a = cp_session_get_graph(self->session, CP_SIDE_A);
  const CpGraph *b = cp_session_get_graph(self->session, CP_SIDE_B);

  cp_window_enable_action(self, "what-if", a && b);
  cp_window_enable_action(self, "edit-by-name", a && b);
  cp_window_enable_action(self, "copy-a-to-b", a && b && a->n_vertices > 0);
}

/* Two empty graphs are there to be drawn on. Any other new work ends the editing. */
static void
on_work_begun(CpWindow *self)
{
  const CpGraph *a = cp_session_get_graph(self->session, CP_SIDE_A);
  const CpGraph *b = cp_session_get_graph(self->session, CP_SIDE_B);

  if (gtk_widget_get_visible(GTK_WIDGET(self->what_if)))
    g_action_group_activate_action(G_ACTION_GROUP(self), "fit", NULL);
  g_action_group_change_action_state(
      G_ACTION_GROUP(self), "what-if",
      g_variant_new_boolean(a && b && a->n_vertices + b->n_vertices == 0));
}

void
cp_window_init_experiments(CpWindow *self)
{
  static const GActionEntry actions[] = {
      {"generate", generate},
      {"sweep", sweep},
      {"draw", draw, "s"},
      {"copy-a-to-b", copy_a_to_b},
      {"edit-by-name", edit_by_name},
      {"what-if", NULL, NULL, "false", set_editing},
  };

  self->recipe = cp_recipe_usual(CP_FAMILY_ERDOS_RENYI);
  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  cp_what_if_bar_attach(self->what_if, self->session, self->pair_view);
  cp_signal_follow(self->session, "inputs-changed", on_inputs_changed, self);
  cp_signal_follow(self->session, "replaced", on_work_begun, self);
  on_inputs_changed(self);
}
