#pragma once

#include "cp-timeline.h"

struct _CpTimeline {
  GObject parent_instance;
  CpRun *run;
  guint position;
  guint awaited; /* a step to go to as soon as it exists; G_MAXUINT follows the newest; or 0 */
  guint timer;
  gboolean wants_regrets;
  CpFrame *frame;
  GCancellable *frame_job;
  gint64 frame_job_start;
  guint frame_job_position;
  guint next_start; /* or 0 */

  gboolean half_steps;
  guint half_iteration; /* that the half-step in view leads to, or 0 */
  CpHalfStep *half_step;
  GCancellable *half_job;
};

/* Each works out what the position shows, off the main thread. An iteration of 0 is no half-step.
 */
void cp_timeline_request_frame(CpTimeline *self);
void cp_timeline_request_half_step(CpTimeline *self, guint iteration);
