/* Seeks one graph whole inside the other by backtracking: a pairing that conserves every edge of
 * the pattern. The problem is NP-complete, so the search is bounded, and starts afresh in another
 * order whenever it has used a share of its work. */
#pragma once

#include "cp-model.h"

#include <gio/gio.h>

/* The side that could lie inside the other, by its numbers of vertices and edges, or CP_NONE. */
guint cp_embed_find_pattern(const CpModel *model);

/* Pairs the pattern's vertices that have edges, trying the model's favourites first; NULL if it
 * finds no way. If induced, the pattern's missing edges must be missing in the host too. */
CpMatching *cp_embed(const CpModel *model, guint pattern, gboolean induced, guint64 work,
                     CpRandom *random, GCancellable *cancellable);
