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

/* One row of R Φ being summed. */
typedef struct {
  const GPtrArray *factors; /* of CpSparse: each attribute's features */
  double *sums;
  guint *touched;
  guint n_touched;
} Accumulator;

/* Adds the outer product of an edge's features, from one attribute on. */
static void
add_edge(Accumulator *row, guint edge, guint attribute, guint feature, double weight)
{
  const CpSparse *own = row->factors->pdata[attribute];

  for (guint k = own->start[edge]; k < own->start[edge + 1]; k++) {
    guint joint = feature * own->columns + own->index[k];
    double product = weight * own->value[k];

    if (attribute + 1 < row->factors->len) {
      add_edge(row, edge, attribute + 1, joint, product);
    } else if (product > 0) {
      if (row->sums[joint] == 0)
        row->touched[row->n_touched++] = joint;
      row->sums[joint] += product;
    }
  }
}

/* An upper bound on the entries in a row of R Φ. */
static double
count_entries(const GPtrArray *factors, const CpAdjacency *lists, guint vertex, double n_features)
{
  double entries = 0;

  for (guint k = lists->start[vertex]; k < lists->start[vertex + 1]; k++) {
    double own = 1;

    for (guint i = 0; i < factors->len; i++) {
      const CpSparse *features = factors->pdata[i];

      own *= features->start[lists->edge[k] + 1] - features->start[lists->edge[k]];
    }
    entries += own;
  }
  return MIN(entries, n_features);
}

typedef struct {
  const CpGraph *graph;
  GPtrArray *factors;
  double entries;
} Side;

static CpSparse *
sum_features(const Side *side, CpEnd end, guint n_features, CpBackend *backend)
{
  const CpAdjacency *lists = edges_at(side->graph, end);
  CpSparse *sums = cp_sparse_new(n_features, side->graph->n_vertices, (gsize)side->entries);
  Accumulator row = {side->factors, g_new0(double, n_features), g_new(guint, n_features)};

  for (guint u = 0; u < side->graph->n_vertices; u++) {
    for (guint k = lists->start[u]; k < lists->start[u + 1] && !cp_backend_stopped(backend); k++)
      add_edge(&row, lists->edge[k], 0, 0, 1);
    for (guint k = 0; k < row.n_touched; k++) {
      cp_sparse_append(sums, row.touched[k], row.sums[row.touched[k]]);
      row.sums[row.touched[k]] = 0;
    }
    row.n_touched = 0;
    cp_sparse_end_row(sums);
  }
  g_free(row.sums);
  g_free(row.touched);
  return sums;
}

static gboolean
features_win(const Side *a, const Side *b, double n_features)
{
  double cells = (double)a->graph->n_vertices * b->graph->n_vertices;
  double products = a->entries * MIN(b->entries / n_features, DENSE_COST * b->graph->n_vertices);

  return n_features <= MOST_FEATURES && MAX(a->entries, b->entries) <= MOST_ENTRIES + cells / 16 &&
         products < CELL_COST * a->graph->n_edges * b->graph->n_edges;
}

void
cp_edge_sums(CpDense *out, const CpProblem *problem)
{
  CpBackend *backend = out->buffer.backend;
  g_autoptr(GPtrArray) factors_a = g_ptr_array_new_with_free_func((GDestroyNotify)cp_sparse_free);
  g_autoptr(GPtrArray) factors_b = g_ptr_array_new_with_free_func((GDestroyNotify)cp_sparse_free);
  double n_features = problem->options->edge_matrix ? INFINITY : 1;

  if (problem->a->n_edges == 0 || problem->b->n_edges == 0) {
    cp_buffer_zero(&out->buffer);
    return;
  }
  for (guint i = 0; i < problem->edge_factors->len && n_features <= MOST_FEATURES; i++) {
    CpSparse *a;
    CpSparse *b;

    cp_features_expand(problem->edge_factors->pdata[i], &a, &b);
    g_ptr_array_add(factors_a, a);
    g_ptr_array_add(factors_b, b);
    n_features *= a->columns;
  }

  for (CpEnd end = cp_first_end(problem->a); end <= cp_last_end(problem->a); end++) {
    CpUpdate update = end == cp_first_end(problem->a) ? CP_REPLACE : CP_ACCUMULATE;
    Side sides[] = {{problem->a, factors_a}, {problem->b, factors_b}};

    for (Side *side = sides; side < sides + G_N_ELEMENTS(sides); side++)
      for (guint u = 0; u < side->graph->n_vertices; u++)
        side->entries += count_entries(side->factors, edges_at(side->graph, end), u, n_features);
    if (features_win(&sides[0], &sides[1], n_features)) {
      g_autoptr(CpSparse) a = sum_features(&sides[0], end, (guint)n_features, backend);
      g_autoptr(CpSparse) b = sum_features(&sides[1], end, (guint)n_features, backend);

      cp_product_sparse(out, update, a, b);
    } else {
      if (update == CP_REPLACE)
        cp_buffer_zero(&out->buffer);
      stream(out, problem, end);
    }
  }
}
