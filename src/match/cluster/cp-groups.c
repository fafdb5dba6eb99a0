#include "cp-groups.h"

#include "cp-graph-edit.h"
#include "cp-sets.h"

#include <math.h>

static double
height_of(const CpLinkage *linkage, guint merge)
{
  return linkage->merges[merge].link.weight;
}

/* Of the groups that the first n_merges make. */
static double
measure_lifetime(const CpLinkage *linkage, guint n_merges)
{
  if (n_merges == 0 || n_merges == linkage->n_merges)
    return 0;
  return height_of(linkage, n_merges) - height_of(linkage, n_merges - 1);
}

static double
place_cut(const CpLinkage *linkage, guint n_merges)
{
  if (linkage->n_merges == 0)
    return 0;
  if (n_merges == linkage->n_merges)
    return height_of(linkage, n_merges - 1);

  double above = height_of(linkage, n_merges);
  double below = n_merges > 0 ? height_of(linkage, n_merges - 1) : 0;
  return fmin((below + above) / 2, nextafter(above, -INFINITY));
}

static CpGroups *
cut(const CpLinkage *linkage, guint n_merges)
{
  g_autofree guint *parent = cp_origins_new(linkage->n_items);
  CpGroups groups = {0, g_new0(guint, linkage->n_items + 1), n_merges, place_cut(linkage, n_merges),
                     measure_lifetime(linkage, n_merges)};

  for (guint k = 0; k < n_merges; k++)
    cp_sets_join(parent, linkage->merges[k].link.a, linkage->merges[k].link.b);
  for (guint u = 0; u < linkage->n_items; u++)
    groups.of_item[u] = parent[u] == u ? groups.n_groups++ : groups.of_item[parent[u]];
  return g_memdup2(&groups, sizeof groups);
}

CpGroups *
cp_groups_cut_at_lifetime(const CpLinkage *linkage)
{
  guint best = linkage->n_merges;

  for (guint k = 1; k < linkage->n_merges; k++)
    if (measure_lifetime(linkage, k) > measure_lifetime(linkage, best))
      best = k;
  return cut(linkage, best);
}

CpGroups *
cp_groups_cut_at_count(const CpLinkage *linkage, guint n_groups)
{
  guint k = MIN(linkage->n_items - MIN(n_groups, linkage->n_items), linkage->n_merges);

  while (k > 0 && k < linkage->n_merges && measure_lifetime(linkage, k) == 0)
    k++;
  return cut(linkage, k);
}

CpGroups *
cp_groups_cut_at_height(const CpLinkage *linkage, double height)
{
  guint k = 0;

  while (k < linkage->n_merges && height_of(linkage, k) <= height)
    k++;

  CpGroups *groups = cut(linkage, k);
  groups->height = height;
  return groups;
}

void
cp_groups_free(CpGroups *groups)
{
  g_free(groups->of_item);
  g_free(groups);
}
