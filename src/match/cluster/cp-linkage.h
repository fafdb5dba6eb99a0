/* Single linkage: a minimum spanning forest, read as a dendrogram. A weight is a distance, and one
 * that is NAN or +∞ is no link. Equal weights are ordered by their items, so every back end finds
 * the same forest. */
#pragma once

#include "cp-solver.h"

typedef struct {
  guint a;
  guint b;
  double weight;
} CpLink;

/* Nodes are numbered as in scipy: the items, then n_items + k for merge k. */
typedef struct {
  CpLink link; /* with a < b; its weight is the merge's height */
  guint left;  /* the node that holds the lower item, and comes first in the order */
  guint right;
  guint size; /* items below it */
} CpMerge;

/* Read-only. */
typedef struct {
  guint n_items;
  guint n_merges;  /* n_items less the number of connected components */
  CpMerge *merges; /* lowest first */
  guint *order;    /* the items as leaves; any cut's groups are runs in it */
  double weight;   /* of the whole forest */
  char *device;
  char *note; /* why the CPU took over, or NULL */
} CpLinkage;

/* The device is a choice from cp-device.h. CP_DEVICE_AUTO is the CPU, which is done before a GPU
 * has the links, and for which the solver may be NULL. They fail only if cancelled, or if the
 * device asked for does not exist. */

/* Loops and repeated links do no harm. */
CpLinkage *cp_linkage_new_sparse(CpSolver *solver, int device, guint n_items, const CpLink *links,
                                 guint n_links, GCancellable *cancellable, GError **error);
/* A symmetric matrix of doubles; its diagonal is ignored. */
CpLinkage *cp_linkage_new_dense(CpSolver *solver, int device, CpMatrix *distances,
                                GCancellable *cancellable, GError **error);

void cp_linkage_free(CpLinkage *linkage);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpLinkage, cp_linkage_free)
