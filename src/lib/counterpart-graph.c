#include "counterpart-private.h"
#include "cp-error.h"
#include "cp-limits.h"

#include <glib/gi18n-lib.h>

G_STATIC_ASSERT(sizeof(CpEdge) == 2 * sizeof(guint));

static gboolean
check_ends(const char *name, guint n_vertices, guint n_edges, const guint *ends, GError **error)
{
  if (n_vertices > CP_MAX_VERTICES || n_edges > CP_MAX_EDGES) {
    g_set_error(error, CP_ERROR, CP_ERROR_LIMIT,
                _("%s has more than %u vertices or %u edges, which are the limits"), name,
                CP_MAX_VERTICES, CP_MAX_EDGES);
    return FALSE;
  }
  for (guint i = 0; i < 2 * n_edges; i++)
    if (ends[i] >= n_vertices) {
      g_set_error(error, CP_ERROR, CP_ERROR_FORMAT,
                  _("Edge %u of %s ends at vertex %u, which does not exist"), i / 2, name, ends[i]);
      return FALSE;
    }
  return TRUE;
}

static gboolean
check_distinct_edges(const CpGraph *graph, GError **error)
{
  for (guint e = 0; e < graph->n_edges; e++) {
    guint found = cp_graph_find_edge(graph, graph->edges[e].source, graph->edges[e].target);

    if (found != e) {
      g_set_error(error, CP_ERROR, CP_ERROR_FORMAT,
                  _("Edges %u and %u of %s join the same vertices"), MIN(e, found), MAX(e, found),
                  graph->name);
      return FALSE;
    }
  }
  return TRUE;
}

CounterpartGraph *
counterpart_graph_new(const char *name, gboolean directed, guint n_vertices, guint n_edges,
                      const guint *ends, GError **error)
{
  g_return_val_if_fail(name && (ends || n_edges == 0), NULL);

  if (!check_ends(name, n_vertices, n_edges, ends, error))
    return NULL;

  g_autoptr(CounterpartGraph) graph = g_new0(CounterpartGraph, 1);
  graph->inner = cp_graph_new(name, n_vertices, directed, (const CpEdge *)ends, n_edges);
  return check_distinct_edges(graph->inner, error) ? g_steal_pointer(&graph) : NULL;
}

void
counterpart_graph_free(CounterpartGraph *graph)
{
  if (!graph)
    return;
  g_clear_pointer(&graph->inner, cp_graph_unref);
  g_clear_pointer(&graph->import, cp_import_free);
  g_free(graph);
}

gboolean
counterpart_graph_set_ids(CounterpartGraph *graph, const char *const *ids, GError **error)
{
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);

  for (guint u = 0; u < graph->inner->n_vertices; u++) {
    g_return_val_if_fail(ids[u], FALSE);
    if (!g_hash_table_add(seen, (char *)ids[u])) {
      g_set_error(error, CP_ERROR, CP_ERROR_FORMAT, _("Two vertices of %s have the id “%s”"),
                  graph->inner->name, ids[u]);
      return FALSE;
    }
  }
  for (guint u = 0; u < graph->inner->n_vertices; u++)
    cp_graph_name_vertex(graph->inner, u, ids[u], NULL);
  return TRUE;
}

static GPtrArray *
attributes_of(const CounterpartGraph *graph, CounterpartItems items)
{
  return items == COUNTERPART_EDGES ? graph->inner->edge_attributes
                                    : graph->inner->vertex_attributes;
}

static void
store_attribute(GPtrArray *attributes, CpAttribute *attribute)
{
  const CpAttribute *old = cp_attribute_find(attributes, attribute->name);

  if (old && g_str_equal(old->name, attribute->name))
    g_ptr_array_remove(attributes, (gpointer)old);
  g_ptr_array_add(attributes, attribute);
}

void
counterpart_graph_set_numbers(CounterpartGraph *graph, CounterpartItems items, const char *name,
                              const double *values)
{
  g_return_if_fail(name);

  CpAttribute *attribute = cp_attribute_new_numbers(name, counterpart_graph_count(graph, items));
  for (guint i = 0; i < attribute->length; i++)
    attribute->numbers[i] = values[i];
  store_attribute(attributes_of(graph, items), attribute);
}

void
counterpart_graph_set_texts(CounterpartGraph *graph, CounterpartItems items, const char *name,
                            const char *const *values)
{
  g_return_if_fail(name);

  CpAttribute *attribute = cp_attribute_new_texts(name, counterpart_graph_count(graph, items));
  for (guint i = 0; i < attribute->length; i++)
    cp_attribute_set_text(attribute, i, values[i]);
  store_attribute(attributes_of(graph, items), attribute);
}

const char *
counterpart_graph_get_name(const CounterpartGraph *graph)
{
  return graph->inner->name;
}

guint
counterpart_graph_count(const CounterpartGraph *graph, CounterpartItems items)
{
  return items == COUNTERPART_EDGES ? graph->inner->n_edges : graph->inner->n_vertices;
}

gboolean
counterpart_graph_is_directed(const CounterpartGraph *graph)
{
  return graph->inner->directed;
}

const char *
counterpart_graph_get_id(const CounterpartGraph *graph, guint vertex)
{
  g_return_val_if_fail(vertex < graph->inner->n_vertices, NULL);
  return graph->inner->ids[vertex];
}

const char *
counterpart_graph_get_label(const CounterpartGraph *graph, guint vertex)
{
  g_return_val_if_fail(vertex < graph->inner->n_vertices, NULL);
  return graph->inner->labels[vertex];
}

void
counterpart_graph_get_ends(const CounterpartGraph *graph, guint edge, guint *source, guint *target)
{
  g_return_if_fail(edge < graph->inner->n_edges);
  *source = graph->inner->edges[edge].source;
  *target = graph->inner->edges[edge].target;
}

guint
counterpart_graph_find_vertex(const CounterpartGraph *graph, const char *id)
{
  for (guint u = 0; u < graph->inner->n_vertices; u++)
    if (g_str_equal(graph->inner->ids[u], id))
      return u;
  return CP_NONE;
}

guint
counterpart_graph_find_edge(const CounterpartGraph *graph, guint source, guint target)
{
  return source < graph->inner->n_vertices ? cp_graph_find_edge(graph->inner, source, target)
                                           : CP_NONE;
}

const char *
counterpart_graph_get_attribute(const CounterpartGraph *graph, CounterpartItems items, guint index)
{
  const CpAttribute *attribute = item_or_null(attributes_of(graph, items), index);

  return attribute ? attribute->name : NULL;
}

const double *
counterpart_graph_get_numbers(const CounterpartGraph *graph, CounterpartItems items,
                              const char *name)
{
  const CpAttribute *attribute = cp_attribute_find(attributes_of(graph, items), name);

  return attribute ? attribute->numbers : NULL;
}

const char *const *
counterpart_graph_get_texts(const CounterpartGraph *graph, CounterpartItems items, const char *name)
{
  const CpAttribute *attribute = cp_attribute_find(attributes_of(graph, items), name);

  return attribute ? attribute->texts : NULL;
}

const char *
counterpart_graph_get_note(const CounterpartGraph *graph, guint index)
{
  return graph->import ? item_or_null(graph->import->notes, index) : NULL;
}
