#include "cp-cpu.h"
#include "cp-graph.h"
#include "cp-soft.h"

#include <math.h>

typedef union {
  float value;
  gint32 bits;
} Float;

/* Plain arithmetic, so that loops over these two are vectorised. log x = k log 2 + log m with m
 * between √½ and √2, and log m = 2 artanh((m − 1) / (m + 1)). */
CP_INLINE float
quick_log(float x)
{
  Float m = {x};
  gint32 k = (m.bits - 0x3f3504f3) >> 23;

  m.bits -= k * (1 << 23);
  float t = (m.value - 1) / (m.value + 1);
  float t2 = t * t;
  return (float)k * (float)G_LN2 + t * (2 + t2 * (2.0F / 3 + t2 * 0.4087F));
}

/* For x from CP_LEAST_EXPONENT to 0: e^x = 2^k e^r with |r| below ½ log 2. */
CP_INLINE float
quick_exp(float x)
{
  gint32 k = (gint32)(x * (float)(1 / G_LN2) - 0.5F);
  float r = x - (float)k * (float)G_LN2;
  Float power = {1 + r * (1 + r * (0.5F + r * (1.0F / 6 + r * (1.0F / 24 + r * (1.0F / 120)))))};

  power.bits += k * (1 << 23);
  return power.value;
}

CP_VECTORISED static void
fill_prior_row(CpDense *out, gsize row, const CpPrior *prior)
{
  float *restrict cells = cp_cpu_row(out, row);
  guint columns = out->columns;
  guint32 key = cp_mix32(prior->seed + row);
  float noise = prior->noise * 0x1p-24F;

  for (guint j = 0; j < columns; j++)
    cells[j] = noise * (float)(gint32)(cp_mix32(key + j * 0x9e3779b9U) >> 8);
  for (gsize k = 0; k < prior->n_clues; k++) {
    CpTrait a = ((CpTrait *)prior->a->data)[k * out->rows + row];
    float sharpness = ((float *)prior->shapes->data)[2 * k];
    float least = ((float *)prior->shapes->data)[2 * k + 1];
    const int *codes = (int *)prior->b->data + 3 * k * out->stride;
    const float *z = (float *)prior->b->data + (3 * k + 1) * out->stride;
    const float *lifts = z + out->stride;

#pragma omp simd
    for (guint j = 0; j < columns; j++)
      cells[j] += cp_trait_compare(a, (CpTrait){codes[j], z[j], lifts[j]}, sharpness, least);
  }
  for (guint j = 0; prior->outside && j < columns; j++) {
    double similarity = ((double *)cp_cpu_row(prior->outside, row))[j];

    if (!isnan(similarity))
      cells[j] += (float)MAX(log(similarity * prior->outside_scale), CP_LEAST_OUTSIDE);
  }
}

CP_VECTORISED static void
take_logs_row(CpDense *x, gsize row)
{
  float *cells = cp_cpu_row(x, row);

  for (gsize j = 0, stride = x->stride; j < stride; j++)
    cells[j] = quick_log(MAX(1 + cells[j], CP_LEAST_SUPPORT));
}

CP_VECTORISED static void
exponentiate_row(CpDense *x, gsize row, float weight, const CpDense *prior, float prior_weight,
                 const float *offsets)
{
  float *cells = cp_cpu_row(x, row);
  const float *known = cp_cpu_row(prior, row);
  gsize columns = x->columns;
  const Float infinite = {INFINITY};
  const Float lowest = {-CP_LEAST_EXPONENT};
  float largest = -G_MAXFLOAT;

#pragma omp simd reduction(max : largest)
  for (gsize j = 0; j < columns; j++) {
    float sum = weight * cells[j] + prior_weight * known[j] + offsets[j];

    cells[j] = sum;
    largest = sum > largest ? sum : largest;
  }
#pragma omp simd
  for (gsize j = 0; j < columns; j++) {
    Float exponent = {fabsf(largest - cells[j])};
    gint32 allowed = -(exponent.bits < infinite.bits);

    /* Positive floats are ordered as their bits are, and compilers vectorise integers' choices. */
    exponent.bits = MIN(exponent.bits, lowest.bits);

    Float power = {quick_exp(-exponent.value)};
    power.bits &= allowed;
    cells[j] = power.value;
  }
}

