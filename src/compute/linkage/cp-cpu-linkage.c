#include "cp-graph.h"
#include "cp-linkage-ops.h"
#include "cpu/cp-cpu.h"

#include <math.h>

static void
scan_item(const CpLinks *links, const guint *component, guint u, guint *nearest, double *lightest)
{
  const guint *start = links->matrix ? NULL : links->start->data;
  const guint *neighbour = start ? (guint *)links->neighbour->data + start[u] : NULL;
  const double *weight =
      start ? (double *)links->weight->data + start[u] : cp_cpu_row(links->matrix, u);
  guint length = start ? start[u + 1] - start[u] : links->n_items;
  guint best = CP_NONE;
  double least = INFINITY;

  for (guint k = 0; k < length; k++) {
    guint v = neighbour ? neighbour[k] : k;

    if ((weight[k] < least || (weight[k] == least && best != CP_NONE && v < best)) &&
        component[v] != component[u]) {
      best = v;
      least = weight[k];
    }
  }
  nearest[u] = best;
  lightest[u] = least;
}

static void
find_lightest(const CpLinks *links, const CpBuffer *components, CpBuffer *nearests,
              CpBuffer *lightest)
{
  const CpBackend *backend = components->backend;
  const guint *component = components->data;
  guint *nearest = nearests->data;
  gsize bytes = links->matrix ? links->matrix->buffer.size : links->weight->size;

  if (cp_backend_stopped(backend))
    return;
#pragma omp parallel for schedule(dynamic, 64) if (bytes / sizeof(double) > CP_PARALLEL_CELLS)
  for (guint u = 0; u < links->n_items; u++)
    if (nearest[u] != CP_NONE && component[nearest[u]] == component[u] &&
        !cp_backend_stopped(backend))
      scan_item(links, component, u, nearest, lightest->data);
}

const struct CpLinkageOps cp_cpu_linkage_ops = {find_lightest};
