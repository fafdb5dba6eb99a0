#include "collection/cp-cluster-view.h"
#include "collection/cp-collection-opening.h"
#include "collection/cp-thumbnail-view.h"
#include "cp-cluster-map.h"
#include "families.h"
#include "harness.h"

#include <glib/gstdio.h>

#define N_FAMILIES 5
#define N_COPIES 3
#define N_GRAPHS (N_FAMILIES * N_COPIES)

typedef struct {
  CpWindow *home;
  const char *folder;
  CpCollectionWindow *window;
  CpCatalogue *catalogue;
} Fixture;

static void
set_up(Fixture *fixture, gconstpointer data)
{
  fixture->home = harness_new_window();
  fixture->folder = harness_path("many");
  g_assert_cmpint(g_mkdir(fixture->folder, 0700), ==, 0);
}

static void
close_collection(Fixture *fixture)
{
  g_object_add_weak_pointer(G_OBJECT(fixture->window), (gpointer *)&fixture->window);
  g_object_add_weak_pointer(G_OBJECT(fixture->catalogue), (gpointer *)&fixture->catalogue);
  gtk_window_close(GTK_WINDOW(fixture->window));
  WAIT_UNTIL(!fixture->window);
  g_assert_null(fixture->catalogue);
}

static void
tear_down(Fixture *fixture, gconstpointer data)
{
  g_autoptr(GDir) files = g_dir_open(fixture->folder, 0, NULL);

  if (fixture->window)
    close_collection(fixture);
  harness_close_window(fixture->home);
  for (const char *name; (name = g_dir_read_name(files));) {
    g_autofree char *path = g_build_filename(fixture->folder, name, NULL);

    g_unlink(path);
  }
  g_rmdir(fixture->folder);
}

/* Copy c of family f is "gC-F", so that the files' order mixes the families. */
static void
write_families(void)
{
  CpRandom random = {1};
  CpGraph *families[N_FAMILIES] = {family_binary_tree(3, FALSE), family_grid(5, 6, FALSE),
                                   family_random(14, 0.8, FALSE, &random),
                                   family_branched_star(27, 1, FALSE),
                                   family_random(6, 1, FALSE, &random)};

  for (guint i = 0; i < N_GRAPHS; i++) {
    g_autofree char *name = g_strdup_printf("many/g%u-%u.graphml", i / N_FAMILIES, i % N_FAMILIES);
    g_autoptr(CpGraph) copy =
        family_damage(families[i % N_FAMILIES], 0, i < N_FAMILIES ? 0 : 0.07, &random, NULL);

    harness_write_graph(name, copy);
  }
  for (guint f = 0; f < N_FAMILIES; f++)
    cp_graph_unref(families[f]);
}

static void
adopt(Fixture *fixture)
{
  fixture->window = harness_find_dialog(CP_TYPE_COLLECTION_WINDOW);
  g_assert_nonnull(fixture->window);
  fixture->catalogue = cp_collection_window_get_catalogue(fixture->window);
}

static void
open_paths(Fixture *fixture, const char *first, const char *second)
{
  cp_window_open_paths(fixture->home, (const char *[]){first, second, NULL}, CP_N_SIDES);
  adopt(fixture);
}

static void
settle(Fixture *fixture)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(fixture->window));

  do {
    WAIT_UNTIL(cp_job_count_pending() == 0);
    gint64 frame = gdk_frame_clock_get_frame_counter(clock);
    gtk_widget_queue_draw(GTK_WIDGET(fixture->window));
    WAIT_UNTIL(gdk_frame_clock_get_frame_counter(clock) > frame && !g_main_context_pending(NULL));
  } while (cp_job_count_pending() > 0);
}

static void
activate(Fixture *fixture, const char *name, GVariant *target)
{
  g_assert_true(g_action_group_get_action_enabled(G_ACTION_GROUP(fixture->window), name));
  g_action_group_activate_action(G_ACTION_GROUP(fixture->window), name, target);
}

static char *
export_text(Fixture *fixture, CpCatalogueExportKind kind, const char *name)
{
  char *text = NULL;

  cp_collection_window_export(fixture->window, kind, harness_path(name));
  settle(fixture);
  g_assert_true(g_file_get_contents(harness_path(name), &text, NULL, NULL));
  return text;
}

static guint
count_groups(Fixture *fixture)
{
  guint n_groups = cp_catalogue_get_groups(fixture->catalogue)->n_groups;

  g_assert_cmpint(gtk_spin_button_get_value_as_int(harness_find_id(fixture->window, "count")), ==,
                  n_groups);
  return n_groups;
}

static guint
count_rows(Fixture *fixture)
{
  return g_list_model_get_n_items(
      G_LIST_MODEL(gtk_list_view_get_model(harness_find_id(fixture->window, "rows"))));
}

