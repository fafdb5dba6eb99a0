#include "cp-cpu-scores.h"

#include <math.h>
#include <omp.h>

#define LANES 16    /* independent running values in a reduction */
#define STRETCH 256 /* of a row, whose maximum is found at once */
/* Columns are totalled in this many bands of rows, so that rounding ignores the number of threads.
 */
#define BANDS 16

typedef struct {
  const CpDense *x;
  const CpBuffer *mask;
  guint *best;
  void *best_score;
  gsize block;
  CpDense *picture;
} MaximaJob;

static const CpMaskWord *
mask_row_words(const CpDense *x, const CpBuffer *mask, gsize row)
{
  return (CpMaskWord *)mask->data + row * cp_mask_stride(x->columns);
}

#define real float
#define NAMED(name) name##_float
#include "cp-cpu-scores.inc"

#define real double
#define NAMED(name) name##_double
#include "cp-cpu-scores.inc"

static void
mask_cells(CpDense *x, const CpBuffer *mask, double value)
{
#pragma omp parallel for if (cp_cpu_is_large(x))
  for (gsize row = 0; row < x->rows; row++)
    if (!cp_backend_stopped(x->buffer.backend))
      CP_BY_PRECISION(x, mask_row, x, mask, row, value);
}

static void
pick(const CpDense *x, const CpBuffer *columns, CpBuffer *values)
{
  cp_buffer_zero(values);
  for (gsize row = 0; row < x->rows; row++) {
    gsize column = ((guint *)columns->data)[row];

    if (column != CP_NONE)
      memcpy((char *)values->data + row * x->precision,
             (char *)cp_cpu_row(x, row) + column * x->precision, x->precision);
  }
}

CP_VECTORISED static double
total_row(const double *restrict cells, gsize count, const double *restrict weights, double weight,
          double *restrict column_totals)
{
  double lanes[LANES] = {0};
  double total = 0;
  gsize j = 0;

  for (; j + LANES <= count; j += LANES) {
#pragma omp simd
    for (guint k = 0; k < LANES; k++) {
      lanes[k] += cells[j + k] * weights[j + k];
      column_totals[j + k] += cells[j + k] * weight;
    }
  }
  for (; j < count; j++) {
    total += cells[j] * weights[j];
    column_totals[j] += cells[j] * weight;
  }
  for (guint k = 0; k < LANES; k++)
    total += lanes[k];
  return total;
}

static void
total(const CpDense *x, const CpBuffer *weights, CpBuffer *rows, CpBuffer *columns)
{
  const double *w = weights->data;
  double *column_totals = columns->data;
  g_autofree double *parts = g_new0(double, BANDS * x->stride + 1);

#pragma omp parallel for if (cp_cpu_is_large(x))
  for (gsize band = 0; band < BANDS; band++)
    for (gsize row = x->rows * band / BANDS; row < x->rows * (band + 1) / BANDS; row++)
      if (!cp_backend_stopped(x->buffer.backend))
        ((double *)rows->data)[row] =
            total_row(cp_cpu_row(x, row), x->columns, w, w[row], parts + band * x->stride);
  cp_buffer_zero(columns);
  for (gsize band = 0; band < BANDS; band++)
    for (gsize j = 0; j < x->columns; j++)
      column_totals[j] += parts[band * x->stride + j];
}

static void
find_maxima(const CpDense *x, const CpBuffer *mask, CpBuffer *best, CpBuffer *best_score,
            guint block, CpDense *picture)
{
  MaximaJob job = {x, mask, best->data, best_score->data, picture ? block : LANES, picture};
  gsize size = 2 * x->stride * x->precision;
  g_autoptr(CpBuffer) memory = cp_buffer_new(x->buffer.backend, omp_get_max_threads() * size, NULL);

#pragma omp parallel for if (cp_cpu_is_large(x))
  for (gsize band = 0; band < (x->rows + job.block - 1) / job.block; band++)
    if (!cp_backend_stopped(x->buffer.backend))
      CP_BY_PRECISION(x, find_maxima_in_band, &job, band,
                      (char *)memory->data + omp_get_thread_num() * size);
}

const CpScoresOps cp_cpu_scores_ops = {cp_cpu_fill, mask_cells, pick, total, find_maxima};
