/* Blocking work that runs off the main thread. Everything here is called on the main thread.
 *
 * A job holds no reference to its owner. The owner keeps a slot, which is not NULL while its job
 * is in flight, and cancels it before going away. */
#pragma once

#include "cp-solver.h"

typedef struct {
  void (*work)(gpointer data, GCancellable *cancellable, GError **error);
  void (*done)(gpointer owner, gpointer data, const GError *error); /* unless cancelled */
  GDestroyNotify free_data;
  gboolean needs_solver; /* such jobs take turns on the one thread that owns the devices */
} CpJobKind;

/* Cancels the job that was in the slot. Takes the data. */
void cp_job_start(const CpJobKind *kind, GCancellable **slot, gpointer owner, gpointer data);
void cp_job_cancel(GCancellable **slot);

/* Only for the work of a job that needs the solver. */
CpSolver *cp_job_get_solver(void);

guint cp_job_count_pending(void);

/* Waits for every job, then closes the devices. For when no window is left. */
void cp_job_shut_down(void);
