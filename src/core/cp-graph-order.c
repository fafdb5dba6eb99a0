#include "cp-graph-order.h"

static int
compare_counts(guint first, guint second)
{
  return (first > second) - (first < second);
}

static int
compare_bytes(const void *first, const void *second, gsize size)
{
  return size > 0 ? memcmp(first, second, size) : 0;
}

static int
compare_attributes(const CpAttribute *first, const CpAttribute *second)
{
  int order = strcmp(first->name, second->name);

  if (order == 0)
    order = compare_counts(!first->numbers, !second->numbers);
  if (order == 0 && first->numbers)
    return compare_bytes(first->numbers, second->numbers, first->length * sizeof(double));
  for (guint i = 0; order == 0 && i < first->length; i++)
    order = g_strcmp0(first->texts[i], second->texts[i]);
  return order;
}

static int
compare_lists(const GPtrArray *first, const GPtrArray *second)
{
  int order = compare_counts(first->len, second->len);

  for (guint k = 0; order == 0 && k < first->len; k++)
    order = compare_attributes(first->pdata[k], second->pdata[k]);
  return order;
}

int
cp_graph_compare(const CpGraph *first, const CpGraph *second)
{
  int order = compare_counts(first->n_vertices, second->n_vertices);

  if (order == 0)
    order = compare_counts(first->n_edges, second->n_edges);
  if (order == 0)
    order = compare_bytes(first->edges, second->edges, first->n_edges * sizeof(CpEdge));
  if (order == 0)
    order = compare_lists(first->vertex_attributes, second->vertex_attributes);
  return order != 0 ? order : compare_lists(first->edge_attributes, second->edge_attributes);
}
