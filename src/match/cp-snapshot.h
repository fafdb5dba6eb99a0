/* The state of a run after one iteration. Read-only and reference-counted, so it can cross threads.
 *
 * Rows are A's vertices and columns B's. Scores are scaled so that the largest is at most 1, and a
 * cell that a hard rule forbids holds −INFINITY. */
#pragma once

#include "cp-matrix.h"

/* The most cells along a side of a snapshot's picture. */
#define CP_PICTURE_SIDE 512

typedef enum {
  CP_PHASE_GASM,
  CP_PHASE_REFINEMENT,
} CpPhase;

typedef struct {
  guint index; /* place on the run's timeline, from 0 */
  CpPhase phase;
  guint iteration; /* within the phase, from 1 */

  double change;   /* how far the scores moved in this iteration, 0 to 1; NAN in a phase's first */
  double resolved; /* 0 to 1. GASM: share of vertices told apart. Refinement: mean best score */

  guint *best; /* each row's best column, or CP_NONE; rows may clash */
  float *best_score;

  /* Cell (i, j) is the largest score in the square of rows from i·block and columns from j·block.
   */
  CpMatrix *picture;
  guint block;

  CpMatrix *scores; /* the whole matrix if the observer asked for it, else NULL */
} CpSnapshot;

CpSnapshot *cp_snapshot_ref(CpSnapshot *snapshot);
void cp_snapshot_unref(CpSnapshot *snapshot);

typedef struct CpProbe CpProbe;

/* Called on the solver's thread; blocking in on_snapshot pauses the run. A run is deterministic, so
 * repeating it recovers a matrix that was not kept. If a device fails, the run starts again on the
 * CPU and the indices start again from 0. */
typedef struct {
  gboolean (*wants_scores)(guint index, gsize bytes, gpointer data); /* may be NULL */
  void (*on_snapshot)(CpSnapshot *snapshot, gpointer data);          /* lends the snapshot */
  gpointer data;
  CpProbe *probe; /* only for explain/ */
} CpObserver;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpSnapshot, cp_snapshot_unref)
