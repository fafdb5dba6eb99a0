/* GraphML, with yEd's labels and geometry. Nested graphs are flattened. */
#include "cp-formats.h"
#include "cp-limits.h"
#include "cp-xml.h"

#include <glib/gi18n-lib.h>

typedef struct {
  CpDomain domain;
  guint index;
  gboolean has_label; /* a yEd group has one label for each of its states */
} Item;

/* A <key>. It becomes a column of vertices or edges when first used there. */
typedef struct {
  char *name; /* NULL for yEd's graphics */
  CpColumnType type;
  gboolean applies[2];
  CpColumn *columns[2];
} Key;

typedef struct {
  CpBuilder *builder;
  GPtrArray *keys;
  GHashTable *key_of_id[2];
  Key *open_key;    /* inside <key> */
  Key *data_key;    /* inside <data> */
  guint data_depth; /* elements open since <data>, itself included */
  guint skipped_depth;
  Item items[CP_MAX_NESTING];
  guint n_items;
  CpDirection directions[CP_MAX_NESTING]; /* of the open graphs */
  guint n_open_graphs;
  guint n_graphs;
  guint n_nested;
  guint n_hyperedges;
} Reader;

static void
key_free(Key *key)
{
  g_free(key->name);
  g_free(key);
}

static Key *
add_key(Reader *reader, const char *id, const char *name, const char *type, const char *scope)
{
  Key *key = g_new0(Key, 1);
  gboolean for_all = !scope || g_str_equal(scope, "all");

  key->name = g_strdup(name);
  key->type = cp_xml_column_type(type);
  key->applies[CP_OF_VERTICES] = for_all || g_str_equal(scope, "node");
  key->applies[CP_OF_EDGES] = for_all || g_str_equal(scope, "edge");
  g_ptr_array_add(reader->keys, key);
  for (CpDomain domain = CP_OF_VERTICES; domain <= CP_OF_EDGES; domain++)
    if (key->applies[domain] || !g_hash_table_contains(reader->key_of_id[domain], id))
      g_hash_table_insert(reader->key_of_id[domain], g_strdup(id), key);
  return key;
}

static CpColumn *
column_of(Reader *reader, Key *key, CpDomain domain)
{
  if (!key->columns[domain])
    key->columns[domain] = cp_builder_column(reader->builder, domain, key->name, key->type);
  return key->columns[domain];
}

static void
start_key(Reader *reader, const char **attributes)
{
  const char *id = cp_xml_require(reader->builder, "key", attributes, "id");
  const char *name = cp_xml_get(attributes, "attr.name");

  if (!name && !cp_xml_get(attributes, "yfiles.type"))
    name = id;
  if (id)
    reader->open_key = add_key(reader, id, name, cp_xml_get(attributes, "attr.type"),
                               cp_xml_get(attributes, "for"));
}

static void
set_default(Reader *reader, Key *key, const char *text)
{
  for (CpDomain domain = CP_OF_VERTICES; domain <= CP_OF_EDGES; domain++)
    if (key->name && key->applies[domain])
      cp_column_set_fallback(column_of(reader, key, domain), text);
}

static void
start_graph(Reader *reader, const char **attributes)
{
  const char *stated = cp_xml_get(attributes, "edgedefault");
  gboolean nested = reader->n_open_graphs > 0;
  CpDirection direction = nested ? reader->builder->direction : CP_DIRECTION_AS_STATED;

  if (!nested && reader->n_graphs++ != cp_source_wanted_record(reader->builder->source)) {
    reader->skipped_depth = 1;
    return;
  }
  if (stated)
    direction = g_ascii_strcasecmp(stated, "directed") == 0 ? CP_DIRECTION_DIRECTED
                                                            : CP_DIRECTION_UNDIRECTED;
  if (!nested)
    reader->builder->direction = direction;
  reader->n_nested += nested;
  reader->directions[reader->n_open_graphs++] = direction;
}

static void
start_node(Reader *reader, const char **attributes)
{
  const char *id = cp_xml_require(reader->builder, "node", attributes, "id");

  if (id)
    reader->items[reader->n_items++] =
        (Item){CP_OF_VERTICES, cp_builder_declare_vertex(reader->builder, id)};
}

static void
start_edge(Reader *reader, const char **attributes)
{
  CpBuilder *builder = reader->builder;
  guint edge = cp_xml_add_edge(builder, attributes);
  const char *directed = cp_xml_get(attributes, "directed");

  if (edge == CP_NONE)
    return;
  CpDirection direction =
      reader->n_open_graphs ? reader->directions[reader->n_open_graphs - 1] : builder->direction;
  if (directed)
    direction = strspn(directed, "tT1") ? CP_DIRECTION_DIRECTED : CP_DIRECTION_UNDIRECTED;
  if (direction != builder->direction)
    cp_builder_direct_edge(builder, edge, direction);
  /* Neo4j and TinkerPop put the kind of relation here. */
  cp_builder_set_named(builder, CP_OF_EDGES, "label", CP_COLUMN_TEXTS, edge,
                       cp_xml_get(attributes, "label"));
  reader->items[reader->n_items++] = (Item){CP_OF_EDGES, edge};
}

