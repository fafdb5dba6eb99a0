/* Presentation mode, and the keys of a clicker. */
#include "cp-signal.h"
#include "cp-widgets.h"
#include "cp-window-private.h"

/* Widgets with this style class are hidden from an audience. */
#define CLUTTER_CLASS "clutter"
#define HIDDEN_KEY "cp-hidden-as-clutter"
/* Of the width, for the graphs, so that large numbers still fit in the heatmap's cells. */
#define PRESENTED_GRAPHS 0.57

static void
hide_clutter(GtkWidget *widget, gboolean hidden)
{
  if (hidden ? gtk_widget_has_css_class(widget, CLUTTER_CLASS) && gtk_widget_get_visible(widget)
             : g_object_get_data(G_OBJECT(widget), HIDDEN_KEY) != NULL) {
    g_object_set_data(G_OBJECT(widget), HIDDEN_KEY, GINT_TO_POINTER(hidden));
    gtk_widget_set_visible(widget, !hidden);
  }
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    hide_clutter(child, hidden);
}

static gboolean
is_presenting(CpWindow *self)
{
  return cp_window_get_flag(self, "present");
}

static void
share_width(CpWindow *self)
{
  int width = gtk_widget_get_width(GTK_WIDGET(self));

  gtk_paned_set_position(self->columns, is_presenting(self) ? (int)(PRESENTED_GRAPHS * width) : -1);
}

static void
present(GSimpleAction *action, GVariant *state, gpointer data)
{
  CpWindow *self = data;
  gboolean presenting = g_variant_get_boolean(state);

  g_simple_action_set_state(action, state);
  if (presenting)
    cp_window_set_proofreading(self, FALSE);
  cp_widget_set_style(self, "presenting", presenting); /* pictures follow the larger font */
  hide_clutter(GTK_WIDGET(self), presenting);
  cp_window_update_lesson_view(self);
  share_width(self);
  g_object_set(self, "fullscreened", presenting, NULL);
  if (presenting) {
    adw_flap_set_reveal_flap(self->flap, FALSE);
    gtk_widget_grab_focus(GTK_WIDGET(self->timeline_bar));
  }
}

/* A clicker's keys must work wherever the focus is. */
static gboolean
on_key_pressed(CpWindow *self, guint key)
{
  gboolean in_lesson = cp_lesson_player_get_lesson(self->player) != NULL;
  const char *action = NULL;

  if (key == GDK_KEY_Escape && is_presenting(self))
    action = "present";
  else if (key == GDK_KEY_Page_Down && (in_lesson || is_presenting(self)))
    action = in_lesson ? "next-caption" : "step-forward";
  else if (key == GDK_KEY_Page_Up && (in_lesson || is_presenting(self)))
    action = in_lesson ? "previous-caption" : "step-back";
  if (action)
    g_action_group_activate_action(G_ACTION_GROUP(self), action, NULL);
  return action != NULL;
}

void
cp_window_init_presenting(CpWindow *self)
{
  static const GActionEntry actions[] = {{"present", NULL, NULL, "false", present}};
  GtkEventController *keys = gtk_event_controller_key_new();

  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  gtk_event_controller_set_name(keys, "clicker");
  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
  cp_signal_follow(keys, "key-pressed", on_key_pressed, self);
  gtk_widget_add_controller(GTK_WIDGET(self), keys);
}
