#include "cp-sections.h"

#include <math.h>

void
cp_archive_points(CpArchive *archive, const char *name, guint length, CpPoint **points)
{
  if (cp_archive_has(archive, name, *points))
    cp_archive_array(archive, name, "(dd)", sizeof(CpPoint), length, (gpointer *)points);
  for (guint u = 0; *points && u < length; u++)
    cp_archive_check(archive, name, isfinite((*points)[u].x) && isfinite((*points)[u].y));
}

static CpAttribute *
read_attribute(CpArchive *archive, const char *name, const char *numbers_key, const char *texts_key,
               guint length)
{
  if (cp_archive_has(archive, numbers_key, NULL)) {
    g_autofree double *numbers = NULL;

    cp_archive_array(archive, numbers_key, "d", sizeof(double), length, (gpointer *)&numbers);
    CpAttribute *attribute = numbers ? cp_attribute_new_numbers(name, length) : NULL;
    for (guint i = 0; attribute && i < length; i++)
      attribute->numbers[i] = numbers[i];
    return attribute;
  }

  g_autoptr(GPtrArray) texts = cp_archive_take_texts(archive, texts_key, length);
  CpAttribute *attribute = texts ? cp_attribute_new_texts(name, length) : NULL;
  for (guint i = 0; attribute && i < length; i++)
    if (texts->pdata[i])
      cp_attribute_set_text(attribute, i, texts->pdata[i]);
  return attribute;
}

static void
archive_attributes(CpArchive *archive, const char *items, guint length, GPtrArray *attributes)
{
  for (guint i = 0;; i++) {
    CpAttribute *attribute = i < attributes->len ? attributes->pdata[i] : NULL;
    g_autofree char *name_key = g_strdup_printf("%s.%u.name", items, i);
    g_autofree char *numbers_key = g_strdup_printf("%s.%u.numbers", items, i);
    g_autofree char *texts_key = g_strdup_printf("%s.%u.texts", items, i);
    g_autofree char *name = attribute ? g_strdup(attribute->name) : NULL;

    if (!cp_archive_has(archive, name_key, attribute))
      return;
    cp_archive_value(archive, name_key, 's', &name);
    if (attribute && attribute->numbers)
      cp_archive_array(archive, numbers_key, "d", sizeof(double), length,
                       (gpointer *)&attribute->numbers);
    else if (attribute)
      cp_archive_put_texts(archive, texts_key, attribute->texts, length);
    else if ((attribute = read_attribute(archive, name, numbers_key, texts_key, length)))
      g_ptr_array_add(attributes, attribute);
  }
}

static CpGraph *
read_structure(CpArchive *archive, const CpGraph *outline)
{
  g_autoptr(GPtrArray) ids = cp_archive_take_texts(archive, "ids", outline->n_vertices);
  g_autoptr(GPtrArray) labels = cp_archive_take_texts(archive, "labels", outline->n_vertices);
  const CpEdge *edges = outline->edges;

  for (guint e = 0; edges && e < outline->n_edges; e++)
    cp_archive_check(archive, "edges", MAX(edges[e].source, edges[e].target) < outline->n_vertices);
  if (!cp_archive_check(archive, "ids", ids && labels && !g_ptr_array_find(ids, NULL, NULL)))
    return NULL;

  CpGraph *graph =
      cp_graph_new(outline->name, outline->n_vertices, outline->directed, edges, outline->n_edges);
  for (guint u = 0; u < graph->n_vertices; u++)
    cp_graph_name_vertex(graph, u, ids->pdata[u], labels->pdata[u]);
  for (guint e = 0; e < graph->n_edges; e++)
    cp_archive_check(archive, "edges",
                     cp_graph_find_edge(graph, edges[e].source, edges[e].target) == e);
  return graph;
}

void
cp_archive_graph(CpArchive *archive, CpGraph **graph)
{
  CpGraph outline = archive->reading ? (CpGraph){0} : **graph;

  cp_archive_value(archive, "name", 's', &outline.name);
  cp_archive_value(archive, "directed", 'b', &outline.directed);
  cp_archive_value(archive, "n-vertices", 'u', &outline.n_vertices);
  cp_archive_value(archive, "n-edges", 'u', &outline.n_edges);
  cp_archive_array(archive, "edges", "(uu)", sizeof(CpEdge), outline.n_edges,
                   (gpointer *)&outline.edges);
  if (archive->reading) {
    *graph = read_structure(archive, &outline);
    g_free(outline.name);
    g_free(outline.edges);
  } else {
    cp_archive_put_texts(archive, "ids", outline.ids, outline.n_vertices);
    cp_archive_put_texts(archive, "labels", outline.labels, outline.n_vertices);
  }
  if (!*graph)
    return;
  cp_archive_points(archive, "coordinates", outline.n_vertices, &(*graph)->positions);
  archive_attributes(archive, "vertex", outline.n_vertices, (*graph)->vertex_attributes);
  archive_attributes(archive, "edge", outline.n_edges, (*graph)->edge_attributes);
}
