/* A matching that changes by swaps, and what each swap would do to the model's objective.
 *
 * Giving u the partner v hands u's old partner, if any, to v's old one. Only partners that would
 * conserve an edge are weighed, with any that the caller suggests, so a vertex costs its degree
 * squared, whatever the size of the graphs. */
#pragma once

#include "cp-model.h"

typedef struct {
  guint partner;
  float change; /* of the objective */
} CpSwap;

typedef struct CpSwaps CpSwaps;

/* Swaps are listed for the vertices of one side. Borrows the model, and changes the matching. */
CpSwaps *cp_swaps_new(const CpModel *model, CpMatching *matching, guint side);
void cp_swaps_free(CpSwaps *swaps);

/* To be called when the model or the matching was changed by other means. */
void cp_swaps_refresh(CpSwaps *swaps);

typedef struct {
  const guint *suggested; /* partners to weigh in any case; CP_NONE is skipped */
  guint n_suggested;
  guint reach; /* others are sought only if that reads no more entries of adjacency than this */
  float least; /* swaps that change the objective by no more than this are left out */
  guint most;  /* only so many of the best are listed; 0 for all */
} CpSwapQuery;

/* The swaps for u that the hard rules allow. The array lasts until the next call. */
const CpSwap *cp_swaps_list(CpSwaps *swaps, guint u, const CpSwapQuery *query, guint *n_swaps);

/* What the objective would lose without the pair of u, which must have one; the constant aside. */
float cp_swaps_get_worth(const CpSwaps *swaps, guint u);

/* Does nothing and returns FALSE if a hard rule forbids it. */
gboolean cp_swaps_apply(CpSwaps *swaps, guint u, guint v);

/* Entries of adjacency read so far: a measure of time that is the same on every machine. */
guint64 cp_swaps_get_work(const CpSwaps *swaps);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpSwaps, cp_swaps_free)
