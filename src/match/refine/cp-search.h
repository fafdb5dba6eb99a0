/* Looks for the likeliest matching. Annealing, growth and exact searches each propose one; swaps
 * and learning settle it, and it is judged by the model fitted to it. Proposals go on until one is
 * beyond doubt or a budget is spent. The budget counts work, not time, so the answer does not
 * depend on the machine's speed. */
#pragma once

#include "cp-candidate.h"
#include "cp-run.h"

/* Starts from GASM's answer and, unless NULL, a known one such as an isomorphism. Returns the
 * candidates, the best first. */
GPtrArray *cp_search(CpRun *run, const CpModel *model, const CpMatching *known);

/* Starts from an earlier answer, made to obey the hard rules, and takes its likely pairs as hints.
 * It searches in earnest only if the verdicts have upset that answer. */
GPtrArray *cp_search_again(CpRun *run, const CpModel *model, const CpMatching *start,
                           CpShortlist *hints, gboolean upset);
