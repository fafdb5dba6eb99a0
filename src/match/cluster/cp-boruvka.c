/* Borůvka's method (1926). In a round, every component takes the lightest link that leaves it. That
 * at least halves their number, so m links among n items take O(m log n). Links are ordered by
 * weight and then by their ends; with no two equal, no cycle forms and the forest is unique. */
#include "cp-boruvka.h"

#include "cp-graph-edit.h"
#include "cp-sets.h"
#include "linkage/cp-linkage-ops.h"

static int
compare_links(gconstpointer first, gconstpointer second)
{
  const CpLink *x = first;
  const CpLink *y = second;

  if (x->weight != y->weight)
    return x->weight < y->weight ? -1 : 1;
  if (x->a != y->a)
    return x->a < y->a ? -1 : 1;
  return (x->b > y->b) - (x->b < y->b);
}

/* A counting sort: row u is counted at start[u + 2] and filled through start[u + 1]. */
static CpLinks
upload_list(CpBackend *backend, guint n_items, const CpLink *list, guint n_links)
{
  gsize room = 2 * (gsize)n_links + 1;
  g_autofree guint *start = g_new0(guint, (gsize)n_items + 2);
  g_autofree guint *neighbour = g_new0(guint, room);
  g_autofree double *weight = g_new0(double, room);

  for (guint k = 0; k < n_links; k++) {
    start[list[k].a + 2]++;
    start[list[k].b + 2]++;
  }
  for (guint u = 0; u < n_items; u++)
    start[u + 2] += start[u + 1];
  for (guint k = 0; k < n_links; k++) {
    guint at_a = start[list[k].a + 1]++;
    guint at_b = start[list[k].b + 1]++;

    neighbour[at_a] = list[k].b;
    neighbour[at_b] = list[k].a;
    weight[at_a] = weight[at_b] = list[k].weight;
  }
  return (CpLinks){
      .n_items = n_items,
      .start = cp_buffer_new(backend, (n_items + 1) * sizeof *start, start),
      .neighbour = cp_buffer_new(backend, room * sizeof *neighbour, neighbour),
      .weight = cp_buffer_new(backend, room * sizeof *weight, weight),
  };
}

static void
links_clear(CpLinks *links)
{
  g_clear_pointer(&links->matrix, cp_dense_free);
  g_clear_pointer(&links->start, cp_buffer_free);
  g_clear_pointer(&links->neighbour, cp_buffer_free);
  g_clear_pointer(&links->weight, cp_buffer_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CpLinks, links_clear)

/* Adds each component's lightest link to the forest, and names the new components by their roots.
 * FALSE if no link was left. */
static gboolean
merge_components(guint n_items, guint *component, const guint *nearest, const double *lightest,
                 GArray *forest)
{
  g_autofree CpLink *chosen = g_new0(CpLink, n_items); /* none where b is 0 */
  guint length_before = forest->len;

  for (guint u = 0; u < n_items; u++) {
    CpLink link = {MIN(u, nearest[u]), MAX(u, nearest[u]), lightest[u]};
    CpLink *best = &chosen[component[u]];

    if (nearest[u] != CP_NONE && (best->b == 0 || compare_links(&link, best) < 0))
      *best = link;
  }
  for (guint root = 0; root < n_items; root++)
    if (cp_sets_join(component, chosen[root].a, chosen[root].b))
      g_array_append_val(forest, chosen[root]);
  for (guint u = 0; u < n_items; u++)
    component[u] = cp_sets_find(component, u);
  return forest->len > length_before;
}

GArray *
cp_span_forest(CpBackend *backend, const CpDistances *distances, GError **error)
{
  guint n = distances->n_items;
  g_autoptr(GArray) forest = g_array_new(FALSE, FALSE, sizeof(CpLink));

  if (n < 2)
    return g_steal_pointer(&forest);

  g_auto(CpLinks) links = distances->matrix
                              ? (CpLinks){n, cp_dense_upload(backend, distances->matrix)}
                              : upload_list(backend, n, distances->list, distances->n_links);
  g_autofree guint *component = cp_origins_new(n);
  g_autofree guint *nearest = cp_origins_new(n);
  g_autofree double *lightest = g_new(double, n);
  g_autoptr(CpBuffer) components = cp_buffer_new(backend, n * sizeof *component, NULL);
  g_autoptr(CpBuffer) nearests = cp_buffer_new(backend, n * sizeof *nearest, nearest);
  g_autoptr(CpBuffer) weights = cp_buffer_new(backend, n * sizeof *lightest, NULL);

  do {
    cp_buffer_write(components, 0, components->size, component);
    backend->linkage->find_lightest(&links, components, nearests, weights);
    cp_buffer_read(nearests, 0, nearests->size, nearest);
    cp_buffer_read(weights, 0, weights->size, lightest);
    if (!cp_backend_check(backend, error))
      return NULL;
  } while (merge_components(n, component, nearest, lightest, forest) && forest->len < n - 1);

  g_array_sort(forest, compare_links);
  return g_steal_pointer(&forest);
}
