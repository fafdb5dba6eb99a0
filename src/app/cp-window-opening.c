/* Opening graphs by dialog, drop or example. */
#include "collection/cp-collection-opening.h"
#include "cp-examples.h"
#include "cp-file-chooser.h"
#include "cp-import-dialog.h"
#include "cp-signal.h"
#include "cp-widgets.h"
#include "cp-window-private.h"

#include <glib/gi18n.h>

void
cp_window_open_paths(CpWindow *self, const char *const *paths, CpSide side)
{
  guint n_paths = g_strv_length((char **)paths);
  CpOrigin origins[CP_N_SIDES] = {0};

  for (guint i = 0; i < n_paths; i++) {
    if (!cp_is_document(paths[i]))
      continue;
    if (n_paths == 1)
      cp_window_open_document(self, paths[i]);
    else
      cp_show_error(GTK_WIDGET(self), _("Too Many Files"),
                    _("A document holds both graphs. Open it by itself."));
    return;
  }
  if (n_paths == 1 && g_str_has_suffix(paths[0], CP_LESSON_SUFFIX)) {
    cp_lesson_player_open(self->player, paths[0], FALSE);
    return;
  }
  if (cp_paths_are_collection(paths)) {
    cp_open_collection(gtk_window_get_application(GTK_WINDOW(self)), self, paths);
    return;
  }
  if (n_paths == CP_N_SIDES)
    side = CP_SIDE_A;
  else if (side == CP_N_SIDES)
    side = cp_session_get_input(self->session, CP_SIDE_A) ? CP_SIDE_B : CP_SIDE_A;
  for (guint i = 0; i < n_paths; i++)
    origins[side + i].path = g_intern_string(paths[i]);
  cp_session_open(self->session, origins);
}

static void
on_graphs_chosen(gpointer window, const char *const *paths, gpointer side)
{
  cp_window_open_paths(window, paths, GPOINTER_TO_UINT(side));
}

static void
open_graphs(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  const char *titles[] = {_("Open Graph A"), _("Open Graph B"), _("Open Graphs or a Document")};
  CpSide side = parameter ? g_variant_get_uint32(parameter) : CP_N_SIDES;
  GtkFileChooser *chooser = cp_choose_file(data, titles[side], GTK_FILE_CHOOSER_ACTION_OPEN,
                                           on_graphs_chosen, GUINT_TO_POINTER(side));
  g_auto(GStrv) patterns = cp_list_file_patterns();
  g_autoptr(GtkFileFilter) graphs = gtk_file_filter_new();
  g_autoptr(GtkFileFilter) all = gtk_file_filter_new();

  gtk_file_filter_set_name(graphs, _("Graphs, Tables and Documents"));
  gtk_file_filter_add_suffix(graphs, CP_DOCUMENT_SUFFIX);
  for (guint i = 0; patterns[i]; i++)
    gtk_file_filter_add_suffix(graphs, patterns[i] + strlen("*."));
  gtk_file_filter_set_name(all, _("All Files"));
  gtk_file_filter_add_pattern(all, "*");
  gtk_file_chooser_add_filter(chooser, graphs);
  gtk_file_chooser_add_filter(chooser, all);
  gtk_file_chooser_set_select_multiple(chooser, side == CP_N_SIDES);
}

static void
open_example(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  for (const CpExample *example = cp_examples; example->name; example++)
    if (g_str_equal(example->name, g_variant_get_string(parameter, NULL)))
      cp_session_open(CP_WINDOW(data)->session, (CpOrigin[]){{example->files[CP_SIDE_A], TRUE},
                                                             {example->files[CP_SIDE_B], TRUE}});
}

static void
close_graphs(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cp_session_close(CP_WINDOW(data)->session);
}

gboolean
cp_window_include_side(CpWindow *self, CpOrigin origins[CP_N_SIDES], CpSide side)
{
  CpInput *input = cp_session_get_input(self->session, side);

  if (!origins[side].path && input)
    origins[side] = *cp_input_get_origin(input);
  if (!origins[side].path)
    cp_show_error(
        GTK_WIDGET(self), _("No File to Read Again"),
        _("This graph was edited, generated or saved in a document. Open its own file first."));
  return origins[side].path != NULL;
}

static void
read_as(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CpWindow *self = data;
  CpSide side = g_variant_get_uint32(parameter);
  CpOrigin origins[CP_N_SIDES] = {0};

  if (cp_window_include_side(self, origins, side))
    gtk_window_present(cp_import_dialog_new(
        data, self->session, origins, side,
        cp_input_get_import(cp_session_get_input(self->session, side))->is_table, NULL));
}

static void
on_table_chosen(gpointer window, const char *const *paths, gpointer data)
{
  CpSide side = GPOINTER_TO_UINT(data);
  CpOrigin origins[CP_N_SIDES] = {0};

  if (!cp_window_include_side(window, origins, side))
    return;
  origins[side].options.vertex_table = g_intern_string(paths[0]);
  cp_session_open(CP_WINDOW(window)->session, origins);
}

static void
add_vertex_table(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cp_choose_file(data, _("Add a Vertex Table"), GTK_FILE_CHOOSER_ACTION_OPEN, on_table_chosen,
                 GUINT_TO_POINTER(g_variant_get_uint32(parameter)));
}

static gboolean
on_drop(CpWindow *self, const GValue *value, double x, double y)
{
  GtkWidget *target = gtk_widget_pick(GTK_WIDGET(self), x, y, GTK_PICK_DEFAULT);
  gpointer pane = target ? gtk_widget_get_ancestor(target, CP_TYPE_GRAPH_PANE) : NULL;
  g_autoptr(GPtrArray) paths = g_ptr_array_new_null_terminated(2, g_free, TRUE);
  CpSide side = CP_SIDE_A;

  while (side < CP_N_SIDES && pane != cp_pair_view_get_pane(self->pair_view, side))
    side++;
  for (const GSList *files = g_value_get_boxed(value); files; files = files->next)
    g_ptr_array_add(paths, cp_file_dup_location(files->data));
  if (paths->len > 0)
    cp_window_open_paths(self, (const char *const *)paths->pdata, side);
  return paths->len > 0;
}

void
cp_window_init_opening(CpWindow *self)
{
  static const GActionEntry actions[] = {
      {"open-graphs", open_graphs},        {"open", open_graphs, "u"},
      {"open-example", open_example, "s"}, {"close-graphs", close_graphs},
      {"read-as", read_as, "u"},           {"add-vertex-table", add_vertex_table, "u"},
  };
  GtkDropTarget *drop = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);

  cp_signal_follow(drop, "drop", on_drop, self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drop));
}
