/* The size and arrangement that the next window starts with. */
#include "cp-window-private.h"

/* Runs only if no handler has kept the window open. */
static gboolean
on_close_request(CpWindow *self)
{
  g_autoptr(GSettings) batch = g_settings_new(CP_APP_ID);
  gboolean was_dragged;
  int width;
  int height;

  g_settings_delay(batch);
  g_object_get(self->columns, "position-set", &was_dragged, NULL);
  gtk_window_get_default_size(GTK_WINDOW(self), &width, &height);
  if (!cp_window_get_flag(self, "present")) {
    g_settings_set(batch, "window-size", "(ii)", width, height);
    g_settings_set_boolean(batch, "window-maximized", gtk_window_is_maximized(GTK_WINDOW(self)));
    g_settings_set_boolean(batch, "show-settings", adw_flap_get_reveal_flap(self->flap));
    g_settings_set_int(batch, "graphs-width",
                       was_dragged ? gtk_paned_get_position(self->columns) : -1);
  }
  g_settings_apply(batch);
  return FALSE;
}

void
cp_window_init_state(CpWindow *self)
{
  int width;
  int height;

  g_settings_get(self->preferences, "window-size", "(ii)", &width, &height);
  gtk_window_set_default_size(GTK_WINDOW(self), MAX(width, -1), MAX(height, -1));
  if (g_settings_get_boolean(self->preferences, "window-maximized"))
    gtk_window_maximize(GTK_WINDOW(self));
  adw_flap_set_reveal_flap(self->flap, g_settings_get_boolean(self->preferences, "show-settings"));
  gtk_paned_set_position(self->columns, g_settings_get_int(self->preferences, "graphs-width"));
  g_signal_connect(self, "close-request", G_CALLBACK(on_close_request), NULL);
}
