/* Which vertices of a problem are interchangeable, and whether its graphs are one and the same. */
#pragma once

#include "cp-problem.h"

/* Fills in each vertex's lowest-numbered equal under the maps that keep the edges, the attributes
 * used, the outside similarities and the verdicts. Returns an isomorphism that keeps the edges and
 * the attributes and obeys the hard rules, or NULL if there is none. */
CpMatching *cp_find_symmetries(const CpProblem *problem, guint *orbit_a, guint *orbit_b,
                               GCancellable *cancellable);

/* One that need keep only the edges and the hard rules; or NULL. */
CpMatching *cp_find_bare_isomorphism(const CpProblem *problem, GCancellable *cancellable);

/* Whether a matching pairs every vertex and keeps the edges and the attributes used. */
gboolean cp_is_isomorphism(const CpProblem *problem, const CpMatching *matching);
