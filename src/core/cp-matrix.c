#include "cp-matrix.h"

#include "cp-error.h"

#include <glib/gi18n-lib.h>
#include <sys/mman.h>

/* From this size on, cells are mapped in huge pages: they come zeroed, and fault 512 times less. */
#define MAPPED_BYTES ((gsize)2 << 20)

static void *
allocate_cells(gsize size)
{
  if (size < MAPPED_BYTES)
    return g_aligned_alloc0(1, MAX(size, 64), 64);

  void *cells = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (cells == MAP_FAILED)
    return NULL;
  madvise(cells, size, MADV_HUGEPAGE);
  return cells;
}

CpMatrix *
cp_matrix_new(gsize rows, gsize columns, CpPrecision precision, GError **error)
{
  CpMatrix matrix = {
      .rows = rows,
      .columns = columns,
      .stride = (columns + CP_MATRIX_ROW_ALIGNMENT - 1) & ~(gsize)(CP_MATRIX_ROW_ALIGNMENT - 1),
      .precision = precision,
  };
  gsize size = G_MAXSIZE;

  if (g_size_checked_mul(&size, rows, matrix.stride * precision))
    matrix.cells = allocate_cells(size);
  if (!matrix.cells) {
    g_autofree char *needed = g_format_size(size);

    g_set_error(error, CP_ERROR, CP_ERROR_MEMORY,
                _("There is not enough memory for a matrix of %zu by %zu cells (%s)"), rows,
                columns, needed);
    return NULL;
  }
  return g_atomic_rc_box_dup(sizeof matrix, &matrix);
}

CpMatrix *
cp_matrix_ref(CpMatrix *matrix)
{
  return g_atomic_rc_box_acquire(matrix);
}

static void
matrix_clear(gpointer data)
{
  CpMatrix *matrix = data;

  if (cp_matrix_size(matrix) < MAPPED_BYTES)
    g_aligned_free(matrix->cells);
  else
    munmap(matrix->cells, cp_matrix_size(matrix));
}

void
cp_matrix_unref(CpMatrix *matrix)
{
  g_atomic_rc_box_release_full(matrix, matrix_clear);
}
