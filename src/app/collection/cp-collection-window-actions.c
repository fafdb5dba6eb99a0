/* Where an action has the name of one of the main window's, it has the same keys. */
#include "cp-collection-opening.h"
#include "cp-collection-window-private.h"
#include "cp-file-chooser.h"
#include "cp-signal.h"
#include "cp-widgets.h"

#include <glib/gi18n.h>

static CpGraph *
get_viewed_graph(CpCollectionWindow *self)
{
  return self->viewer ? cp_session_get_graph(cp_window_get_session(self->viewer), CP_SIDE_A) : NULL;
}

static GAction *
find_action(CpCollectionWindow *self, const char *name)
{
  return g_action_map_lookup_action(G_ACTION_MAP(self), name);
}

static void
enable(CpCollectionWindow *self, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled(G_SIMPLE_ACTION(find_action(self, name)), enabled);
}

void
cp_collection_window_update_actions(CpCollectionWindow *self)
{
  CpCatalogue *catalogue = self->catalogue;
  gboolean is_free = !self->export_job;

  enable(self, "export-ranking", is_free && cp_catalogue_get_hits(catalogue));
  enable(self, "export-groups", is_free && cp_catalogue_get_groups(catalogue));
  enable(self, "export-page",
         is_free && cp_catalogue_get_report(catalogue, cp_collection_window_get_work(self)));
  enable(self, "use-graph-a", get_viewed_graph(self) != NULL);
}

static void
on_exported(gpointer owner, gpointer data, const GError *error)
{
  CpCollectionWindow *self = owner;
  g_autofree char *name = g_filename_display_basename(((CpCatalogueExport *)data)->path);
  g_autofree char *text = g_strdup_printf(_("Exported “%s”"), name);

  if (error)
    cp_show_error(owner, _("Could Not Export"), error->message);
  else
    cp_show_toast(self->toasts, text);
  cp_collection_window_update_actions(self);
}

void
cp_collection_window_export(CpCollectionWindow *self, CpCatalogueExportKind kind, const char *path)
{
  static const CpJobKind job_kind = {cp_catalogue_export_write, on_exported,
                                     cp_catalogue_export_free};
  CpCatalogueExport *job = cp_catalogue_export_new(self->catalogue, kind, path);

  if (job)
    cp_job_start(&job_kind, &self->export_job, self, job);
  else
    cp_show_error(GTK_WIDGET(self), _("Could Not Export"), _("The comparison is not finished."));
  cp_collection_window_update_actions(self);
}

static void
on_export_chosen(gpointer window, const char *const *paths, gpointer kind)
{
  cp_collection_window_export(window, GPOINTER_TO_UINT(kind), paths[0]);
}

static void
ask_for_export(GtkWidget *window, CpCatalogueExportKind kind)
{
  const char *names[] = {
      [CP_EXPORT_RANKING] = C_("file name", "ranking"),
      [CP_EXPORT_GROUPS] = C_("file name", "groups"),
      [CP_EXPORT_SIMILARITIES] = C_("file name", "similarities"),
      [CP_EXPORT_TREE] = C_("file name", "tree"),
  };
  g_autofree char *name = g_strconcat(names[kind], kind == CP_EXPORT_TREE ? ".nwk" : ".csv", NULL);

  cp_choose_export(window, name, on_export_chosen, GUINT_TO_POINTER(kind));
}

static void
export_ranking(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  ask_for_export(data, CP_EXPORT_RANKING);
}

static void
export_groups(GSimpleAction *action, GVariant *what, gpointer data)
{
  const char *name = g_variant_get_string(what, NULL);

  if (g_str_equal(name, "groups"))
    ask_for_export(data, CP_EXPORT_GROUPS);
  else
    ask_for_export(data, g_str_equal(name, "tree") ? CP_EXPORT_TREE : CP_EXPORT_SIMILARITIES);
}

static void
export_page(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  ask_for_export(data, cp_collection_window_get_work(data) == CP_WORK_RANKING ? CP_EXPORT_RANKING
                                                                              : CP_EXPORT_GROUPS);
}

static gboolean
is_on(CpCollectionWindow *self, const char *name)
{
  g_autoptr(GVariant) state = g_action_get_state(find_action(self, name));

  return g_variant_get_boolean(state);
}