static void
open_row(Fixture *fixture, guint row)
{
  gtk_widget_activate_action(harness_find_id(fixture->window, "rows"), "list.activate-item", "u",
                             row);
}

static const char *
name_side(CpWindow *window, CpSide side)
{
  return cp_session_get_graph(cp_window_get_session(window), side)->name;
}

static void
test_groups(Fixture *fixture, gconstpointer data)
{
  write_families();
  harness_write("many/torn <b>.graphml", "<graphml><graph");
  open_paths(fixture, fixture->folder, NULL);
  settle(fixture);

  g_assert_cmpuint(count_groups(fixture), ==, N_FAMILIES);
  for (guint i = 0; i < N_GRAPHS; i++)
    g_assert_cmpuint(cp_catalogue_get_groups(fixture->catalogue)->of_item[i], ==, i % N_FAMILIES);
  g_assert_true(harness_shows(fixture->window, "15 graphs"));
  g_assert_true(harness_shows(fixture->window, "CPU"));
  g_assert_true(harness_shows(fixture->window, "1 Skipped"));
  g_assert_nonnull(
      strstr(gtk_label_get_text(harness_find_id(fixture->window, "notes")), "torn <b>.graphml"));

  g_autofree char *groups = export_text(fixture, CP_EXPORT_GROUPS, "groups.csv");
  g_autofree char *tree = export_text(fixture, CP_EXPORT_TREE, "tree.nwk");
  g_autofree char *matrix = export_text(fixture, CP_EXPORT_SIMILARITIES, "matrix.csv");
  g_assert_true(g_str_has_prefix(groups, "file,cluster,name\n"));
  g_assert_nonnull(strstr(groups, "g2-3.graphml,4,\n"));
  g_assert_true(g_str_has_suffix(g_strchomp(tree), ";"));
  g_assert_nonnull(strstr(matrix, "g0-0.graphml,1"));
  cp_collection_window_export(fixture->window, CP_EXPORT_GROUPS, harness_path("absent/groups.csv"));
  harness_answer("groups.csv", "close");

  /* The second block is the second family's. */
  CpCanvas *canvas = harness_find(fixture->window, CP_TYPE_CLUSTER_VIEW, 0);
  CpViewport view;
  const CpClusterMap *map = cp_canvas_get_shown(canvas, &view);
  CpPoint cell = cp_viewport_project(&view, (CpPoint){N_COPIES + 0.5, 0.5});
  const char *name =
      map->dendrogram->names->pdata[cp_dendrogram_get_graph(map->dendrogram, N_COPIES)];
  harness_hover(canvas, cell);
  settle(fixture);
  g_assert_true(harness_shows(fixture->window, "Similarity 0."));
  g_assert_true(harness_shows(fixture->window, name));
  harness_drag(canvas, cell, (CpPoint){0, 0});
  g_assert_cmpstr(name_side(fixture->home, CP_SIDE_A), ==, "g0-0.graphml");
  g_assert_true(g_str_has_prefix(name_side(fixture->home, CP_SIDE_B), name));
  harness_finish(fixture->home);
}

static void
test_cut(Fixture *fixture, gconstpointer data)
{
  write_families();
  open_paths(fixture, fixture->folder, NULL);
  settle(fixture);

  CpCanvas *canvas = harness_find(fixture->window, CP_TYPE_CLUSTER_VIEW, 0);
  GtkWidget *automatic = harness_find_id(fixture->window, "automatic");
  GtkSpinButton *count = harness_find_id(fixture->window, "count");
  CpViewport view;
  const CpClusterMap *map = cp_canvas_get_shown(canvas, &view);
  cairo_rectangle_t tree = cp_cluster_map_get_tree(map, &view);
  CpPoint middle = {tree.x + tree.width / 2, tree.y + tree.height / 2};

  g_assert_false(gtk_widget_get_sensitive(automatic));
  harness_drag(canvas, middle, (CpPoint){-2000, 0});
  g_assert_cmpuint(count_groups(fixture), ==, 1);
  harness_drag(canvas, middle, (CpPoint){2000, 0});
  g_assert_cmpuint(count_groups(fixture), >, N_FAMILIES);
  g_assert_cmpfloat(cp_catalogue_get_groups(fixture->catalogue)->height, ==, 0);
  g_signal_emit_by_name(automatic, "clicked");
  g_assert_cmpuint(count_groups(fixture), ==, N_FAMILIES);

  /* Tied merges never hold the control back, either way. */
  for (guint n = N_FAMILIES; n < N_GRAPHS; n = count_groups(fixture)) {
    gtk_spin_button_spin(count, GTK_SPIN_STEP_FORWARD, 1);
    g_assert_cmpuint(count_groups(fixture), >, n);
  }
  for (guint n = N_GRAPHS; n > 1; n = count_groups(fixture)) {
    gtk_spin_button_spin(count, GTK_SPIN_STEP_BACKWARD, 1);
    g_assert_cmpuint(count_groups(fixture), <, n);
  }
}

