/* A one-to-one pairing of some of A's items with some of B's, and what it conserves. */
#pragma once

#include "cp-graph.h"

typedef struct {
  guint n_a;
  guint n_b;
  guint *of_a; /* each one's partner in B, or CP_NONE */
  guint *of_b;
} CpMatching;

typedef enum {
  CP_VERDICT_PIN,
  CP_VERDICT_FORBID,
  CP_VERDICT_NO_PARTNER, /* for whichever of a and b is not CP_NONE */
} CpVerdictKind;

/* A person's ruling on a pair. A list of pins also serves as a known truth. */
typedef struct {
  guint a;
  guint b;
  CpVerdictKind kind;
} CpVerdict;

/* Nothing is paired at first. */
CpMatching *cp_matching_new(guint n_a, guint n_b);
CpMatching *cp_matching_copy(const CpMatching *matching);
/* The same pairs, with B first. */
CpMatching *cp_matching_reverse(const CpMatching *matching);
void cp_matching_free(CpMatching *matching);

/* Leaves any earlier partners of a and b unpaired. */
void cp_matching_pair(CpMatching *matching, guint a, guint b);
guint cp_matching_count_pairs(const CpMatching *matching);

/* Pairs each edge of A with the edge of B that a matching of vertices carries it onto. */
CpMatching *cp_matching_carry_edges(const CpMatching *vertices, const CpGraph *a, const CpGraph *b);
guint cp_matching_count_conserved(const CpMatching *vertices, const CpGraph *a, const CpGraph *b);

/* Right pairs / rows of the truth, an array of CpVerdict; NAN if it has none. */
double cp_matching_accuracy(const CpMatching *matching, const GArray *truth);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpMatching, cp_matching_free)
