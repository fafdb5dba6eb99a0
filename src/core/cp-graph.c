#include "cp-graph.h"

static CpAdjacency
adjacency_new(guint n_vertices, gsize n_entries)
{
  return (CpAdjacency){
      .start = g_new0(guint, (gsize)n_vertices + 2),
      .neighbour = g_new(guint, n_entries + 1),
      .edge = g_new(guint, n_entries + 1),
  };
}

static void
adjacency_clear(CpAdjacency *adjacency)
{
  g_free(adjacency->start);
  g_free(adjacency->neighbour);
  g_free(adjacency->edge);
}

/* A counting sort: row u is counted at start[u + 2] and filled through start[u + 1], which leaves
 * start[u] at its first entry. */
static void
sum_counts(CpAdjacency *adjacency, guint n_vertices)
{
  for (guint u = 0; u < n_vertices; u++)
    adjacency->start[u + 2] += adjacency->start[u + 1];
}

static void
append(CpAdjacency *adjacency, guint row, guint neighbour, guint edge)
{
  guint slot = adjacency->start[row + 1]++;

  adjacency->neighbour[slot] = neighbour;
  adjacency->edge[slot] = edge;
}

static CpAdjacency
list_unsorted(const CpGraph *graph)
{
  CpAdjacency rows =
      adjacency_new(graph->n_vertices, (gsize)graph->n_edges * (graph->directed ? 1 : 2));

  for (guint e = 0; e < graph->n_edges; e++) {
    CpEdge edge = graph->edges[e];

    rows.start[edge.source + 2]++;
    if (!graph->directed && edge.source != edge.target)
      rows.start[edge.target + 2]++;
  }
  sum_counts(&rows, graph->n_vertices);
  for (guint e = 0; e < graph->n_edges; e++) {
    CpEdge edge = graph->edges[e];

    append(&rows, edge.source, edge.target, e);
    if (!graph->directed && edge.source != edge.target)
      append(&rows, edge.target, edge.source, e);
  }
  return rows;
}

/* The rows of a transpose come out sorted. */
static CpAdjacency
transpose(const CpAdjacency *rows, guint n_vertices)
{
  guint n_entries = rows->start[n_vertices];
  CpAdjacency columns = adjacency_new(n_vertices, n_entries);

  for (guint i = 0; i < n_entries; i++)
    columns.start[rows->neighbour[i] + 2]++;
  sum_counts(&columns, n_vertices);
  for (guint u = 0; u < n_vertices; u++)
    for (guint i = rows->start[u]; i < rows->start[u + 1]; i++)
      append(&columns, rows->neighbour[i], u, rows->edge[i]);
  return columns;
}

CpGraph *
cp_graph_new(const char *name, guint n_vertices, gboolean directed, const CpEdge *edges,
             guint n_edges)
{
  CpGraph *graph = g_atomic_rc_box_new0(CpGraph);

  graph->name = g_strdup(name);
  graph->n_vertices = n_vertices;
  graph->n_edges = n_edges;
  graph->directed = directed != FALSE;
  graph->edges = g_memdup2(edges, n_edges * sizeof *edges);
  graph->vertex_attributes = g_ptr_array_new_with_free_func((GDestroyNotify)cp_attribute_free);
  graph->edge_attributes = g_ptr_array_new_with_free_func((GDestroyNotify)cp_attribute_free);
  graph->strings = g_string_chunk_new(4096);
  graph->ids = g_new(const char *, n_vertices);
  graph->labels = g_new(const char *, n_vertices);
  for (guint u = 0; u < n_vertices; u++) {
    char id[12];

    g_snprintf(id, sizeof id, "%u", u);
    cp_graph_name_vertex(graph, u, id, NULL);
  }

  CpAdjacency unsorted = list_unsorted(graph);
  graph->in = transpose(&unsorted, n_vertices);
  adjacency_clear(&unsorted);
  graph->out = directed ? transpose(&graph->in, n_vertices) : graph->in;
  return graph;
}

CpGraph *
cp_graph_ref(CpGraph *graph)
{
  return g_atomic_rc_box_acquire(graph);
}

static void
graph_clear(gpointer data)
{
  CpGraph *graph = data;

  if (graph->directed)
    adjacency_clear(&graph->out);
  adjacency_clear(&graph->in);
  g_ptr_array_unref(graph->vertex_attributes);
  g_ptr_array_unref(graph->edge_attributes);
  g_string_chunk_free(graph->strings);
  g_free(graph->positions);
  g_free(graph->labels);
  g_free(graph->ids);
  g_free(graph->edges);
  g_free(graph->name);
}

void
cp_graph_unref(CpGraph *graph)
{
  g_atomic_rc_box_release_full(graph, graph_clear);
}

void
cp_graph_name_vertex(CpGraph *graph, guint vertex, const char *id, const char *label)
{
  graph->ids[vertex] = g_string_chunk_insert(graph->strings, id);
  graph->labels[vertex] = label ? g_string_chunk_insert(graph->strings, label) : graph->ids[vertex];
}

guint
cp_graph_find_edge(const CpGraph *graph, guint source, guint target)
{
  const guint *first = graph->out.neighbour + graph->out.start[source];
  guint length = cp_adjacency_degree(&graph->out, source);

  /* A binary search with no branch to mispredict. */
  for (; length > 1; length -= length / 2)
    first += first[length / 2] <= target ? length / 2 : 0;
  return length > 0 && *first == target ? graph->out.edge[first - graph->out.neighbour] : CP_NONE;
}
