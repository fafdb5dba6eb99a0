#include "cp-support.h"

#define MOST_GROUPS 3
/* A group's c is the mean over this many of its edges. */
#define SAMPLES 6

/* One product of the formula: outer · log(1 + inner · P), with one of them on each side of P. */
typedef struct {
  gboolean outer_on_left;
  CpOperator *outer; /* one group's edges */
  CpOperator *inner; /* the other graph's edges, weighted by c */
} Term;

struct CpSupport {
  GArray *terms;
};

static int
compare_edges(gconstpointer first, gconstpointer second, gpointer data)
{
  const CpModelSide *side = ((gpointer *)data)[0];
  const CpModel *model = ((gpointer *)data)[1];
  int order = 0;

  for (guint k = 0; order == 0 && k < model->edge_clues->len; k++) {
    const CpTrait *traits = ((CpClue *)model->edge_clues->pdata[k])->traits[side - model->side];

    order = traits[*(const guint *)first].code - traits[*(const guint *)second].code;
  }
  return order;
}

/* How much likelier e is to exist, as it is, if its image is f than if it has none. */
static double
likelihood_ratio(const CpModel *model, guint side, guint e, guint f)
{
  const CpModelSide *far = &model->side[!side];
  float gain = side == CP_A ? cp_model_gain(model, e, f) : cp_model_gain(model, f, e);

  return expf(MIN(gain / model->trust, 30)) / (1 + expf(far->odds[f])) / (1 - far->density);
}

static CpSparse *
list_weighted(const CpGraph *graph, guint way, const double *weights)
{
  const CpAdjacency *rows = cp_graph_way(graph, way);
  CpSparse *sparse =
      cp_sparse_new(graph->n_vertices, graph->n_vertices, rows->start[graph->n_vertices]);

  for (guint u = 0; u < graph->n_vertices; u++) {
    for (guint i = rows->start[u]; i < rows->start[u + 1]; i++)
      if (weights[rows->edge[i]] != 0)
        cp_sparse_append(sparse, rows->neighbour[i], weights[rows->edge[i]]);
    cp_sparse_end_row(sparse);
  }
  return sparse;
}

static void
weigh_group(const CpModel *model, guint side, const guint *members, guint n_members,
            guint n_samples, CpGroupFunc func, gpointer data)
{
  const CpGraph *own = model->side[side].graph;
  const CpGraph *far = model->side[!side].graph;
  g_autofree double *belongs = g_new0(double, own->n_edges);
  g_autofree double *c = g_new(double, far->n_edges);

  for (guint i = 0; i < n_members; i++)
    belongs[members[i]] = 1;
#pragma omp parallel for if (far->n_edges * n_samples > 20000)
  for (guint f = 0; f < far->n_edges; f++) {
    double sum = 0;

    for (gsize i = 0; i < n_samples; i++)
      sum += likelihood_ratio(model, side, members[(2 * i + 1) * n_members / (2 * n_samples)], f);
    c[f] = sum / n_samples - 1;
  }
  func(side, belongs, c, data);
}

/* Groups are runs of similar size in the order of the attributes, never parting equal edges. */
static void
group_side(const CpModel *model, guint side, CpGroupFunc func, gpointer data)
{
  guint n_edges = model->side[side].graph->n_edges;
  g_autofree guint *order = g_new(guint, n_edges);
  gconstpointer context[] = {&model->side[side], model};

  for (guint e = 0; e < n_edges; e++)
    order[e] = e;
  if (model->edge_clues->len > 0)
    g_qsort_with_data(order, (int)n_edges, sizeof *order, compare_edges, context);
  for (guint first = 0, groups_left = MOST_GROUPS; first < n_edges; groups_left--) {
    guint end = first + (n_edges - first + groups_left - 1) / groups_left;

    while (end < n_edges && compare_edges(&order[end - 1], &order[end], context) == 0)
      end++;

    gboolean all_equal = compare_edges(&order[first], &order[end - 1], context) == 0 &&
                         !model->problem->options->edge_matrix;
    weigh_group(model, side, order + first, end - first, all_equal ? 1 : SAMPLES, func, data);
    first = end;
  }
}

void
cp_support_foreach_group(const CpModel *model, CpGroupFunc func, gpointer data)
{
  if (model->side[CP_A].graph->n_edges > 0 && model->side[CP_B].graph->n_edges > 0)
    for (guint side = 0; side < 2; side++)
      group_side(model, side, func, data);
}

typedef struct {
  CpSupport *support;
  CpBackend *backend;
  const CpModel *model;
} Building;

static void
add_group(guint side, const double *belongs, const double *c, gpointer data)
{
  const Building *building = data;
  const CpGraph *own = building->model->side[side].graph;
  const CpGraph *far = building->model->side[!side].graph;

  for (guint way = 0; way < cp_graph_count_ways(own); way++) {
    g_autoptr(CpSparse) outer = list_weighted(own, way, belongs);
    g_autoptr(CpSparse) inner = list_weighted(far, way, c);
    Term term = {side == cp_model_smaller_side(building->model),
                 cp_operator_new(building->backend, outer, CP_FLOAT),
                 cp_operator_new(building->backend, inner, CP_FLOAT)};

    g_array_append_val(building->support->terms, term);
  }
}

static void
term_clear(gpointer data)
{
  cp_operator_free(((Term *)data)->outer);
  cp_operator_free(((Term *)data)->inner);
}

CpSupport *
cp_support_new(CpBackend *backend, const CpModel *model)
{
  CpSupport *support = g_new(CpSupport, 1);

  support->terms = g_array_new(FALSE, FALSE, sizeof(Term));
  g_array_set_clear_func(support->terms, term_clear);
  cp_support_foreach_group(model, add_group, &(Building){support, backend, model});
  return support;
}

void
cp_support_free(CpSupport *support)
{
  g_array_unref(support->terms);
  g_free(support);
}

void
cp_support_compute(const CpSupport *support, CpDense *out, const CpDense *p, CpDense *work)
{
  if (support->terms->len == 0)
    cp_buffer_zero(&out->buffer);
  for (guint i = 0; i < support->terms->len; i++) {
    const Term *term = &g_array_index(support->terms, Term, i);
    CpUpdate update = i == 0 ? CP_REPLACE : CP_ACCUMULATE;

    if (term->outer_on_left) {
      cp_product_right(work, CP_REPLACE, 1, p, term->inner);
      cp_soft_take_logs(work);
      cp_product_left(out, update, 1, term->outer, work);
    } else {
      cp_product_left(work, CP_REPLACE, 1, term->inner, p);
      cp_soft_take_logs(work);
      cp_product_right(out, update, 1, work, term->outer);
    }
  }
}

double
cp_support_estimate_work(const CpModel *model)
{
  double groups = model->edge_clues->len > 0 ? MOST_GROUPS : 1;

  return 2 * groups * cp_graph_count_ways(model->problem->a) +
         0.1 * (1 + groups) * model->mean_degree;
}
