#include "counterpart-private.h"

ASSERT_SAME(COUNTERPART_METHOD_REFINED, CP_METHOD_REFINED);
ASSERT_SAME(COUNTERPART_METHOD_GASM, CP_METHOD_GASM);
ASSERT_SAME(COUNTERPART_DEVICE_AUTO, CP_DEVICE_AUTO);
ASSERT_SAME(COUNTERPART_DEVICE_CPU, CP_DEVICE_CPU);
ASSERT_SAME(COUNTERPART_DEVICE_OPENCL, CP_DEVICE_BEST_OPENCL);
ASSERT_SAME(COUNTERPART_KIND_AUTO, CP_KIND_AUTO);
ASSERT_SAME(COUNTERPART_KIND_MEASURABLE, CP_KIND_MEASURABLE);
ASSERT_SAME(COUNTERPART_KIND_CATEGORICAL, CP_KIND_CATEGORICAL);
ASSERT_SAME(COUNTERPART_CONVERGENCE_ADAPTIVE, CP_CONVERGENCE_ADAPTIVE);
ASSERT_SAME(COUNTERPART_CONVERGENCE_DIAMETER, CP_CONVERGENCE_DIAMETER);

CounterpartOptions *
counterpart_options_new(void)
{
  return g_memdup2(&(CounterpartOptions){cp_options_new()}, sizeof(CounterpartOptions));
}

void
counterpart_options_free(CounterpartOptions *options)
{
  if (options)
    cp_options_free(options->inner);
  g_free(options);
}

void
counterpart_options_set_method(CounterpartOptions *options, CounterpartMethod method)
{
  g_return_if_fail(method <= COUNTERPART_METHOD_GASM);
  options->inner->method = (CpMethod)method;
}

void
counterpart_options_set_device(CounterpartOptions *options, int device)
{
  g_return_if_fail(device >= COUNTERPART_DEVICE_OPENCL);
  options->inner->device = device;
}

void
counterpart_options_set_items(CounterpartOptions *options, CounterpartItems items)
{
  options->inner->on_edges = items == COUNTERPART_EDGES;
}

void
counterpart_options_set_evidence(CounterpartOptions *options, gboolean structure,
                                 gboolean attributes)
{
  options->inner->use_structure = structure != FALSE;
  options->inner->use_attributes = attributes != FALSE;
}

void
counterpart_options_add_attribute(CounterpartOptions *options, CounterpartItems items,
                                  const char *name, CounterpartKind kind, double rho)
{
  g_return_if_fail(name && kind <= COUNTERPART_KIND_CATEGORICAL);
  cp_attribute_use_append(items == COUNTERPART_EDGES ? options->inner->edge_attributes
                                                     : options->inner->vertex_attributes,
                          name, (CpKind)kind, rho);
}

gboolean
counterpart_options_set_similarities(CounterpartOptions *options, CounterpartItems items,
                                     guint rows, guint columns, const double *values,
                                     GError **error)
{
  CpMatrix **place =
      items == COUNTERPART_EDGES ? &options->inner->edge_matrix : &options->inner->vertex_matrix;
  CpMatrix *matrix = cp_matrix_new(rows, columns, CP_DOUBLE, error);

  if (!matrix)
    return FALSE;
  for (gsize i = 0; i < rows; i++)
    for (gsize j = 0; j < columns; j++)
      cp_matrix_set(matrix, i, j, values[i * columns + j]);
  g_clear_pointer(place, cp_matrix_unref);
  *place = matrix;
  return TRUE;
}

void
counterpart_options_pin(CounterpartOptions *options, guint a, guint b)
{
  CpVerdict verdict = {a, b, a == CP_NONE || b == CP_NONE ? CP_VERDICT_NO_PARTNER : CP_VERDICT_PIN};

  g_array_append_val(options->inner->verdicts, verdict);
}

void
counterpart_options_forbid(CounterpartOptions *options, guint a, guint b)
{
  CpVerdict verdict = {a, b, CP_VERDICT_FORBID};

  g_array_append_val(options->inner->verdicts, verdict);
}

void
counterpart_options_set_convergence(CounterpartOptions *options, CounterpartConvergence rule,
                                    guint patience, guint max_iterations)
{
  g_return_if_fail(rule <= COUNTERPART_CONVERGENCE_DIAMETER);
  options->inner->convergence = (CpConvergence)rule;
  options->inner->patience = patience;
  options->inner->max_iterations = max_iterations;
}

void
counterpart_options_set_iterations(CounterpartOptions *options, guint iterations)
{
  options->inner->iterations = iterations;
}

void
counterpart_options_set_noise(CounterpartOptions *options, double noise)
{
  options->inner->noise = noise;
}

void
counterpart_options_set_seed(CounterpartOptions *options, guint64 seed)
{
  options->inner->seed = seed;
}

void
counterpart_options_set_complement(CounterpartOptions *options, gboolean allowed)
{
  options->inner->complement = allowed != FALSE;
}

void
counterpart_options_set_keep_scores(CounterpartOptions *options, gboolean keep)
{
  options->inner->keep_scores = keep != FALSE;
}
