/* Merged vertex u is A's vertex u, with its partner if it has one. B's other vertices follow. */
#include "cp-export.h"
#include "cp-graphml-writer.h"

typedef struct {
  const CpResult *result;
  GString *xml;
  CpOutput *output;
} Writer;

/* An attribute of A called "size" becomes "A.size", with a key such as "nodeA0". */
static void
append_attribute_keys(GString *xml, const char *scope, char side, const GPtrArray *attributes)
{
  for (guint i = 0; i < attributes->len; i++) {
    const CpAttribute *attribute = attributes->pdata[i];
    g_autofree char *id = g_strdup_printf("%s%c%u", scope, side, i);
    g_autofree char *name = g_strdup_printf("%c.%s", side, attribute->name);

    cp_graphml_append_key(xml, scope, id, name, attribute->numbers != NULL);
  }
}

static void
append_attributes(GString *xml, const char *scope, char side, const GPtrArray *attributes,
                  guint item)
{
  for (guint i = 0; item != CP_NONE && i < attributes->len; i++) {
    g_autofree char *id = g_strdup_printf("%s%c%u", scope, side, i);
    g_autofree char *text = cp_attribute_dup_text(attributes->pdata[i], item);

    cp_graphml_append_data(xml, id, text);
  }
}

static void
append_head(GString *xml, const CpResult *result)
{
  static const char *const text_keys[] = {"membership", "label", "name", "a", "b"};

  for (guint i = 0; i < G_N_ELEMENTS(text_keys); i++)
    cp_graphml_append_key(xml, "node", text_keys[i], text_keys[i], FALSE);
  cp_graphml_append_key(xml, "node", "confidence", "confidence", TRUE);
  append_attribute_keys(xml, "node", 'A', result->a->vertex_attributes);
  append_attribute_keys(xml, "node", 'B', result->b->vertex_attributes);
  cp_graphml_append_key(xml, "edge", "edge_membership", "membership", FALSE);
  append_attribute_keys(xml, "edge", 'A', result->a->edge_attributes);
  append_attribute_keys(xml, "edge", 'B', result->b->edge_attributes);
  g_string_append_printf(xml, "  <graph id=\"merged\" edgedefault=\"%s\">\n",
                         result->a->directed ? "directed" : "undirected");
}

static const char *
membership(guint a, guint b)
{
  return a == CP_NONE ? "B" : b == CP_NONE ? "A" : "shared";
}

static guint
merged_vertex_of_b(const CpResult *result, guint b)
{
  guint partner = result->final.vertices->of_b[b];

  return partner != CP_NONE ? partner : result->a->n_vertices + b;
}

static void
write_vertex(Writer *writer, guint a, guint b)
{
  const CpResult *result = writer->result;
  GString *xml = writer->xml;
  const char *label_a = a != CP_NONE ? result->a->labels[a] : NULL;
  const char *label_b = b != CP_NONE ? result->b->labels[b] : NULL;
  g_autofree char *label = label_a && label_b && !g_str_equal(label_a, label_b)
                               ? g_strconcat(label_a, " / ", label_b, NULL)
                               : g_strdup(label_a ? label_a : label_b);
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_printf(xml, "    <node id=\"n%u\">",
                         a != CP_NONE ? a : merged_vertex_of_b(result, b));
  cp_graphml_append_data(xml, "membership", membership(a, b));
  cp_graphml_append_data(xml, "label", label); /* what Gephi shows */
  cp_graphml_append_data(xml, "name", label);  /* what Cytoscape shows */
  cp_graphml_append_data(xml, "a", a != CP_NONE ? result->a->ids[a] : NULL);
  cp_graphml_append_data(xml, "b", b != CP_NONE ? result->b->ids[b] : NULL);
  if (a != CP_NONE && b != CP_NONE && !result->on_edges)
    cp_graphml_append_data(xml, "confidence",
                           g_ascii_formatd(number, sizeof number, "%.6g", result->confidence[a]));
  append_attributes(xml, "node", 'A', result->a->vertex_attributes, a);
  append_attributes(xml, "node", 'B', result->b->vertex_attributes, b);
  g_string_append(xml, "</node>\n");
  cp_graphml_flush(xml, writer->output);
}

static void
write_edge(Writer *writer, guint a, guint b)
{
  const CpResult *result = writer->result;
  GString *xml = writer->xml;
  CpEdge ends = a != CP_NONE ? result->a->edges[a]
                             : (CpEdge){merged_vertex_of_b(result, result->b->edges[b].source),
                                        merged_vertex_of_b(result, result->b->edges[b].target)};

  g_string_append_printf(xml, "    <edge source=\"n%u\" target=\"n%u\">", ends.source, ends.target);
  cp_graphml_append_data(xml, "edge_membership", membership(a, b));
  append_attributes(xml, "edge", 'A', result->a->edge_attributes, a);
  append_attributes(xml, "edge", 'B', result->b->edge_attributes, b);
  g_string_append(xml, "</edge>\n");
  cp_graphml_flush(xml, writer->output);
}

static void
write_all(Writer *writer, const CpMatching *matching, void (*write)(Writer *, guint, guint))
{
  for (guint a = 0; a < matching->n_a; a++)
    write(writer, a, matching->of_a[a]);
  for (guint b = 0; b < matching->n_b; b++)
    if (matching->of_b[b] == CP_NONE)
      write(writer, CP_NONE, b);
}

gboolean
cp_export_merged(const CpResult *result, const char *path, GError **error)
{
  g_autoptr(CpOutput) output = cp_output_open(path, error);

  if (!output)
    return FALSE;

  g_autoptr(CpMatching) edges =
      cp_matching_carry_edges(result->final.vertices, result->a, result->b);
  g_autoptr(GString) xml = cp_graphml_begin();
  Writer writer = {result, xml, output};

  append_head(xml, result);
  write_all(&writer, result->final.vertices, write_vertex);
  write_all(&writer, edges, write_edge);
  return cp_graphml_finish(xml, output, error);
}
