/* Everything that one window is working on: two graphs, the options, a run on its timeline, and
 * the selection. What fails to open or to start leaves all of it as it was.
 *
 * Signals: "inputs-changed"; "drawing-changed", for the frame or a layout; "opening-changed";
 * "failed" (const CpFailure *). */
#pragma once

#include "cp-input.h"
#include "cp-selection.h"
#include "cp-timeline.h"

typedef enum {
  CP_FAILURE_READ,
  CP_FAILURE_DIRECTION, /* one graph is directed and the other is not */
  CP_FAILURE_LAYOUT,
  CP_FAILURE_MATCH,
} CpFailureKind;

typedef struct {
  CpFailureKind kind;
  const GError *error;
  CpOrigin origins[CP_N_SIDES]; /* what was to be opened, for another try */
  CpSide side;                  /* the file at fault; for a direction, the undirected one */
  gboolean direction_stated;    /* by that file */
} CpFailure;

#define CP_TYPE_SESSION (cp_session_get_type())
G_DECLARE_FINAL_TYPE(CpSession, cp_session, CP, SESSION, GObject)

/* Reads the origins that have a path, and matches as soon as there are two graphs. */
void cp_session_open(CpSession *self, const CpOrigin origins[CP_N_SIDES]);
gboolean cp_session_is_opening(CpSession *self);
void cp_session_close(CpSession *self, CpSide side);

void cp_session_match(CpSession *self, const CpOptions *options);
void cp_session_cancel(CpSession *self);
gboolean cp_session_has_pair(CpSession *self);

/* NULL for a side that is not open. */
CpInput *cp_session_get_input(CpSession *self, CpSide side);
CpGraph *cp_session_get_graph(CpSession *self, CpSide side);

/* How to draw a side in the current frame. The larger graph lends its colours to the other and,
 * when aligned, its positions. */
CpLayout *cp_session_dup_layout(CpSession *self, CpSide side, gboolean aligned);

const CpOptions *cp_session_get_options(CpSession *self);
CpTimeline *cp_session_get_timeline(CpSession *self);
CpSelection *cp_session_get_selection(CpSession *self);

/* Each may be NULL. */
CpRun *cp_session_get_run(CpSession *self);
CpResult *cp_session_get_result(CpSession *self);
CpFrame *cp_session_get_frame(CpSession *self);
CpFrame *cp_session_get_matched_frame(CpSession *self); /* see cp_frame_has_matching() */

/* As cp_selection_get(), in the current frame. */
gboolean cp_session_get_focus(CpSession *self, CpFocus focus, guint pair[CP_N_SIDES]);
