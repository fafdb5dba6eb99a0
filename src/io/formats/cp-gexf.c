/* GEXF 1.1 to 1.3. Hierarchies are flattened, and of values that change in time the last is kept.
 */
#include "cp-formats.h"
#include "cp-limits.h"
#include "cp-words.h"
#include "cp-xml.h"

#include <glib/gi18n-lib.h>

typedef struct {
  CpDomain domain;
  guint index;
} Item;

typedef struct {
  CpBuilder *builder;
  GHashTable *column_of_id[2];
  CpDomain declaring;
  CpColumn *open_attribute;
  Item items[CP_MAX_NESTING];
  guint n_items;
  gboolean is_nested;
  gboolean is_dynamic;
} Reader;

static CpDirection
parse_direction(const char *type)
{
  return cp_is_one_of(type, "directed") ? CP_DIRECTION_DIRECTED : CP_DIRECTION_UNDIRECTED;
}

static void
declare_attribute(Reader *reader, const char **attributes)
{
  const char *id = cp_xml_require(reader->builder, "attribute", attributes, "id");
  const char *title = cp_xml_get(attributes, "title");

  if (!id)
    return;
  reader->open_attribute = cp_builder_column(reader->builder, reader->declaring, title ? title : id,
                                             cp_xml_column_type(cp_xml_get(attributes, "type")));
  g_hash_table_insert(reader->column_of_id[reader->declaring], g_strdup(id),
                      reader->open_attribute);
}

static void
open_item(Reader *reader, CpDomain domain, guint index, const char **attributes)
{
  reader->is_nested |= reader->n_items > 0;
  reader->items[reader->n_items++] = (Item){domain, index};
  cp_builder_set_named(reader->builder, domain, "label", CP_COLUMN_TEXTS, index,
                       cp_xml_get(attributes, "label"));
}

static void
start_edge(Reader *reader, const char **attributes)
{
  CpBuilder *builder = reader->builder;
  guint edge = cp_xml_add_edge(builder, attributes);
  const char *type = cp_xml_get(attributes, "type");

  if (edge == CP_NONE)
    return;
  if (type)
    cp_builder_direct_edge(builder, edge, parse_direction(type));
  cp_builder_set_named(builder, CP_OF_EDGES, "weight", CP_COLUMN_NUMBERS, edge,
                       cp_xml_get(attributes, "weight"));
  cp_builder_set_named(builder, CP_OF_EDGES, "kind", CP_COLUMN_TEXTS, edge,
                       cp_xml_get(attributes, "kind"));
  open_item(reader, CP_OF_EDGES, edge, attributes);
}

static void
read_value(Reader *reader, const Item *item, const char **attributes)
{
  const char *id = cp_xml_get(attributes, "for");

  if (!id) /* before version 1.1 */
    id = cp_xml_require(reader->builder, "attvalue", attributes, "id");
  if (!id)
    return;

  CpColumn *column = g_hash_table_lookup(reader->column_of_id[item->domain], id);
  if (!column)
    column = cp_builder_column(reader->builder, item->domain, id, CP_COLUMN_UNTYPED);
  cp_builder_set(reader->builder, column, item->index, cp_xml_get(attributes, "value"));
}

static void
on_start(gpointer data, const char *name, const char **attributes)
{
  Reader *reader = data;
  const Item *item = reader->n_items ? &reader->items[reader->n_items - 1] : NULL;

  if (g_str_equal(name, "edge")) {
    start_edge(reader, attributes);
  } else if (g_str_equal(name, "attvalue") && item) {
    read_value(reader, item, attributes);
  } else if (g_str_equal(name, "node")) {
    const char *id = cp_xml_require(reader->builder, "node", attributes, "id");

    if (id)
      open_item(reader, CP_OF_VERTICES, cp_builder_declare_vertex(reader->builder, id), attributes);
  } else if (g_str_equal(name, "position") && item && item->domain == CP_OF_VERTICES) {
    cp_builder_place(reader->builder, item->index, cp_xml_get(attributes, "x"),
                     cp_xml_get(attributes, "y"), TRUE);
  } else if (g_str_equal(name, "attribute")) {
    declare_attribute(reader, attributes);
  } else if (g_str_equal(name, "attributes")) {
    reader->declaring =
        g_strcmp0(cp_xml_get(attributes, "class"), "edge") == 0 ? CP_OF_EDGES : CP_OF_VERTICES;
  } else if (g_str_equal(name, "graph")) {
    const char *type = cp_xml_get(attributes, "defaultedgetype");

    reader->builder->direction = parse_direction(type ? type : "undirected");
    reader->is_dynamic = g_strcmp0(cp_xml_get(attributes, "mode"), "dynamic") == 0;
  }
}

static void
on_end(gpointer data, const char *name, const char *text)
{
  Reader *reader = data;

  if (g_str_equal(name, "edge") || g_str_equal(name, "node"))
    reader->n_items--;
  else if (g_str_equal(name, "attribute"))
    reader->open_attribute = NULL;
  else if (g_str_equal(name, "default") && reader->open_attribute)
    cp_column_set_fallback(reader->open_attribute, text);
}

void
cp_read_gexf(CpBuilder *builder)
{
  static const CpXmlHandlers handlers = {on_start, on_end};
  g_autoptr(GHashTable) of_vertices = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) of_edges = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Reader reader = {.builder = builder, .column_of_id = {of_vertices, of_edges}};

  cp_xml_parse(builder, &handlers, &reader);

  /* Gephi leaves out weights of 1, the format's default. */
  CpColumn *weight = g_hash_table_lookup(builder->column_of_name[CP_OF_EDGES], "weight");
  if (weight && !weight->fallback)
    cp_column_set_fallback(weight, "1");
  if (reader.is_nested)
    cp_source_note(builder->source, _("The hierarchy of vertices was flattened."));
  if (reader.is_dynamic)
    cp_source_note(builder->source,
                   _("Times were ignored: every edge was read, and each attribute’s last value."));
}
