/* Cuts through a dendrogram. Each takes O(n), and none parts merges of equal height or joins items
 * that no chain of links connects. */
#pragma once

#include "cp-linkage.h"

typedef struct {
  guint n_groups;
  guint *of_item;  /* groups are numbered from 0 in the order of their lowest items */
  guint n_merges;  /* below the cut */
  double height;   /* at which cp_groups_cut_at_height() gives the same groups */
  double lifetime; /* the gap between the merges on either side of the cut; 0 if a side has none */
} CpGroups;

/* In the middle of the largest gap between consecutive heights, the lowest of equal gaps. Where
 * there is no gap, as with two items or equal weights, the groups are the connected components. */
CpGroups *cp_groups_cut_at_lifetime(const CpLinkage *linkage);

/* Gives fewer groups if equal heights allow no such cut, and more if there are more components. */
CpGroups *cp_groups_cut_at_count(const CpLinkage *linkage, guint n_groups);

/* Makes the merges up to and including this height. INFINITY gives the connected components. */
CpGroups *cp_groups_cut_at_height(const CpLinkage *linkage, double height);

void cp_groups_free(CpGroups *groups);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpGroups, cp_groups_free)
