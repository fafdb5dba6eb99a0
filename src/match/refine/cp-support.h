/* How strongly the edges support each pair of a soft assignment P. With A and B the two adjacency
 * matrices, and c(e, f) + 1 the model's likelihood ratio for two edges being one,
 *
 *   L = A log(1 + c P Bᵀ) + log(1 + c A P) Bᵀ        directed: plus the same with Aᵀ and Bᵀ
 *
 * In the first term each edge of u multiplies the likelihood of (u, v) by the chance that it is one
 * of v's; the second says the same from v's side. Edges with attributes are sorted into a few
 * groups, each with its own c, so that the work stays a handful of sparse products. */
#pragma once

#include "cp-model.h"
#include "cp-product.h"

typedef struct CpSupport CpSupport;

/* One group of a side's edges: 1 for each edge that belongs to it, and c for each edge of the other
 * side. Edges are the model's. */
typedef void (*CpGroupFunc)(guint side, const double *belongs, const double *c, gpointer data);
void cp_support_foreach_group(const CpModel *model, CpGroupFunc func, gpointer data);

/* The rows of P are the vertices of the model's smaller side. */
CpSupport *cp_support_new(CpBackend *backend, const CpModel *model);
void cp_support_free(CpSupport *support);

/* All three matrices have one shape. */
void cp_support_compute(const CpSupport *support, CpDense *out, const CpDense *p, CpDense *work);

/* Roughly the nanoseconds that one core spends on each cell of L. */
double cp_support_estimate_work(const CpModel *model);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpSupport, cp_support_free)
