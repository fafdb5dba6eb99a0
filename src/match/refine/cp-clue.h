/* What one attribute says about a pair of items, as the logarithm of a likelihood ratio: how much
 * likelier the two values are in a true pair than in a random one.
 *
 *   0                                                     if either is missing
 *   a.equal                                               if they are equal
 *   max(floor, a.lift + b.lift − sharpness·(a.z − b.z)²)  otherwise
 *
 * A given ρ makes this GASM's factor over its mean. With an automatic ρ it is learned: a true pair
 * copies the value, or has correlated ranks (a Gaussian copula), or has independent values. */
#pragma once

#include "cp-factor.h"
#include "cp-soft.h"

/* From so many items on, clues are worth a thread each. */
#define CP_PARALLEL_ITEMS 2000

/* Indexes whatever exists once for each graph. */
enum {
  CP_A,
  CP_B,
};

/* Ranks are taken over both graphs' values, or within each graph when their units differ. */
typedef enum {
  CP_RANKS_POOLED,
  CP_RANKS_APART,
} CpRanks;

typedef struct {
  CpKind kind;
  gboolean learned;
  guint n[2];
  CpTrait *traits[2];
  float sharpness;
  float floor;
  float most;   /* no pair scores higher */
  float weight; /* below 1 for a measurable clue that partly repeats the edges' evidence */

  guint n_codes;
  float *frequency;    /* of each distinct value */
  float *normal[2][2]; /* [CpRanks][side]: each distinct value's rank as a normal score */
  CpRanks ranks;
  double copied; /* the shares of true pairs that copy, and that correlate */
  double correlated;
  double correlation;
} CpClue;

/* The ranks are only the first guess. */
CpClue *cp_clue_new(const CpFactor *factor, CpRanks ranks, float weight);
CpClue *cp_clue_copy(const CpClue *clue);
void cp_clue_free(CpClue *clue);

/* Learns from pairs taken to be true: sources are items of A, targets items of B. */
void cp_clue_fit(CpClue *clue, const CpEdge *pairs, guint n_pairs);

/* An item's rank within its own graph as a normal score; 0 for categories and missing values. */
float cp_clue_rank(const CpClue *clue, guint side, guint item);

static inline float
cp_clue_get(const CpClue *clue, guint item_a, guint item_b)
{
  return cp_trait_compare(clue->traits[CP_A][item_a], clue->traits[CP_B][item_b], clue->sharpness,
                          clue->floor);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpClue, cp_clue_free)
