#include "cp-soft.h"

#define MOST_BANDS 32
#define LEAST_BAND_ROWS 64

static CpBuffer *
along_columns(const CpDense *x, const float *values)
{
  return cp_buffer_new(x->buffer.backend, x->columns * sizeof *values, values);
}

void
cp_soft_fill_prior(CpDense *out, const CpPrior *prior)
{
  if (cp_dense_is_usable(out))
    out->buffer.backend->soft->fill_prior(out, prior);
}

void
cp_soft_take_logs(CpDense *x)
{
  if (cp_dense_is_usable(x))
    x->buffer.backend->soft->take_logs(x);
}

void
cp_soft_exponentiate(CpDense *x, float weight, const CpDense *prior, float prior_weight,
                     const float *offsets)
{
  g_autoptr(CpBuffer) buffer = along_columns(x, offsets);

  if (cp_dense_is_usable(x))
    x->buffer.backend->soft->exponentiate(x, weight, prior, prior_weight, buffer);
}

void
cp_soft_balance(const CpDense *x, const float *scales, CpBuffer *r, float *totals)
{
  guint n_bands = CLAMP(x->rows / LEAST_BAND_ROWS, 1, MOST_BANDS);
  g_autoptr(CpBuffer) buffer = along_columns(x, scales);
  g_autoptr(CpBuffer) sums =
      cp_buffer_new(x->buffer.backend, n_bands * x->stride * sizeof(float), NULL);

  if (cp_dense_is_usable(x))
    x->buffer.backend->soft->balance(x, buffer, r, n_bands, sums);
  cp_buffer_read(sums, 0, x->columns * sizeof(float), totals);
}

void
cp_soft_blend(CpDense *p, float share, const CpDense *x, const CpBuffer *r, const float *scales)
{
  g_autoptr(CpBuffer) buffer = along_columns(x, scales);

  if (cp_dense_is_usable(p))
    p->buffer.backend->soft->blend(p, share, x, r, buffer);
}

void
cp_soft_find_peaks(const CpDense *x, guint *columns, float *values)
{
  gsize size = x->rows * CP_SOFT_LANES * sizeof(float);
  g_autoptr(CpBuffer) found_columns = cp_buffer_new(x->buffer.backend, size, NULL);
  g_autoptr(CpBuffer) found_values = cp_buffer_new(x->buffer.backend, size, NULL);

  if (cp_dense_is_usable(x))
    x->buffer.backend->soft->find_peaks(x, found_columns, found_values);
  cp_buffer_read(found_columns, 0, size, columns);
  cp_buffer_read(found_values, 0, size, values);
}
