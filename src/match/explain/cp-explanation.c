#include "cp-error.h"
#include "cp-gasm-step.h"
#include "cp-probe.h"

#include <glib/gi18n-lib.h>

#define MOST_HALF_STEP_EDGES 150
#define MOST_HALF_STEP_VERTICES 150

static CpExplanation *
explanation_new(const CpQuestion *question, CpSumKind kind, CpGraph *a, CpGraph *b)
{
  CpExplanation explanation = {
      *question,
      kind,
      {cp_graph_ref(a), cp_graph_ref(b)},
      .terms = g_array_new(FALSE, FALSE, sizeof(CpSummand)),
      .adjustments = g_array_new(FALSE, FALSE, sizeof(CpAdjustment)),
      .score = kind == CP_SUM_NONE ? -INFINITY : 0,
  };

  return g_memdup2(&explanation, sizeof explanation);
}

void
cp_explanation_free(CpExplanation *explanation)
{
  cp_graph_unref(explanation->graphs[0]);
  cp_graph_unref(explanation->graphs[1]);
  g_array_unref(explanation->terms);
  g_array_unref(explanation->adjustments);
  g_free(explanation);
}

static int
compare_terms(gconstpointer first, gconstpointer second)
{
  const CpSummand *x = first;
  const CpSummand *y = second;
  double gap = fabs(y->weight * y->value) - fabs(x->weight * x->value);

  return (gap > 0) - (gap < 0);
}

static void
keep_largest_terms(CpExplanation *explanation)
{
  GArray *terms = explanation->terms;

  g_array_sort(terms, compare_terms);
  for (guint i = CP_MOST_TERMS; i < terms->len; i++) {
    const CpSummand *term = &g_array_index(terms, CpSummand, i);

    explanation->omitted += term->weight * term->value;
    explanation->n_omitted++;
  }
  g_array_set_size(terms, MIN(terms->len, CP_MOST_TERMS));
}

void
cp_explanation_add_term(CpExplanation *explanation, CpSummand term)
{
  g_array_append_val(explanation->terms, term);
  explanation->sum += term.weight * term.value;
  explanation->score = explanation->sum;
  if (explanation->terms->len == 4 * CP_MOST_TERMS)
    keep_largest_terms(explanation);
}

void
cp_explanation_add_adjustment(CpExplanation *explanation, CpAdjustmentKind kind,
                              CpOperation operation, double operand)
{
  g_array_append_vals(explanation->adjustments, &(CpAdjustment){kind, operation, operand}, 1);
  if (operation == CP_OPERATION_ADD)
    explanation->score += operand;
  else if (operation == CP_OPERATION_MULTIPLY)
    explanation->score *= operand;
  else if (operation == CP_OPERATION_DIVIDE)
    explanation->score /= operand;
  else
    explanation->score = exp(MAX(explanation->score, operand));
}

CpExplanation *
cp_probe_begin(CpProbe *probe, const CpProblem *problem, CpSumKind kind)
{
  g_clear_pointer(&probe->explanation, cp_explanation_free);
  probe->explanation = explanation_new(&probe->question, kind, problem->a, problem->b);
  return probe->explanation;
}

void
cp_probe_finish(CpProbe *probe)
{
  if (probe->explanation)
    keep_largest_terms(probe->explanation);
  probe->answered = TRUE;
  g_cancellable_cancel(probe->stop);
}

static void
probe_clear(CpProbe *probe)
{
  g_clear_pointer(&probe->explanation, cp_explanation_free);
  g_clear_pointer(&probe->half_step, cp_half_step_free);
  g_free(probe->support);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CpProbe, probe_clear)

static void
ignore_snapshot(CpSnapshot *snapshot, gpointer data)
{
}

static void
pass_on_cancel(GCancellable *cancellable, gpointer stop)
{
  g_cancellable_cancel(stop);
}

static gboolean
refuse_question(GError **error)
{
  g_set_error(error, CP_ERROR, CP_ERROR_OPTIONS, _("The run has no such step or cell"));
  return FALSE;
}

