/* Masks and maxima for one precision: included once with each `real`. */

CP_INLINE void
NAMED(apply_mask)(real *cells, const CpMaskWord *words, gsize stride, real value)
{
  for (gsize w = 0; w < stride / CP_MASK_BITS; w++, cells += CP_MASK_BITS) {
    static const guint32 bit[CP_MASK_BITS] = {0x1,    0x2,    0x4,    0x8,   0x10,  0x20,
                                              0x40,   0x80,   0x100,  0x200, 0x400, 0x800,
                                              0x1000, 0x2000, 0x4000, 0x8000};

    if (words[w] == 0)
      continue;
#pragma omp simd
    for (guint k = 0; k < CP_MASK_BITS; k++)
      cells[k] = words[w] & bit[k] ? value : cells[k];
  }
}

CP_VECTORISED static void
NAMED(mask_row)(CpDense *x, const CpBuffer *mask, gsize row, real value)
{
  NAMED(apply_mask)(cp_cpu_row(x, row), mask_row_words(x, mask, row), x->stride, value);
}

/* Also raises each column's running maximum. Only the winning stretch is searched for the place. */
CP_INLINE guint
NAMED(scan_row)(const real *restrict cells, gsize count, real *restrict column_maxima, real *score)
{
  real best = -INFINITY;
  gsize place = CP_NONE;

  for (gsize first = 0; first < count; first += STRETCH) {
    gsize end = MIN(first + STRETCH, count);
    real lanes[LANES];
    gsize j = first;

    for (guint k = 0; k < LANES; k++)
      lanes[k] = -INFINITY;
    for (; j + LANES <= end; j += LANES) {
#pragma omp simd
      for (guint k = 0; k < LANES; k++) {
        lanes[k] = MAX(cells[j + k], lanes[k]);
        column_maxima[j + k] = MAX(cells[j + k], column_maxima[j + k]);
      }
    }
    for (; j < end; j++) {
      lanes[0] = MAX(cells[j], lanes[0]);
      column_maxima[j] = MAX(cells[j], column_maxima[j]);
    }

    real largest = -INFINITY;
#pragma omp simd reduction(max : largest)
    for (guint k = 0; k < LANES; k++)
      largest = MAX(lanes[k], largest);
    if (largest > best) {
      best = largest;
      place = first;
    }
  }
  while (place != CP_NONE && cells[place] != best)
    place++;
  *score = best;
  return place;
}

/* One row of the picture. The memory has room for two rows of X. */
CP_VECTORISED static void
NAMED(survey_band)(const CpSurvey *job, gsize band, void *memory, double *column_totals)
{
  const CpDense *x = job->x;
  real *column_maxima = memory;
  real *masked = column_maxima + x->stride;

  for (gsize j = 0; job->best && j < x->stride; j++)
    column_maxima[j] = -INFINITY;
  for (gsize row = band * job->block; row < MIN((band + 1) * job->block, x->rows); row++) {
    const real *cells = cp_cpu_row(x, row);

    if (column_totals)
      ((double *)job->row_totals->data)[row] =
          total_row(cp_cpu_row(x, row), x->columns, job->weights->data,
                    ((double *)job->weights->data)[row], column_totals);
    if (!job->best)
      continue;
    if (job->mask) {
      cells = memcpy(masked, cells, x->stride * sizeof *cells);
      NAMED(apply_mask)(masked, mask_row_words(x, job->mask, row), x->stride, -INFINITY);
    }
    ((guint *)job->best->data)[row] =
        NAMED(scan_row)(cells, x->columns, column_maxima, (real *)job->best_score->data + row);
  }
  for (gsize cell = 0; job->picture && cell < job->picture->columns; cell++) {
    real largest = -INFINITY;

    for (gsize j = cell * job->block; j < MIN((cell + 1) * job->block, x->columns); j++)
      largest = MAX(column_maxima[j], largest);
    ((real *)cp_cpu_row(job->picture, band))[cell] = largest;
  }
}

#undef real
#undef NAMED
