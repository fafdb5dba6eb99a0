/* The kinds of view, dragging and figures, in the real window. */
#include "cp-differences-view.h"
#include "cp-heatmap-view.h"
#include "cp-pair-view.h"
#include "cp-style.h"
#include "families.h"
#include "harness.h"

#include <math.h>

#define A_FILE                                                                                     \
  "graph { a [kind=x]; b [kind=x]; c [kind=y]; lone; a--b [weight=1]; b--c [weight=2]; c--d "      \
  "[weight=3]; d--e [weight=4]; c--f [weight=5] }"
#define B_FILE                                                                                     \
  "graph { t--u [weight=4]; s--t [weight=3]; r--s [weight=2]; q--r [weight=1]; s--v [weight=5] }"

static CpWindow *
open_pair(void)
{
  CpWindow *window = harness_new_window();

  harness_open(window, harness_write("a.dot", A_FILE), harness_write("b.dot", B_FILE));
  harness_finish(window);
  return window;
}

/* A's, B's, then the overlay. */
static gpointer
view_of(CpWindow *window, guint nth)
{
  return harness_find(window, CP_TYPE_GRAPH_VIEW, nth);
}

static const CpGraphScene *
scene_of(CpWindow *window, guint nth)
{
  CpViewport view;

  harness_settle(window);
  return cp_canvas_get_shown(view_of(window, nth), &view);
}

static CpPoint
locate(CpWindow *window, CpSide side, guint vertex)
{
  CpPoint at;

  harness_settle(window);
  g_assert_true(cp_graph_view_locate(view_of(window, side), vertex, &at));
  return at;
}

static double
distance(CpPoint from, CpPoint to)
{
  return hypot(to.x - from.x, to.y - from.y);
}

static void
test_dragging(void)
{
  CpWindow *window = open_pair();
  CpSession *session = cp_window_get_session(window);
  guint partner = cp_session_get_result(session)->pairs->of_a[1];
  CpPoint start = locate(window, CP_SIDE_A, 1);
  CpPoint goal = {(start.x + locate(window, CP_SIDE_A, 2).x) / 2,
                  (start.y + locate(window, CP_SIDE_A, 2).y) / 2};

  /* Aligned partners move together, and that can be undone. */
  harness_drag(view_of(window, CP_SIDE_B), locate(window, CP_SIDE_B, partner),
               (CpPoint){goal.x - start.x, goal.y - start.y});
  g_assert_cmpfloat(distance(locate(window, CP_SIDE_A, 1), goal), <, 2);
  g_assert_cmpfloat(distance(locate(window, CP_SIDE_B, partner), goal), <, 2);
  cp_history_undo(cp_session_get_history(session));
  g_assert_cmpfloat(distance(locate(window, CP_SIDE_A, 1), start), <, 0.1);

  /* Across to the other graph, a drag pins and moves nothing. */
  guint other = (partner + 1) % 6;
  goal = locate(window, CP_SIDE_B, other);
  gtk_widget_translate_coordinates(view_of(window, CP_SIDE_B), view_of(window, CP_SIDE_A), goal.x,
                                   goal.y, &goal.x, &goal.y);
  harness_drag(view_of(window, CP_SIDE_A), start, (CpPoint){goal.x - start.x, goal.y - start.y});
  g_assert_cmpuint(cp_session_get_review(session)->ruled[CP_SIDE_A][1], ==, other);
  g_assert_cmpuint(scene_of(window, CP_SIDE_B)->styling->marks[other], ==, CP_MARK_PINNED);
  harness_activate(window, "match");
  harness_finish(window);
  g_assert_cmpuint(scene_of(window, CP_SIDE_A)->styling->marks[1], ==,
                   CP_MARK_PINNED | CP_MARK_MOVED);
  harness_close_window(window);
}

static void
test_kinds(void)
{
  CpWindow *window = open_pair();
  CpCanvas *differences = harness_find(window, CP_TYPE_DIFFERENCES_VIEW, 0);
  guint pair[CP_N_SIDES];
  CpViewport view;
  CpPoint at;

  harness_activate(window, "show-view(2)");
  g_assert_nonnull(scene_of(window, 2)->other);
  g_assert_false(gtk_widget_get_mapped(view_of(window, CP_SIDE_A)));

  /* The first row is the best connected vertex, c. */
  harness_activate(window, "show-view(3)");
  harness_settle(window);
  g_assert_nonnull(cp_canvas_get_shown(differences, &view));
  harness_drag(differences, cp_viewport_project(&view, (CpPoint){3.5, 0.5}), (CpPoint){0, 0});
  cp_session_get_focus(cp_window_get_session(window), CP_FOCUS_SELECTED, pair);
  g_assert_cmpuint(pair[CP_SIDE_A], ==, 2);

  harness_activate(window, "show-view(1)");
  g_assert_cmpuint(scene_of(window, CP_SIDE_B)->styling->centre, ==, pair[CP_SIDE_B]);
  g_assert_false(cp_graph_view_locate(view_of(window, CP_SIDE_A), 0, &at));
  harness_drag(view_of(window, CP_SIDE_A), locate(window, CP_SIDE_A, 1), (CpPoint){0, 0});
  g_assert_cmpuint(scene_of(window, CP_SIDE_A)->styling->centre, ==, 1);
  locate(window, CP_SIDE_A, 0);
  harness_close_window(window);
}

