/* Lessons, half-steps, explanations and presentation mode, in the real window. */
#include "cp-window-private.h"
#include "harness.h"

static gboolean
press(CpWindow *window, guint key)
{
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(GTK_WIDGET(window));
  gboolean handled = FALSE;

  for (guint i = 0; i < g_list_model_get_n_items(controllers) && !handled; i++) {
    g_autoptr(GtkEventController) controller = g_list_model_get_item(controllers, i);

    if (g_strcmp0(gtk_event_controller_get_name(controller), "clicker") == 0)
      g_signal_emit_by_name(controller, "key-pressed", key, 0, 0, &handled);
  }
  return handled;
}

static void
wait_for_caption(CpWindow *window)
{
  WAIT_UNTIL(cp_lesson_player_is_at_caption(window->player));
  harness_settle(window);
}

/* The explanation on show must come to the score on show. */
static void
assert_explains_cell(CpWindow *window)
{
  const CpExplanation *explanation = cp_explainer_get_explanation(window->explainer);
  const CpHalfStep *half = cp_timeline_get_half_step(cp_session_get_timeline(window->session));
  const CpMatrix *scores = half ? half->scores : cp_session_get_frame(window->session)->scores;

  g_assert_nonnull(explanation);
  g_assert_cmpfloat_with_epsilon(
      explanation->score, cp_matrix_get(scores, explanation->question.a, explanation->question.b),
      1e-3);
  g_assert_true(harness_shows(window->explanation_bar, "score"));
}

static void
test_lesson(gconstpointer name)
{
  CpWindow *window = harness_new_window();
  g_autofree char *action = g_strconcat("start-lesson::", name, NULL);
  g_autofree char *title = NULL;
  g_autofree char *summary = NULL;
  guint n_claims = 0;

  cp_lesson_describe(name, &title, &summary);
  g_assert_true(harness_shows(window->lessons, title));
  harness_activate(window, action);
  wait_for_caption(window);

  const CpLesson *lesson = cp_lesson_player_get_lesson(window->player);
  for (guint i = 0; i < lesson->steps->len; i++) {
    const CpLessonStep *step = lesson->steps->pdata[i];

    wait_for_caption(window);
    g_test_message("%s", cp_lesson_player_get_caption(window->player));
    g_assert_cmpuint(cp_lesson_player_get_index(window->player), ==, i);
    g_assert_cmpstr(cp_lesson_player_get_doubt(window->player), ==, NULL);
    g_assert_null(strchr(cp_lesson_player_get_caption(window->player), '{'));
    g_assert_true(harness_shows(window->lesson_bar, cp_lesson_player_get_caption(window->player)));
    if (step->explain && step->selected[CP_SIDE_B] != CP_NONE)
      assert_explains_cell(window);
    else if (step->explain)
      g_assert_true(harness_shows(window->explanation_bar, "rows want"));
    n_claims += g_strv_length(step->claims);
    g_assert_true(press(window, GDK_KEY_Page_Down));
  }
  g_assert_cmpuint(n_claims, >=, lesson->steps->len);
  harness_close_window(window);
}

#define OWN_LESSON "[Lesson]\nTitle=Mine\nA=path.dot\nB=path.dot\nMethod=gasm\nIterations=3\n"

