#include "cp-widgets.h"

#include "cp-signal.h"

#include <glib/gi18n.h>

#define TOAST_KEY "cp-toast"

void
cp_label_printf(GtkLabel *label, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  gtk_label_set_text(label, text);
}

void
cp_facts_add(GtkGrid *grid, const char *title, const char *format, ...)
{
  GtkWidget *last = gtk_widget_get_last_child(GTK_WIDGET(grid));
  GtkWidget *text = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE,
                                 "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 40, NULL);
  int row = -1;
  va_list arguments;

  va_start(arguments, format);
  g_autofree char *value = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  gtk_label_set_text(GTK_LABEL(text), value);
  if (last)
    gtk_grid_query_child(grid, last, NULL, &row, NULL, NULL);
  if (title) {
    GtkWidget *name =
        g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "yalign", 0.0, NULL);

    gtk_widget_add_css_class(name, "dim-label");
    gtk_grid_attach(grid, name, 0, row + 1, 1, 1);
  }
  gtk_grid_attach(grid, text, title ? 1 : 0, row + 1, title ? 1 : 2, 1);
}

void
cp_facts_clear(GtkGrid *grid)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child(GTK_WIDGET(grid))))
    gtk_grid_remove(grid, child);
}

void
cp_box_clear(GtkBox *box)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child(GTK_WIDGET(box))))
    gtk_box_remove(box, child);
}

void
cp_widget_set_name(gpointer widget, const char *name)
{
  gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void
cp_widget_set_style(gpointer widget, const char *css_class, gboolean is_set)
{
  (is_set ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(widget, css_class);
}

char *
cp_message_for_window(const char *message)
{
  g_autofree char *valid = g_utf8_make_valid(message, -1);
  g_autoptr(GRegex) aside = g_regex_new(" \\(--[a-z][^)]*\\)", 0, 0, NULL);

  return g_regex_replace_literal(aside, valid, -1, 0, "", 0, NULL);
}

/* An answer may close the parent while the dialog is still in use, and GTK would then keep a
 * pointer to the parent that is gone. */
static void
leave_parent(GtkWindow *dialog)
{
  gtk_window_set_transient_for(dialog, NULL);
}

AdwMessageDialog *
cp_show_error(GtkWidget *widget, const char *heading, const char *body)
{
  g_autofree char *text = cp_message_for_window(body);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(
      adw_message_dialog_new(GTK_WINDOW(gtk_widget_get_root(widget)), heading, text));

  adw_message_dialog_add_response(dialog, "close", _("_Close"));
  gtk_window_set_destroy_with_parent(GTK_WINDOW(dialog), TRUE);
  g_signal_connect(dialog, "unrealize", G_CALLBACK(leave_parent), NULL);
  gtk_window_present(GTK_WINDOW(dialog));
  return dialog;
}

static void
forget_toast(GObject *overlay)
{
  g_object_set_data(overlay, TOAST_KEY, NULL);
}

/* Adding a toast that is on show restarts its time. Dismissing one for another would crash
 * libadwaita 1.2 whenever the one before was still sliding away. */
AdwToast *
cp_show_toast(AdwToastOverlay *overlay, const char *text)
{
  g_autofree char *markup = g_markup_escape_text(text, -1);
  AdwToast *toast = g_object_get_data(G_OBJECT(overlay), TOAST_KEY);

  if (toast) {
    g_object_set(g_object_ref(toast), "title", markup, "button-label", NULL, "action-name", NULL,
                 NULL);
  } else {
    toast = adw_toast_new(markup);
    g_object_set_data(G_OBJECT(overlay), TOAST_KEY, toast);
    cp_signal_follow(toast, "dismissed", forget_toast, overlay);
  }
  adw_toast_overlay_add_toast(overlay, toast);
  return toast;
}

gboolean
cp_spin_show_short(GtkSpinButton *spin)
{
  g_autofree char *text = g_strdup_printf("%g", gtk_spin_button_get_value(spin));

  gtk_editable_set_text(GTK_EDITABLE(spin), text);
  return TRUE;
}
