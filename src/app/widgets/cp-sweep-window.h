/* Plans a sweep, plots it as it runs, and exports it. */
#pragma once

#include "cp-sweep-run.h"

#include <adwaita.h>

#define CP_TYPE_SWEEP_WINDOW (cp_sweep_window_get_type())
G_DECLARE_FINAL_TYPE(CpSweepWindow, cp_sweep_window, CP, SWEEP_WINDOW, AdwWindow)

/* Starts from the recipe, and offers the graph, which may be NULL, as a family. */
void cp_sweep_window_show(GtkWindow *parent, const CpRecipe *recipe, CpGraph *graph);

/* The latest one, or NULL. */
CpSweepRun *cp_sweep_window_get_run(CpSweepWindow *self);

/* What has been measured so far: the table if the path ends in .csv, else the figure. */
void cp_sweep_window_export(CpSweepWindow *self, const char *path);
