#include "cp-families.h"

#define SWAPS_PER_EDGE 20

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

CpGraph *
cp_family_path(guint n, gboolean directed)
{
  return cp_family_grid(n, 1, directed);
}

CpGraph *
cp_family_cycle(guint n, gboolean directed)
{
  GArray *edges = edges_new();

  for (guint u = 0; u < n; u++)
    add(edges, u, (u + 1) % n);
  return finish("cycle", n, directed, edges);
}

CpGraph *
cp_family_binary_tree(guint depth, gboolean directed)
{
  GArray *edges = edges_new();
  guint n = (2U << depth) - 1;

  for (guint u = 1; u < n; u++)
    add(edges, (u - 1) / 2, u);
  return finish("binary tree", n, directed, edges);
}

CpGraph *
cp_family_branched_star(guint branches, guint length, gboolean directed)
{
  GArray *edges = edges_new();
  guint n = branches * length + 1;

  for (guint u = 1; u < n; u++)
    add(edges, u > branches ? u - branches : 0, u);
  return finish("branched star", n, directed, edges);
}

CpGraph *
cp_family_circular_ladder(guint rungs, gboolean directed)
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
cp_family_grid(guint width, guint height, gboolean directed)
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
cp_family_hypercube(guint dimension, gboolean directed)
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
cp_family_random(guint n, double probability, gboolean directed, CpRandom *random)
{
  GArray *edges = edges_new();

  /* The gaps between the chosen cells of the adjacency matrix are geometric. */
  for (guint64 cell = 0; probability > 0; cell++) {
    double gap = log1p(-cp_random_uniform(random)) / log1p(-probability);

    if (gap >= (double)((guint64)n * n - cell))
      break;
    cell += (guint64)gap;
    if (directed ? cell / n != cell % n : cell / n < cell % n)
      add(edges, cell / n, cell % n);
  }
  return finish("random graph", n, directed, edges);
}

CpGraph *
cp_family_random_tree(guint n, gboolean directed, CpRandom *random)
{
  GArray *edges = edges_new();

  for (guint u = 1; u < n; u++)
    add(edges, cp_random_below(random, u), u);
  return finish("random tree", n, directed, edges);
}

CpGraph *
cp_family_scale_free(guint n, guint edges_per_vertex, gboolean directed, CpRandom *random)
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

/* Never NULL, since u and v differ. */
static gpointer
key_of(guint u, guint v, guint n)
{
  return GSIZE_TO_POINTER((gsize)MIN(u, v) * n + MAX(u, v));
}

/* Turns u→v and x→y into u→y and x→v wherever that makes no loop and no parallel edge. */
static void
swap_ends(CpEdge *edges, guint n_edges, guint n, CpRandom *random, GCancellable *cancellable)
{
  g_autoptr(GHashTable) joined = g_hash_table_new(NULL, NULL);

  for (guint e = 0; e < n_edges; e++)
    g_hash_table_add(joined, key_of(edges[e].source, edges[e].target, n));
  for (gsize left = (gsize)SWAPS_PER_EDGE * n_edges;
       left > 0 && !g_cancellable_is_cancelled(cancellable); left--) {
    CpEdge *e = &edges[cp_random_below(random, n_edges)];
    CpEdge *f = &edges[cp_random_below(random, n_edges)];
    guint target = e->target;

    if (e->source == f->target || f->source == target ||
        g_hash_table_contains(joined, key_of(e->source, f->target, n)) ||
        g_hash_table_contains(joined, key_of(f->source, target, n)))
      continue;
    g_hash_table_remove(joined, key_of(e->source, target, n));
    g_hash_table_remove(joined, key_of(f->source, f->target, n));
    e->target = f->target;
    f->target = target;
    g_hash_table_add(joined, key_of(e->source, e->target, n));
    g_hash_table_add(joined, key_of(f->source, f->target, n));
  }
}

/* A circulant graph of even degree (plus opposite pairs for an odd one), mixed by swapping ends. */
CpGraph *
cp_family_regular(guint n, guint degree, gboolean directed, CpRandom *random,
                  GCancellable *cancellable)
{
  GArray *edges = edges_new();

  for (guint u = 0; u < n; u++) {
    for (guint step = 1; step <= degree / 2; step++)
      add(edges, u, (u + step) % n);
    if (degree % 2 == 1 && u < n / 2)
      add(edges, u, u + n / 2);
  }
  swap_ends((CpEdge *)edges->data, edges->len, n, random, cancellable);
  return finish("regular graph", n, directed, edges);
}
