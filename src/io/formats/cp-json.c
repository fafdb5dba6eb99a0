/* Graphs as JSON: node-link and adjacency data (networkx, D3, vis.js, graphology, the JSON Graph
 * Format) and Cytoscape's elements. */
#include "cp-formats.h"
#include "cp-json-parse.h"
#include "cp-number.h"
#include "cp-words.h"

#include <glib/gi18n-lib.h>

#define SOURCE_KEYS "source from src"
#define TARGET_KEYS "target to dst"
#define WRAPPER_KEYS "data attributes metadata properties"

typedef struct {
  CpBuilder *builder;
  gboolean ends_are_indices; /* into the list of nodes */
  gboolean has_number_ids;
  gboolean has_ids;
  guint n_edges_seen;
} Reader;

/* The member under the first of the keys that is there, in any letter case; NULL for null. */
static JsonNode *
find_member(JsonNode *parent, const char *keys)
{
  JsonObjectIter members;
  JsonNode *member;
  JsonNode *found = NULL;
  const char *name;
  const char *found_at = NULL;

  if (!parent || !JSON_NODE_HOLDS_OBJECT(parent))
    return NULL;
  json_object_iter_init(&members, json_node_get_object(parent));
  while (json_object_iter_next(&members, &name, &member)) {
    const char *at = cp_is_one_of(name, keys) ? strcasestr(keys, name) : NULL;

    if (at && !JSON_NODE_HOLDS_NULL(member) &&
        (!found || at < found_at || (at == found_at && g_ascii_islower(*name)))) {
      found = member;
      found_at = at;
    }
  }
  return found;
}

/* In an item, or in Cytoscape's "data" within it. */
static JsonNode *
find_field(JsonNode *item, const char *keys)
{
  JsonNode *field = find_member(item, keys);

  return field ? field : find_member(find_member(item, "data"), keys);
}

static JsonArray *
as_array(JsonNode *node)
{
  return node && JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;
}

static gboolean
is_string(JsonNode *node)
{
  return JSON_NODE_HOLDS_VALUE(node) && json_node_get_value_type(node) == G_TYPE_STRING;
}

static gboolean
is_true(JsonNode *node)
{
  g_autofree char *text = cp_json_dup_text(node);

  return text && cp_is_one_of(text, "true 1 directed");
}

static void
read_attributes(CpBuilder *builder, CpDomain domain, guint index, JsonNode *item,
                const char *structural_keys, gboolean unwrap)
{
  JsonObjectIter members;
  JsonNode *member;
  const char *name;

  if (!JSON_NODE_HOLDS_OBJECT(item))
    return;
  json_object_iter_init_ordered(&members, json_node_get_object(item));
  while (json_object_iter_next_ordered(&members, &name, &member)) {
    if (unwrap && JSON_NODE_HOLDS_OBJECT(member) && cp_is_one_of(name, WRAPPER_KEYS)) {
      read_attributes(builder, domain, index, member, structural_keys, FALSE);
    } else if (!cp_is_one_of(name, structural_keys)) {
      g_autofree char *text = cp_json_dup_text(member);

      cp_builder_set_named(builder, domain, name, CP_COLUMN_UNTYPED, index, text);
    }
  }
}

static void
read_node(Reader *reader, JsonNode *node, const char *key)
{
  CpBuilder *builder = reader->builder;
  JsonNode *id_node = JSON_NODE_HOLDS_OBJECT(node) ? find_field(node, "id key") : node;

  reader->has_ids |= id_node || key;
  reader->has_number_ids |= id_node && !is_string(id_node);
  g_autofree char *id = key ? g_strdup(key) : cp_json_dup_text(id_node);
  if (!id)
    id = g_strdup_printf("%u", builder->n_declared + builder->n_redeclared);

  guint vertex = cp_builder_declare_vertex(builder, id);
  JsonNode *position = find_member(node, "position");
  g_autofree char *x = cp_json_dup_text(find_member(position, "x"));
  g_autofree char *y = cp_json_dup_text(find_member(position, "y"));

  cp_builder_place(builder, vertex, x, y, FALSE);
  read_attributes(builder, CP_OF_VERTICES, vertex, node, x && y ? "id key position" : "id key",
                  TRUE);
}

