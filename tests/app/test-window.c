/* Running, playing back and looking at a match in the real window. */
#include "cp-examples.h"
#include "cp-graph-view.h"
#include "cp-heatmap-view.h"
#include "cp-inspector.h"
#include "cp-settings-pane.h"
#include "families.h"
#include "harness.h"
#include "shared-data.h"

#include <math.h>

static CpWindow *
open_example(const char *name)
{
  CpWindow *window = harness_new_window();
  g_autofree char *action = g_strconcat("open-example::", name, NULL);

  harness_activate(window, action);
  harness_finish(window);
  return window;
}

static void
test_examples(void)
{
  CpWindow *window = harness_new_window();

  for (const CpExample *example = cp_examples; example->name; example++) {
    g_autofree char *action = g_strconcat("open-example::", example->name, NULL);

    g_assert_true(harness_shows(window, example->title));
    harness_activate(window, action);

    const CpResult *result = harness_finish(window);
    g_assert_true(harness_shows(window, example->files[CP_SIDE_B]));
    g_assert_true(harness_shows(window, result->device));
    g_assert_cmpuint(cp_session_get_frame(cp_window_get_session(window))->edges_conserved, ==,
                     result->final.edges_conserved);
    harness_activate(window, "close-graphs");
  }
  harness_close_window(window);
}

static void
test_scrub_and_replay(void)
{
  CpWindow *window = open_example("friends");
  CpSession *session = cp_window_get_session(window);
  CpTimeline *timeline = cp_session_get_timeline(session);
  GtkWidget *plot = harness_find_id(window, "plot");
  guint last = cp_timeline_count_steps(timeline) - 1;

  harness_drag(plot, (CpPoint){100, 10}, (CpPoint){-500, 0});
  harness_settle(window);
  g_assert_cmpuint(cp_session_get_frame(session)->snapshot->index, ==, 0);
  g_assert_true(harness_shows(window, "GASM, iteration 1"));

  harness_activate(window, "step-forward");
  harness_settle(window);
  g_assert_cmpuint(cp_session_get_frame(session)->snapshot->index, ==, 1);
  g_assert_nonnull(cp_session_get_frame(session)->assignment);

  harness_drag(plot, (CpPoint){gtk_widget_get_width(plot), 10}, (CpPoint){0, 0});
  g_assert_cmpuint(cp_timeline_get_position(timeline), ==, last);
  harness_activate(window, "play-pause");
  g_assert_cmpuint(cp_timeline_get_position(timeline), ==, 0);
  WAIT_UNTIL(cp_timeline_get_position(timeline) > 0);
  cp_timeline_seek(timeline, last - 1);
  harness_activate(window, "play-pause");
  WAIT_UNTIL(!cp_timeline_is_playing(timeline));
  g_assert_cmpuint(cp_timeline_get_position(timeline), ==, last);
  harness_close_window(window);
}

static void
assert_focus(CpWindow *window, CpFocus focus, guint a, guint b)
{
  guint pair[CP_N_SIDES];

  harness_settle(window);
  cp_session_get_focus(cp_window_get_session(window), focus, pair);
  g_assert_cmpuint(pair[CP_SIDE_A], ==, a);
  g_assert_cmpuint(pair[CP_SIDE_B], ==, b);
}

static void
test_select(void)
{
  CpWindow *window = open_example("food-webs");
  const CpResult *result = cp_session_get_result(cp_window_get_session(window));
  CpGraphView *view_a = harness_find(window, CP_TYPE_GRAPH_VIEW, CP_SIDE_A);
  CpGraphView *view_b = harness_find(window, CP_TYPE_GRAPH_VIEW, CP_SIDE_B);
  CpCanvas *heatmap = harness_find(window, CP_TYPE_HEATMAP_VIEW, 0);
  guint partner = result->final.vertices->of_a[3];
  CpViewport view;
  CpPoint in_a;
  CpPoint in_b;

  /* Aligned partners share a position, and keep it through a pan. */
  harness_drag(view_a, (CpPoint){5, 5}, (CpPoint){20, -12});
  g_assert_true(cp_graph_view_locate(view_a, 3, &in_a));
  g_assert_true(cp_graph_view_locate(view_b, partner, &in_b));
  g_assert_cmpfloat(hypot(in_a.x - in_b.x, in_a.y - in_b.y), <, 1.5);
  assert_focus(window, CP_FOCUS_SELECTED, CP_NONE, CP_NONE);

  harness_hover(view_b, in_b);
  assert_focus(window, CP_FOCUS_HOVERED, 3, partner);
  harness_drag(view_a, in_a, (CpPoint){0, 0});
  assert_focus(window, CP_FOCUS_SELECTED, 3, partner);
  g_assert_true(harness_shows(harness_find(window, CP_TYPE_INSPECTOR, 0), "Confidence"));
  g_assert_true(
      harness_shows(harness_find(window, CP_TYPE_INSPECTOR, 0), result->b->labels[partner]));

  gtk_drop_down_set_selected(harness_find_id(window, "order"), 1);
  for (guint mode = 0; mode < 4; mode++) {
    gtk_drop_down_set_selected(harness_find_id(window, "mode"), mode);
    harness_settle(window);
  }
  g_assert_cmpint(((const CpHeatmap *)cp_canvas_get_shown(heatmap, &view))->mode, ==,
                  CP_HEAT_REGRET);
  harness_drag(heatmap, cp_viewport_project(&view, (CpPoint){7.5, 2.5}), (CpPoint){0, 0});
  assert_focus(window, CP_FOCUS_SELECTED, 2, 7);
  harness_activate(window, "select-next(1)");
  assert_focus(window, CP_FOCUS_SELECTED, 3, partner);
  harness_activate(window, "deselect");
  assert_focus(window, CP_FOCUS_SELECTED, CP_NONE, CP_NONE);

  adw_style_manager_set_color_scheme(adw_style_manager_get_default(), ADW_COLOR_SCHEME_FORCE_DARK);
  harness_settle(window);
  g_assert_true(((const CpHeatmap *)cp_canvas_get_shown(heatmap, &view))->palette ==
                cp_palette_get(TRUE));
  harness_close_window(window);
}

