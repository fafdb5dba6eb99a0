/* Explanations are held to the snapshots of a separate run. */
#include "explain/cp-contest.h"
#include "explain/cp-explanation.h"
#include "random-problem.h"

#include <math.h>

#define N_PROBLEMS 150

typedef struct {
  CpSolver *solver;
  CpGraph *a;
  CpGraph *b;
  CpOptions *options;
  GPtrArray *snapshots;
  CpResult *result;
  const CpResult *previous;
  CpRandom random;
  guint *seen; /* how often each kind of sum came up, then complements and remainders */
} Trial;

enum {
  SEEN_COMPLEMENT = CP_SUM_SYMMETRY + 1,
  SEEN_REMAINDER,
  N_SEEN
};

static gboolean
wants_scores(guint index, gsize bytes, gpointer data)
{
  return TRUE;
}

static void
keep_snapshot(CpSnapshot *snapshot, gpointer snapshots)
{
  g_ptr_array_add(snapshots, cp_snapshot_ref(snapshot));
}

static void
trial_run(Trial *trial)
{
  g_autoptr(GError) error = NULL;

  trial->snapshots = g_ptr_array_new_with_free_func((GDestroyNotify)cp_snapshot_unref);

  CpObserver observer = {wants_scores, keep_snapshot, trial->snapshots};
  trial->result = trial->previous ? cp_solver_rematch(trial->solver, trial->previous,
                                                      trial->options, &observer, NULL, &error)
                                  : cp_solver_match(trial->solver, trial->a, trial->b,
                                                    trial->options, &observer, NULL, &error);
  g_assert_no_error(error);
}

static void
trial_clear(Trial *trial)
{
  cp_graph_unref(trial->a);
  cp_graph_unref(trial->b);
  cp_options_free(trial->options);
  g_ptr_array_unref(trial->snapshots);
  cp_result_unref(trial->result);
}

/* Does the arithmetic again, as a reader would. */
static void
assert_adds_up(const Trial *trial, const CpExplanation *explanation, double cell, double tolerance)
{
  double total = explanation->omitted;

  trial->seen[explanation->kind]++;
  trial->seen[SEEN_COMPLEMENT] += explanation->of_complements;
  trial->seen[SEEN_REMAINDER] += explanation->n_omitted > 0;
  if (explanation->kind == CP_SUM_NONE) {
    g_assert_cmpfloat(cell, ==, -INFINITY);
    return;
  }
  for (guint i = 0; i < explanation->terms->len; i++) {
    const CpSummand *term = &g_array_index(explanation->terms, CpSummand, i);

    total += term->weight * term->value;
  }
  g_assert_cmpfloat_with_epsilon(total, explanation->sum, 1e-10 * (1 + fabs(total)));
  for (guint i = 0; i < explanation->adjustments->len; i++) {
    CpAdjustment adjustment = g_array_index(explanation->adjustments, CpAdjustment, i);

    total = adjustment.operation == CP_OPERATION_ADD        ? total + adjustment.operand
            : adjustment.operation == CP_OPERATION_MULTIPLY ? total * adjustment.operand
            : adjustment.operation == CP_OPERATION_DIVIDE   ? total / adjustment.operand
                                                            : exp(MAX(total, adjustment.operand));
  }
  g_assert_cmpfloat_with_epsilon(total, cell, tolerance * (cell + 1e-2));
  g_assert_cmpfloat_with_epsilon(explanation->score, cell, tolerance * (cell + 1e-2));
}

static CpExplanation *
explain(const Trial *trial, const CpQuestion *question)
{
  g_autoptr(GError) error = NULL;
  CpExplanation *explanation =
      cp_explain(trial->solver, trial->a, trial->b, trial->options, question, NULL, &error);

  g_assert_no_error(error);
  return explanation;
}

