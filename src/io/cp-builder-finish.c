/* From what was read to a graph: settles the direction, merges parallel edges, types the columns.
 */
#include "cp-builder.h"
#include "cp-limits.h"
#include "cp-number.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Computed matrices, such as correlations, are symmetric only up to rounding. */
#define MIRROR_TOLERANCE 1e-6

/* The edges as they will be merged: an edge that was read may give none, one or two arcs. */
typedef struct {
  CpEdge *ends;
  guint *origin;
  guint length;
} Arcs;

static CpDirection
direction_of(const CpBuilder *builder, guint edge)
{
  const GByteArray *own = builder->directions;

  return edge < own->len && own->data[edge] ? own->data[edge] : builder->direction;
}

static gboolean
settle_direction(CpBuilder *builder, gboolean *stated)
{
  CpDirection chosen = builder->source->options.direction;
  guint count[3] = {0};

  for (guint e = 0; e < builder->edges->len; e++)
    count[direction_of(builder, e)]++;
  gboolean has_arcs = count[CP_DIRECTION_DIRECTED] > 0 ||
                      (builder->edges->len == 0 && builder->direction == CP_DIRECTION_DIRECTED);
  gboolean directed = chosen ? chosen == CP_DIRECTION_DIRECTED : has_arcs;
  guint n_two_way = count[CP_DIRECTION_UNDIRECTED];

  *stated = builder->direction || has_arcs || n_two_way > 0;
  if (directed && n_two_way > 0)
    cp_source_note(builder->source,
                   g_dngettext(GETTEXT_PACKAGE, "%u undirected edge became two arcs.",
                               "%u undirected edges became two arcs each.", n_two_way),
                   n_two_way);
  if (!directed && has_arcs)
    cp_source_note(builder->source, _("The file’s directions were ignored, as asked."));
  return directed;
}

static CpEdge
key_of(CpEdge edge, gboolean directed)
{
  return directed || edge.source <= edge.target ? edge : (CpEdge){edge.target, edge.source};
}

/* For each arc, the first one with the same ends. Arcs are bucketed by one end, and within a bucket
 * the other end indexes the last arc seen: O(n + m), with no hashing. */
static guint *
find_first_equals(const CpEdge *arcs, guint n_arcs, guint n_vertices, gboolean directed)
{
  typedef struct {
    guint vertex;
    guint arc;
  } Entry;
  g_autofree guint *next_slot = g_new0(guint, n_vertices + 1);
  g_autofree Entry *sorted = g_new0(Entry, n_arcs + 1);
  g_autofree Entry *seen = g_new0(Entry, n_vertices + 1); /* vertex is the bucket + 1 */
  guint *first = g_new(guint, n_arcs + 1);

  for (guint i = 0; i < n_arcs; i++)
    next_slot[key_of(arcs[i], directed).source + 1]++;
  for (guint u = 0; u < n_vertices; u++)
    next_slot[u + 1] += next_slot[u];
  for (guint i = 0; i < n_arcs; i++) {
    CpEdge key = key_of(arcs[i], directed);

    sorted[next_slot[key.source]++] = (Entry){key.target, i};
    first[i] = i;
  }
  for (guint u = 0, slot = 0; u < n_vertices; u++)
    for (; slot < next_slot[u]; slot++) {
      Entry entry = sorted[slot];

      if (seen[entry.vertex].vertex == u + 1)
        first[entry.arc] = seen[entry.vertex].arc;
      else
        seen[entry.vertex] = (Entry){u + 1, entry.arc};
    }
  return first;
}

static gboolean
are_equal_numbers(const char *text, const char *other)
{
  double numbers[2];

  return g_strcmp0(text, other) == 0 ||
         (text && other && cp_number_parse_either(text, &numbers[0]) &&
          cp_number_parse_either(other, &numbers[1]) &&
          fabs(numbers[0] - numbers[1]) <= MIRROR_TOLERANCE * fabs(numbers[0]));
}

static gboolean
is_symmetric(const CpBuilder *builder)
{
  const CpEdge *edges = (const CpEdge *)builder->edges->data;
  guint n_edges = builder->edges->len;
  g_autofree guint *first = find_first_equals(edges, n_edges, builder->ids->len, FALSE);
  const CpColumn *weight = g_hash_table_lookup(builder->column_of_name[CP_OF_EDGES], "weight");
  g_autofree const char **weights = weight ? cp_column_list_texts(weight, n_edges) : NULL;
  guint n_unmirrored = 0;

  for (guint e = 0; e < n_edges; e++) {
    if (first[e] == e)
      n_unmirrored += edges[e].source != edges[e].target;
    else if (edges[e].source == edges[first[e]].source ||
             (weights && !are_equal_numbers(weights[e], weights[first[e]])))
      return FALSE;
    else
      n_unmirrored--;
  }
  return n_unmirrored == 0;
}

