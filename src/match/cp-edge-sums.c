/* Where E = Φ_A Φ_Bᵀ for sparse features Φ (cp-features.h; several attributes multiply out), the
 * sum is (R_A Φ_A)(R_B Φ_B)ᵀ, and its cost does not grow with the number of pairs of edges.
 * Otherwise E is streamed, some rows at a time. */
#include "cp-edge-sums.h"

#include "cp-features.h"

#include <math.h>

/* The most features, and the most entries of R Φ, that are worth the memory. */
#define MOST_FEATURES 4e6
#define MOST_ENTRIES 2e6
#define STREAMED_CELLS ((gsize)2 << 20)

/* Costs, in multiply-adds of a product of two sparse matrices. */
#define DENSE_COST 0.1 /* of one with a dense operand */
#define CELL_COST 3.0  /* of a streamed cell of E */

static const CpAdjacency *
edges_at(const CpGraph *graph, CpEnd end)
{
  return end == CP_END_TARGET ? &graph->in : &graph->out;
}

CpSparse *
cp_incidence_new(const CpGraph *graph, CpEnd end)
{
  const CpAdjacency *lists = edges_at(graph, end);
  CpSparse *incidence =
      cp_sparse_new(graph->n_edges, graph->n_vertices, lists->start[graph->n_vertices]);

  for (guint u = 0; u < graph->n_vertices; u++) {
    for (guint k = lists->start[u]; k < lists->start[u + 1]; k++)
      cp_sparse_append(incidence, lists->edge[k], 1);
    cp_sparse_end_row(incidence);
  }
  return incidence;
}

static void
stream(CpDense *out, const CpProblem *problem, CpEnd end)
{
  CpBackend *backend = out->buffer.backend;
  guint n_edges = problem->a->n_edges;
  /* Each slice costs a pass over out, so slices are as large as a quarter of it. */
  gsize cells = MAX(STREAMED_CELLS, out->rows * out->columns / 4);
  guint step = CLAMP(cells / MAX(problem->b->n_edges, out->columns), 1, n_edges);
  g_autoptr(CpSimilarity) similarity = cp_similarity_new(backend, problem, TRUE);
  g_autoptr(CpSparse) incidence_a = cp_incidence_new(problem->a, end);
  g_autoptr(CpSparse) incidence_b = cp_incidence_new(problem->b, end);
  g_autoptr(CpOperator) right = cp_operator_new(backend, incidence_b, CP_DOUBLE);
  g_autoptr(CpDense) slice = cp_dense_new(backend, step, problem->b->n_edges, CP_DOUBLE);
  g_autoptr(CpDense) half = cp_dense_new(backend, step, out->columns, CP_DOUBLE);

  for (guint first = 0; first < n_edges && cp_backend_check(backend, NULL); first += step) {
    slice->rows = half->rows = MIN(step, n_edges - first);

    g_autoptr(CpSparse) part = cp_sparse_slice_columns(incidence_a, first, first + slice->rows);
    g_autoptr(CpOperator) left = cp_operator_new(backend, part, CP_DOUBLE);
    cp_scores_fill(slice, similarity, &(CpFill){CP_FILL_VALUES, first});
    cp_product_right(half, CP_REPLACE, 1, slice, right);
    cp_product_left(out, CP_ACCUMULATE, 1, left, half);
  }
}

/* One graph's share of the work. */
typedef struct {
  guint side;
  guint n_vertices;
  const CpAdjacency *edges;
  const GPtrArray *features; /* of CpFeatures */
  guint n_features;          /* all their combinations */
  double entries;            /* of R Φ, at most */

  double *sums; /* the row being summed */
  guint *touched;
  guint n_touched;
} Side;

/* Adds the outer product of an edge's features, from one attribute on. */
static void
add_edge(Side *side, guint edge, guint attribute, guint feature, double weight)
{
  const CpFeatures *features = side->features->pdata[attribute];
  CpItemFeatures own;

  for (guint k = 0, count = cp_features_get(features, side->side, edge, &own); k < count; k++) {
    guint joint = feature * features->count + own.index[k];
    double product = weight * own.value[k];

    if (attribute + 1 < side->features->len) {
      add_edge(side, edge, attribute + 1, joint, product);
    } else if (product > 0) {
      if (side->sums[joint] == 0)
        side->touched[side->n_touched++] = joint;
      side->sums[joint] += product;
    }
  }
}

