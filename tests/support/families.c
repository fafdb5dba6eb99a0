#include "families.h"

#include <math.h>

static GArray *
edges_new(void)
{
  return g_array_new(FALSE, FALSE, sizeof(CpEdge));
}

static void
add(GArray *edges, guint source, guint target)
{
  CpEdge edge = {source, target};

  g_array_append_val(edges, edge);
}

static CpGraph *
finish(const char *name, guint n, gboolean directed, GArray *edges)
{
  CpGraph *graph = cp_graph_new(name, n, directed, (CpEdge *)edges->data, edges->len);

  g_array_unref(edges);
  return graph;
}

static guint *
new_shuffled(guint n, CpRandom *random)
{
  guint *order = g_new(guint, n + 1);

  for (guint i = 0; i < n; i++)
    order[i] = i;
  cp_random_shuffle(random, order, n);
  return order;
}

CpGraph *
family_parse(guint n, gboolean directed, const char *edges)
{
  GArray *list = edges_new();

  for (char *rest = (char *)edges; *rest;) {
    guint source = g_ascii_strtoull(rest, &rest, 10);

    add(list, source, g_ascii_strtoull(rest + 1, &rest, 10));
  }
  return finish("graph", n, directed, list);
}

CpGraph *
family_path(guint n, gboolean directed)
{
  return family_grid(n, 1, directed);
}

CpGraph *
family_cycle(guint n, gboolean directed)
{
  GArray *edges = edges_new();

  for (guint u = 0; u < n; u++)
    add(edges, u, (u + 1) % n);
  return finish("cycle", n, directed, edges);
}

CpGraph *
family_binary_tree(guint depth, gboolean directed)
{
  GArray *edges = edges_new();
  guint n = (2U << depth) - 1;

  for (guint u = 1; u < n; u++)
    add(edges, (u - 1) / 2, u);
  return finish("binary tree", n, directed, edges);
}

CpGraph *
family_branched_star(guint branches, guint length, gboolean directed)
{
  GArray *edges = edges_new();
  guint n = branches * length + 1;

  for (guint u = 1; u < n; u++)
    add(edges, u > branches ? u - branches : 0, u);
  return finish("branched star", n, directed, edges);
}

CpGraph *
family_circular_ladder(guint rungs, gboolean directed)
{
  GArray *edges = edges_new();

  for (guint u = 0; u < rungs; u++) {
    add(edges, u, (u + 1) % rungs);
    add(edges, rungs + u, rungs + (u + 1) % rungs);
    add(edges, u, rungs + u);
  }
  return finish("circular ladder", 2 * rungs, directed, edges);
}

CpGraph *
family_grid(guint width, guint height, gboolean directed)
{
  GArray *edges = edges_new();
  guint n = width * height;

  for (guint u = 0; u < n; u++) {
    if ((u + 1) % width != 0)
      add(edges, u, u + 1);
    if (u + width < n)
      add(edges, u, u + width);
  }
  return finish("grid", n, directed, edges);
}

CpGraph *
family_hypercube(guint dimension, gboolean directed)
{
  GArray *edges = edges_new();
  guint n = 1U << dimension;

  for (guint u = 0; u < n; u++)
    for (guint bit = 1; bit < n; bit *= 2)
      if (!(u & bit))
        add(edges, u, u | bit);
  return finish("hypercube", n, directed, edges);
}

CpGraph *
family_random(guint n, double probability, gboolean directed, CpRandom *random)
{
  GArray *edges = edges_new();

  /* The gaps between the chosen cells of the adjacency matrix are geometric. */
  for (guint64 cell = 0; probability > 0; cell++) {
    cell += (guint64)(log1p(-cp_random_uniform(random)) / log1p(-probability));
    if (cell >= (guint64)n * n)
      break;
    if (directed ? cell / n != cell % n : cell / n < cell % n)
      add(edges, cell / n, cell % n);
  }
  return finish("random graph", n, directed, edges);
}

CpGraph *
family_random_tree(guint n, gboolean directed, CpRandom *random)
{
  GArray *edges = edges_new();

  for (guint u = 1; u < n; u++)
    add(edges, cp_random_below(random, u), u);
  return finish("random tree", n, directed, edges);
}

CpGraph *
family_scale_free(guint n, guint edges_per_vertex, gboolean directed, CpRandom *random)
{
  GArray *edges = edges_new();
  g_autofree guint *joined_to = g_new0(guint, n);

  for (guint u = 1; u < n; u++) {
    guint older_ends = 2 * edges->len;

    for (guint added = 0; added < MIN(u, edges_per_vertex);) {
      guint v = older_ends ? ((guint *)edges->data)[cp_random_below(random, older_ends)] : 0;

      if (joined_to[v] != u) {
        joined_to[v] = u;
        add(edges, u, v);
        added++;
      }
    }
  }
  return finish("scale-free graph", n, directed, edges);
}

