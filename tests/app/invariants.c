#include "invariants.h"

#include "harness.h"

static void
check_matching(const CpMatching *matching, const CpGraph *a, const CpGraph *b)
{
  g_assert_cmpuint(matching->n_a, ==, a->n_vertices);
  g_assert_cmpuint(matching->n_b, ==, b->n_vertices);
  for (guint u = 0; u < matching->n_a; u++)
    g_assert_true(matching->of_a[u] == CP_NONE || matching->of_b[matching->of_a[u]] == u);
  for (guint v = 0; v < matching->n_b; v++)
    g_assert_true(matching->of_b[v] == CP_NONE || matching->of_a[matching->of_b[v]] == v);
}

static void
check_obeys(const CpMatching *matching, const GArray *verdicts)
{
  for (guint i = 0; i < verdicts->len; i++) {
    CpVerdict verdict = g_array_index(verdicts, CpVerdict, i);
    gboolean holds = verdict.a == CP_NONE ? matching->of_b[verdict.b] == CP_NONE
                                          : matching->of_a[verdict.a] == verdict.b;

    g_assert_cmpint(holds, ==, verdict.kind != CP_VERDICT_FORBID);
  }
}

/* Everything in the session is about the two graphs that are open. */
static void
check_pair(CpSession *session)
{
  const CpGraph *a = cp_session_get_graph(session, CP_SIDE_A);
  const CpGraph *b = cp_session_get_graph(session, CP_SIDE_B);
  const CpReview *review = cp_session_get_review(session);
  const CpResult *result = cp_session_get_latest_result(session);
  const CpFrame *frame = cp_session_get_frame(session);
  CpRun *run = cp_session_get_run(session);

  g_assert_cmpint(a->directed, ==, b->directed);
  g_assert_cmpuint(review->n_vertices[CP_SIDE_A], ==, a->n_vertices);
  g_assert_cmpuint(review->n_vertices[CP_SIDE_B], ==, b->n_vertices);
  g_assert_true(cp_run_get_graph(run, CP_SIDE_A) == a && cp_run_get_graph(run, CP_SIDE_B) == b);
  if (frame)
    check_matching(frame->vertices, a, b);
  if (result) {
    g_assert_true(result->a == a && result->b == b);
    check_matching(result->final.vertices, a, b);
    check_matching(cp_session_get_checked(session), a, b);
    check_obeys(cp_session_get_checked(session), review->verdicts);
  }
}

static void
check_side(CpSession *session, CpSide side)
{
  CpInput *input = cp_session_get_input(session, side);
  guint n_vertices = input ? cp_input_get_graph(input)->n_vertices : 0;
  guint pair[CP_N_SIDES];

  if (input)
    g_assert_cmpuint(cp_input_get_layout(input)->n_vertices, ==, n_vertices);
  for (CpFocus focus = 0; focus < CP_N_FOCUSES; focus++) {
    cp_session_get_focus(session, focus, pair);
    g_assert_true(pair[side] == CP_NONE || pair[side] < n_vertices);
  }
}

static gboolean
is_enabled(CpWindow *window, const char *action)
{
  return g_action_group_get_action_enabled(G_ACTION_GROUP(window), action);
}

void
invariants_check(CpWindow *window)
{
  CpSession *session = cp_window_get_session(window);
  CpTimeline *timeline = cp_session_get_timeline(session);
  CpHistory *history = cp_session_get_history(session);
  CpRun *run = cp_session_get_run(session);

  g_assert_cmpint(run != NULL, ==, cp_session_has_pair(session));
  g_assert_true(cp_timeline_get_run(timeline) == run);
  g_assert_cmpuint(cp_timeline_get_position(timeline), <,
                   MAX(cp_timeline_count_steps(timeline), 1));
  if (run)
    check_pair(session);
  for (CpSide side = 0; side < CP_N_SIDES; side++)
    check_side(session, side);

  g_assert_cmpint(is_enabled(window, "undo"), ==, cp_history_get_undo_label(history) != NULL);
  g_assert_cmpint(is_enabled(window, "redo"), ==, cp_history_get_redo_label(history) != NULL);
  g_assert_cmpint(is_enabled(window, "match"), ==, run != NULL);
  g_assert_true(is_enabled(window, "cancel") || !run || cp_run_get_state(run) != CP_RUN_WORKING);
  g_assert_cmpint(g_str_has_prefix(gtk_window_get_title(GTK_WINDOW(window)), "•"), ==,
                  cp_session_is_unsaved(session));
}
