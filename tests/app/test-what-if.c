/* Drawing and editing graphs in the real window. */
#include "cp-item-editor.h"
#include "cp-what-if-bar.h"
#include "harness.h"

static const CpPoint spots[] = {{90, 160}, {170, 130}, {250, 180}, {220, 290}, {110, 280}};

static CpGraphView *
view_of(CpWindow *window, CpSide side)
{
  return harness_find(harness_find(window, CP_TYPE_GRAPH_PANE, side), CP_TYPE_GRAPH_VIEW, 0);
}

static const CpGraph *
graph_of(CpWindow *window, CpSide side)
{
  return cp_session_get_graph(cp_window_get_session(window), side);
}

static CpHistory *
history_of(CpWindow *window)
{
  return cp_session_get_history(cp_window_get_session(window));
}

/* Without asking for it: an edit goes to the end of its run by itself. */
static const CpResult *
await_result(CpWindow *window)
{
  CpSession *session = cp_window_get_session(window);

  harness_settle(window);
  g_assert_nonnull(cp_session_get_result(session));
  g_assert_true(cp_session_get_result(session)->a == graph_of(window, CP_SIDE_A));
  g_assert_true(cp_session_get_result(session)->b == graph_of(window, CP_SIDE_B));
  return cp_session_get_result(session);
}

static CpPoint
locate(CpWindow *window, CpSide side, guint vertex)
{
  CpPoint at;

  g_assert_true(cp_graph_view_locate(view_of(window, side), vertex, &at));
  return at;
}

static void
drag(CpWindow *window, CpSide side, CpPoint from, CpPoint to)
{
  harness_drag(view_of(window, side), from, (CpPoint){to.x - from.x, to.y - from.y});
  await_result(window);
}

static void
click_between(CpWindow *window, CpSide side, guint u, guint v)
{
  CpPoint from = locate(window, side, u);
  CpPoint to = locate(window, side, v);
  CpPoint middle = {(from.x + to.x) / 2, (from.y + to.y) / 2};

  drag(window, side, middle, middle);
}

static void
press(CpWindow *window, const char *id)
{
  g_signal_emit_by_name(harness_find_id(harness_find(window, CP_TYPE_ITEM_EDITOR, 0), id),
                        "clicked");
  await_result(window);
}

static void
type(CpWindow *window, guint entry, const char *text)
{
  gtk_editable_set_text(
      harness_find(harness_find(window, CP_TYPE_ITEM_EDITOR, 0), GTK_TYPE_ENTRY, entry), text);
}

/* A path through the spots in A, and its shuffled copy in B. */
static CpWindow *
draw_paths(void)
{
  CpWindow *window = harness_new_window();

  harness_activate(window, "draw::undirected");
  await_result(window);
  for (guint u = 0; u < G_N_ELEMENTS(spots); u++) {
    drag(window, CP_SIDE_A, spots[u], spots[u]);
    if (u > 0)
      drag(window, CP_SIDE_A, spots[u - 1], spots[u]);
  }
  harness_activate(window, "copy-a-to-b");
  await_result(window);
  return window;
}

static void
test_structure(void)
{
  CpWindow *window = draw_paths();
  CpSession *session = cp_window_get_session(window);

  for (guint u = 0; u < G_N_ELEMENTS(spots); u++) {
    g_assert_cmpfloat_with_epsilon(locate(window, CP_SIDE_A, u).x, spots[u].x, 1);
    g_assert_cmpfloat_with_epsilon(locate(window, CP_SIDE_A, u).y, spots[u].y, 1);
  }
  g_assert_true(await_result(window)->isomorphic);
  drag(window, CP_SIDE_A, spots[1], spots[0]);
  g_assert_cmpuint(graph_of(window, CP_SIDE_A)->n_edges, ==, 4);

  click_between(window, CP_SIDE_A, 1, 2);
  g_assert_true(harness_shows(window, "Edge 2 – 3"));
  press(window, "delete");
  g_assert_cmpuint(await_result(window)->final.edges_conserved, ==, 3);
  click_between(window, CP_SIDE_A, 3, 3);
  press(window, "delete");
  g_assert_cmpstr(graph_of(window, CP_SIDE_A)->ids[3], ==, "5");
  g_assert_cmpuint(await_result(window)->final.edges_conserved, ==, 1);
  g_assert_cmpuint(cp_session_get_truth(session)->len, ==, 4);

  cp_history_undo(history_of(window));
  cp_history_undo(history_of(window));
  g_assert_true(harness_finish(window)->isomorphic);
  while (cp_history_get_undo_label(history_of(window)))
    cp_history_undo(history_of(window));
  g_assert_cmpuint(harness_finish(window)->a->n_vertices, ==, 0);
  while (cp_history_get_redo_label(history_of(window)))
    cp_history_redo(history_of(window));
  g_assert_cmpuint(harness_finish(window)->a->n_vertices, ==, 4);

  harness_activate(window, "what-if");
  harness_settle(window);
  drag(window, CP_SIDE_A, spots[3], spots[3]);
  g_assert_cmpuint(graph_of(window, CP_SIDE_A)->n_vertices, ==, 4);
  harness_close_window(window);
}

