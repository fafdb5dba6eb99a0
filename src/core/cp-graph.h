/* A graph with loops but no parallel edges. Whoever creates one names its vertices and adds its
 * attributes; from the moment it is shared it is read-only, so any thread may hold a reference. */
#pragma once

#include "cp-attribute.h"

/* "No vertex", "no edge", "no partner". */
#define CP_NONE G_MAXUINT

typedef struct {
  guint source;
  guint target;
} CpEdge;

typedef struct {
  double x;
  double y; /* grows downwards */
} CpPoint;

/* Compressed rows: u's entries are start[u] .. start[u + 1] − 1, sorted by neighbour. */
typedef struct {
  guint *start;
  guint *neighbour;
  guint *edge;
} CpAdjacency;

typedef struct {
  char *name; /* for messages and titles: usually the file's base name */
  guint n_vertices;
  guint n_edges;
  gboolean directed;
  CpEdge *edges;
  CpAdjacency out;              /* undirected: each edge is listed at both ends, a loop once */
  CpAdjacency in;               /* undirected: the same arrays as out */
  const char **ids;             /* unique; "0", "1", … until set */
  const char **labels;          /* what people see; the id unless set */
  CpPoint *positions;           /* stored in the file, or NULL; owned */
  GPtrArray *vertex_attributes; /* of CpAttribute, owned */
  GPtrArray *edge_attributes;
  GStringChunk *strings;
} CpGraph;

/* Copies the edges, which must be distinct, and keeps their order. */
CpGraph *cp_graph_new(const char *name, guint n_vertices, gboolean directed, const CpEdge *edges,
                      guint n_edges);
CpGraph *cp_graph_ref(CpGraph *graph);
void cp_graph_unref(CpGraph *graph);

/* A NULL label shows the id. */
void cp_graph_name_vertex(CpGraph *graph, guint vertex, const char *id, const char *label);

/* The index of the edge from source to target, or CP_NONE. */
guint cp_graph_find_edge(const CpGraph *graph, guint source, guint target);

static inline guint
cp_adjacency_degree(const CpAdjacency *adjacency, guint vertex)
{
  return adjacency->start[vertex + 1] - adjacency->start[vertex];
}

/* The number of edges that touch a vertex; a directed loop counts twice. */
static inline guint
cp_graph_degree(const CpGraph *graph, guint vertex)
{
  return cp_adjacency_degree(&graph->out, vertex) +
         (graph->directed ? cp_adjacency_degree(&graph->in, vertex) : 0);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpGraph, cp_graph_unref)
