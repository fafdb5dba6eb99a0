/* Fills a matrix from attributes, tile by tile, so that the columns' values stay in the cache. */
#include "cp-cpu-scores.h"

#include <math.h>

#define TILE_ROWS 32
#define TILE_COLUMNS 512

/* The C library has a vector form of this, but announces it only under -ffast-math. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
__attribute__((simd("notinbranch"), const)) double exp(double x);
#endif

/* A stretch of one row. */
typedef struct {
  gsize row; /* of V */
  gsize first;
  gsize count;
} Span;

CP_INLINE void
add_term(double *restrict logs, CpTerm term, double a, const double *restrict b, gsize count)
{
  if (term.slope > 0) {
    for (gsize j = 0; j < count; j++) {
      double distance = (a - b[j]) * term.slope;
      double square = -distance * distance;

      logs[j] += isnan(square) ? term.missing : square;
    }
  } else {
    double mismatch = isnan(a) ? term.missing : term.mismatch;

    for (gsize j = 0; j < count; j++) {
      double unequal = isnan(b[j]) ? term.missing : mismatch;

      logs[j] += a == b[j] ? 0 : unequal;
    }
  }
}

CP_INLINE void
evaluate(double *restrict v, const CpSimilarity *similarity, Span span)
{
  gboolean in_logs = similarity->n_terms > 0;

  for (gsize j = 0; j < span.count; j++)
    v[j] = in_logs ? 0 : 1;
  for (gsize t = 0; t < similarity->n_terms; t++)
    add_term(v, ((CpTerm *)similarity->terms->data)[t],
             ((double *)similarity->a->data)[t * similarity->rows + span.row],
             (double *)similarity->b->data + t * similarity->columns + span.first, span.count);
  if (in_logs) {
    for (gsize j = 0; j < span.count; j++)
      v[j] = v[j] > CP_LOG_ZERO ? v[j] : CP_LOG_ZERO;
    for (gsize j = 0; j < span.count; j++)
      v[j] = exp(v[j]) * (v[j] > CP_LOG_ZERO);
  }

  for (gsize j = 0; similarity->outside && j < span.count; j++) {
    double cell = ((double *)cp_cpu_row(similarity->outside, span.row))[span.first + j];

    cell = (isnan(cell) ? similarity->outside_missing : cell) * similarity->outside_scale;
    v[j] *= cell;
  }
}

CP_INLINE void
store_patch(double *restrict cells, const CpFill *fill, Span span, const double *restrict v)
{
  gboolean whole_row = ((guint8 *)fill->row_flags->data)[span.row];
  const guint8 *flags = (guint8 *)fill->column_flags->data + span.first;

  for (gsize j = 0; j < span.count; j++)
    if (whole_row || flags[j])
      cells[j] = fill->scale * v[j];
}

CP_INLINE void
store_values(double *restrict cells, const CpFill *fill, const CpSimilarity *similarity, Span span,
             double *restrict v, const guint32 *restrict column_keys)
{
  const CpLowRank *w = &fill->weights;
  guint32 row_key = cp_mix32(span.row + cp_noise_key(fill->seed, FALSE));
  gsize pinned = fill->pinned ? ((guint *)fill->pinned->data)[span.row] : CP_NONE;
  double unit = fill->noise * 0x1p-31;

  if (pinned - span.first < span.count)
    v[pinned - span.first] = fill->pin_weight;
  for (gsize j = 0; unit > 0 && j < span.count; j++)
    v[j] += unit * (gint32)(cp_mix32(row_key + column_keys[j]) >> 1);
  for (gsize j = 0; fill->mode == CP_FILL_MULTIPLY && j < span.count; j++)
    v[j] *= cells[j];
  if (w->rank == 0) {
    memcpy(cells, v, span.count * sizeof *v);
    return;
  }

  const double *p = (double *)w->p->data + span.row;
  const double *q = (double *)w->q->data + span.first;
  const double *second_q = w->rank > 1 ? q + similarity->columns : q;
  double second_p = w->rank > 1 ? p[similarity->rows] : 0;
  for (gsize j = 0; j < span.count; j++)
    cells[j] = v[j] * (*p * q[j] + second_p * second_q[j]);
}

CP_VECTORISED static void
fill_tile(CpDense *out, const CpSimilarity *similarity, const CpFill *fill, gsize first_row,
          gsize first_column)
{
  Span span = {.first = first_column, .count = MIN(TILE_COLUMNS, out->columns - first_column)};
  guint32 key = cp_noise_key(fill->seed, TRUE);
  _Alignas(64) guint32 column_keys[TILE_COLUMNS];
  _Alignas(64) double v[TILE_COLUMNS];

  for (guint32 j = 0; j < TILE_COLUMNS; j++)
    column_keys[j] = cp_mix32((guint32)first_column + j + key);
  for (gsize row = first_row; row < MIN(first_row + TILE_ROWS, out->rows); row++) {
    span.row = fill->first_row + row;
    evaluate(v, similarity, span);
    if (fill->mode == CP_FILL_PATCH)
      store_patch((double *)cp_cpu_row(out, row) + span.first, fill, span, v);
    else
      store_values((double *)cp_cpu_row(out, row) + span.first, fill, similarity, span, v,
                   column_keys);
  }
}

void
cp_cpu_fill(CpDense *out, const CpSimilarity *similarity, const CpFill *fill)
{
#pragma omp parallel for if (cp_cpu_is_large(out))
  for (gsize row = 0; row < out->rows; row += TILE_ROWS)
    for (gsize column = 0; column < out->columns; column += TILE_COLUMNS)
      if (!cp_backend_stopped(out->buffer.backend))
        fill_tile(out, similarity, fill, row, column);
}
