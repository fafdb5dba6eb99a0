/* Standard graphs. Nothing here checks its arguments: cp-recipe.h does that for what users ask. */
#pragma once

#include "cp-graph.h"
#include "cp-random.h"

#include <gio/gio.h>

CpGraph *cp_family_path(guint n, gboolean directed);
CpGraph *cp_family_cycle(guint n, gboolean directed);
CpGraph *cp_family_binary_tree(guint depth, gboolean directed);
CpGraph *cp_family_branched_star(guint branches, guint length, gboolean directed);
CpGraph *cp_family_circular_ladder(guint rungs, gboolean directed);
CpGraph *cp_family_grid(guint width, guint height, gboolean directed);
CpGraph *cp_family_hypercube(guint dimension, gboolean directed);

/* Erdős and Rényi's G(n, p), without loops, in time proportional to its edges. */
CpGraph *cp_family_random(guint n, double probability, gboolean directed, CpRandom *random);
CpGraph *cp_family_random_tree(guint n, gboolean directed, CpRandom *random);

/* Barabási and Albert's: each new vertex joins older ones in proportion to their degrees. */
CpGraph *cp_family_scale_free(guint n, guint edges_per_vertex, gboolean directed, CpRandom *random);

/* Needs degree < n, and n × degree even. When cancelled, it is only less well mixed. */
CpGraph *cp_family_regular(guint n, guint degree, gboolean directed, CpRandom *random,
                           GCancellable *cancellable);