static void
set_size(CpWindow *window, CpSide side, guint vertex, const char *text)
{
  click_between(window, side, vertex, vertex);
  type(window, 0, text);
  press(window, "apply");
}

static void
test_attributes_and_sliders(void)
{
  CpWindow *window = draw_paths();
  CpSession *session = cp_window_get_session(window);
  gpointer bar = harness_find(window, CP_TYPE_WHAT_IF_BAR, 0);
  guint ends[] = {await_result(window)->final.vertices->of_a[0],
                  await_result(window)->final.vertices->of_a[4]};

  /* Sizes that disagree with the answer turn the path around. */
  click_between(window, CP_SIDE_A, 0, 0);
  type(window, 0, "size");
  type(window, 1, "1,5");
  press(window, "apply");
  set_size(window, CP_SIDE_A, 4, "9");
  set_size(window, CP_SIDE_B, ends[0], "9");
  set_size(window, CP_SIDE_B, ends[1], "1.5");
  g_assert_cmpuint(await_result(window)->final.vertices->of_a[0], ==, ends[1]);

  set_size(window, CP_SIDE_A, 0, "large");
  g_assert_true(harness_shows(window, "“size” holds numbers"));
  gtk_popover_popdown(harness_find(window, CP_TYPE_ITEM_EDITOR, 0));
  g_assert_cmpfloat(
      cp_attribute_find(graph_of(window, CP_SIDE_A)->vertex_attributes, "size")->numbers[0], ==,
      1.5);

  double automatic = g_array_index(await_result(window)->vertex_attributes, CpAttributeUse, 0).rho;
  gtk_range_set_value(harness_find_id(bar, "rho"), 0.5);
  gtk_range_set_value(harness_find_id(bar, "rho"), 1);
  g_assert_cmpfloat_with_epsilon(
      g_array_index(await_result(window)->vertex_attributes, CpAttributeUse, 0).rho, 10 * automatic,
      automatic);
  gtk_range_set_value(harness_find_id(bar, "noise"), -13);
  g_assert_cmpfloat(cp_session_get_options(session)->noise, ==, 0);

  /* The settings follow the sliders, so matching again keeps their values. */
  harness_activate(window, "match");
  g_assert_cmpfloat(g_array_index(harness_finish(window)->vertex_attributes, CpAttributeUse, 0).rho,
                    >, 9 * automatic);
  g_assert_cmpfloat(cp_session_get_options(session)->noise, ==, 0);
  cp_history_undo(history_of(window));

  cp_history_undo(history_of(window));
  g_assert_cmpfloat(gtk_range_get_value(harness_find_id(bar, "noise")), ==, -10);
  cp_history_undo(history_of(window));
  g_assert_true(harness_shows(bar, "Auto"));
  g_assert_cmpstr(cp_history_get_undo_label(history_of(window)), ==, "Edit Attributes");
  harness_finish(window);
  harness_close_window(window);
}

static void
decline(CpWindow *window)
{
  WAIT_UNTIL(harness_find_dialog(ADW_TYPE_MESSAGE_DIALOG));

  gpointer dialog = harness_find_dialog(ADW_TYPE_MESSAGE_DIALOG);
  adw_message_dialog_response(dialog, "close");
  gtk_window_destroy(dialog);
  g_assert_cmpuint(await_result(window)->a->n_vertices, ==, 2);
}

static void
test_work_is_kept(void)
{
  CpWindow *window = harness_new_window();
  CpSession *session = cp_window_get_session(window);
  const char *path = harness_path("drawing.counterpart");

  harness_activate(window, "draw::directed");
  await_result(window);
  drag(window, CP_SIDE_A, spots[0], spots[0]);
  drag(window, CP_SIDE_A, spots[2], spots[2]);
  drag(window, CP_SIDE_A, spots[2], spots[0]);

  harness_activate(window, "draw::undirected");
  decline(window);
  harness_activate(window, "open-example::friends");
  decline(window);
  harness_activate(window, "close-graphs");
  decline(window);
  gtk_window_close(GTK_WINDOW(window));
  decline(window);

  /* Even while B is still empty. */
  cp_window_save(window, path);
  WAIT_UNTIL(cp_job_count_pending() == 0);
  g_assert_false(cp_session_is_unsaved(session));
  harness_activate(window, "close-graphs");
  harness_open(window, path, NULL);
  WAIT_UNTIL(cp_job_count_pending() == 0);
  g_assert_cmpuint(harness_finish(window)->b->n_vertices, ==, 0);
  g_assert_cmpuint(cp_graph_find_edge(graph_of(window, CP_SIDE_A), 1, 0), ==, 0);
  g_assert_cmpuint(cp_graph_find_edge(graph_of(window, CP_SIDE_A), 0, 1), ==, CP_NONE);
  harness_close_window(window);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/what-if/structure", test_structure);
  g_test_add_func("/what-if/attributes-and-sliders", test_attributes_and_sliders);
  g_test_add_func("/what-if/work-is-kept", test_work_is_kept);
  return harness_run_tests();
}
