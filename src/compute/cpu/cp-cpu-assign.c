/* The assignment's passes over a matrix. Each reads a cell once, without branching on it. */
#include "cp-assign-ops.h"

#include "cp-cpu.h"
#include "cp-random.h"

#include <math.h>

#define LANES CP_MATRIX_ROW_ALIGNMENT
#define WINNERS (2 * LANES)
#define TILE 1024
/* Column sums are added up in a fixed number of bands, whatever the number of threads. */
#define BANDS 16

/* Spelt out as vectors, since the compiler turns a running maximum into branches. */
#define WIDTH 4
typedef double Reals __attribute__((vector_size(WIDTH * sizeof(double)), aligned(sizeof(double))));
typedef gint64 Words __attribute__((vector_size(WIDTH * sizeof(gint64)), aligned(sizeof(gint64))));

#define CHOOSE(mask, yes, no) ((__typeof__(no))(((mask) & (Words)(yes)) | (~(mask) & (Words)(no))))
#define ALL(type, value) ((type){value, value, value, value})
#define CELLS_AT(row, j, precision)                                                                \
  ((Reals){cell_at(row, j, precision), cell_at(row, (j) + 1, precision),                           \
           cell_at(row, (j) + 2, precision), cell_at(row, (j) + 3, precision)})

CP_INLINE double
cell_at(const void *row, gsize column, CpPrecision precision)
{
  return precision == CP_DOUBLE ? ((const double *)row)[column] : ((const float *)row)[column];
}

static guint
scatter(guint seed, gsize line, gsize bound)
{
  CpRandom random = {((guint64)seed << 32) + line};

  return cp_random_below(&random, bound);
}

CP_INLINE double
add_cells(const void *row, gsize columns, CpPrecision precision, double *restrict column_sums)
{
  double sum = 0;

#pragma omp simd reduction(+ : sum)
  for (gsize j = 0; j < columns; j++) {
    double cell = cell_at(row, j, precision);

    cell = cell > -INFINITY ? cell : 0;
    column_sums[j] += cell;
    sum += cell;
  }
  return sum;
}

CP_VECTORISED static double
add_row(const CpDense *scores, gsize i, double *column_sums)
{
  const void *row = cp_cpu_row(scores, i);

  return scores->precision == CP_DOUBLE ? add_cells(row, scores->columns, CP_DOUBLE, column_sums)
                                        : add_cells(row, scores->columns, CP_FLOAT, column_sums);
}

static void
sum_lines(CpScanner *scanner, double *row_sums, double *column_sums)
{
  const CpDense *scores = scanner->scores;
  gsize rows = scores->rows, stride = scores->stride;
  gsize bands = CLAMP(rows / 64, 1, BANDS);
  g_autofree double *partial = g_new0(double, bands *stride);

#pragma omp parallel for schedule(dynamic) if (rows * stride > CP_PARALLEL_CELLS)
  for (gsize band = 0; band < bands; band++)
    for (gsize i = band * rows / bands; i < (band + 1) * rows / bands; i++)
      if (!cp_backend_stopped(scores->buffer.backend))
        row_sums[i] = add_row(scores, i, partial + band * stride);
  memcpy(column_sums, partial, scores->columns * sizeof(double));
  for (gsize band = 1; band < bands; band++)
    for (gsize j = 0; j < scores->columns; j++)
      column_sums[j] += partial[band * stride + j];
}

static void
gather(CpScanner *scanner, guint count, const guint *rows, const guint *columns, double *cells)
{
  const CpDense *scores = scanner->scores;

  for (guint k = 0; k < count; k++)
    cells[k] = cell_at(cp_cpu_row(scores, rows[k]), columns[k], scores->precision);
}

/* Runs over `count` blocks of LANES cells from block `first`, round the end of the row. Finds each
 * lane's best value and its block, and returns the best value among the rest. */
CP_INLINE double
race_lanes(const void *row, const double *duals, gsize first, gsize count, gsize blocks,
           CpPrecision precision, double *restrict values, gint64 *restrict places)
{
  Reals best[LANES / WIDTH], second[LANES / WIDTH];
  Words place[LANES / WIDTH];
  double bound = -INFINITY;

  for (int k = 0; k < LANES / WIDTH; k++) {
    best[k] = second[k] = ALL(Reals, -INFINITY);
    place[k] = ALL(Words, 0);
  }
  for (gsize block = first; count > 0; count--, block = block + 1 < blocks ? block + 1 : 0)
    for (gsize k = 0; k < LANES / WIDTH; k++) {
      gsize j = block * LANES + k * WIDTH;
      Reals value = CELLS_AT(row, j, precision) - *(const Reals *)(duals + j);
      Words wins = value > best[k];
      Reals loser = CHOOSE(wins, best[k], value);

      second[k] = CHOOSE(loser > second[k], loser, second[k]);
      place[k] = CHOOSE(wins, ALL(Words, block), place[k]);
      best[k] = CHOOSE(wins, value, best[k]);
    }
  for (int k = 0; k < LANES / WIDTH; k++) {
    ((Reals *)values)[k] = best[k];
    ((Words *)places)[k] = place[k];
    for (int lane = 0; lane < WIDTH; lane++)
      bound = MAX(bound, second[k][lane]);
  }
  return bound;
}

