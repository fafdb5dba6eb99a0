/* A problem's attributes, outside matrices and hard rules, laid out on a back end. */
#pragma once

#include "cp-problem.h"
#include "cp-scores.h"

/* V, or E for edges, to use with cp_scores_fill(). An outside matrix is scaled to a largest value
 * of 1, and its unknown cells take its mean. */
CpSimilarity *cp_similarity_new(CpBackend *backend, const CpProblem *problem, gboolean of_edges);
void cp_similarity_free(CpSimilarity *similarity);

/* The mask of the pairs of vertices that a hard rule forbids; NULL if there are no rules. */
CpBuffer *cp_forbidden_mask_new(CpBackend *backend, const CpProblem *problem);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpSimilarity, cp_similarity_free)