/* Four rows at a time share the loads of the scales and the stores of the totals. */
CP_VECTORISED static void
balance_band(const CpDense *x, gsize first, gsize end, const float *scales, float *r, float *totals)
{
  gsize columns = x->columns;

  memset(totals, 0, columns * sizeof *totals);
  for (gsize i = first; i < end && !cp_backend_stopped(x->buffer.backend); i += 4) {
    const float *a = cp_cpu_row(x, i);
    const float *b = cp_cpu_row(x, MIN(i + 1, end - 1));
    const float *c = cp_cpu_row(x, MIN(i + 2, end - 1));
    const float *d = cp_cpu_row(x, MIN(i + 3, end - 1));
    float sum_a = 0;
    float sum_b = 0;
    float sum_c = 0;
    float sum_d = 0;

#pragma omp simd reduction(+ : sum_a, sum_b, sum_c, sum_d)
    for (gsize j = 0; j < columns; j++) {
      sum_a += a[j] * scales[j];
      sum_b += b[j] * scales[j];
      sum_c += c[j] * scales[j];
      sum_d += d[j] * scales[j];
    }

    float sums[] = {sum_a, sum_b, sum_c, sum_d};
    float inverse[4] = {0};
    for (gsize k = 0; k < MIN(4, end - i); k++)
      r[i + k] = inverse[k] = sums[k] > 0 ? 1 / sums[k] : 0;
#pragma omp simd
    for (gsize j = 0; j < columns; j++)
      totals[j] += inverse[0] * a[j] + inverse[1] * b[j] + inverse[2] * c[j] + inverse[3] * d[j];
  }
}

CP_VECTORISED static void
blend_row(CpDense *p, gsize row, float share, const CpDense *x, float r, const float *scales)
{
  float *cells = cp_cpu_row(p, row);
  const float *fresh = cp_cpu_row(x, row);

  /* The tiny term keeps the cells, and products of them, clear of slow subnormal numbers. */
#pragma omp simd
  for (gsize j = 0; j < p->columns; j++)
    cells[j] =
        (1 - share) * cells[j] + share * r * (fresh[j] * scales[j]) + (fresh[j] > 0 ? 1e-25F : 0);
}

CP_VECTORISED static void
find_peaks_row(const CpDense *x, gsize row, guint *restrict columns, float *restrict values)
{
  const float *cells = cp_cpu_row(x, row);

  for (guint lane = 0; lane < CP_SOFT_LANES; lane++) {
    columns[lane] = CP_NONE;
    values[lane] = 0;
  }
  for (guint first = 0; first < x->columns; first += CP_SOFT_LANES) {
    guint width = MIN(CP_SOFT_LANES, x->columns - first);

    for (guint lane = 0; lane < width; lane++) {
      float cell = (cells + first)[lane];

      columns[lane] = cell > values[lane] ? first + lane : columns[lane];
      values[lane] = cell > values[lane] ? cell : values[lane];
    }
  }
}

static void
fill_prior(CpDense *out, const CpPrior *prior)
{
#pragma omp parallel for if (cp_cpu_is_large(out))
  for (gsize row = 0; row < out->rows; row++)
    if (!cp_backend_stopped(out->buffer.backend))
      fill_prior_row(out, row, prior);
}

static void
take_logs(CpDense *x)
{
#pragma omp parallel for if (cp_cpu_is_large(x))
  for (gsize row = 0; row < x->rows; row++)
    if (!cp_backend_stopped(x->buffer.backend))
      take_logs_row(x, row);
}

static void
exponentiate(CpDense *x, float weight, const CpDense *prior, float prior_weight,
             const CpBuffer *offsets)
{
#pragma omp parallel for if (cp_cpu_is_large(x))
  for (gsize row = 0; row < x->rows; row++)
    if (!cp_backend_stopped(x->buffer.backend))
      exponentiate_row(x, row, weight, prior, prior_weight, offsets->data);
}

static void
balance(const CpDense *x, const CpBuffer *scales, CpBuffer *r, guint n_bands, CpBuffer *totals)
{
  float *sums = totals->data;

#pragma omp parallel for if (cp_cpu_is_large(x))
  for (gsize band = 0; band < n_bands; band++)
    balance_band(x, x->rows * band / n_bands, x->rows * (band + 1) / n_bands, scales->data, r->data,
                 sums + band * x->stride);
  for (gsize band = 1; band < n_bands; band++)
    for (gsize j = 0; j < x->columns; j++)
      sums[j] += sums[band * x->stride + j];
}

static void
blend(CpDense *p, float share, const CpDense *x, const CpBuffer *r, const CpBuffer *scales)
{
#pragma omp parallel for if (cp_cpu_is_large(p))
  for (gsize row = 0; row < p->rows; row++)
    if (!cp_backend_stopped(p->buffer.backend))
      blend_row(p, row, share, x, ((float *)r->data)[row], scales->data);
}

static void
find_peaks(const CpDense *x, CpBuffer *columns, CpBuffer *values)
{
#pragma omp parallel for if (cp_cpu_is_large(x))
  for (gsize row = 0; row < x->rows; row++)
    if (!cp_backend_stopped(x->buffer.backend))
      find_peaks_row(x, row, (guint *)columns->data + row * CP_SOFT_LANES,
                     (float *)values->data + row * CP_SOFT_LANES);
}

const CpSoftOps cp_cpu_soft_ops = {fill_prior, take_logs, exponentiate, balance, blend, find_peaks};
