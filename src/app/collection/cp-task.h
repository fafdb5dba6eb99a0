/* A long job that can be watched and stopped.
 *
 * Signals: "changed", for the state; "progressed", ten times a second at most. */
#pragma once

#include "cp-job.h"

typedef enum {
  CP_TASK_IDLE, /* not started since what it depends on changed */
  CP_TASK_WORKING,
  CP_TASK_DONE,
  CP_TASK_STOPPED,
  CP_TASK_FAILED,
} CpTaskState;

typedef struct {
  guint count;
  guint total;  /* 0 where it is not known */
  double share; /* of the whole */
} CpProgress;

/* Where the worker reports. */
typedef struct CpMeter CpMeter;

void cp_meter_report(CpMeter *meter, CpProgress progress);

typedef struct {
  void (*work)(gpointer data, CpMeter *meter, GCancellable *cancellable, GError **error);
  void (*take)(gpointer owner, gpointer data); /* on the main thread, after a success */
  GDestroyNotify free_data;
} CpTaskKind;

#define CP_TYPE_TASK (cp_task_get_type())
G_DECLARE_FINAL_TYPE(CpTask, cp_task, CP, TASK, GObject)

/* Takes the data. The owner must outlive the task, or reset it first. */
void cp_task_start(CpTask *self, const CpTaskKind *kind, gpointer owner, gpointer data);
void cp_task_stop(CpTask *self);
void cp_task_reset(CpTask *self);

CpTaskState cp_task_get_state(CpTask *self);
CpProgress cp_task_get_progress(CpTask *self);
const GError *cp_task_get_error(CpTask *self);
