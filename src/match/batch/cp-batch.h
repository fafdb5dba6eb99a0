/* Matches many pairs of graphs at once. Each pair gets the matching that cp_solver_match() gives
 * it. */
#pragma once

#include "cp-solver.h"

typedef struct {
  double similarity; /* see cp-likeness.h; NAN if the pair could not be matched */
  guint edges_conserved;
  GError *error; /* why it could not, such as a missing attribute; else NULL */
} CpLikeness;

typedef struct {
  gsize n_pairs;
  CpLikeness *pairs;
  char *device;
  GPtrArray *notes;      /* sentences for the user, such as why the CPU took over */
  double device_seconds; /* starting it and building the kernels */
} CpBatchResult;

/* Called on the caller's thread. */
typedef void (*CpBatchProgress)(gsize done, gsize total, gpointer data);

/* Each pair's source and target are indices into the graphs. The options hold no verdicts and no
 * outside matrices. A pair that cannot be matched has its own error; the call as a whole fails only
 * if it is cancelled or the device asked for does not exist. Progress may be NULL. */
CpBatchResult *cp_solver_match_batch(CpSolver *solver, const GPtrArray *graphs, const CpEdge *pairs,
                                     gsize n_pairs, const CpOptions *options,
                                     CpBatchProgress progress, gpointer data,
                                     GCancellable *cancellable, GError **error);
void cp_batch_result_free(CpBatchResult *result);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpBatchResult, cp_batch_result_free)
