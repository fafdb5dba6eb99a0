#include "cp-recorder.h"

#include <math.h>

struct CpRecorder {
  const CpObserver *observer;
  const CpBuffer *forbidden;
  CpMaxima maxima; /* from the latest survey */
  guint count;
  CpPhase phase; /* of the latest snapshot, as is the picture */
  CpMatrix *picture;
};

CpSnapshot *
cp_snapshot_ref(CpSnapshot *snapshot)
{
  return g_atomic_rc_box_acquire(snapshot);
}

static void
snapshot_clear(gpointer data)
{
  CpSnapshot *snapshot = data;

  g_free(snapshot->best);
  g_free(snapshot->best_score);
  g_clear_pointer(&snapshot->picture, cp_matrix_unref);
  g_clear_pointer(&snapshot->scores, cp_matrix_unref);
}

void
cp_snapshot_unref(CpSnapshot *snapshot)
{
  g_atomic_rc_box_release_full(snapshot, snapshot_clear);
}

CpRecorder *
cp_recorder_new(const CpObserver *observer, const CpBuffer *forbidden)
{
  return g_memdup2(&(CpRecorder){observer, forbidden}, sizeof(CpRecorder));
}

void
cp_recorder_free(CpRecorder *recorder)
{
  g_free(recorder->maxima.best);
  g_free(recorder->maxima.best_score);
  g_clear_pointer(&recorder->maxima.picture, cp_matrix_unref);
  g_clear_pointer(&recorder->picture, cp_matrix_unref);
  g_free(recorder);
}

gboolean
cp_recorder_is_watched(const CpRecorder *recorder)
{
  return recorder->observer != NULL;
}

/* The largest change in any cell. */
static double
measure_change(const CpMatrix *before, const CpMatrix *after)
{
  float change = 0;

  for (gsize i = 0; i < after->rows; i++) {
    const float *old = cp_matrix_row(before, i);
    const float *new = cp_matrix_row(after, i);

#pragma omp simd reduction(max : change)
    for (gsize j = 0; j < after->columns; j++) {
      float moved = fabsf(MAX(new[j], 0) - MAX(old[j], 0));

      change = MAX(change, moved);
    }
  }
  return change;
}

static CpMatrix *
picture_new(const CpDense *x, guint block, CpPrecision precision)
{
  GError *error = NULL;
  CpMatrix *picture = cp_matrix_new((x->rows + block - 1) / block, (x->columns + block - 1) / block,
                                    precision, &error);

  if (error)
    cp_backend_fail(x->buffer.backend, error);
  return picture;
}

void
cp_recorder_survey(CpRecorder *recorder, const CpDense *x, const CpTotals *totals)
{
  CpMaxima *maxima = &recorder->maxima;

  maxima->block = MAX((MAX(x->rows, x->columns) + CP_PICTURE_SIDE - 1) / CP_PICTURE_SIDE, 1);
  if (recorder->observer && (!maxima->picture || maxima->picture->precision != x->precision)) {
    g_clear_pointer(&maxima->picture, cp_matrix_unref);
    maxima->picture = picture_new(x, maxima->block, x->precision);
    maxima->best = g_renew(guint, maxima->best, x->rows + 1);
    maxima->best_score = g_renew(double, maxima->best_score, x->rows + 1);
  }
  if (recorder->observer || totals)
    cp_scores_survey(x, recorder->forbidden, maxima, totals);
}

static void
scale_picture(CpMatrix *to, const CpMatrix *from, double scale)
{
  for (gsize i = 0; i < from->rows; i++) {
    float *cells = cp_matrix_row(to, i);
    const void *source = cp_matrix_row(from, i);

    if (from->precision == CP_DOUBLE)
      for (gsize j = 0; j < from->columns; j++)
        cells[j] = (float)(((const double *)source)[j] * scale);
    else
      for (gsize j = 0; j < from->columns; j++)
        cells[j] = (float)(((const float *)source)[j] * scale);
  }
}

/* Fills in the best columns and the picture, and returns what the scores were multiplied by. */
static double
describe(CpSnapshot *snapshot, const CpMaxima *maxima, const CpDense *x)
{
  double largest = snapshot->phase == CP_PHASE_GASM ? 0 : 1;
  double total = 0;

  for (gsize i = 0; i < x->rows; i++)
    largest = MAX(largest, maxima->best_score[i]);

  double scale = largest >= DBL_MIN ? 1 / largest : 1;
  snapshot->block = maxima->block;
  snapshot->best = g_memdup2(maxima->best, x->rows * sizeof *maxima->best);
  snapshot->best_score = g_new(float, x->rows);
  for (gsize i = 0; i < x->rows; i++) {
    snapshot->best_score[i] = (float)(maxima->best_score[i] * scale);
    total += MAX(snapshot->best_score[i], 0);
  }
  if (isnan(snapshot->resolved))
    snapshot->resolved = MIN(total / MAX(MIN(x->rows, x->columns), 1), 1);
  snapshot->picture = picture_new(x, maxima->block, CP_FLOAT);
  if (snapshot->picture)
    scale_picture(snapshot->picture, maxima->picture, scale);
  return scale;
}

/* A snapshot can do without, so running short of memory here is no failure. */
static CpMatrix *
copy_scores(const CpDense *x, const CpBuffer *forbidden, double scale)
{
  CpBackend *backend = x->buffer.backend;
  g_autoptr(CpMatrix) matrix = cp_matrix_new(x->rows, x->columns, x->precision, NULL);

  if (!matrix)
    return NULL;

  g_autoptr(CpDense) copy = backend->is_host
                                ? cp_dense_upload(backend, matrix)
                                : cp_dense_new(backend, x->rows, x->columns, x->precision);
  cp_product_cells(copy, CP_REPLACE, scale, &(CpLowRank){1}, x);
  cp_scores_mask(copy, forbidden, -INFINITY);
  if (!backend->is_host)
    cp_buffer_read(&copy->buffer, 0, copy->buffer.size, matrix->cells);
  return g_steal_pointer(&matrix);
}

void
cp_recorder_publish(CpRecorder *recorder, CpPhase phase, guint iteration, double resolved,
                    const CpDense *x)
{
  const CpObserver *observer = recorder->observer;
  CpBackend *backend = x->buffer.backend;

  if (!observer || cp_backend_stopped(backend))
    return;

  g_autoptr(CpSnapshot) snapshot = g_atomic_rc_box_new0(CpSnapshot);
  *snapshot =
      (CpSnapshot){recorder->count++, phase, iteration, .change = NAN, .resolved = resolved};

  double scale = describe(snapshot, &recorder->maxima, x);
  if (observer->wants_scores &&
      observer->wants_scores(snapshot->index, x->buffer.size, observer->data))
    snapshot->scores = copy_scores(x, recorder->forbidden, scale);
  if (!cp_backend_check(backend, NULL))
    return;
  if (recorder->picture && recorder->phase == phase)
    snapshot->change = measure_change(recorder->picture, snapshot->picture);
  g_clear_pointer(&recorder->picture, cp_matrix_unref);
  recorder->picture = cp_matrix_ref(snapshot->picture);
  recorder->phase = phase;
  observer->on_snapshot(snapshot, observer->data);
}

void
cp_recorder_emit(CpRecorder *recorder, CpPhase phase, guint iteration, double resolved,
                 const CpDense *x)
{
  cp_recorder_survey(recorder, x, NULL);
  cp_recorder_publish(recorder, phase, iteration, resolved, x);
}
