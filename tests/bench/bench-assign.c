/* Times the assignment. Prints a line for each kind of matrix: kind, shape, the best time of a few
 * runs in seconds, the total score, and how far the duals are from proving it. */
#include "cp-device.h"
#include "matrices.h"

#include <math.h>

static int rows = 2000, columns, runs = 3, batch;
static gboolean opencl, hungarian;
static char *save;

static const GOptionEntry entries[] = {
    {"rows", 'n', 0, G_OPTION_ARG_INT, &rows, "Rows of each matrix", "N"},
    {"columns", 'm', 0, G_OPTION_ARG_INT, &columns, "Columns, if not as many as rows", "N"},
    {"runs", 'r', 0, G_OPTION_ARG_INT, &runs, "Runs to take the best of", "N"},
    {"batch", 'b', 0, G_OPTION_ARG_INT, &batch, "Solve this many, of a third to all the size", "N"},
    {"opencl", 'o', 0, G_OPTION_ARG_NONE, &opencl, "Use the best OpenCL device"},
    {"hungarian", 'H', 0, G_OPTION_ARG_NONE, &hungarian, "Use the device's Hungarian method"},
    {"save", 's', 0, G_OPTION_ARG_FILENAME, &save, "Write the matrix as raw doubles", "FILE"},
    {NULL},
};

static gboolean
save_matrix(const CpMatrix *scores, GError **error)
{
  g_autofree double *cells = g_new(double, scores->rows * scores->columns);

  for (gsize i = 0; i < scores->rows; i++)
    for (gsize j = 0; j < scores->columns; j++)
      cells[i * scores->columns + j] = cp_matrix_get(scores, i, j);
  return g_file_set_contents(save, (const char *)cells,
                             (gssize)(scores->rows * scores->columns * sizeof(double)), error);
}

static GPtrArray *
generate(const char *kind)
{
  GPtrArray *all = g_ptr_array_new_with_free_func((GDestroyNotify)cp_matrix_unref);

  for (int k = 0; k < MAX(batch, 1); k++)
    g_ptr_array_add(all, matrix_generate(kind, rows - k % (2 * rows / 3 + 1),
                                         columns - k / 7 % (2 * columns / 3 + 1), k + 1));
  return all;
}

static GPtrArray *
solve(CpBackend *backend, GPtrArray *matrices, const CpDense *dense, GError **error)
{
  CpLapSolver solver = hungarian ? CP_LAP_DEVICE : CP_LAP_AUTO;

  if (batch > 0)
    return cp_assignment_solve_batch(backend, batch, (CpMatrix **)matrices->pdata, solver, error);

  CpAssignment *assignment = cp_assignment_solve_dense(dense, solver, error);
  if (!assignment)
    return NULL;

  GPtrArray *one = g_ptr_array_new_with_free_func((GDestroyNotify)cp_assignment_free);
  g_ptr_array_add(one, assignment);
  return one;
}

static gboolean
measure(CpBackend *backend, const char *kind, GError **error)
{
  g_autoptr(GPtrArray) matrices = generate(kind);
  g_autoptr(CpDense) dense = cp_dense_upload(backend, matrices->pdata[0]);
  g_autoptr(GPtrArray) answers = NULL;
  double seconds = INFINITY, total = 0, fault = 0;

  for (int run = 0; run < MAX(runs, 1); run++) {
    g_clear_pointer(&answers, g_ptr_array_unref);

    gint64 start = g_get_monotonic_time();
    answers = solve(backend, matrices, dense, error);
    if (!answers)
      return FALSE;
    seconds = fmin(seconds, (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC);
  }
  for (guint k = 0; k < answers->len; k++) {
    total += assignment_total(matrices->pdata[k], answers->pdata[k]);
    fault = fmax(fault, assignment_fault(matrices->pdata[k], answers->pdata[k], !hungarian));
  }
  g_print("%-26s %dx%d %10.6f %23.16e %.0e\n", kind, rows, columns, seconds, total, fault);
  return !save || save_matrix(matrices->pdata[0], error);
}

static gboolean
run(char **asked, GError **error)
{
  g_auto(GStrv) kinds = matrix_kinds();
  g_autoptr(CpBackend) backend = opencl || hungarian
                                     ? cp_backend_new_opencl(CP_DEVICE_BEST_OPENCL, error)
                                     : cp_backend_new_cpu();

  if (!backend)
    return FALSE;
  g_print("# %s\n", backend->name);
  for (char **kind = *asked ? asked : kinds; *kind; kind++) {
    if (!g_strv_contains((const char *const *)kinds, *kind)) {
      g_autofree char *known = g_strjoinv(", ", kinds);

      g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "%s is none of %s", *kind,
                  known);
      return FALSE;
    }
    if (!measure(backend, *kind, error))
      return FALSE;
  }
  return TRUE;
}

int
main(int argc, char **argv)
{
  g_autoptr(GOptionContext) context = g_option_context_new("[KIND...]");
  g_autoptr(GError) error = NULL;

  g_option_context_add_main_entries(context, entries, NULL);
  if (g_option_context_parse(context, &argc, &argv, &error)) {
    columns = columns > 0 ? columns : rows;
    if (run(argv + 1, &error))
      return 0;
  }
  g_printerr("%s\n", error->message);
  return 1;
}
