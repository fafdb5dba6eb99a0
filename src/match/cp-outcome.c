#include "cp-run.h"

/* The entries of the adjacency matrix in the rows, or the columns, of paired vertices. */
static double
count_entries(const CpAdjacency *lists, const guint *partners, guint n_vertices)
{
  double entries = 0;

  for (guint u = 0; u < n_vertices; u++)
    if (partners[u] != CP_NONE)
      entries += cp_adjacency_degree(lists, u);
  return entries;
}

/* Structural quality is 1 − ‖AM − MB‖² / (‖A‖² + ‖B‖²). AM holds A's columns of paired vertices and
 * MB B's rows of them; the two share an entry for each direction of a conserved edge. */
CpOutcome
cp_outcome_new(const CpProblem *problem, CpMatching *vertices)
{
  const CpGraph *a = problem->a;
  const CpGraph *b = problem->b;
  g_autoptr(CpMatching) edges = cp_matching_carry_edges(vertices, a, b);
  double total = (double)a->out.start[a->n_vertices] + b->out.start[b->n_vertices];
  double differences = count_entries(&a->in, vertices->of_a, a->n_vertices) +
                       count_entries(&b->out, vertices->of_b, b->n_vertices);

  for (guint e = 0; e < a->n_edges; e++)
    if (edges->of_a[e] != CP_NONE)
      differences -= a->directed || a->edges[e].source == a->edges[e].target ? 2 : 4;
  return (CpOutcome){
      .vertices = vertices,
      .edges_conserved = cp_matching_count_pairs(edges),
      .structural_quality = total > 0 ? 1 - differences / total : 0,
  };
}
