#include "cp-widgets.h"

#include "cp-signal.h"

#include <glib/gi18n.h>

#define TOAST_KEY "cp-toast"
#define TOAST_REST_MS 400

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

GMenu *
cp_menu_find(const char *id)
{
  return gtk_application_get_menu_by_id(GTK_APPLICATION(g_application_get_default()), id);
}

void
cp_menu_attach(GtkWidget *menu_button, const char *id)
{
  gtk_menu_button_set_menu_model(GTK_MENU_BUTTON(menu_button), G_MENU_MODEL(cp_menu_find(id)));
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

AdwMessageDialog *
cp_show_error(GtkWidget *widget, const char *heading, const char *body)
{
  g_autofree char *text = cp_message_for_window(body);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(
      adw_message_dialog_new(GTK_WINDOW(gtk_widget_get_root(widget)), heading, text));

  adw_message_dialog_add_response(dialog, "close", _("_Close"));
  gtk_window_set_destroy_with_parent(GTK_WINDOW(dialog), TRUE);
  gtk_window_present(GTK_WINDOW(dialog));
  return dialog;
}

/* libadwaita 1.2 frees a toast that is still sliding in if it slides out sooner, which it does when
 * it came while another was leaving. So an overlay has one toast, and rests after each. */
typedef struct {
  AdwToastOverlay *overlay;
  AdwToast *toast;
  guint resting; /* a timeout */
} Toaster;

static void
toaster_free(gpointer data)
{
  Toaster *toaster = data;

  g_clear_handle_id(&toaster->resting, g_source_remove);
  g_clear_object(&toaster->toast);
  g_free(toaster);
}

/* Adding a toast that is on show restarts its time. */
static void
serve_toast(gpointer data)
{
  Toaster *toaster = data;

  toaster->resting = 0;
  if (toaster->toast && gtk_widget_get_root(GTK_WIDGET(toaster->overlay)))
    adw_toast_overlay_add_toast(toaster->overlay, g_object_ref(toaster->toast));
}

static void
on_toast_dismissed(GObject *overlay)
{
  Toaster *toaster = g_object_get_data(overlay, TOAST_KEY);

  g_clear_object(&toaster->toast);
  g_clear_handle_id(&toaster->resting, g_source_remove);
  toaster->resting = g_timeout_add_once(TOAST_REST_MS, serve_toast, toaster);
}

AdwToast *
cp_show_toast(AdwToastOverlay *overlay, const char *text)
{
  g_autofree char *markup = g_markup_escape_text(text, -1);
  Toaster *toaster = g_object_get_data(G_OBJECT(overlay), TOAST_KEY);

  if (!toaster) {
    toaster = g_memdup2(&(Toaster){overlay}, sizeof *toaster);
    g_object_set_data_full(G_OBJECT(overlay), TOAST_KEY, toaster, toaster_free);
  }
  if (toaster->toast) {
    g_object_set(toaster->toast, "title", markup, "button-label", NULL, "action-name", NULL, NULL);
  } else {
    toaster->toast = adw_toast_new(markup);
    cp_signal_follow(toaster->toast, "dismissed", on_toast_dismissed, overlay);
  }
  if (!toaster->resting)
    serve_toast(toaster);
  return toaster->toast;
}

gboolean
cp_spin_show_short(GtkSpinButton *spin)
{
  g_autofree char *text = g_strdup_printf("%g", gtk_spin_button_get_value(spin));

  gtk_editable_set_text(GTK_EDITABLE(spin), text);
  return TRUE;
}
