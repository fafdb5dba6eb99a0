/* Which device takes a job. */
#include "cp-error.h"
#include "cp-solver.h"
#include "families.h"
#include "jobs.h"
#include "shim.h"

/* Matches a graph with itself, and checks where that ran and what was said. */
static void
assert_runs_on(int choice, gboolean warm, const char *device, const char *note)
{
  g_autoptr(CpGraph) graph = family_random(70, 0.1, FALSE, &(CpRandom){1});
  g_autoptr(CpOptions) options = cp_options_new();
  g_autoptr(CpSolver) solver = cp_solver_new();

  options->method = CP_METHOD_GASM;
  options->device = choice;
  if (warm)
    cp_solver_warm_up(solver);

  g_autoptr(CpResult) result = cp_solver_match(solver, graph, graph, options, NULL, NULL, NULL);
  assert_matches(result->device, device);
  g_assert_cmpuint(result->final.edges_conserved, ==, graph->n_edges);
  g_assert_cmpuint(result->notes->len, ==, note != NULL);
  if (note)
    assert_matches(result->notes->pdata[0], note);
}

static void
assert_prefers(guint index)
{
  g_autoptr(GPtrArray) devices = cp_device_list();

  for (guint k = 0; k < devices->len; k++)
    g_assert_cmpint(((CpDevice *)devices->pdata[k])->preferred, ==, k == index);
}

static void
test_no_platform(void)
{
  shim_pose((Pose){""});
  assert_prefers(0);
  assert_runs_on(CP_DEVICE_AUTO, TRUE, "^CPU", NULL);
  assert_runs_on(CP_DEVICE_BEST_OPENCL, FALSE, "^CPU", "No OpenCL device.*on the CPU.");
}

static void
test_gpu_preferred(void)
{
  static const struct {
    const char *devices;
    guint preferred;
  } cases[] = {{"cg", 2}, {"gc", 1}, {"c", 0}};

  for (gsize i = 0; i < G_N_ELEMENTS(cases) && shim_has_device(); i++) {
    shim_pose((Pose){cases[i].devices});
    assert_prefers(cases[i].preferred);
    assert_runs_on(CP_DEVICE_BEST_OPENCL, FALSE, cases[i].preferred ? "^Graphics" : "^Processor",
                   NULL);
    assert_runs_on(CP_DEVICE_AUTO, TRUE, cases[i].preferred ? "^Graphics" : "^CPU", NULL);
  }
}

static void
test_unfit_gpu_passed_over(void)
{
  static const Pose poses[] = {
      {"g", .lacks_double = TRUE}, {"g", .lacks_compiler = TRUE}, {"g", .largest_group = 16}};

  for (gsize i = 0; i < G_N_ELEMENTS(poses) && shim_has_device(); i++) {
    shim_pose(poses[i]);
    assert_prefers(0);
    assert_runs_on(CP_DEVICE_AUTO, TRUE, "^CPU", NULL);
  }
}

static void
test_auto_by_size(void)
{
  g_autoptr(CpGraph) large = family_path(9000, FALSE);
  g_autoptr(CpOptions) options = cp_options_new();
  g_autoptr(CpSolver) solver = cp_solver_new();
  g_autoptr(GError) error = NULL;

  if (!shim_has_device())
    return;
  shim_pose((Pose){"cg", .memory = (guint64)4 << 30, .largest_buffer = 1 << 30});
  assert_runs_on(CP_DEVICE_AUTO, FALSE, "^CPU", NULL);
  g_assert_cmpuint(shim_get_calls()->len, ==, 0);

  g_autofree char *name = cp_solver_dup_device_name(solver, large, large, options);
  g_assert_cmpstr(name, ==, "Graphics (OpenCL)");

  options->device = 2;
  g_assert_null(cp_solver_match(solver, large, large, options, NULL, NULL, &error));
  g_assert_error(error, CP_ERROR, CP_ERROR_OPTIONS);
  assert_matches(error->message, "no OpenCL device 2.*0 to 1");
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/choice/no-platform", test_no_platform);
  g_test_add_func("/choice/gpu-preferred", test_gpu_preferred);
  g_test_add_func("/choice/unfit-gpu-passed-over", test_unfit_gpu_passed_over);
  g_test_add_func("/choice/auto-by-size", test_auto_by_size);
  return g_test_run();
}
