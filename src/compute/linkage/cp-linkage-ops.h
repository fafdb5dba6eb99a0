/* What a back end does for Borůvka's method: the part of a round that reads every link. */
#pragma once

#include "cp-backend.h"

/* Weighted links between items, each listed at both of its ends. A weight that is NAN or +∞ is no
 * link. Either the matrix is set, or the three buffers, which are compressed rows. */
typedef struct {
  guint n_items;
  CpDense *matrix; /* of doubles */
  CpBuffer *start;
  CpBuffer *neighbour;
  CpBuffer *weight; /* doubles */
} CpLinks;

struct CpLinkageOps {
  /* nearest[u] ← the item outside u's component with the lightest link to u, the lowest of equals,
   * or CP_NONE; lightest[u] ← that link's weight, a double.
   *
   * Components only grow, so both must come in as the last round left them, or with nearest[u] = u:
   * an item whose nearest is CP_NONE, or still outside, keeps it. */
  void (*find_lightest)(const CpLinks *links, const CpBuffer *component, CpBuffer *nearest,
                        CpBuffer *lightest);
};

extern const struct CpLinkageOps cp_cpu_linkage_ops;
extern const struct CpLinkageOps cp_opencl_linkage_ops;
