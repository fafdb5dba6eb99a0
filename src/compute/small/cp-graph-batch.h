/* Many small graphs of any sizes in one sparse structure: compressed rows and their transposes,
 * laid out as portable/small-layout.h says. */
#pragma once

#include "cp-graph.h"
#include "cp-portable.h"

typedef struct {
  GArray *graphs; /* of SmallGraph */
  GArray *starts; /* of guint16 */
  GArray *links;  /* of SmallLink */
} CpGraphBatch;

CpGraphBatch *cp_graph_batch_new(void);
void cp_graph_batch_free(CpGraphBatch *batch);

static inline gboolean
cp_graph_batch_takes(const CpGraph *graph)
{
  return graph->n_vertices <= SMALL_VERTICES && graph->n_edges <= SMALL_EDGES;
}

void cp_graph_batch_append(CpGraphBatch *batch, const CpGraph *graph, guint diameter);

/* The graphs first … end − 1, as a batch of their own. */
CpGraphBatch *cp_graph_batch_slice(const CpGraphBatch *batch, guint first, guint end);
/* Appends all of another batch. */
void cp_graph_batch_join(CpGraphBatch *batch, const CpGraphBatch *other);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpGraphBatch, cp_graph_batch_free)
