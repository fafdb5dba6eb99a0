#include "cp-linkage-ops.h"
#include "opencl/cp-opencl.h"

#define GROUP 64

static void
find_lightest(const CpLinks *links, const CpBuffer *component, CpBuffer *nearest,
              CpBuffer *lightest)
{
  CpBackend *backend = component->backend;
  gsize group = MIN(GROUP, cp_opencl(backend)->largest_group);
  CpGrid grid = {{cp_groups(links->n_items, group)}, {group}};

  cp_opencl_run(backend, "linkage", "find_lightest", CP_DOUBLE, grid, CP_ARG_UINT(links->n_items),
                CP_ARG_BUFFER(links->matrix ? &links->matrix->buffer : links->weight),
                CP_ARG_ULONG(links->matrix ? links->matrix->stride : 0),
                CP_ARG_BUFFER(links->start), CP_ARG_BUFFER(links->neighbour),
                CP_ARG_BUFFER(component), CP_ARG_BUFFER(nearest), CP_ARG_BUFFER(lightest));
}

const struct CpLinkageOps cp_opencl_linkage_ops = {find_lightest};
