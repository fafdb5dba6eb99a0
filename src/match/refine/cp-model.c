#include "cp-model.h"

#include "cp-model-clues.h"

/* What is assumed before anything has been learned: the share of the sparser graph's edges that the
 * other has too, and how much likelier heavy edges are to be among them. */
#define FIRST_SURVIVAL 0.8
#define FIRST_WEIGHT_EFFECT 0.7
/* A lost edge must stay affordable, or sampling would freeze; unless no edge is lost at all. */
#define MAX_SURVIVAL 0.98
#define WHOLE_ODDS 8.0
/* The edges of a vertex are not independent witnesses: d of them count as this times √d. */
#define WITNESSES 2.5
#define FITTED_EDGES 6000

static double
logit(double p)
{
  return log(p / (1 - p));
}

static double
logistic(double x)
{
  return 1 / (1 + exp(-x));
}

static double
count_slots(const CpGraph *graph, guint n_vertices)
{
  return MAX((double)n_vertices * (n_vertices - 1.0) / (graph->directed ? 1 : 2), 1);
}

static void
side_init(CpModelSide *side, const CpGraph *graph, gboolean use_structure, guint n_attributes)
{
  g_autofree CpEdge *edges = g_new(CpEdge, graph->n_edges + 1);
  guint n_edges = 0;

  side->original_edge = g_new(guint, graph->n_edges + 1);
  for (guint e = 0; use_structure && e < graph->n_edges; e++)
    if (graph->edges[e].source != graph->edges[e].target) {
      side->original_edge[n_edges] = e;
      edges[n_edges++] = graph->edges[e];
    }
  side->graph = n_edges == graph->n_edges
                    ? cp_graph_ref((CpGraph *)graph)
                    : cp_graph_new(graph->name, graph->n_vertices, graph->directed, edges, n_edges);
  side->density = (n_edges + 0.5) / (count_slots(graph, graph->n_vertices) + 1);
  side->rank_effects = g_new0(double, n_attributes + 1);
  side->odds = g_new0(float, n_edges + 1);
}

static double
mean_similarity(const CpMatrix *matrix)
{
  double sum = 0;
  gsize count = 0;

  for (gsize i = 0; matrix && i < matrix->rows; i++)
    for (gsize j = 0; j < matrix->columns; j++)
      if (!isnan(cp_matrix_get(matrix, i, j))) {
        sum += cp_matrix_get(matrix, i, j);
        count++;
      }
  return sum > 0 ? sum / (double)count : 1;
}

static float
matrix_evidence(const CpMatrix *matrix, double mean, guint i, guint j)
{
  double similarity = cp_matrix_get(matrix, i, j);

  return isnan(similarity) ? 0 : (float)MAX(log(similarity / mean), CP_LEAST_OUTSIDE);
}

static void
update_odds(CpModel *model, guint side_index)
{
  CpModelSide *side = &model->side[side_index];

  for (guint e = 0; e < side->graph->n_edges; e++) {
    double odds = side->survival;

    for (guint k = 0; k < model->edge_clues->len; k++)
      odds += side->rank_effects[k] * cp_clue_rank(model->edge_clues->pdata[k], side_index, e);
    side->odds[e] = (float)MIN(odds, WHOLE_ODDS);
  }
}

/* Among so many pairs, takes the counts of the edges in both graphs and in each. The likelihood is
 * that of the smaller graph given the larger. */
static void
update_costs(CpModel *model, guint n_pairs, double conserved, const double paired[2])
{
  guint small = cp_model_smaller_side(model);
  double slots = count_slots(model->side[CP_A].graph, n_pairs) + 2;
  double empty = MAX(slots - paired[CP_A] - paired[CP_B] + conserved, 0.5);
  double stays_empty = log(empty / MAX(slots - paired[!small], empty));

  model->rarity = (float)log(empty / conserved);
  model->empty_gain = stays_empty - log1p(-model->side[small].density);
  for (guint s = 0; s < 2; s++) {
    CpModelSide *side = &model->side[s];
    double baseline = s == small ? logit(side->density) - log(paired[s] / empty) : stays_empty;

    update_odds(model, s);
    side->cost = model->trust * (float)(log1p(exp(side->survival)) + baseline);
  }

  /* Where the paired part of the larger graph is denser than the whole, edges to paired vertices
   * speak for a vertex too. That may cancel their cost; the constant keeps this matching's
   * objective as it is. */
  CpModelSide *large = &model->side[!small];
  double crowding = log(paired[!small] / empty) - logit(large->density);
  double discount = MAX(MIN(crowding, large->cost / model->trust), 0);
  large->cost -= model->trust * (float)discount;
  model->empty_gain -= discount * paired[!small] / slots;
}

static void
bound_affinities(CpModel *model)
{
  model->most_from_clues = 0;
  for (guint k = 0; k < model->vertex_clues->len; k++)
    model->most_from_clues += ((CpClue *)model->vertex_clues->pdata[k])->most;
}

