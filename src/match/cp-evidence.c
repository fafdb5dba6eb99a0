#include "cp-evidence.h"

#include "cpu/cp-cpu.h"

#include <math.h>

static CpTerm
term_of(const CpFactor *factor)
{
  gboolean gaussian = factor->kind == CP_KIND_MEASURABLE && factor->rho > 0;

  return (CpTerm){
      .slope = gaussian ? MIN(M_SQRT1_2 / factor->rho, G_MAXDOUBLE) : 0,
      .mismatch = MAX(log(cp_factor_get_mismatch(factor)), CP_LOG_ZERO),
      .missing = MAX(log(factor->mean), CP_LOG_ZERO),
  };
}

static void
add_outside(CpSimilarity *similarity, CpBackend *backend, CpMatrix *matrix)
{
  GError *error = NULL;
  g_autoptr(CpMatrix) wide = matrix->precision == CP_DOUBLE
                                 ? cp_matrix_ref(matrix)
                                 : cp_matrix_new(matrix->rows, matrix->columns, CP_DOUBLE, &error);
  double largest = 0;
  long double total = 0;
  gsize known = 0;

  if (!wide) {
    cp_backend_fail(backend, error);
    return;
  }
  for (gsize i = 0; i < matrix->rows && !cp_backend_stopped(backend); i++) {
    for (gsize j = 0; j < matrix->columns; j++) {
      double cell = cp_matrix_get(matrix, i, j);

      if (wide != matrix)
        cp_matrix_set(wide, i, j, cell);
      if (isnan(cell))
        continue;
      largest = MAX(largest, cell);
      total += cell;
      known++;
    }
  }
  similarity->outside = cp_dense_upload(backend, wide);
  similarity->outside_scale = largest >= DBL_MIN ? 1 / largest : 1;
  similarity->outside_missing = known > 0 ? (double)(total / known) : 1;
}

CpSimilarity *
cp_similarity_new(CpBackend *backend, const CpProblem *problem, gboolean of_edges)
{
  const GPtrArray *factors = of_edges ? problem->edge_factors : problem->vertex_factors;
  CpMatrix *outside = of_edges ? problem->options->edge_matrix : problem->options->vertex_matrix;
  CpSimilarity *self = g_new0(CpSimilarity, 1);

  self->rows = of_edges ? problem->a->n_edges : problem->a->n_vertices;
  self->columns = of_edges ? problem->b->n_edges : problem->b->n_vertices;
  self->n_terms = factors->len;

  gsize size_a = self->rows * sizeof(double);
  gsize size_b = self->columns * sizeof(double);
  self->terms = cp_buffer_new(backend, factors->len * sizeof(CpTerm), NULL);
  self->a = cp_buffer_new(backend, factors->len * size_a, NULL);
  self->b = cp_buffer_new(backend, factors->len * size_b, NULL);
  for (gsize t = 0; t < factors->len; t++) {
    const CpFactor *factor = factors->pdata[t];
    CpTerm term = term_of(factor);

    cp_buffer_write(self->terms, t * sizeof term, sizeof term, &term);
    cp_buffer_write(self->a, t * size_a, size_a, factor->a);
    cp_buffer_write(self->b, t * size_b, size_b, factor->b);
  }
  if (outside)
    add_outside(self, backend, outside);
  return self;
}

void
cp_similarity_free(CpSimilarity *similarity)
{
  cp_buffer_free(similarity->terms);
  cp_buffer_free(similarity->a);
  cp_buffer_free(similarity->b);
  g_clear_pointer(&similarity->outside, cp_dense_free);
  g_free(similarity);
}

static void
set_bit(CpMaskWord *row, guint column, gboolean value)
{
  row[column / CP_MASK_BITS] |= (CpMaskWord)(value << column % CP_MASK_BITS);
}

CP_VECTORISED static void
forbid_unequal(CpMaskWord *row, double a, const double *b, guint count)
{
  guint whole = count / CP_MASK_BITS;

  for (gsize w = 0; w < whole; w++) {
    guint64 word = 0;

#pragma omp simd reduction(| : word)
    for (guint64 k = 0; k < CP_MASK_BITS; k++)
      word |= (guint64)(fabs(a - b[w * CP_MASK_BITS + k]) > 0) << k;
    row[w] |= (CpMaskWord)word;
  }
  for (guint v = whole * CP_MASK_BITS; v < count; v++)
    set_bit(row, v, fabs(a - b[v]) > 0);
}

static void
forbid_in_row(CpMaskWord *row, const CpProblem *problem, guint u, const CpMaskWord *taken)
{
  guint partner = problem->pins->of_a[u];
  gsize size = cp_mask_stride(problem->b->n_vertices) * sizeof *row;

  if (partner != CP_NONE || problem->alone_a[u]) {
    memset(row, 0xff, size);
    if (partner != CP_NONE)
      row[partner / CP_MASK_BITS] ^= (CpMaskWord)(1U << partner % CP_MASK_BITS);
    return;
  }
  memcpy(row, taken, size);
  for (guint i = 0; i < problem->vertex_factors->len; i++) {
    const CpFactor *factor = problem->vertex_factors->pdata[i];

    if (cp_factor_must_be_equal(factor))
      forbid_unequal(row, factor->a[u], factor->b, factor->n_b);
  }
}

CpBuffer *
cp_forbidden_mask_new(CpBackend *backend, const CpProblem *problem)
{
  if (!cp_problem_has_rules(problem))
    return NULL;

  gsize rows = problem->a->n_vertices;
  gsize stride = cp_mask_stride(problem->b->n_vertices);
  g_autofree CpMaskWord *words = g_new(CpMaskWord, rows * stride + 1);
  g_autofree CpMaskWord *taken = g_new0(CpMaskWord, stride + 1);

  for (guint v = 0; v < problem->b->n_vertices; v++)
    set_bit(taken, v, problem->alone_b[v] || problem->pins->of_b[v] != CP_NONE);
#pragma omp parallel for if (rows * stride > CP_PARALLEL_CELLS)
  for (gsize u = 0; u < rows; u++)
    if (!cp_backend_stopped(backend))
      forbid_in_row(words + u * stride, problem, u, taken);
  for (guint i = 0; i < problem->forbidden->len; i++) {
    CpEdge pair = g_array_index(problem->forbidden, CpEdge, i);

    set_bit(words + pair.source * stride, pair.target, TRUE);
  }
  return cp_buffer_new(backend, rows * stride * sizeof *words, words);
}