CP_VECTORISED static void
scan_row(const CpDense *scores, guint i, const double *duals, guint seed, CpRowOffers *offers)
{
  const void *row = cp_cpu_row(scores, i);
  gsize blocks = scores->stride / LANES, first = scatter(seed, i, blocks);
  gint64 turn = scatter(~seed, i, WINNERS);
  double values[WINNERS], bound = -INFINITY;
  gint64 places[WINNERS], ranks[WINNERS] = {0};

  for (gsize half = 0; half < 2; half++) {
    gsize count = (blocks + half) / 2, at = half * LANES;
    double rest =
        scores->precision == CP_DOUBLE
            ? race_lanes(row, duals, first, count, blocks, CP_DOUBLE, values + at, places + at)
            : race_lanes(row, duals, first, count, blocks, CP_FLOAT, values + at, places + at);

    bound = MAX(bound, rest);
    first = (first + count) % blocks;
  }
  for (gint64 other = 0; other < WINNERS; other++)
#pragma omp simd
    for (gint64 k = 0; k < WINNERS; k++)
      ranks[k] += (values[other] > values[k]) |
                  ((values[other] == values[k]) & ((other ^ turn) < (k ^ turn)));

  guint8 ranked[WINNERS];
  for (int k = 0; k < WINNERS; k++)
    ranked[ranks[k]] = k;
  for (int rank = 0; rank < CP_ROW_OFFERS; rank++) {
    int k = ranked[rank];
    gsize column = places[k] * LANES + k % LANES;

    offers->column[rank] = values[k] > -INFINITY ? column : CP_NONE;
    offers->score[rank] = cell_at(row, column, scores->precision);
  }
  offers->bound = MAX(bound, values[ranked[CP_ROW_OFFERS]]);
}

static void
scan_rows(CpScanner *scanner, guint count, const guint *rows, const double *column_duals,
          guint seed, CpRowOffers *offers)
{
  const CpDense *scores = scanner->scores;

#pragma omp parallel for schedule(dynamic, 16) if (count * scores->stride > CP_PARALLEL_CELLS)
  for (guint k = 0; k < count; k++)
    if (!cp_backend_stopped(scores->buffer.backend))
      scan_row(scores, rows[k], column_duals, seed, &offers[k]);
}

CP_INLINE void
challenge(const void *row, gsize first, gsize width, CpPrecision precision, double dual,
          gint64 place, Reals *restrict best, Words *restrict places)
{
  for (gsize k = 0; k * WIDTH < width; k++) {
    Reals value = CELLS_AT(row, first + k * WIDTH, precision) - dual;
    Words wins = value > best[k];

    places[k] = CHOOSE(wins, ALL(Words, place), places[k]);
    best[k] = CHOOSE(wins, value, best[k]);
  }
}

/* The columns from `first` on, against the rows of one hand. */
CP_VECTORISED static void
scan_tile(const CpDense *scores, guint count, const guint *rows, const double *duals, guint seed,
          guint hand, gsize first, guint *places, double *cells)
{
  gsize width = MIN(TILE, scores->columns - first);
  guint held = (count + CP_COLUMN_OFFERS - 1 - hand) / CP_COLUMN_OFFERS;
  guint turn = scatter(seed, first + hand, held);
  Reals best[TILE / WIDTH] __attribute__((aligned(64)));
  Words winners[TILE / WIDTH] __attribute__((aligned(64)));

  for (gsize k = 0; k * WIDTH < width; k++) {
    best[k] = ALL(Reals, -INFINITY);
    winners[k] = ALL(Words, CP_NONE);
  }
  for (guint k = 0; k < held; k++) {
    guint place = (k + turn) % held * CP_COLUMN_OFFERS + hand;
    const void *row = cp_cpu_row(scores, rows[place]);

    if (scores->precision == CP_DOUBLE)
      challenge(row, first, width, CP_DOUBLE, duals[place], place, best, winners);
    else
      challenge(row, first, width, CP_FLOAT, duals[place], place, best, winners);
  }
  for (gsize j = 0; j < width; j++) {
    guint winner = winners[j / WIDTH][j % WIDTH];

    places[first + j] = winner;
    if (winner != CP_NONE)
      cells[first + j] = cell_at(cp_cpu_row(scores, rows[winner]), first + j, scores->precision);
  }
}

static void
scan_columns(CpScanner *scanner, guint count, const guint *rows, const double *duals, guint seed,
             guint *places, double *cells)
{
  const CpDense *scores = scanner->scores;
  gsize stride = scores->stride;

#pragma omp parallel for collapse(2) schedule(dynamic) if (count * stride > CP_PARALLEL_CELLS)
  for (guint hand = 0; hand < CP_COLUMN_OFFERS; hand++)
    for (gsize first = 0; first < scores->columns; first += TILE)
      if (!cp_backend_stopped(scores->buffer.backend))
        scan_tile(scores, count, rows, duals, seed, hand, first, places + hand * stride,
                  cells + hand * stride);
}

const CpAssignOps cp_cpu_assign_ops = {
    .sum_lines = sum_lines,
    .gather = gather,
    .scan_rows = scan_rows,
    .scan_columns = scan_columns,
};