static void
test_ranking(Fixture *fixture, gconstpointer data)
{
  g_autoptr(CpGraph) query = family_grid(5, 6, FALSE);

  write_families();
  open_paths(fixture, harness_write_graph("query.graphml", query), fixture->folder);
  settle(fixture);
  g_assert_null(cp_catalogue_get_dendrogram(fixture->catalogue));
  g_assert_cmpuint(count_rows(fixture), ==, N_GRAPHS);
  g_assert_true(cp_thumbnail_view_is_painted(
      harness_find(harness_find_id(fixture->window, "rows"), CP_TYPE_THUMBNAIL_VIEW, 0)));

  g_autofree char *csv = export_text(fixture, CP_EXPORT_RANKING, "ranking.csv");
  g_auto(GStrv) lines = g_strsplit(csv, "\n", 0);
  g_assert_true(g_str_has_suffix(lines[1], "g0-1.graphml,1.000000000,49,30,49,"));
  g_assert_nonnull(strstr(lines[2], "-1.graphml,0."));

  gtk_editable_set_text(harness_find_id(fixture->window, "search"), " G2-");
  WAIT_UNTIL(count_rows(fixture) == N_FAMILIES);
  open_row(fixture, 0);
  g_assert_cmpstr(name_side(fixture->home, CP_SIDE_A), ==, "query.graphml");
  g_assert_cmpstr(name_side(fixture->home, CP_SIDE_B), ==, "g2-1.graphml");
  harness_finish(fixture->home);

  /* Another query, and another method, which the pair's window then uses too. */
  settle(fixture);
  g_signal_emit_by_name(harness_find_id(harness_find_id(fixture->window, "rows"), "button"),
                        "clicked");
  activate(fixture, "method", g_variant_new_string("gasm"));
  settle(fixture);
  g_assert_cmpstr(cp_catalogue_get_query_name(fixture->catalogue), ==, "g2-1");
  g_assert_cmpuint(count_rows(fixture), ==, N_GRAPHS);
  open_row(fixture, 1);
  g_assert_cmpint(harness_finish(fixture->home)->method, ==, CP_METHOD_GASM);

  cp_catalogue_read_query(fixture->catalogue, harness_path("absent.graphml"));
  harness_answer("absent.graphml", "close");
  g_assert_cmpuint(count_rows(fixture), ==, N_GRAPHS);
}

static void
test_unsaved_work_stays(Fixture *fixture, gconstpointer data)
{
  CpSession *session = cp_window_get_session(fixture->home);

  write_families();
  harness_activate(fixture->home, "open-example::friends");
  harness_finish(fixture->home);
  cp_session_pin(session, 0, 1);

  const CpGraph *graph = cp_session_get_graph(session, CP_SIDE_A);
  open_paths(fixture, fixture->folder, NULL);
  activate(fixture, "show-view", g_variant_new_int32(0));
  activate(fixture, "use-graph-a", NULL);
  settle(fixture);
  g_assert_true(cp_catalogue_get_query(fixture->catalogue) == graph);
  open_row(fixture, 0);

  CpWindow *viewer = cp_collection_window_get_viewer(fixture->window);
  g_assert_true(viewer != fixture->home);
  g_assert_cmpuint(cp_session_get_verdicts(session)->len, ==, 1);
  g_assert_true(harness_finish(viewer)->a == graph);
  harness_close_window(viewer);
  open_row(fixture, 1);
  harness_close_window(cp_collection_window_get_viewer(fixture->window));
}

static void
test_few_and_mixed(Fixture *fixture, gconstpointer data)
{
  g_autoptr(CpGraph) path = family_path(4, FALSE);
  g_autoptr(CpGraph) arrows = family_path(4, TRUE);

  open_paths(fixture, fixture->folder, NULL);
  settle(fixture);
  g_assert_true(harness_shows(fixture->window, "No Graphs Found"));
  close_collection(fixture);

  harness_write_graph("many/path.graphml", path);
  open_paths(fixture, fixture->folder, NULL);
  settle(fixture);
  g_assert_cmpuint(count_groups(fixture), ==, 1);
  close_collection(fixture);

  harness_write_graph("many/arrows.graphml", arrows);
  open_paths(fixture, fixture->folder, NULL);
  settle(fixture);
  g_assert_cmpuint(count_groups(fixture), ==, 2);

  CpCanvas *canvas = harness_find(fixture->window, CP_TYPE_CLUSTER_VIEW, 0);
  CpViewport view;
  cp_canvas_get_shown(canvas, &view);
  harness_drag(canvas, cp_viewport_project(&view, (CpPoint){1.5, 0.5}), (CpPoint){0, 0});
  harness_answer("Ignore Directions", "close");
  g_assert_true(harness_shows(fixture->window, "Cannot be matched"));
  activate(fixture, "ignore-directions", NULL);
  settle(fixture);
  g_assert_cmpuint(count_groups(fixture), ==, 1);
}

