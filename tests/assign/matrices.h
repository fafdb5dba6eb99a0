/* Score matrices for the assignment's tests and benchmark, and a check of any solution. */
#pragma once

#include "cp-assignment.h"

/* NULL-terminated. */
char **matrix_kinds(void);
/* NULL for an unknown kind. Those named gasm-… are GASM's scores for a graph against a shuffled
 * copy that lost 5% of its edges, or none if the name ends in -copy. */
CpMatrix *matrix_generate(const char *kind, guint rows, guint columns, guint64 seed);

double assignment_total(const CpMatrix *scores, const CpAssignment *assignment);
/* How far the duals are from proving the matching the heaviest of its size: the worst of negative
 * regret, regret on a pair, and an unpaired line's dual above its side's least. Each is relative to
 * the duals involved if `own_scale`, else to the largest dual and score. */
double assignment_fault(const CpMatrix *scores, const CpAssignment *assignment, gboolean own_scale);
