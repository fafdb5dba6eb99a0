/* Proofreading in the real window, by real key presses, and keeping the work. */
#include "cp-inspector.h"
#include "cp-pair-list.h"
#include "cp-pair-table.h"
#include "cp-recipe.h"
#include "harness.h"

#include <glib/gstdio.h>
#include <signal.h>

#define N_FIXES 10
#define NOTE "=a 1, \"x\" <b>"
#define NOTE_KEYS "equal a space 1 comma space quotedbl x quotedbl space less b greater"

static void
press(CpWindow *window, const char *keys)
{
  g_autofree char *command = g_strconcat("xdotool key --delay 0 ", keys, NULL);
  int status;

  g_assert_true(g_spawn_command_line_sync(command, NULL, NULL, &status, NULL));
  g_assert_cmpint(status, ==, 0);
  gdk_display_sync(gdk_display_get_default());
  harness_settle(window);
}

static void
add_weights(CpGraph *graph, const char *from)
{
  CpAttribute *weights = cp_attribute_new_numbers("weight", graph->n_edges);

  for (guint e = 0; e < graph->n_edges; e++)
    weights->numbers[e] =
        1 + ABS((int)(3 * cp_attribute_find(graph->edge_attributes, from)->numbers[e]));
  g_ptr_array_add(graph->edge_attributes, weights);
}

/* Directed, weighted, and too damaged to be matched without mistakes. */
static CpWindow *
open_hard_pair(void)
{
  CpWindow *window = harness_new_window();
  CpRecipe recipe = cp_recipe_usual(CP_FAMILY_ERDOS_RENYI);

  recipe.directed = recipe.edge_values = TRUE;
  recipe.knobs[CP_KNOB_VERTICES] = 40;
  recipe.knobs[CP_KNOB_PROBABILITY] = 0.06;
  recipe.knobs[CP_KNOB_EDGE_LOSS] = 0.55;
  recipe.knobs[CP_KNOB_VERTEX_LOSS] = 0.1;
  recipe.knobs[CP_KNOB_ATTRIBUTE_NOISE] = 1;

  g_autoptr(CpKnownPair) pair = cp_recipe_make(&recipe, NULL, NULL);
  add_weights(pair->a, pair->edge_value);
  add_weights(pair->b, pair->edge_value);
  cp_session_set_pair(cp_window_get_session(window), pair->a, pair->b, pair->truth, NULL);
  harness_finish(window);
  return window;
}

static CpPair
get_selected(CpSession *session)
{
  guint pair[CP_N_SIDES];

  g_assert_true(cp_session_get_focus(session, CP_FOCUS_SELECTED, pair));
  return cp_session_describe(session, pair[CP_SIDE_A], pair[CP_SIDE_B]);
}

/* Does what the truth asks for the selected pair, and goes on. */
static void
fix_selected(CpWindow *window)
{
  CpSession *session = cp_window_get_session(window);
  const CpReview *review = cp_session_get_review(session);
  CpPair pair = get_selected(session);
  guint right = review->known[CP_SIDE_A][pair.a];
  CpChoice choices[CP_N_ALTERNATIVES];
  guint n_choices = cp_session_list_choices(session, pair.a, pair.b, choices);
  guint i = 0;

  while (i < n_choices && choices[i].b != right)
    i++;
  if (right == CP_UNKNOWN) {
    press(window, "0");
    g_assert_cmpuint(review->ruled[CP_SIDE_A][pair.a], ==, CP_NONE);
  } else if (right == pair.b || i < n_choices) {
    press(window, right == pair.b ? "a" : (char[]){(char)('1' + i), 0});
    g_assert_cmpuint(review->ruled[CP_SIDE_A][pair.a], ==, right);
  } else if (pair.b != CP_NONE) {
    press(window, "x n");
    g_assert_true(cp_review_forbids(review, pair.a, pair.b));
  } else {
    press(window, "n");
  }
  g_assert_cmpuint(get_selected(session).a, !=, pair.a);
}

