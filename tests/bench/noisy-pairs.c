#include "noisy-pairs.h"

#include <math.h>

#define N_KINDS 7

static double
between(CpRandom *random, double low, double high)
{
  return low * pow(high / low, cp_random_uniform(random));
}

/* Points in the plane, joined the more often the nearer they are, some more readily than others. */
static CpGraph *
spatial_new(guint n, double degree, double spread, gboolean directed, CpRandom *random)
{
  g_autofree double *numbers = g_new(double, 3 * (gsize)n);
  g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(CpEdge));
  double *x = numbers;
  double *y = x + n;
  double *reach = y + n;

  for (guint u = 0; u < n; u++) {
    x[u] = cp_random_uniform(random);
    y[u] = cp_random_uniform(random);
    reach[u] = sqrt(degree / G_PI / n) * exp(spread * random_normal(random));
  }
  for (guint u = 0; u < n; u++)
    for (guint v = directed ? 0 : u; v < n; v++)
      if (u != v && hypot(x[u] - x[v], y[u] - y[v]) <
                        sqrt(reach[u] * reach[v]) * exp(spread * random_normal(random)))
        g_array_append_vals(edges, &(CpEdge){u, v}, 1);
  return cp_graph_new("spatial graph", n, directed, (CpEdge *)edges->data, edges->len);
}

static CpGraph *
kind_new(guint kind, guint n, double degree, gboolean directed, CpRandom *random)
{
  switch (kind) {
  case 0:
    return family_random(n, MIN(degree / n, 0.6), directed, random);
  case 1:
    return family_scale_free(n, (guint)(degree / 2), directed, random);
  case 2:
    return family_random_tree(n, directed, random);
  default:
    return spatial_new(n, degree, 0.15 * (kind - 3), directed, random);
  }
}

/* Gives the first vertices a twin each, with the same edges and weights. */
static CpGraph *
add_twins(const CpGraph *graph, guint n_twins)
{
  guint n = graph->n_vertices;
  g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(CpEdge));
  g_autoptr(GArray) origins = g_array_new(FALSE, FALSE, sizeof(guint));

  for (guint e = 0; e < graph->n_edges; e++)
    for (guint ends = 0; ends < 4; ends++) {
      CpEdge edge = {graph->edges[e].source + ends % 2 * n, graph->edges[e].target + ends / 2 * n};

      if (MAX(edge.source, edge.target) < n + n_twins) {
        g_array_append_val(edges, edge);
        g_array_append_val(origins, e);
      }
    }

  CpGraph *twinned =
      cp_graph_new(graph->name, n + n_twins, graph->directed, (CpEdge *)edges->data, edges->len);
  CpAttribute *weights = cp_attribute_new_numbers("weight", edges->len);
  for (guint e = 0; e < edges->len; e++)
    weights->numbers[e] = ((CpAttribute *)graph->edge_attributes->pdata[0])
                              ->numbers[g_array_index(origins, guint, e)];
  g_ptr_array_add(twinned->edge_attributes, weights);
  return twinned;
}

static void
add_noise(GPtrArray *attributes, double deviation, gboolean as_category, CpRandom *random)
{
  for (guint k = 0; k < attributes->len; k++) {
    CpAttribute *attribute = attributes->pdata[k];

    for (guint i = 0; i < attribute->length; i++) {
      attribute->numbers[i] += deviation * random_normal(random);
      if (as_category)
        attribute->numbers[i] = round(2 * attribute->numbers[i]);
    }
  }
}

/* The pairs of vertices that come from one vertex of the original. */
static GArray *
join_truths(const GArray *to_a, const GArray *to_b)
{
  GArray *truth = g_array_new(FALSE, FALSE, sizeof(CpVerdict));

  for (guint i = 0; i < to_a->len; i++)
    for (guint j = 0; j < to_b->len; j++) {
      CpVerdict a = g_array_index(to_a, CpVerdict, i);
      CpVerdict b = g_array_index(to_b, CpVerdict, j);

      if (a.a == b.a)
        g_array_append_vals(truth, &(CpVerdict){a.b, b.b}, 1);
    }
  return truth;
}

Trial
noisy_pair_new(CpRandom *random)
{
  guint kind = cp_random_below(random, N_KINDS);
  guint n = (guint)between(random, 15, 300);
  double degree = between(random, 3, MIN(24, n / 3.0));
  gboolean directed = cp_random_below(random, 3) == 0;
  gboolean related = cp_random_below(random, 5) > 0;
  gboolean weighted = cp_random_below(random, 3) == 0;
  guint labelling = cp_random_below(random, 5); /* 1 gives measurable values, 2 categories */
  double edge_loss = between(random, 0.02, 0.45);
  double deviation = between(random, 0.03, 0.8);
  guint n_twins = cp_random_below(random, 2) == 0 ? 0 : (guint)(n * between(random, 0.02, 0.2));
  CpGraph *copies[2];
  GArray *truths[2];
  g_autoptr(CpGraph) original = NULL;
  Trial trial = {.options = cp_options_new()};

  for (guint side = 0; side < 2; side++) {
    if (side == 0 || !related) {
      g_autoptr(CpGraph) plain = kind_new(kind, n, degree, directed, random);

      family_add_normal(plain->edge_attributes, "weight", plain->n_edges, random);
      g_clear_pointer(&original, cp_graph_unref);
      original = add_twins(plain, n_twins);
      family_add_normal(original->vertex_attributes, "label", original->n_vertices, random);
    }
    copies[side] = family_damage(
        original, cp_random_below(random, 5) < 2 ? between(random, 0.02, 0.4) : 0,
        side == 0 || cp_random_below(random, 3) > 0 ? edge_loss : 0, random, &truths[side]);
    add_noise(copies[side]->vertex_attributes, deviation, labelling == 2, random);
    add_noise(copies[side]->edge_attributes, 0.2 + deviation, FALSE, random);
  }
  if (weighted)
    cp_attribute_use_append(trial.options->edge_attributes, "weight", CP_KIND_MEASURABLE, NAN);
  if (labelling == 1 || labelling == 2)
    cp_attribute_use_append(trial.options->vertex_attributes, "label",
                            labelling == 1 ? CP_KIND_MEASURABLE : CP_KIND_CATEGORICAL, NAN);
  trial.options->use_attributes = weighted || labelling == 1 || labelling == 2;
  if (!related)
    g_array_set_size(truths[0], 0);
  trial.a = copies[0];
  trial.b = copies[1];
  trial.truth = join_truths(truths[0], truths[1]);
  g_array_unref(truths[0]);
  g_array_unref(truths[1]);
  return trial;
}
