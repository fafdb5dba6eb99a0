/* Files in and out of the real window, good and bad. */
#include "cp-graph-view.h"
#include "cp-import-dialog.h"
#include "cp-similarity-row.h"
#include "families.h"
#include "harness.h"

#include <math.h>

#define TRIANGLE_WITH_TAIL "source,target\na,b\nb,c\nc,a\nc,d\n"

static CpWindow *
open_pair(const char *text)
{
  CpWindow *window = harness_new_window();

  harness_open(window, harness_write("a.csv", text), harness_write("b.csv", text));
  harness_finish(window);
  return window;
}

static void
test_bad_files(void)
{
  CpWindow *window = open_pair(TRIANGLE_WITH_TAIL);
  CpSession *session = cp_window_get_session(window);
  const CpResult *result = cp_session_get_result(session);
  const char *paths[] = {
      harness_path("<b>missing.graphml"),
      harness_write("empty.graphml", ""),
      harness_write("cut.graphml", "<graphml><graph edgedefault='undirected'><node id='a'/><no"),
  };

  for (guint i = 0; i < G_N_ELEMENTS(paths); i++) {
    harness_open(window, harness_path("a.csv"), paths[i]);
    harness_answer(strrchr(paths[i], '/') + 1, "close");
    g_assert_true(cp_session_get_result(session) == result);
  }
  cp_window_open_paths(window, (const char *[]){"1", "2.counterpart", NULL}, CP_N_SIDES);
  harness_answer("by itself", "close");

  g_autoptr(CpOptions) options = cp_options_new();
  cp_attribute_use_append(options->vertex_attributes, "colour", CP_KIND_AUTO, 1);
  cp_session_match(session, options);
  harness_answer("colour", "close");
  g_assert_true(harness_finish(window) == result);
  harness_close_window(window);
}

static void
test_ambiguous_table(void)
{
  CpWindow *window = harness_new_window();

  harness_open(window, harness_write("square.csv", "1,2,5\n2,3,1\n3,4,2\n"), NULL);
  harness_settle(window);

  GtkWidget *dialog = harness_find_dialog(CP_TYPE_IMPORT_DIALOG);
  g_assert_true(harness_shows(dialog, "square.csv"));
  g_assert_false(harness_shows(dialog, "--"));
  adw_combo_row_set_selected(harness_find_id(dialog, "direction"), CP_DIRECTION_DIRECTED);
  gtk_widget_activate_action(dialog, "import.read", NULL);
  harness_settle(window);
  g_assert_true(harness_shows(window, "4 vertices · 3 directed edges"));
  harness_close_window(window);
}

static void
test_directions(void)
{
  CpWindow *window = open_pair(TRIANGLE_WITH_TAIL);
  CpSession *session = cp_window_get_session(window);
  const CpResult *result = cp_session_get_result(session);
  g_autoptr(CpGraph) graph = family_cycle(5, TRUE);
  const char *path = harness_write_graph("cycle.graphml", graph);

  harness_open(window, path, NULL);
  harness_answer("cycle.graphml", "close");
  g_assert_true(cp_session_get_result(session) == result);

  harness_open(window, path, NULL);
  harness_answer("is directed", "undirected");
  g_assert_false(harness_finish(window)->b->directed);

  harness_open(window, path, NULL);
  harness_answer("is directed", "alone");
  harness_settle(window);
  g_assert_null(cp_session_get_input(session, CP_SIDE_A));

  harness_open(window, harness_path("a.csv"), NULL);
  harness_answer("is directed", "directed");
  g_assert_true(harness_finish(window)->a->directed);
  harness_close_window(window);
}

static void
test_tiny_graphs(void)
{
  CpWindow *window = harness_new_window();
  g_autoptr(CpGraph) lone = family_parse(1, FALSE, "0-0");
  g_autoptr(CpGraph) edgeless = family_parse(3, FALSE, "");

  harness_open(window, harness_write_graph("lone.graphml", lone),
               harness_write_graph("edgeless.graphml", edgeless));
  g_assert_cmpuint(cp_matching_count_pairs(harness_finish(window)->pairs), ==, 1);
  harness_activate(window, "select-next(1)");
  harness_settle(window);
  g_assert_true(harness_shows(window, "0 shared, 1 only in A"));
  harness_close_window(window);
}

static void
test_drop(void)
{
  CpWindow *window = open_pair(TRIANGLE_WITH_TAIL);
  g_autoptr(GFile) file = g_file_new_for_path(harness_write("dropped.csv", TRIANGLE_WITH_TAIL));
  g_auto(GValue) value = G_VALUE_INIT;
  gboolean taken = FALSE;
  CpPoint at;

  g_value_take_boxed(g_value_init(&value, GDK_TYPE_FILE_LIST),
                     gdk_file_list_new_from_array(&file, 1));
  gtk_widget_translate_coordinates(harness_find(window, CP_TYPE_GRAPH_VIEW, CP_SIDE_A),
                                   GTK_WIDGET(window), 20, 20, &at.x, &at.y);
  g_signal_emit_by_name(harness_find_controller(window, GTK_TYPE_DROP_TARGET), "drop", &value, at.x,
                        at.y, &taken);
  g_assert_true(taken);
  g_assert_cmpstr(harness_finish(window)->a->name, ==, "dropped.csv");
  harness_close_window(window);
}

