#include "cp-assignment.h"

#include "assign/cp-market.h"

static CpAssignment *
assignment_new(gsize rows, gsize columns)
{
  CpAssignment assignment = {cp_matching_new(rows, columns), g_new0(double, rows + 1),
                             g_new0(double, columns + 1)};

  return g_memdup2(&assignment, sizeof assignment);
}

void
cp_assignment_free(CpAssignment *assignment)
{
  cp_matching_free(assignment->matching);
  g_free(assignment->row_duals);
  g_free(assignment->column_duals);
  g_free(assignment);
}

static void
solve_by_shortlist(const CpDense *scores, CpAssignment *assignment)
{
  CpScanner scanner = {scores};
  g_autoptr(CpMarket) market = cp_market_solve(&scanner);
  const CpSide *rows = &market->sides[CP_ROWS], *columns = &market->sides[CP_COLUMNS];

  for (guint j = 0; j < columns->count; j++)
    assignment->column_duals[columns->index[j]] = columns->lines[j].dual;
  for (guint i = 0; i < rows->count; i++) {
    guint partner = rows->lines[i].partner;

    assignment->row_duals[rows->index[i]] = rows->lines[i].dual;
    if (partner != CP_NONE)
      cp_matching_pair(assignment->matching, rows->index[i], columns->index[partner]);
  }
  g_clear_pointer(&scanner.lines, cp_buffer_free);
  g_clear_pointer(&scanner.numbers, cp_buffer_free);
  g_clear_pointer(&scanner.answers, cp_buffer_free);
}

CpAssignment *
cp_assignment_solve(const CpMatrix *scores, GCancellable *cancellable, GError **error)
{
  g_autoptr(CpBackend) backend = cp_backend_new_cpu();

  cp_backend_begin(backend, cancellable);

  g_autoptr(CpDense) dense = cp_dense_upload(backend, (CpMatrix *)scores);
  return cp_assignment_solve_dense(dense, CP_LAP_CPU, error);
}

CpAssignment *
cp_assignment_solve_dense(const CpDense *scores, CpLapSolver solver, GError **error)
{
  CpBackend *backend = scores->buffer.backend;
  g_autoptr(CpAssignment) assignment = assignment_new(scores->rows, scores->columns);

  if (!backend->is_host && (solver == CP_LAP_CPU || !backend->has_double)) {
    g_autoptr(CpMatrix) matrix = cp_dense_download(scores, error);

    return matrix ? cp_assignment_solve(matrix, backend->cancellable, error) : NULL;
  }
  if (scores->rows > 0 && scores->columns > 0 && !cp_backend_stopped(backend))
    solve_by_shortlist(scores, assignment);
  return cp_backend_check(backend, error) ? g_steal_pointer(&assignment) : NULL;
}
