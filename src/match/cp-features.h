/* A factor as a product of two sparse matrices, items by features, none of them negative:
 *
 *   factor(i, j) = Σ_r a(i, r) b(j, r)      within 1e-12
 *
 * Sums of a factor over many pairs then cost only as much as the items. */
#pragma once

#include "cp-factor.h"
#include "cp-sparse.h"

void cp_features_expand(const CpFactor *factor, CpSparse **a, CpSparse **b);

/* The factor's mean over the pairs with both values, or 1 if there are none. */
double cp_features_mean(const CpFactor *factor);
