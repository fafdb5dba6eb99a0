/* Looks for the likeliest matching. Annealing, growth and exact searches each propose one; swaps
 * and learning settle it, and it is judged by the model fitted to it. Proposals go on until one is
 * beyond doubt or a budget is spent. The budget counts work, not time, so the answer does not
 * depend on the machine. */
#pragma once

#include "cp-run.h"
#include "cp-shortlist.h"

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

/* Starts from GASM's answer and, unless NULL, an isomorphism. Returns the candidates, the best
 * first. */
GPtrArray *cp_search(CpRun *run, const CpModel *model, const CpMatching *isomorphism);

/* Starts from an earlier answer, made to obey the hard rules, and takes its likely pairs as hints.
 * It searches in earnest only if the verdicts have upset that answer. */
GPtrArray *cp_search_again(CpRun *run, const CpModel *model, const CpMatching *start,
                           CpShortlist *hints, gboolean upset);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpCandidate, cp_candidate_free)
