#include "cp-window-guards.h"

/* GTK moves the focus off a hidden widget after the next frame, and never lets go of that widget if
 * more around the focus is hidden by then. */
static void
drop_focus(GtkWidget *widget)
{
  GtkRoot *root = gtk_widget_get_root(widget);

  if (root && gtk_root_get_focus(root) == widget &&
      (gtk_widget_get_mapped(GTK_WIDGET(root)) || GTK_IS_POPOVER(gtk_widget_get_native(widget))))
    gtk_root_set_focus(root, NULL);
}

/* A popover that is open as its parent goes would be held by its grab for ever. */
static gboolean
on_unmap(GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer data)
{
  GtkWidget *widget = g_value_get_object(values);

  drop_focus(widget);
  if (GTK_IS_POPOVER(widget))
    gtk_widget_hide(widget);
  return TRUE;
}

static gboolean
on_unrealize(GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer data)
{
  gpointer widget = g_value_get_object(values);

  if (!GTK_IS_WINDOW(widget))
    return TRUE;
  /* An answer may close a dialog's parent while the dialog is still in use, and GTK would then keep
   * a pointer to the parent that is gone. */
  gtk_window_set_transient_for(widget, NULL);
  /* On X11, a window that was already hidden would be asked for its size after it is freed. */
  gdk_surface_hide(gtk_native_get_surface(widget));
  return TRUE;
}

void
cp_guard_windows(void)
{
  g_autoptr(GTypeClass) widgets = g_type_class_ref(GTK_TYPE_WIDGET); /* which makes the signals */

  g_signal_add_emission_hook(g_signal_lookup("unmap", GTK_TYPE_WIDGET), 0, on_unmap, NULL, NULL);
  g_signal_add_emission_hook(g_signal_lookup("unrealize", GTK_TYPE_WIDGET), 0, on_unrealize, NULL,
                             NULL);
}
