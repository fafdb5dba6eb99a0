/* Grows a matching outwards from a few pairs, always taking next the vertex whose best free partner
 * leads its second by the most. Where annealing freezes a lattice or a mirrored network into
 * patches that disagree, growth spreads one patch over all of it. */
#pragma once

#include "cp-model.h"

#include <gio/gio.h>

/* Extends the seeds as far as edges lead. Returns the work done, as cp_swaps_get_work() counts it.
 */
guint64 cp_grow(const CpModel *model, CpMatching *seeds, CpRandom *random,
                GCancellable *cancellable);

/* Up to so many pairs of a matching that hang together by conserved edges. */
CpMatching *cp_pick_patch(const CpModel *model, CpRandom *random, const CpMatching *matching,
                          guint size);
