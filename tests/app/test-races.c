/* Shows that the check for races can fail: jobs that share data rightly pass, and wrongly do not.
 */
#include "cp-job.h"

typedef struct {
  int value;
} Shared;

static void
increment(gpointer data, GCancellable *cancellable, GError **error)
{
  ((Shared *)data)->value++;
}

static void
start(Shared *shared, GCancellable **slot)
{
  static const CpJobKind kind = {increment};

  cp_job_start(&kind, slot, NULL, shared);
}

static void
finish(void)
{
  while (cp_job_count_pending() > 0)
    g_main_context_iteration(NULL, TRUE);
}

static void
test_hand_over(void)
{
  static Shared shared = {1};
  GCancellable *slot = NULL;

  for (guint i = 0; i < 100; i++) {
    shared.value++;
    start(&shared, &slot);
    finish();
  }
  g_assert_cmpint(shared.value, ==, 201);
}

/* The main thread writes while a job has the data, or two jobs have it at once. */
static void
test_planted(gconstpointer is_between_jobs)
{
  static Shared shared;
  static const CpJobKind on_solver = {increment, .needs_solver = TRUE};
  GCancellable *slots[2] = {0};

  if (!g_test_subprocess()) {
    g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
    g_test_trap_assert_failed();
    g_test_trap_assert_stderr("*ThreadSanitizer: data race*increment*");
    return;
  }
  start(&shared, &slots[0]);
  if (is_between_jobs)
    cp_job_start(&on_solver, &slots[1], NULL, &shared);
  else
    shared.value++;
  finish();
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/races/hand-over", test_hand_over);
  g_test_add_data_func("/races/planted/with-main-thread", NULL, test_planted);
  g_test_add_data_func("/races/planted/between-jobs", "", test_planted);
  return g_test_run();
}
