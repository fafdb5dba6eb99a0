#include "cp-likeness.h"

#include <math.h>

/* A value that only one of the two has is half an agreement. */
#define ONE_SIDED 0.5
/* Even unrelated graphs share about half. This power brings them all near 0, so that the largest
 * gap in a clustering falls between copies and strangers rather than among strangers. */
#define CONTRAST 4

static double
agree(const GPtrArray *factors, guint item_a, guint item_b)
{
  double product = 1;

  for (guint i = 0; i < factors->len; i++) {
    const CpFactor *factor = factors->pdata[i];
    double a = factor->a[item_a];
    double b = factor->b[item_b];

    if (isnan(a) || isnan(b))
      product *= isnan(a) && isnan(b) ? 1 : ONE_SIDED;
    else if (a != b)
      product *= MIN(cp_factor_get(factor, item_a, item_b), CP_NEARLY_ALIKE);
  }
  return product;
}

/* Whether an attribute that would have been used is in one graph only. */
static gboolean
has_one_sided_attribute(const CpProblem *problem)
{
  const CpOptions *options = problem->options;

  if (!options->use_attributes ||
      options->vertex_attributes->len + options->edge_attributes->len > 0)
    return FALSE;
  for (guint side = 0; side < 2; side++) {
    const CpGraph *graph = side == 0 ? problem->a : problem->b;
    g_autoptr(CpOptions) own = cp_options_new();

    cp_options_add_usual_attributes(own, graph, graph);
    if (own->vertex_attributes->len > problem->vertex_factors->len ||
        (own->edge_attributes->len > problem->edge_factors->len && graph->n_edges > 0))
      return TRUE;
  }
  return FALSE;
}

double
cp_measure_similarity(const CpProblem *problem, const CpMatching *vertices, guint *edges_conserved)
{
  const CpGraph *a = problem->a;
  const CpGraph *b = problem->b;
  g_autoptr(CpMatching) edges = cp_matching_carry_edges(vertices, a, b);
  double items = (double)a->n_vertices + a->n_edges + b->n_vertices + b->n_edges;
  double shared = 0;

  for (guint u = 0; u < a->n_vertices; u++)
    if (vertices->of_a[u] != CP_NONE)
      shared += agree(problem->vertex_factors, u, vertices->of_a[u]);
  for (guint e = 0; e < a->n_edges; e++)
    if (edges->of_a[e] != CP_NONE)
      shared += agree(problem->edge_factors, e, edges->of_a[e]);
  *edges_conserved = cp_matching_count_pairs(edges);
  if (2 * shared == items)
    return has_one_sided_attribute(problem) ? CP_NEARLY_ALIKE : 1;
  return MIN(pow(shared / (items - shared), CONTRAST), CP_NEARLY_ALIKE);
}
