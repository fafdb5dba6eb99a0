/* The brief jobs in Oclgrind's simulated device, which watches every access; with -m thorough, all
 * the jobs, and in small work groups too. Each test runs this program again, under oclgrind. */
#include "cp-device.h"
#include "jobs.h"

#include <gio/gio.h>

static void
run_jobs(gboolean all)
{
  for (const Job *job = jobs; job->name; job++) {
    if (!job->is_brief && !all)
      continue;

    g_auto(Ending) on_cpu = job_run(job, CP_DEVICE_CPU);
    g_auto(Ending) ending = job_run(job, 0);
    g_assert_no_error(ending.error);
    g_assert_cmpstr(ending.note, ==, NULL);
    assert_matches(ending.device, "^Oclgrind");
    assert_same_answer(&ending, &on_cpu);
  }
}

/* Returns what Oclgrind reported, or NULL if the test is skipped. */
static char *
simulate(const char *options)
{
  g_autofree char *oclgrind = g_find_program_in_path("oclgrind");
  g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *quoted = g_shell_quote(self);
  g_autofree char *command = g_strdup_printf("oclgrind --log /dev/stdout %s %s %s", options, quoted,
                                             g_test_thorough() ? "all" : "brief");
  g_autofree char *complaints = NULL;
  char *report = NULL;
  int status = 0;

#ifdef __SANITIZE_ADDRESS__
  g_clear_pointer(&oclgrind, g_free);
#endif
  if (!oclgrind) {
    g_test_skip("needs oclgrind, and a build without AddressSanitizer");
    return NULL;
  }
  g_assert_true(g_spawn_command_line_sync(command, &report, &complaints, &status, NULL));
  if (status != 0)
    g_error("%s%s", report, complaints);
  return report;
}

static void
test_accesses(gconstpointer largest_group)
{
  g_autofree char *options =
      g_strconcat("--check-api --data-races --max-errors 5 --max-wgsize ", largest_group, NULL);
  g_autofree char *report = simulate(options);

  g_assert_cmpstr(report ? report : "", ==, "");
}

int
main(int argc, char **argv)
{
  if (argc == 2 && argv[1][0] != '-') {
    run_jobs(g_str_equal(argv[1], "all"));
    return 0;
  }
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/oclgrind/usual-groups", "1024", test_accesses);
  if (g_test_slow())
    g_test_add_data_func("/oclgrind/small-groups", "64", test_accesses);
  return g_test_run();
}
