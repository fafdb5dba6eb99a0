/* GASM's step, with the edge scores substituted away:
 *
 *   undirected   X ← Q_A X Q_B       Q = R Rᵀ: A with its row sums on the diagonal
 *   directed     X ← (out_A out_Bᵀ + in_A in_Bᵀ) ∘ X + A X Bᵀ + Aᵀ X B
 *
 * It costs about (mA + nA) nB + (mB + nB) nA multiply-adds, twice over. */
#pragma once

#include "cp-product.h"

typedef struct {
  gboolean directed;
  CpOperator *forward[2];  /* Q, or the adjacency */
  CpOperator *backward[2]; /* its transpose, if directed */
  CpLowRank degrees;
  CpDense *next;
  CpDense *work;
} CpStep;

/* Whether the graphs are dense enough for their complements to be used. */
gboolean cp_step_wants_complement(const CpGraph *a, const CpGraph *b);

/* A, or 1 − A with its loops. */
CpSparse *cp_step_adjacency_new(const CpGraph *graph, gboolean complement);

CpStep *cp_step_new(CpBackend *backend, const CpGraph *a, const CpGraph *b, gboolean complement);
void cp_step_free(CpStep *step);

/* Also multiplies by a scale. It may exchange the matrix for another. */
void cp_step_apply(CpStep *step, CpDense **x, double scale);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpStep, cp_step_free)
