/* How sure each pair of an answer is.
 *
 * The model's own probability knows of ties and near ties, but trusts the model and the search. So
 * it is multiplied by a reliability: a logistic function of how far the pair, its neighbours and
 * the whole match stand above chance, and of whether rival candidates agree. Symmetry caps the
 * product. */
#pragma once

#include "cp-search.h"

/* What a pair's reliability is judged by. */
enum {
  CP_SIGN_CONSTANT,
  CP_SIGN_OWN_SURPLUS,   /* what the pair adds to the objective, beyond the luck of having many to
                            choose from */
  CP_SIGN_WHOLE_SURPLUS, /* the same for the whole match, for each pair */
  CP_SIGN_OWN_EDGES,     /* the share of its edges that are conserved */
  CP_SIGN_WHOLE_EDGES,
  CP_SIGN_AGREEMENT, /* the share of good rival candidates that agree with it */
  CP_SIGN_WHOLE_AGREEMENT,
  CP_SIGN_NEIGHBOURS, /* its neighbours' mean probability times agreement */
  CP_SIGN_NEAR_TWIN,  /* how little of its worth the best swap would lose, if it still seems sure */
  CP_SIGN_PROBABILITY,
  CP_N_SIGNS,
};

/* Starts the debug message that lists a vertex of A and its pair's signs. */
#define CP_SIGNS_PREFIX "signs of "

double cp_weigh_signs(const double *weights, const double *signs);

typedef struct {
  const CpCandidate *answer;
  const CpShortlist *probabilities;
  const GPtrArray *rivals; /* of CpCandidate; may be NULL */
  gboolean is_isomorphism;
} CpFindings;

/* Sets the confidence of each vertex of A, and the result's alternatives and `unrelated`. The
 * result's orbits must be set. */
void cp_assess(const CpFindings *findings, CpResult *result, GCancellable *cancellable);

/* Even odds among the partners that symmetry makes equal to those of a matching. */
CpShortlist *cp_spread_over_orbits(const CpMatching *matching, const guint *orbit_b);