/* A circulant graph of even degree (plus opposite pairs for an odd one), mixed by swapping ends. */
CpGraph *
family_regular(guint n, guint degree, gboolean directed, CpRandom *random)
{
  GArray *edges = edges_new();
  g_autofree guint8 *joined = g_new0(guint8, (gsize)n * n);

  for (guint u = 0; u < n; u++) {
    for (guint step = 1; step <= degree / 2; step++)
      add(edges, u, (u + step) % n);
    if (degree % 2 == 1 && u < n / 2)
      add(edges, u, u + n / 2);
  }
  CpEdge *list = (CpEdge *)edges->data;
#define JOINED(u, v) joined[(gsize)MIN(u, v) * n + MAX(u, v)]
  for (guint e = 0; e < edges->len; e++)
    JOINED(list[e].source, list[e].target) = TRUE;
  for (guint attempt = 0; attempt < 20 * edges->len; attempt++) {
    CpEdge *e = &list[cp_random_below(random, edges->len)];
    CpEdge *f = &list[cp_random_below(random, edges->len)];
    guint target = e->target;

    if (e->source == f->target || f->source == target || JOINED(e->source, f->target) ||
        JOINED(f->source, target))
      continue;
    JOINED(e->source, target) = JOINED(f->source, f->target) = FALSE;
    JOINED(e->source, f->target) = JOINED(f->source, target) = TRUE;
    e->target = f->target;
    f->target = target;
  }
#undef JOINED
  return finish("regular graph", n, directed, edges);
}

CpGraph *
family_union(const CpGraph *first, const CpGraph *second)
{
  GArray *edges = edges_new();
  guint offset = first->n_vertices;

  g_array_append_vals(edges, first->edges, first->n_edges);
  for (guint e = 0; e < second->n_edges; e++)
    add(edges, offset + second->edges[e].source, offset + second->edges[e].target);
  return finish("union", offset + second->n_vertices, first->directed, edges);
}

CpGraph *
family_complement(const CpGraph *graph)
{
  GArray *edges = edges_new();

  for (guint u = 0; u < graph->n_vertices; u++)
    for (guint v = graph->directed ? 0 : u; v < graph->n_vertices; v++)
      if (u != v && cp_graph_find_edge(graph, u, v) == CP_NONE)
        add(edges, u, v);
  return finish("complement", graph->n_vertices, graph->directed, edges);
}

static void
copy_attributes(const GPtrArray *from, GPtrArray *to, const guint *origin, guint length)
{
  for (guint k = 0; k < from->len; k++) {
    const CpAttribute *old = from->pdata[k];
    CpAttribute *copy = old->numbers ? cp_attribute_new_numbers(old->name, length)
                                     : cp_attribute_new_texts(old->name, length);

    for (guint i = 0; i < length; i++)
      if (old->numbers)
        copy->numbers[i] = old->numbers[origin[i]];
      else
        cp_attribute_set_text(copy, i, old->texts[origin[i]]);
    g_ptr_array_add(to, copy);
  }
}

CpGraph *
family_damage(const CpGraph *graph, double vertex_loss, double edge_loss, CpRandom *random,
              GArray **truth)
{
  guint n = graph->n_vertices - lround(vertex_loss * graph->n_vertices);
  guint n_surviving = graph->n_edges - lround(edge_loss * graph->n_edges);
  g_autofree guint *vertex_origin = new_shuffled(graph->n_vertices, random);
  g_autofree guint *edge_origin = new_shuffled(graph->n_edges, random);
  g_autoptr(CpMatching) map = cp_matching_new(graph->n_vertices, n);
  GArray *edges = edges_new();

  for (guint v = 0; v < n; v++)
    cp_matching_pair(map, vertex_origin[v], v);
  for (guint i = 0; i < n_surviving; i++) {
    guint source = map->of_a[graph->edges[edge_origin[i]].source];
    guint target = map->of_a[graph->edges[edge_origin[i]].target];
    gboolean flip = !graph->directed && cp_random_below(random, 2);

    if (source != CP_NONE && target != CP_NONE) {
      edge_origin[edges->len] = edge_origin[i];
      add(edges, flip ? target : source, flip ? source : target);
    }
  }

  CpGraph *copy = finish("copy", n, graph->directed, edges);
  copy_attributes(graph->vertex_attributes, copy->vertex_attributes, vertex_origin, n);
  copy_attributes(graph->edge_attributes, copy->edge_attributes, edge_origin, copy->n_edges);
  if (truth) {
    *truth = g_array_new(FALSE, FALSE, sizeof(CpVerdict));
    for (guint v = 0; v < n; v++)
      g_array_append_vals(*truth, &(CpVerdict){vertex_origin[v], v}, 1);
  }
  return copy;
}

double
random_normal(CpRandom *random)
{
  double radius = sqrt(-2 * log1p(-cp_random_uniform(random)));

  return radius * cos(2 * G_PI * cp_random_uniform(random));
}

void
family_add_normal(GPtrArray *attributes, const char *name, guint length, CpRandom *random)
{
  CpAttribute *attribute = cp_attribute_new_numbers(name, length);

  for (guint i = 0; i < length; i++)
    attribute->numbers[i] = random_normal(random);
  g_ptr_array_add(attributes, attribute);
}
