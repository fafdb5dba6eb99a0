#include "families.h"

static void
add(GArray *edges, guint source, guint target)
{
  g_array_append_vals(edges, &(CpEdge){source, target}, 1);
}

CpGraph *
family_parse(guint n, gboolean directed, const char *text)
{
  g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(CpEdge));

  for (char *rest = (char *)text; *rest;) {
    guint source = g_ascii_strtoull(rest, &rest, 10);

    add(edges, source, g_ascii_strtoull(rest + 1, &rest, 10));
  }
  return cp_graph_new("graph", n, directed, (CpEdge *)edges->data, edges->len);
}

CpGraph *
family_union(const CpGraph *first, const CpGraph *second)
{
  g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(CpEdge));
  guint offset = first->n_vertices;

  g_array_append_vals(edges, first->edges, first->n_edges);
  for (guint e = 0; e < second->n_edges; e++)
    add(edges, offset + second->edges[e].source, offset + second->edges[e].target);
  return cp_graph_new("union", offset + second->n_vertices, first->directed, (CpEdge *)edges->data,
                      edges->len);
}

CpGraph *
family_complement(const CpGraph *graph)
{
  g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(CpEdge));

  for (guint u = 0; u < graph->n_vertices; u++)
    for (guint v = graph->directed ? 0 : u; v < graph->n_vertices; v++)
      if (u != v && cp_graph_find_edge(graph, u, v) == CP_NONE)
        add(edges, u, v);
  return cp_graph_new("complement", graph->n_vertices, graph->directed, (CpEdge *)edges->data,
                      edges->len);
}

CpGraph *
family_damage(const CpGraph *graph, double vertex_loss, double edge_loss, CpRandom *random,
              GArray **truth)
{
  return cp_graph_damage(graph, &(CpDamage){vertex_loss, edge_loss}, random, truth);
}
