/* Improves and samples a matching by swaps, vertex after vertex.
 *
 * Sampling picks among a vertex's swaps in proportion to exp(objective), so the time that a pair
 * lasts estimates its probability under the model. A vertex with no plausible swap sleeps until its
 * neighbourhood changes. */
#pragma once

#include "cp-shortlist.h"
#include "cp-swaps.h"

#include <gio/gio.h>

typedef struct {
  CpModel *model; /* these three are borrowed */
  CpMatching *matching;
  const CpShortlist *hints; /* partners worth weighing; may be NULL */
  CpSwaps *swaps;
  guint side;
  guint8 *awake;
  CpShortlist *rivals; /* plausible partners met so far */
  float margin;
  CpRandom random;
  GCancellable *cancellable;
} CpChain;

CpChain *cp_chain_new(CpModel *model, CpMatching *matching, const CpShortlist *hints, guint64 seed,
                      GCancellable *cancellable);
void cp_chain_free(CpChain *chain);

/* Fits the model to the matching as it stands. */
void cp_chain_learn(CpChain *chain);

/* One sweep that weighs more swaps of the vertices with many edges than the others do. */
void cp_chain_look_far(CpChain *chain);

/* Swaps until none improves the objective by more than a margin. */
void cp_chain_climb(CpChain *chain, float margin);

/* Samples for some sweeps, or fewer if they exceed the work allowed. Returns the pairs'
 * probabilities. */
CpShortlist *cp_chain_sample(CpChain *chain, guint sweeps, guint64 work);

/* Each pair's probability against its own swaps, the rest of the matching held still. */
CpShortlist *cp_chain_weigh(CpChain *chain);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpChain, cp_chain_free)
