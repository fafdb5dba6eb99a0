/* One cell of GASM, in plain loops over the solver's own X:
 *
 *   vertices to edges   Y(e, f) = Σ X(u, v) over the ends u of e and v of f
 *   edges to vertices   X(u, v) = Σ Y(e, f) over the edges e at u and f at v
 *
 * In directed graphs sources go with sources and targets with targets. A cell that a rule forbids
 * starts at 0 but then carries scores like any other, although snapshots hide them. */
#include "cp-gasm-step.h"
#include "cp-probe.h"

/* The scores of the iteration before, scaled as in their snapshot. */
typedef struct {
  CpGraph *const *graphs;
  const CpMatrix *x;
  double largest;
} Before;

static double
get_before(const Before *before, CpEdge cell)
{
  return cp_matrix_get(before->x, cell.source, cell.target) / before->largest;
}

static CpGraph *
complement_new(const CpGraph *graph)
{
  g_autoptr(CpSparse) rows = cp_step_adjacency_new(graph, TRUE);
  g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(CpEdge));

  for (guint u = 0; u < rows->rows; u++)
    for (guint k = rows->start[u]; k < rows->start[u + 1]; k++)
      if (graph->directed || u <= rows->index[k])
        g_array_append_vals(edges, &(CpEdge){u, rows->index[k]}, 1);

  CpGraph *complement = cp_graph_new(graph->name, graph->n_vertices, graph->directed,
                                     (CpEdge *)edges->data, edges->len);
  for (guint u = 0; u < graph->n_vertices; u++)
    cp_graph_name_vertex(complement, u, graph->ids[u], graph->labels[u]);
  return complement;
}

/* The cells that make up Y(e, f); returns how many. */
static guint
list_ends(CpGraph *const graphs[2], CpEdge edges, CpEdge cells[4])
{
  CpEdge e = graphs[0]->edges[edges.source];
  CpEdge f = graphs[1]->edges[edges.target];
  guint n = 0;

  if (graphs[0]->directed) {
    cells[n++] = (CpEdge){e.source, f.source};
    cells[n++] = (CpEdge){e.target, f.target};
    return n;
  }
  for (guint i = 0; i < 1U + (e.source != e.target); i++)
    for (guint j = 0; j < 1U + (f.source != f.target); j++)
      cells[n++] = (CpEdge){i == 0 ? e.source : e.target, j == 0 ? f.source : f.target};
  return n;
}

static double
score_edges(const Before *before, CpEdge edges)
{
  CpEdge cells[4];
  double sum = 0;

  for (guint i = list_ends(before->graphs, edges, cells); i-- > 0;)
    sum += get_before(before, cells[i]);
  return sum;
}

/* A row of V or of E, as the solver fills it in. */
static CpMatrix *
fill_row(CpRun *run, const CpSimilarity *similarity, guint row, double noise)
{
  g_autoptr(CpDense) cells = cp_dense_new(run->backend, 1, similarity->columns, CP_DOUBLE);

  cp_scores_fill(cells, similarity,
                 &(CpFill){CP_FILL_VALUES, row, noise, cp_problem_get_noise_seed(run->problem)});
  return cp_dense_download(cells, NULL);
}

static double
get_similarity(CpRun *run, CpEdge cell, double noise)
{
  g_autoptr(CpMatrix) row = fill_row(run, run->similarity, cell.source, noise);

  return row ? cp_matrix_get(row, 0, cell.target) : NAN;
}

/* A term for each pair of edges at the two vertices: its Y, or its E at the start. */
static void
add_edge_terms(CpExplanation *out, CpRun *run, const Before *before)
{
  g_autoptr(CpSimilarity) similarity =
      before ? NULL : cp_similarity_new(run->backend, run->problem, TRUE);
  guint u = out->question.a;
  guint v = out->question.b;

  for (guint way = 0; way < cp_graph_count_ways(out->graphs[0]); way++) {
    const CpAdjacency *a = cp_graph_way(out->graphs[0], way);
    const CpAdjacency *b = cp_graph_way(out->graphs[1], way);

    for (guint i = a->start[u]; i < a->start[u + 1] && !cp_backend_stopped(run->backend); i++) {
      g_autoptr(CpMatrix) row = before ? NULL : fill_row(run, similarity, a->edge[i], 0);

      for (guint j = b->start[v]; j < b->start[v + 1] && (before || row); j++) {
        CpSummand term = {
            {a->neighbour[i], b->neighbour[j]}, {a->edge[i], b->edge[j]}, .weight = 1};

        term.value = before ? score_edges(before, term.edges) : cp_matrix_get(row, 0, b->edge[j]);
        cp_explanation_add_term(out, term);
      }
    }
  }
}

