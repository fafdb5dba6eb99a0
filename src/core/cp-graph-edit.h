/* Graphs made from graphs. Each function returns a new one and leaves the old as it is. */
#pragma once

#include "cp-graph.h"

/* Vertex v has the name, position and attributes of vertex_origin[v], and edge e the attributes of
 * edge_origin[e]. An origin of CP_NONE leaves them missing. */
CpGraph *cp_graph_derive(const CpGraph *graph, const guint *vertex_origin, guint n_vertices,
                         const CpEdge *edges, const guint *edge_origin, guint n_edges);

CpGraph *cp_graph_copy(const CpGraph *graph);

/* 0 .. n − 1, then CP_NONE: the origins of n items and one more. */
guint *cp_origins_new(guint n);

/* The new vertex or edge comes last, and has no attribute values. It must not be there already. */
CpGraph *cp_graph_with_vertex(const CpGraph *graph, const char *id);
CpGraph *cp_graph_with_edge(const CpGraph *graph, guint source, guint target);

/* The rest keep their order. */
CpGraph *cp_graph_without_vertex(const CpGraph *graph, guint vertex);
CpGraph *cp_graph_without_edge(const CpGraph *graph, guint edge);
