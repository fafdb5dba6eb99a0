#include "cp-linkage.h"

#include "cp-boruvka.h"
#include "cp-devices.h"
#include "cp-error.h"
#include "cp-graph-edit.h"
#include "cp-sets.h"

#include <glib/gi18n-lib.h>

static guint
count_below(const CpLinkage *linkage, guint node)
{
  return node < linkage->n_items ? 1 : linkage->merges[node - linkage->n_items].size;
}

/* Each set of items is a chain that starts at its root; a merge puts one behind the other. */
static CpLinkage *
build_dendrogram(guint n_items, const GArray *forest)
{
  CpLinkage *linkage = g_new0(CpLinkage, 1);
  g_autofree guint *parent = cp_origins_new(n_items);
  g_autofree guint *node = cp_origins_new(n_items);
  g_autofree guint *last = cp_origins_new(n_items);
  g_autofree guint *next = cp_origins_new(n_items);

  *linkage = (CpLinkage){n_items, forest->len, g_new0(CpMerge, forest->len + 1),
                         g_new(guint, n_items + 1)};
  for (guint k = 0; k < forest->len; k++) {
    CpLink link = g_array_index(forest, CpLink, k);
    guint roots[] = {cp_sets_find(parent, link.a), cp_sets_find(parent, link.b)};
    guint low = MIN(roots[0], roots[1]);
    guint high = MAX(roots[0], roots[1]);

    linkage->merges[k] =
        (CpMerge){link, node[low], node[high],
                  count_below(linkage, node[low]) + count_below(linkage, node[high])};
    linkage->weight += link.weight;
    cp_sets_join(parent, low, high);
    node[low] = n_items + k;
    next[last[low]] = high;
    last[low] = last[high];
  }
  for (guint root = 0, place = 0; root < n_items; root++) {
    guint size = parent[root] == root ? count_below(linkage, node[root]) : 0;

    for (guint item = root; size > 0; size--, item = next[item])
      linkage->order[place++] = item;
  }
  return linkage;
}

static CpLinkage *
link_on(CpBackend *backend, const CpDistances *distances, GCancellable *cancellable, GError **error)
{
  cp_backend_begin(backend, cancellable);
  g_autoptr(GArray) forest = cp_span_forest(backend, distances, error);
  cp_backend_begin(backend, NULL);
  if (!forest)
    return NULL;

  CpLinkage *linkage = build_dendrogram(distances->n_items, forest);
  linkage->device = g_strdup(backend->name);
  return linkage;
}

static CpLinkage *
link_on_device(CpSolver *solver, int device, const CpDistances *distances,
               GCancellable *cancellable, GError **error)
{
  CpBackend *backend = cp_devices_open(cp_solver_get_devices(solver), device, error);

  if (backend && !backend->has_double)
    g_set_error(error, CP_ERROR, CP_ERROR_DEVICE, _("%s has no double precision"), backend->name);
  return backend && backend->has_double ? link_on(backend, distances, cancellable, error) : NULL;
}

static CpLinkage *
link_anywhere(CpSolver *solver, int device, const CpDistances *distances, GCancellable *cancellable,
              GError **error)
{
  g_autoptr(GError) failure = NULL;

  if (device != CP_DEVICE_AUTO && device != CP_DEVICE_CPU) {
    CpLinkage *linkage = link_on_device(solver, device, distances, cancellable, &failure);

    if (linkage)
      return linkage;
    if (failure->domain != CP_ERROR || failure->code == CP_ERROR_OPTIONS) {
      g_propagate_error(error, g_steal_pointer(&failure));
      return NULL;
    }
    cp_devices_abandon(cp_solver_get_devices(solver));
  }

  g_autoptr(CpBackend) cpu = cp_backend_new_cpu();
  CpLinkage *linkage = link_on(cpu, distances, cancellable, error);
  if (linkage && failure)
    linkage->note = g_strdup_printf(_("%s, so the grouping ran on the CPU."), failure->message);
  return linkage;
}

CpLinkage *
cp_linkage_new_sparse(CpSolver *solver, int device, guint n_items, const CpLink *links,
                      guint n_links, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail(n_links <= G_MAXINT, NULL);

  return link_anywhere(solver, device, &(CpDistances){n_items, NULL, links, n_links}, cancellable,
                       error);
}

CpLinkage *
cp_linkage_new_dense(CpSolver *solver, int device, CpMatrix *distances, GCancellable *cancellable,
                     GError **error)
{
  g_return_val_if_fail(distances->precision == CP_DOUBLE, NULL);
  g_return_val_if_fail(distances->rows == distances->columns, NULL);

  return link_anywhere(solver, device, &(CpDistances){distances->rows, distances}, cancellable,
                       error);
}

void
cp_linkage_free(CpLinkage *linkage)
{
  g_free(linkage->merges);
  g_free(linkage->order);
  g_free(linkage->device);
  g_free(linkage->note);
  g_free(linkage);
}
