/* The generator and the sweep in the real window. */
#include "cp-generate-dialog.h"
#include "cp-sweep-window.h"
#include "harness.h"

static GtkSpinButton *
find_spin(gpointer root, const char *title)
{
  gpointer row;

  for (guint i = 0; (row = harness_find(root, ADW_TYPE_ACTION_ROW, i)); i++)
    if (g_str_equal(adw_preferences_row_get_title(row), title))
      return harness_find(row, GTK_TYPE_SPIN_BUTTON, 0);
  g_assert_not_reached();
}

static gpointer
open_generator(CpWindow *window, CpFamily family)
{
  harness_activate(window, "generate");

  gpointer dialog = harness_find_dialog(CP_TYPE_GENERATE_DIALOG);
  adw_combo_row_set_selected(harness_find_id(dialog, "family"), family);
  return dialog;
}

static const CpResult *
generate(CpWindow *window, gpointer dialog)
{
  g_signal_emit_by_name(harness_find_id(dialog, "generate"), "clicked");
  WAIT_UNTIL(!harness_find_dialog(CP_TYPE_GENERATE_DIALOG));
  return harness_finish(window);
}

static void
test_generator(void)
{
  CpWindow *window = harness_new_window();
  gpointer dialog = open_generator(window, CP_FAMILY_GRID);

  gtk_spin_button_set_value(find_spin(dialog, "Width"), 1e6);
  g_assert_true(harness_shows(dialog, "the limits are"));
  g_assert_false(gtk_widget_get_sensitive(harness_find_id(dialog, "generate")));
  gtk_spin_button_set_value(find_spin(dialog, "Width"), 5);
  gtk_switch_set_active(harness_find_id(dialog, "vertex_values"), TRUE);

  /* A grid is symmetric, so only the values can make this exact. */
  const CpResult *result = generate(window, dialog);
  g_assert_cmpuint(result->a->n_vertices, ==, 30);
  g_assert_cmpfloat(cp_matching_accuracy(result->final.vertices,
                                         cp_session_get_truth(cp_window_get_session(window))),
                    ==, 1);

  dialog = open_generator(window, CP_FAMILY_GIVEN);
  gtk_spin_button_set_value(find_spin(dialog, "Share of vertices removed"), 0.2);
  result = generate(window, dialog);
  g_assert_cmpuint(result->a->n_vertices, ==, 30);
  g_assert_cmpuint(result->b->n_vertices, ==, 24);
  harness_close_window(window);
}

static void
assert_exports(CpSweepWindow *sweeper, const char *name, const char *part)
{
  g_autofree char *content = NULL;

  cp_sweep_window_export(sweeper, harness_path(name));
  g_assert_true(g_file_get_contents(harness_path(name), &content, NULL, NULL));
  g_assert_nonnull(strstr(content, part));
}

static CpSweepRun *
start(CpSweepWindow *sweeper, double n_trials)
{
  gtk_spin_button_set_value(harness_find_id(sweeper, "trials"), n_trials);
  g_signal_emit_by_name(harness_find_id(sweeper, "run"), "clicked");
  return cp_sweep_window_get_run(sweeper);
}

static void
test_sweep(void)
{
  CpWindow *window = harness_new_window();

  harness_activate(window, "sweep");

  CpSweepWindow *sweeper = harness_find_dialog(CP_TYPE_SWEEP_WINDOW);
  gtk_spin_button_set_value(find_spin(sweeper, "Vertices"), 30);
  gtk_spin_button_set_value(harness_find_id(sweeper, "steps"), 3);

  CpSweepRun *run = start(sweeper, 2);
  WAIT_UNTIL(harness_shows(sweeper, "6 of 6 pairs matched"));
  assert_exports(sweeper, "sweep.csv", "\n0.25,refined,2,");
  assert_exports(sweeper, "sweep.svg", "<svg");
  assert_exports(sweeper, "sweep.pdf", "%PDF");
  assert_exports(sweeper, "sweep.png", "PNG");
  WAIT_UNTIL(!cp_sweep_run_is_working(run));

  run = start(sweeper, CP_SWEEP_MAX_TRIALS);
  WAIT_UNTIL(cp_sweep_run_get_sweep(run)->n_done > 3);
  g_signal_emit_by_name(harness_find_id(sweeper, "stop"), "clicked");
  WAIT_UNTIL(cp_job_count_pending() == 0);
  assert_exports(sweeper, "stopped.csv", "\n0.5,gasm,");

  start(sweeper, CP_SWEEP_MAX_TRIALS); /* closing the window must end it */
  harness_close_window(window);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/experiments/generator", test_generator);
  g_test_add_func("/experiments/sweep", test_sweep);
  return harness_run_tests();
}
