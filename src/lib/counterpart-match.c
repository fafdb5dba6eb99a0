#include "counterpart-private.h"

#include <math.h>

ASSERT_SAME(COUNTERPART_PHASE_GASM, CP_PHASE_GASM);
ASSERT_SAME(COUNTERPART_PHASE_REFINEMENT, CP_PHASE_REFINEMENT);

struct CounterpartSnapshot {
  const CpSnapshot *inner;
};

struct CounterpartResult {
  CpResult *inner;
};

typedef struct {
  CounterpartWatcher watcher;
  gpointer data;
} Watch;

CounterpartSolver *
counterpart_solver_new(void)
{
  CounterpartSolver solver = {cp_solver_new(), cp_options_new()};

  return g_memdup2(&solver, sizeof solver);
}

void
counterpart_solver_free(CounterpartSolver *solver)
{
  if (!solver)
    return;
  cp_solver_free(solver->inner);
  cp_options_free(solver->defaults);
  g_free(solver);
}

static void
on_snapshot(CpSnapshot *snapshot, gpointer data)
{
  const Watch *watch = data;

  watch->watcher(&(CounterpartSnapshot){snapshot}, watch->data);
}

CounterpartResult *
counterpart_match(CounterpartSolver *solver, const CounterpartGraph *a, const CounterpartGraph *b,
                  const CounterpartOptions *options, CounterpartWatcher watcher, gpointer data,
                  GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail(solver && a && b, NULL);

  CpObserver observer = {.on_snapshot = on_snapshot, .data = &(Watch){watcher, data}};
  CounterpartResult result = {cp_solver_match(solver->inner, a->inner, b->inner,
                                              options_or_defaults(options, solver),
                                              watcher ? &observer : NULL, cancellable, error)};
  return result.inner ? g_memdup2(&result, sizeof result) : NULL;
}

CounterpartPhase
counterpart_snapshot_get_phase(const CounterpartSnapshot *snapshot)
{
  return (CounterpartPhase)snapshot->inner->phase;
}

guint
counterpart_snapshot_get_iteration(const CounterpartSnapshot *snapshot)
{
  return snapshot->inner->iteration;
}

double
counterpart_snapshot_get_resolved(const CounterpartSnapshot *snapshot)
{
  return snapshot->inner->resolved;
}

const guint *
counterpart_snapshot_get_best(const CounterpartSnapshot *snapshot)
{
  return snapshot->inner->best;
}

void
counterpart_result_free(CounterpartResult *result)
{
  if (result)
    cp_result_unref(result->inner);
  g_free(result);
}

guint
counterpart_result_get_partner_of_a(const CounterpartResult *result, guint a)
{
  g_return_val_if_fail(a < result->inner->pairs->n_a, CP_NONE);
  return result->inner->pairs->of_a[a];
}

guint
counterpart_result_get_partner_of_b(const CounterpartResult *result, guint b)
{
  g_return_val_if_fail(b < result->inner->pairs->n_b, CP_NONE);
  return result->inner->pairs->of_b[b];
}

double
counterpart_result_get_confidence(const CounterpartResult *result, guint a)
{
  g_return_val_if_fail(a < result->inner->pairs->n_a, NAN);
  return result->inner->confidence[a];
}

double
counterpart_result_get_score(const CounterpartResult *result, guint a, guint b)
{
  const CpResult *inner = result->inner;

  g_return_val_if_fail(a < inner->pairs->n_a && b < inner->pairs->n_b, NAN);
  if (inner->pairs->of_a[a] == b)
    return inner->score[a];
  return inner->scores ? cp_matrix_get(inner->scores, a, b) : NAN;
}

guint
counterpart_result_get_alternative(const CounterpartResult *result, guint vertex_of_a, guint index,
                                   double *probability)
{
  CpAlternative other = {.b = CP_NONE};

  g_return_val_if_fail(vertex_of_a < result->inner->a->n_vertices, CP_NONE);
  if (index < CP_N_ALTERNATIVES)
    other = result->inner->alternatives[(gsize)vertex_of_a * CP_N_ALTERNATIVES + index];
  if (probability)
    *probability = other.b == CP_NONE ? 0 : other.probability;
  return other.b;
}

guint
counterpart_result_get_edges_conserved(const CounterpartResult *result)
{
  return result->inner->final.edges_conserved;
}

double
counterpart_result_get_structural_quality(const CounterpartResult *result)
{
  return result->inner->final.structural_quality;
}

gboolean
counterpart_result_is_isomorphism(const CounterpartResult *result)
{
  return result->inner->isomorphic;
}

gboolean
counterpart_result_is_unrelated(const CounterpartResult *result)
{
  return result->inner->unrelated;
}

const char *
counterpart_result_get_device(const CounterpartResult *result)
{
  return result->inner->device;
}

const char *
counterpart_result_get_note(const CounterpartResult *result, guint index)
{
  return item_or_null(result->inner->notes, index);
}
