#include "cp-sweep.h"

#include "cp-error.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static gboolean
check_range(const CpRecipe *recipe, const CpSweepRange *range, GError **error)
{
  if (!cp_recipe_uses(recipe, range->knob))
    g_set_error(error, CP_ERROR, CP_ERROR_OPTIONS, _("“%s” has no effect on these graphs"),
                _(cp_knobs[range->knob].title));
  else if (range->from > range->to)
    g_set_error(error, CP_ERROR, CP_ERROR_OPTIONS, _("A sweep cannot run from %g down to %g"),
                range->from, range->to);
  else if (range->n_steps < 1 || range->n_steps > CP_SWEEP_MAX_STEPS || range->n_trials < 1 ||
           range->n_trials > CP_SWEEP_MAX_TRIALS)
    g_set_error(error, CP_ERROR, CP_ERROR_LIMIT, _("A sweep has 1 to %d steps and 1 to %d trials"),
                CP_SWEEP_MAX_STEPS, CP_SWEEP_MAX_TRIALS);
  else
    return TRUE;
  return FALSE;
}

/* Rounded to what a person would type, so that the printed value makes the same pair. */
static double
find_value(const CpSweepRange *range, guint step)
{
  double value = range->from + (range->to - range->from) * step / MAX(range->n_steps - 1, 1);

  return cp_knobs[range->knob].is_whole ? round(value) : round(value * 1e9) / 1e9;
}

gboolean
cp_sweep_init(CpSweep *sweep, const CpRecipe *recipe, const CpSweepRange *range, GError **error)
{
  CpRecipe turned = *recipe;

  if (!check_range(recipe, range, error))
    return FALSE;
  *sweep = (CpSweep){.recipe = *recipe, .knob = range->knob, .n_trials = range->n_trials};
  for (guint step = 0; step < range->n_steps; step++) {
    double value = turned.knobs[range->knob] = find_value(range, step);

    if (!cp_recipe_check(&turned, error))
      return FALSE;
    if (step == 0 || value != sweep->points[sweep->n_points - 1].value)
      sweep->points[sweep->n_points++].value = value;
  }
  return TRUE;
}

void
cp_options_use_values(CpOptions *options, const CpKnownPair *pair)
{
  if (!options->use_attributes || options->vertex_attributes->len + options->edge_attributes->len)
    return;
  cp_options_add_usual_attributes(options, pair->a, pair->b);
  if (pair->vertex_value)
    cp_attribute_use_append(options->vertex_attributes, pair->vertex_value, CP_KIND_AUTO, NAN);
  if (pair->edge_value)
    cp_attribute_use_append(options->edge_attributes, pair->edge_value, CP_KIND_AUTO, NAN);
}

/* Welford's update. */
static void
tally_add(CpTally *tally, double value, guint count)
{
  double deviation = value - tally->mean;

  tally->mean += deviation / count;
  tally->squares += deviation * (value - tally->mean);
}

static void
record(CpSweepPoint *point, CpMethod method, const CpOutcome *outcome, const GArray *truth)
{
  CpTally *tallies = point->tallies[method];

  tally_add(&tallies[CP_MEASURE_ACCURACY], cp_matching_accuracy(outcome->vertices, truth),
            point->n_trials);
  tally_add(&tallies[CP_MEASURE_QUALITY], outcome->structural_quality, point->n_trials);
}

static gboolean
run_trial(const CpSweep *sweep, CpSweepPoint *point, CpSolver *solver, const CpOptions *given,
          GCancellable *cancellable, GError **error)
{
  CpRecipe recipe = sweep->recipe;

  recipe.knobs[sweep->knob] = point->value;
  recipe.seed += point->n_trials;

  g_autoptr(CpKnownPair) pair = cp_recipe_make(&recipe, cancellable, error);
  if (!pair)
    return FALSE;

  g_autoptr(CpOptions) options = cp_options_copy(given);
  options->seed = recipe.seed;
  options->keep_scores = FALSE;
  cp_options_use_values(options, pair);

  g_autoptr(CpResult) result =
      cp_solver_match(solver, pair->a, pair->b, options, NULL, cancellable, error);
  if (!result)
    return FALSE;
  point->n_trials++;
  record(point, CP_METHOD_GASM, &result->gasm, pair->truth);
  record(point, CP_METHOD_REFINED, &result->final, pair->truth);
  return TRUE;
}

gboolean
cp_sweep_measure(CpSweep *sweep, CpSolver *solver, const CpOptions *options,
                 CpSweepProgress progress, gpointer data, GCancellable *cancellable, GError **error)
{
  sweep->method = options->method;
  while (sweep->n_done < sweep->n_trials * sweep->n_points) {
    CpSweepPoint *point = &sweep->points[sweep->n_done % sweep->n_points];

    if (!run_trial(sweep, point, solver, options, cancellable, error))
      return FALSE;
    sweep->n_done++;
    if (progress)
      progress(sweep, data);
  }
  return TRUE;
}

double
cp_sweep_point_get_error(const CpSweepPoint *point, CpMethod method, CpMeasure measure)
{
  double n = point->n_trials;

  return n > 1 ? sqrt(point->tallies[method][measure].squares / (n - 1) / n) : NAN;
}
