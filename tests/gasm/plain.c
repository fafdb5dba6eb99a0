#include "cp-problem.h"
#include "harness.h"

#include <math.h>

static CpMatrix *
zeros(gsize rows, gsize columns)
{
  return cp_matrix_new(rows, columns, CP_DOUBLE, NULL);
}

static double *
cell(const CpMatrix *matrix, gsize row, gsize column)
{
  return (double *)cp_matrix_row(matrix, row) + column;
}

static double
find_largest(const CpMatrix *matrix)
{
  double largest = 0;

  for (gsize i = 0; i < matrix->rows; i++)
    for (gsize j = 0; j < matrix->columns; j++)
      largest = MAX(largest, *cell(matrix, i, j));
  return largest;
}

static CpMatrix *
similarities(const GPtrArray *factors, const CpMatrix *outside, guint rows, guint columns)
{
  CpMatrix *v = zeros(rows, columns);

  for (guint i = 0; i < rows; i++) {
    for (guint j = 0; j < columns; j++) {
      *cell(v, i, j) = outside ? cp_matrix_get(outside, i, j) : 1;
      for (guint k = 0; k < factors->len; k++)
        *cell(v, i, j) *= cp_factor_get(factors->pdata[k], i, j);
    }
  }
  return v;
}

/* Adds each cell of Y to the cells of X of its edges' ends, or the other way round. */
static void
pass(CpMatrix *x, CpMatrix *y, const CpGraph *a, const CpGraph *b, gboolean to_edges)
{
  for (guint e = 0; e < a->n_edges; e++) {
    for (guint f = 0; f < b->n_edges; f++) {
      guint u[] = {a->edges[e].source, a->edges[e].target};
      guint v[] = {b->edges[f].source, b->edges[f].target};

      for (guint k = 0; k < 4; k++) {
        guint i = k / 2;
        guint j = k % 2;
        gboolean counts = a->directed ? i == j : !(i && u[0] == u[1]) && !(j && v[0] == v[1]);

        if (counts && to_edges)
          *cell(y, e, f) += *cell(x, u[i], v[j]);
        else if (counts)
          *cell(x, u[i], v[j]) += *cell(y, e, f);
      }
    }
  }
}

static CpGraph *
complement_with_loops(const CpGraph *graph)
{
  g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(CpEdge));

  for (guint u = 0; u < graph->n_vertices; u++)
    for (guint v = graph->directed ? 0 : u; v < graph->n_vertices; v++)
      if (cp_graph_find_edge(graph, u, v) == CP_NONE)
        g_array_append_vals(edges, &(CpEdge){u, v}, 1);
  return cp_graph_new("complement", graph->n_vertices, graph->directed, (CpEdge *)edges->data,
                      edges->len);
}

static guint
count_possible_edges(const CpGraph *graph)
{
  guint n = graph->n_vertices;

  return graph->directed ? n * n : n * (n + 1) / 2;
}

static CpMatrix *
score_vertices(const CpProblem *problem)
{
  const CpOptions *options = problem->options;
  CpGraph *a = problem->a;
  CpGraph *b = problem->b;
  gboolean dense =
      options->complement && options->iterations > 1 &&
      2 * (a->n_edges + b->n_edges) > count_possible_edges(a) + count_possible_edges(b);
  g_autoptr(CpGraph) step_a = dense ? complement_with_loops(a) : cp_graph_ref(a);
  g_autoptr(CpGraph) step_b = dense ? complement_with_loops(b) : cp_graph_ref(b);
  g_autoptr(CpMatrix) v =
      similarities(problem->vertex_factors, options->vertex_matrix, a->n_vertices, b->n_vertices);
  g_autoptr(CpMatrix) e =
      similarities(problem->edge_factors, options->edge_matrix, a->n_edges, b->n_edges);
  CpMatrix *x = zeros(v->rows, v->columns);

  pass(x, e, a, b, FALSE);
  for (guint i = 0; i < x->rows; i++)
    for (guint j = 0; j < x->columns; j++)
      *cell(x, i, j) *= *cell(v, i, j);
  for (guint k = 1; k < options->iterations; k++) {
    g_autoptr(CpMatrix) y = zeros(step_a->n_edges, step_b->n_edges);

    pass(x, y, step_a, step_b, TRUE);
    memset(x->cells, 0, cp_matrix_size(x));
    pass(x, y, step_a, step_b, FALSE);
  }
  for (guint i = 0; i < x->rows; i++)
    for (guint j = 0; j < x->columns; j++)
      if (!cp_graph_degree(a, i) || !cp_graph_degree(b, j) || !cp_graph_degree(step_a, i) ||
          !cp_graph_degree(step_b, j))
        *cell(x, i, j) = *cell(v, i, j);
  return x;
}

CpMatrix *
plain_gasm(CpGraph *a, CpGraph *b, const CpOptions *options)
{
  g_autoptr(CpProblem) problem = cp_problem_new(a, b, options, NULL);
  g_autoptr(CpMatrix) x = score_vertices(problem);
  CpMatrix *scores = options->on_edges ? zeros(a->n_edges, b->n_edges) : cp_matrix_ref(x);

  if (options->on_edges)
    pass(x, scores, a, b, TRUE);

  double largest = find_largest(scores);
  for (gsize i = 0; largest > 0 && i < scores->rows; i++)
    for (gsize j = 0; j < scores->columns; j++)
      *cell(scores, i, j) /= largest;
  return scores;
}
