/* What the window costs on a large pair, beside the smallest example.
 *
 *   tests/app/headless build/tests/bench/bench-window [VERTICES]
 *
 * A frame's cost is all of the main thread's work from one gesture until the frame clock has
 * painted it. A stall is the longest stretch between two polls of the main loop. */
#include "cp-graph-view.h"
#include "cp-heatmap-view.h"
#include "cp-ranking.h"
#include "families.h"
#include "harness.h"

#include <math.h>

#define N_FRAMES 90
#define EDGES_PER_VERTEX 5

typedef enum {
  PAN,
  ZOOM,
  HOVER,
  HOVER_HEATMAP,
  SCRUB,
  N_GESTURES,
} Gesture;

static gint64 woke_at;
static gint64 busy;
static gint64 longest_stall;

static int
timed_poll(GPollFD *descriptors, guint n_descriptors, int timeout)
{
  gint64 stretch = g_get_monotonic_time() - woke_at;
  int ready = g_poll(descriptors, n_descriptors, timeout);

  busy += stretch;
  longest_stall = MAX(longest_stall, stretch);
  woke_at = g_get_monotonic_time();
  return ready;
}

static double
ms_since(gint64 start)
{
  return (double)(g_get_monotonic_time() - start) / 1000;
}

static void
perform(CpWindow *window, Gesture gesture, guint i)
{
  CpTimeline *timeline = cp_session_get_timeline(cp_window_get_session(window));
  CpCanvas *graph = harness_find(window, CP_TYPE_GRAPH_VIEW, CP_SIDE_A);
  CpCanvas *heatmap = harness_find(window, CP_TYPE_HEATMAP_VIEW, 0);
  CpViewport view;
  CpPoint at;

  if (gesture == PAN) {
    cp_canvas_pan(graph, 9 * cos(i / 5.0), 9 * sin(i / 5.0));
  } else if (gesture == ZOOM) {
    cp_canvas_zoom(graph, i % 30 < 15 ? 1.1 : 1 / 1.1);
  } else if (gesture == HOVER && cp_graph_view_locate(CP_GRAPH_VIEW(graph), i % 13, &at)) {
    harness_hover(graph, at);
  } else if (gesture == HOVER_HEATMAP && cp_canvas_get_shown(heatmap, &view)) {
    harness_hover(heatmap, (CpPoint){view.area.x + view.area.width * (i % 10 + 0.5) / 10,
                                     view.area.y + view.area.height * (i % 7 + 0.5) / 7});
  } else if (gesture == SCRUB) {
    cp_timeline_seek(timeline, i % cp_timeline_count_steps(timeline));
  }
}

/* The median, in milliseconds. */
static double
time_frames(CpWindow *window, Gesture gesture)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(window));
  double costs[N_FRAMES];

  harness_activate(window, "fit");
  harness_activate(window, "deselect");
  harness_finish(window);
  for (guint i = 0; i < N_FRAMES; i++) {
    gint64 frame = gdk_frame_clock_get_frame_counter(clock);
    gint64 before = busy + g_get_monotonic_time() - woke_at;

    perform(window, gesture, i);
    gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_PAINT);
    WAIT_UNTIL(gdk_frame_clock_get_frame_counter(clock) > frame);
    costs[i] = (double)(busy + g_get_monotonic_time() - woke_at - before) / 1000;
  }

  g_autofree guint *order = cp_rank_descending(costs, N_FRAMES);
  return costs[order[N_FRAMES / 2]];
}

static void
match_unobserved(gpointer data, GCancellable *cancellable, GError **error)
{
  CpSession *session = data;
  g_autoptr(CpOptions) options = cp_options_copy(cp_session_get_options(session));

  options->keep_scores = FALSE;
  cp_result_unref(cp_solver_match(cp_job_get_solver(), cp_session_get_graph(session, CP_SIDE_A),
                                  cp_session_get_graph(session, CP_SIDE_B), options, NULL, NULL,
                                  NULL));
}

static void
do_nothing(gpointer data, GCancellable *cancellable, GError **error)
{
}

