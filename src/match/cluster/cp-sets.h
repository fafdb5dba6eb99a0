/* Disjoint sets of items, as an array of parents that starts as 0, 1, 2, … A set's root is its
 * lowest item. */
#pragma once

#include <glib.h>

static inline guint
cp_sets_find(guint *parent, guint item)
{
  while (parent[item] != item)
    item = parent[item] = parent[parent[item]];
  return item;
}

/* FALSE if they were in one set already. */
static inline gboolean
cp_sets_join(guint *parent, guint a, guint b)
{
  a = cp_sets_find(parent, a);
  b = cp_sets_find(parent, b);
  parent[MAX(a, b)] = MIN(a, b);
  return a != b;
}
