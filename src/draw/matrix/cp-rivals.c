/* The items are the vertices of both graphs. Partners are at distance 0, and so are the vertices of
 * an orbit. Another candidate v of u is at
 *
 *   1 − P(u, v) / the larger confidence of the two pairs that it would break,
 *
 * or 0 if that is negative. One more item, at distance 1, stands for all that is no candidate, so
 * that the last gap counts too. The cut is at the longest lifetime. */
#include "cp-rivals.h"

#include "cluster/cp-groups.h"

#include <math.h>

/* A candidate with lower odds is no rival, and gets no link. */
#define MIN_ODDS 0.25

static void
add_link(GArray *links, guint from, guint to, double distance)
{
  g_array_append_vals(links, &(CpLink){from, to, distance}, 1);
}

static void
link_orbits(GArray *links, const guint *orbit, guint first, guint n)
{
  for (guint u = 0; u < n; u++)
    if (orbit[u] != u)
      add_link(links, first + u, first + orbit[u], 0);
}

static void
link_alternatives(GArray *links, const CpResult *result)
{
  const CpMatching *matching = result->final.vertices;

  for (guint u = 0; u < matching->n_a; u++) {
    const CpAlternative *list = &result->alternatives[(gsize)u * CP_N_ALTERNATIVES];

    for (guint k = 0; k < CP_N_ALTERNATIVES && list[k].b != CP_NONE; k++) {
      guint holder = matching->of_b[list[k].b];
      double held = fmax(result->confidence[u], holder != CP_NONE ? result->confidence[holder] : 0);

      if (list[k].probability > MIN_ODDS * held)
        add_link(links, u, matching->n_a + list[k].b, fmax(1 - list[k].probability / held, 0));
    }
  }
}

/* A row that did not get its best column wants it no less than the one that it has. */
static void
link_best_columns(GArray *links, const CpSnapshot *snapshot, guint n_a)
{
  for (guint u = 0; u < n_a; u++)
    if (snapshot->best[u] != CP_NONE)
      add_link(links, u, n_a + snapshot->best[u], 0);
}

guint *
cp_find_rivals(const CpResult *result, const CpFrame *frame)
{
  const CpMatching *matching = result ? result->final.vertices : frame->vertices;
  guint n = matching->n_a + matching->n_b;
  g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(CpLink));

  for (guint u = 0; u < matching->n_a; u++)
    if (matching->of_a[u] != CP_NONE)
      add_link(links, u, matching->n_a + matching->of_a[u], 0);
  add_link(links, 0, n, 1);
  if (!result) {
    link_best_columns(links, frame->snapshot, matching->n_a);
  } else if (!result->on_edges) {
    link_orbits(links, result->orbit_a, 0, matching->n_a);
    link_orbits(links, result->orbit_b, matching->n_a, matching->n_b);
    link_alternatives(links, result);
  }

  g_autoptr(CpLinkage) linkage = cp_linkage_new_sparse(
      NULL, CP_DEVICE_AUTO, n + 1, (CpLink *)links->data, links->len, NULL, NULL);
  g_autoptr(CpGroups) groups = cp_groups_cut_at_lifetime(linkage);
  return g_steal_pointer(&groups->of_item);
}
