#include "cp-collection-opening.h"

#include "cp-signal.h"
#include "cp-widgets.h"
#include "cp-window-private.h"

#include <glib/gi18n.h>

static gboolean
is_folder(const char *path)
{
  return g_file_test(path, G_FILE_TEST_IS_DIR);
}

gboolean
cp_paths_are_collection(const char *const *paths)
{
  for (guint i = 0; paths[i]; i++)
    if (i >= CP_N_SIDES || is_folder(paths[i]))
      return TRUE;
  return FALSE;
}

CpCollectionWindow *
cp_open_collection(GtkApplication *application, CpWindow *viewer, const char *const *paths)
{
  gboolean has_query =
      g_strv_length((char **)paths) == 2 && !is_folder(paths[0]) && is_folder(paths[1]);
  CpCollectionWindow *window = cp_collection_window_new(application, viewer, paths + has_query);

  if (has_query) {
    cp_catalogue_read_query(cp_collection_window_get_catalogue(window), paths[0]);
    cp_collection_window_show(window, CP_WORK_RANKING);
  }
  gtk_window_present(GTK_WINDOW(window));
  return window;
}

static void
on_chosen(gpointer window, const char *const *paths, gpointer data)
{
  cp_open_collection(gtk_window_get_application(window),
                     CP_IS_WINDOW(window) ? window : cp_collection_window_get_viewer(window),
                     paths);
}

static void
open_folder(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  cp_choose_file(window, _("Open a Folder of Graphs"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                 on_chosen, NULL);
}

static void
open_files(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  gtk_file_chooser_set_select_multiple(cp_choose_file(window, _("Open Files as a Collection"),
                                                      GTK_FILE_CHOOSER_ACTION_OPEN, on_chosen,
                                                      NULL),
                                       TRUE);
}

void
cp_add_collection_actions(GtkApplicationWindow *window)
{
  static const GActionEntry actions[] = {{"open-folder", open_folder},
                                         {"open-collection", open_files}};

  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
}

void
cp_window_init_collections(CpWindow *window)
{
  cp_add_collection_actions(GTK_APPLICATION_WINDOW(window));
}
