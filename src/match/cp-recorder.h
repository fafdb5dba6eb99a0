/* Turns a run's matrices into snapshots for its observer. */
#pragma once

#include "cp-scores.h"
#include "cp-snapshot.h"

typedef struct CpRecorder CpRecorder;

/* The observer and the mask of forbidden cells are borrowed, and either may be NULL. */
CpRecorder *cp_recorder_new(const CpObserver *observer, const CpBuffer *forbidden);
void cp_recorder_free(CpRecorder *recorder);

gboolean cp_recorder_is_watched(const CpRecorder *recorder);

/* X is float or double, none of it negative unless forbidden. GASM's scores are scaled to a largest
 * value of 1, refinement's only if they exceed it. A resolved of NAN stands for the mean of the
 * rows' best scores. Free without an observer; a failure sticks to X's back end. */
void cp_recorder_emit(CpRecorder *recorder, CpPhase phase, guint iteration, double resolved,
                      const CpDense *x);

/* The two halves of the above, for a caller that needs totals of X from the same pass. They are
 * taken with or without an observer, and may be NULL. The latest survey is the one published. */
void cp_recorder_survey(CpRecorder *recorder, const CpDense *x, const CpTotals *totals);
void cp_recorder_publish(CpRecorder *recorder, CpPhase phase, guint iteration, double resolved,
                         const CpDense *x);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpRecorder, cp_recorder_free)
