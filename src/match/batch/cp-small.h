/* Matches small, sparse pairs, such as molecules. A thread or a work item takes a pair from start
 * to finish with the code in kernels/portable, since operations on one small matrix at a time cost
 * more to start than to do. The answer is the same to the last bit on every back end, in a batch or
 * alone, and whichever graph comes first. */
#pragma once

#include "cp-run.h"
#include "refine/cp-model.h"
#include "small/cp-graph-batch.h"

/* What can be told before the attributes are resolved, and all of it. */
gboolean cp_graphs_are_small(const CpGraph *a, const CpGraph *b, const CpOptions *options);
gboolean cp_problem_is_small(const CpProblem *problem);

typedef struct {
  const CpProblem *problem; /* its A is not after its B by cp_graph_compare() */
  guint a;                  /* their places in the batch */
  guint b;
  CpSmallAnswer answer;
  CpModel *model; /* only while it is being solved */
} CpSmallPair;

void cp_small_pack(CpGraphBatch *batch, const CpGraph *graph);

/* The memory that a pair takes on a back end, at most. */
gsize cp_small_measure(const CpGraph *a, const CpGraph *b);

/* Sets the answers of pairs with the same options, unless the back end stops. On the CPU it stays
 * on the calling thread. */
void cp_small_solve(CpBackend *backend, const CpGraphBatch *batch, CpSmallPair *pairs, guint count);

/* Sets the run's small answer, as a batch of one. */
gboolean cp_run_small(CpRun *run, GError **error);

void cp_small_answer_clear(CpSmallAnswer *answer);
