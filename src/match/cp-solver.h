/* Matches two graphs. A solver keeps its devices open between runs, and belongs to one thread. */
#pragma once

#include "cp-result.h"
#include "cp-snapshot.h"

typedef struct CpSolver CpSolver;

CpSolver *cp_solver_new(void);
void cp_solver_free(CpSolver *solver);

struct CpDevices *cp_solver_get_devices(CpSolver *solver);

/* Starts the preferred GPU, if there is one. CP_DEVICE_AUTO then uses it for small jobs too. */
void cp_solver_warm_up(CpSolver *solver);

/* The name of the device that cp_solver_match() would use; starts it. */
char *cp_solver_dup_device_name(CpSolver *solver, CpGraph *a, CpGraph *b, const CpOptions *options);

/* Blocks until done. The observer and the cancellable may be NULL. */
CpResult *cp_solver_match(CpSolver *solver, CpGraph *a, CpGraph *b, const CpOptions *options,
                          const CpObserver *observer, GCancellable *cancellable, GError **error);

/* The same for an earlier result's graphs, after the verdicts have changed. If both runs refine, it
 * starts from that result and skips GASM, which is quicker and moves few pairs. */
CpResult *cp_solver_rematch(CpSolver *solver, const CpResult *previous, const CpOptions *options,
                            const CpObserver *observer, GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpSolver, cp_solver_free)
