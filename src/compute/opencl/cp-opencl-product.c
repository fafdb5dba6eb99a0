#include "cp-opencl.h"
#include "cp-product.h"

/* The shape of product.cl's tiles. */
#define TEAM_ROWS 4
#define LANE_BYTES 16
/* Up to this many rows, the wider of the two strips stays in a GPU's cache. */
#define WIDE_STRIP_ROWS 24000

/* X Sᵀ transposes this much of X at a time. */
#define BAND_BYTES ((gsize)256 << 20)
#define BAND_ALIGNMENT 128 /* rows */

void
cp_opencl_total_columns(CpBuffer *totals, const CpDense *x)
{
  CpGrid grid = {{cp_groups(x->columns, 16), 1}, {16, cp_opencl(totals->backend)->group / 16}};

  cp_opencl_run(totals->backend, "product", "total_columns", x->precision, grid,
                CP_ARG_BUFFER(totals), CP_ARG_DENSE(x), CP_ARG_ULONG(x->stride),
                CP_ARG_UINT(x->rows));
}

/* The job with an upright x, which is all or a band of its own. */
static void
multiply_upright(const CpMultiplication *job, const CpDense *x, gsize out_offset)
{
  CpBackend *backend = job->out->buffer.backend;
  const CpOperator *s = job->s;
  gboolean dense = s->form == CP_FORM_DENSE;
  gsize lanes = !dense && x->rows <= WIDE_STRIP_ROWS ? 32 : 16;
  gsize teams = cp_opencl(backend)->group / lanes;
  CpGrid grid = {{cp_groups(s->rows, teams * TEAM_ROWS),
                  cp_groups(x->columns * x->precision, lanes * LANE_BYTES)},
                 {lanes, teams}};
  g_autoptr(CpBuffer) totals =
      s->common ? cp_buffer_new(backend, x->stride * x->precision, NULL) : NULL;

  if (totals)
    cp_opencl_total_columns(totals, x);
  cp_opencl_run(backend, "product", dense ? "multiply_dense" : "multiply_compressed", x->precision,
                grid, CP_ARG_DENSE(job->out), CP_ARG_ULONG(out_offset),
                CP_ARG_ULONG(job->out->stride), CP_ARG_UINT(job->out_transposed),
                CP_ARG_UINT(job->update), CP_ARG_REAL(job->scale), CP_ARG_UINT(s->rows),
                CP_ARG_UINT(s->columns), CP_ARG_BUFFER(s->start), CP_ARG_BUFFER(s->index),
                CP_ARG_BUFFER(s->value), CP_ARG_BUFFER(s->common), CP_ARG_BUFFER(totals),
                CP_ARG_DENSE(x), CP_ARG_ULONG(x->stride), CP_ARG_UINT(x->columns));
}

static void
multiply(const CpMultiplication *job)
{
  CpBackend *backend = job->out->buffer.backend;
  const CpDense *x = job->x;

  if (!job->x_transposed) {
    multiply_upright(job, x, 0);
    return;
  }

  gsize fit = MIN(x->rows, BAND_BYTES / (x->columns * x->precision));
  gsize height = cp_groups(MAX(fit, 1), BAND_ALIGNMENT) * BAND_ALIGNMENT;
  CpDense band = {*cp_opencl_scratch(backend, x->columns * height * x->precision), x->columns, 0,
                  height, x->precision};

  for (gsize first = 0; first < x->rows; first += height) {
    band.columns = MIN(height, x->rows - first);

    CpGrid grid = {{cp_groups(x->columns, 32), cp_groups(band.columns, 32)},
                   {32, cp_opencl(backend)->group / 32}};
    cp_opencl_run(backend, "product", "transpose", x->precision, grid, CP_ARG_DENSE(&band),
                  CP_ARG_ULONG(band.stride), CP_ARG_DENSE(x), CP_ARG_ULONG(first * x->stride),
                  CP_ARG_ULONG(x->stride), CP_ARG_UINT(band.columns), CP_ARG_UINT(x->columns));
    multiply_upright(job, &band, first * job->out->stride);
  }
}

static void
multiply_sparse(CpDense *out, const CpOperator *a, const CpOperator *b)
{
  cp_opencl_run(out->buffer.backend, "product", "multiply_sparse", out->precision,
                cp_grid_of_rows(out), CP_ARG_DENSE(out), CP_ARG_ULONG(out->stride),
                CP_ARG_BUFFER(a->start), CP_ARG_BUFFER(a->index), CP_ARG_BUFFER(a->value),
                CP_ARG_BUFFER(b->start), CP_ARG_BUFFER(b->index), CP_ARG_BUFFER(b->value));
}

static void
multiply_cells(CpDense *out, CpUpdate update, double scale, const CpLowRank *w, const CpDense *x)
{
  cp_opencl_run(out->buffer.backend, "product", "multiply_cells", out->precision,
                cp_grid_of_rows(out), CP_ARG_DENSE(out), CP_ARG_ULONG(out->stride),
                CP_ARG_UINT(out->columns), CP_ARG_UINT(update), CP_ARG_REAL(scale),
                CP_ARG_UINT(w->rank), CP_ARG_BUFFER(w->p), CP_ARG_BUFFER(w->q), CP_ARG_DENSE(x));
}

const CpProductOps cp_opencl_product_ops = {multiply, multiply_sparse, multiply_cells};
