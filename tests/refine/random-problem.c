#include "random-problem.h"

#include <math.h>

static gboolean
one_in(CpRandom *random, guint n)
{
  return cp_random_below(random, n) == 0;
}

static CpGraph *
random_graph(guint n, gboolean directed, CpRandom *random)
{
  g_autoptr(CpGraph) plain = family_random(n, pow(cp_random_uniform(random), 2), directed, random);
  g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(CpEdge));
  gboolean has_loops = one_in(random, 2);

  g_array_append_vals(edges, plain->edges, plain->n_edges);
  for (guint u = 0; has_loops && u < n; u++)
    if (one_in(random, 3))
      g_array_append_vals(edges, &(CpEdge){u, u}, 1);

  CpGraph *graph = cp_graph_new("graph", n, directed, (CpEdge *)edges->data, edges->len);
  for (guint k = 0; k < 2; k++) {
    GPtrArray *attributes = k == 0 ? graph->vertex_attributes : graph->edge_attributes;
    guint length = k == 0 ? n : graph->n_edges;

    family_add_normal(attributes, "weight", length, random);
    family_add_normal(attributes, "kind", length, random);
    for (guint i = 0; i < length; i++)
      ((CpAttribute *)attributes->pdata[1])->numbers[i] =
          one_in(random, 8) ? NAN : (float)cp_random_below(random, 3);
  }
  return graph;
}

static void
use_attributes(GArray *uses, CpRandom *random)
{
  static const double rhos[] = {NAN, NAN, 0, 0.5, 0.01};

  if (one_in(random, 2))
    cp_attribute_use_append(uses, "kind", CP_KIND_CATEGORICAL,
                            rhos[cp_random_below(random, G_N_ELEMENTS(rhos))]);
  if (one_in(random, 2) || uses->len == 0)
    cp_attribute_use_append(uses, "weight", CP_KIND_MEASURABLE, one_in(random, 2) ? NAN : 0.5);
}

static CpMatrix *
random_similarities(guint rows, guint columns, CpRandom *random)
{
  CpMatrix *matrix = cp_matrix_new(rows, columns, CP_DOUBLE, NULL);

  for (gsize i = 0; i < rows; i++)
    for (gsize j = 0; j < columns; j++)
      cp_matrix_set(matrix, i, j,
                    one_in(random, 10)   ? NAN
                    : one_in(random, 10) ? 0
                                         : cp_random_uniform(random));
  return matrix;
}

/* The first vertices are pinned, the last are alone, and those between get the forbidden pairs. */
static void
add_verdicts(GArray *verdicts, guint n_a, guint n_b, CpRandom *random)
{
  if (n_a < 3 || n_b < 3)
    return;
  if (one_in(random, 2))
    g_array_append_vals(verdicts, &(CpVerdict){0, 0, CP_VERDICT_PIN}, 1);
  if (one_in(random, 2))
    g_array_append_vals(verdicts, &(CpVerdict){n_a - 1, CP_NONE, CP_VERDICT_NO_PARTNER}, 1);
  if (one_in(random, 2))
    g_array_append_vals(verdicts, &(CpVerdict){CP_NONE, n_b - 1, CP_VERDICT_NO_PARTNER}, 1);
  for (guint left = cp_random_below(random, n_a * n_b / 2); left > 0; left--)
    g_array_append_vals(verdicts,
                        &(CpVerdict){1 + cp_random_below(random, n_a - 2),
                                     1 + cp_random_below(random, n_b - 2), CP_VERDICT_FORBID},
                        1);
}

void
random_problem(CpRandom *random, CpGraph **a, CpGraph **b, CpOptions *options)
{
  gboolean directed = one_in(random, 2);

  *a = random_graph(cp_random_below(random, 15), directed, random);
  *b = one_in(random, 3) ? family_damage(*a, 0, one_in(random, 2) ? 0.2 : 0, random, NULL)
                         : random_graph(cp_random_below(random, 15), directed, random);
  options->use_attributes = !one_in(random, 3);
  if (options->use_attributes) {
    use_attributes(options->vertex_attributes, random);
    if (one_in(random, 2))
      use_attributes(options->edge_attributes, random);
    if (one_in(random, 5))
      options->vertex_matrix = random_similarities((*a)->n_vertices, (*b)->n_vertices, random);
    if (one_in(random, 5))
      options->edge_matrix = random_similarities((*a)->n_edges, (*b)->n_edges, random);
  }
  if (one_in(random, 2) && (*a)->n_vertices > 0) {
    add_verdicts(options->verdicts, (*a)->n_vertices, (*b)->n_vertices, random);
    ((CpAttribute *)(*a)->vertex_attributes->pdata[1])->numbers[0] =
        NAN; /* so that the pin is allowed */
  }
}
