/* What GASM's tests share. */
#pragma once

#include "cp-solver.h"
#include "families.h"

/* Adds PATH/cpu and PATH/opencl. The test gets options for GASM alone on that device. */
void add_device_test(const char *path, void (*test)(CpOptions *options));

/* These use one solver, so that kernels are built once. The first must succeed on its device. */
CpResult *solve(CpGraph *a, CpGraph *b, const CpOptions *options);
CpResult *try_solve(CpGraph *a, CpGraph *b, const CpOptions *options, const CpObserver *observer,
                    GCancellable *cancellable, GError **error);

/* Asserts that a match is refused with a message that fits a glob pattern. */
void assert_refused(CpGraph *a, CpGraph *b, const CpOptions *options, int code,
                    const char *pattern);

/* Adds a text attribute with one letter for each item; a space is a missing value. */
void add_letters(GPtrArray *attributes, const char *name, const char *letters);

/* The published algorithm in plain loops, with E and Y in full and without noise: the scores after
 * options->iterations, largest value 1, of the vertices or of the edges. */
CpMatrix *plain_gasm(CpGraph *a, CpGraph *b, const CpOptions *options);

void assert_matrices_equal(const CpMatrix *actual, const CpMatrix *expected, double tolerance);
