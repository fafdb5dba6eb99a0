#include "cp-scores.h"

#define USUAL_BLOCK 16

void
cp_scores_fill(CpDense *out, const CpSimilarity *similarity, const CpFill *fill)
{
  g_return_if_fail(out->precision == CP_DOUBLE);

  if (cp_dense_is_usable(out))
    out->buffer.backend->scores->fill(out, similarity, fill);
}

void
cp_scores_mask(CpDense *x, const CpBuffer *mask, double value)
{
  if (mask && cp_dense_is_usable(x))
    x->buffer.backend->scores->mask(x, mask, value);
}

static void
read_reals(const CpBuffer *buffer, CpPrecision precision, double *values)
{
  if (precision == CP_DOUBLE) {
    cp_buffer_read(buffer, 0, buffer->size, values);
    return;
  }

  g_autofree float *narrow = g_malloc(buffer->size);
  cp_buffer_read(buffer, 0, buffer->size, narrow);
  for (gsize i = 0; i < buffer->size / sizeof *narrow; i++)
    values[i] = narrow[i];
}

void
cp_scores_pick(const CpDense *x, const guint *columns, double *values)
{
  CpBackend *backend = x->buffer.backend;
  g_autoptr(CpBuffer) wanted = cp_buffer_new(backend, x->rows * sizeof *columns, columns);
  g_autoptr(CpBuffer) found = cp_buffer_new(backend, x->rows * x->precision, NULL);

  if (!cp_backend_stopped(backend))
    backend->scores->pick(x, wanted, found);
  read_reals(found, x->precision, values);
}

static CpBuffer *
buffer_if(gboolean wanted, const CpDense *x, gsize size)
{
  return wanted ? cp_buffer_new(x->buffer.backend, size, NULL) : NULL;
}

void
cp_scores_survey(const CpDense *x, const CpBuffer *mask, const CpMaxima *maxima,
                 const CpTotals *totals)
{
  g_return_if_fail(!totals || x->precision == CP_DOUBLE);

  CpBackend *backend = x->buffer.backend;
  CpMatrix *wanted = maxima->picture;
  g_autoptr(CpBuffer) best = buffer_if(maxima->best != NULL, x, x->rows * sizeof(guint));
  g_autoptr(CpBuffer) best_score = buffer_if(maxima->best != NULL, x, x->rows * x->precision);
  g_autoptr(CpBuffer) rows = buffer_if(totals != NULL, x, x->rows * sizeof(double));
  g_autoptr(CpBuffer) columns = buffer_if(totals != NULL, x, x->stride * sizeof(double));
  g_autoptr(CpDense) picture = NULL;

  if (wanted)
    picture = backend->is_host ? cp_dense_upload(backend, wanted)
                               : cp_dense_new(backend, wanted->rows, wanted->columns, x->precision);
  if (!cp_backend_stopped(backend))
    backend->scores->survey(&(CpSurvey){x, mask, wanted || totals ? maxima->block : USUAL_BLOCK,
                                        best, best_score, picture, totals ? totals->weights : NULL,
                                        rows, columns});
  if (best) {
    cp_buffer_read(best, 0, best->size, maxima->best);
    read_reals(best_score, x->precision, maxima->best_score);
  }
  if (totals) {
    cp_buffer_read(rows, 0, rows->size, totals->rows);
    cp_buffer_read(columns, 0, x->columns * sizeof(double), totals->columns);
  }
  if (wanted && !backend->is_host)
    cp_buffer_read(&picture->buffer, 0, picture->buffer.size, wanted->cells);
}
