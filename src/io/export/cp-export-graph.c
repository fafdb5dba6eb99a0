/* One graph as GraphML. Attribute k of the vertices has the key "nodek", of the edges "edgek". */
#include "cp-export.h"
#include "cp-graphml-writer.h"
#include "cp-number.h"

#define KEY_SIZE 16

static const char *
format_key(char key[KEY_SIZE], const char *scope, guint index)
{
  g_snprintf(key, KEY_SIZE, "%s%u", scope, index);
  return key;
}

static void
append_keys(GString *xml, const char *scope, const GPtrArray *attributes)
{
  char key[KEY_SIZE];

  for (guint k = 0; k < attributes->len; k++) {
    const CpAttribute *attribute = attributes->pdata[k];

    cp_graphml_append_key(xml, scope, format_key(key, scope, k), attribute->name,
                          attribute->numbers != NULL);
  }
}

static void
append_values(GString *xml, const char *scope, const GPtrArray *attributes, guint item)
{
  char key[KEY_SIZE];

  for (guint k = 0; k < attributes->len; k++) {
    g_autofree char *text = cp_attribute_dup_text(attributes->pdata[k], item);

    cp_graphml_append_data(xml, format_key(key, scope, k), text);
  }
}

/* Labels and positions are written unless attributes hold their place. */
static gboolean
needs_labels(const CpGraph *graph)
{
  if (cp_attribute_find(graph->vertex_attributes, "name") ||
      cp_attribute_find(graph->vertex_attributes, "label"))
    return FALSE;
  for (guint u = 0; u < graph->n_vertices; u++)
    if (!g_str_equal(graph->labels[u], graph->ids[u]))
      return TRUE;
  return FALSE;
}

static gboolean
needs_positions(const CpGraph *graph)
{
  return graph->positions && !cp_attribute_find(graph->vertex_attributes, "x") &&
         !cp_attribute_find(graph->vertex_attributes, "y");
}

static void
append_vertex(GString *xml, const CpGraph *graph, guint u, gboolean labelled, gboolean placed)
{
  char number[CP_NUMBER_SIZE];

  cp_graphml_append_escaped(g_string_append(xml, "    <node id=\""), graph->ids[u]);
  g_string_append(xml, "\">");
  if (labelled)
    cp_graphml_append_data(xml, "label", graph->labels[u]);
  if (placed) {
    cp_graphml_append_data(xml, "x", cp_number_format(number, graph->positions[u].x));
    cp_graphml_append_data(xml, "y", cp_number_format(number, graph->positions[u].y));
  }
  append_values(xml, "node", graph->vertex_attributes, u);
  g_string_append(xml, "</node>\n");
}

static void
append_edge(GString *xml, const CpGraph *graph, guint e)
{
  CpEdge ends = graph->edges[e];

  cp_graphml_append_escaped(g_string_append(xml, "    <edge source=\""), graph->ids[ends.source]);
  cp_graphml_append_escaped(g_string_append(xml, "\" target=\""), graph->ids[ends.target]);
  g_string_append(xml, "\">");
  append_values(xml, "edge", graph->edge_attributes, e);
  g_string_append(xml, "</edge>\n");
}

gboolean
cp_export_graph(const CpGraph *graph, const char *path, GError **error)
{
  g_autoptr(CpOutput) output = cp_output_open(path, error);
  g_autoptr(GString) xml = cp_graphml_begin();
  gboolean labelled = needs_labels(graph);
  gboolean placed = needs_positions(graph);

  if (!output)
    return FALSE;
  if (labelled)
    cp_graphml_append_key(xml, "node", "label", "label", FALSE);
  if (placed) {
    cp_graphml_append_key(xml, "node", "x", "x", TRUE);
    cp_graphml_append_key(xml, "node", "y", "y", TRUE);
  }
  append_keys(xml, "node", graph->vertex_attributes);
  append_keys(xml, "edge", graph->edge_attributes);
  g_string_append_printf(xml, "  <graph edgedefault=\"%s\">\n",
                         graph->directed ? "directed" : "undirected");
  for (guint u = 0; u < graph->n_vertices; u++) {
    append_vertex(xml, graph, u, labelled, placed);
    cp_graphml_flush(xml, output);
  }
  for (guint e = 0; e < graph->n_edges; e++) {
    append_edge(xml, graph, e);
    cp_graphml_flush(xml, output);
  }
  return cp_graphml_finish(xml, output, error);
}