static void
change_setting(GSimpleAction *action, GVariant *value, gpointer data)
{
  CpCollectionWindow *self = data;
  g_autoptr(GVariant) before = g_action_get_state(G_ACTION(action));

  if (g_variant_equal(value, before))
    return;
  g_simple_action_set_state(action, value);

  g_autoptr(GVariant) method = g_action_get_state(find_action(self, "method"));
  cp_catalogue_set_settings(self->catalogue,
                            (CpCatalogueSettings){
                                g_str_equal(g_variant_get_string(method, NULL), "gasm")
                                    ? CP_METHOD_GASM
                                    : CP_METHOD_REFINED,
                                is_on(self, "use-attributes"),
                                is_on(self, "ignore-directions"),
                                is_on(self, "cpu-only"),
                            });
}

static void
on_query_chosen(gpointer window, const char *const *paths, gpointer data)
{
  cp_catalogue_read_query(CP_COLLECTION_WINDOW(window)->catalogue, paths[0]);
  cp_collection_window_show(window, CP_WORK_RANKING);
}

static void
open_query(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cp_choose_file(data, _("Open a Query"), GTK_FILE_CHOOSER_ACTION_OPEN, on_query_chosen, NULL);
}

static void
use_graph_a(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CpGraph *graph = get_viewed_graph(data);

  if (graph)
    cp_catalogue_set_query(CP_COLLECTION_WINDOW(data)->catalogue, graph, graph->name);
}

static void
show_view(GSimpleAction *action, GVariant *index, gpointer data)
{
  if (g_variant_get_int32(index) < 2)
    cp_collection_window_show(data,
                              g_variant_get_int32(index) == 0 ? CP_WORK_RANKING : CP_WORK_GROUPING);
}

static void
find(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cp_collection_window_show(data, CP_WORK_RANKING);
  cp_ranking_page_focus_search(CP_COLLECTION_WINDOW(data)->ranking);
}

static void
fit(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cp_groups_page_fit(CP_COLLECTION_WINDOW(data)->groups);
}

static void
cancel(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  for (CpWork work = 0; work < CP_N_WORKS; work++)
    cp_task_stop(cp_catalogue_get_task(CP_COLLECTION_WINDOW(data)->catalogue, work));
}

/* One file is a query, and anything more another collection. */
static gboolean
on_drop(CpCollectionWindow *self, const GValue *value)
{
  g_autoptr(GPtrArray) paths = g_ptr_array_new_null_terminated(2, g_free, TRUE);

  for (const GSList *files = g_value_get_boxed(value); files; files = files->next)
    g_ptr_array_add(paths, cp_file_dup_location(files->data));
  if (paths->len == 1 && !cp_paths_are_collection((const char *const *)paths->pdata))
    on_query_chosen(self, (const char *const *)paths->pdata, NULL);
  else if (paths->len > 0)
    cp_open_collection(gtk_window_get_application(GTK_WINDOW(self)), self->viewer,
                       (const char *const *)paths->pdata);
  return paths->len > 0;
}

void
cp_collection_window_init_actions(CpCollectionWindow *self)
{
  static const GActionEntry actions[] = {
      {"export-ranking", export_ranking},
      {"export-groups", export_groups, "s"},
      {"export-page", export_page},
      {"method", NULL, "s", "'refined'", change_setting},
      {"use-attributes", NULL, NULL, "true", change_setting},
      {"ignore-directions", NULL, NULL, "false", change_setting},
      {"cpu-only", NULL, NULL, "false", change_setting},
      {"open-graphs", open_query},
      {"use-graph-a", use_graph_a},
      {"show-view", show_view, "i"},
      {"find", find},
      {"fit", fit},
      {"cancel", cancel},
  };
  GtkDropTarget *drop = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  cp_add_collection_actions(GTK_APPLICATION_WINDOW(self));
  cp_signal_follow(drop, "drop", on_drop, self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drop));

  /* The viewer's graphs change while the user is in that window. */
  g_signal_connect(self, "notify::is-active", G_CALLBACK(cp_collection_window_update_actions),
                   NULL);
}
