/* Matching on edges assigns on the scores of GASM's half-step,
 *
 *   undirected   Y = R_Aᵀ X R_B
 *   directed     Y = S_Aᵀ X S_B + T_Aᵀ X T_B
 *
 * Without the structure, E multiplies them. */
#include "cp-edge-sums.h"
#include "cp-run.h"

#include <math.h>

static CpOperator *
ends_of_edges(CpBackend *backend, const CpGraph *graph, CpEnd end, CpPrecision precision)
{
  g_autoptr(CpSparse) incidence = cp_incidence_new(graph, end);
  g_autoptr(CpSparse) ends = cp_sparse_transpose(incidence);

  return cp_operator_new(backend, ends, precision);
}

static CpDense *
half_step(CpRun *run, const CpDense *x)
{
  const CpGraph *a = run->problem->a;
  const CpGraph *b = run->problem->b;
  CpDense *y = cp_dense_new(run->backend, a->n_edges, b->n_edges, x->precision);
  g_autoptr(CpDense) half = cp_dense_new(run->backend, a->n_edges, b->n_vertices, x->precision);

  for (CpEnd end = cp_first_end(a); end <= cp_last_end(a); end++) {
    g_autoptr(CpOperator) left = ends_of_edges(run->backend, a, end, x->precision);
    g_autoptr(CpOperator) right = ends_of_edges(run->backend, b, end, x->precision);

    cp_product_left(half, CP_REPLACE, 1, left, x);
    cp_product_right(y, end == cp_first_end(a) ? CP_REPLACE : CP_ACCUMULATE, 1, half, right);
  }
  return y;
}

static gboolean
allows(const CpMaskWord *mask, gsize stride, guint u, guint v)
{
  return !(mask[u * stride + v / CP_MASK_BITS] >> v % CP_MASK_BITS & 1);
}

/* Two edges may pair only if their ends may, one way round or, if undirected, the other. */
static void
forbid_edges(CpRun *run, CpDense *y)
{
  const CpGraph *a = run->problem->a;
  const CpGraph *b = run->problem->b;
  gsize stride = cp_mask_stride(b->n_vertices);
  gsize edge_stride = cp_mask_stride(b->n_edges);
  g_autofree CpMaskWord *vertices = g_malloc(run->forbidden->size + 1);
  g_autofree CpMaskWord *edges = g_new0(CpMaskWord, a->n_edges * edge_stride + 1);

  cp_buffer_read(run->forbidden, 0, run->forbidden->size, vertices);
  for (gsize i = 0; i < a->n_edges && !cp_backend_stopped(run->backend); i++) {
    for (guint j = 0; j < b->n_edges; j++) {
      CpEdge e = a->edges[i];
      CpEdge f = b->edges[j];
      gboolean straight = allows(vertices, stride, e.source, f.source) &&
                          allows(vertices, stride, e.target, f.target);
      gboolean crossed = !a->directed && allows(vertices, stride, e.source, f.target) &&
                         allows(vertices, stride, e.target, f.source);

      if (!straight && !crossed)
        edges[i * edge_stride + j / CP_MASK_BITS] |= 1U << j % CP_MASK_BITS;
    }
  }

  g_autoptr(CpBuffer) mask =
      cp_buffer_new(run->backend, a->n_edges * edge_stride * sizeof *edges, edges);
  cp_scores_mask(y, mask, -INFINITY);
}

CpDense *
cp_run_pair_edges(CpRun *run, CpDense *vertex_scores, GError **error)
{
  cp_scores_mask(vertex_scores, run->forbidden, 0);

  g_autoptr(CpDense) y = half_step(run, vertex_scores);
  if (!run->problem->options->use_structure && y->precision == CP_DOUBLE) {
    g_autoptr(CpSimilarity) similarity = cp_similarity_new(run->backend, run->problem, TRUE);

    cp_scores_fill(y, similarity, &(CpFill){CP_FILL_MULTIPLY});
  }
  if (run->forbidden)
    forbid_edges(run, y);
  run->result->pairs = cp_run_assign(run, y, error);
  return run->result->pairs ? g_steal_pointer(&y) : NULL;
}
