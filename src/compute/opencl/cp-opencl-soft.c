#include "cp-opencl.h"
#include "cp-soft.h"

/* As in soft.cl. */
#define BAND_COLUMNS 64

#define RUN(x, kernel, grid, ...)                                                                  \
  cp_opencl_run((x)->buffer.backend, "soft", kernel, CP_FLOAT, grid, CP_ARG_DENSE(x),              \
                CP_ARG_ULONG((x)->stride), CP_ARG_UINT((x)->columns), __VA_ARGS__)

static void
fill_prior(CpDense *out, const CpPrior *prior)
{
  RUN(out, "fill_prior", cp_grid_of_rows(out), CP_ARG_UINT(prior->n_clues),
      CP_ARG_BUFFER(prior->shapes), CP_ARG_BUFFER(prior->a), CP_ARG_BUFFER(prior->b),
      CP_ARG_DENSE(prior->outside), CP_ARG_REAL(prior->outside_scale),
      CP_ARG_REAL(CP_LEAST_OUTSIDE), CP_ARG_REAL(prior->noise), CP_ARG_UINT(prior->seed));
}

static void
take_logs(CpDense *x)
{
  RUN(x, "take_logs", cp_grid_of_rows(x), CP_ARG_REAL(CP_LEAST_SUPPORT));
}

static void
exponentiate(CpDense *x, float weight, const CpDense *prior, float prior_weight,
             const CpBuffer *offsets)
{
  RUN(x, "exponentiate", cp_grid_of_rows(x), CP_ARG_REAL(weight), CP_ARG_DENSE(prior),
      CP_ARG_REAL(prior_weight), CP_ARG_BUFFER(offsets), CP_ARG_REAL(CP_LEAST_EXPONENT));
}

static void
balance(const CpDense *x, const CpBuffer *scales, CpBuffer *r, guint n_bands, CpBuffer *totals)
{
  CpGrid bands = {{cp_groups(x->columns, BAND_COLUMNS), n_bands},
                  {cp_opencl(x->buffer.backend)->group, 1}};
  CpGrid columns = cp_grid_of_items(x->buffer.backend, x->columns);

  RUN(x, "scale_rows", cp_grid_of_rows(x), CP_ARG_BUFFER(scales), CP_ARG_BUFFER(r));
  RUN(x, "total_bands", bands, CP_ARG_UINT(x->rows), CP_ARG_BUFFER(r), CP_ARG_BUFFER(totals));
  cp_opencl_run(x->buffer.backend, "soft", "add_bands", CP_FLOAT, columns, CP_ARG_BUFFER(totals),
                CP_ARG_ULONG(x->stride), CP_ARG_UINT(x->columns), CP_ARG_UINT(n_bands));
}

static void
blend(CpDense *p, float share, const CpDense *x, const CpBuffer *r, const CpBuffer *scales)
{
  RUN(p, "blend", cp_grid_of_rows(p), CP_ARG_REAL(share), CP_ARG_DENSE(x), CP_ARG_BUFFER(r),
      CP_ARG_BUFFER(scales));
}

static void
find_peaks(const CpDense *x, CpBuffer *columns, CpBuffer *values)
{
  CpGrid grid = cp_grid_of_items(x->buffer.backend, x->rows * CP_SOFT_LANES);

  RUN(x, "find_peaks", grid, CP_ARG_UINT(x->rows), CP_ARG_UINT(CP_SOFT_LANES),
      CP_ARG_BUFFER(columns), CP_ARG_BUFFER(values));
}

const CpSoftOps cp_opencl_soft_ops = {fill_prior, take_logs, exponentiate,
                                      balance,    blend,     find_peaks};