static void
guess_edges(CpModel *model)
{
  guint n_pairs = MIN(model->problem->a->n_vertices, model->problem->b->n_vertices);
  double slots = count_slots(model->problem->a, n_pairs) + 2;
  double paired[2] = {slots * model->side[CP_A].density, slots * model->side[CP_B].density};
  guint large = !cp_model_smaller_side(model);

  /* A small, dense graph is sought in a dense part of the larger one. */
  paired[large] = MAX(paired[large], MIN(paired[!large], model->side[large].graph->n_edges));

  double chance = paired[CP_A] * paired[CP_B] / slots;
  double conserved = chance + FIRST_SURVIVAL * (MIN(paired[CP_A], paired[CP_B]) - chance);

  for (guint s = 0; s < 2; s++)
    model->side[s].survival = logit(conserved / paired[s]);
  update_costs(model, n_pairs, conserved, paired);
}

CpModel *
cp_model_new(const CpProblem *problem)
{
  const CpOptions *options = problem->options;
  CpModel *model = g_new0(CpModel, 1);
  CpModelSide *side = model->side;

  model->problem = problem;
  model->has_rules = cp_problem_has_rules(problem);
  model->vertex_matrix_mean = mean_similarity(options->vertex_matrix);
  model->edge_matrix_mean = mean_similarity(options->edge_matrix);
  side_init(&side[CP_A], problem->a, options->use_structure, problem->edge_factors->len);
  side_init(&side[CP_B], problem->b, options->use_structure, problem->edge_factors->len);
  model->mean_degree = 2.0 * (side[CP_A].graph->n_edges + side[CP_B].graph->n_edges) /
                       MAX(problem->a->n_vertices + problem->b->n_vertices, 1);
  model->trust = (float)MIN(WITNESSES / sqrt(model->mean_degree), 1);
  cp_model_gather_clues(model);
  if (model->edge_clues->len == 1 && !options->edge_matrix)
    model->sole_edge_clue = model->edge_clues->pdata[0];
  for (guint k = 0; k < problem->edge_factors->len; k++)
    if (cp_factor_is_weight(problem->edge_factors->pdata[k]))
      side[CP_A].rank_effects[k] = side[CP_B].rank_effects[k] = FIRST_WEIGHT_EFFECT;
  bound_affinities(model);
  guess_edges(model);
  return model;
}

CpModel *
cp_model_copy(const CpModel *model)
{
  CpModel *copy = g_memdup2(model, sizeof *model);

  copy->vertex_clues =
      g_ptr_array_copy(model->vertex_clues, (GCopyFunc)(GCallback)cp_clue_copy, NULL);
  copy->edge_clues = g_ptr_array_copy(model->edge_clues, (GCopyFunc)(GCallback)cp_clue_copy, NULL);
  if (copy->sole_edge_clue)
    copy->sole_edge_clue = copy->edge_clues->pdata[0];
  for (guint s = 0; s < 2; s++) {
    CpModelSide *side = &copy->side[s];
    gsize n_edges = side->graph->n_edges + 1;

    cp_graph_ref(side->graph);
    side->original_edge = g_memdup2(side->original_edge, n_edges * sizeof(guint));
    side->rank_effects =
        g_memdup2(side->rank_effects, (model->edge_clues->len + 1) * sizeof(double));
    side->odds = g_memdup2(side->odds, n_edges * sizeof(float));
  }
  return copy;
}

void
cp_model_free(CpModel *model)
{
  for (guint s = 0; s < 2; s++) {
    cp_graph_unref(model->side[s].graph);
    g_free(model->side[s].original_edge);
    g_free(model->side[s].rank_effects);
    g_free(model->side[s].odds);
  }
  g_ptr_array_unref(model->vertex_clues);
  g_ptr_array_unref(model->edge_clues);
  g_free(model);
}

static GArray *
list_pairs(const CpMatching *matching)
{
  GArray *pairs = g_array_new(FALSE, FALSE, sizeof(CpEdge));

  for (guint i = 0; i < matching->n_a; i++)
    if (matching->of_a[i] != CP_NONE)
      g_array_append_vals(pairs, &(CpEdge){i, matching->of_a[i]}, 1);
  return pairs;
}

static void
fit_clues(GPtrArray *clues, const CpMatching *matching)
{
  g_autoptr(GArray) pairs = clues->len > 0 ? list_pairs(matching) : NULL;

#pragma omp parallel for schedule(dynamic) if (clues->len > 1 && matching->n_a > CP_PARALLEL_ITEMS)
  for (guint k = 0; k < clues->len; k++)
    cp_clue_fit(clues->pdata[k], (CpEdge *)pairs->data, pairs->len);
}

static inline gboolean
ends_are_paired(CpEdge edge, const guint *partners)
{
  return partners[edge.source] != CP_NONE && partners[edge.target] != CP_NONE;
}

/* Logistic regression of "is conserved" on the edges' ranks, by Newton steps on each term in turn.
 */
