/* What proofreading costs the main thread on a large made-up result.
 *
 *   tests/app/headless build/tests/bench/bench-table [ROWS]
 *
 * Each figure is that thread's processor time from an action until the window has settled. */
#include "cp-pair-table.h"
#include "cp-recipe.h"
#include "harness.h"

#include <time.h>

#define N_REPEATS 20

typedef enum {
  IDLE,
  NEXT,
  SCROLL,
  ACCEPT,
  CHOOSE,
  SEARCH,
  SORT,
  N_ACTIONS,
} Action;

static CpResult *
make_up_result(const CpKnownPair *pair)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  guint n = pair->a->n_vertices;
  CpResult result = {
      .a = cp_graph_ref(pair->a),
      .b = cp_graph_ref(pair->b),
      .pairs = cp_matching_new(n, n),
      .confidence = g_new(double, n),
      .score = g_new0(double, n),
      .alternatives = g_new(CpAlternative, n * CP_N_ALTERNATIVES),
      .orbit_a = g_new(guint, n),
      .orbit_b = g_new(guint, n),
      .vertex_attributes = cp_attribute_uses_new(),
      .edge_attributes = cp_attribute_uses_new(),
      .device = g_strdup("none"),
      .notes = g_ptr_array_new(),
  };

  for (guint u = 0; u < n; u++) {
    CpVerdict known = g_array_index(pair->truth, CpVerdict, u);

    cp_matching_pair(result.pairs, known.a, known.b);
    result.confidence[u] = g_rand_double(random);
    result.orbit_a[u] = result.orbit_b[u] = u;
  }
  for (guint i = 0; i < n * CP_N_ALTERNATIVES; i++)
    result.alternatives[i] = (CpAlternative){g_rand_int_range(random, 0, (int)n)};
  result.final.vertices = cp_matching_copy(result.pairs);
  result.gasm.vertices = cp_matching_copy(result.pairs);
  return g_atomic_rc_box_dup(sizeof result, &result);
}

static void
perform(CpWindow *window, Action action, guint i)
{
  static const char *const names[] = {
      [NEXT] = "next-pair(1)", [ACCEPT] = "accept", [CHOOSE] = "choose(1)"};
  GtkWidget *table = harness_find(window, CP_TYPE_PAIR_TABLE, 0);
  GtkColumnView *view = harness_find_id(table, "view");

  if (action == SCROLL) {
    GtkAdjustment *position = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(view));

    gtk_adjustment_set_value(position, gtk_adjustment_get_value(position) + 200);
  } else if (action == SEARCH) {
    gtk_editable_set_text(harness_find_id(table, "search"), i % 2 ? "" : "12");
    g_signal_emit_by_name(harness_find_id(table, "search"), "activate");
  } else if (action == SORT) {
    g_autoptr(GtkColumnViewColumn) column =
        g_list_model_get_item(gtk_column_view_get_columns(view), i % 3);

    gtk_column_view_sort_by_column(view, column, GTK_SORT_ASCENDING);
  } else if (action != IDLE) {
    harness_activate(window, names[action]);
  }
}

static double
read_clock_ms(void)
{
  struct timespec now;

  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

int
main(int argc, char **argv)
{
  static const char *const titles[] = {"redraw", "next",   "scroll", "accept",
                                       "choose", "search", "sort"};
  CpRecipe recipe = cp_recipe_usual(CP_FAMILY_SCALE_FREE);

  recipe.knobs[CP_KNOB_VERTICES] = argc > 1 ? g_ascii_strtod(argv[1], NULL) : 50000;
  harness_start();

  g_autoptr(CpKnownPair) pair = cp_recipe_make(&recipe, NULL, NULL);
  g_autoptr(CpOptions) options = cp_options_new();
  g_autoptr(CpResult) result = make_up_result(pair);
  g_autoptr(CpLayout) rings = cp_layout_new(pair->a);
  CpWindow *window = harness_new_window();

  cp_session_set_document(
      cp_window_get_session(window),
      &(CpDocument){{pair->a, pair->b}, options, result, NULL, {rings->points, rings->points}},
      NULL);
  harness_activate(window, "proofread");
  harness_settle(window);
  for (Action action = 0; action < N_ACTIONS; action++) {
    double start = read_clock_ms();

    for (guint i = 0; i < N_REPEATS; i++) {
      perform(window, action, i);
      harness_settle(window);
    }
    g_print("%-8s %6.1f ms\n", titles[action], (read_clock_ms() - start) / N_REPEATS);
  }
  harness_close_window(window);
  harness_stop();
  return 0;
}