static void
test_own_lesson(void)
{
  CpWindow *window = harness_new_window();
  CpTimeline *timeline = cp_session_get_timeline(window->session);

  harness_write("path.dot", "graph { a -- b -- c }");
  harness_open(window,
               harness_write("mine.lesson",
                             "\uFEFF" OWN_LESSON "[Step]\r\n  At = GASM 1\r\nCaption=<b>{kinds}\r\n"
                             "Claims=score(a, b) = 0.5; kinds >= 2\n\n"
                             "[Step]\nAt=result\nCaption=Untrue\nClaims=conserved > 2\n"
                             "[Step]\nAt=gasm 9\nCaption=Never\n"),
               NULL);
  wait_for_caption(window);
  g_assert_true(harness_shows(window->lesson_bar, "<b>2"));
  g_assert_null(cp_lesson_player_get_doubt(window->player));

  /* The captions follow the timeline. */
  cp_timeline_step(timeline, 1);
  harness_settle(window);
  g_assert_false(cp_lesson_player_is_at_caption(window->player));
  cp_timeline_skip_to_end(timeline);
  wait_for_caption(window);
  g_assert_true(harness_shows(window->lesson_bar, "does not bear out “conserved > 2”"));
  press(window, GDK_KEY_Page_Down);
  wait_for_caption(window);
  g_assert_true(harness_shows(window->lesson_bar, "does not have the step"));

  harness_activate(window, "open-example::friends");
  WAIT_UNTIL(!cp_lesson_player_get_lesson(window->player));
  g_assert_false(gtk_widget_get_visible(GTK_WIDGET(window->lesson_bar)));
  g_assert_false(press(window, GDK_KEY_Page_Down));
  g_assert_cmpint(cp_session_get_options(window->session)->method, ==, CP_METHOD_REFINED);
  g_assert_cmpuint(cp_session_get_options(window->session)->iterations, ==, 0);
  harness_close_window(window);
}

static void
test_bad_lessons(void)
{
  static const char *const cases[][2] = {
      {"", "*Title: it is missing"},
      {"a -- b", "*a -- b*"},
      {OWN_LESSON, "*no steps"},
      {OWN_LESSON "[S]\nCaption=x", "*[7: S] At: it is missing"},
      {OWN_LESSON "[S]\nAt=soon\nCaption=x", "*At: “soon” is not one of*"},
      {OWN_LESSON "[S]\nAt=edges 1\nCaption=x", "*At: “1” is not a whole number from 2*"},
      {OWN_LESSON "[S]\nAt=result\nCapton=x", "*Capton: there is no such key*"},
      {OWN_LESSON "[S]\nAt=result\nCaption={luck}", "*Caption: there is no quantity “luck”"},
      {OWN_LESSON "[S]\nAt=result\nCaption=x\nClaims=score(a) = 1", "*takes 2 vertices"},
      {OWN_LESSON "[S]\nAt=result\nCaption=x\nClaims=pairs", "*compares nothing*"},
      {OWN_LESSON "[S]\nAt=result\nCaption=x\nSelect=a;z", "*Select: path.dot has no vertex “z”"},
      {OWN_LESSON "[S]\nAt=result\nCaption=x\nB=lost.dot", "*[7: S] B: *lost.dot*"},
      {OWN_LESSON "[S]\nAt=result\nCaption=x\nTruth=a", "*Truth: “a” is not a pair*"},
      {OWN_LESSON "[S]\nAt=result\nCaption=x\nVertexAttributes=age", "*no vertex attribute “age”*"},
  };

  harness_write("path.dot", "graph { a -- b -- c }");
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;

    g_assert_null(cp_lesson_read(harness_write("bad.lesson", cases[i][0]), FALSE, NULL, &error));
    g_test_message("%s", error->message);
    g_assert_true(g_str_has_prefix(error->message, "bad.lesson: "));
    g_assert_true(g_pattern_match_simple(cases[i][1], error->message));
  }
}

static void
click_heatmap(CpWindow *window)
{
  CpHeatmapView *view = cp_heatmap_pane_get_view(window->heatmap);
  CpViewport viewport;

  harness_settle(window);
  g_assert_nonnull(cp_canvas_get_shown(CP_CANVAS(view), &viewport));
  harness_drag(view,
               (CpPoint){viewport.area.x + 0.45 * viewport.area.width,
                         viewport.area.y + 0.45 * viewport.area.height},
               (CpPoint){0});
  harness_settle(window);
}