static guint
find_end(Reader *reader, JsonNode *end)
{
  CpBuilder *builder = reader->builder;
  guint index;

  /* Once D3 has run, the ends are the nodes themselves. */
  if (end && JSON_NODE_HOLDS_OBJECT(end))
    end = find_field(end, "id key index name");
  g_autofree char *id = cp_json_dup_text(end);

  if (!id) {
    cp_source_fail(builder->source, CP_ERROR_FORMAT, 0,
                   _("Edge number %u lacks its source or target"), reader->n_edges_seen);
    return 0;
  }
  if (reader->ends_are_indices && !is_string(end) && cp_count_parse(id, &index) &&
      index < builder->n_declared && cp_builder_find_vertex(builder, id) == CP_NONE)
    return index;
  return cp_builder_vertex(builder, id);
}

static void
read_edge(Reader *reader, JsonNode *item)
{
  CpBuilder *builder = reader->builder;
  JsonArray *tuple = as_array(item);
  guint length = tuple ? json_array_get_length(tuple) : 0;

  reader->n_edges_seen++;
  guint source = find_end(reader, length >= 2 ? json_array_get_element(tuple, 0)
                                              : find_field(item, SOURCE_KEYS));
  guint target = find_end(reader, length >= 2 ? json_array_get_element(tuple, 1)
                                              : find_field(item, TARGET_KEYS));
  guint edge = cp_builder_edge(builder, source, target);
  JsonNode *directed = find_field(item, "directed");
  JsonNode *extra = length == 3 ? json_array_get_element(tuple, 2) : item;

  if (length > 3)
    cp_source_fail(builder->source, CP_ERROR_FORMAT, 0,
                   _("Edge number %u is a list of more than a source, a target and a weight"),
                   reader->n_edges_seen);
  if (directed || is_true(find_member(item, "undirected")))
    cp_builder_direct_edge(builder, edge,
                           is_true(directed) ? CP_DIRECTION_DIRECTED : CP_DIRECTION_UNDIRECTED);
  if (JSON_NODE_HOLDS_VALUE(extra)) {
    g_autofree char *weight = cp_json_dup_text(extra);

    cp_builder_set_named(builder, CP_OF_EDGES, "weight", CP_COLUMN_UNTYPED, edge, weight);
  }
  read_attributes(builder, CP_OF_EDGES, edge, extra,
                  SOURCE_KEYS " " TARGET_KEYS " id key directed undirected", TRUE);
}

static gboolean
is_edge(JsonNode *item)
{
  return as_array(item) || (find_field(item, SOURCE_KEYS) && find_field(item, TARGET_KEYS));
}

/* Nodes without ids are named by edges either by their place or by their name. */
static void
read_nodes(Reader *reader, JsonNode *nodes, JsonArray *edges)
{
  JsonArray *list = as_array(nodes);
  JsonNode *first_end = edges && json_array_get_length(edges) > 0
                            ? find_field(json_array_get_element(edges, 0), SOURCE_KEYS)
                            : NULL;

  for (guint i = 0; list && i < json_array_get_length(list); i++) {
    JsonNode *node = json_array_get_element(list, i);
    g_autofree char *name = first_end && is_string(first_end) && !find_field(node, "id key")
                                ? cp_json_dup_text(find_field(node, "name label"))
                                : NULL;

    read_node(reader, node, name);
  }
  if (nodes && JSON_NODE_HOLDS_OBJECT(nodes)) {
    JsonObjectIter members;
    JsonNode *node;
    const char *key;

    json_object_iter_init_ordered(&members, json_node_get_object(nodes));
    while (json_object_iter_next_ordered(&members, &key, &node))
      read_node(reader, node, key);
  }
  reader->ends_are_indices = !reader->has_number_ids;
  reader->builder->labels_as_ids = !reader->has_ids;
}