static void
test_stop(Fixture *fixture, gconstpointer data)
{
  write_families();
  open_paths(fixture, fixture->folder, NULL);
  activate(fixture, "cancel", NULL);
  settle(fixture);
  g_assert_true(harness_shows(fixture->window, "Stopped"));
  g_assert_null(cp_catalogue_get_shelf(fixture->catalogue));
  g_signal_emit_by_name(harness_find_id(harness_find_id(fixture->window, "groups"), "again"),
                        "clicked");
  settle(fixture);
  g_assert_cmpuint(count_groups(fixture), ==, N_FAMILIES);
}

/* A seeded walk through the controls, which ends wherever the work has got to. */
static void
test_close_at_any_moment(Fixture *fixture, gconstpointer data)
{
  static const char *const actions[] = {"use-attributes", "ignore-directions", "cancel", "find"};
  CpRandom random = {2};

  write_families();
  for (guint length = 0; length < 12; length++) {
    open_paths(fixture, fixture->folder, NULL);
    for (guint step = 0; step < length; step++) {
      guint choice = cp_random_below(&random, 2 * G_N_ELEMENTS(actions));

      if (choice < G_N_ELEMENTS(actions))
        activate(fixture, actions[choice], NULL);
      else
        activate(fixture, "show-view", g_variant_new_int32((int)choice % 2));
      for (guint i = cp_random_below(&random, 16); i > 0; i--)
        harness_iterate();
    }
    close_collection(fixture);
  }
}

/* Chains of 2 to 4 carbons. */
static const char *
write_library(guint n_molecules)
{
  g_autoptr(GString) text = g_string_new(NULL);

  for (guint i = 0; i < n_molecules; i++) {
    guint n = 2 + i % 3;

    g_string_append_printf(text, "chain %u\n\n\n%3u%3u  0  0  0  0  0  0  0  0999 V2000\n", i, n,
                           n - 1);
    for (guint u = 0; u < n; u++)
      g_string_append_printf(text, "%5u.0000%5u.0000    0.0000 C   0  0\n", u, u % 2);
    for (guint u = 1; u < n; u++)
      g_string_append_printf(text, "%3u%3u  1  0\n", u, u + 1);
    g_string_append(text, "M  END\n$$$$\n");
  }
  return harness_write("library.sdf", text->str);
}

static void
test_many_molecules(Fixture *fixture, gconstpointer data)
{
  const guint n = 1500;

  harness_open(fixture->home, write_library(n), NULL);
  WAIT_UNTIL(harness_shows(fixture->home, "holds 1500 graphs"));
  harness_activate(fixture->home, "compare-all");
  adopt(fixture);
  settle(fixture);
  g_assert_null(cp_catalogue_get_dendrogram(fixture->catalogue));
  g_assert_cmpuint(count_rows(fixture), ==, n);
  g_assert_true(harness_shows(fixture->window, "chain 0"));
  g_assert_cmpuint(g_hash_table_size(cp_catalogue_get_layouts(fixture->catalogue)), <, n / 4);

  /* A search from far down the list starts at its top again. */
  gtk_widget_activate_action(harness_find_id(fixture->window, "rows"), "list.scroll-to-item", "u",
                             n - 1);
  settle(fixture);
  gtk_editable_set_text(harness_find_id(fixture->window, "search"), "chain 1");
  WAIT_UNTIL(count_rows(fixture) == 611);
  settle(fixture);
  g_assert_cmpstr(
      gtk_inscription_get_text(harness_find_id(harness_find_id(fixture->window, "rows"), "name")),
      ==, "chain 12");
}

int
main(int argc, char **argv)
{
  static const struct {
    const char *path;
    void (*run)(Fixture *fixture, gconstpointer data);
  } tests[] = {
      {"/collection/groups", test_groups},
      {"/collection/cut", test_cut},
      {"/collection/ranking", test_ranking},
      {"/collection/unsaved-work-stays", test_unsaved_work_stays},
      {"/collection/few-and-mixed", test_few_and_mixed},
      {"/collection/stop", test_stop},
      {"/collection/close-at-any-moment", test_close_at_any_moment},
      {"/collection/many-molecules", test_many_molecules},
  };

  g_test_init(&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS(tests); i++)
    g_test_add(tests[i].path, Fixture, NULL, set_up, tests[i].run, tear_down);
  return harness_run_tests();
}
