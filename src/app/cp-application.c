#include "cp-application.h"

#include "collection/cp-collection-opening.h"
#include "cp-about.h"
#include "cp-file-chooser.h"
#include "cp-job.h"
#include "cp-style.h"
#include "cp-window-guards.h"
#include "cp-window.h"

#include <glib/gi18n.h>

static const struct {
  const char *action;
  const char *keys;
} accelerators[] = {
    {"win.open-graphs", "<Control>o"},  {"win.open-folder", "<Control><Shift>o"},
    {"win.close-graphs", "<Control>w"}, {"win.export-pairs::csv", "<Control>e"},
    {"win.save", "<Control>s"},         {"win.save-as", "<Control><Shift>s"},
    {"win.undo", "<Control>z"},         {"win.redo", "<Control><Shift>z"},
    {"win.generate", "<Control>g"},     {"win.what-if", "<Control>d"},
    {"win.edit-by-name", "<Control>k"}, {"win.proofread", "<Control>r"},
    {"win.find", "<Control>f"},         {"win.match", "<Control>Return"},
    {"win.cancel", "<Control>period"},  {"win.show-settings", "F9"},
    {"win.show-view(0)", "<Control>1"}, {"win.show-view(1)", "<Control>2"},
    {"win.show-view(2)", "<Control>3"}, {"win.show-view(3)", "<Control>4"},
    {"win.morph", "<Control>m"},        {"win.present", "F5"},
    {"win.explain", "<Control>i"},      {"win.half-steps", "<Control>h"},
    {"win.fit", "<Control>0"},          {"win.select-next(1)", "<Alt>Down"},
    {"win.select-next(-1)", "<Alt>Up"}, {"window.close", "<Control>q"},
};

static void
show_about(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cp_about_show(gtk_application_get_active_window(data));
}

static void
on_startup(GtkApplication *application)
{
  static const GActionEntry actions[] = {{"about", show_about}};

  cp_style_define_colors();
  cp_guard_windows();
  gtk_window_set_default_icon_name(CP_APP_ID);
  g_action_map_add_action_entries(G_ACTION_MAP(application), actions, G_N_ELEMENTS(actions),
                                  application);
  for (guint i = 0; i < G_N_ELEMENTS(accelerators); i++)
    gtk_application_set_accels_for_action(application, accelerators[i].action,
                                          (const char *[]){accelerators[i].keys, NULL});
}

static void
on_open(GtkApplication *application, GFile **files, int n_files)
{
  g_auto(GStrv) paths = g_new0(char *, n_files + 1);

  for (int i = 0; i < n_files; i++)
    paths[i] = cp_file_dup_location(files[i]);
  if (cp_paths_are_collection((const char *const *)paths)) {
    cp_open_collection(application, NULL, (const char *const *)paths);
    return;
  }

  CpWindow *window = cp_window_new(application);
  gtk_window_present(GTK_WINDOW(window));
  if (n_files > 0)
    cp_window_open_paths(window, (const char *const *)paths, CP_N_SIDES);
}

static void
on_activate(GtkApplication *application)
{
  on_open(application, NULL, 0);
}

GtkApplication *
cp_application_new(void)
{
  GApplication *application =
      g_object_new(ADW_TYPE_APPLICATION, "application-id", CP_APP_ID, "flags",
                   G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE, "resource-base-path",
                   CP_RESOURCE_PATH, NULL);

  g_application_set_option_context_parameter_string(application, _("[A [B] | DOCUMENT]"));
  g_application_set_option_context_summary(
      application, _("Finds which vertex of graph A is which in graph B, and shows how."));
  g_signal_connect(application, "startup", G_CALLBACK(on_startup), NULL);
  g_signal_connect(application, "activate", G_CALLBACK(on_activate), NULL);
  g_signal_connect(application, "open", G_CALLBACK(on_open), NULL);
  g_signal_connect(application, "shutdown", G_CALLBACK(cp_job_shut_down), NULL);
  return GTK_APPLICATION(application);
}
