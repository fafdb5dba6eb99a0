/* One run of the solver, and its history.
 *
 * Signals: "changed", when snapshots have arrived or the state has changed; "ended". */
#pragma once

#include "cp-frame.h"

typedef enum {
  CP_RUN_WORKING,
  CP_RUN_DONE,
  CP_RUN_CANCELLED,
  CP_RUN_FAILED,
} CpRunState;

#define CP_TYPE_RUN (cp_run_get_type())
G_DECLARE_FINAL_TYPE(CpRun, cp_run, CP, RUN, GObject)

/* Starts at once. Snapshots keep whole matrices while these fit in history_bytes. */
CpRun *cp_run_new(CpGraph *a, CpGraph *b, const CpOptions *options, gsize history_bytes);

/* The same, from an earlier result; see cp_solver_rematch(). */
CpRun *cp_run_new_again(CpResult *previous, const CpOptions *options, gsize history_bytes);
/* A run without snapshots, for a result that was made elsewhere. */
CpRun *cp_run_new_finished(CpResult *result, const CpOptions *options);

/* The solver waits once it has made this many snapshots; G_MAXUINT lets it go on, and so does the
 * start of another run. */
void cp_run_hold_at(CpRun *self, guint n_snapshots);
gboolean cp_run_is_held(CpRun *self);
/* Whether any run is using the solver, and so could hold it. */
gboolean cp_run_has_solver(void);

/* The snapshots so far remain. */
void cp_run_cancel(CpRun *self);

/* Repeats an ended run as far as one snapshot, to get its whole matrix in place of any earlier one
 * that was recovered. */
void cp_run_recover(CpRun *self, guint index);
gboolean cp_run_is_recovering(CpRun *self);

CpRunState cp_run_get_state(CpRun *self);
CpGraph *cp_run_get_graph(CpRun *self, CpSide side);
const CpOptions *cp_run_get_options(CpRun *self);
CpResult *cp_run_get_previous(CpRun *self); /* what it started from, or NULL */
const GPtrArray *cp_run_get_snapshots(CpRun *self);
CpSnapshot *cp_run_get_snapshot(CpRun *self, guint index);

/* Each is NULL until it is known. */
const char *cp_run_get_device(CpRun *self);
CpResult *cp_run_get_result(CpRun *self);
const GError *cp_run_get_error(CpRun *self);
