/* The CPU's products for one precision: included once with each `real`, NAMED() keeping the two
 * apart.
 *
 * S X is done a panel at a time: a strip of X two cache lines wide, copied so that it is contiguous
 * and stays in the cache while every row of S gathers from it. X Sᵀ is the same with the strip
 * transposed on the way in and out. Each cell of X thus crosses the memory bus once. */

#define WIDTH (PANEL_BYTES / sizeof(real))
#define Vector NAMED(Vector)
#define Quad NAMED(Quad)
#define Line NAMED(Line)

typedef real Vector __attribute__((vector_size(PANEL_BYTES / 4), may_alias));
typedef real Quad __attribute__((vector_size(4 * sizeof(real)), may_alias));
typedef struct {
  Vector part[4];
} Line;

/* to[k][column …] ← [to[k][column …] +] the k-th cells of from[0 … 3][offset …] */
CP_INLINE void
NAMED(transpose_block)(real *const to[4], gsize column, real *const from[4], gsize offset,
                       CpUpdate update)
{
  Quad a = *(const Quad *)(from[0] + offset);
  Quad b = *(const Quad *)(from[1] + offset);
  Quad c = *(const Quad *)(from[2] + offset);
  Quad d = *(const Quad *)(from[3] + offset);
  Quad even_ab = __builtin_shufflevector(a, b, 0, 4, 2, 6);
  Quad odd_ab = __builtin_shufflevector(a, b, 1, 5, 3, 7);
  Quad even_cd = __builtin_shufflevector(c, d, 0, 4, 2, 6);
  Quad odd_cd = __builtin_shufflevector(c, d, 1, 5, 3, 7);
  Quad turned[] = {
      __builtin_shufflevector(even_ab, even_cd, 0, 1, 4, 5),
      __builtin_shufflevector(odd_ab, odd_cd, 0, 1, 4, 5),
      __builtin_shufflevector(even_ab, even_cd, 2, 3, 6, 7),
      __builtin_shufflevector(odd_ab, odd_cd, 2, 3, 6, 7),
  };

  for (int k = 0; k < 4; k++) {
    Quad *target = (Quad *)(to[k] + column);

    if (update == CP_ACCUMULATE)
      turned[k] += *target;
    *target = turned[k];
  }
}

/* Rows first … first + 3 of a matrix from a column on; those past its end are the spare row. */
#define FOUR_ROWS(dense, first, column, spare)                                                     \
  {                                                                                                \
    ROW_OR(dense, first, column, spare), ROW_OR(dense, (first) + 1, column, spare),                \
        ROW_OR(dense, (first) + 2, column, spare), ROW_OR(dense, (first) + 3, column, spare)       \
  }
#define ROW_OR(dense, row, column, spare)                                                          \
  ((row) < (dense)->rows ? (real *)cp_cpu_row(dense, row) + (column) : (spare))
#define FOUR_LINES(lines)                                                                          \
  {                                                                                                \
    (real *)(lines), (real *)((lines) + 1), (real *)((lines) + 2), (real *)((lines) + 3)           \
  }

CP_INLINE void
NAMED(pack_rows)(Line *panel, const CpDense *x, gsize first)
{
  _Alignas(64) real zeros[TILE] = {0};

  for (gsize column = 0; column < x->columns; column += TILE) {
    gsize count = MIN(TILE, x->columns - column);

    for (gsize lane = 0; lane < WIDTH; lane += 4) {
      real *const rows[] = FOUR_ROWS(x, first + lane, column, zeros);

      for (gsize j = 0; j < count; j += 4) {
        __builtin_prefetch(rows[j / 4 % 2 * 2] + j + TILE);
        __builtin_prefetch(rows[j / 4 % 2 * 2 + 1] + j + TILE);
        NAMED(transpose_block)
        ((real *const[])FOUR_LINES(panel + column + j), lane, rows, j, CP_REPLACE);
      }
    }
  }
}

CP_INLINE void
NAMED(unpack_rows)(CpDense *out, CpUpdate update, gsize first, gsize column, Line *tile,
                   gsize count)
{
  _Alignas(64) real unused[TILE] = {0};

  for (gsize lane = 0; lane < WIDTH; lane += 4) {
    real *const rows[] = FOUR_ROWS(out, first + lane, column, unused);

    for (gsize j = 0; j < count; j += 4) {
      __builtin_prefetch(rows[j / 4 % 2 * 2] + j + TILE, 1, 2);
      __builtin_prefetch(rows[j / 4 % 2 * 2 + 1] + j + TILE, 1, 2);
      NAMED(transpose_block)(rows, j, (real *const[])FOUR_LINES(tile + j), lane, update);
    }
  }
}

/* A matrix of floats may end half way through its last strip. */
CP_INLINE gboolean
NAMED(strip_is_whole)(const CpDense *dense, gsize first)
{
  return first + WIDTH <= dense->stride;
}

CP_INLINE void
NAMED(pack_columns)(Line *panel, const CpDense *x, gsize first)
{
  gboolean whole = NAMED(strip_is_whole)(x, first);
  const char *cells = (char *)x->buffer.data + first * sizeof(real);
  gsize pitch = x->stride * sizeof(real);

  for (gsize i = 0, rows = x->rows; i < rows; i++, cells += pitch) {
    const Vector *from = (const Vector *)cells;

    __builtin_prefetch(cells + ROWS_AHEAD * pitch, 0, 2);
    __builtin_prefetch(cells + ROWS_AHEAD * pitch + PANEL_BYTES / 2, 0, 2);
    for (int k = 0; k < 4; k++)
      panel[i].part[k] = from[whole ? k : k % 2];
  }
}

