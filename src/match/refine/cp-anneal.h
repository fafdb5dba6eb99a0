/* Deterministic annealing of a soft assignment P, after Gold and Rangarajan's graduated assignment.
 * While β rises geometrically, each round does
 *
 *   P ← (1 − d) P + d · sinkhorn(exp(β L(P) / 2 + affinity))
 *
 * with the support L of cp-support.h. The smaller graph's rows sum to 1, and a slack row of
 * constant score fills the columns up to 1. A round costs the cells times the mean degree. */
#pragma once

#include "cp-run.h"
#include "cp-shortlist.h"

typedef struct {
  guint rounds; /* from the first β to the last; more follow while P stays diffuse */
  double first_beta;
  double last_beta;
  double noise; /* added to the affinities, uniform up to this */
  guint32 seed;
  const CpMatching *biased; /* pairs whose affinity is raised by the bias; or NULL */
  double bias;
  gboolean watched; /* whether each round makes a snapshot */
} CpSchedule;

/* Holds the matrices, for one annealing after another. */
typedef struct CpAnnealer CpAnnealer;

CpAnnealer *cp_annealer_new(CpRun *run, guint side);
void cp_annealer_free(CpAnnealer *annealer);

/* Returns the peaks of the last P. */
CpShortlist *cp_annealer_run(CpAnnealer *annealer, const CpModel *model,
                             const CpSchedule *schedule);

/* Roughly the nanoseconds that one core spends on a round. */
double cp_anneal_estimate_work(const CpModel *model);

/* A shortlist as a matrix of A's vertices by B's, with forbidden cells at −INFINITY. */
CpDense *cp_run_spread(CpRun *run, const CpShortlist *shortlist);

/* Adds such a matrix to the timeline as the next round of refinement. */
void cp_run_show(CpRun *run, const CpDense *p);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpAnnealer, cp_annealer_free)
