/* Launches kernels/assign-scan.cl. */
#include "cp-assign-ops.h"

#include "cp-opencl.h"

#define ROW_ITEMS 64
#define COLUMN_ITEMS 64

#define SCAN(scanner, kernel, grid, ...)                                                           \
  cp_opencl_run((scanner)->scores->buffer.backend, "assign-scan", kernel,                          \
                (scanner)->scores->precision, grid, CP_ARG_DENSE((scanner)->scores),               \
                CP_ARG_ULONG((scanner)->scores->stride), __VA_ARGS__)

/* Allocating costs more than most scans, so it is done once, for the largest of them. */
static const CpDense *
prepare(CpScanner *scanner)
{
  const CpDense *scores = scanner->scores;
  CpBackend *backend = scores->buffer.backend;
  gsize lines = MAX(CP_GATHER_CELLS, MAX(scores->rows, scores->stride));

  if (!scanner->answers) {
    scanner->lines = cp_buffer_new(backend, 2 * lines * sizeof(guint), NULL);
    scanner->numbers = cp_buffer_new(backend, lines * sizeof(double), NULL);
    scanner->answers = cp_buffer_new(backend, lines * sizeof(CpRowOffers), NULL);
  }
  return scores;
}

static CpGrid
column_grid(const CpDense *scores)
{
  return (CpGrid){{cp_groups(scores->columns, COLUMN_ITEMS), CP_COLUMN_OFFERS}, {COLUMN_ITEMS, 1}};
}

static void
sum_lines(CpScanner *scanner, double *row_sums, double *column_sums)
{
  const CpDense *scores = prepare(scanner);
  CpGrid row_grid = {{scores->rows}, {ROW_ITEMS}};
  gsize n_parts = CP_COLUMN_OFFERS * scores->stride;
  g_autofree double *parts = g_new(double, n_parts);

  SCAN(scanner, "sum_rows", row_grid, CP_ARG_UINT(scores->columns),
       CP_ARG_BUFFER(scanner->numbers));
  SCAN(scanner, "sum_columns", column_grid(scores), CP_ARG_UINT(scores->rows),
       CP_ARG_UINT(scores->columns), CP_ARG_BUFFER(scanner->answers));
  cp_buffer_read(scanner->numbers, 0, scores->rows * sizeof(double), row_sums);
  cp_buffer_read(scanner->answers, 0, n_parts * sizeof(double), parts);
  for (gsize j = 0; j < scores->columns; j++) {
    column_sums[j] = 0;
    for (gsize at = j; at < n_parts; at += scores->stride)
      column_sums[j] += parts[at];
  }
}

static void
gather(CpScanner *scanner, guint count, const guint *rows, const guint *columns, double *cells)
{
  CpGrid grid = {{cp_groups(count, COLUMN_ITEMS)}, {COLUMN_ITEMS}};
  gsize size = count * sizeof(guint);

  prepare(scanner);
  cp_buffer_write(scanner->lines, 0, size, rows);
  cp_buffer_write(scanner->lines, size, size, columns);
  SCAN(scanner, "gather", grid, CP_ARG_UINT(count), CP_ARG_BUFFER(scanner->lines),
       CP_ARG_BUFFER(scanner->answers));
  cp_buffer_read(scanner->answers, 0, count * sizeof(double), cells);
}

static void
scan_rows(CpScanner *scanner, guint count, const guint *rows, const double *column_duals,
          guint seed, CpRowOffers *offers)
{
  const CpDense *scores = prepare(scanner);
  CpGrid grid = {{count}, {ROW_ITEMS}};

  cp_buffer_write(scanner->lines, 0, count * sizeof(guint), rows);
  cp_buffer_write(scanner->numbers, 0, scores->columns * sizeof(double), column_duals);
  SCAN(scanner, "scan_rows", grid, CP_ARG_UINT(scores->columns), CP_ARG_BUFFER(scanner->lines),
       CP_ARG_BUFFER(scanner->numbers), CP_ARG_UINT(seed), CP_ARG_BUFFER(scanner->answers));
  cp_buffer_read(scanner->answers, 0, count * sizeof(CpRowOffers), offers);
}

static void
scan_columns(CpScanner *scanner, guint count, const guint *rows, const double *duals, guint seed,
             guint *places, double *cells)
{
  const CpDense *scores = prepare(scanner);
  gsize entries = CP_COLUMN_OFFERS * scores->stride;

  cp_buffer_write(scanner->lines, 0, count * sizeof(guint), rows);
  cp_buffer_write(scanner->numbers, 0, count * sizeof(double), duals);
  SCAN(scanner, "scan_columns", column_grid(scores), CP_ARG_UINT(scores->columns),
       CP_ARG_UINT(count), CP_ARG_BUFFER(scanner->lines), CP_ARG_BUFFER(scanner->numbers),
       CP_ARG_UINT(seed), CP_ARG_BUFFER(scanner->answers));
  cp_buffer_read(scanner->answers, 0, entries * sizeof(double), cells);
  cp_buffer_read(scanner->answers, entries * sizeof(double), entries * sizeof(guint), places);
}

const CpAssignOps cp_opencl_assign_ops = {
    .sum_lines = sum_lines,
    .gather = gather,
    .scan_rows = scan_rows,
    .scan_columns = scan_columns,
    .hungarian = cp_opencl_hungarian,
};
