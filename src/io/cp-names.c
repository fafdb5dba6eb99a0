#include "cp-names.h"

/* Both tables go from a name in composed Unicode to index + 1; a shared label goes to 0. */
struct CpNames {
  GHashTable *by_id;
  GHashTable *by_label;
};

static char *
compose(const char *text)
{
  return g_str_is_ascii(text) ? g_strdup(text) : g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
}

static void
add(GHashTable *table, const char *name, guint index)
{
  char *key = compose(name);

  g_hash_table_insert(table, key,
                      g_hash_table_contains(table, key) ? NULL : GUINT_TO_POINTER(index + 1));
}

CpNames *
cp_names_new(const char *const *ids, const char *const *labels, guint length)
{
  CpNames *names = g_new(CpNames, 1);

  names->by_id = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  names->by_label = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < length; i++) {
    add(names->by_id, ids[i], i);
    if (labels && labels[i] && labels[i] != ids[i])
      add(names->by_label, labels[i], i);
  }
  return names;
}

static char *
join_ends(const CpGraph *graph, const char *source, const char *target)
{
  return g_strconcat(source, graph->directed ? "->" : "--", target, NULL);
}

char *
cp_dup_item_name(const CpGraph *graph, const char **vertex_names, gboolean is_edge, guint item)
{
  if (item == CP_NONE)
    return NULL;
  if (!is_edge)
    return g_strdup(vertex_names[item]);
  return join_ends(graph, vertex_names[graph->edges[item].source],
                   vertex_names[graph->edges[item].target]);
}

CpNames *
cp_names_new_for_graph(const CpGraph *graph, gboolean of_edges)
{
  if (!of_edges)
    return cp_names_new(graph->ids, graph->labels, graph->n_vertices);

  CpNames *names = cp_names_new(NULL, NULL, 0);
  for (guint e = 0; e < graph->n_edges; e++) {
    CpEdge edge = graph->edges[e];
    g_autofree char *name = cp_dup_item_name(graph, graph->ids, TRUE, e);
    g_autofree char *reversed = join_ends(graph, graph->ids[edge.target], graph->ids[edge.source]);

    add(names->by_id, name, e);
    if (!graph->directed)
      add(names->by_label, reversed, e);
  }
  return names;
}

void
cp_names_free(CpNames *names)
{
  g_hash_table_unref(names->by_label);
  g_hash_table_unref(names->by_id);
  g_free(names);
}

static guint
find_exactly(const CpNames *names, const char *key)
{
  gpointer found = g_hash_table_lookup(names->by_id, key);

  return GPOINTER_TO_UINT(found ? found : g_hash_table_lookup(names->by_label, key)) - 1;
}

guint
cp_names_find(const CpNames *names, const char *text)
{
  g_autofree char *key = compose(text);
  guint index = find_exactly(names, key);

  if (index == CP_NONE && *key == '\'')
    index = find_exactly(names, key + 1);
  if (index == CP_NONE && (g_str_has_suffix(key, ".0") || g_str_has_suffix(key, ",0"))) {
    key[strlen(key) - 2] = '\0';
    index = find_exactly(names, key);
  }
  return index;
}
