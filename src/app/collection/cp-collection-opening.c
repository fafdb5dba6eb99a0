#include "cp-collection-opening.h"

#include "cp-file-chooser.h"
#include "cp-signal.h"
#include "cp-window-private.h"

#include <glib/gi18n.h>

#define OFFER_SECONDS 15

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

  cp_window_remember(viewer, paths);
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

/* The last side whose file holds several graphs, or CP_N_SIDES. */
static CpSide
find_many(CpWindow *window)
{
  CpSide found = CP_N_SIDES;

  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    CpInput *input = cp_session_get_input(window->session, side);

    if (input && cp_input_get_origin(input)->path && cp_input_get_import(input)->n_records > 1)
      found = side;
  }
  return found;
}

/* The graph on the other side, if it has another file, is the query. */
static void
compare_all(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CpWindow *window = data;
  CpSide side = find_many(window);

  if (side == CP_N_SIDES)
    return;

  const char *path = cp_input_get_origin(cp_session_get_input(window->session, side))->path;
  CpGraph *query = cp_session_get_graph(window->session, CP_OTHER_SIDE(side));
  CpCollectionWindow *opened = cp_collection_window_new(gtk_window_get_application(data), window,
                                                        (const char *[]){path, NULL});
  if (query) {
    cp_catalogue_set_query(cp_collection_window_get_catalogue(opened), query, query->name);
    cp_collection_window_show(opened, CP_WORK_RANKING);
  }
  gtk_window_present(GTK_WINDOW(opened));
}

static void
offer_collection(CpWindow *window)
{
  CpSide side = find_many(window);

  if (side == CP_N_SIDES)
    return;

  CpInput *input = cp_session_get_input(window->session, side);
  guint n = cp_input_get_import(input)->n_records;
  g_autofree char *name = g_filename_display_basename(cp_input_get_origin(input)->path);
  g_autofree char *text =
      g_strdup_printf(ngettext("“%s” holds %'u graph", "“%s” holds %'u graphs", n), name, n);
  g_object_set(cp_window_show_toast(window, text), "button-label", _("_Compare All"), "action-name",
               "win.compare-all", "timeout", OFFER_SECONDS, NULL);
}

void
cp_window_init_collections(CpWindow *window)
{
  static const GActionEntry actions[] = {{"compare-all", compare_all}};

  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
  cp_add_collection_actions(GTK_APPLICATION_WINDOW(window));
  cp_signal_follow(window->session, "replaced", offer_collection, window);
}
