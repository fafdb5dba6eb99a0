/* Measures how well generated pairs are matched while one knob of their recipe turns. */
#pragma once

#include "cp-recipe.h"
#include "cp-solver.h"

/* docs/experiments.md lists the same figures. */
#define CP_SWEEP_MAX_STEPS 200
#define CP_SWEEP_MAX_TRIALS 100000

typedef enum {
  CP_MEASURE_ACCURACY,
  CP_MEASURE_QUALITY, /* structural quality */
  CP_N_MEASURES,
} CpMeasure;

typedef struct {
  double mean;
  double squares; /* the sum of squared deviations from the mean */
} CpTally;

typedef struct {
  double value; /* of the knob */
  guint n_trials;
  CpTally tallies[CP_METHOD_GASM + 1][CP_N_MEASURES];
} CpSweepPoint;

/* Copied by value. */
typedef struct {
  CpRecipe recipe;
  CpKnob knob;
  CpMethod method; /* with CP_METHOD_GASM, nothing is refined */
  guint n_trials;  /* wanted at each point */
  guint n_done;    /* over all points */
  guint n_points;
  CpSweepPoint points[CP_SWEEP_MAX_STEPS];
} CpSweep;

typedef struct {
  CpKnob knob;
  double from;
  double to;
  guint n_steps; /* evenly spaced; whole numbers are rounded, and taken once */
  guint n_trials;
} CpSweepRange;

typedef void (*CpSweepProgress)(const CpSweep *sweep, gpointer data);

/* Checks the range, and the recipe at each point. Quick. */
gboolean cp_sweep_init(CpSweep *sweep, const CpRecipe *recipe, const CpSweepRange *range,
                       GError **error);

/* Trial t has the recipe's seed plus t, and visits every point before the next trial begins, so a
 * sweep that is cancelled holds whole curves. Progress, which may be NULL, follows each match. */
gboolean cp_sweep_measure(CpSweep *sweep, CpSolver *solver, const CpOptions *options,
                          CpSweepProgress progress, gpointer data, GCancellable *cancellable,
                          GError **error);

/* Of the mean; NAN with fewer than two trials. */
double cp_sweep_point_get_error(const CpSweepPoint *point, CpMethod method, CpMeasure measure);

/* Names the attributes that the recipe added, beside the usual ones, unless some are named. */
void cp_options_use_values(CpOptions *options, const CpKnownPair *pair);
