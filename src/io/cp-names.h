/* Finds the vertex or edge that a table means. */
#pragma once

#include "cp-graph.h"

typedef struct CpNames CpNames;

/* Labels may be NULL, singly or all. */
CpNames *cp_names_new(const char *const *ids, const char *const *labels, guint length);
CpNames *cp_names_new_for_graph(const CpGraph *graph, gboolean of_edges);
void cp_names_free(CpNames *names);

/* By id, else by a label that only one item has, else CP_NONE. Sees through what spreadsheets add:
 * an apostrophe in front, or ".0" behind. */
guint cp_names_find(const CpNames *names, const char *text);

/* From the graph's ids or its labels; an edge is "u->v" or "u--v". NULL for CP_NONE. */
char *cp_dup_item_name(const CpGraph *graph, const char **vertex_names, gboolean is_edge,
                       guint item);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpNames, cp_names_free)
