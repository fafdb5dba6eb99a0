/* One cell of a round of refinement: the support of cp-support.h, neighbour by neighbour, then the
 * update of cp-anneal.h with the annealer's own prices and scalings. */
#include "cp-probe.h"
#include "refine/cp-support.h"

typedef struct {
  CpExplanation *out;
  const CpModel *model;
  const CpMatrix *p;
} Hearing;

static gboolean
is_asked(const CpRun *run)
{
  const CpQuestion *question = &run->probe->question;

  return question->phase == CP_PHASE_REFINEMENT &&
         question->iteration == run->result->refinement_rounds + 1;
}

/* A pair of vertices as a row and a column of P. */
static CpEdge
locate(const CpModel *model, guint a, guint b)
{
  return cp_model_smaller_side(model) == CP_A ? (CpEdge){a, b} : (CpEdge){b, a};
}

/* log(1 + Σ c P), over the pairs of one neighbour with the other vertex's neighbours. */
static CpSummand
hear_neighbour(const Hearing *hearing, guint side, guint way, guint place, const double *c)
{
  const CpModelSide *sides = hearing->model->side;
  const CpAdjacency *own = cp_graph_way(sides[side].graph, way);
  const CpAdjacency *far = cp_graph_way(sides[!side].graph, way);
  guint other = side == CP_A ? hearing->out->question.b : hearing->out->question.a;
  guint vertices[2] = {CP_NONE, CP_NONE};
  guint edges[2] = {CP_NONE, CP_NONE};
  guint reason = CP_NONE;
  double strongest = -INFINITY;
  double sum = 1;

  vertices[side] = own->neighbour[place];
  edges[side] = sides[side].original_edge[own->edge[place]];
  for (guint j = far->start[other]; j < far->start[other + 1]; j++) {
    vertices[!side] = far->neighbour[j];

    CpEdge cell = locate(hearing->model, vertices[CP_A], vertices[CP_B]);
    double part = c[far->edge[j]] * cp_matrix_get(hearing->p, cell.source, cell.target);
    sum += part;
    if (part > strongest) {
      strongest = part;
      reason = far->neighbour[j];
      edges[!side] = sides[!side].original_edge[far->edge[j]];
    }
  }
  vertices[!side] = reason;
  return (CpSummand){{vertices[CP_A], vertices[CP_B]},
                     {edges[CP_A], edges[CP_B]},
                     side,
                     1,
                     log(MAX(sum, CP_LEAST_SUPPORT))};
}

static void
hear_group(guint side, const double *belongs, const double *c, gpointer data)
{
  const Hearing *hearing = data;
  const CpGraph *graph = hearing->model->side[side].graph;
  guint vertex = side == CP_A ? hearing->out->question.a : hearing->out->question.b;

  for (guint way = 0; way < cp_graph_count_ways(graph); way++) {
    const CpAdjacency *rows = cp_graph_way(graph, way);

    for (guint i = rows->start[vertex]; i < rows->start[vertex + 1]; i++)
      if (belongs[rows->edge[i]] != 0)
        cp_explanation_add_term(hearing->out, hear_neighbour(hearing, side, way, i, c));
  }
}

static float *
dup_row(const CpDense *x, gsize row)
{
  float *cells = g_new(float, x->columns);

  cp_buffer_read(&x->buffer, row * x->stride * sizeof *cells, x->columns * sizeof *cells, cells);
  return cells;
}

void
cp_probe_before_round(CpRun *run, const CpRound *round)
{
  CpProbe *probe = run->probe;
  CpEdge cell = locate(round->model, probe->question.a, probe->question.b);
  g_autoptr(CpMatrix) p = is_asked(run) ? cp_dense_download(round->p, NULL) : NULL;

  if (!p)
    return;
  cp_support_foreach_group(
      round->model, hear_group,
      &(Hearing){cp_probe_begin(probe, run->problem, CP_SUM_SUPPORT), round->model, p});
  g_free(probe->support);
  probe->support = dup_row(round->support, cell.source);
  probe->earlier = cp_matrix_get(p, cell.source, cell.target);
}

void
cp_probe_after_round(CpRun *run, const CpRound *round)
{
  CpProbe *probe = run->probe;
  CpExplanation *out = probe->explanation;
  CpEdge cell = locate(round->model, probe->question.a, probe->question.b);

  if (!is_asked(run) || !out)
    return;

  g_autofree float *prior = dup_row(round->prior, cell.source);
  double largest = -INFINITY;
  float row_scale;
  cp_buffer_read(round->row_scales, cell.source * sizeof row_scale, sizeof row_scale, &row_scale);
  if (cp_backend_stopped(run->backend))
    return;
  for (gsize j = 0; j < round->p->columns; j++)
    largest = MAX(largest, round->beta / 2 * probe->support[j] + round->prior_weight * prior[j] +
                               round->offsets[j]);

  const CpAdjustment adjustments[] = {
      {CP_ADJUST_BETA, CP_OPERATION_MULTIPLY, round->beta / 2},
      {CP_ADJUST_AFFINITY, CP_OPERATION_ADD, round->prior_weight * prior[cell.target]},
      {CP_ADJUST_RIVALS, CP_OPERATION_ADD, round->offsets[cell.target] - largest},
      {CP_ADJUST_EXP, CP_OPERATION_EXP, CP_LEAST_EXPONENT},
      {CP_ADJUST_BALANCE, CP_OPERATION_MULTIPLY, (double)row_scale * round->scales[cell.target]},
      {CP_ADJUST_DAMPING, CP_OPERATION_MULTIPLY, round->damping},
      {CP_ADJUST_MEMORY, CP_OPERATION_ADD, (1 - round->damping) * probe->earlier},
  };
  for (guint i = 0; i < G_N_ELEMENTS(adjustments); i++)
    cp_explanation_add_adjustment(out, adjustments[i].kind, adjustments[i].operation,
                                  adjustments[i].operand);
  if (isinf(prior[cell.target]))
    cp_probe_begin(probe, run->problem, CP_SUM_NONE);
  cp_probe_finish(probe);
}
