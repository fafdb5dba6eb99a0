/* Shortest augmenting paths (Jonker and Volgenant), from the shorter side. */
#include "cp-assignment.h"

#include <math.h>

static double
score_at(const CpMatrix *scores, gboolean transposed, gsize i, gsize j, double floor)
{
  return MAX(transposed ? cp_matrix_get(scores, j, i) : cp_matrix_get(scores, i, j), floor);
}

/* So low that one more allowed pair outweighs any choice among the others. */
static double
forbidden_score(const CpMatrix *scores)
{
  double largest = 0;

  for (gsize i = 0; i < scores->rows; i++)
    for (gsize j = 0; j < scores->columns; j++)
      if (isfinite(cp_matrix_get(scores, i, j)))
        largest = MAX(largest, fabs(cp_matrix_get(scores, i, j)));
  return -4 * (largest > 0 ? largest : 1) * MIN(scores->rows, scores->columns);
}

CpAssignment *
cp_assignment_solve(const CpMatrix *scores, GCancellable *cancellable, GError **error)
{
  gboolean transposed = scores->rows > scores->columns;
  guint n = MIN(scores->rows, scores->columns), m = MAX(scores->rows, scores->columns);
  g_autoptr(CpAssignment) result = g_new(CpAssignment, 1);
  g_autofree double *distance = g_new(double, m + 1);
  g_autofree guint *parent = g_new(guint, m + 1);
  g_autofree gboolean *done = g_new(gboolean, m + 1);
  double floor = forbidden_score(scores);

  result->matching = cp_matching_new(scores->rows, scores->columns);
  result->row_duals = g_new0(double, scores->rows + 1);
  result->column_duals = g_new0(double, scores->columns + 1);
  double *u = transposed ? result->column_duals : result->row_duals;
  double *v = transposed ? result->row_duals : result->column_duals;
  guint *column_of = transposed ? result->matching->of_b : result->matching->of_a;
  guint *row_of = transposed ? result->matching->of_a : result->matching->of_b;

  for (guint root = 0; root < n; root++) {
    guint end = CP_NONE;
    double reach = 0;

    if (g_cancellable_set_error_if_cancelled(cancellable, error))
      return NULL;
    for (guint j = 0; j < m; j++) {
      distance[j] = INFINITY;
      done[j] = FALSE;
    }
    for (guint i = root; i != CP_NONE; i = row_of[end]) {
      end = CP_NONE;
      for (guint j = 0; j < m; j++) {
        if (done[j])
          continue;
        double through = reach + u[i] + v[j] - score_at(scores, transposed, i, j, floor);
        if (through < distance[j]) {
          distance[j] = through;
          parent[j] = i;
        }
        if (end == CP_NONE || distance[j] < distance[end] ||
            (distance[j] == distance[end] && row_of[j] == CP_NONE))
          end = j;
      }
      reach = distance[end];
      done[end] = TRUE;
    }
    u[root] -= reach;
    for (guint j = 0; j < m; j++)
      if (done[j] && j != end) {
        v[j] += reach - distance[j];
        u[row_of[j]] -= reach - distance[j];
      }
    while (end != CP_NONE) {
      guint i = parent[end], next = column_of[i];

      row_of[end] = i;
      column_of[i] = end;
      end = next;
    }
  }
  for (guint i = 0; i < n; i++)
    if (isinf(score_at(scores, transposed, i, column_of[i], -INFINITY))) {
      row_of[column_of[i]] = CP_NONE;
      column_of[i] = CP_NONE;
    }
  return g_steal_pointer(&result);
}

void
cp_assignment_free(CpAssignment *assignment)
{
  cp_matching_free(assignment->matching);
  g_free(assignment->row_duals);
  g_free(assignment->column_duals);
  g_free(assignment);
}