/* Everything that must not be lost, on one line. */
static char *
describe_work(CpSession *session)
{
  const CpReview *review = cp_session_get_review(session);
  const CpResult *result = cp_session_get_result(session);
  GString *text = g_string_new(NULL);

  g_string_printf(text, "work %u %u", review->verdicts->len, review->truth->len);
  for (guint u = 0; u < result->a->n_vertices; u++) {
    CpPair pair = cp_session_describe(session, u, cp_session_get_checked(session)->of_a[u]);
    CpPoint at = cp_input_get_layout(cp_session_get_input(session, CP_SIDE_A))->points[u];

    g_string_append_printf(text, "|%u %d %d %.17g %s %.0f", pair.b, pair.is_checked, pair.is_wrong,
                           pair.confidence, pair.note ? pair.note : "", 1000 + 1000 * at.x);
    for (guint v = 0; v < result->b->n_vertices; v++)
      if (cp_review_forbids(review, u, v))
        g_string_append_printf(text, " not %u", v);
  }
  return g_string_free(text, FALSE);
}

static void
assert_work(CpSession *session, const char *expected)
{
  g_autofree char *work = describe_work(session);

  g_assert_cmpstr(work, ==, expected);
}

static char *
proofread(CpWindow *window)
{
  CpSession *session = cp_window_get_session(window);
  const CpResult *first = cp_session_get_result(session);

  g_assert_true(g_spawn_command_line_sync(
      "xdotool search --onlyvisible --name ^Counterpart$ windowfocus --sync", NULL, NULL, NULL,
      NULL));
  press(window, "a");
  g_assert_false(cp_session_is_unsaved(session));
  press(window, "ctrl+r");
  for (guint u = 0; u < first->a->n_vertices; u++)
    if (first->final.vertices->of_a[u] != CP_NONE)
      g_assert_cmpfloat(get_selected(session).confidence, <=, first->confidence[u]);
  press(window, "c " NOTE_KEYS " Return");
  g_assert_cmpstr(get_selected(session).note, ==, NOTE);
  g_assert_cmpuint(cp_session_get_verdicts(session)->len, ==, 0);
  while (cp_session_get_verdicts(session)->len < N_FIXES)
    fix_selected(window);
  g_assert_true(cp_session_needs_solving(session));

  g_autofree char *before = describe_work(session);
  press(window, "s");
  g_assert_false(cp_session_needs_solving(session));
  g_assert_cmpuint(cp_session_get_verdicts(session)->len, ==, N_FIXES);
  g_assert_true(harness_shows(window, "moved"));

  guint top = get_selected(session).a;
  press(window, "End");
  g_assert_true(get_selected(session).is_checked);
  press(window, "Home Down Up");
  g_assert_cmpuint(get_selected(session).a, ==, top);

  char *after = describe_work(session);
  press(window, "ctrl+z");
  assert_work(session, before);
  press(window, "ctrl+z ctrl+z");
  g_assert_cmpuint(cp_session_get_verdicts(session)->len, ==, N_FIXES - 2);
  press(window, "ctrl+shift+z ctrl+shift+z ctrl+shift+z");
  assert_work(session, after);
  return after;
}

static char *
read_export(CpWindow *window, CpExportKind kind)
{
  char *text;

  cp_window_export(window, kind, harness_path("export.csv"));
  harness_settle(window);
  g_assert_true(g_file_get_contents(harness_path("export.csv"), &text, NULL, NULL));
  return text;
}

