/* Every choice between ways of doing the same work. docs/gasm.md says how the thresholds were
 * measured. */
#pragma once

#include "cp-product.h"

CpForm cp_plan_product(const CpSparse *s);

/* The value that more than half of a row's cells hold, or 0. */
double cp_plan_common_value(const CpSparse *s, guint row);

/* Whether A Bᵀ is quicker with B made dense than as a product of two sparse matrices. */
gboolean cp_plan_densify(const CpSparse *b);

/* Whether a job repays starting a GPU. Its work is counted in multiply-adds of sparse products. */
gboolean cp_plan_gpu(double work);
