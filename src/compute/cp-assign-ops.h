/* What the assignment asks of a matrix that lives on a back end. All arrays are on the host.
 *
 * A cell's value is its score less the dual of the line that crosses the scanned one. A dual of
 * INFINITY hides its line. Among equal values the seed decides, differently for each line, so that
 * the lines of a tied block do not all name the same partner. */
#pragma once

#include "cp-assignment.h"

#define CP_ROW_OFFERS 8
#define CP_COLUMN_OFFERS 4
/* One call gathers this many cells, or as many as the matrix has rows or columns. */
#define CP_GATHER_CELLS 2048

typedef struct {
  double bound; /* no cell that is not listed has a larger value */
  double score[CP_ROW_OFFERS];
  guint column[CP_ROW_OFFERS]; /* the best first, then other good ones; CP_NONE for none */
} CpRowOffers;

/* A matrix, and the room that a device keeps between scans of it; NULL at first. */
typedef struct {
  const CpDense *scores;
  CpBuffer *lines;
  CpBuffer *numbers;
  CpBuffer *answers;
} CpScanner;

/* One matrix among the cells of a buffer. */
typedef struct {
  gsize first_cell;
  gsize stride;
  guint rows;
  guint columns;
} CpBlock;

/* Fills in blank assignments, exact to the rounding of each one's largest dual. */
typedef void CpHungarian(const CpBuffer *cells, CpPrecision precision, guint count,
                         const CpBlock *blocks, CpAssignment **assignments);

typedef struct CpAssignOps {
  /* Forbidden cells count as zero. */
  void (*sum_lines)(CpScanner *scanner, double *row_sums, double *column_sums);
  void (*gather)(CpScanner *scanner, guint count, const guint *rows, const guint *columns,
                 double *cells);
  /* There is a dual for each cell of the stride, INFINITY past the last column. */
  void (*scan_rows)(CpScanner *scanner, guint count, const guint *rows, const double *column_duals,
                    guint seed, CpRowOffers *offers);
  /* The listed rows, each with its dual, are dealt into CP_COLUMN_OFFERS hands. Entry
   * hand × stride + column gets the place in the list of that hand's best row, or CP_NONE, and its
   * score. */
  void (*scan_columns)(CpScanner *scanner, guint count, const guint *rows, const double *duals,
                       guint seed, guint *places, double *cells);
  CpHungarian *hungarian; /* on devices only */
} CpAssignOps;

extern const CpAssignOps cp_cpu_assign_ops;
extern const CpAssignOps cp_opencl_assign_ops;
CpHungarian cp_opencl_hungarian;
