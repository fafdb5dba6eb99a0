/* Finds the vertices of a match that compete for the same partners, by single linkage on the sparse
 * graph that joins each vertex to its best candidates. */
#pragma once

#include "cp-frame.h"

/* A group's number, below n_a + n_b, for each vertex of A and then for each of B. Partners share a
 * group. The candidates are the result's or, if it is NULL, those of the frame's snapshot. */
guint *cp_find_rivals(const CpResult *result, const CpFrame *frame);
