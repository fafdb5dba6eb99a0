#include "cp-graph-batch.h"

CpGraphBatch *
cp_graph_batch_new(void)
{
  CpGraphBatch batch = {g_array_new(FALSE, FALSE, sizeof(SmallGraph)),
                        g_array_new(FALSE, FALSE, sizeof(guint16)),
                        g_array_new(FALSE, FALSE, sizeof(SmallLink))};

  return g_memdup2(&batch, sizeof batch);
}

void
cp_graph_batch_free(CpGraphBatch *batch)
{
  g_array_unref(batch->graphs);
  g_array_unref(batch->starts);
  g_array_unref(batch->links);
  g_free(batch);
}

void
cp_graph_batch_append(CpGraphBatch *batch, const CpGraph *graph, guint diameter)
{
  g_return_if_fail(cp_graph_batch_takes(graph));

  SmallGraph packed = {batch->starts->len, batch->links->len,       graph->n_vertices,
                       graph->n_edges,     graph->directed ? 2 : 1, diameter};
  guint16 count = 0;

  g_array_append_val(batch->graphs, packed);
  g_array_append_val(batch->starts, count);
  for (guint way = 0; way < packed.n_ways; way++) {
    const CpAdjacency *rows = way == 0 ? &graph->out : &graph->in;

    for (guint u = 0; u < graph->n_vertices; u++) {
      for (guint k = rows->start[u]; k < rows->start[u + 1]; k++, count++)
        g_array_append_vals(batch->links, &(SmallLink){rows->neighbour[k], rows->edge[k]}, 1);
      g_array_append_val(batch->starts, count);
    }
  }
}

/* Where a graph begins, or one past the last would. */
static SmallGraph
find_boundary(const CpGraphBatch *batch, guint index)
{
  return index < batch->graphs->len ? g_array_index(batch->graphs, SmallGraph, index)
                                    : (SmallGraph){batch->starts->len, batch->links->len};
}

static void
append_range(CpGraphBatch *batch, const CpGraphBatch *source, guint first, guint end)
{
  SmallGraph from = find_boundary(source, first);
  SmallGraph to = find_boundary(source, end);

  for (guint i = first; i < end; i++) {
    SmallGraph graph = g_array_index(source->graphs, SmallGraph, i);

    graph.first_start += batch->starts->len - from.first_start;
    graph.first_link += batch->links->len - from.first_link;
    g_array_append_val(batch->graphs, graph);
  }
  if (to.first_start > from.first_start)
    g_array_append_vals(batch->starts, &g_array_index(source->starts, guint16, from.first_start),
                        to.first_start - from.first_start);
  if (to.first_link > from.first_link)
    g_array_append_vals(batch->links, &g_array_index(source->links, SmallLink, from.first_link),
                        to.first_link - from.first_link);
}

CpGraphBatch *
cp_graph_batch_slice(const CpGraphBatch *batch, guint first, guint end)
{
  CpGraphBatch *slice = cp_graph_batch_new();

  append_range(slice, batch, first, end);
  return slice;
}

void
cp_graph_batch_join(CpGraphBatch *batch, const CpGraphBatch *other)
{
  append_range(batch, other, 0, other->graphs->len);
}
