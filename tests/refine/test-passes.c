/* Holds both back ends' passes over a soft assignment to plain loops. */
#include "cp-device.h"
#include "families.h"
#include "refine/cp-support.h"

static const gsize shapes[][2] = {{1, 1}, {3, 5}, {17, 33}, {130, 1030}};

static CpMatrix *
random_matrix(gsize rows, gsize columns, double low, double high, CpRandom *random)
{
  CpMatrix *matrix = cp_matrix_new(rows, columns, CP_FLOAT, NULL);

  for (gsize i = 0; i < rows; i++)
    for (gsize j = 0; j < matrix->stride; j++)
      cp_matrix_set(matrix, i, j,
                    j < columns ? low + (high - low) * cp_random_uniform(random) : NAN);
  return matrix;
}

static CpDense *
upload_copy(CpBackend *backend, const CpMatrix *matrix)
{
  CpDense *dense = cp_dense_new(backend, matrix->rows, matrix->columns, matrix->precision);

  cp_buffer_write(&dense->buffer, 0, cp_matrix_size(matrix), matrix->cells);
  return dense;
}

static CpMatrix *
fetch(const CpDense *dense)
{
  g_autoptr(GError) error = NULL;
  CpMatrix *matrix = cp_dense_download(dense, &error);

  g_assert_no_error(error);
  return matrix;
}

static void
assert_close(double actual, double expected)
{
  g_assert_cmpfloat_with_epsilon(actual, expected, 1e-4 * fabs(expected) + 1e-24);
}

static void
check_exponentials(CpBackend *backend, gsize rows, gsize columns, CpRandom *random)
{
  g_autoptr(CpMatrix) x = random_matrix(rows, columns, -30, 30, random);
  g_autoptr(CpMatrix) prior = random_matrix(rows, columns, -3, 3, random);
  g_autoptr(CpMatrix) offsets = random_matrix(1, columns, -3, 3, random);

  for (gsize j = 0; j < columns; j++)
    cp_matrix_set(prior, j % 2 == 0 ? 0 : j % rows, j, -INFINITY);

  g_autoptr(CpDense) cells = upload_copy(backend, x);
  g_autoptr(CpDense) known = upload_copy(backend, prior);
  cp_soft_exponentiate(cells, 0.75F, known, 2, offsets->cells);

  g_autoptr(CpMatrix) actual = fetch(cells);
  g_autofree double *sums = g_new(double, columns);
  for (gsize i = 0; i < rows; i++) {
    double largest = -INFINITY;

    for (gsize j = 0; j < columns; j++) {
      sums[j] = 0.75 * cp_matrix_get(x, i, j) + 2 * cp_matrix_get(prior, i, j) +
                cp_matrix_get(offsets, 0, j);
      largest = MAX(largest, sums[j]);
    }
    for (gsize j = 0; j < columns; j++)
      assert_close(cp_matrix_get(actual, i, j),
                   isinf(sums[j]) ? 0 : exp(MAX(sums[j] - largest, CP_LEAST_EXPONENT)));
  }
}

static void
check_scalings(CpBackend *backend, gsize rows, gsize columns, CpRandom *random)
{
  g_autoptr(CpMatrix) x = random_matrix(rows, columns, 0, 1, random);
  g_autoptr(CpMatrix) p = random_matrix(rows, columns, 0, 1, random);
  g_autoptr(CpMatrix) scales = random_matrix(1, columns, 0.1, 10, random);
  g_autoptr(CpDense) cells = upload_copy(backend, x);
  g_autoptr(CpDense) blended = upload_copy(backend, p);
  g_autoptr(CpBuffer) r = cp_buffer_new(backend, rows * sizeof(float), NULL);
  g_autofree float *totals = g_new(float, columns);
  g_autofree double *expected = g_new0(double, columns);

  cp_soft_balance(cells, scales->cells, r, totals);
  cp_soft_blend(blended, 0.25F, cells, r, scales->cells);

  g_autoptr(CpMatrix) actual = fetch(blended);
  for (gsize i = 0; i < rows; i++) {
    double sum = 0;

    for (gsize j = 0; j < columns; j++)
      sum += cp_matrix_get(x, i, j) * cp_matrix_get(scales, 0, j);
    for (gsize j = 0; j < columns; j++) {
      double cell = cp_matrix_get(x, i, j) / sum;

      expected[j] += cell;
      assert_close(cp_matrix_get(actual, i, j),
                   0.75 * cp_matrix_get(p, i, j) + 0.25 * cell * cp_matrix_get(scales, 0, j));
    }
  }
  for (gsize j = 0; j < columns; j++)
    assert_close(totals[j], expected[j]);
}

