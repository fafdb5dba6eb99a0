#include "harness.h"

#include "cp-error.h"

static void
run_on(int device, gconstpointer test)
{
  g_autoptr(CpOptions) options = cp_options_new();

  options->method = CP_METHOD_GASM;
  options->device = device;
  ((void (*)(CpOptions *))test)(options);
}

static void
run_on_cpu(gconstpointer test)
{
  run_on(CP_DEVICE_CPU, test);
}

static void
run_on_opencl(gconstpointer test)
{
  g_autoptr(GPtrArray) devices = cp_device_list();

  for (guint i = 1; i < devices->len; i++) {
    if (((CpDevice *)devices->pdata[i])->has_double) {
      run_on(CP_DEVICE_BEST_OPENCL, test);
      return;
    }
  }
  g_test_skip("no OpenCL device with double precision");
}

void
add_device_test(const char *path, void (*test)(CpOptions *options))
{
  g_autofree char *cpu = g_strconcat(path, "/cpu", NULL);
  g_autofree char *opencl = g_strconcat(path, "/opencl", NULL);

  g_test_add_data_func(cpu, test, run_on_cpu);
  g_test_add_data_func(opencl, test, run_on_opencl);
}

CpResult *
try_solve(CpGraph *a, CpGraph *b, const CpOptions *options, const CpObserver *observer,
          GCancellable *cancellable, GError **error)
{
  static CpSolver *solver;

  if (!solver)
    solver = cp_solver_new();
  return cp_solver_match(solver, a, b, options, observer, cancellable, error);
}

CpResult *
solve(CpGraph *a, CpGraph *b, const CpOptions *options)
{
  g_autoptr(GError) error = NULL;
  CpResult *result = try_solve(a, b, options, NULL, NULL, &error);

  g_assert_no_error(error);
  g_assert_cmpstr(result->notes->len > 0 ? result->notes->pdata[0] : NULL, ==, NULL);
  g_assert_true(g_str_has_prefix(result->device, "CPU") == (options->device == CP_DEVICE_CPU));
  return result;
}

void
assert_refused(CpGraph *a, CpGraph *b, const CpOptions *options, int code, const char *pattern)
{
  g_autoptr(GError) error = NULL;

  g_assert_null(try_solve(a, b, options, NULL, NULL, &error));
  g_assert_error(error, CP_ERROR, code);
  if (!g_pattern_match_simple(pattern, error->message))
    g_assert_cmpstr(error->message, ==, pattern);
}

void
add_letters(GPtrArray *attributes, const char *name, const char *letters)
{
  CpAttribute *attribute = cp_attribute_new_texts(name, strlen(letters));

  for (guint i = 0; letters[i]; i++)
    if (letters[i] != ' ')
      cp_attribute_set_text(attribute, i, (char[]){letters[i], '\0'});
  g_ptr_array_add(attributes, attribute);
}

void
assert_matrices_equal(const CpMatrix *actual, const CpMatrix *expected, double tolerance)
{
  g_assert_cmpuint(actual->rows, ==, expected->rows);
  g_assert_cmpuint(actual->columns, ==, expected->columns);
  for (gsize i = 0; i < expected->rows; i++)
    for (gsize j = 0; j < expected->columns; j++)
      g_assert_cmpfloat_with_epsilon(cp_matrix_get(actual, i, j), cp_matrix_get(expected, i, j),
                                     tolerance);
}
