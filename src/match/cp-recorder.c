#include "cp-recorder.h"

#include "cp-scores.h"

#include <math.h>

struct CpRecorder {
  const CpObserver *observer;
  const CpBuffer *forbidden;
  CpSnapshot *previous; /* without its whole matrix */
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
  g_clear_pointer(&recorder->previous, cp_snapshot_unref);
  g_free(recorder);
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

static void
shrink_cells(CpMatrix *to, const CpMatrix *from, double divisor)
{
  for (gsize i = 0; i < from->rows; i++) {
    float *cells = cp_matrix_row(to, i);
    const void *source = cp_matrix_row(from, i);

    if (from->precision == CP_DOUBLE)
      for (gsize j = 0; j < from->columns; j++)
        cells[j] = (float)(((const double *)source)[j] / divisor);
    else if (divisor != 1)
      for (gsize j = 0; j < from->columns; j++)
        cells[j] /= (float)divisor;
  }
}

/* Fills in the best columns and the picture, and returns what the scores were divided by. */
static double
reduce(CpSnapshot *snapshot, const CpDense *x, const CpBuffer *forbidden)
{
  guint block = MAX((MAX(x->rows, x->columns) + CP_PICTURE_SIDE - 1) / CP_PICTURE_SIDE, 1);
  gsize height = (x->rows + block - 1) / block;
  gsize width = (x->columns + block - 1) / block;
  g_autofree double *best_score = g_new(double, x->rows + 1);
  GError *error = NULL;
  g_autoptr(CpMatrix) picture = cp_matrix_new(height, width, x->precision, &error);
  double divisor = snapshot->phase == CP_PHASE_GASM ? DBL_MIN : 1;

  if (picture)
    snapshot->picture = x->precision == CP_FLOAT ? cp_matrix_ref(picture)
                                                 : cp_matrix_new(height, width, CP_FLOAT, &error);
  if (error) {
    cp_backend_fail(x->buffer.backend, error);
    return 1;
  }
  snapshot->block = block;
  snapshot->best = g_new(guint, x->rows + 1);
  snapshot->best_score = g_new(float, x->rows + 1);
  cp_scores_find_maxima(x, forbidden, &(CpMaxima){snapshot->best, best_score, block, picture});

  double total = 0;
  for (gsize i = 0; i < x->rows; i++)
    divisor = MAX(divisor, best_score[i]);
  for (gsize i = 0; i < x->rows; i++) {
    snapshot->best_score[i] = (float)(best_score[i] / divisor);
    total += MAX(snapshot->best_score[i], 0);
  }
  if (isnan(snapshot->resolved))
    snapshot->resolved = MIN(total / MAX(MIN(x->rows, x->columns), 1), 1);
  shrink_cells(snapshot->picture, picture, divisor);
  return divisor;
}

/* A snapshot can do without, so running short of memory here is no failure. */
static CpMatrix *
copy_scores(const CpDense *x, const CpBuffer *forbidden, double divisor)
{
  CpBackend *backend = x->buffer.backend;
  g_autoptr(CpMatrix) matrix = cp_matrix_new(x->rows, x->columns, x->precision, NULL);

  if (!matrix)
    return NULL;

  g_autoptr(CpDense) copy = backend->is_host
                                ? cp_dense_upload(backend, matrix)
                                : cp_dense_new(backend, x->rows, x->columns, x->precision);
  cp_product_cells(copy, CP_REPLACE, 1 / divisor, &(CpLowRank){1}, x);
  cp_scores_mask(copy, forbidden, -INFINITY);
  if (!backend->is_host)
    cp_buffer_read(&copy->buffer, 0, copy->buffer.size, matrix->cells);
  return g_steal_pointer(&matrix);
}

void
cp_recorder_emit(CpRecorder *recorder, CpPhase phase, guint iteration, double resolved,
                 const CpDense *x)
{
  const CpObserver *observer = recorder->observer;
  const CpSnapshot *previous = recorder->previous;
  CpBackend *backend = x->buffer.backend;

  if (!observer || cp_backend_stopped(backend))
    return;

  g_autoptr(CpSnapshot) snapshot = g_atomic_rc_box_new0(CpSnapshot);
  snapshot->index = previous ? previous->index + 1 : 0;
  snapshot->phase = phase;
  snapshot->iteration = iteration;
  snapshot->resolved = resolved;

  double divisor = reduce(snapshot, x, recorder->forbidden);
  if (observer->wants_scores &&
      observer->wants_scores(snapshot->index, x->buffer.size, observer->data))
    snapshot->scores = copy_scores(x, recorder->forbidden, divisor);
  if (!cp_backend_check(backend, NULL))
    return;
  snapshot->change = previous && previous->phase == phase
                         ? measure_change(previous->picture, snapshot->picture)
                         : NAN;

  CpSnapshot kept = {snapshot->index, phase, .picture = cp_matrix_ref(snapshot->picture)};
  g_clear_pointer(&recorder->previous, cp_snapshot_unref);
  recorder->previous = g_atomic_rc_box_dup(sizeof kept, &kept);
  observer->on_snapshot(snapshot, observer->data);
}