static void
test_save_and_reopen(void)
{
  CpWindow *window = open_hard_pair();
  g_autofree char *work = proofread(window);
  g_autofree char *pairs = read_export(window, CP_EXPORT_PAIRS);
  const char *path = harness_path("work.counterpart");

  gtk_window_close(GTK_WINDOW(window));
  harness_answer("not saved", "close");
  cp_window_save(window, harness_path("no-such-folder/work.counterpart"));
  harness_answer("no-such-folder", "close");
  g_assert_true(cp_session_is_unsaved(cp_window_get_session(window)));
  cp_window_save(window, path);
  harness_settle(window);
  g_assert_cmpstr(gtk_window_get_title(GTK_WINDOW(window)), ==, "work.counterpart");
  harness_close_window(window);

  window = harness_new_window();
  g_assert_null(harness_find_dialog(ADW_TYPE_MESSAGE_DIALOG));
  harness_open(window, path, NULL);
  harness_settle(window);
  assert_work(cp_window_get_session(window), work);

  g_autofree char *pairs_again = read_export(window, CP_EXPORT_PAIRS);
  g_autofree char *review = read_export(window, CP_EXPORT_REVIEW);
  g_assert_cmpstr(pairs_again, ==, pairs);
  g_assert_nonnull(strstr(review, ",\"'=a 1, \"\"x\"\" <b>\"\n"));
  harness_close_window(window);
}

static void
test_killed(void)
{
  CpWindow *window = open_hard_pair();
  g_autofree char *work = proofread(window);

  g_assert_true(g_file_set_contents(g_getenv("CP_WORK_FILE"), work, -1, NULL));
  g_rmdir(harness_path(""));
  raise(SIGKILL);
}

static void
test_crash(void)
{
  g_autofree char *work = NULL;

  g_setenv("CP_WORK_FILE", harness_path("work.txt"), TRUE);
  g_test_trap_subprocess("/proofreading/crash/subprocess", 0, 0);
  g_test_trap_assert_failed();
  g_assert_true(g_file_get_contents(harness_path("work.txt"), &work, NULL, NULL));

  CpWindow *window = harness_new_window();
  harness_answer("10 verdicts", "close");
  harness_close_window(window);

  window = harness_new_window();
  harness_answer("10 verdicts", "restore");
  harness_settle(window);
  assert_work(cp_window_get_session(window), work);
  g_assert_true(cp_session_is_unsaved(cp_window_get_session(window)));

  harness_activate(window, "proofread");
  harness_settle(window);
  g_assert_true(harness_shows(window, "Scores"));

  /* The draft of a living window is not offered. */
  harness_close_window(harness_new_window());
  g_assert_null(harness_find_dialog(ADW_TYPE_MESSAGE_DIALOG));
  harness_close_window(window);
}

static void
test_replacing(void)
{
  CpWindow *window = open_hard_pair();
  CpSession *session = cp_window_get_session(window);
  const CpGraph *a = cp_session_get_graph(session, CP_SIDE_A);
  const char *path = harness_path("kept.counterpart");

  cp_session_pin(session, 0, 0);
  harness_activate(window, "open-example::friends");
  harness_answer("not saved", "close");
  harness_activate(window, "close-graphs");
  harness_answer("not saved", "close");
  harness_open(window, harness_write("cut.counterpart", "Counterpart document 1 "), NULL);
  harness_answer("damaged", "close");
  g_assert_true(cp_session_get_graph(session, CP_SIDE_A) == a);

  cp_window_save(window, path);
  harness_settle(window);
  cp_session_pin(session, 1, 1);
  harness_activate(window, "close-graphs");
  harness_answer("not saved", "save");
  WAIT_UNTIL(!cp_session_has_pair(session));

  harness_open(window, path, NULL);
  harness_settle(window);
  g_assert_cmpuint(cp_session_get_verdicts(session)->len, ==, 2);
  cp_session_pin(session, 2, 2);

  /* A cancelled solve leaves the result. */
  const CpResult *result = cp_session_get_result(session);
  harness_activate(window, "solve-again");
  harness_activate(window, "cancel");
  g_assert_true(cp_session_get_result(session) == result);
  harness_activate(window, "close-graphs");
  harness_answer("not saved", "discard");
  g_assert_false(cp_session_has_pair(session));
  harness_close_window(window);
}

static guint
count_rows(CpWindow *window, CpPairFilter filter, const char *text)
{
  GtkWidget *table = harness_find(window, CP_TYPE_PAIR_TABLE, 0);

  gtk_drop_down_set_selected(harness_find_id(table, "filter"), filter);
  gtk_editable_set_text(harness_find_id(table, "search"), text);
  g_signal_emit_by_name(harness_find_id(table, "search"), "activate");
  return g_list_model_get_n_items(
      G_LIST_MODEL(gtk_column_view_get_model(harness_find_id(table, "view"))));
}

