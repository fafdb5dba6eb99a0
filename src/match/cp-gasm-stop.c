#include "cp-gasm-stop.h"

#include "cp-compare.h"
#include "cp-diameter.h"
#include "cp-gasm-step.h"

#include <stdlib.h>

#define SAMPLED_SOURCES 256

StopRule
cp_stop_rule_from_options(const CpOptions *options)
{
  return (StopRule){
      .noise = options->noise,
      .patience = options->patience,
      .exact_iterations = options->iterations,
      .most_iterations = options->max_iterations,
      .by_diameter = options->convergence == CP_CONVERGENCE_DIAMETER,
      .before_refinement = options->method == CP_METHOD_REFINED,
  };
}

CpStopper *
cp_stopper_new(CpBackend *backend, const CpProblem *problem, gboolean complement)
{
  CpStopper *stopper = g_new(CpStopper, 1);
  guint count = MAX(problem->a->n_vertices, problem->b->n_vertices);
  g_autofree double *weights = g_new(double, count);

  for (guint i = 0; i < count; i++)
    weights[i] = signature_weight(i);
  *stopper = (CpStopper){
      .problem = problem,
      .complement = complement,
      .totals = {cp_buffer_new_reals(backend, count, weights, CP_DOUBLE), g_new(double, count + 1),
                 g_new(double, count + 1)},
      .course = {(double)problem->a->n_vertices * problem->b->n_vertices, UNKNOWN_DIAMETER},
  };
  return stopper;
}

void
cp_stopper_free(CpStopper *stopper)
{
  cp_buffer_free(stopper->totals.weights);
  g_free(stopper->totals.rows);
  g_free(stopper->totals.columns);
  g_free(stopper);
}

static void
count_side(CpStopper *stopper, double *signatures, guint count)
{
  qsort(signatures, count, sizeof *signatures, cp_compare_doubles);
  count_classes(&stopper->census, signatures, count, stopper->problem->options->noise);
}

/* The smaller of the two. The paper's rule takes the graphs as given, and all their vertices. */
static guint
find_diameter(const CpStopper *stopper)
{
  const CpProblem *problem = stopper->problem;
  gboolean exact = problem->options->convergence == CP_CONVERGENCE_DIAMETER;
  guint least = G_MAXUINT;

  for (guint side = 0; side < 2; side++) {
    g_autoptr(CpSparse) adjacency =
        cp_step_adjacency_new(side == 0 ? problem->a : problem->b, stopper->complement && !exact);
    guint diameter = cp_diameter(adjacency, exact ? G_MAXUINT : SAMPLED_SOURCES,
                                 stopper->totals.weights->backend->cancellable);

    least = MIN(least, diameter);
  }
  return least;
}

gboolean
cp_stopper_observe(CpStopper *stopper)
{
  const CpProblem *problem = stopper->problem;
  StopRule rule = cp_stop_rule_from_options(problem->options);
  Census *census = &stopper->census;
  Ruling ruling = STOP_CONVERGED;

  *census = (Census){.smallest = INFINITY};
  count_side(stopper, stopper->totals.rows, problem->a->n_vertices);
  count_side(stopper, stopper->totals.columns, problem->b->n_vertices);
  count_iteration(&rule, &stopper->course, census);
  stopper->resolved = census->vertices > 0 ? (double)census->classes / census->vertices : 0;

  while (problem->options->use_structure &&
         (ruling = rule_on_stopping(&rule, &stopper->course, census)) == NEED_DIAMETER)
    stopper->course.diameter = find_diameter(stopper);
  stopper->status = ruling == STOP_CONVERGED     ? CP_STATUS_CONVERGED
                    : ruling == STOP_AT_DIAMETER ? CP_STATUS_DIAMETER
                                                 : CP_STATUS_LIMIT;
  return ruling != GO_ON;
}