static void
start_data(Reader *reader, const char **attributes)
{
  const char *id = cp_xml_get(attributes, "key");

  if (!id || reader->n_items == 0) {
    reader->skipped_depth = 1;
    return;
  }
  Key *key = g_hash_table_lookup(reader->key_of_id[reader->items[reader->n_items - 1].domain], id);
  reader->data_key = key ? key : add_key(reader, id, id, NULL, NULL);
  reader->data_depth = 1;
}

static void
place_from_geometry(Reader *reader, const char **attributes)
{
  const Item *item = &reader->items[reader->n_items - 1];
  const char *corner[] = {cp_xml_get(attributes, "x"), cp_xml_get(attributes, "y")};
  const char *size[] = {cp_xml_get(attributes, "width"), cp_xml_get(attributes, "height")};
  char centre[2][G_ASCII_DTOSTR_BUF_SIZE];

  if (item->domain != CP_OF_VERTICES || !corner[0] || !corner[1])
    return;
  for (guint i = 0; i < 2; i++)
    g_ascii_dtostr(centre[i], sizeof centre[i],
                   g_ascii_strtod(corner[i], NULL) +
                       (size[i] ? g_ascii_strtod(size[i], NULL) / 2 : 0));
  cp_builder_place(reader->builder, item->index, centre[0], centre[1], FALSE);
}

static void
on_start(gpointer data, const char *name, const char **attributes)
{
  Reader *reader = data;

  if (reader->skipped_depth > 0) {
    reader->skipped_depth++;
  } else if (reader->data_depth > 0) {
    reader->data_depth++;
    if (g_str_equal(name, "Geometry"))
      place_from_geometry(reader, attributes);
    else if (g_str_equal(name, "RectD"))
      place_from_geometry(reader, (const char *[]){"x", cp_xml_get(attributes, "X"), "y",
                                                   cp_xml_get(attributes, "Y"), NULL});
  } else if (g_str_equal(name, "edge")) {
    start_edge(reader, attributes);
  } else if (g_str_equal(name, "data")) {
    start_data(reader, attributes);
  } else if (g_str_equal(name, "node")) {
    start_node(reader, attributes);
  } else if (g_str_equal(name, "key")) {
    start_key(reader, attributes);
  } else if (g_str_equal(name, "graph")) {
    start_graph(reader, attributes);
  } else if (g_str_equal(name, "hyperedge") || g_str_equal(name, "port")) {
    reader->n_hyperedges += *name == 'h';
    reader->skipped_depth = 1;
  }
}

static void
end_within_data(Reader *reader, const char *name, const char *text)
{
  Item *item = &reader->items[reader->n_items - 1];

  if (--reader->data_depth == 0) {
    if (reader->data_key->name && *text)
      cp_builder_set(reader->builder, column_of(reader, reader->data_key, item->domain),
                     item->index, text);
  } else if (*text && !item->has_label &&
             (g_str_equal(name, "NodeLabel") || g_str_equal(name, "EdgeLabel") ||
              g_str_equal(name, "Label.Text"))) {
    cp_builder_set_named(reader->builder, item->domain, "label", CP_COLUMN_TEXTS, item->index,
                         text);
    item->has_label = TRUE;
  }
}

static void
on_end(gpointer data, const char *name, const char *text)
{
  Reader *reader = data;

  if (reader->skipped_depth > 0) {
    reader->skipped_depth--;
  } else if (reader->data_depth > 0) {
    end_within_data(reader, name, text);
  } else if (g_str_equal(name, "edge") || g_str_equal(name, "node")) {
    reader->n_items--;
  } else if (g_str_equal(name, "graph")) {
    reader->n_open_graphs--;
  } else if (g_str_equal(name, "key")) {
    reader->open_key = NULL;
  } else if (g_str_equal(name, "default") && reader->open_key) {
    set_default(reader, reader->open_key, text);
  } else if (g_str_equal(name, "desc") && reader->n_items > 0) {
    const Item *item = &reader->items[reader->n_items - 1];

    cp_builder_set_named(reader->builder, item->domain, "description", CP_COLUMN_TEXTS, item->index,
                         text);
  }
}

void
cp_read_graphml(CpBuilder *builder)
{
  static const CpXmlHandlers handlers = {on_start, on_end};
  g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func((GDestroyNotify)key_free);
  g_autoptr(GHashTable) vertex_keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) edge_keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Reader reader = {.builder = builder, .keys = keys, .key_of_id = {vertex_keys, edge_keys}};

  cp_xml_parse(builder, &handlers, &reader);
  cp_source_report_records(builder->source, reader.n_graphs);
  if (reader.n_nested > 0)
    cp_source_note(builder->source,
                   g_dngettext(GETTEXT_PACKAGE, "%u group was flattened and kept as a vertex.",
                               "%u groups were flattened and kept as vertices.", reader.n_nested),
                   reader.n_nested);
  if (reader.n_hyperedges > 0)
    cp_source_note(builder->source,
                   g_dngettext(GETTEXT_PACKAGE, "%u hyperedge was skipped.",
                               "%u hyperedges were skipped.", reader.n_hyperedges),
                   reader.n_hyperedges);
}
