#include "cp-cpu.h"
#include "cp-product.h"

#include <omp.h>

#define PANEL_BYTES 128
#define TILE 32       /* rows of a product computed before they are stored */
#define ROWS_AHEAD 16 /* of a strided read, to prefetch */

#define real float
#define NAMED(name) name##_float
#include "cp-cpu-product.inc"

#define real double
#define NAMED(name) name##_double
#include "cp-cpu-product.inc"

static void
multiply(const CpMultiplication *job)
{
  CpBackend *backend = job->out->buffer.backend;
  const CpOperator *s = job->s;
  gsize width = PANEL_BYTES / job->x->precision;
  gsize lanes = job->x_transposed ? job->x->rows : job->x->columns;
  gsize panel_size = ((gsize)s->columns + 4) * PANEL_BYTES;
  gboolean large = s->value->size / job->x->precision * lanes > 16 * CP_PARALLEL_CELLS;
  int threads = large ? omp_get_max_threads() : 1;
  g_autoptr(CpBuffer) panels = cp_buffer_new(backend, threads * panel_size, NULL);

#pragma omp parallel for schedule(dynamic) num_threads(threads)
  for (gsize first = 0; first < lanes; first += width)
    if (!cp_backend_stopped(backend))
      CP_BY_PRECISION(job->x, multiply_panel, job, first,
                      (char *)panels->data + omp_get_thread_num() * panel_size);
}

static void
multiply_sparse(CpDense *out, const CpOperator *a, const CpOperator *b)
{
#pragma omp parallel for schedule(dynamic, 16) if (cp_cpu_is_large(out))
  for (gsize row = 0; row < out->rows; row++)
    if (!cp_backend_stopped(out->buffer.backend))
      CP_BY_PRECISION(out, multiply_sparse_row, out, row, a, b);
}

static void
multiply_cells(CpDense *out, CpUpdate update, double scale, const CpLowRank *w, const CpDense *x)
{
#pragma omp parallel for if (cp_cpu_is_large(out))
  for (gsize row = 0; row < out->rows; row++)
    if (!cp_backend_stopped(out->buffer.backend))
      CP_BY_PRECISION(out, multiply_cells_row, out, row, update, scale, w, x);
}

const CpProductOps cp_cpu_product_ops = {multiply, multiply_sparse, multiply_cells};
