/* Everything that one window is working on: two graphs, the options, a run on its timeline, and
 * the selection, verdicts and undo history. What
 * fails to open or to start leaves all of it as it was.
 *
 * Signals: "inputs-changed"; "drawing-changed", for the frame or a layout; "opening-changed";
 * "review-changed", for the verdicts, notes, truth or latest result; "replacing", when new graphs
 * would lose unsaved work and so wait for cp_session_answer(); "failed" (const CpFailure *);
 * "replaced", once new work has begun; "options-changed", by a slider or the history. */
#pragma once

#include "cp-document.h"
#include "cp-history.h"
#include "cp-input.h"
#include "cp-pair.h"
#include "cp-review.h"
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

/* Another pair that a vertex could be in. */
typedef struct {
  guint a;
  guint b;
  CpAlternative swap;
} CpChoice;

#define CP_TYPE_SESSION (cp_session_get_type())
G_DECLARE_FINAL_TYPE(CpSession, cp_session, CP, SESSION, GObject)

/* Reads the origins that have a path, and matches as soon as there are two graphs. */
void cp_session_open(CpSession *self, const CpOrigin origins[CP_N_SIDES]);
/* The same, but closes a side that has no path. */
void cp_session_open_alone(CpSession *self, const CpOrigin origins[CP_N_SIDES]);
gboolean cp_session_is_opening(CpSession *self);
void cp_session_close(CpSession *self);

/* Starts new work on two graphs in memory, and matches them. The truth, an array of CpVerdict, and
 * the options may be NULL. Over unsaved work this waits for the user: follow "inputs-changed". */
void cp_session_set_pair(CpSession *self, CpGraph *a, CpGraph *b, const GArray *truth,
                         const CpOptions *options);

/* For options that are only meant for a demonstration: the next graphs to be opened start from the
 * present ones, whatever is used until then. */
void cp_session_set_options_aside(CpSession *self);
const CpOptions *cp_session_get_usual_options(CpSession *self);

/* Replaces one graph of the pair and matches again, as a step of the history with a static label.
 * The options stay. Verdicts, notes and the truth follow the vertices' ids. The graph's positions,
 * if it has them, are in the units of the side's layout. */
void cp_session_edit_graph(CpSession *self, CpSide side, CpGraph *graph, const char *label);

/* New work too. The path, which may be NULL, is where it will be saved. */
void cp_session_set_document(CpSession *self, const CpDocument *document, const char *path);
/* A copy that another thread may write. It needs two graphs. */
CpDocument *cp_session_dup_document(CpSession *self);
const char *cp_session_get_path(CpSession *self);
/* The state is from cp_history_begin_saving(). */
void cp_session_set_saved(CpSession *self, const char *path, guint state);

gboolean cp_session_is_unsaved(CpSession *self);
void cp_session_answer(CpSession *self, gboolean replace);

/* Obeys the session's verdicts, not those of the options. */
void cp_session_match(CpSession *self, const CpOptions *options);
/* Starts from the latest result, with its options. */
void cp_session_solve_again(CpSession *self);
void cp_session_cancel(CpSession *self);
gboolean cp_session_has_pair(CpSession *self);

/* NULL for a side that is not open. */
CpInput *cp_session_get_input(CpSession *self, CpSide side);
CpGraph *cp_session_get_graph(CpSession *self, CpSide side);

const CpOptions *cp_session_get_options(CpSession *self);
CpTimeline *cp_session_get_timeline(CpSession *self);
CpSelection *cp_session_get_selection(CpSession *self);
CpHistory *cp_session_get_history(CpSession *self);

/* Each may be NULL. */
CpRun *cp_session_get_run(CpSession *self);
CpResult *cp_session_get_result(CpSession *self);
CpResult *cp_session_get_latest_result(CpSession *self); /* the earlier one until the run has one */
CpFrame *cp_session_get_frame(CpSession *self);
CpFrame *cp_session_get_still_frame(CpSession *self);   /* stays put while solving again */
CpFrame *cp_session_get_matched_frame(CpSession *self); /* see cp_frame_has_matching() */

/* The latest result's matching with the verdicts forced on it; NULL without a result. */
const CpMatching *cp_session_get_checked(CpSession *self);
/* Whether that differs from the result's own. */
gboolean cp_session_needs_solving(CpSession *self);
/* That one, unless the timeline is at an earlier step; NULL for a step without a matching. */
const CpMatching *cp_session_get_shown_matching(CpSession *self);

/* One of the two vertices may be CP_NONE. */
CpPair cp_session_describe(CpSession *self, guint a, guint b);
/* The alternatives of a or, for CP_NONE, those that lead to b. Returns their number. */
guint cp_session_list_choices(CpSession *self, guint a, guint b,
                              CpChoice choices[CP_N_ALTERNATIVES]);

/* As cp_selection_get(), in the matching that is shown. */
gboolean cp_session_get_focus(CpSession *self, CpFocus focus, guint pair[CP_N_SIDES]);

/* NULL without two graphs. The truth and the verdicts are arrays of CpVerdict. */
const CpReview *cp_session_get_review(CpSession *self);
const GArray *cp_session_get_truth(CpSession *self); /* also NULL if none is known */
const GArray *cp_session_get_verdicts(CpSession *self);

/* Whether the last solve gave a vertex another partner than the one before it did. */
gboolean cp_session_has_moved(CpSession *self, CpSide side, guint vertex);
guint cp_session_get_former_partner(CpSession *self, CpSide side, guint vertex); /* if it has */

/* Each of these is a step of the history, and needs two graphs. Labels are static. */
void cp_session_pin(CpSession *self, guint a, guint b);
void cp_session_rule(CpSession *self, const CpVerdict *verdicts, guint n_verdicts,
                     const char *label);
void cp_session_clear_verdicts(CpSession *self, guint a, guint b);
void cp_session_set_note(CpSession *self, CpSide side, guint vertex, const char *text);
void cp_session_set_truth(CpSession *self, const GArray *truth);

/* Replaces a side's own layout, which documents keep, as a step of the history. */
void cp_session_set_layout(CpSession *self, CpSide side, CpLayout *layout);
