/* A dense, row-major, reference-counted matrix in host memory. Read-only once shared. */
#pragma once

#include <glib.h>

/* Rows start on multiples of this many cells, so that vector loops need no remainder. */
#define CP_MATRIX_ROW_ALIGNMENT 16

typedef enum {
  CP_FLOAT = sizeof(float),
  CP_DOUBLE = sizeof(double),
} CpPrecision;

typedef struct {
  gsize rows;
  gsize columns;
  gsize stride; /* cells from one row to the next */
  CpPrecision precision;
  void *cells;
} CpMatrix;

/* All zeros. Fails with CP_ERROR_MEMORY. */
CpMatrix *cp_matrix_new(gsize rows, gsize columns, CpPrecision precision, GError **error);
CpMatrix *cp_matrix_ref(CpMatrix *matrix);
void cp_matrix_unref(CpMatrix *matrix);

static inline gsize
cp_matrix_size(const CpMatrix *matrix)
{
  return matrix->rows * matrix->stride * matrix->precision;
}

static inline void *
cp_matrix_row(const CpMatrix *matrix, gsize row)
{
  return (char *)matrix->cells + row * matrix->stride * matrix->precision;
}

static inline double
cp_matrix_get(const CpMatrix *matrix, gsize row, gsize column)
{
  const void *cells = cp_matrix_row(matrix, row);

  return matrix->precision == CP_DOUBLE ? ((const double *)cells)[column]
                                        : ((const float *)cells)[column];
}

static inline void
cp_matrix_set(CpMatrix *matrix, gsize row, gsize column, double value)
{
  void *cells = cp_matrix_row(matrix, row);

  if (matrix->precision == CP_DOUBLE)
    ((double *)cells)[column] = value;
  else
    ((float *)cells)[column] = (float)value;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpMatrix, cp_matrix_unref)
