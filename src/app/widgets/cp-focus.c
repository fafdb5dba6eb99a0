#include "cp-focus.h"

static void
on_unmap(GtkWidget *widget)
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
    g_signal_handlers_disconnect_by_func(widget, on_unmap, NULL);
    g_signal_connect(widget, "unmap", G_CALLBACK(on_unmap), NULL);
  }
}

static void
on_windows_changed(GListModel *windows, guint position, guint removed, guint added)
{
  for (guint i = position; i < position + added; i++) {
    g_autoptr(GtkWindow) window = g_list_model_get_item(windows, i);

    g_signal_connect(window, "notify::focus-widget", G_CALLBACK(on_focus_moved), NULL);
  }
}

void
cp_focus_guard_windows(void)
{
  g_signal_connect(gtk_window_get_toplevels(), "items-changed", G_CALLBACK(on_windows_changed),
                   NULL);
}
