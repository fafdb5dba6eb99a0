#include "cp-graph-edit.h"

guint *
cp_origins_new(guint n)
{
  guint *origin = g_new(guint, (gsize)n + 1);

  for (guint i = 0; i < n; i++)
    origin[i] = i;
  origin[n] = CP_NONE;
  return origin;
}

static void
copy_attributes(const GPtrArray *from, GPtrArray *to, const guint *origin, guint length)
{
  for (guint k = 0; k < from->len; k++) {
    const CpAttribute *old = from->pdata[k];
    CpAttribute *copy = old->numbers ? cp_attribute_new_numbers(old->name, length)
                                     : cp_attribute_new_texts(old->name, length);

    for (guint i = 0; i < length; i++)
      if (origin[i] != CP_NONE && old->numbers)
        copy->numbers[i] = old->numbers[origin[i]];
      else if (origin[i] != CP_NONE)
        cp_attribute_set_text(copy, i, old->texts[origin[i]]);
    g_ptr_array_add(to, copy);
  }
}

CpGraph *
cp_graph_derive(const CpGraph *graph, const guint *vertex_origin, guint n_vertices,
                const CpEdge *edges, const guint *edge_origin, guint n_edges)
{
  CpGraph *copy = cp_graph_new(graph->name, n_vertices, graph->directed, edges, n_edges);

  if (graph->positions)
    copy->positions = g_new0(CpPoint, (gsize)n_vertices + 1);
  for (guint v = 0; v < n_vertices; v++) {
    guint u = vertex_origin[v];

    if (u == CP_NONE)
      continue;
    cp_graph_name_vertex(copy, v, graph->ids[u],
                         g_str_equal(graph->labels[u], graph->ids[u]) ? NULL : graph->labels[u]);
    if (graph->positions)
      copy->positions[v] = graph->positions[u];
  }
  copy_attributes(graph->vertex_attributes, copy->vertex_attributes, vertex_origin, n_vertices);
  copy_attributes(graph->edge_attributes, copy->edge_attributes, edge_origin, n_edges);
  return copy;
}

CpGraph *
cp_graph_copy(const CpGraph *graph)
{
  g_autofree guint *same = cp_origins_new(MAX(graph->n_vertices, graph->n_edges));

  return cp_graph_derive(graph, same, graph->n_vertices, graph->edges, same, graph->n_edges);
}

CpGraph *
cp_graph_with_vertex(const CpGraph *graph, const char *id)
{
  g_autofree guint *vertices = cp_origins_new(graph->n_vertices);
  g_autofree guint *edges = cp_origins_new(graph->n_edges);
  CpGraph *copy =
      cp_graph_derive(graph, vertices, graph->n_vertices + 1, graph->edges, edges, graph->n_edges);

  cp_graph_name_vertex(copy, graph->n_vertices, id, NULL);
  return copy;
}

CpGraph *
cp_graph_with_edge(const CpGraph *graph, guint source, guint target)
{
  g_autofree guint *vertices = cp_origins_new(graph->n_vertices);
  g_autofree guint *edges = cp_origins_new(graph->n_edges);
  g_autofree CpEdge *ends = g_new(CpEdge, (gsize)graph->n_edges + 1);

  for (guint e = 0; e < graph->n_edges; e++)
    ends[e] = graph->edges[e];
  ends[graph->n_edges] = (CpEdge){source, target};
  return cp_graph_derive(graph, vertices, graph->n_vertices, ends, edges, graph->n_edges + 1);
}

/* Either may be CP_NONE, which lies above every index. */
static CpGraph *
leave_out(const CpGraph *graph, guint vertex, guint edge)
{
  guint n_vertices = graph->n_vertices - (vertex != CP_NONE);
  guint n_edges = 0;
  g_autofree guint *vertices = cp_origins_new(n_vertices);
  g_autofree guint *edges = cp_origins_new(graph->n_edges);
  g_autofree CpEdge *ends = g_new(CpEdge, (gsize)graph->n_edges + 1);

  for (guint v = vertex; v < n_vertices; v++)
    vertices[v] = v + 1;
  for (guint e = 0; e < graph->n_edges; e++) {
    CpEdge old = graph->edges[e];

    if (e == edge || old.source == vertex || old.target == vertex)
      continue;
    edges[n_edges] = e;
    ends[n_edges++] =
        (CpEdge){old.source - (old.source > vertex), old.target - (old.target > vertex)};
  }
  return cp_graph_derive(graph, vertices, n_vertices, ends, edges, n_edges);
}

CpGraph *
cp_graph_without_vertex(const CpGraph *graph, guint vertex)
{
  return leave_out(graph, vertex, CP_NONE);
}

CpGraph *
cp_graph_without_edge(const CpGraph *graph, guint edge)
{
  return leave_out(graph, CP_NONE, edge);
}