static void
check_earlier_cells(const CpExplanation *explanation, const CpSnapshot *before)
{
  for (guint i = 0; i < explanation->terms->len; i++) {
    const CpSummand *term = &g_array_index(explanation->terms, CpSummand, i);
    double shown = cp_matrix_get(before->scores, term->cell.source, term->cell.target);

    if (shown != -INFINITY)
      g_assert_cmpfloat_with_epsilon(term->value, shown, 1e-12);
  }
}

static void
check_half_steps(Trial *trial, CpQuestion question, const CpSnapshot *snapshot)
{
  g_autoptr(CpHalfStep) half =
      cp_half_step_new(trial->a, trial->b, trial->options, question.iteration, NULL, NULL);

  question.ask = CP_ASK_VERTICES_BY_EDGES;
  g_autoptr(CpExplanation) second = explain(trial, &question);
  assert_adds_up(trial, second, cp_matrix_get(snapshot->scores, question.a, question.b), 1e-8);
  for (guint i = 0; second->kind == CP_SUM_EDGES && i < second->terms->len; i++) {
    const CpSummand *term = &g_array_index(second->terms, CpSummand, i);

    g_assert_cmpfloat_with_epsilon(
        term->value, cp_matrix_get(half->scores, term->edges.source, term->edges.target),
        1e-12 * (1 + term->value));
  }

  question.ask = CP_ASK_EDGES;
  question.a = cp_random_below(&trial->random, half->scores->rows);
  question.b = cp_random_below(&trial->random, half->scores->columns);
  g_autoptr(CpExplanation) first = explain(trial, &question);
  assert_adds_up(trial, first, cp_matrix_get(half->scores, question.a, question.b), 1e-12);
  check_earlier_cells(first, trial->snapshots->pdata[snapshot->index - 1]);
}

/* A random cell, or the best of a random row. */
static void
check_step(Trial *trial, guint index)
{
  const CpSnapshot *snapshot = trial->snapshots->pdata[index];
  gboolean is_gasm = snapshot->phase == CP_PHASE_GASM;
  guint u = cp_random_below(&trial->random, trial->a->n_vertices);
  guint v = snapshot->best[u] != CP_NONE && cp_random_below(&trial->random, 2)
                ? snapshot->best[u]
                : cp_random_below(&trial->random, trial->b->n_vertices);
  CpQuestion question = {snapshot->phase, snapshot->iteration, CP_ASK_VERTICES, u, v,
                         trial->previous};
  double cell = cp_matrix_get(snapshot->scores, u, v);
  g_autoptr(CpExplanation) explanation =
      !is_gasm && index + 1 == trial->snapshots->len
          ? cp_explain_result(trial->result, trial->options, u, v, cell)
          : explain(trial, &question);

  assert_adds_up(trial, explanation, cell, is_gasm ? 1e-8 : 2e-3);
  if (explanation->kind == CP_SUM_NEIGHBOURS)
    check_earlier_cells(explanation, trial->snapshots->pdata[index - 1]);
  if (is_gasm && index > 0 && cp_half_steps_fit(trial->a, trial->b, trial->options))
    check_half_steps(trial, question, snapshot);
}

static void
check_trial(Trial *trial)
{
  trial_run(trial);

  guint n_gasm = trial->result->iterations;
  guint n = trial->snapshots->len;
  const guint steps[] = {0, MIN(1, n - 1), n_gasm - 1, MIN(n_gasm, n - 1), n - 1};
  gboolean has_cells = trial->a->n_vertices > 0 && trial->b->n_vertices > 0;
  for (guint i = 0; has_cells && i < G_N_ELEMENTS(steps) + 3; i++)
    check_step(trial, i < G_N_ELEMENTS(steps) ? steps[i] : cp_random_below(&trial->random, n));
  trial_clear(trial);
}