/* A term for each earlier cell, weighted by the number of pairs of edges that bring it. Place
 * start[u + 1] in a row stands for the vertex itself, which all of its edges bring. */
static void
add_neighbour_terms(CpExplanation *out, const Before *before)
{
  gboolean directed = out->graphs[0]->directed;
  guint u = out->question.a;
  guint v = out->question.b;
  double own_weight = 0;

  for (guint way = 0; way < cp_graph_count_ways(out->graphs[0]); way++) {
    const CpAdjacency *a = cp_graph_way(out->graphs[0], way);
    const CpAdjacency *b = cp_graph_way(out->graphs[1], way);

    for (guint i = a->start[u]; i <= a->start[u + 1]; i++) {
      for (guint j = b->start[v]; j <= b->start[v + 1]; j++) {
        gboolean stays_a = i == a->start[u + 1];
        gboolean stays_b = j == b->start[v + 1];
        CpSummand term = {
            {stays_a ? u : a->neighbour[i], stays_b ? v : b->neighbour[j]},
            {stays_a ? CP_NONE : a->edge[i], stays_b ? CP_NONE : b->edge[j]},
            .weight = (stays_a ? cp_adjacency_degree(a, u) : 1.0) *
                      (stays_b ? cp_adjacency_degree(b, v) : 1.0),
        };
        gboolean by_loop =
            (!stays_a && term.cell.source == u) || (!stays_b && term.cell.target == v);

        if (term.weight == 0 || (directed ? stays_a != stays_b : by_loop))
          continue;
        term.value = get_before(before, term.cell);
        if (stays_a && stays_b)
          own_weight += term.weight;
        else
          cp_explanation_add_term(out, term);
      }
    }
  }
  if (own_weight > 0)
    cp_explanation_add_term(out, (CpSummand){{u, v},
                                             CP_NO_EDGES,
                                             .weight = own_weight,
                                             .value = get_before(before, (CpEdge){u, v})});
}

static void
record_half_step(CpProbe *probe, const Before *before, gboolean complement)
{
  CpMatrix *y =
      cp_matrix_new(before->graphs[0]->n_edges, before->graphs[1]->n_edges, CP_DOUBLE, NULL);

  if (!y)
    return;
  for (guint e = 0; e < y->rows; e++)
    for (guint f = 0; f < y->columns; f++)
      cp_matrix_set(y, e, f, score_edges(before, (CpEdge){e, f}));
  probe->half_step = g_new(CpHalfStep, 1);
  *probe->half_step = (CpHalfStep){
      probe->question.iteration,
      {cp_graph_ref(before->graphs[0]), cp_graph_ref(before->graphs[1])},
      complement,
      y,
  };
  cp_probe_finish(probe);
}

static void
add_end_terms(CpProbe *probe, const Before *before)
{
  CpEdge edges = {probe->question.a, probe->question.b};
  CpEdge cells[4];

  if (edges.source >= before->graphs[0]->n_edges || edges.target >= before->graphs[1]->n_edges)
    return;
  for (guint i = 0, n = list_ends(before->graphs, edges, cells); i < n; i++)
    cp_explanation_add_term(probe->explanation, (CpSummand){cells[i], edges, .weight = 1,
                                                            .value = get_before(before, cells[i])});
  cp_probe_finish(probe);
}

static void
explain_step(CpRun *run, const CpDense *x, double largest)
{
  static const CpSumKind kinds[] = {CP_SUM_NEIGHBOURS, CP_SUM_EDGES, CP_SUM_ENDS};
  const CpProblem *problem = run->problem;
  CpProbe *probe = run->probe;
  CpExplanation *out = cp_probe_begin(probe, problem, kinds[probe->question.ask]);
  g_autoptr(CpMatrix) scores = cp_dense_download(x, NULL);
  Before before = {out->graphs, scores, largest};

  out->of_complements =
      problem->options->complement && cp_step_wants_complement(problem->a, problem->b);
  for (guint side = 0; side < 2 && out->of_complements; side++) {
    g_autoptr(CpGraph) given = out->graphs[side];

    out->graphs[side] = complement_new(given);
  }
  if (!scores)
    g_clear_pointer(&probe->explanation, cp_explanation_free);
  else if (out->kind == CP_SUM_NEIGHBOURS)
    add_neighbour_terms(out, &before);
  else if (out->kind == CP_SUM_EDGES)
    add_edge_terms(out, run, &before);
  else if (probe->question.a == CP_NONE)
    record_half_step(probe, &before, out->of_complements);
  else
    add_end_terms(probe, &before);
}