static void
test_look(void)
{
  CpWindow *window = open_pair();
  gpointer look = harness_find_id(window, "look");

  gtk_drop_down_set_selected(harness_find_id(look, "color"), CP_CHANNEL_ATTRIBUTE);
  gtk_drop_down_set_selected(harness_find_id(look, "size"), CP_CHANNEL_DEGREE);
  gtk_range_set_value(harness_find_id(look, "weight"), 2);

  const CpGraphScene *scene = scene_of(window, CP_SIDE_A);
  g_assert_cmphex(cp_color_to_pixel(scene->styling->colors[1]), ==,
                  cp_color_to_pixel(cp_color_from_category(0)));
  g_assert_cmpfloat(scene->styling->sizes[2], >, scene->styling->sizes[1]);
  for (guint e = 0; e < scene->graph->n_edges; e++)
    g_assert_cmpint(cp_graph_scene_shows_edge(scene, e), ==, scene->styling->weights[e] >= 3);

  gtk_check_button_set_active(harness_find_id(look, "linked"), FALSE);
  cp_canvas_zoom(view_of(window, CP_SIDE_A), 2);
  g_assert_cmpfloat(cp_canvas_get_camera(view_of(window, CP_SIDE_B)).zoom, ==, 1);
  gtk_check_button_set_active(harness_find_id(look, "linked"), TRUE);
  g_assert_cmpfloat(cp_canvas_get_camera(view_of(window, CP_SIDE_B)).zoom, ==, 2);

  double size = scene_of(window, CP_SIDE_A)->font.size;
  gtk_widget_add_css_class(GTK_WIDGET(window), "presenting");
  WAIT_UNTIL(scene_of(window, CP_SIDE_A)->font.size > 1.4 * size);

  /* Other graphs have neither that attribute nor those weights. */
  harness_open(window, harness_write("c.dot", "graph { 1--2 }"),
               harness_write("d.dot", "graph { 3--4 }"));
  harness_finish(window);
  g_assert_null(scene_of(window, CP_SIDE_A)->styling->colors);
  g_assert_cmpfloat(scene_of(window, CP_SIDE_A)->styling->min_weight, ==, 0);
  harness_close_window(window);
}

static void
test_morph(void)
{
  CpWindow *window = open_pair();
  CpSession *session = cp_window_get_session(window);
  CpStage *stage = cp_pair_view_get_stage(harness_find(window, CP_TYPE_PAIR_VIEW, 0));
  const CpLayout *own = cp_input_get_layout(cp_session_get_input(session, CP_SIDE_B));

  harness_activate(window, "morph");
  g_assert_cmpfloat(
      distance(cp_stage_get_comparison(stage)->layouts[CP_SIDE_B]->points[0], own->points[0]), ==,
      0);
  WAIT_UNTIL(cp_stage_get_look(stage).alignment == 1);
  for (guint v = 0; v < own->n_vertices; v++)
    g_assert_cmpfloat(
        distance(locate(window, CP_SIDE_B, v),
                 locate(window, CP_SIDE_A, cp_session_get_result(session)->pairs->of_b[v])),
        <, 1.5);
  harness_close_window(window);
}

static void
test_zoom_reaches_cells(void)
{
  g_autoptr(CpGraph) graph = family_random(200, 0.04, TRUE, &(CpRandom){1});
  CpWindow *window = harness_new_window();
  CpCanvas *heatmap = harness_find(window, CP_TYPE_HEATMAP_VIEW, 0);
  CpViewport view;

  harness_open(window, harness_write_graph("a.graphml", graph),
               harness_write_graph("b.graphml", graph));
  harness_finish(window);
  cp_canvas_zoom(heatmap, 1e9);
  harness_settle(window);
  g_assert_nonnull(((const CpHeatmap *)cp_canvas_get_shown(heatmap, &view))->frame->scores);
  g_assert_cmpfloat(view.scale.x, >, 60);
  g_assert_cmpfloat(view.scale.x, <, view.area.width);
  harness_close_window(window);
}

static void
assert_starts(const char *name, const char *start)
{
  g_autofree char *content = NULL;

  g_assert_true(g_file_get_contents(harness_path(name), &content, NULL, NULL));
  g_assert_true(g_str_has_prefix(content, start));
}

static void
export_to(CpWindow *window, const char *name, gboolean whole_run)
{
  cp_window_export_figure(window, harness_path(name), whole_run);
  harness_settle(window);
}

static void
test_exports(void)
{
  CpWindow *window = open_pair();
  guint n_steps = cp_run_get_snapshots(cp_session_get_run(cp_window_get_session(window)))->len + 1;
  g_autofree char *last = g_strdup_printf("run-%03u.svg", n_steps);
  g_autofree char *count = g_strdup_printf("/Count %u", n_steps);
  g_autofree char *slides = NULL;
  gsize length;

  export_to(window, "figure.png", FALSE);
  assert_starts("figure.png", "\x89PNG");
  export_to(window, "run.pdf", TRUE);
  g_assert_true(g_file_get_contents(harness_path("run.pdf"), &slides, &length, NULL));
  g_assert_true(memmem(slides, length, count, strlen(count)) != NULL);
  export_to(window, "run.svg", TRUE);
  assert_starts("run-001.svg", "<?xml");
  assert_starts(last, "<?xml");

  harness_write("taken-002.png", "mine");
  export_to(window, "taken.png", TRUE);
  g_assert_true(harness_shows(harness_find_dialog(ADW_TYPE_MESSAGE_DIALOG), "taken-002.png"));
  assert_starts("taken-002.png", "mine");
  harness_close_window(window);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/views/dragging", test_dragging);
  g_test_add_func("/views/kinds", test_kinds);
  g_test_add_func("/views/look", test_look);
  g_test_add_func("/views/morph", test_morph);
  g_test_add_func("/views/zoom-reaches-cells", test_zoom_reaches_cells);
  g_test_add_func("/views/exports", test_exports);
  return harness_run_tests();
}
