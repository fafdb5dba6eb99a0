/* A sweep that runs off the main thread, on a solver of its own so that matching goes on beside it.
 *
 * Signals: "changed", some times a second and at the end. */
#pragma once

#include "cp-sweep.h"

#define CP_TYPE_SWEEP_RUN (cp_sweep_run_get_type())
G_DECLARE_FINAL_TYPE(CpSweepRun, cp_sweep_run, CP, SWEEP_RUN, GObject)

/* Starts at once, with the default options. */
CpSweepRun *cp_sweep_run_new(const CpSweep *plan);

/* Keeps what has been measured. */
void cp_sweep_run_stop(CpSweepRun *self);

gboolean cp_sweep_run_is_working(CpSweepRun *self);
const CpSweep *cp_sweep_run_get_sweep(CpSweepRun *self);
const GError *cp_sweep_run_get_error(CpSweepRun *self); /* NULL unless it failed */
