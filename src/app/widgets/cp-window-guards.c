#include "cp-window-guards.h"

/* GTK moves the focus off a hidden widget after the next frame, and never lets go of that widget if
 * more around the focus is hidden by then. */
static void
drop_focus(GtkWidget *widget)
{
  GtkRoot *root = gtk_widget_get_root(widget);

  if (root && gtk_root_get_focus(root) == widget && gtk_widget_get_mapped(GTK_WIDGET(root)))
    gtk_root_set_focus(root, NULL);
}

static void
on_focus_moved(GtkWindow *window)
{
  GtkWidget *widget = gtk_window_get_focus(window);

  if (widget) {
    g_signal_handlers_disconnect_by_func(widget, drop_focus, NULL);
    g_signal_connect(widget, "unmap", G_CALLBACK(drop_focus), NULL);
  }
}

/* One that is open as its window closes would be held by its grab for ever. */
static void
close_popovers(GtkWidget *widget)
{
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    close_popovers(child);
  if (GTK_IS_POPOVER(widget) && gtk_widget_get_visible(widget)) {
    gtk_root_set_focus(gtk_widget_get_root(widget), NULL);
    gtk_widget_hide(widget);
  }
}

/* On X11, a window that was already hidden would be asked for its size after it is freed. */
static void
hide_surface(GtkNative *window)
{
  gdk_surface_hide(gtk_native_get_surface(window));
}

static void
on_windows_changed(GListModel *windows, guint position, guint removed, guint added)
{
  for (guint i = position; i < position + added; i++) {
    g_autoptr(GtkWindow) window = g_list_model_get_item(windows, i);

    g_signal_connect(window, "notify::focus-widget", G_CALLBACK(on_focus_moved), NULL);
    g_signal_connect(window, "unmap", G_CALLBACK(close_popovers), NULL);
    g_signal_connect(window, "unrealize", G_CALLBACK(hide_surface), NULL);
  }
}

void
cp_guard_windows(void)
{
  g_signal_connect(gtk_window_get_toplevels(), "items-changed", G_CALLBACK(on_windows_changed),
                   NULL);
}
