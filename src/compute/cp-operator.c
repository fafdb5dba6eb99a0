/* Lays a sparse matrix out on a back end, in one of the forms of cp-product.h. */
#include "cp-planner.h"

static void
store_sparse(CpOperator *self, CpBackend *backend, const CpSparse *s, CpPrecision precision)
{
  self->start = cp_buffer_new(backend, ((gsize)s->rows + 1) * sizeof(guint), s->start);
  self->index = cp_buffer_new(backend, cp_sparse_count(s) * sizeof(guint), s->index);
  self->value = cp_buffer_new_reals(backend, cp_sparse_count(s), s->value, precision);
}

static void
store_diagonal(CpOperator *self, CpBackend *backend, const CpSparse *s, CpPrecision precision)
{
  g_autofree double *diagonal = g_new(double, s->rows);

  for (guint i = 0; i < s->rows; i++)
    diagonal[i] = s->start[i] < s->start[i + 1] ? s->value[s->start[i]] : 0;
  self->value = cp_buffer_new_reals(backend, s->rows, diagonal, precision);
}

static void
store_complement(CpOperator *self, CpBackend *backend, const CpSparse *s, CpPrecision precision)
{
  g_autoptr(CpSparse) departures = cp_sparse_new(s->columns, s->rows, cp_sparse_count(s));
  g_autofree double *common = g_new(double, s->rows);
  g_autofree double *row = g_new(double, s->columns);

  for (guint i = 0; i < s->rows; i++) {
    common[i] = cp_plan_common_value(s, i);
    memset(row, 0, s->columns * sizeof *row);
    for (guint k = s->start[i]; k < s->start[i + 1]; k++)
      row[s->index[k]] = s->value[k];
    for (guint j = 0; j < s->columns; j++)
      if (row[j] != common[i])
        cp_sparse_append(departures, j, row[j] - common[i]);
    cp_sparse_end_row(departures);
  }
  store_sparse(self, backend, departures, precision);
  self->common = cp_buffer_new_reals(backend, s->rows, common, precision);
}

static void
store_dense(CpOperator *self, CpBackend *backend, const CpSparse *s, CpPrecision precision)
{
  gsize block = (gsize)s->columns * CP_DENSE_ROWS;
  gsize count = (s->rows + CP_DENSE_ROWS - 1) / CP_DENSE_ROWS * block;
  g_autofree double *cells = g_new0(double, count + 1);

  for (guint i = 0; i < s->rows; i++)
    for (guint k = s->start[i]; k < s->start[i + 1]; k++)
      cells[i / CP_DENSE_ROWS * block + (gsize)s->index[k] * CP_DENSE_ROWS + i % CP_DENSE_ROWS] =
          s->value[k];
  self->value = cp_buffer_new_reals(backend, count, cells, precision);
}

CpOperator *
cp_operator_new_in_form(CpBackend *backend, const CpSparse *s, CpPrecision precision, CpForm form)
{
  CpOperator *self = g_new(CpOperator, 1);

  *self = (CpOperator){form, s->rows, s->columns};
  if (form == CP_FORM_DIAGONAL)
    store_diagonal(self, backend, s, precision);
  else if (form == CP_FORM_SPARSE)
    store_sparse(self, backend, s, precision);
  else if (form == CP_FORM_COMPLEMENT)
    store_complement(self, backend, s, precision);
  else if (form == CP_FORM_DENSE)
    store_dense(self, backend, s, precision);
  return self;
}

CpOperator *
cp_operator_new(CpBackend *backend, const CpSparse *s, CpPrecision precision)
{
  return cp_operator_new_in_form(backend, s, precision, cp_plan_product(s));
}

void
cp_operator_free(CpOperator *s)
{
  g_clear_pointer(&s->start, cp_buffer_free);
  g_clear_pointer(&s->index, cp_buffer_free);
  g_clear_pointer(&s->value, cp_buffer_free);
  g_clear_pointer(&s->common, cp_buffer_free);
  g_free(s);
}
