#include "cp-widgets.h"

#include "cp-signal.h"

#include <glib/gi18n.h>

#define CHOICE_KEY "cp-choice"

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

char *
cp_file_dup_location(GFile *file)
{
  char *path = g_file_get_path(file);

  return path ? path : g_file_get_uri(file);
}

typedef struct {
  GtkFileChooserNative *chooser;
  CpChosenFunc chosen;
  gpointer data;
  guint show_source;
} Choice;

static void
choice_free(gpointer data)
{
  Choice *choice = data;

  g_clear_handle_id(&choice->show_source, g_source_remove);
  gtk_native_dialog_destroy(GTK_NATIVE_DIALOG(choice->chooser));
  g_object_unref(choice->chooser);
  g_free(choice);
}

static void
on_response(GObject *widget, int response)
{
  Choice *choice = g_object_steal_data(widget, CHOICE_KEY);
  g_autoptr(GListModel) files = gtk_file_chooser_get_files(GTK_FILE_CHOOSER(choice->chooser));
  guint n_files = g_list_model_get_n_items(files);
  g_auto(GStrv) paths = g_new0(char *, n_files + 1);

  for (guint i = 0; i < n_files; i++) {
    g_autoptr(GFile) file = g_list_model_get_item(files, i);

    paths[i] = cp_file_dup_location(file);
  }
  if (response == GTK_RESPONSE_ACCEPT && n_files > 0)
    choice->chosen(widget, (const char *const *)paths, choice->data);
  choice_free(choice);
}

static void
show_chooser(gpointer data)
{
  Choice *choice = data;

  choice->show_source = 0;
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(choice->chooser));
}

GtkFileChooser *
cp_choose_file(GtkWidget *widget, const char *title, GtkFileChooserAction action,
               CpChosenFunc chosen, gpointer data)
{
  Choice *choice = g_new(Choice, 1);

  *choice = (Choice){gtk_file_chooser_native_new(title, GTK_WINDOW(gtk_widget_get_root(widget)),
                                                 action, NULL, NULL),
                     chosen, data, g_idle_add_once(show_chooser, choice)};
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(choice->chooser), TRUE);
  g_object_set_data_full(G_OBJECT(widget), CHOICE_KEY, choice, choice_free);
  cp_signal_follow(choice->chooser, "response", on_response, widget);
  return GTK_FILE_CHOOSER(choice->chooser);
}

void
cp_choose_export(GtkWidget *widget, const char *name, CpChosenFunc chosen, gpointer data)
{
  gtk_file_chooser_set_current_name(
      cp_choose_file(widget, _("Export"), GTK_FILE_CHOOSER_ACTION_SAVE, chosen, data), name);
}

gboolean
cp_spin_show_short(GtkSpinButton *spin)
{
  g_autofree char *text = g_strdup_printf("%g", gtk_spin_button_get_value(spin));

  gtk_editable_set_text(GTK_EDITABLE(spin), text);
  return TRUE;
}
