#include "cp-gasm-step.h"

gboolean
cp_step_wants_complement(const CpGraph *a, const CpGraph *b)
{
  double edges = (double)a->n_edges + b->n_edges;
  double n_a = a->n_vertices;
  double n_b = b->n_vertices;

  return a->directed ? 2 * edges > n_a * n_a + n_b * n_b
                     : 4 * edges > n_a * (n_a + 1) + n_b * (n_b + 1);
}

static CpSparse *
complement_new(const CpGraph *graph)
{
  guint n = graph->n_vertices;
  CpSparse *complement = cp_sparse_new(n, n, (gsize)n * n - graph->out.start[n]);

  for (guint u = 0; u < n; u++) {
    guint k = graph->out.start[u];

    for (guint v = 0; v < n; v++) {
      if (k < graph->out.start[u + 1] && graph->out.neighbour[k] == v)
        k++;
      else
        cp_sparse_append(complement, v, 1);
    }
    cp_sparse_end_row(complement);
  }
  return complement;
}

CpSparse *
cp_step_adjacency_new(const CpGraph *graph, gboolean complement)
{
  return complement ? complement_new(graph)
                    : cp_sparse_new_adjacency(&graph->out, graph->n_vertices, NULL);
}

static CpOperator *
signless_laplacian_new(CpBackend *backend, const CpSparse *adjacency)
{
  guint n = adjacency->rows;
  g_autoptr(CpSparse) q = cp_sparse_new(n, n, (gsize)cp_sparse_count(adjacency) + n);

  for (guint u = 0; u < n; u++) {
    guint degree = adjacency->start[u + 1] - adjacency->start[u];

    for (guint k = adjacency->start[u]; k < adjacency->start[u + 1]; k++)
      if (adjacency->index[k] != u)
        cp_sparse_append(q, adjacency->index[k], 1);
    if (degree > 0)
      cp_sparse_append(q, u, degree);
    cp_sparse_end_row(q);
  }
  return cp_operator_new(backend, q, CP_DOUBLE);
}

/* Returns the out-degrees followed by the in-degrees. */
static CpBuffer *
plan_directed(CpStep *step, CpBackend *backend, guint side, const CpSparse *out)
{
  g_autoptr(CpSparse) in = cp_sparse_transpose(out);
  g_autofree double *degrees = g_new(double, 2 * (gsize)out->rows);

  step->forward[side] = cp_operator_new(backend, out, CP_DOUBLE);
  step->backward[side] = cp_operator_new(backend, in, CP_DOUBLE);
  for (guint u = 0; u < out->rows; u++) {
    degrees[u] = out->start[u + 1] - out->start[u];
    degrees[out->rows + u] = in->start[u + 1] - in->start[u];
  }
  return cp_buffer_new_reals(backend, 2 * (gsize)out->rows, degrees, CP_DOUBLE);
}

CpStep *
cp_step_new(CpBackend *backend, const CpGraph *a, const CpGraph *b, gboolean complement)
{
  CpStep *step = g_new0(CpStep, 1);

  step->directed = a->directed;
  for (guint side = 0; side < 2; side++) {
    g_autoptr(CpSparse) adjacency = cp_step_adjacency_new(side == 0 ? a : b, complement);

    if (step->directed)
      *(side == 0 ? &step->degrees.p : &step->degrees.q) =
          plan_directed(step, backend, side, adjacency);
    else
      step->forward[side] = signless_laplacian_new(backend, adjacency);
  }
  if (step->directed) {
    step->degrees.rank = 2;
    step->next = cp_dense_new(backend, a->n_vertices, b->n_vertices, CP_DOUBLE);
  }
  if (!backend->is_host)
    step->work = cp_dense_new(backend, b->n_vertices, a->n_vertices, CP_DOUBLE);
  return step;
}

void
cp_step_free(CpStep *step)
{
  for (guint side = 0; side < 2; side++) {
    g_clear_pointer(&step->forward[side], cp_operator_free);
    g_clear_pointer(&step->backward[side], cp_operator_free);
  }
  g_clear_pointer(&step->degrees.p, cp_buffer_free);
  g_clear_pointer(&step->degrees.q, cp_buffer_free);
  g_clear_pointer(&step->next, cp_dense_free);
  g_clear_pointer(&step->work, cp_dense_free);
  g_free(step);
}

/* The host works in place, in whichever matrix is not needed afterwards. */
void
cp_step_apply(CpStep *step, CpDense **x, double scale)
{
  CpDense *old = *x;
  CpDense *next = step->directed ? step->next : old;

  cp_product_both(next, CP_REPLACE, scale, step->forward[0], old, step->forward[1],
                  step->work ? step->work : next);
  if (!step->directed)
    return;
  cp_product_cells(next, CP_ACCUMULATE, scale, &step->degrees, old);
  cp_product_both(next, CP_ACCUMULATE, scale, step->backward[0], old, step->backward[1],
                  step->work ? step->work : old);
  step->next = old;
  *x = next;
}
