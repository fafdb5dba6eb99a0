#include "cp-planner.h"

/* The most cells of a sparse operand that are made dense at once. */
#define DENSIFIED_CELLS ((gsize)4 << 20)

void
cp_product_cells(CpDense *out, CpUpdate update, double scale, const CpLowRank *w, const CpDense *x)
{
  if (cp_dense_is_usable(out))
    out->buffer.backend->product->multiply_cells(out, update, scale, w, x);
}

static void
multiply(const CpMultiplication *job)
{
  const CpOperator *s = job->s;

  if (s->form == CP_FORM_EMPTY) {
    if (job->update == CP_REPLACE)
      cp_buffer_zero(&job->out->buffer);
  } else if (s->form == CP_FORM_DIAGONAL) {
    CpLowRank w = {1, job->x_transposed ? NULL : s->value, job->x_transposed ? s->value : NULL};

    cp_product_cells(job->out, job->update, job->scale, &w, job->x);
  } else if (cp_dense_is_usable(job->out)) {
    job->out->buffer.backend->product->multiply(job);
  }
}

void
cp_product_left(CpDense *out, CpUpdate update, double scale, const CpOperator *s, const CpDense *x)
{
  g_return_if_fail(out->rows == s->rows && s->columns == x->rows && x->columns == out->columns);

  multiply(&(CpMultiplication){out, FALSE, update, scale, s, x, FALSE});
}

void
cp_product_right(CpDense *out, CpUpdate update, double scale, const CpDense *x, const CpOperator *s)
{
  g_return_if_fail(out->rows == x->rows && x->columns == s->columns && s->rows == out->columns);

  multiply(&(CpMultiplication){out, TRUE, update, scale, s, x, TRUE});
}

void
cp_product_both(CpDense *out, CpUpdate update, double scale, const CpOperator *left,
                const CpDense *x, const CpOperator *right, CpDense *work)
{
  if (out->buffer.backend->is_host) {
    cp_product_left(work, CP_REPLACE, 1, left, x);
    cp_product_right(out, update, scale, work, right);
  } else if (left->form == CP_FORM_DIAGONAL || right->form == CP_FORM_DIAGONAL) {
    g_autoptr(CpDense) upright =
        cp_dense_new(out->buffer.backend, left->rows, x->columns, x->precision);

    cp_product_left(upright, CP_REPLACE, 1, left, x);
    cp_product_right(out, update, scale, upright, right);
  } else {
    /* A device gathers whole rows best, so each product turns its result for the next. */
    multiply(&(CpMultiplication){work, TRUE, CP_REPLACE, 1, left, x, FALSE});
    multiply(&(CpMultiplication){out, TRUE, update, scale, right, work, FALSE});
  }
}

/* out ← [out +] A(:, first … end − 1) Bᵀ(first … end − 1, :) */
static void
multiply_densified(CpDense *out, CpUpdate update, const CpSparse *a, const CpSparse *b_transposed,
                   guint first, guint end)
{
  CpBackend *backend = out->buffer.backend;
  GError *error = NULL;
  g_autoptr(CpMatrix) rows = cp_matrix_new(end - first, out->columns, out->precision, &error);

  if (!rows) {
    cp_backend_fail(backend, error);
    return;
  }
  for (guint r = first; r < end; r++)
    for (guint k = b_transposed->start[r]; k < b_transposed->start[r + 1]; k++)
      cp_matrix_set(rows, r - first, b_transposed->index[k], b_transposed->value[k]);

  g_autoptr(CpSparse) part = cp_sparse_slice_columns(a, first, end);
  g_autoptr(CpOperator) s = cp_operator_new(backend, part, out->precision);
  g_autoptr(CpDense) x = cp_dense_upload(backend, rows);
  cp_product_left(out, update, 1, s, x);
}

void
cp_product_sparse(CpDense *out, CpUpdate update, const CpSparse *a, const CpSparse *b)
{
  g_return_if_fail(out->rows == a->rows && a->columns == b->columns && b->rows == out->columns);

  CpBackend *backend = out->buffer.backend;
  g_autoptr(CpSparse) b_transposed = cp_sparse_transpose(b);

  if (cp_plan_densify(b)) {
    guint step = MAX(DENSIFIED_CELLS / b->rows, 64);

    for (guint first = 0; first < b->columns && cp_dense_is_usable(out); first += step)
      multiply_densified(out, first == 0 ? update : CP_ACCUMULATE, a, b_transposed, first,
                         MIN(first + step, b->columns));
    return;
  }

  g_autoptr(CpOperator) left = cp_operator_new_in_form(backend, a, out->precision, CP_FORM_SPARSE);
  g_autoptr(CpOperator) right =
      cp_operator_new_in_form(backend, b_transposed, out->precision, CP_FORM_SPARSE);
  if (update == CP_REPLACE)
    cp_buffer_zero(&out->buffer);
  if (cp_dense_is_usable(out))
    backend->product->multiply_sparse(out, left, right);
}
