#include "cp-small-ops.h"

#include "portable/small-assign.h"

#include "portable/small-gasm.h"
#include "portable/small-search.h"

static SmallGraphs
get_batch(const CpSmallPairs *pairs)
{
  return (SmallGraphs){pairs->graphs->data, pairs->starts->data, pairs->links->data};
}

CP_VECTORISED static void
run_gasm(CpSmallPairs *pairs, const SmallSettings *settings, const double *tables, gsize n_cells)
{
  for (guint k = 0; k < pairs->count; k++)
    run_small_gasm(get_batch(pairs), ((SmallTask *)pairs->tasks->data)[k], *settings, tables,
                   pairs->scratch->data, (SmallMatching *)pairs->matchings->data + k);
}

CP_VECTORISED static void
search(CpSmallPairs *pairs, guint32 seed, const gint16 *tables, gsize n_cells)
{
  for (guint k = 0; k < pairs->count; k++)
    run_small_search(get_batch(pairs), ((SmallTask *)pairs->tasks->data)[k], seed, tables,
                     pairs->scratch->data, (SmallMatching *)pairs->matchings->data + k);
}

const struct CpSmallOps cp_cpu_small_ops = {run_gasm, search};
