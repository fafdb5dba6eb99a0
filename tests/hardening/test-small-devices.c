/* Every job on devices that lack something. */
#include "cp-device.h"
#include "cp-error.h"
#include "jobs.h"
#include "shim.h"

#define KIB(count) ((guint64)(count) << 10)

/* Runs a job, which must give the right answer on the device, or else say a cause that fits a
 * pattern and give the CPU's. Returns whether it stayed on the device. */
static gboolean
run_posed(const Job *job, const Ending *on_cpu, Pose pose, const char *cause)
{
  pose.devices = "g";
  shim_pose(pose);

  g_auto(Ending) ending = job_run(job, 0);
  shim_assert_all_released();
  if (ending.error && job->may_fail) {
    g_assert_error(ending.error, CP_ERROR, CP_ERROR_DEVICE);
    assert_matches(ending.error->message, cause);
    return FALSE;
  }
  g_assert_no_error(ending.error);
  if (ending.note) {
    assert_matches(ending.note, cause);
    assert_same_ending(&ending, on_cpu);
    return FALSE;
  }
  g_assert_cmpstr(ending.device, ==, "Graphics (OpenCL)");
  assert_same_answer(&ending, on_cpu);
  return TRUE;
}

static void
test_unfit(const Job *job)
{
  static const struct {
    Pose pose;
    const char *cause;
  } cases[] = {
      {{.lacks_double = TRUE}, "Graphics.*no double precision"},
      {{.lacks_compiler = TRUE}, "Graphics.*no compiler"},
      {{.local_memory = KIB(1)}, "Graphics.*16 KiB of local memory"},
      {{.largest_group = 16}, "Graphics.*work-groups of 64"},
      {{.largest_group = 1}, "Graphics.*work-groups of 64"},
      {{.largest_axes = {32, 1024}}, "Graphics.*work-groups of 64"},
      {{.largest_axes = {1024, 1}}, "Graphics.*work-groups of 64"},
  };
  g_auto(Ending) on_cpu = job_run(job, CP_DEVICE_CPU);

  for (gsize i = 0; i < G_N_ELEMENTS(cases) && shim_has_device(); i++)
    if (!job->may_fail || !cases[i].pose.lacks_double)
      g_assert_false(run_posed(job, &on_cpu, cases[i].pose, cases[i].cause));
}

static void
test_small_groups(const Job *job)
{
  static const Pose poses[] = {
      {.largest_group = 64},       {.largest_group = 100},    {.largest_axes = {64, 4}},
      {.largest_axes = {1024, 8}}, {.local_memory = KIB(16)}, {.local_memory = KIB(32)},
      {.kernel_group = 256},
  };
  g_auto(Ending) on_cpu = job_run(job, CP_DEVICE_CPU);

  if (!shim_has_device())
    return;
  for (gsize i = 0; i < G_N_ELEMENTS(poses); i++)
    g_assert_true(run_posed(job, &on_cpu, poses[i], "^$"));
  for (gsize items = 1; items <= 64; items *= 4)
    run_posed(job, &on_cpu, (Pose){.kernel_group = items}, "Graphics.*as large as the kernel");
}

/* Memory grows from nearly none until each kind of device can do the job. */
static void
test_little_memory(const Job *job)
{
  g_auto(Ending) on_cpu = job_run(job, CP_DEVICE_CPU);

  for (guint kind = 0; kind < 4 && shim_has_device(); kind++) {
    guint64 bytes = 64;

    for (;; bytes += bytes / 2) {
      Pose poses[] = {{.largest_buffer = bytes},
                      {.memory = bytes},
                      {.free_memory = bytes},
                      {.free_memory = bytes, .allocates_lazily = TRUE}};

      g_assert_cmpuint(bytes, <, KIB(64 << 10));
      if (run_posed(job, &on_cpu, poses[kind], "Graphics.*(ran out of memory|cannot hold)"))
        break;
    }
    g_assert_cmpuint(bytes, >, 64);
  }
}

/* Otherwise a new kernel would escape these tests, the faults and Oclgrind. */
static void
test_jobs_reach_every_kernel(void)
{
  g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "..", "kernels", NULL);
  g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
  g_autoptr(GRegex) heading = g_regex_new("^kernel void\\s+(\\w+)", G_REGEX_MULTILINE, 0, NULL);

  if (!shim_has_device())
    return;
  shim_pose((Pose){"g"});
  for (const Job *job = jobs; job->name; job++) {
    if (job->is_brief) {
      g_auto(Ending) ending = job_run(job, 0);
    }
  }
  for (const char *name; (name = g_dir_read_name(files));) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *source = NULL;
    g_autoptr(GMatchInfo) found = NULL;

    if (!g_str_has_suffix(name, ".cl"))
      continue;
    g_assert_true(g_file_get_contents(path, &source, NULL, NULL));
    for (g_regex_match(heading, source, 0, &found); g_match_info_matches(found);
         g_match_info_next(found, NULL)) {
      g_autofree char *kernel = g_match_info_fetch(found, 1);

      if (!shim_has_launched(kernel))
        g_error("no brief job launches %s of %s", kernel, name);
    }
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  add_job_tests("/small-devices/unfit", test_unfit);
  add_job_tests("/small-devices/small-groups", test_small_groups);
  add_job_tests("/small-devices/little-memory", test_little_memory);
  g_test_add_func("/small-devices/jobs-reach-every-kernel", test_jobs_reach_every_kernel);
  return g_test_run();
}
