#include "cp-small-tables.h"

#include "refine/cp-candidate.h"

/* Sums over all edges must fit the search's integers. */
#define MOST_NATS 100.0F

/* Moves for each allowed pair, which are twice as many at this number of pairs. */
#define EFFORT 0.4
#define DOUBLING_PAIRS 1000.0
#define LEAST_EFFORT 32

static inline void
multiply_by_equality(double *restrict row, double a, const CpFactor *factor, double mismatch)
{
  const double *b = factor->b;
  double mean = factor->mean;

  for (guint j = 0, count = factor->n_b; j < count; j++)
    row[j] *= a == b[j] ? 1 : isunordered(a, b[j]) ? mean : mismatch;
}

CP_VECTORISED static void
multiply_out(const GPtrArray *factors, gboolean on_vertices, gsize n_cells, double *table)
{
  for (gsize i = 0; i < n_cells; i++)
    table[i] = 1;
  for (guint k = 0; k < factors->len; k++) {
    const CpFactor *factor = factors->pdata[k];
    gboolean is_rule = on_vertices && cp_factor_must_be_equal(factor);
    double mismatch = is_rule ? NAN : cp_factor_get_mismatch(factor);

    for (guint i = 0; i < factor->n_a; i++) {
      double *row = table + i * factor->n_b;

      if (factor->kind == CP_KIND_CATEGORICAL || factor->rho == 0)
        multiply_by_equality(row, factor->a[i], factor, mismatch);
      else
        for (guint j = 0; j < factor->n_b; j++)
          row[j] *= cp_factor_get(factor, i, j);
    }
  }
  for (gsize i = 0; on_vertices && i < n_cells; i++)
    table[i] = isnan(table[i]) ? FORBIDDEN_FACTOR : table[i];
}

void
cp_small_tabulate_factors(const CpProblem *problem, double *table)
{
  gsize n_cells = problem->a->n_vertices * problem->b->n_vertices;

  multiply_out(problem->vertex_factors, TRUE, n_cells, table);
  if (problem->edge_factors->len > 0)
    multiply_out(problem->edge_factors, FALSE, problem->a->n_edges * problem->b->n_edges,
                 table + n_cells);
}

static gint16
to_units(float nats)
{
  return (gint16)lrintf(CLAMP(nats, -MOST_NATS, MOST_NATS) * UNITS_PER_NAT);
}

void
cp_small_tabulate_model(const CpModel *model, SmallTask *task, gint16 *table)
{
  const CpModelSide *side = model->side;
  guint rows = model->problem->a->n_vertices;
  guint columns = model->problem->b->n_vertices;
  gint16 *gains = table + rows * columns;
  guint allowed = 0;

  for (guint u = 0; u < rows; u++)
    for (guint v = 0; v < columns; v++) {
      float affinity = cp_model_affinity(model, u, v);

      table[u * columns + v] = isinf(affinity) ? FORBIDDEN_AFFINITY : to_units(affinity);
      allowed += !isinf(affinity);
    }

  gains[0] = cp_model_count_conservable(model) > 0 ? to_units(cp_model_gain(model, 0, 0)) : 0;
  for (guint e = 0; task->edges_differ && e < side[CP_A].graph->n_edges; e++)
    for (guint f = 0; f < side[CP_B].graph->n_edges; f++)
      gains[side[CP_A].original_edge[e] * model->problem->b->n_edges +
            side[CP_B].original_edge[f]] = to_units(cp_model_gain(model, e, f));

  for (guint s = 0; s < 2; s++)
    task->edge_costs[s] = to_units(side[s].cost);
  task->whole_bonus = (int)(cp_favour_whole(model) * UNITS_PER_NAT);
  task->effort = LEAST_EFFORT + (guint)(EFFORT * allowed * (1 + allowed / DOUBLING_PAIRS));
}
