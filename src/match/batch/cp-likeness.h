/* How alike a matching shows two graphs to be:
 *
 *   (shared / (vertices and edges of A + those of B − shared))⁴
 *
 * Each pair of vertices and each conserved edge adds to what is shared: 1 if its attributes are
 * equal, else the product of their factors. */
#pragma once

#include "cp-problem.h"

/* The highest similarity of graphs that differ, which six decimals still show to be below 1. */
#define CP_NEARLY_ALIKE 0.999999

double cp_measure_similarity(const CpProblem *problem, const CpMatching *vertices,
                             guint *edges_conserved);
