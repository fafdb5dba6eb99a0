#include "cp-model-clues.h"

/* Degrees and strengths partly repeat what the edges say. */
#define STRENGTH_WEIGHT 0.5
#define STRENGTH_RANK_EFFECT 0.3

/* Between these mean degrees, weights become relative to their ends' totals. */
#define RELATIVE_FROM 20.0
#define RELATIVE_FULLY 100.0

gboolean
cp_factor_is_weight(const CpFactor *factor)
{
  return factor->kind == CP_KIND_MEASURABLE && g_ascii_strcasecmp(factor->name, "weight") == 0;
}

/* Like the original, with room for other values. */
static CpFactor
derive_factor(const CpFactor *original, guint n_a, guint n_b)
{
  CpFactor factor = *original;

  factor.n_a = n_a;
  factor.n_b = n_b;
  factor.a = g_new0(double, (gsize)n_a + n_b + 1);
  factor.b = factor.a + n_a;
  return factor;
}

static double *
values_of(const CpFactor *factor, guint side)
{
  return side == CP_A ? factor->a : factor->b;
}

/* Uses up a derived factor. */
static CpClue *
add_clue(GPtrArray *clues, CpFactor *factor, CpRanks ranks, float weight)
{
  CpClue *clue = cp_clue_new(factor, ranks, weight);

  g_ptr_array_add(clues, clue);
  g_free(factor->a);
  return clue;
}

/* w ← w / (total at its source · total at its target)^power. In a dense graph, one vertex measured
 * larger would otherwise count against its true partner once for every edge. */
static void
make_relative(double *weights, const CpGraph *graph, double power)
{
  g_autofree double *leaving = g_new0(double, 2 * (gsize)graph->n_vertices);
  double *arriving = graph->directed ? leaving + graph->n_vertices : leaving;

  for (guint e = 0; e < graph->n_edges; e++)
    if (!isnan(weights[e])) {
      leaving[graph->edges[e].source] += fabs(weights[e]);
      arriving[graph->edges[e].target] += fabs(weights[e]);
    }
  for (guint e = 0; e < graph->n_edges; e++)
    if (weights[e] != 0)
      weights[e] /= pow(leaving[graph->edges[e].source] * arriving[graph->edges[e].target], power);
}

static void
add_edge_clue(CpModel *model, const CpFactor *original)
{
  CpFactor factor =
      derive_factor(original, model->side[CP_A].graph->n_edges, model->side[CP_B].graph->n_edges);
  double power =
      MIN((model->mean_degree - RELATIVE_FROM) / (RELATIVE_FULLY - RELATIVE_FROM), 1) / 2;

  for (guint s = 0; s < 2; s++) {
    const CpModelSide *side = &model->side[s];

    for (guint e = 0; e < side->graph->n_edges; e++)
      values_of(&factor, s)[e] = values_of(original, s)[side->original_edge[e]];
    if (power > 0 && cp_factor_is_weight(original) && original->rho_is_automatic)
      make_relative(values_of(&factor, s), side->graph, power);
  }
  add_clue(model->edge_clues, &factor, CP_RANKS_APART, 1);
}

/* Having a loop is a category of vertices (given no attribute), and a loop's attribute is its
 * vertex's. */
static void
add_loop_clue(CpModel *model, const CpFactor *attribute)
{
  const CpGraph *graphs[] = {model->problem->a, model->problem->b};
  CpFactor presence = {.kind = CP_KIND_CATEGORICAL, .rho_is_automatic = TRUE};
  CpFactor factor = derive_factor(attribute ? attribute : &presence, graphs[CP_A]->n_vertices,
                                  graphs[CP_B]->n_vertices);

  for (guint s = 0; s < 2; s++)
    for (guint u = 0; u < graphs[s]->n_vertices; u++) {
      guint loop = cp_graph_find_edge(graphs[s], u, u);

      values_of(&factor, s)[u] = !attribute        ? loop != CP_NONE
                                 : loop == CP_NONE ? NAN
                                                   : values_of(attribute, s)[loop];
    }

  CpClue *clue = add_clue(model->vertex_clues, &factor, CP_RANKS_APART, 1);
  clue->floor =
      MAX(clue->floor, -2); /* a given ρ must not make unlike loops worse than a lost one */
}

/* A vertex's number of edges one way, the heavy ones counting for more. */
static void
add_strength_clue(CpModel *model, guint way, const CpClue *weights)
{
  CpFactor factor = derive_factor(&(CpFactor){.kind = CP_KIND_MEASURABLE, .rho_is_automatic = TRUE},
                                  model->problem->a->n_vertices, model->problem->b->n_vertices);

  for (guint s = 0; s < 2; s++) {
    const CpAdjacency *rows = cp_graph_way(model->side[s].graph, way);

    for (guint u = 0; u < model->side[s].graph->n_vertices; u++) {
      double strength = 0;

      for (guint i = rows->start[u]; i < rows->start[u + 1]; i++)
        strength +=
            weights ? expf(STRENGTH_RANK_EFFECT * cp_clue_rank(weights, s, rows->edge[i])) : 1;
      /* Equal degrees are alike, but are no copies of one value. */
      values_of(&factor, s)[u] = (float)strength + s * 1e-9;
    }
  }
  add_clue(model->vertex_clues, &factor, CP_RANKS_APART, STRENGTH_WEIGHT);
}

void
cp_model_gather_clues(CpModel *model)
{
  const CpProblem *problem = model->problem;
  gboolean use_structure = problem->options->use_structure;
  const CpClue *weights = NULL;

  model->vertex_clues = g_ptr_array_new_with_free_func((GDestroyNotify)cp_clue_free);
  model->edge_clues = g_ptr_array_new_with_free_func((GDestroyNotify)cp_clue_free);
  g_ptr_array_set_size(model->vertex_clues, (int)problem->vertex_factors->len);
#pragma omp parallel for schedule(dynamic) if (problem->a->n_vertices > CP_PARALLEL_ITEMS)
  for (guint k = 0; k < problem->vertex_factors->len; k++)
    model->vertex_clues->pdata[k] =
        cp_clue_new(problem->vertex_factors->pdata[k], CP_RANKS_POOLED, 1);
  for (guint k = 0; k < problem->edge_factors->len; k++) {
    add_edge_clue(model, problem->edge_factors->pdata[k]);
    if (cp_factor_is_weight(problem->edge_factors->pdata[k]))
      weights = model->edge_clues->pdata[k];
  }
  if (use_structure && model->side[CP_A].graph != problem->a &&
      model->side[CP_B].graph != problem->b) {
    add_loop_clue(model, NULL);
    for (guint k = 0; k < problem->edge_factors->len; k++)
      add_loop_clue(model, problem->edge_factors->pdata[k]);
  }
  model->n_given_clues = model->vertex_clues->len;

  /* GASM sorts vertices by their degrees, so these would vouch for any answer of its own. */
  if (use_structure && problem->options->method == CP_METHOD_REFINED)
    for (guint way = 0; way < cp_graph_count_ways(problem->a); way++)
      add_strength_clue(model, way, weights);
}
