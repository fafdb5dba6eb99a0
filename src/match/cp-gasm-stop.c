/* A vertex's signature is its row or column of X, weighted at random and summed. Two vertices are
 * told apart when their signatures differ by more than the noise can explain. Closer than that they
 * are tied, and the tie is live while the noise can still decide it in spite of rounding. */
#include "cp-gasm-stop.h"

#include "cp-diameter.h"
#include "cp-gasm-step.h"

#include <math.h>
#include <stdlib.h>

/* Relative differences between signatures. */
#define ROUNDING 1e-14
#define LEAST_TOLERANCE 1e-12
#define MOST_TOLERANCE 1e-6
/* Signatures this far below the largest are about to underflow. */
#define FAINTEST 1e-200

/* A gap g between the signatures of two of n vertices, made by noise η, changes the assignment's
 * total by about n g² / η of a score. Below this share, rounding starts to decide instead. */
#define LEAST_EFFECT 3e-14

/* By this iteration, rounding has begun to swallow the noise between close neighbours. */
#define LOCAL_HORIZON 12
#define SHORT_EXTENSION 3 /* iterations past the diameter, before that horizon */
/* Cell updates after which ties are left as they are, and only gains of some share of the vertices
 * count. Refinement settles the rest better, so GASM gives way to it much sooner. */
#define BUDGET 2e9
#define BUDGET_BEFORE_REFINEMENT 5e6
#define LARGE_GAIN 0.01
#define SAMPLED_SOURCES 256

typedef struct {
  guint vertices; /* with any score */
  guint classes;
  guint live_ties;   /* between vertices next to each other in their class */
  gboolean any_live; /* between a class's extremes */
  double smallest;
  double largest;
} Census;

CpStopper *
cp_stopper_new(CpBackend *backend, const CpProblem *problem, gboolean complement)
{
  CpStopper *stopper = g_new(CpStopper, 1);
  guint count = MAX(problem->a->n_vertices, problem->b->n_vertices);
  g_autofree double *weights = g_new(double, count);
  CpRandom random = {0};

  for (guint i = 0; i < count; i++)
    weights[i] = 1 + cp_random_uniform(&random);
  *stopper = (CpStopper){
      .problem = problem,
      .complement = complement,
      .totals = {cp_buffer_new_reals(backend, count, weights, CP_DOUBLE), g_new(double, count + 1),
                 g_new(double, count + 1)},
      .diameter = CP_NONE,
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

static int
compare_doubles(const void *first, const void *second)
{
  return (*(const double *)first > *(const double *)second) -
         (*(const double *)first < *(const double *)second);
}

static void
count_classes(Census *census, double *signatures, gsize count, double noise)
{
  double tolerance = CLAMP(noise, LEAST_TOLERANCE, MOST_TOLERANCE);
  double live = MAX(sqrt(LEAST_EFFECT * noise / (double)MAX(count, 1)), ROUNDING);

  qsort(signatures, count, sizeof *signatures, compare_doubles);
  for (gsize first = 0, end = 1; first < count; first = end++) {
    if (signatures[first] <= 0)
      continue;
    for (; end < count && signatures[end] <= signatures[end - 1] * (1 + tolerance); end++)
      census->live_ties += signatures[end] > signatures[end - 1] * (1 + live);
    census->any_live |= signatures[end - 1] > signatures[first] * (1 + live);
    census->vertices += end - first;
    census->classes++;
    census->smallest = MIN(census->smallest, signatures[first]);
    census->largest = MAX(census->largest, signatures[end - 1]);
  }
}

static Census
take_census(CpStopper *stopper)
{
  const CpProblem *problem = stopper->problem;
  Census census = {.smallest = INFINITY};

  count_classes(&census, stopper->totals.rows, problem->a->n_vertices, problem->options->noise);
  count_classes(&census, stopper->totals.columns, problem->b->n_vertices, problem->options->noise);
  return census;
}

/* The smaller of the two. The paper's rule takes the graphs as given, and all their vertices. */
static guint
get_diameter(CpStopper *stopper)
{
  const CpProblem *problem = stopper->problem;
  gboolean exact = problem->options->convergence == CP_CONVERGENCE_DIAMETER;

  if (stopper->diameter != CP_NONE)
    return stopper->diameter;
  for (guint side = 0; side < 2; side++) {
    g_autoptr(CpSparse) adjacency =
        cp_step_adjacency_new(side == 0 ? problem->a : problem->b, stopper->complement && !exact);
    guint diameter = cp_diameter(adjacency, exact ? G_MAXUINT : SAMPLED_SOURCES,
                                 stopper->totals.weights->backend->cancellable);

    stopper->diameter = MIN(stopper->diameter, diameter);
  }
  return stopper->diameter;
}

static gboolean
is_over_budget(const CpStopper *stopper)
{
  const CpProblem *problem = stopper->problem;
  double updates = (double)stopper->iterations * problem->a->n_vertices * problem->b->n_vertices;

  if (problem->options->method == CP_METHOD_REFINED)
    return updates > BUDGET_BEFORE_REFINEMENT;
  return updates > BUDGET && stopper->iterations >= LOCAL_HORIZON;
}

/* Noise decides between symmetric vertices, and its decisions agree with each other only as far as
 * it has spread. Once most ties have sunk into rounding, going past the diameter does harm. */
static gboolean
noise_should_spread(CpStopper *stopper, const Census *census)
{
  if (!census->any_live || is_over_budget(stopper))
    return FALSE;

  guint diameter = get_diameter(stopper);
  gboolean most_live = 2 * census->live_ties > census->vertices - census->classes;
  return stopper->iterations < MIN(diameter + SHORT_EXTENSION, LOCAL_HORIZON) ||
         stopper->iterations < diameter + (most_live ? diameter / 4 : 0);
}

static gboolean
has_converged(CpStopper *stopper, const Census *census)
{
  guint patience = stopper->problem->options->patience;

  if (census->vertices == 0 || census->smallest < FAINTEST * census->largest)
    return TRUE;
  if (census->classes == census->vertices)
    return stopper->iterations > patience;
  return stopper->idle >= MAX(patience, 1) && !noise_should_spread(stopper, census);
}

gboolean
cp_stopper_observe(CpStopper *stopper)
{
  const CpOptions *options = stopper->problem->options;
  Census census = take_census(stopper);
  gboolean done = FALSE;

  stopper->iterations++;
  stopper->largest = census.largest;
  stopper->resolved = census.vertices > 0 ? (double)census.classes / census.vertices : 0;

  double least_gain = is_over_budget(stopper) ? LARGE_GAIN * census.vertices : 0;
  stopper->idle = census.classes > stopper->most_classes + least_gain ? 0 : stopper->idle + 1;
  stopper->most_classes = MAX(stopper->most_classes, census.classes);

  stopper->status = CP_STATUS_CONVERGED;
  if (!options->use_structure)
    return TRUE;
  if (options->iterations == 0 && options->convergence == CP_CONVERGENCE_DIAMETER) {
    stopper->status = CP_STATUS_DIAMETER;
    done = stopper->iterations >= get_diameter(stopper);
  } else if (options->iterations == 0) {
    done = has_converged(stopper, &census);
  }
  if (done)
    return TRUE;
  stopper->status = CP_STATUS_LIMIT;
  return stopper->iterations == options->iterations ||
         stopper->iterations == options->max_iterations;
}