static Arcs
list_arcs(CpBuilder *builder, gboolean directed)
{
  gboolean one_triangle = builder->is_matrix && !directed && is_symmetric(builder);
  gsize capacity = (gsize)builder->edges->len * (directed ? 2 : 1) + 1;
  Arcs arcs = {g_new(CpEdge, capacity), g_new(guint, capacity), 0};

  if (builder->is_matrix && !directed && !one_triangle && !builder->source->options.direction &&
      !builder->direction)
    cp_source_note(builder->source,
                   _("The matrix is not symmetric, so the graph may be directed (--directed)."));

  for (guint e = 0; e < builder->edges->len; e++) {
    CpEdge edge = g_array_index(builder->edges, CpEdge, e);

    if (one_triangle && edge.source > edge.target)
      continue;
    arcs.origin[arcs.length] = e;
    arcs.ends[arcs.length++] = edge;
    if (directed && edge.source != edge.target &&
        direction_of(builder, e) == CP_DIRECTION_UNDIRECTED) {
      arcs.origin[arcs.length] = e;
      arcs.ends[arcs.length++] = (CpEdge){edge.target, edge.source};
    }
  }
  return arcs;
}

static void
finish_columns(CpBuilder *builder, CpDomain domain, const CpItemMap *map, GPtrArray *attributes)
{
  const GPtrArray *columns = builder->columns[domain];

  if ((guint64)columns->len * map->n_read > CP_MAX_ATTRIBUTE_CELLS)
    cp_source_fail(builder->source, CP_ERROR_LIMIT, 0,
                   _("Its attributes need more than %u cells, which is the limit"),
                   CP_MAX_ATTRIBUTE_CELLS);
  for (guint c = 0; c < columns->len && cp_source_ok(builder->source); c++) {
    CpAttribute *attribute = cp_column_finish(columns->pdata[c], map, builder->source);

    if (attribute)
      g_ptr_array_add(attributes, attribute);
  }
}

static void
note_merged(CpSource *source, const CpGraph *graph, guint n_merged)
{
  const CpAttribute *weight = cp_attribute_find(graph->edge_attributes, "weight");

  if (weight && weight->numbers)
    cp_source_note(source,
                   g_dngettext(GETTEXT_PACKAGE, "%u parallel edge was merged; weights were added.",
                               "%u parallel edges were merged; weights were added.", n_merged),
                   n_merged);
  else
    cp_source_note(source,
                   g_dngettext(GETTEXT_PACKAGE, "%u parallel edge was merged.",
                               "%u parallel edges were merged.", n_merged),
                   n_merged);
}

static CpGraph *
make_graph_with_edges(CpBuilder *builder, gboolean directed)
{
  Arcs arcs = list_arcs(builder, directed);
  g_autofree guint *origin = arcs.origin;
  g_autofree guint *merged = find_first_equals(arcs.ends, arcs.length, builder->ids->len, directed);
  guint n_edges = 0;

  for (guint i = 0; i < arcs.length; i++) {
    if (merged[i] == i) {
      arcs.ends[n_edges] = arcs.ends[i];
      merged[i] = n_edges++;
    } else {
      merged[i] = merged[merged[i]];
    }
  }

  CpGraph *graph =
      cp_graph_new(builder->source->name, builder->ids->len, directed, arcs.ends, n_edges);
  CpItemMap map = {builder->edges->len, n_edges, arcs.length, origin, merged};

  g_free(arcs.ends);
  finish_columns(builder, CP_OF_EDGES, &map, graph->edge_attributes);
  if (n_edges < arcs.length)
    note_merged(builder->source, graph, arcs.length - n_edges);
  return graph;
}

/* Positions count only if every vertex has one and they are not all the same. */
static CpPoint *
collect_positions(const CpBuilder *builder, const CpGraph *graph)
{
  const CpAttribute *x = cp_attribute_find(graph->vertex_attributes, "x");
  const CpAttribute *y = cp_attribute_find(graph->vertex_attributes, "y");
  gboolean stored = builder->positions->len == graph->n_vertices;
  gboolean spread = FALSE;

  if (!stored && !(x && y && x->numbers && y->numbers))
    return NULL;

  g_autofree CpPoint *points = g_new(CpPoint, graph->n_vertices);
  for (guint u = 0; u < graph->n_vertices; u++) {
    points[u] = stored ? g_array_index(builder->positions, CpPoint, u)
                       : (CpPoint){x->numbers[u], y->numbers[u]};
    if (isnan(points[u].x) || isnan(points[u].y))
      return NULL;
    spread |= points[u].x != points[0].x || points[u].y != points[0].y;
  }
  return spread ? g_steal_pointer(&points) : NULL;
}

CpGraph *
cp_builder_finish(CpBuilder *builder, gboolean *direction_stated)
{
  guint n_vertices = builder->ids->len;

  if (n_vertices == 0)
    cp_source_fail(builder->source, CP_ERROR_FORMAT, 0, _("The graph has no vertices"));
  if (!cp_source_ok(builder->source))
    return NULL;

  g_autoptr(CpGraph) graph =
      make_graph_with_edges(builder, settle_direction(builder, direction_stated));
  g_autofree const char **labels = cp_builder_list_labels(builder);

  for (guint u = 0; u < n_vertices; u++)
    cp_graph_name_vertex(graph, u, builder->ids->pdata[u], labels[u]);
  finish_columns(builder, CP_OF_VERTICES, &(CpItemMap){n_vertices, n_vertices, n_vertices},
                 graph->vertex_attributes);
  graph->positions = collect_positions(builder, graph);
  return cp_source_ok(builder->source) ? g_steal_pointer(&graph) : NULL;
}
