#include "cp-ranking.h"

static int
compare_keys(gconstpointer first, gconstpointer second, gpointer data)
{
  const double *keys = data;
  double x = keys[*(const guint *)first];
  double y = keys[*(const guint *)second];

  return (x < y) - (x > y);
}

guint *
cp_rank_descending(const double *keys, guint length)
{
  guint *order = g_new(guint, (gsize)length + 1);

  for (guint i = 0; i < length; i++)
    order[i] = i;
  g_qsort_with_data(order, (int)length, sizeof *order, compare_keys, (gpointer)keys);
  return order;
}
