/* Watches GASM's iterations and says when to stop. docs/gasm.md explains the adaptive rule. */
#pragma once

#include "cp-problem.h"
#include "cp-result.h"
#include "cp-scores.h"

typedef struct {
  const CpProblem *problem;
  gboolean complement; /* the steps use it */
  CpTotals totals;     /* for the caller to fill */
  guint diameter;      /* CP_NONE until it is needed */

  guint iterations;
  double largest;  /* at least the largest score, and at most a few times a row's total */
  double resolved; /* the share of vertices told apart */
  guint most_classes;
  guint idle; /* iterations since more were told apart */
  CpStatus status;
} CpStopper;

CpStopper *cp_stopper_new(CpBackend *backend, const CpProblem *problem, gboolean complement);
void cp_stopper_free(CpStopper *stopper);

/* Looks at the totals of one more iteration, and returns whether it is the last. */
gboolean cp_stopper_observe(CpStopper *stopper);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpStopper, cp_stopper_free)