static void
test_settings(void)
{
  CpWindow *window = open_example("molecules");
  CpSettingsPane *settings = harness_find(window, CP_TYPE_SETTINGS_PANE, 0);
  int width;
  int height;

  g_autoptr(CpOptions) usual = cp_settings_pane_dup_options(settings);
  g_assert_cmpfloat(usual->noise, ==, cp_session_get_options(cp_window_get_session(window))->noise);
  g_assert_cmpuint(usual->vertex_attributes->len, ==, 1);
  g_assert_cmpfloat(g_array_index(usual->vertex_attributes, CpAttributeUse, 0).rho, ==, 0);

  adw_combo_row_set_selected(harness_find_id(settings, "method"), CP_METHOD_GASM);
  adw_combo_row_set_selected(harness_find_id(settings, "device"), 1);
  adw_combo_row_set_selected(harness_find_id(settings, "stop"), 2);
  gtk_spin_button_set_value(harness_find_id(settings, "iterations"), 7);
  adw_expander_row_set_enable_expansion(harness_find(settings, ADW_TYPE_EXPANDER_ROW, 0), FALSE);
  harness_activate(window, "show-settings");
  harness_activate(window, "match");

  const CpResult *result = harness_finish(window);
  g_assert_cmpint(result->method, ==, CP_METHOD_GASM);
  g_assert_cmpuint(result->iterations, ==, 7);
  g_assert_cmpuint(result->vertex_attributes->len, ==, 0);
  g_assert_cmpuint(result->edge_attributes->len, ==, 1);

  gtk_widget_measure(GTK_WIDGET(window), GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  gtk_widget_measure(GTK_WIDGET(window), GTK_ORIENTATION_VERTICAL, 1024, &height, NULL, NULL, NULL);
  g_assert_cmpint(width, <=, 1024);
  g_assert_cmpint(height, <=, 700);
  harness_close_window(window);
}

static void
test_symmetry_and_phases(void)
{
  CpWindow *window = harness_new_window();
  const char *path = harness_write("fork.csv", "source,target\nleft,hub\nright,hub\nhub,x\nx,y\n");

  harness_open(window, path, path);
  g_assert_true(harness_finish(window)->isomorphic);
  g_assert_true(harness_shows(window, "isomorphic"));
  harness_activate(window, "select-next(1)");
  harness_settle(window);
  g_assert_true(harness_shows(window, "left and right are interchangeable"));
  g_assert_true(harness_shows(harness_find_id(window, "alternatives"), "%"));

  harness_activate(window, "open-example::streets");
  const CpResult *result = harness_finish(window);
  g_autofree char *added =
      g_strdup_printf("+%u", result->final.edges_conserved - result->gasm.edges_conserved);
  g_assert_true(harness_shows(window, added));
  g_assert_false(harness_shows(window, "unrelated"));
  harness_activate(window, "step-back");
  g_assert_true(harness_shows(window, "Refinement, round"));
  harness_close_window(window);
}

static void
test_unrelated(void)
{
  CpWindow *window = harness_new_window();
  CpRandom random = {3};
  g_autoptr(CpGraph) a = family_random(100, 0.08, FALSE, &random);
  g_autoptr(CpGraph) b = family_random(100, 0.08, FALSE, &random);

  harness_open(window, harness_write_graph("a.graphml", a), harness_write_graph("b.graphml", b));
  harness_finish(window);
  g_assert_true(harness_shows(window, "unrelated"));
  harness_close_window(window);
}

/* Returns with a run that is far from its end. */
static CpWindow *
start_long_run(void)
{
  CpWindow *window = harness_new_window();
  CpSession *session = cp_window_get_session(window);
  CpRandom random = {1};
  g_autoptr(CpGraph) a = family_scale_free(450, 3, FALSE, &random);
  g_autoptr(CpGraph) b = family_damage(a, 0, 0.1, &random, NULL);

  harness_open(window, harness_write_graph("a.graphml", a), harness_write_graph("b.graphml", b));

  g_autoptr(CpOptions) options = cp_options_copy(cp_session_get_options(session));
  options->iterations = 1000000;
  cp_session_match(session, options);
  return window;
}

static void
test_pause_step_cancel(void)
{
  CpWindow *window = start_long_run();
  CpSession *session = cp_window_get_session(window);
  CpTimeline *timeline = cp_session_get_timeline(session);

  harness_activate(window, "play-pause");
  WAIT_UNTIL(cp_session_get_frame(session));
  g_assert_true(harness_shows(window, "Paused"));

  guint n_steps = cp_timeline_count_steps(timeline);
  cp_timeline_seek(timeline, n_steps - 1);
  harness_activate(window, "step-forward");
  WAIT_UNTIL(cp_session_get_frame(session)->snapshot->index == n_steps);
  g_assert_cmpint(cp_run_get_state(cp_session_get_run(session)), ==, CP_RUN_WORKING);

  harness_activate(window, "cancel");
  harness_settle(window);
  g_assert_cmpint(cp_run_get_state(cp_session_get_run(session)), ==, CP_RUN_CANCELLED);
  g_assert_cmpuint(cp_timeline_count_steps(timeline), >, n_steps);
  g_assert_true(harness_shows(window, "Cancelled"));
  harness_close_window(window);
}

static void
test_pause_gives_way(void)
{
  CpWindow *paused = harness_new_window();
  CpWindow *other = harness_new_window();
  CpSession *session = cp_window_get_session(paused);
  g_autoptr(CpOptions) options = cp_options_new();

  harness_activate(paused, "open-example::streets");
  harness_finish(paused);
  options->iterations = 100;
  cp_session_match(session, options);
  harness_activate(paused, "play-pause");
  g_assert_true(cp_run_is_held(cp_session_get_run(session)));

  harness_activate(other, "open-example::friends");
  harness_finish(other);
  g_assert_cmpuint(cp_timeline_get_position(cp_session_get_timeline(session)), ==, 0);
  harness_close_window(other);
  harness_close_window(paused);
}

static void
test_close_in_mid_run(gconstpointer paused)
{
  CpWindow *window = start_long_run();

  WAIT_UNTIL(cp_timeline_count_steps(cp_session_get_timeline(cp_window_get_session(window))) > 1);
  if (paused)
    harness_activate(window, "play-pause");
  harness_close_window(window);
}

static void
test_recover(void)
{
  CpRandom random = {2};
  g_autoptr(CpGraph) a = family_random(40, 0.15, TRUE, &random);
  g_autoptr(CpGraph) b = family_damage(a, 0.1, 0.1, &random, NULL);
  g_autoptr(CpOptions) options = cp_options_new();
  g_autoptr(CpRun) whole = cp_run_new(a, b, options, G_MAXSIZE);
  g_autoptr(CpRun) reduced = cp_run_new(a, b, options, 0);

  WAIT_UNTIL(cp_job_count_pending() == 0);
  g_assert_null(cp_run_get_snapshot(reduced, 1)->scores);
  cp_run_recover(reduced, 1);
  WAIT_UNTIL(!cp_run_is_recovering(reduced));
  g_assert_cmpint(cp_run_get_state(reduced), ==, CP_RUN_DONE);
  g_assert_null(cp_run_get_error(reduced));
  for (guint u = 0; u < a->n_vertices; u++)
    for (guint v = 0; v < b->n_vertices; v++)
      g_assert_cmpfloat(cp_matrix_get(cp_run_get_snapshot(reduced, 1)->scores, u, v), ==,
                        cp_matrix_get(cp_run_get_snapshot(whole, 1)->scores, u, v));
}

static void
test_real_pair(void)
{
  g_autofree char *a = shared_data_path("pairs/celegans-herm-left-right/a.graphml");
  g_autofree char *b = shared_data_path("pairs/celegans-herm-left-right/b.graphml");

  if (!a || !b)
    return;

  CpWindow *window = harness_new_window();
  harness_open(window, a, b);
  g_assert_cmpuint(cp_matching_count_pairs(harness_finish(window)->pairs), ==, 143);
  g_assert_true(harness_shows(window, "807 directed edges"));
  harness_close_window(window);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/window/examples", test_examples);
  g_test_add_func("/window/scrub-and-replay", test_scrub_and_replay);
  g_test_add_func("/window/select", test_select);
  g_test_add_func("/window/settings", test_settings);
  g_test_add_func("/window/symmetry-and-phases", test_symmetry_and_phases);
  g_test_add_func("/window/unrelated", test_unrelated);
  g_test_add_func("/window/pause-step-cancel", test_pause_step_cancel);
  g_test_add_data_func("/window/close-in-mid-run", NULL, test_close_in_mid_run);
  g_test_add_func("/window/pause-gives-way", test_pause_gives_way);
  g_test_add_data_func("/window/close-while-paused", "paused", test_close_in_mid_run);
  g_test_add_func("/window/recover", test_recover);
  g_test_add_func("/window/real-pair", test_real_pair);
  return harness_run_tests();
}
