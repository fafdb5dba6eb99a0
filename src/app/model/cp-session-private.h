#pragma once

#include "cp-session.h"

typedef struct {
  CpInput *inputs[CP_N_SIDES];
  CpOptions *options;
  CpReview *review; /* NULL without two graphs */
  CpRun *run;
  CpResult *earlier; /* the last result for these graphs before the run, if any */
  gboolean resumes;  /* the run starts from that result */
  const char *path;  /* of the document; interned */
} CpSessionState;

struct _CpSession {
  GObject parent_instance;
  CpSessionState now;
  CpSessionState before;   /* to go back to, until the new run has shown that it can start */
  CpSessionState proposed; /* new work that waits for leave to replace unsaved work */
  gboolean is_proposing;
  gboolean was_unsaved;           /* the state to go back to */
  CpFrame *still;                 /* what was shown when solving again began */
  CpSessionState *newest_step;    /* the one state of the history that keeps its matrices */
  CpMatching *checked;            /* see cp_session_get_checked(); NULL until it is asked for */
  const CpResult *checked_result; /* only ever compared */
  CpHistory *history;
  CpTimeline *timeline;
  CpSelection *selection;
  gboolean drew_matching;
  CpOptions *set_aside;
  GCancellable *open_job;
  CpOrigin opening[CP_N_SIDES];
};

void cp_session_state_clear(CpSessionState *state);

/* Each takes what the state holds, and matches if it has two graphs and no run. The first starts
 * new work, after asking if that would lose any; the second is a step that can be undone. */
void cp_session_propose(CpSession *self, CpSessionState *state);
void cp_session_revise(CpSession *self, CpSessionState *state, const char *label, gboolean is_work);

/* cp_session_match() as a step with a static label or, with NULL, as part of the last step. */
void cp_session_match_as(CpSession *self, const CpOptions *options, const char *label);
