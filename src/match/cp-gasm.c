/* R. Candelier, “Graph Matching Based on Similarities in Structure and Attributes”, JGAA 29(1),
 * 2025. From the start
 *
 *   undirected   X₁ = (V + H) ∘ (R_A E R_Bᵀ)
 *   directed     X₁ = (V + H) ∘ (S_A E S_Bᵀ + T_A E T_Bᵀ)
 *
 * the step of cp-gasm-step.h repeats until the rule of cp-gasm-stop.h says so. */
#include "cp-edge-sums.h"
#include "cp-gasm-step.h"
#include "cp-gasm-stop.h"
#include "explain/cp-probe.h"

#include <math.h>

/* Each vertex's number of edges, or its inverse; if directed, outgoing and then incoming. */
static CpBuffer *
degrees_new(CpBackend *backend, const CpGraph *graph, gboolean inverse)
{
  gsize n = graph->n_vertices;
  g_autofree double *degrees = g_new(double, 2 * n);

  for (guint u = 0; u < n; u++) {
    degrees[u] =
        inverse ? 1.0 / MAX(cp_graph_degree(graph, u), 1) : cp_adjacency_degree(&graph->out, u);
    degrees[n + u] = cp_adjacency_degree(&graph->in, u);
  }
  return cp_buffer_new_reals(backend, 2 * n, degrees, CP_DOUBLE);
}

static gboolean
has_edge_evidence(const CpProblem *problem)
{
  return problem->edge_factors->len > 0 || problem->options->edge_matrix;
}

/* Where E is all ones, its sums are products of degrees. Without the structure, the sums become
 * means, so that degrees do not count. */
static CpDense *
start(CpRun *run)
{
  const CpProblem *problem = run->problem;
  const CpOptions *options = problem->options;
  CpBackend *backend = run->backend;
  CpDense *x = cp_dense_new(backend, problem->a->n_vertices, problem->b->n_vertices, CP_DOUBLE);
  gboolean has_sums = has_edge_evidence(problem);
  g_autoptr(CpBuffer) p = degrees_new(backend, problem->a, has_sums);
  g_autoptr(CpBuffer) q = degrees_new(backend, problem->b, has_sums);
  g_autoptr(CpBuffer) pinned = cp_buffer_new(backend, x->rows * sizeof(guint), problem->pins->of_a);
  CpFill fill = {
      .mode = has_sums ? CP_FILL_MULTIPLY : CP_FILL_VALUES,
      .noise = options->noise,
      .seed = cp_problem_get_noise_seed(problem),
      .weights = {0, p, q},
      .pinned = pinned,
      .pin_weight = (double)MAX(x->rows, x->columns),
  };

  if (has_sums) {
    cp_edge_sums(x, problem);
    fill.weights.rank = options->use_structure ? 0 : 1;
  } else if (options->use_structure) {
    fill.weights.rank = problem->a->directed ? 2 : 1;
  }
  cp_scores_fill(x, run->similarity, &fill);
  cp_scores_mask(x, run->forbidden, 0);
  return x;
}

/* Flags the vertices with no edge in the graph, or with none in its complement if that was used. */
static CpBuffer *
find_isolated(CpBackend *backend, const CpGraph *graph, gboolean in_complement, gboolean *any)
{
  guint n = graph->n_vertices;
  g_autofree guint8 *flags = g_new(guint8, n + 1);

  for (guint u = 0; u < n; u++) {
    guint degree = cp_graph_degree(graph, u);

    flags[u] = degree == 0 || (in_complement && degree == (graph->directed ? 2 * n : n));
    *any |= flags[u];
  }
  return cp_buffer_new(backend, n, flags);
}

/* A pair with an isolated vertex scores V, which the scale brings to X's. */
static void
score_isolated(CpRun *run, CpDense *x, gboolean in_complement, double scale)
{
  gboolean any = FALSE;
  g_autoptr(CpBuffer) rows = find_isolated(run->backend, run->problem->a, in_complement, &any);
  g_autoptr(CpBuffer) columns = find_isolated(run->backend, run->problem->b, in_complement, &any);
  CpFill fill = {CP_FILL_PATCH, .row_flags = rows, .column_flags = columns, .scale = scale};

  if (!any)
    return;
  cp_scores_fill(x, run->similarity, &fill);
  cp_recorder_survey(run->recorder, x, NULL);
}

static void
finish(CpRun *run, CpDense *x, int exponent)
{
  const CpProblem *problem = run->problem;

  if (problem->options->use_structure) {
    score_isolated(run, x, run->result->used_complement, scale_of_isolated(exponent));
  } else if (has_edge_evidence(problem)) {
    double no_evidence = 1;

    for (guint i = 0; i < problem->edge_factors->len; i++)
      no_evidence *= ((CpFactor *)problem->edge_factors->pdata[i])->mean;
    score_isolated(run, x, FALSE, no_evidence);
  }
  cp_scores_mask(x, run->forbidden, -INFINITY);
}

CpDense *
cp_run_gasm(CpRun *run, GError **error)
{
  const CpProblem *problem = run->problem;
  const CpOptions *options = problem->options;
  gboolean complement = options->complement && cp_step_wants_complement(problem->a, problem->b);
  g_autoptr(CpDense) x = start(run);
  g_autoptr(CpStep) step =
      options->use_structure ? cp_step_new(run->backend, problem->a, problem->b, complement) : NULL;
  g_autoptr(CpStopper) stopper = cp_stopper_new(run->backend, problem, complement);
  int exponent = 0; /* x is 2 to this power times the paper's X */

  cp_recorder_survey(run->recorder, x, &stopper->totals);
  while (!cp_stopper_observe(stopper) && !cp_backend_stopped(run->backend)) {
    int shift = choose_shift(&stopper->census);

    cp_recorder_publish(run->recorder, CP_PHASE_GASM, stopper->course.iterations, stopper->resolved,
                        x);
    if (run->probe)
      cp_probe_gasm(run, x, stopper->course.iterations, exponent, FALSE);
    cp_step_apply(step, &x, ldexp(1, shift));
    exponent = shift_exponent(exponent, shift);
    cp_recorder_survey(run->recorder, x, &stopper->totals);
  }
  run->result->iterations = stopper->course.iterations;
  run->result->status = stopper->status;
  run->result->used_complement = complement && stopper->course.iterations > 1;
  finish(run, x, exponent);
  cp_recorder_publish(run->recorder, CP_PHASE_GASM, stopper->course.iterations, stopper->resolved,
                      x);
  if (run->probe)
    cp_probe_gasm(run, x, stopper->course.iterations, exponent, TRUE);
  return cp_backend_check(run->backend, error) ? g_steal_pointer(&x) : NULL;
}