static void
check_peaks(CpBackend *backend, gsize rows, gsize columns, CpRandom *random)
{
  g_autoptr(CpMatrix) x = random_matrix(rows, columns, -1, 1, random);
  g_autoptr(CpDense) cells = upload_copy(backend, x);
  g_autofree guint *places = g_new(guint, rows * CP_SOFT_LANES);
  g_autofree float *values = g_new(float, rows *CP_SOFT_LANES);

  cp_soft_find_peaks(cells, places, values);
  for (gsize k = 0; k < rows * CP_SOFT_LANES; k++) {
    guint best = CP_NONE;
    double largest = 0;

    for (gsize j = k % CP_SOFT_LANES; j < columns; j += CP_SOFT_LANES)
      if (cp_matrix_get(x, k / CP_SOFT_LANES, j) > largest)
        largest = cp_matrix_get(x, k / CP_SOFT_LANES, best = j);
    g_assert_cmpuint(places[k], ==, best);
    g_assert_cmpfloat(values[k], ==, largest);
  }
}

static void
test_passes(gconstpointer backend)
{
  CpRandom random = {1};

  for (gsize k = 0; k < G_N_ELEMENTS(shapes); k++) {
    check_exponentials((CpBackend *)backend, shapes[k][0], shapes[k][1], &random);
    check_scalings((CpBackend *)backend, shapes[k][0], shapes[k][1], &random);
    check_peaks((CpBackend *)backend, shapes[k][0], shapes[k][1], &random);
  }
}

/* Σ over one vertex's edges of log(1 + c Σ over the other's edges of P). */
static double
plain_half(const CpModel *model, const CpMatrix *p, guint side, guint own, guint far)
{
  const CpModelSide *other = &model->side[!side];
  double c = expf(cp_model_gain(model, 0, 0) / model->trust) / (1 + expf(other->odds[0])) /
                 (1 - other->density) -
             1;
  double sum = 0;

  for (guint way = 0; way < cp_graph_count_ways(other->graph); way++) {
    const CpAdjacency *rows = cp_graph_way(model->side[side].graph, way);
    const CpAdjacency *columns = cp_graph_way(other->graph, way);

    for (guint i = rows->start[own]; i < rows->start[own + 1]; i++) {
      double chance = 0;

      for (guint j = columns->start[far]; j < columns->start[far + 1]; j++)
        chance += side == CP_A ? cp_matrix_get(p, rows->neighbour[i], columns->neighbour[j])
                               : cp_matrix_get(p, columns->neighbour[j], rows->neighbour[i]);
      sum += log1p(c * chance);
    }
  }
  return sum;
}

static void
test_support(gconstpointer data)
{
  CpBackend *backend = (CpBackend *)data;

  for (guint seed = 0; seed < 8; seed++) {
    CpRandom random = {seed};
    g_autoptr(CpGraph) a = family_random(20 + 7 * seed, 0.12 * (seed + 1), seed % 2, &random);
    g_autoptr(CpGraph) b = family_random(20 + 9 * seed, 0.12 * (seed + 1), seed % 2, &random);
    g_autoptr(CpOptions) options = cp_options_new();
    g_autoptr(CpProblem) problem = cp_problem_new(a, b, options, NULL);
    g_autoptr(CpModel) model = cp_model_new(problem);
    g_autoptr(CpSupport) support = cp_support_new(backend, model);
    g_autoptr(CpMatrix) p = random_matrix(a->n_vertices, b->n_vertices, 0, 0.02, &random);
    g_autoptr(CpDense) soft = upload_copy(backend, p);
    g_autoptr(CpDense) out = upload_copy(backend, p);
    g_autoptr(CpDense) work = upload_copy(backend, p);

    cp_support_compute(support, out, soft, work);

    g_autoptr(CpMatrix) actual = fetch(out);
    for (guint u = 0; u < a->n_vertices; u++)
      for (guint v = 0; v < b->n_vertices; v++)
        g_assert_cmpfloat_with_epsilon(
            cp_matrix_get(actual, u, v),
            plain_half(model, p, CP_A, u, v) + plain_half(model, p, CP_B, v, u), 5e-3);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);

  g_autoptr(GError) error = NULL;
  g_autoptr(CpBackend) cpu = cp_backend_new_cpu();
  g_autoptr(CpBackend) opencl = cp_backend_new_opencl(CP_DEVICE_BEST_OPENCL, &error);

  g_assert_no_error(error);
  g_test_message("OpenCL device: %s", opencl->name);
  g_test_add_data_func("/passes/cpu", cpu, test_passes);
  g_test_add_data_func("/passes/opencl", opencl, test_passes);
  g_test_add_data_func("/support/cpu", cpu, test_support);
  g_test_add_data_func("/support/opencl", opencl, test_support);
  return g_test_run();
}
