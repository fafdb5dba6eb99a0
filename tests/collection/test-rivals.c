#include "cp-heatmap-pane.h"
#include "cp-pair-table.h"
#include "families.h"
#include "harness.h"

#define GROUPED 2 /* in the pane's list of orders */

static guint
count_rows(CpWindow *window)
{
  return g_list_model_get_n_items(
      G_LIST_MODEL(gtk_column_view_get_model(harness_find(window, GTK_TYPE_COLUMN_VIEW, 0))));
}

static guint
get_block(CpWindow *window)
{
  guint block;

  cp_selection_get_group(cp_session_get_selection(cp_window_get_session(window)), &block);
  return block;
}

static void
click_cell(CpHeatmapView *heatmap, double row, double column)
{
  CpViewport view;

  g_assert_nonnull(cp_canvas_get_shown(CP_CANVAS(heatmap), &view));
  harness_drag(heatmap, cp_viewport_project(&view, (CpPoint){column + 0.5, row + 0.5}),
               (CpPoint){0, 0});
}

/* A path with three leaves at one end and two at the other. */
static CpWindow *
open_broom(void)
{
  g_autoptr(CpGraph) graph = family_parse(8, FALSE, "0-1 1-2 0-3 0-4 0-5 2-6 2-7");
  CpWindow *window = harness_new_window();

  gtk_drop_down_set_selected(
      harness_find_id(harness_find(window, CP_TYPE_HEATMAP_PANE, 0), "order"), GROUPED);
  cp_session_set_pair(cp_window_get_session(window), graph, graph, NULL, NULL);
  harness_finish(window);
  return window;
}

static void
test_pointer(void)
{
  CpWindow *window = open_broom();
  CpSession *session = cp_window_get_session(window);
  CpSelection *selection = cp_session_get_selection(session);
  CpHeatmapView *heatmap = harness_find(window, CP_TYPE_HEATMAP_VIEW, 0);
  guint pair[CP_N_SIDES];

  g_assert_true(harness_shows(window, "2 groups of rivals"));
  click_cell(heatmap, 0, 2);
  harness_settle(window);
  g_assert_true(harness_shows(window, "Group 1 of 2: 3 in A, 3 in B"));
  g_assert_false(cp_session_get_focus(session, CP_FOCUS_SELECTED, pair));
  for (guint u = 0; u < 8; u++)
    g_assert_cmpint(cp_selection_admits(selection, u, u), ==, u >= 3 && u <= 5);

  click_cell(heatmap, 0, 2);
  g_assert_true(cp_session_get_focus(session, CP_FOCUS_SELECTED, pair));
  g_assert_cmpuint(get_block(window), ==, 0);
  click_cell(heatmap, 3, 4);
  g_assert_cmpuint(get_block(window), ==, 1);
  click_cell(heatmap, 6, 6);
  g_assert_cmpuint(get_block(window), ==, CP_NONE);

  /* The group does not outlive its graphs. */
  click_cell(heatmap, 0, 0);
  harness_activate(window, "open-example::friends");
  harness_finish(window);
  g_assert_cmpuint(get_block(window), ==, CP_NONE);
  harness_close_window(window);
}

static void
test_keyboard_and_table(void)
{
  CpWindow *window = open_broom();
  GtkWidget *pane = harness_find(window, CP_TYPE_HEATMAP_PANE, 0);

  harness_activate(window, "proofread");
  harness_settle(window);
  g_assert_cmpuint(count_rows(window), ==, 8);
  for (guint step = 0; step < 3; step++) {
    gtk_widget_activate_action(pane, "heatmap.step-group", "i", 1);
    harness_settle(window);
    g_assert_cmpuint(get_block(window), ==, step % 2);
    g_assert_cmpuint(count_rows(window), ==, 3 - step % 2);
  }
  harness_activate(window, "deselect");
  g_assert_cmpuint(count_rows(window), ==, 8);
  harness_close_window(window);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/rivals/pointer", test_pointer);
  g_test_add_func("/rivals/keyboard-and-table", test_keyboard_and_table);
  return harness_run_tests();
}
