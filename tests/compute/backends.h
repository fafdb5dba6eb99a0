/* Runs a test on each back end. */
#pragma once

#include "cp-backend.h"
#include "cp-random.h"

/* Adds PATH/cpu and PATH/opencl; the second skips where there is no device. */
void add_backend_test(const char *path, void (*test)(CpBackend *backend));

/* Cells uniform in [0, 1); the padding is NAN, which must never reach a result. */
CpMatrix *random_matrix(gsize rows, gsize columns, CpPrecision precision, CpRandom *random);
/* A copy of its own on the back end. */
CpDense *upload_copy(CpBackend *backend, const CpMatrix *matrix);
/* Within the rounding of the dense matrix's precision. */
void assert_dense_equals(const CpDense *dense, const CpMatrix *expected);
