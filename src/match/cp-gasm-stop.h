/* Watches GASM's iterations on a back end, and applies the rule of portable/gasm-stop.h. */
#pragma once

#include "cp-portable.h"
#include "cp-problem.h"
#include "cp-result.h"
#include "cp-scores.h"

typedef struct {
  const CpProblem *problem;
  gboolean complement; /* the steps use it */
  CpTotals totals;     /* for the caller to fill */

  Course course;
  Census census;
  double resolved; /* the share of vertices told apart */
  CpStatus status;
} CpStopper;

StopRule cp_stop_rule_from_options(const CpOptions *options);

CpStopper *cp_stopper_new(CpBackend *backend, const CpProblem *problem, gboolean complement);
void cp_stopper_free(CpStopper *stopper);

/* Looks at the totals of one more iteration, and returns whether it is the last. */
gboolean cp_stopper_observe(CpStopper *stopper);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpStopper, cp_stopper_free)
