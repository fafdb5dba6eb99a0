#include "cp-frame.h"

#include "cp-random.h"

#include <math.h>

#define REGRET_SAMPLES 200
#define USUAL_PICTURE_SIDE 300.0
#define MIN_REGRET_ORDER (-9)

/* Each column goes to the strongest of the rows that want it. */
static CpMatching *
pair_best_candidates(const CpSnapshot *snapshot, guint n_a, guint n_b)
{
  CpMatching *matching = cp_matching_new(n_a, n_b);

  for (guint u = 0; u < n_a; u++) {
    guint v = snapshot->best[u];

    if (v != CP_NONE && (matching->of_b[v] == CP_NONE ||
                         snapshot->best_score[u] > snapshot->best_score[matching->of_b[v]]))
      cp_matching_pair(matching, u, v);
  }
  return matching;
}

/* A pixel that stands for k cells shows the least of their regrets, whose median is about their
 * quantile 1 / 2k. Cells that are chosen or ruled out do not count. */
static int
measure_regret_order(const CpFrame *frame)
{
  const CpMatrix *scores = frame->scores;
  guint counts[1 - MIN_REGRET_ORDER] = {0};
  double pooled =
      MAX(scores->rows / USUAL_PICTURE_SIDE, 1) * MAX(scores->columns / USUAL_PICTURE_SIDE, 1);
  guint64 n_tries = (guint64)(REGRET_SAMPLES * pooled);
  guint n_samples = 0;
  int order = 0;

  for (guint64 i = 0; i < n_tries && scores->rows * scores->columns > 0; i++) {
    guint a = cp_hash64(2 * i) % scores->rows;
    guint b = cp_hash64(2 * i + 1) % scores->columns;

    if (cp_matrix_get(scores, a, b) > -INFINITY && frame->assignment->matching->of_a[a] != b) {
      counts[(int)fmin(floor(-log10(cp_frame_get_regret(frame, a, b))), -MIN_REGRET_ORDER)]++;
      n_samples++;
    }
  }
  for (guint above = counts[0]; 2 * pooled * (n_samples - above) > n_samples;
       above += counts[-order])
    order--;
  return order;
}

static void
carry_edges(CpFrame *frame, const CpGraph *a, const CpGraph *b)
{
  frame->edges = cp_matching_carry_edges(frame->vertices, a, b);
  frame->edges_conserved = cp_matching_count_pairs(frame->edges);
}

CpFrame *
cp_frame_new(const CpGraph *a, const CpGraph *b, CpSnapshot *snapshot, CpResult *result,
             gboolean with_regrets, GCancellable *cancellable, GError **error)
{
  g_autoptr(CpFrame) frame = g_atomic_rc_box_new0(CpFrame);

  frame->snapshot = snapshot ? cp_snapshot_ref(snapshot) : NULL;
  frame->result = result ? cp_result_ref(result) : NULL;
  if (result && result->scores)
    frame->scores = cp_matrix_ref(result->scores);
  else if (snapshot && snapshot->scores)
    frame->scores = cp_matrix_ref(snapshot->scores);

  if (frame->scores && (with_regrets || !result)) {
    frame->assignment = cp_assignment_solve(frame->scores, cancellable, error);
    if (!frame->assignment)
      return NULL;
    frame->regret_order = measure_regret_order(frame);
  }

  if (result)
    frame->vertices = cp_matching_copy(result->final.vertices);
  else if (frame->assignment)
    frame->vertices = cp_matching_copy(frame->assignment->matching);
  else
    frame->vertices = pair_best_candidates(snapshot, a->n_vertices, b->n_vertices);
  carry_edges(frame, a, b);
  return g_steal_pointer(&frame);
}

CpFrame *
cp_frame_new_supposing(const CpFrame *frame, const CpGraph *a, const CpGraph *b, guint u, guint v)
{
  CpFrame *supposed = g_atomic_rc_box_new0(CpFrame);

  supposed->vertices = cp_matching_copy(frame->vertices);
  cp_matching_pair(supposed->vertices, u, v);
  carry_edges(supposed, a, b);
  return supposed;
}

CpFrame *
cp_frame_new_for_matrix(CpMatrix *matrix)
{
  CpFrame *frame = g_atomic_rc_box_new0(CpFrame);

  frame->scores = cp_matrix_ref(matrix);
  frame->vertices = cp_matching_new(matrix->rows, matrix->columns);
  return frame;
}

CpFrame *
cp_frame_ref(CpFrame *frame)
{
  return g_atomic_rc_box_acquire(frame);
}

static void
frame_clear(gpointer data)
{
  CpFrame *frame = data;

  g_clear_pointer(&frame->snapshot, cp_snapshot_unref);
  g_clear_pointer(&frame->result, cp_result_unref);
  g_clear_pointer(&frame->scores, cp_matrix_unref);
  g_clear_pointer(&frame->assignment, cp_assignment_free);
  g_clear_pointer(&frame->vertices, cp_matching_free);
  g_clear_pointer(&frame->edges, cp_matching_free);
}

void
cp_frame_unref(CpFrame *frame)
{
  g_atomic_rc_box_release_full(frame, frame_clear);
}

double
cp_frame_get_score(const CpFrame *frame, guint a, guint b)
{
  if (frame->scores)
    return cp_matrix_get(frame->scores, a, b);
  if (frame->result && frame->vertices->of_a[a] == b)
    return frame->result->score[a];
  if (frame->snapshot && frame->snapshot->best[a] == b)
    return frame->snapshot->best_score[a];
  return NAN;
}

double
cp_frame_get_regret(const CpFrame *frame, guint a, guint b)
{
  const CpAssignment *assignment = frame->assignment;

  if (!assignment)
    return NAN;
  if (assignment->matching->of_a[a] == b)
    return 0;

  double tie = assignment->row_duals[a] + assignment->column_duals[b];
  double score = cp_matrix_get(frame->scores, a, b);
  return score > 0 && tie > 0 ? CLAMP(1 - score / tie, 0, 1) : 1;
}
