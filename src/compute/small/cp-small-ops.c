#include "cp-small-ops.h"

static const struct CpSmallOps *
get_ops(const CpBackend *backend)
{
  return backend->is_host ? &cp_cpu_small_ops : &cp_opencl_small_ops;
}

static CpBuffer *
upload(CpBackend *backend, GArray *array)
{
  return cp_buffer_new(backend, (gsize)array->len * g_array_get_element_size(array), array->data);
}

CpSmallPairs *
cp_small_pairs_new(CpBackend *backend, const CpGraphBatch *batch, guint count,
                   const SmallTask *tasks, gsize scratch_doubles)
{
  CpSmallPairs pairs = {
      .backend = backend,
      .graphs = upload(backend, batch->graphs),
      .starts = upload(backend, batch->starts),
      .links = upload(backend, batch->links),
      .count = count,
      .tasks = cp_buffer_new(backend, count * sizeof *tasks, tasks),
      .scratch = cp_buffer_new(backend, scratch_doubles * sizeof(double), NULL),
      .matchings = cp_buffer_new(backend, count * sizeof(SmallMatching), NULL),
  };

  return g_memdup2(&pairs, sizeof pairs);
}

void
cp_small_pairs_free(CpSmallPairs *pairs)
{
  cp_buffer_free(pairs->graphs);
  cp_buffer_free(pairs->starts);
  cp_buffer_free(pairs->links);
  cp_buffer_free(pairs->tasks);
  cp_buffer_free(pairs->scratch);
  cp_buffer_free(pairs->matchings);
  g_free(pairs);
}

void
cp_small_pairs_run_gasm(CpSmallPairs *pairs, const SmallSettings *settings, const double *tables,
                        gsize n_cells, SmallMatching *matchings)
{
  if (!cp_backend_stopped(pairs->backend))
    get_ops(pairs->backend)->run_gasm(pairs, settings, tables, n_cells);
  cp_buffer_read(pairs->matchings, 0, pairs->matchings->size, matchings);
}

void
cp_small_pairs_search(CpSmallPairs *pairs, guint32 seed, const gint16 *tables, gsize n_cells,
                      SmallMatching *matchings)
{
  cp_buffer_write(pairs->matchings, 0, pairs->matchings->size, matchings);
  if (!cp_backend_stopped(pairs->backend))
    get_ops(pairs->backend)->search(pairs, seed, tables, n_cells);
  cp_buffer_read(pairs->matchings, 0, pairs->matchings->size, matchings);
}
