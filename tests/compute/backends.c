#include "backends.h"

#include "cp-device.h"

#include <math.h>

static void
run_on_cpu(gconstpointer test)
{
  g_autoptr(CpBackend) backend = cp_backend_new_cpu();

  ((void (*)(CpBackend *))test)(backend);
}

static void
run_on_opencl(gconstpointer test)
{
  static CpBackend *backend;

  if (!backend)
    backend = cp_backend_new_opencl(CP_DEVICE_BEST_OPENCL, NULL);
  if (!backend || !backend->has_double) {
    g_test_skip("no OpenCL device with double precision");
    return;
  }
  g_test_message("%s", backend->name);
  cp_backend_begin(backend, NULL);
  ((void (*)(CpBackend *))test)(backend);
}

void
add_backend_test(const char *path, void (*test)(CpBackend *backend))
{
  g_autofree char *cpu = g_strconcat(path, "/cpu", NULL);
  g_autofree char *opencl = g_strconcat(path, "/opencl", NULL);

  g_test_add_data_func(cpu, test, run_on_cpu);
  g_test_add_data_func(opencl, test, run_on_opencl);
}

CpMatrix *
random_matrix(gsize rows, gsize columns, CpPrecision precision, CpRandom *random)
{
  CpMatrix *matrix = cp_matrix_new(rows, columns, precision, NULL);

  for (gsize i = 0; i < rows; i++)
    for (gsize j = 0; j < matrix->stride; j++)
      cp_matrix_set(matrix, i, j, j < columns ? cp_random_uniform(random) : NAN);
  return matrix;
}

CpDense *
upload_copy(CpBackend *backend, const CpMatrix *matrix)
{
  CpDense *dense = cp_dense_new(backend, matrix->rows, matrix->columns, matrix->precision);

  cp_buffer_write(&dense->buffer, 0, cp_matrix_size(matrix), matrix->cells);
  return dense;
}

void
assert_dense_equals(const CpDense *dense, const CpMatrix *expected)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(CpMatrix) actual = cp_dense_download(dense, &error);
  double tolerance = dense->precision == CP_DOUBLE ? 1e-12 : 2e-4;

  g_assert_no_error(error);
  g_assert_cmpuint(actual->rows, ==, expected->rows);
  g_assert_cmpuint(actual->columns, ==, expected->columns);
  for (gsize i = 0; i < expected->rows; i++) {
    for (gsize j = 0; j < expected->columns; j++) {
      double wanted = cp_matrix_get(expected, i, j);
      double found = cp_matrix_get(actual, i, j);

      if (isinf(wanted))
        g_assert_cmpfloat(found, ==, wanted);
      else
        g_assert_cmpfloat_with_epsilon(found, wanted, tolerance * (1 + fabs(wanted)));
    }
  }
}
