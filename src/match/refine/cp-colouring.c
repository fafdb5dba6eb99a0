#include "cp-colouring.h"

#include "cp-model.h"

#include <stdlib.h>

/* Long paths need more, but canonical labelling does the rest faster. */
#define MOST_ROUNDS 16

static guint64
hash_entry(const CpColouring *colouring, guint way, guint i)
{
  const CpAdjacency *rows = cp_graph_way(colouring->graph, way);
  guint64 label = colouring->edge_labels ? colouring->edge_labels[rows->edge[i]] : 0;

  return cp_hash64(colouring->previous[rows->neighbour[i]] + 3 * label + way + 1);
}

/* Sets the sizes of the previous classes, and returns their number. */
static guint
measure_classes(CpColouring *colouring)
{
  guint n = colouring->graph->n_vertices;
  gsize n_slots = (gsize)2 << g_bit_storage(n);
  g_autofree guint *first_member = g_new0(guint, n_slots); /* plus 1, in a table probed linearly */
  g_autofree guint *leader = g_new(guint, n + 1);
  guint n_classes = 0;

  for (guint u = 0; u < n; u++) {
    gsize slot = cp_hash64(colouring->previous[u]) & (n_slots - 1);

    while (first_member[slot] &&
           colouring->previous[first_member[slot] - 1] != colouring->previous[u])
      slot = (slot + 1) & (n_slots - 1);
    if (!first_member[slot]) {
      first_member[slot] = u + 1;
      colouring->class_size[u] = 0;
      n_classes++;
    }
    leader[u] = first_member[slot] - 1;
    colouring->class_size[leader[u]]++;
  }
  for (guint u = 0; u < n; u++)
    colouring->class_size[u] = colouring->class_size[leader[u]];
  return n_classes;
}

static void
recolour(CpColouring *colouring)
{
  for (guint u = 0; u < colouring->graph->n_vertices; u++) {
    guint64 sum = 0;

    for (guint way = 0; way < cp_graph_count_ways(colouring->graph); way++) {
      const CpAdjacency *rows = cp_graph_way(colouring->graph, way);

      /* A loop is told apart from an edge to a vertex of the same colour. */
      for (guint i = rows->start[u]; i < rows->start[u + 1]; i++)
        sum += hash_entry(colouring, way, i) * (rows->neighbour[i] == u ? 3 : 1);
    }
    colouring->colour[u] = cp_hash64(cp_hash64(colouring->previous[u]) + sum);
  }
}

CpColouring *
cp_colouring_new(const CpGraph *graph, const guint64 *vertex_labels, const guint64 *edge_labels)
{
  guint n = graph->n_vertices;
  CpColouring colouring = {graph, edge_labels, g_new(guint64, n + 1), g_new(guint64, n + 1),
                           g_new(guint, n + 1)};
  guint n_classes = 0;

  memcpy(colouring.colour, vertex_labels, n * sizeof(guint64));
  for (guint round = 0; round < MOST_ROUNDS; round++) {
    guint before = n_classes;

    memcpy(colouring.previous, colouring.colour, n * sizeof(guint64));
    n_classes = measure_classes(&colouring);
    recolour(&colouring);
    if (n_classes == before || n_classes == n)
      break;
  }
  return g_memdup2(&colouring, sizeof colouring);
}

void
cp_colouring_free(CpColouring *colouring)
{
  g_free(colouring->colour);
  g_free(colouring->previous);
  g_free(colouring->class_size);
  g_free(colouring);
}

typedef struct {
  guint64 kind;
  guint entry;
} Link;

static int
compare_links(const void *first, const void *second)
{
  guint64 x = ((const Link *)first)->kind;
  guint64 y = ((const Link *)second)->kind;

  return (x > y) - (x < y);
}

static void
find_implied_at(const CpColouring *colouring, guint way, guint u, Link *links, guint8 *implied)
{
  const CpAdjacency *rows = cp_graph_way(colouring->graph, way);
  guint n_links = 0;

  for (guint i = rows->start[u]; i < rows->start[u + 1]; i++)
    if (rows->neighbour[i] == u || colouring->class_size[u] == 1 ||
        colouring->class_size[rows->neighbour[i]] == 1)
      implied[rows->edge[i]] = TRUE;
    else
      links[n_links++] = (Link){hash_entry(colouring, way, i), i};
  qsort(links, n_links, sizeof *links, compare_links);

  for (guint first = 0, end = 0; first < n_links; first = end) {
    guint neighbour = rows->neighbour[links[first].entry];
    guint whole = colouring->class_size[neighbour] -
                  (colouring->previous[neighbour] == colouring->previous[u]);

    while (end < n_links && links[end].kind == links[first].kind)
      end++;
    for (guint k = first; end - first == whole && k < end; k++)
      implied[rows->edge[links[k].entry]] = TRUE;
  }
}

guint8 *
cp_colouring_find_implied(const CpColouring *colouring)
{
  const CpGraph *graph = colouring->graph;
  guint8 *implied = g_new0(guint8, graph->n_edges + 1);
  g_autofree Link *links = g_new(Link, graph->n_vertices + 1);

  for (guint way = 0; way < cp_graph_count_ways(graph); way++)
    for (guint u = 0; u < graph->n_vertices; u++)
      find_implied_at(colouring, way, u, links, implied);
  return implied;
}
