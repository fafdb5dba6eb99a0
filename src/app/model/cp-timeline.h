/* A playhead over a run's steps: its snapshots, then its result. It plays at a pace that a person
 * can follow, however fast the solver is, and works out each step's frame off the main thread.
 *
 * Signals: "changed", for the run, the position or playing; "frame-changed";
 * "half-step-changed". */
#pragma once

#include "cp-run.h"
#include "explain/cp-explanation.h"

#define CP_TYPE_TIMELINE (cp_timeline_get_type())
G_DECLARE_FINAL_TYPE(CpTimeline, cp_timeline, CP, TIMELINE, GObject)

/* Plays a run that is working, and shows the end of any other. The run may be NULL. */
void cp_timeline_set_run(CpTimeline *self, CpRun *run);
CpRun *cp_timeline_get_run(CpTimeline *self);

guint cp_timeline_count_steps(CpTimeline *self);
guint cp_timeline_get_position(CpTimeline *self);
gboolean cp_timeline_is_playing(CpTimeline *self);

/* May lag behind the position; NULL before the first. */
CpFrame *cp_timeline_get_frame(CpTimeline *self);

/* From the start, if at the end of an ended run. */
void cp_timeline_play(CpTimeline *self);
/* Holds the solver too. */
void cp_timeline_pause(CpTimeline *self);
/* Pauses. Going past the last snapshot lets the solver make one more. */
void cp_timeline_step(CpTimeline *self, int steps);
/* Stops playing, but leaves the solver as it is. */
void cp_timeline_seek(CpTimeline *self, guint position);
/* Goes to the newest step and stays with it until the run ends. */
void cp_timeline_skip_to_end(CpTimeline *self);

/* A result's regrets cost an assignment, so they are only worked out when wanted. */
void cp_timeline_set_wants_regrets(CpTimeline *self, gboolean wants_regrets);

/* The next run then waits at this step, and does not play. */
void cp_timeline_start_next_run_at(CpTimeline *self, guint position);

/* With half-steps, playing and stepping also stop on the edges, between two iterations of GASM. The
 * position and the frame are then the earlier one's. Only small graphs have them. */
void cp_timeline_set_half_steps(CpTimeline *self, gboolean half_steps);
gboolean cp_timeline_get_half_steps(CpTimeline *self);
gboolean cp_timeline_has_half_steps(CpTimeline *self);
void cp_timeline_seek_half_step(CpTimeline *self, guint position);
gboolean cp_timeline_is_on_edges(CpTimeline *self);
/* NULL off the edges, and until it has been worked out. */
const CpHalfStep *cp_timeline_get_half_step(CpTimeline *self);