static void
test_half_steps(void)
{
  CpWindow *window = harness_new_window();
  CpTimeline *timeline = cp_session_get_timeline(window->session);

  harness_activate(window, "open-example::friends");
  WAIT_UNTIL(cp_session_get_run(window->session));

  const CpResult *result = harness_finish(window);
  guint iterations = result->iterations;
  harness_activate(window, "half-steps");
  harness_activate(window, "go-to-start");
  for (guint half = 1; half <= 2 * (iterations - 1); half++) {
    harness_activate(window, "step-forward");
    click_heatmap(window);
    g_assert_cmpuint(cp_timeline_get_position(timeline), ==, half / 2);
    g_assert_true(harness_shows(window, half % 2 ? "Vertices to edges" : "Edges to vertices"));
    assert_explains_cell(window);
  }
  harness_activate(window, "step-back");
  harness_settle(window);
  g_assert_cmpuint(cp_timeline_get_half_step(timeline)->scores->rows, ==, result->a->n_edges);
  g_assert_cmpuint(cp_timeline_get_half_step(timeline)->iteration, ==, iterations);
  harness_activate(window, "step-back");
  g_assert_false(cp_timeline_is_on_edges(timeline));
  g_assert_cmpuint(cp_timeline_get_position(timeline), ==, iterations - 2);

  harness_activate(window, "iterate-further");
  WAIT_UNTIL(cp_session_get_result(window->session));
  g_assert_cmpuint(cp_session_get_result(window->session)->iterations, >, iterations);
  g_assert_cmpuint(cp_timeline_get_position(timeline), ==, iterations);

  cp_timeline_seek(timeline, cp_session_get_result(window->session)->iterations);
  harness_settle(window);
  g_assert_cmpint(cp_session_get_frame(window->session)->snapshot->phase, ==, CP_PHASE_REFINEMENT);
  assert_explains_cell(window);
  harness_finish(window);
  assert_explains_cell(window);

  harness_activate(window, "explain");
  click_heatmap(window);
  g_assert_false(gtk_widget_get_visible(GTK_WIDGET(window->explanation_bar)));
  harness_close_window(window);
}

static void
test_presenting(void)
{
  CpWindow *window = harness_new_window();
  CpTimeline *timeline = cp_session_get_timeline(window->session);
  GtkWidget *header = harness_find(window, ADW_TYPE_HEADER_BAR, 0);

  harness_activate(window, "start-lesson::complement");
  wait_for_caption(window);
  harness_activate(window, "close-lesson");

  g_autofree char *accuracy =
      g_strdup_printf("%.3g%% of the true pairs",
                      100 * cp_matching_accuracy(cp_timeline_get_frame(timeline)->vertices,
                                                 cp_session_get_truth(window->session)));
  g_assert_true(harness_shows(window, accuracy));
  harness_activate(window, "present");
  g_assert_false(gtk_widget_get_visible(header));
  g_assert_true(press(window, GDK_KEY_Page_Down));
  g_assert_cmpuint(cp_timeline_get_position(timeline), ==, 2);
  g_assert_true(harness_shows(window, "100% of the true pairs"));
  g_assert_true(press(window, GDK_KEY_Page_Up));
  g_assert_cmpuint(cp_timeline_get_position(timeline), ==, 1);
  g_assert_true(press(window, GDK_KEY_Escape));
  g_assert_true(gtk_widget_get_visible(header));
  g_assert_false(press(window, GDK_KEY_Escape));
  harness_close_window(window);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  for (guint i = 0; cp_lesson_names[i]; i++) {
    g_autofree char *path = g_strconcat("/teaching/lesson/", cp_lesson_names[i], NULL);

    g_test_add_data_func(path, cp_lesson_names[i], test_lesson);
  }
  g_test_add_func("/teaching/own-lesson", test_own_lesson);
  g_test_add_func("/teaching/bad-lessons", test_bad_lessons);
  g_test_add_func("/teaching/half-steps", test_half_steps);
  g_test_add_func("/teaching/presenting", test_presenting);
  return harness_run_tests();
}