static void
test_tables(void)
{
  CpWindow *window = harness_new_window();
  CpSession *session = cp_window_get_session(window);

  harness_open(window,
               harness_write("a.csv", "from,to\nÉa,b\nb,c\nc,Éa\nc,d\nd,e\ne,g\ng,b\ng,h\n"),
               harness_write("b.csv", "from,to\np,q\nq,r\nr,p\nr,s\ns,t\nt,u\nu,q\nu,v\nv,w\n"));
  harness_finish(window);
  harness_activate(window, "proofread");
  harness_settle(window);
  g_assert_cmpuint(count_rows(window, CP_SHOW_ALL, ""), ==, 8);
  g_assert_cmpuint(count_rows(window, CP_SHOW_UNMATCHED, ""), ==, 1);
  g_assert_cmpuint(get_selected(session).a, ==, CP_NONE);
  g_assert_cmpuint(count_rows(window, CP_SHOW_ALL, " éA"), ==, 1);
  g_assert_cmpuint(get_selected(session).a, ==, 0);
  harness_settle(window);
  g_assert_true(harness_shows(window, "2 shared, 0 only in A, 0 only in B"));

  cp_window_load_table(window, harness_write("truth.csv", "a,b\nÉa,w\nc,r\n"), TRUE);
  harness_settle(window);
  g_assert_true(harness_shows(harness_find_id(window, "truth_box"), "Accuracy 50.0%"));
  g_assert_true(harness_shows(harness_find(window, CP_TYPE_INSPECTOR, 0), "Éa goes with w"));
  g_assert_cmpuint(count_rows(window, CP_SHOW_WRONG, ""), ==, 2);

  cp_window_load_table(window, harness_write("pins.csv", "a,b\nb,p\nb,q\n"), FALSE);
  harness_answer("contradicted", "close");
  cp_window_load_table(window, harness_path("truth.csv"), FALSE);
  harness_settle(window);
  g_assert_cmpuint(count_rows(window, CP_SHOW_WRONG, ""), ==, 0);
  g_assert_cmpuint(count_rows(window, CP_SHOW_CHECKED, ""), ==, 2);

  /* An export never contradicts a verdict. */
  g_autofree char *pairs = read_export(window, CP_EXPORT_PAIRS);
  g_assert_nonnull(strstr(pairs, "\nÉa,w,"));
  g_assert_cmpuint(count_rows(window, CP_SHOW_MOVED, "w"), ==, 1);

  GtkColumnView *view =
      harness_find(harness_find(window, CP_TYPE_PAIR_TABLE, 0), GTK_TYPE_COLUMN_VIEW, 0);
  g_autoptr(GtkColumnViewColumn) names =
      g_list_model_get_item(gtk_column_view_get_columns(view), 0);
  count_rows(window, CP_SHOW_ALL, "");
  gtk_column_view_sort_by_column(view, names, GTK_SORT_ASCENDING);
  g_assert_cmpuint(get_selected(session).a, ==, 1);
  gtk_column_view_sort_by_column(view, names, GTK_SORT_DESCENDING);
  g_assert_cmpuint(get_selected(session).a, ==, 0);

  /* Reading a graph again keeps its verdicts. */
  harness_open(window, harness_path("a.csv"), harness_path("b.csv"));
  g_assert_cmpuint(harness_finish(window)->final.vertices->of_a[0], ==, 7);
  harness_close_window(window);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/proofreading/save-and-reopen", test_save_and_reopen);
  g_test_add_func("/proofreading/crash", test_crash);
  g_test_add_func("/proofreading/crash/subprocess", test_killed);
  g_test_add_func("/proofreading/replacing", test_replacing);
  g_test_add_func("/proofreading/tables", test_tables);
  return harness_run_tests();
}
