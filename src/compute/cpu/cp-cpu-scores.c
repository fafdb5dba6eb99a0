#include "cp-cpu-scores.h"

#include <math.h>
#include <omp.h>

#define LANES 16    /* independent running values in a reduction */
#define STRETCH 256 /* of a row, whose maximum is found at once */
/* Columns are totalled in this many parts, so that rounding ignores the number of threads.
 */
#define PARTS 16

static const CpMaskWord *
mask_row_words(const CpDense *x, const CpBuffer *mask, gsize row)
{
  return (CpMaskWord *)mask->data + row * cp_mask_stride(x->columns);
}

CP_INLINE double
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

static void
survey(const CpSurvey *job)
{
  const CpDense *x = job->x;
  gsize n_bands = (x->rows + job->block - 1) / job->block;
  gsize size = 2 * x->stride * x->precision;
  g_autoptr(CpBuffer) memory = cp_buffer_new(x->buffer.backend, omp_get_max_threads() * size, NULL);
  g_autofree double *parts = job->weights ? g_new0(double, PARTS * x->stride + 1) : NULL;

#pragma omp parallel for if (cp_cpu_is_large(x))
  for (gsize part = 0; part < PARTS; part++)
    for (gsize band = n_bands * part / PARTS; band < n_bands * (part + 1) / PARTS; band++)
      if (!cp_backend_stopped(x->buffer.backend))
        CP_BY_PRECISION(x, survey_band, job, band,
                        (char *)memory->data + omp_get_thread_num() * size,
                        parts ? parts + part * x->stride : NULL);
  if (!parts)
    return;
  for (gsize part = 1; part < PARTS; part++)
    for (gsize j = 0; j < x->columns; j++)
      parts[j] += parts[part * x->stride + j];
  cp_buffer_write(job->column_totals, 0, x->columns * sizeof *parts, parts);
}

const CpScoresOps cp_cpu_scores_ops = {cp_cpu_fill, mask_cells, pick, survey};
