/* Makes OpenCL's calls fail in turn: all those of a short job, and of a long one the first from
 * each chain of callers. With -m thorough every job counts as short. */
#include "cp-error.h"
#include "cp-solver.h"
#include "jobs.h"
#include "shim.h"

#define GPU 0
#define SHORT_JOB_CALLS 400

/* Counted from 1. */
static GArray *
choose_calls(const GArray *calls)
{
  static GHashTable *seen; /* in any job */
  GArray *chosen = g_array_new(FALSE, FALSE, sizeof(guint));

  if (!seen)
    seen = g_hash_table_new(NULL, NULL);
  for (guint k = 1; k <= calls->len; k++)
    if (g_hash_table_add(seen, GUINT_TO_POINTER(g_array_index(calls, Call, k - 1).stack)) ||
        calls->len <= SHORT_JOB_CALLS || g_test_thorough())
      g_array_append_val(chosen, k);
  return chosen;
}

static void
assert_names_cause(const char *message)
{
  g_assert_true(g_utf8_validate(message, -1, NULL));
  assert_matches(message, "^No OpenCL device|\\(OpenCL\\) (failed in|ran out of|could not build) ");
}

/* Only a failure to clean up may go unremarked. */
static void
check_ending(const Job *job, const Ending *ending, const char *function, const Ending *on_cpu,
             const Ending *on_device)
{
  if (ending->error && job->may_fail) {
    g_assert_error(ending->error, CP_ERROR, CP_ERROR_DEVICE);
    assert_names_cause(ending->error->message);
    return;
  }
  g_assert_no_error(ending->error);
  assert_same_ending(ending, ending->note ? on_cpu : on_device);
  if (ending->note) {
    assert_names_cause(ending->note);
    assert_matches(ending->note, "on the CPU\\.$");
  } else if (!g_str_equal(function, "clFinish")) {
    assert_matches(function, "^clRelease");
  }
}

static void
test_job(const Job *job)
{
  if (!shim_has_device())
    return;
  shim_pose((Pose){"g"});

  g_auto(Ending) on_cpu = job_run(job, CP_DEVICE_CPU);
  g_auto(Ending) on_device = job_run(job, GPU);
  g_autoptr(GArray) calls = g_array_copy((GArray *)shim_get_calls());
  g_autoptr(GArray) chosen = choose_calls(calls);

  g_assert_no_error(on_device.error);
  g_assert_cmpstr(on_device.note, ==, NULL);
  assert_same_answer(&on_device, &on_cpu);
  g_test_message("%u of %u calls", chosen->len, calls->len);
  for (guint i = 0; i < chosen->len; i++) {
    guint k = g_array_index(chosen, guint, i);

    shim_pose((Pose){"g", .failing_call = k, .stays_broken = i % 2});

    g_auto(Ending) ending = job_run(job, GPU);
    check_ending(job, &ending, g_array_index(calls, Call, k - 1).function, &on_cpu, &on_device);
  }
  shim_assert_all_released();
}

/* What is preferred is always a device that has answered, or the CPU. */
static void
test_listing(void)
{
  guint n_calls = 0;

  for (guint k = 0; k <= n_calls && shim_has_device(); k++) {
    shim_pose((Pose){"cg", .failing_call = k});

    g_autoptr(GPtrArray) devices = cp_device_list();
    guint n_preferred = 0;

    n_calls = MAX(n_calls, shim_get_calls()->len);
    for (guint i = 0; i < devices->len; i++) {
      const CpDevice *device = devices->pdata[i];

      g_assert_cmpstr(device->name, !=, "");
      g_assert_true(i == 0 || *device->platform);
      g_assert_true(!device->preferred || (device->has_double && device->memory > 0));
      n_preferred += device->preferred;
    }
    g_assert_cmpuint(n_preferred, ==, 1);
  }
}

static void
test_warming_up(void)
{
  guint n_calls = 0;

  for (guint k = 0; k <= n_calls && shim_has_device(); k++) {
    shim_pose((Pose){"g", .failing_call = k});

    CpSolver *solver = cp_solver_new();
    cp_solver_warm_up(solver);
    cp_solver_free(solver);
    n_calls = MAX(n_calls, shim_get_calls()->len);
    shim_assert_all_released();
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/faults/listing", test_listing);
  g_test_add_func("/faults/warming-up", test_warming_up);
  add_job_tests("/faults", test_job);
  return g_test_run();
}
