/* The exact maximum-weight assignment of a rectangular matrix, with its duals. */
#pragma once

#include "cp-backend.h"
#include "cp-matching.h"

#include <gio/gio.h>

/* Cells of −INFINITY are forbidden. As many rows as possible are paired, and among such matchings
 * the total score is the largest.
 *
 * row_duals[i] + column_duals[j] − score(i, j) is that cell's regret: zero on the chosen pairs and
 * never negative. */
typedef struct {
  CpMatching *matching;
  double *row_duals;
  double *column_duals;
} CpAssignment;

typedef enum {
  CP_LAP_AUTO,   /* the host searches a shortlist, which the back end's scans supply */
  CP_LAP_CPU,    /* the same, all on the host */
  CP_LAP_DEVICE, /* the Hungarian method, all on the device; on the host if there is none */
} CpLapSolver;

/* Solves on the CPU; any thread may call it. */
CpAssignment *cp_assignment_solve(const CpMatrix *scores, GCancellable *cancellable,
                                  GError **error);
/* Solves a matrix where it lives; the back end's cancellable applies. */
CpAssignment *cp_assignment_solve_dense(const CpDense *scores, CpLapSolver solver, GError **error);
/* Many small problems at once, on the host's threads unless the solver is CP_LAP_DEVICE; an array
 * of CpAssignment. */
GPtrArray *cp_assignment_solve_batch(CpBackend *backend, guint count, CpMatrix *const *scores,
                                     CpLapSolver solver, GError **error);
void cp_assignment_free(CpAssignment *assignment);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpAssignment, cp_assignment_free)