static void
test_table_preview(void)
{
  CpWindow *window = open_pair("source,target,via\na,b,x\nb,c,y\nc,d,z\n");
  GtkWidget *dialog;

  harness_activate(window, "read-as(uint32 1)");
  dialog = harness_find_dialog(CP_TYPE_IMPORT_DIALOG);
  harness_settle(window);
  g_assert_true(harness_shows(harness_find_id(dialog, "preview"), "via"));
  adw_combo_row_set_selected(harness_find_id(dialog, "target"), 2);
  harness_settle(window);
  g_object_add_weak_pointer(G_OBJECT(dialog), (gpointer *)&dialog);
  gtk_widget_activate_action(dialog, "import.read", NULL);
  g_assert_cmpuint(harness_finish(window)->b->n_vertices, ==, 6);
  g_assert_null(dialog);
  harness_close_window(window);
}

static void
test_tables_and_markup(void)
{
  CpWindow *window = open_pair("source,target\n<b>,&amp;\n&amp;,=1+1\n");
  CpSession *session = cp_window_get_session(window);
  CpOrigin origins[CP_N_SIDES] = {{harness_path("a.csv")}, {harness_path("b.csv")}};

  for (CpSide side = 0; side < CP_N_SIDES; side++)
    origins[side].options.vertex_table =
        harness_write("v.csv", "id,<i>size\n<b>,1\n&amp;,2\n=1+1,3\n");
  cp_session_open(session, origins);
  harness_finish(window);
  cp_similarity_row_load(harness_find(window, CP_TYPE_SIMILARITY_ROW, 0),
                         harness_write("<s>.csv", "0,0,1\n0,1,0\n1,0,0\n"));
  harness_activate(window, "show-settings");
  harness_activate(window, "select((uint32 0, uint32 1))");
  harness_settle(window);
  g_assert_true(harness_shows(window, "<i>size"));
  g_assert_true(harness_shows(window, "<s>.csv"));
  g_assert_true(harness_shows(window, "<b> ↔ &amp;"));

  harness_activate(window, "match");
  g_assert_cmpuint(harness_finish(window)->pairs->of_a[0], ==, 2);
  harness_close_window(window);
}

static void
test_automatic_rho_of_zero(void)
{
  CpWindow *window = harness_new_window();
  const char *path = harness_write("alike.dot", "graph { a [kind=x]; b [kind=x]; a -- b }");
  g_autoptr(CpOptions) options = cp_options_new();

  harness_open(window, path, path);

  cp_attribute_use_append(options->vertex_attributes, "kind", CP_KIND_AUTO, NAN);
  cp_session_match(cp_window_get_session(window), options);
  harness_finish(window);
  g_assert_true(harness_shows(window, "kind (ρ 0)"));

  g_array_index(options->vertex_attributes, CpAttributeUse, 0).rho = 0;
  cp_session_match(cp_window_get_session(window), options);
  harness_finish(window);
  g_assert_true(harness_shows(window, "kind (must be equal)"));
  harness_close_window(window);
}

static void
test_exports(void)
{
  static const struct {
    CpExportKind kind;
    const char *name;
    const char *mark;
  } exports[] = {
      {CP_EXPORT_PAIRS, "<pairs>.csv", "confidence"},
      {CP_EXPORT_PAIRS, "pairs.json", "\"pairs\""},
      {CP_EXPORT_MATRIX, "scores.npy", "NUMPY"},
      {CP_EXPORT_MERGED, "merged.graphml", "membership"},
  };
  CpWindow *window = open_pair(TRIANGLE_WITH_TAIL);

  for (guint i = 0; i < G_N_ELEMENTS(exports); i++) {
    g_autofree char *text = NULL;

    cp_window_export(window, exports[i].kind, harness_path(exports[i].name));
    harness_settle(window);
    g_assert_true(g_file_get_contents(harness_path(exports[i].name), &text, NULL, NULL));
    g_assert_nonnull(strstr(text, exports[i].mark));
    g_assert_true(harness_shows(window, exports[i].name));
  }
  cp_window_export(window, CP_EXPORT_PAIRS, harness_path("no-such-folder/pairs.csv"));
  harness_answer("pairs.csv", "close");
  harness_close_window(window);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/files/bad", test_bad_files);
  g_test_add_func("/files/ambiguous-table", test_ambiguous_table);
  g_test_add_func("/files/directions", test_directions);
  g_test_add_func("/files/tiny-graphs", test_tiny_graphs);
  g_test_add_func("/files/drop", test_drop);
  g_test_add_func("/files/table-preview", test_table_preview);
  g_test_add_func("/files/tables-and-markup", test_tables_and_markup);
  g_test_add_func("/files/automatic-rho-of-zero", test_automatic_rho_of_zero);
  g_test_add_func("/files/exports", test_exports);
  return harness_run_tests();
}
