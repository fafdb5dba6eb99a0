#include "cp-small-ops.h"

#include "opencl/cp-opencl.h"

/* Pairs take different branches, and those of a group take turns. So a group has more than one only
 * when a GPU has no room for more groups. */
#define GROUPS_PER_UNIT 32
#define PAIRS_PER_UNIT 256

guint
cp_small_pairs_per_launch(CpBackend *device)
{
  return cp_opencl(device)->compute_units * PAIRS_PER_UNIT;
}

static void
launch(CpSmallPairs *pairs, const char *kernel, const void *tables, gsize size, CpArgument last)
{
  g_autoptr(CpBuffer) buffer = cp_buffer_new(pairs->backend, size, tables);
  gsize room = cp_opencl(pairs->backend)->compute_units * GROUPS_PER_UNIT;
  gsize items = pairs->backend->is_gpu ? MAX(pairs->count / room, 1) : 1;
  CpGrid grid = {{cp_groups(pairs->count, items)}, {items}};

  cp_opencl_run(pairs->backend, "small", kernel, CP_DOUBLE, grid, CP_ARG_BUFFER(pairs->graphs),
                CP_ARG_BUFFER(pairs->starts), CP_ARG_BUFFER(pairs->links),
                CP_ARG_BUFFER(pairs->tasks), CP_ARG_UINT(pairs->count),
                CP_ARG_BUFFER(pairs->scratch), CP_ARG_BUFFER(pairs->matchings),
                CP_ARG_BUFFER(buffer), last);
}

static void
run_gasm(CpSmallPairs *pairs, const SmallSettings *settings, const double *tables, gsize n_cells)
{
  launch(pairs, "small_gasm", tables, n_cells * sizeof *tables,
         (CpArgument){sizeof *settings, settings});
}

static void
search(CpSmallPairs *pairs, guint32 seed, const gint16 *tables, gsize n_cells)
{
  launch(pairs, "small_search", tables, n_cells * sizeof *tables, (CpArgument){sizeof seed, &seed});
}

const struct CpSmallOps cp_opencl_small_ops = {run_gasm, search};
