#include "cp-file-chooser.h"

#include "cp-signal.h"

#include <glib/gi18n.h>

#define CHOICE_KEY "cp-choice"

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
