/* Chooses a solver. See docs/assignment.md. */
#include "cp-assignment.h"

#include "assign/cp-market.h"

/* A batch goes to the device in parts of about this size. */
#define BATCH_CELLS ((gsize)4 << 20)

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

CpAssignment *
cp_assignment_solve(const CpMatrix *scores, GCancellable *cancellable, GError **error)
{
  g_autoptr(CpBackend) backend = cp_backend_new_cpu();

  cp_backend_begin(backend, cancellable);

  g_autoptr(CpDense) dense = cp_dense_upload(backend, (CpMatrix *)scores);
  return cp_assignment_solve_dense(dense, CP_LAP_CPU, error);
}

static gboolean
stays_on_device(const CpBackend *backend, CpLapSolver solver)
{
  return !backend->is_host && backend->has_double && solver != CP_LAP_CPU;
}

CpAssignment *
cp_assignment_solve_dense(const CpDense *scores, CpLapSolver solver, GError **error)
{
  CpBackend *backend = scores->buffer.backend;

  if (!backend->is_host && !stays_on_device(backend, solver)) {
    g_autoptr(CpMatrix) matrix = cp_dense_download(scores, error);

    return matrix ? cp_assignment_solve(matrix, backend->cancellable, error) : NULL;
  }

  g_autoptr(CpAssignment) assignment = assignment_new(scores->rows, scores->columns);
  if (!backend->is_host && solver == CP_LAP_DEVICE) {
    CpBlock whole = {0, scores->stride, scores->rows, scores->columns};

    backend->assign->hungarian(&scores->buffer, scores->precision, 1, &whole, &assignment);
    cp_market_sharpen(scores, assignment);
  } else {
    cp_market_solve(scores, assignment);
  }
  return cp_backend_check(backend, error) ? g_steal_pointer(&assignment) : NULL;
}

/* Solves as many of the matrices as make one part, and returns that number. */
static guint
solve_part_on_device(CpBackend *backend, guint count, CpMatrix *const *scores,
                     CpAssignment **assignments)
{
  g_autofree CpBlock *blocks = g_new(CpBlock, count);
  gsize n_cells = 0;
  guint taken = 0;

  for (; taken < count && n_cells < BATCH_CELLS; taken++) {
    const CpMatrix *matrix = scores[taken];

    blocks[taken] = (CpBlock){n_cells, matrix->columns, matrix->rows, matrix->columns};
    n_cells += matrix->rows * matrix->columns;
  }

  g_autofree double *packed = g_new(double, n_cells + 1);
#pragma omp parallel for
  for (guint k = 0; k < taken; k++)
    for (gsize i = 0; i < blocks[k].rows; i++)
      for (gsize j = 0; j < blocks[k].columns; j++)
        packed[blocks[k].first_cell + i * blocks[k].stride + j] = cp_matrix_get(scores[k], i, j);

  g_autoptr(CpBuffer) cells = cp_buffer_new(backend, n_cells * sizeof(double), packed);
  backend->assign->hungarian(cells, CP_DOUBLE, taken, blocks, assignments);
  return taken;
}

/* Spreads the matrices over the host's threads, each with a back end of its own. */
static void
run_on_host(CpBackend *backend, void (*solve)(const CpDense *, CpAssignment *), guint count,
            CpMatrix *const *scores, CpAssignment **assignments)
{
#pragma omp parallel if (count > 1)
  {
    g_autoptr(CpBackend) host = cp_backend_new_cpu();

    cp_backend_begin(host, backend->cancellable);
#pragma omp for schedule(dynamic)
    for (guint k = 0; k < count; k++) {
      g_autoptr(CpDense) dense = cp_dense_upload(host, scores[k]);

      solve(dense, assignments[k]);
    }
#pragma omp critical
    if (host->error)
      cp_backend_fail(backend, g_steal_pointer(&host->error));
  }
}

GPtrArray *
cp_assignment_solve_batch(CpBackend *backend, guint count, CpMatrix *const *scores,
                          CpLapSolver solver, GError **error)
{
  g_autoptr(GPtrArray) all = g_ptr_array_new_full(count, (GDestroyNotify)cp_assignment_free);
  gboolean on_device = stays_on_device(backend, solver) && solver == CP_LAP_DEVICE;

  for (guint k = 0; k < count; k++)
    g_ptr_array_add(all, assignment_new(scores[k]->rows, scores[k]->columns));

  CpAssignment **assignments = (CpAssignment **)all->pdata;
  for (guint done = 0; on_device && done < count && !cp_backend_stopped(backend);)
    done += solve_part_on_device(backend, count - done, scores + done, assignments + done);
  if (!cp_backend_stopped(backend))
    run_on_host(backend, on_device ? cp_market_sharpen : cp_market_solve, count, scores,
                assignments);
  return cp_backend_check(backend, error) ? g_steal_pointer(&all) : NULL;
}