/* Milliseconds until the solver's thread has done this work, after whatever it was busy with. */
static double
time_solver_job(const CpJobKind *kind, gpointer data)
{
  gint64 start = g_get_monotonic_time();
  GCancellable *slot = NULL;

  cp_job_start(kind, &slot, NULL, data);
  WAIT_UNTIL(!slot);
  return ms_since(start);
}

static void
match(CpSession *session, CpMethod method)
{
  g_autoptr(CpOptions) options = cp_options_copy(cp_session_get_options(session));

  options->method = method;
  cp_session_match(session, options);
}

static void
time_cancel(CpSession *session, const char *phase, guint after_snapshots)
{
  static const CpJobKind kind = {do_nothing, .needs_solver = TRUE};

  match(session, CP_METHOD_REFINED);

  CpRun *run = cp_session_get_run(session);
  WAIT_UNTIL(cp_run_get_snapshots(run)->len >= after_snapshots ||
             cp_run_get_state(run) != CP_RUN_WORKING);
  gint64 start = g_get_monotonic_time();
  WAIT_UNTIL(ms_since(start) > 30);
  cp_session_cancel(session);
  g_print("cancelling %-22s %8.1f ms\n", phase, time_solver_job(&kind, NULL));
}

static void
open_large_pair(CpWindow *window, guint n)
{
  CpRandom random = {1};
  g_autoptr(CpGraph) a = family_random(n, 2.0 * EDGES_PER_VERTEX / n, FALSE, &random);
  g_autoptr(CpGraph) b = family_damage(a, 0, 0.05, &random, NULL);
  const char *path_a = harness_write_graph("a.graphml", a);
  const char *path_b = harness_write_graph("b.graphml", b);

  g_print("%u vertices, %u edges\n", n, a->n_edges);
  woke_at = g_get_monotonic_time();
  longest_stall = 0;
  harness_open(window, path_a, path_b);
  cp_session_cancel(cp_window_get_session(window));
  harness_settle(window);
}

int
main(int argc, char **argv)
{
  static const char *const names[] = {"pan", "zoom", "hover a graph", "hover the heatmap", "scrub"};
  static const CpJobKind unobserved = {match_unobserved, .needs_solver = TRUE};
  double small[N_GESTURES];

  harness_start();
  g_main_context_set_poll_func(NULL, timed_poll);

  CpWindow *window = harness_new_window();
  CpSession *session = cp_window_get_session(window);
  harness_activate(window, "open-example::friends");
  harness_finish(window);
  for (Gesture gesture = 0; gesture < N_GESTURES; gesture++)
    small[gesture] = time_frames(window, gesture);

  open_large_pair(window, argc > 1 ? (guint)g_ascii_strtoull(argv[1], NULL, 10) : 20000);
  gint64 start = g_get_monotonic_time();
  match(session, CP_METHOD_GASM);
  WAIT_UNTIL(cp_run_get_state(cp_session_get_run(session)) != CP_RUN_WORKING);
  double observed = ms_since(start);
  guint iterations = harness_finish(window)->iterations;
  double alone = time_solver_job(&unobserved, session);
  g_print("GASM on %s: %.0f ms in the window, %.0f ms alone (%+.1f%%)\n",
          cp_session_get_result(session)->device, observed, alone, 100 * (observed / alone - 1));

  g_print("%-20s %12s %12s %6s\n", "median frame", "example", "large", "ratio");
  for (Gesture gesture = 0; gesture < N_GESTURES; gesture++) {
    double large = time_frames(window, gesture);

    g_print("%-20s %9.1f ms %9.1f ms %6.2f\n", names[gesture], small[gesture], large,
            large / small[gesture]);
  }

  time_cancel(session, "at the start", 0);
  time_cancel(session, "in GASM", 1);
  time_cancel(session, "in the assignment", iterations);
  time_cancel(session, "in refinement", iterations + 1);
  g_print("longest stall of the main thread  %8.1f ms\n", (double)longest_stall / 1000);
  harness_close_window(window);
  harness_stop();
  return 0;
}
