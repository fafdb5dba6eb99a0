#pragma once

#include "cp-evidence.h"

/* The ends of an edge that an incidence matrix holds. */
typedef enum {
  CP_END_BOTH, /* R; a loop counts once */
  CP_END_SOURCE,
  CP_END_TARGET,
} CpEnd;

/* The terms of a sum over ends are R alone for an undirected graph, else S and T. */
static inline CpEnd
cp_first_end(const CpGraph *graph)
{
  return graph->directed ? CP_END_SOURCE : CP_END_BOTH;
}

static inline CpEnd
cp_last_end(const CpGraph *graph)
{
  return graph->directed ? CP_END_TARGET : CP_END_BOTH;
}

/* Vertices by edges. */
CpSparse *cp_incidence_new(const CpGraph *graph, CpEnd end);

/* out ← R_A E R_Bᵀ, or S_A E S_Bᵀ + T_A E T_Bᵀ, without ever holding E. */
void cp_edge_sums(CpDense *out, const CpProblem *problem);