CP_INLINE void
NAMED(unpack_columns)(CpDense *out, CpUpdate update, gsize first, gsize row, const Line *tile,
                      gsize count)
{
  gboolean whole = NAMED(strip_is_whole)(out, first);
  char *cells = (char *)cp_cpu_row(out, row) + first * sizeof(real);
  gsize pitch = out->stride * sizeof(real);

  for (gsize i = 0; i < count; i++, cells += pitch) {
    Vector *to = (Vector *)cells;

    __builtin_prefetch(cells + TILE * pitch, 1, 2);
    __builtin_prefetch(cells + TILE * pitch + PANEL_BYTES / 2, 1, 2);
    for (int k = 0; k < 4; k++) {
      if (!whole && k >= 2)
        continue;
      if (update == CP_ACCUMULATE)
        to[k] += tile[i].part[k];
      else
        to[k] = tile[i].part[k];
    }
  }
}

CP_INLINE void
NAMED(gather_sparse)(Line *tile, const CpOperator *s, gsize first, gsize count, const Line *panel,
                     const Line *totals, real scale)
{
  const guint *start = (guint *)s->start->data + first;
  const guint *index = s->index->data;
  const real *value = s->value->data;
  const real *common = s->common ? (real *)s->common->data + first : NULL;

  for (gsize i = 0; i < count; i++) {
    Vector sum[4] = {0};

    for (int k = 0; common && k < 4; k++)
      sum[k] = common[i] * totals->part[k];
    for (gsize entry = start[i], end = start[i + 1]; entry < end; entry++)
      for (int k = 0; k < 4; k++)
        sum[k] += value[entry] * panel[index[entry]].part[k];
    for (int k = 0; k < 4; k++)
      tile[i].part[k] = scale * sum[k];
  }
}

/* Four rows by half a line at a time fill the registers. */
CP_INLINE void
NAMED(gather_dense)(Line *tile, const CpOperator *s, gsize first, gsize count, const Line *panel,
                    real scale)
{
  for (gsize i = 0; i < count; i += CP_DENSE_ROWS) {
    const real *value = (real *)s->value->data + (first + i) * s->columns;

    for (int half = 0; half < 4; half += 2) {
      Vector sum[CP_DENSE_ROWS][2] = {0};

      for (gsize j = 0, columns = s->columns; j < columns; j++)
        for (int r = 0; r < CP_DENSE_ROWS; r++)
          for (int k = 0; k < 2; k++)
            sum[r][k] += value[j * CP_DENSE_ROWS + r] * panel[j].part[half + k];
      for (int r = 0; r < CP_DENSE_ROWS; r++)
        for (int k = 0; k < 2; k++)
          tile[i + r].part[half + k] = scale * sum[r][k];
    }
  }
}

CP_VECTORISED static void
NAMED(multiply_panel)(const CpMultiplication *job, gsize first, void *memory)
{
  const CpOperator *s = job->s;
  Line *panel = memory;
  Line totals = {0};
  Line tile[TILE] = {0};

  if (job->x_transposed)
    NAMED(pack_rows)(panel, job->x, first);
  else
    NAMED(pack_columns)(panel, job->x, first);
  for (gsize j = 0; s->common && j < s->columns; j++)
    for (int k = 0; k < 4; k++)
      totals.part[k] += panel[j].part[k];

  for (gsize row = 0; row < s->rows; row += TILE) {
    gsize count = MIN(TILE, s->rows - row);

    if (s->form == CP_FORM_DENSE)
      NAMED(gather_dense)(tile, s, row, count, panel, (real)job->scale);
    else
      NAMED(gather_sparse)(tile, s, row, count, panel, &totals, (real)job->scale);
    if (job->out_transposed)
      NAMED(unpack_rows)(job->out, job->update, first, row, tile, count);
    else
      NAMED(unpack_columns)(job->out, job->update, first, row, tile, count);
  }
}

static void
NAMED(multiply_sparse_row)(CpDense *out, gsize row, const CpOperator *a, const CpOperator *b)
{
  const guint *start_a = a->start->data;
  const guint *start_b = b->start->data;
  const guint *index_b = b->index->data;
  const real *value_b = b->value->data;
  real *cells = cp_cpu_row(out, row);

  for (gsize k = start_a[row]; k < start_a[row + 1]; k++) {
    guint middle = ((guint *)a->index->data)[k];
    real weight = ((real *)a->value->data)[k];

    for (gsize entry = start_b[middle]; entry < start_b[middle + 1]; entry++)
      cells[index_b[entry]] += weight * value_b[entry];
  }
}

CP_VECTORISED static void
NAMED(multiply_cells_row)(CpDense *out, gsize row, CpUpdate update, real scale, const CpLowRank *w,
                          const CpDense *x)
{
  real p[CP_MOST_RANK] = {0};
  real *cells = cp_cpu_row(out, row);
  const real *from = x ? cp_cpu_row(x, row) : NULL;
  const real *q = w->q ? w->q->data : NULL;
  const real *second_q = q && w->rank > 1 ? q + out->columns : q;

  for (guint r = 0; r < w->rank; r++)
    p[r] = w->p ? scale * ((real *)w->p->data)[r * out->rows + row] : scale;
#pragma omp simd
  for (gsize j = 0; j < out->columns; j++) {
    real term = (q ? p[0] * q[j] + p[1] * second_q[j] : p[0] + p[1]) * (from ? from[j] : 1);

    cells[j] = update == CP_ACCUMULATE ? cells[j] + term : term;
  }
}

#undef WIDTH
#undef Vector
#undef Quad
#undef Line
#undef real
#undef NAMED