static Side
side_new(const CpProblem *problem, guint which, CpEnd end, const GPtrArray *features,
         guint n_features)
{
  const CpGraph *graph = which == 0 ? problem->a : problem->b;
  Side side = {which, graph->n_vertices, edges_at(graph, end), features, n_features};

  for (guint u = 0; u < side.n_vertices; u++) {
    double entries = 0;

    for (guint k = side.edges->start[u]; k < side.edges->start[u + 1] && entries < n_features;
         k++) {
      double own = 1;

      for (guint i = 0; i < features->len; i++)
        own *= cp_features_get(features->pdata[i], which, side.edges->edge[k], NULL);
      entries += own;
    }
    side.entries += MIN(entries, n_features);
  }
  return side;
}

static CpSparse *
sum_features(Side *side, CpBackend *backend)
{
  CpSparse *rows = cp_sparse_new(side->n_features, side->n_vertices, (gsize)side->entries);
  g_autofree double *sums = side->sums = g_new0(double, side->n_features);
  g_autofree guint *touched = side->touched = g_new(guint, side->n_features);

  for (guint u = 0; u < side->n_vertices && !cp_backend_stopped(backend); u++) {
    side->n_touched = 0;
    for (guint k = side->edges->start[u]; k < side->edges->start[u + 1]; k++)
      add_edge(side, side->edges->edge[k], 0, 0, 1);
    for (guint k = 0; k < side->n_touched; k++) {
      cp_sparse_append(rows, touched[k], sums[touched[k]]);
      sums[touched[k]] = 0;
    }
    cp_sparse_end_row(rows);
  }
  return rows;
}

/* FALSE, with nothing done, if streaming is the better way. */
static gboolean
add_by_features(CpDense *out, CpUpdate update, const CpProblem *problem, CpEnd end,
                const GPtrArray *features)
{
  double n_features = 1;

  for (guint i = 0; i < features->len; i++)
    n_features *= ((CpFeatures *)features->pdata[i])->count;
  if (problem->options->edge_matrix || n_features > MOST_FEATURES)
    return FALSE;

  Side a = side_new(problem, 0, end, features, (guint)n_features);
  Side b = side_new(problem, 1, end, features, (guint)n_features);
  double products = a.entries * MIN(b.entries / n_features, DENSE_COST * b.n_vertices);
  if (MAX(a.entries, b.entries) > MOST_ENTRIES + (double)a.n_vertices * b.n_vertices / 4 ||
      products > CELL_COST * problem->a->n_edges * problem->b->n_edges)
    return FALSE;

  g_autoptr(CpSparse) sums_a = sum_features(&a, out->buffer.backend);
  g_autoptr(CpSparse) sums_b = sum_features(&b, out->buffer.backend);
  if (cp_dense_is_usable(out))
    cp_product_sparse(out, update, sums_a, sums_b);
  return TRUE;
}

void
cp_edge_sums(CpDense *out, const CpProblem *problem)
{
  g_autoptr(GPtrArray) features = g_ptr_array_new_with_free_func((GDestroyNotify)cp_features_free);

  if (problem->a->n_edges == 0 || problem->b->n_edges == 0) {
    cp_buffer_zero(&out->buffer);
    return;
  }
  for (guint i = 0; i < problem->edge_factors->len; i++)
    g_ptr_array_add(features, cp_features_new(problem->edge_factors->pdata[i]));
  for (CpEnd end = cp_first_end(problem->a); end <= cp_last_end(problem->a); end++) {
    CpUpdate update = end == cp_first_end(problem->a) ? CP_REPLACE : CP_ACCUMULATE;

    if (add_by_features(out, update, problem, end, features))
      continue;
    if (update == CP_REPLACE)
      cp_buffer_zero(&out->buffer);
    stream(out, problem, end);
  }
}