static gboolean
run_probe(CpProbe *probe, CpSolver *solver, CpGraph *a, CpGraph *b, const CpOptions *options,
          GCancellable *cancellable, GError **error)
{
  g_autoptr(GCancellable) stop = probe->stop = g_cancellable_new();
  g_autoptr(GError) failure = NULL;
  gulong link =
      cancellable ? g_cancellable_connect(cancellable, G_CALLBACK(pass_on_cancel), stop, NULL) : 0;
  CpObserver observer = {.on_snapshot = ignore_snapshot, .probe = probe};
  const CpResult *previous = probe->question.previous;
  g_autoptr(CpResult) result =
      previous ? cp_solver_rematch(solver, previous, options, &observer, stop, &failure)
               : cp_solver_match(solver, a, b, options, &observer, stop, &failure);

  g_cancellable_disconnect(cancellable, link);
  if (g_cancellable_set_error_if_cancelled(cancellable, error))
    return FALSE;
  if (probe->answered)
    return TRUE;
  if (result)
    return refuse_question(error);
  g_propagate_error(error, g_steal_pointer(&failure));
  return FALSE;
}

CpExplanation *
cp_explain(CpSolver *solver, CpGraph *a, CpGraph *b, const CpOptions *options,
           const CpQuestion *question, GCancellable *cancellable, GError **error)
{
  g_auto(CpProbe) probe = {*question};
  gboolean exists = question->ask == CP_ASK_EDGES
                        ? question->a != CP_NONE && question->phase == CP_PHASE_GASM
                        : question->a < a->n_vertices && question->b < b->n_vertices;

  if (exists ? !run_probe(&probe, solver, a, b, options, cancellable, error)
             : !refuse_question(error))
    return NULL;
  return g_steal_pointer(&probe.explanation);
}

CpExplanation *
cp_explain_result(const CpResult *result, const CpOptions *options, guint a, guint b, double score)
{
  CpQuestion question = {CP_PHASE_REFINEMENT, result->refinement_rounds, CP_ASK_VERTICES, a, b};
  g_autoptr(CpProblem) problem = cp_problem_new(result->a, result->b, options, NULL);
  CpSummand term = {{a, b}, CP_NO_EDGES, .weight = 1, .value = score};
  guint partner = result->final.vertices->of_a[a];
  guint n_equals = 0;

  if (!cp_problem_allows(problem, a, b))
    return explanation_new(&question, CP_SUM_NONE, result->a, result->b);

  CpExplanation *explanation = explanation_new(
      &question, result->by_symmetry ? CP_SUM_SYMMETRY : CP_SUM_SAMPLES, result->a, result->b);
  for (guint v = 0; result->by_symmetry && partner != CP_NONE && v < result->b->n_vertices; v++)
    n_equals += result->orbit_b[v] == result->orbit_b[partner];
  if (result->by_symmetry)
    term.value = score > 0;
  cp_explanation_add_term(explanation, term);
  if (n_equals > 0)
    cp_explanation_add_adjustment(explanation, CP_ADJUST_ORBIT, CP_OPERATION_DIVIDE, n_equals);
  return explanation;
}

gboolean
cp_half_steps_fit(const CpGraph *a, const CpGraph *b, const CpOptions *options)
{
  gboolean complement = options->complement && cp_step_wants_complement(a, b);

  for (guint side = 0; side < 2; side++) {
    const CpGraph *graph = side == 0 ? a : b;
    gsize n = graph->n_vertices;
    gsize possible = graph->directed ? n * n : n * (n + 1) / 2;
    gsize n_edges = complement ? possible - graph->n_edges : graph->n_edges;

    if (n > MOST_HALF_STEP_VERTICES || n_edges == 0 || n_edges > MOST_HALF_STEP_EDGES)
      return FALSE;
  }
  return options->use_structure;
}

CpHalfStep *
cp_half_step_new(CpGraph *a, CpGraph *b, const CpOptions *options, guint iteration,
                 GCancellable *cancellable, GError **error)
{
  g_auto(CpProbe) probe = {{CP_PHASE_GASM, iteration, CP_ASK_EDGES, CP_NONE, CP_NONE}};
  g_autoptr(CpSolver) solver = cp_solver_new();
  g_autoptr(CpOptions) on_cpu = cp_options_copy(options);

  on_cpu->device = CP_DEVICE_CPU;
  if (!run_probe(&probe, solver, a, b, on_cpu, cancellable, error))
    return NULL;
  return g_steal_pointer(&probe.half_step);
}

void
cp_half_step_free(CpHalfStep *half_step)
{
  cp_graph_unref(half_step->graphs[0]);
  cp_graph_unref(half_step->graphs[1]);
  cp_matrix_unref(half_step->scores);
  g_free(half_step);
}