static void
test_terms_add_up(void)
{
  g_autoptr(CpSolver) solver = cp_solver_new();
  guint seen[N_SEEN] = {0};

  for (guint seed = 0; seed <= N_PROBLEMS; seed++) {
    Trial trial = {solver, .options = cp_options_new(), .random = {seed}, .seen = seen};

    trial.options->device = CP_DEVICE_CPU;
    if (seed < N_PROBLEMS) {
      random_problem(&trial.random, &trial.a, &trial.b, trial.options);
      trial.options->use_structure = !trial.options->use_attributes || seed % 7 != 0;
      trial.options->noise = seed % 3 == 0 ? 0.1 : trial.options->noise;
    } else {
      trial.a = family_random(70, 0.45, FALSE, &trial.random);
      trial.b = family_damage(trial.a, 0, 0, &trial.random, NULL);
    }
    check_trial(&trial);
  }
  for (guint i = 0; i < N_SEEN; i++)
    g_assert_cmpuint(seen[i], >, 0);
}

static void
test_rematch(void)
{
  g_autoptr(CpSolver) solver = cp_solver_new();
  guint seen[N_SEEN] = {0};
  Trial trial = {solver, .options = cp_options_new(), .random = {1}, .seen = seen};

  trial.options->device = CP_DEVICE_CPU;
  trial.a = family_random(40, 0.15, FALSE, &trial.random);
  trial.b = family_damage(trial.a, 0, 0.2, &trial.random, NULL);

  g_autoptr(CpResult) previous =
      cp_solver_match(solver, trial.a, trial.b, trial.options, NULL, NULL, NULL);
  g_array_append_vals(trial.options->verdicts,
                      &(CpVerdict){0, previous->final.vertices->of_a[0], CP_VERDICT_FORBID}, 1);
  trial.previous = previous;
  trial_run(&trial);
  for (guint i = 0; i < trial.snapshots->len; i++)
    check_step(&trial, i);
  g_assert_cmpuint(seen[CP_SUM_SAMPLES] + seen[CP_SUM_SUPPORT], >, 0);
  trial_clear(&trial);
}

static void
test_no_such_step(void)
{
  static const CpQuestion questions[] = {
      {CP_PHASE_GASM, 1000},
      {CP_PHASE_GASM, 1, CP_ASK_VERTICES, 6},
      {CP_PHASE_GASM, 1, CP_ASK_EDGES},
      {CP_PHASE_GASM, 2, CP_ASK_EDGES, 1000},
      {CP_PHASE_REFINEMENT, 1000},
  };
  g_autoptr(CpSolver) solver = cp_solver_new();
  g_autoptr(CpGraph) graph = family_random(6, 0.4, FALSE, &(CpRandom){1});
  g_autoptr(CpOptions) options = cp_options_new();

  for (guint i = 0; i < G_N_ELEMENTS(questions); i++) {
    g_autoptr(GError) error = NULL;

    g_assert_null(cp_explain(solver, graph, graph, options, &questions[i], NULL, &error));
    g_assert_nonnull(error);
  }
}

static void
test_contest(void)
{
  static const double cells[3][3] = {{9, 8, 1}, {9, 2, 1}, {5, -INFINITY, 4}};
  g_autoptr(CpMatrix) scores = cp_matrix_new(3, 3, CP_DOUBLE, NULL);

  for (guint i = 0; i < 9; i++)
    cp_matrix_set(scores, i / 3, i % 3, cells[i / 3][i % 3]);

  g_autoptr(CpAssignment) assignment = cp_assignment_solve(scores, NULL, NULL);
  g_autoptr(CpContest) contest = cp_contest_new(scores, assignment->matching);
  g_assert_cmpuint(contest->contested, ==, 0);
  g_assert_cmpuint(contest->n_rivals, ==, 3);
  g_assert_cmpuint(contest->n_yielding, ==, 2);
  g_assert_cmpfloat(contest->wished, ==, 23);
  g_assert_cmpfloat(contest->greedy, ==, 15);
  g_assert_cmpfloat(contest->chosen, ==, 21);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/explain/terms-add-up", test_terms_add_up);
  g_test_add_func("/explain/rematch", test_rematch);
  g_test_add_func("/explain/no-such-step", test_no_such_step);
  g_test_add_func("/explain/contest", test_contest);
  return g_test_run();
}
