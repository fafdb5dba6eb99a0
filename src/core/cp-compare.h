/* Rising orders for qsort() and bsearch(). */
#pragma once

#include <glib.h>

static inline int
cp_compare_indices(const void *first, const void *second)
{
  guint a = *(const guint *)first, b = *(const guint *)second;

  return (a > b) - (a < b);
}

static inline int
cp_compare_doubles(const void *first, const void *second)
{
  double a = *(const double *)first, b = *(const double *)second;

  return (a > b) - (a < b);
}
