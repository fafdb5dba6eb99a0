/* NumPy's .npy: the magic, a version, the length of a Python dictionary, that, then the cells. */
#include "cp-formats.h"

#include <glib/gi18n-lib.h>
#include <math.h>

typedef struct {
  char kind; /* f, i, u or b */
  guint size;
  gboolean big_endian;
  gboolean by_columns;
  guint64 rows;
  guint64 columns;
  const guint8 *cells;
} Array;

static gboolean
parse_header(const CpSource *source, Array *array)
{
  const guint8 *bytes = (const guint8 *)source->text;

  if (source->length < 12)
    return FALSE;

  gsize start = bytes[6] == 1 ? 10 : 12;
  gsize length = 0;
  for (gsize i = start; i > 8; i--)
    length = length << 8 | bytes[i - 1];
  if (length > source->length - start)
    return FALSE;

  g_autofree char *header = g_strndup(source->text + start, length);
  const char *type = strstr(header, "'descr': '");
  char *shape = strstr(header, "'shape': (");
  if (!type || !shape || strlen(type) < 14 || !strchr("fiub", type[11]) ||
      !strchr(type[11] == 'f' ? "48" : "1248", type[12]) || type[13] != '\'')
    return FALSE;

  array->big_endian = type[10] == '>';
  array->kind = type[11];
  array->size = type[12] - '0';
  array->by_columns = strstr(header, "'fortran_order': True") != NULL;
  array->cells = bytes + start + length;
  array->rows = g_ascii_strtoull(strchr(shape, '(') + 1, &shape, 10);
  if (!g_str_has_prefix(shape, ", "))
    return FALSE;
  array->columns = g_ascii_strtoull(shape + 1, &shape, 10);
  return *shape == ')';
}

static double
decode_cell(const Array *array, gsize index)
{
  const guint8 *bytes = array->cells + index * array->size;
  union {
    guint64 bits;
    double value;
  } wide = {0};

  for (guint i = 0; i < array->size; i++)
    wide.bits = wide.bits << 8 | bytes[array->big_endian ? i : array->size - 1 - i];
  if (array->kind != 'f')
    return array->kind == 'i' && wide.bits >> (8 * array->size - 1) ? -1 : (double)wide.bits;

  union {
    guint32 bits;
    float value;
  } narrow = {(guint32)wide.bits};
  return array->size == sizeof(float) ? narrow.value : wide.value;
}

void
cp_read_npy(CpSource *source, CpMatrix *matrix)
{
  Array array;

  if (!parse_header(source, &array))
    cp_source_fail(source, CP_ERROR_FORMAT, 0,
                   _("It is not a two-dimensional NumPy array of integers, float32 or float64"));
  else if (array.rows != matrix->rows || array.columns != matrix->columns)
    cp_source_fail(source, CP_ERROR_FORMAT, 0, _("The array is %zu by %zu, not %zu by %zu"),
                   (gsize)array.rows, (gsize)array.columns, matrix->rows, matrix->columns);
  else if (matrix->rows * matrix->columns * array.size >
           (gsize)(source->text + source->length - (const char *)array.cells))
    cp_source_fail(source, CP_ERROR_FORMAT, 0, _("The file is cut off"));
  else
    for (gsize i = 0; i < matrix->rows && cp_source_ok(source); i++)
      for (gsize j = 0; j < matrix->columns; j++) {
        double value =
            decode_cell(&array, array.by_columns ? j * matrix->rows + i : i * matrix->columns + j);

        if (value < 0 || isinf(value))
          cp_source_fail(source, CP_ERROR_FORMAT, 0,
                         _("The cell [%zu, %zu] is negative or infinite"), i, j);
        cp_matrix_set(matrix, i, j, value);
      }
}