static gboolean
counts_edges(const CpProblem *problem)
{
  return problem->options->use_structure || problem->edge_factors->len > 0 ||
         problem->options->edge_matrix;
}

static void
explain_start(CpRun *run, CpEdge cell)
{
  const CpProblem *problem = run->problem;
  gboolean pinned = problem->pins->of_a[cell.source] == cell.target;
  double similarity = get_similarity(run, cell, problem->options->noise);
  CpExplanation *out =
      cp_probe_begin(run->probe, problem, counts_edges(problem) ? CP_SUM_START : CP_SUM_ALONE);

  if (pinned)
    similarity +=
        MAX(problem->a->n_vertices, problem->b->n_vertices) - get_similarity(run, cell, 0);
  if (out->kind == CP_SUM_ALONE) {
    cp_explanation_add_term(out, (CpSummand){cell, CP_NO_EDGES, .weight = 1, .value = similarity});
    return;
  }
  add_edge_terms(out, run, NULL);
  if (!problem->options->use_structure)
    cp_explanation_add_adjustment(out, CP_ADJUST_MEAN, CP_OPERATION_DIVIDE,
                                  (double)MAX(cp_graph_degree(problem->a, cell.source), 1) *
                                      MAX(cp_graph_degree(problem->b, cell.target), 1));
  cp_explanation_add_adjustment(out, pinned ? CP_ADJUST_PIN : CP_ADJUST_SIMILARITY,
                                CP_OPERATION_MULTIPLY, similarity);
}

static gboolean
has_isolated_vertex(const CpRun *run, CpEdge cell)
{
  const CpExplanation *out = run->probe->explanation;

  return counts_edges(run->problem) && (cp_graph_degree(run->problem->a, cell.source) == 0 ||
                                        cp_graph_degree(run->problem->b, cell.target) == 0 ||
                                        cp_graph_degree(out->graphs[0], cell.source) == 0 ||
                                        cp_graph_degree(out->graphs[1], cell.target) == 0);
}

static void
explain_isolated(CpRun *run, CpEdge cell)
{
  const CpProblem *problem = run->problem;
  CpExplanation *out = cp_probe_begin(run->probe, problem, CP_SUM_ALONE);
  double mean = 1;

  cp_explanation_add_term(
      out, (CpSummand){cell, CP_NO_EDGES, .weight = 1, .value = get_similarity(run, cell, 0)});
  if (problem->options->use_structure)
    return;
  for (guint i = 0; i < problem->edge_factors->len; i++)
    mean *= ((CpFactor *)problem->edge_factors->pdata[i])->mean;
  cp_explanation_add_adjustment(out, CP_ADJUST_NO_EDGES, CP_OPERATION_MULTIPLY, mean);
}

/* What a snapshot divides X by. */
static double
find_largest(const CpRun *run, const CpDense *x)
{
  g_autofree guint *best = g_new(guint, x->rows + 1);
  g_autofree double *scores = g_new(double, x->rows + 1);
  double largest = 0;

  cp_scores_find_maxima(x, run->forbidden, &(CpMaxima){best, scores});
  for (gsize u = 0; u < x->rows; u++)
    largest = MAX(largest, scores[u]);
  return largest >= DBL_MIN ? largest : 1;
}

void
cp_probe_gasm(CpRun *run, const CpDense *x, guint iteration, int exponent, gboolean is_last)
{
  CpProbe *probe = run->probe;
  const CpQuestion *question = &probe->question;
  CpEdge cell = {question->a, question->b};
  gboolean is_before = iteration + 1 == question->iteration && !is_last;

  if (question->phase != CP_PHASE_GASM ||
      !(is_before || (iteration == question->iteration && question->ask != CP_ASK_EDGES)))
    return;

  double largest = find_largest(run, x);
  double log_unit = log2(largest) - exponent;
  if (is_before) {
    probe->log_unit = log_unit;
    explain_step(run, x, largest);
    return;
  }
  if (iteration == 1)
    explain_start(run, cell);
  if (!probe->explanation || cp_backend_stopped(run->backend))
    return;
  if (is_last && has_isolated_vertex(run, cell)) {
    explain_isolated(run, cell);
    probe->log_unit = 0;
  }
  if (cp_problem_allows(run->problem, cell.source, cell.target))
    cp_explanation_add_adjustment(probe->explanation, CP_ADJUST_LARGEST, CP_OPERATION_DIVIDE,
                                  exp2(log_unit - probe->log_unit));
  else
    cp_probe_begin(probe, run->problem, CP_SUM_NONE);
  cp_probe_finish(probe);
}