static void
fit_rank_effects(CpModel *model, guint s, const guint *partners, const guint *images)
{
  CpModelSide *side = &model->side[s];
  guint n_terms = model->edge_clues->len;
  guint step = side->graph->n_edges / FITTED_EDGES + 1;

  for (guint round = 0; round < 4 * (n_terms + 1); round++) {
    guint term = round % (n_terms + 1);
    double *parameter = term == n_terms ? &side->survival : &side->rank_effects[term];
    double gradient = -*parameter / 2;
    double curvature = 0.5;

    for (guint e = 0; e < side->graph->n_edges; e += step) {
      double odds = side->survival;
      double x = 1;

      if (!ends_are_paired(side->graph->edges[e], partners))
        continue;
      for (guint k = 0; k < n_terms; k++) {
        double rank = cp_clue_rank(model->edge_clues->pdata[k], s, e);

        odds += side->rank_effects[k] * rank;
        x = k == term ? rank : x;
      }
      double p = logistic(odds);
      gradient += x * ((images[e] != CP_NONE) - p);
      curvature += x * x * p * (1 - p);
    }
    *parameter += CLAMP(gradient / curvature, -1, 1);
  }
}

void
cp_model_fit(CpModel *model, const CpMatching *matching)
{
  g_autoptr(CpMatching) edges =
      cp_matching_carry_edges(matching, model->side[CP_A].graph, model->side[CP_B].graph);
  double conserved = cp_matching_count_pairs(edges) + 0.75;
  double paired[2] = {1, 1};

  fit_clues(model->vertex_clues, matching);
  fit_clues(model->edge_clues, edges);
  bound_affinities(model);
  for (guint s = 0; s < 2; s++) {
    CpModelSide *side = &model->side[s];
    const guint *partners = cp_matching_partners(matching, s);

    for (guint e = 0; e < side->graph->n_edges; e++)
      paired[s] += ends_are_paired(side->graph->edges[e], partners);
    if (model->edge_clues->len > 0)
      fit_rank_effects(model, s, partners, cp_matching_partners(edges, s));
    else
      side->survival = logit(conserved / paired[s]);
    side->survival = MIN(side->survival, logit(MAX_SURVIVAL));
    if (cp_matching_count_pairs(edges) == side->graph->n_edges)
      side->survival = WHOLE_ODDS;
  }
  update_costs(model, cp_matching_count_pairs(matching), conserved, paired);
}

float
cp_model_affinity_above(const CpModel *model, guint u, guint v, float least)
{
  const CpMatrix *matrix = model->problem->options->vertex_matrix;
  float affinity = matrix ? matrix_evidence(matrix, model->vertex_matrix_mean, u, v) : 0;
  float to_come = model->most_from_clues + 1e-3F;

  for (guint k = 0; k < model->vertex_clues->len; k++) {
    const CpClue *clue = model->vertex_clues->pdata[k];

    if (affinity + to_come < least)
      return -INFINITY;
    affinity += cp_clue_get(clue, u, v);
    to_come -= clue->most;
  }
  return model->has_rules && !cp_problem_allows(model->problem, u, v) ? -INFINITY : affinity;
}

float
cp_model_compare_edges(const CpModel *model, guint e, guint f)
{
  const CpMatrix *matrix = model->problem->options->edge_matrix;
  float sum =
      matrix ? matrix_evidence(matrix, model->edge_matrix_mean, model->side[CP_A].original_edge[e],
                               model->side[CP_B].original_edge[f])
             : 0;

  for (guint k = 0; k < model->edge_clues->len; k++)
    sum += cp_clue_get(model->edge_clues->pdata[k], e, f);
  return sum;
}

double
cp_model_constant(const CpModel *model, guint n_pairs)
{
  return model->trust * model->empty_gain * count_slots(model->side[CP_A].graph, n_pairs);
}

double
cp_model_objective(const CpModel *model, const CpMatching *matching)
{
  g_autoptr(CpMatching) edges =
      cp_matching_carry_edges(matching, model->side[CP_A].graph, model->side[CP_B].graph);
  double sum = cp_model_constant(model, cp_matching_count_pairs(matching));

  for (guint u = 0; u < matching->n_a; u++)
    if (matching->of_a[u] != CP_NONE)
      sum += cp_model_affinity(model, u, matching->of_a[u]);
  for (guint e = 0; e < edges->n_a; e++)
    if (edges->of_a[e] != CP_NONE)
      sum += cp_model_gain(model, e, edges->of_a[e]);
  for (guint s = 0; s < 2; s++)
    for (guint e = 0; e < model->side[s].graph->n_edges; e++)
      if (ends_are_paired(model->side[s].graph->edges[e], cp_matching_partners(matching, s)))
        sum -= model->side[s].cost;
  return sum;
}

double
cp_model_surplus(const CpModel *model, const CpMatching *matching)
{
  double n_pairs = cp_matching_count_pairs(matching);
  double larger = MAX(matching->n_a, matching->n_b);
  double surplus = cp_model_objective(model, matching);

  for (guint k = model->n_given_clues; k < model->vertex_clues->len; k++)
    for (guint u = 0; u < matching->n_a; u++)
      if (matching->of_a[u] != CP_NONE)
        surplus -= cp_clue_get(model->vertex_clues->pdata[k], u, matching->of_a[u]);
  for (guint i = cp_matching_count_pairs(model->problem->pins); i < n_pairs; i++)
    surplus -= log(larger - i);
  return surplus;
}
