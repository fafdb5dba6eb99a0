#include "cp-matching.h"

#include <math.h>

static guint *
new_unpaired(guint length)
{
  guint *partners = g_new(guint, (gsize)length + 1);

  for (guint i = 0; i < length; i++)
    partners[i] = CP_NONE;
  return partners;
}

CpMatching *
cp_matching_new(guint n_a, guint n_b)
{
  CpMatching matching = {n_a, n_b, new_unpaired(n_a), new_unpaired(n_b)};

  return g_memdup2(&matching, sizeof matching);
}

CpMatching *
cp_matching_copy(const CpMatching *matching)
{
  CpMatching *copy = cp_matching_new(matching->n_a, matching->n_b);

  memcpy(copy->of_a, matching->of_a, matching->n_a * sizeof(guint));
  memcpy(copy->of_b, matching->of_b, matching->n_b * sizeof(guint));
  return copy;
}

CpMatching *
cp_matching_reverse(const CpMatching *matching)
{
  return cp_matching_copy(
      &(CpMatching){matching->n_b, matching->n_a, matching->of_b, matching->of_a});
}

void
cp_matching_free(CpMatching *matching)
{
  g_free(matching->of_a);
  g_free(matching->of_b);
  g_free(matching);
}

void
cp_matching_pair(CpMatching *matching, guint a, guint b)
{
  if (matching->of_a[a] != CP_NONE)
    matching->of_b[matching->of_a[a]] = CP_NONE;
  if (matching->of_b[b] != CP_NONE)
    matching->of_a[matching->of_b[b]] = CP_NONE;
  matching->of_a[a] = b;
  matching->of_b[b] = a;
}

guint
cp_matching_count_pairs(const CpMatching *matching)
{
  guint count = 0;

  for (guint u = 0; u < matching->n_a; u++)
    count += matching->of_a[u] != CP_NONE;
  return count;
}

CpMatching *
cp_matching_carry_edges(const CpMatching *vertices, const CpGraph *a, const CpGraph *b)
{
  CpMatching *edges = cp_matching_new(a->n_edges, b->n_edges);

  for (guint e = 0; e < a->n_edges; e++) {
    guint source = vertices->of_a[a->edges[e].source];
    guint target = vertices->of_a[a->edges[e].target];

    if (source == CP_NONE || target == CP_NONE)
      continue;
    guint image = cp_graph_find_edge(b, source, target);
    if (image != CP_NONE)
      cp_matching_pair(edges, e, image);
  }
  return edges;
}

guint
cp_matching_count_conserved(const CpMatching *vertices, const CpGraph *a, const CpGraph *b)
{
  g_autoptr(CpMatching) edges = cp_matching_carry_edges(vertices, a, b);

  return cp_matching_count_pairs(edges);
}

double
cp_matching_accuracy(const CpMatching *matching, const GArray *truth)
{
  guint right = 0;

  for (guint i = 0; i < truth->len; i++) {
    CpVerdict row = g_array_index(truth, CpVerdict, i);

    right += row.a != CP_NONE ? matching->of_a[row.a] == row.b : matching->of_b[row.b] == CP_NONE;
  }
  return truth->len > 0 ? (double)right / truth->len : NAN;
}