/* One list of neighbours for each node; an undirected edge is in two of them. */
static void
read_adjacency(Reader *reader, JsonArray *rows)
{
  CpBuilder *builder = reader->builder;

  for (guint u = 0; u < MIN(json_array_get_length(rows), builder->n_declared); u++) {
    JsonArray *row = as_array(json_array_get_element(rows, u));

    for (guint i = 0; row && i < json_array_get_length(row); i++) {
      JsonNode *neighbour = json_array_get_element(row, i);

      reader->n_edges_seen++;
      guint v = find_end(reader, neighbour);
      if (builder->direction != CP_DIRECTION_UNDIRECTED || u <= v)
        read_attributes(builder, CP_OF_EDGES, cp_builder_edge(builder, u, v), neighbour, "id key",
                        FALSE);
    }
  }
}

static void
read_direction(CpBuilder *builder, JsonNode *graph)
{
  JsonNode *flag = find_member(graph, "directed");

  if (!flag) /* graphology's; in a "mixed" graph, undirected edges say so */
    flag = find_member(find_member(graph, "options"), "type");
  g_autofree char *text = cp_json_dup_text(flag);
  if (text)
    builder->direction = is_true(flag) || g_str_equal(text, "mixed") ? CP_DIRECTION_DIRECTED
                                                                     : CP_DIRECTION_UNDIRECTED;
}

static void
read_graph(Reader *reader, JsonNode *graph)
{
  CpSource *source = reader->builder->source;
  JsonNode *elements = find_member(graph, "elements");
  JsonNode *parts = elements ? elements : graph;
  JsonArray *mixed = as_array(parts);
  JsonNode *nodes = find_member(parts, "nodes vertices");
  JsonArray *edges = as_array(find_member(parts, "links edges"));
  JsonArray *adjacency = as_array(find_member(parts, "adjacency"));

  read_direction(reader->builder, graph);
  if (!mixed && !edges && !adjacency && !(elements && nodes))
    cp_source_fail(source, CP_ERROR_FORMAT, 0,
                   _("This JSON has no “links”, “edges” or “elements”, as graphs do"));
  read_nodes(reader, nodes, edges);

  for (guint i = 0; mixed && i < json_array_get_length(mixed); i++) {
    JsonNode *item = json_array_get_element(mixed, i);

    if (!is_edge(item) && !find_field(item, "id"))
      cp_source_fail(source, CP_ERROR_FORMAT, 0,
                     _("Item number %u has neither an id nor a source and a target"), i + 1);
    else if (!is_edge(item))
      read_node(reader, item, NULL);
  }
  JsonArray *list = mixed ? mixed : edges;
  for (guint i = 0; list && i < json_array_get_length(list) && cp_source_ok(source); i++)
    if (!mixed || is_edge(json_array_get_element(list, i)))
      read_edge(reader, json_array_get_element(list, i));
  if (adjacency)
    read_adjacency(reader, adjacency);
}

void
cp_read_json(CpBuilder *builder)
{
  g_autoptr(JsonNode) root = cp_json_parse(builder->source);
  JsonArray *graphs = as_array(find_member(root, "graphs"));
  JsonNode *inner = find_member(root, "graph");
  JsonNode *graph = find_member(inner, "nodes") && !find_member(root, "nodes") ? inner : root;

  if (!root ||
      !cp_source_report_records(builder->source, graphs ? json_array_get_length(graphs) : 1))
    return;
  if (graphs)
    graph = json_array_get_element(graphs, cp_source_wanted_record(builder->source));
  builder->format = find_member(graph, "elements") ? "Cytoscape JSON" : "JSON";
  read_graph(&(Reader){builder}, graph);
}
