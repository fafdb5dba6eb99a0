/* One step of a run with its own matching: what the views show. Read-only and reference-counted. */
#pragma once

#include "cp-result.h"
#include "cp-snapshot.h"

typedef enum {
  CP_SIDE_A,
  CP_SIDE_B,
  CP_N_SIDES,
} CpSide;

#define CP_OTHER_SIDE(side) ((side) == CP_SIDE_A ? CP_SIDE_B : CP_SIDE_A)

typedef struct {
  CpSnapshot *snapshot;     /* for a result, the run's last; NULL if it had none */
  CpResult *result;         /* NULL for an iteration */
  CpMatrix *scores;         /* NULL where only a picture was kept */
  CpAssignment *assignment; /* of the scores, for its duals; may be NULL */
  CpMatching *vertices;     /* without scores, the best candidates that do not clash */
  CpMatching *edges;
  guint edges_conserved;
  int regret_order; /* half of a heatmap shows regrets over a tenth of 10 to this power */
} CpFrame;

/* Either the snapshot or the result may be NULL. Blocks to solve an assignment, which a result
 * needs only for its regrets. */
CpFrame *cp_frame_new(const CpGraph *a, const CpGraph *b, CpSnapshot *snapshot, CpResult *result,
                      gboolean with_regrets, GCancellable *cancellable, GError **error);
/* Any matrix, with nothing paired.  */
CpFrame *cp_frame_new_for_matrix(CpMatrix *matrix);
/* Only the matching of a frame, as it would be if u and v were paired. */
CpFrame *cp_frame_new_supposing(const CpFrame *frame, const CpGraph *a, const CpGraph *b, guint u,
                                guint v);
CpFrame *cp_frame_ref(CpFrame *frame);
void cp_frame_unref(CpFrame *frame);

/* FALSE for a GASM step that has only a picture: its rows mostly want the same column, so their
 * best candidates say nothing of the matching that an assignment would find. */
static inline gboolean
cp_frame_has_matching(const CpFrame *frame)
{
  return frame->result || frame->scores || frame->snapshot->phase != CP_PHASE_GASM;
}

/* The larger graph, which lends the other its colours and positions. */
static inline CpSide
cp_frame_get_guide(const CpFrame *frame)
{
  return frame->vertices->n_b > frame->vertices->n_a ? CP_SIDE_B : CP_SIDE_A;
}

/* NAN where unknown, −INFINITY where forbidden. */
double cp_frame_get_score(const CpFrame *frame, guint a, guint b);

/* What choosing this pair would lose at least, as a share of the score that would make it a tie:
 * (u + v − x) / (u + v), for duals u and v. From 0 to 1; NAN without an assignment. */
double cp_frame_get_regret(const CpFrame *frame, guint a, guint b);

static inline const guint *
cp_matching_get_partners(const CpMatching *matching, CpSide side)
{
  return side == CP_SIDE_A ? matching->of_a : matching->of_b;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpFrame, cp_frame_unref)
