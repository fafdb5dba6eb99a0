/* Which pairs count as small. */
#include "cp-small.h"

#include "cp-gasm-step.h"

/* A pair cannot be cancelled midway. */
#define MOST_ITERATIONS 200

/* Within these limits, ruin and regrowth is right at least as often as annealing on noisy copies of
 * random, regular and scale-free graphs, trees and grids. Beyond them it falls behind. */
#define MOST_EDGES_PER_VERTEX 2
#define FEW_EDGES 48
#define MOST_ALLOWED_PAIRS 1600

static gboolean
suits(const CpGraph *graph, const CpOptions *options)
{
  return graph->n_vertices > 0 && cp_graph_batch_takes(graph) &&
         (options->method == CP_METHOD_GASM ||
          graph->n_edges <= MAX(MOST_EDGES_PER_VERTEX * graph->n_vertices, FEW_EDGES));
}

gboolean
cp_graphs_are_small(const CpGraph *a, const CpGraph *b, const CpOptions *options)
{
  return suits(a, options) && suits(b, options) && options->use_structure && !options->on_edges &&
         !options->vertex_matrix && !options->edge_matrix && options->verdicts->len == 0 &&
         MAX(options->iterations, options->patience) <= MOST_ITERATIONS &&
         !(options->complement && cp_step_wants_complement(a, b));
}

static gboolean
has_gaps(const double *values, guint count)
{
  for (guint i = 0; i < count; i++)
    if (isnan(values[i]))
      return TRUE;
  return FALSE;
}

/* Whether they split the vertices into classes, which a missing value would straddle. */
static gboolean
rules_make_classes(const CpProblem *problem)
{
  for (guint k = 0; k < problem->vertex_factors->len; k++) {
    const CpFactor *factor = problem->vertex_factors->pdata[k];

    if (cp_factor_must_be_equal(factor) &&
        (has_gaps(factor->a, factor->n_a) || has_gaps(factor->b, factor->n_b)))
      return FALSE;
  }
  return TRUE;
}

static gboolean
allows_few_pairs(const CpProblem *problem)
{
  guint count = problem->a->n_vertices * problem->b->n_vertices;

  for (guint u = 0; u < problem->a->n_vertices && count > MOST_ALLOWED_PAIRS; u++)
    for (guint v = 0; v < problem->b->n_vertices; v++)
      count -= !cp_problem_allows(problem, u, v);
  return count <= MOST_ALLOWED_PAIRS;
}

gboolean
cp_problem_is_small(const CpProblem *problem)
{
  return cp_graphs_are_small(problem->a, problem->b, problem->options) &&
         rules_make_classes(problem) &&
         (problem->options->method == CP_METHOD_GASM || allows_few_pairs(problem));
}
