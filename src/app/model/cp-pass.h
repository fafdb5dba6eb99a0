/* What the main thread shares with one pass of the solver. Reference-counted.
 *
 * Snapshots queue up, so that none is lost, behind at most one pending wake-up of the main loop. */
#pragma once

#include "cp-frame.h"
#include "cp-solver.h"

typedef struct {
  CpGraph *graphs[CP_N_SIDES];
  CpOptions *options;
  gsize history_bytes; /* snapshots keep whole matrices while these fit */
  guint wanted;        /* the one snapshot to recover, or CP_NONE for a first pass */
  CpResult *previous;  /* to start from, or NULL */
} CpPassPlan;

typedef struct CpPass CpPass;
typedef void (*CpPassWakeFunc)(gpointer owner, CpPass *pass);

/* Copies the plan. Until the pass is stopped, it wakes its owner when there is news. */
CpPass *cp_pass_new(const CpPassPlan *plan, CpPassWakeFunc wake, gpointer owner);
CpPass *cp_pass_ref(CpPass *pass);
void cp_pass_unref(gpointer pass);

const CpPassPlan *cp_pass_get_plan(const CpPass *pass);

/* The work of a job that needs the solver, and its result once that job is done. */
void cp_pass_solve(gpointer data, GCancellable *cancellable, GError **error);
CpResult *cp_pass_steal_result(CpPass *pass);

/* The snapshots since the last call. Sets the device's name, if that is NULL and has become known.
 */
GPtrArray *cp_pass_collect(CpPass *pass, char **device);

/* The solver waits once it has made this many snapshots; G_MAXUINT lets it go on. */
void cp_pass_hold_at(CpPass *pass, guint n_snapshots);
gboolean cp_pass_is_held(const CpPass *pass);
void cp_pass_stop(CpPass *pass);
