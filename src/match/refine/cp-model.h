/* How likely a matching is. Two related graphs share some of their edges, and partners have similar
 * attributes; against two unrelated graphs, the log-likelihood ratio of a matching is
 *
 *   Σ affinity(u, v) over its pairs  +  Σ gain(e, f) over its conserved edges
 *                                    −  a cost for each edge with both ends paired  +  a constant.
 *
 * This is refinement's objective. Its parameters are learned from a matching. */
#pragma once

#include "cp-clue.h"
#include "cp-problem.h"
#include "cp-random.h"

#include <math.h>

typedef struct {
  CpGraph *graph; /* without loops, which count as vertex attributes */
  guint *original_edge;
  double density;
  double survival;      /* log-odds that an edge of middling rank is also in the other graph */
  double *rank_effects; /* on those log-odds, for each edge attribute */
  float *odds;          /* the same for each edge */
  float cost;
} CpModelSide;

typedef struct {
  const CpProblem *problem;
  CpModelSide side[2];
  GPtrArray *vertex_clues; /* of CpClue */
  guint n_given_clues;     /* the rest of the vertex clues are derived from the edges */
  GPtrArray *edge_clues;
  const CpClue *sole_edge_clue; /* if one says all that is known of the edges */
  float most_from_clues;        /* a bound on the vertex clues' sum */
  gboolean has_rules;
  double vertex_matrix_mean;
  double edge_matrix_mean;
  double mean_degree;
  float trust;       /* scales all that the edges say */
  float rarity;      /* log(pairs of pairs with no edge / conserved edges) */
  double empty_gain; /* of two pairs with no edge between them, which makes up the constant */
} CpModel;

/* With parameters that suit most pairs of graphs. */
CpModel *cp_model_new(const CpProblem *problem);
CpModel *cp_model_copy(const CpModel *model);
void cp_model_free(CpModel *model);

/* Learns the parameters from a matching taken to be true. */
void cp_model_fit(CpModel *model, const CpMatching *matching);

double cp_model_constant(const CpModel *model, guint n_pairs);
double cp_model_objective(const CpModel *model, const CpMatching *matching);

/* The log of the odds that the matching gives the graphs of being related: its objective, less the
 * log of the number of matchings that chance could have tried. */
double cp_model_surplus(const CpModel *model, const CpMatching *matching);

/* −INFINITY if a hard rule forbids the pair, and perhaps if it falls short of the least. */
float cp_model_affinity_above(const CpModel *model, guint u, guint v, float least);

static inline float
cp_model_affinity(const CpModel *model, guint u, guint v)
{
  return cp_model_affinity_above(model, u, v, -INFINITY);
}

float cp_model_compare_edges(const CpModel *model, guint e, guint f);

static inline gboolean
cp_model_edges_are_alike(const CpModel *model)
{
  return model->edge_clues->len == 0 && !model->problem->options->edge_matrix;
}

/* The log odds ratio of the two edges' presence, plus their attributes' evidence. Conserving an
 * edge is never worse than losing it. */
static inline float
cp_model_gain(const CpModel *model, guint e, guint f)
{
  float gain = model->rarity + model->side[CP_A].odds[e] + model->side[CP_B].odds[f];

  if (model->sole_edge_clue)
    gain += cp_clue_get(model->sole_edge_clue, e, f);
  else if (!cp_model_edges_are_alike(model))
    gain += cp_model_compare_edges(model, e, f);
  return model->trust * MAX(gain, 0.01F);
}

static inline guint
cp_model_count_conservable(const CpModel *model)
{
  return MIN(model->side[CP_A].graph->n_edges, model->side[CP_B].graph->n_edges);
}

/* The side with fewer vertices: all of its own can have partners. */
static inline guint
cp_model_smaller_side(const CpModel *model)
{
  return model->problem->a->n_vertices <= model->problem->b->n_vertices ? CP_A : CP_B;
}

/* A directed graph has two ways to leave a vertex: along its edges and against them. */
static inline guint
cp_graph_count_ways(const CpGraph *graph)
{
  return graph->directed ? 2 : 1;
}

static inline const CpAdjacency *
cp_graph_way(const CpGraph *graph, guint way)
{
  return way == 0 ? &graph->out : &graph->in;
}

static inline guint
cp_graph_find_edge_by_way(const CpGraph *graph, guint way, guint from, guint to)
{
  return way == 0 ? cp_graph_find_edge(graph, from, to) : cp_graph_find_edge(graph, to, from);
}

static inline guint *
cp_matching_partners(const CpMatching *matching, guint side)
{
  return side == CP_A ? matching->of_a : matching->of_b;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpModel, cp_model_free)
