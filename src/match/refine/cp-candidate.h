/* A matching that may be the answer, with the model fitted to it. */
#pragma once

#include "cp-shortlist.h"

#include <gio/gio.h>

typedef struct {
  CpMatching *matching;
  CpModel *model;     /* fitted to it */
  CpShortlist *hints; /* other partners that its proposal had in mind; or NULL */
  double objective;
  double merit;         /* by which candidates are ranked */
  gboolean independent; /* it owes nothing to an earlier candidate */
} CpCandidate;

/* Takes the matching and the hints, and fits a copy of the model. */
CpCandidate *cp_candidate_new(const CpModel *model, CpMatching *matching, CpShortlist *hints);
void cp_candidate_free(CpCandidate *candidate);

/* The number of edges that it fails to conserve in the graph that has fewer. */
guint cp_candidate_count_lost(const CpCandidate *candidate);

/* What a matching that loses no edge has in merit beyond its objective. */
double cp_favour_whole(const CpModel *model);

/* Climbs to a peak of the objective, learning on the way, and sets the merit. If that took less
 * work than is cheap, it also samples its way to nearby peaks. Work is as cp_swaps_get_work()
 * counts it. */
guint64 cp_candidate_settle(CpCandidate *candidate, guint64 cheap, guint64 seed,
                            GCancellable *cancellable);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpCandidate, cp_candidate_free)
