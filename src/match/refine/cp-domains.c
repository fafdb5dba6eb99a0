#include "cp-domains.h"

#include <stdlib.h>

enum {
  PATTERN,
  HOST,
};

/* A domain is the start of a list whose struck-out images follow it, so undoing restores its size.
 */
typedef struct {
  gsize first; /* in the pool */
  guint size;  /* CP_NONE until a neighbour is placed */
} Domain;

typedef struct {
  guint vertex;
  guint old_size;
  gboolean placed;
} Change;

typedef struct {
  guint size;
  guint vertex;
} Ranked;

typedef struct {
  CpDomains base;
  const CpModel *model;
  guint side;
  gboolean induced;
  const CpGraph *graph[2];
  guint *source;       /* of each vertex of the host, or CP_NONE */
  guint *triangles[2]; /* on each edge */
  guint *edge_to[2];   /* [graph][2 · vertex + way]: the edge from the one being placed, plus 1 */
  int *placed_around[2];
  Domain *domain;
  guint *failures;  /* how often each vertex ran out of images */
  GArray *frontier; /* the vertices that have domains, placed or not */
  GArray *pool;
  GArray *trail;
  GArray *anywhere;
  Ranked *ranked;
  guint64 *seen; /* by vertex of the host: the work done when it was last counted */
} State;

/* For each edge u → w, the paths u → x → w. */
static guint *
count_triangles(const CpGraph *graph)
{
  guint *counts = g_new0(guint, graph->n_edges);
  g_autofree guint *reached_from = g_new0(guint, graph->n_vertices);

  for (guint u = 0; u < graph->n_vertices; u++) {
    for (guint i = graph->out.start[u]; i < graph->out.start[u + 1]; i++)
      reached_from[graph->out.neighbour[i]] = u + 1;
    for (guint i = graph->out.start[u]; i < graph->out.start[u + 1]; i++) {
      guint w = graph->out.neighbour[i];

      for (guint j = graph->in.start[w]; (graph->directed || u < w) && j < graph->in.start[w + 1];
           j++)
        counts[graph->out.edge[i]] += reached_from[graph->in.neighbour[j]] == u + 1;
    }
  }
  return counts;
}

CpDomains *
cp_domains_new(const CpModel *model, guint pattern, gboolean induced, CpMatching *matching,
               guint64 work)
{
  State *self = g_new0(State, 1);
  guint n = model->side[pattern].graph->n_vertices;
  guint64 counting = 0;

  self->model = model;
  self->side = pattern;
  self->induced = induced;
  self->source = cp_matching_partners(matching, !pattern);
  for (guint which = PATTERN; which <= HOST; which++) {
    const CpGraph *graph = self->graph[which] = model->side[pattern ^ which].graph;

    self->edge_to[which] = g_new0(guint, 2 * (gsize)graph->n_vertices);
    self->placed_around[which] = g_new0(int, graph->n_vertices);
    for (guint u = 0; u < graph->n_vertices; u++)
      counting += (guint64)cp_graph_degree(graph, u) * cp_graph_degree(graph, u) / 4;
  }
  for (guint which = PATTERN; which <= HOST; which++)
    self->triangles[which] = counting < work ? count_triangles(self->graph[which])
                                             : g_new0(guint, self->graph[which]->n_edges);
  self->base =
      (CpDomains){self->graph[PATTERN], self->graph[HOST], cp_matching_partners(matching, pattern)};
  self->domain = g_new(Domain, n);
  for (guint u = 0; u < n; u++)
    self->domain[u].size = CP_NONE;
  self->failures = g_new0(guint, n);
  self->ranked = g_new(Ranked, n);
  self->seen = g_new0(guint64, self->graph[HOST]->n_vertices);
  self->frontier = g_array_new(FALSE, FALSE, sizeof(guint));
  self->pool = g_array_sized_new(FALSE, FALSE, sizeof(guint), 1);
  self->anywhere = g_array_new(FALSE, FALSE, sizeof(guint));
  self->trail = g_array_new(FALSE, FALSE, sizeof(Change));
  return &self->base;
}

void
cp_domains_free(CpDomains *domains)
{
  State *self = (State *)domains;

  for (guint which = PATTERN; which <= HOST; which++) {
    g_free(self->triangles[which]);
    g_free(self->edge_to[which]);
    g_free(self->placed_around[which]);
  }
  g_free(self->domain);
  g_free(self->failures);
  g_free(self->ranked);
  g_free(self->seen);
  g_array_unref(self->frontier);
  g_array_unref(self->pool);
  g_array_unref(self->anywhere);
  g_array_unref(self->trail);
  g_free(self);
}

static guint *
images_of(const State *self, guint u)
{
  return &g_array_index(self->pool, guint, self->domain[u].first);
}

/* Whether v is free, and has room for the edges that u still needs. */
static inline gboolean
has_room(const State *self, guint u, guint v)
{
  int placed = self->placed_around[PATTERN][u];
  int taken = self->placed_around[HOST][v];

  return self->source[v] == CP_NONE && (!self->induced || taken == placed) &&
         (int)cp_graph_degree(self->graph[HOST], v) - taken >=
             (int)cp_graph_degree(self->graph[PATTERN], u) - placed;
}

static gboolean
may_pair(const State *self, guint u, guint v)
{
  return has_room(self, u, v) &&
         cp_adjacency_degree(&self->graph[HOST]->out, v) >=
             cp_adjacency_degree(&self->graph[PATTERN]->out, u) &&
         cp_adjacency_degree(&self->graph[HOST]->in, v) >=
             cp_adjacency_degree(&self->graph[PATTERN]->in, u) &&
         (!self->model->has_rules ||
          cp_problem_allows(self->model->problem, self->side == CP_A ? u : v,
                            self->side == CP_A ? v : u));
}

/* With no domain left, a new component starts at a well-joined vertex, which may go anywhere. */
static guint
choose_root(State *self, CpRandom *random)
{
  guint root = CP_NONE;
  double best = 0;

  for (guint u = 0; u < self->graph[PATTERN]->n_vertices; u++) {
    double weight = cp_graph_degree(self->graph[PATTERN], u) * (1 + cp_random_uniform(random));

    if (self->base.image[u] == CP_NONE && weight > best) {
      best = weight;
      root = u;
    }
  }
  g_array_set_size(self->anywhere, 0);
  for (guint v = 0; root != CP_NONE && v < self->graph[HOST]->n_vertices; v++)
    if (may_pair(self, root, v))
      g_array_append_val(self->anywhere, v);
  self->base.work += 4 * (guint64)self->graph[HOST]->n_vertices;
  return root;
}

guint
cp_domains_choose(CpDomains *domains, CpRandom *random, const guint **images, guint *n_images)
{
  State *self = (State *)domains;
  guint chosen = CP_NONE;
  double least = INFINITY;

  for (guint k = 0; k < self->frontier->len; k++) {
    guint u = g_array_index(self->frontier, guint, k);

    if (domains->image[u] != CP_NONE)
      continue;

    /* A vertex with no edge left to place constrains little, so it waits. */
    double open_edges = (int)cp_graph_degree(domains->pattern, u) - self->placed_around[PATTERN][u];
    double freedom = (self->domain[u].size - 1) / (open_edges + 0.01) / sqrt(1 + self->failures[u]);
    if (freedom < least) {
      least = freedom;
      chosen = u;
    }
  }
  if (chosen != CP_NONE) {
    *images = images_of(self, chosen);
    *n_images = self->domain[chosen].size;
    return chosen;
  }
  chosen = choose_root(self, random);
  *images = (guint *)self->anywhere->data;
  *n_images = self->anywhere->len;
  return chosen;
}

/* Counts a vertex as placed (1), as no longer so (−1) or neither (0), and notes or forgets its
 * edges. */
static void
touch_neighbours(State *self, guint which, guint vertex, int placed)
{
  for (guint way = 0; way < cp_graph_count_ways(self->graph[which]); way++) {
    const CpAdjacency *rows = cp_graph_way(self->graph[which], way);

    for (guint i = rows->start[vertex]; i < rows->start[vertex + 1]; i++) {
      self->placed_around[which][rows->neighbour[i]] += placed;
      self->edge_to[which][2 * (gsize)rows->neighbour[i] + way] =
          placed > 0 ? rows->edge[i] + 1 : 0;
    }
  }
  self->base.work += cp_graph_degree(self->graph[which], vertex);
}

static void
note_change(State *self, guint u, gboolean placed)
{
  g_array_append_vals(self->trail, &(Change){u, self->domain[u].size, placed}, 1);
}

static void
open_domains(State *self, guint u, guint v)
{
  for (guint way = 0; way < cp_graph_count_ways(self->graph[PATTERN]); way++) {
    const CpAdjacency *rows = cp_graph_way(self->graph[PATTERN], way);
    const CpAdjacency *host_rows = cp_graph_way(self->graph[HOST], way);

    for (guint i = rows->start[u]; i < rows->start[u + 1]; i++) {
      guint w = rows->neighbour[i];

      if (self->domain[w].size != CP_NONE || self->base.image[w] != CP_NONE)
        continue;
      note_change(self, w, FALSE);
      self->domain[w].first = self->pool->len;
      for (guint j = host_rows->start[v]; j < host_rows->start[v + 1]; j++)
        if (may_pair(self, w, host_rows->neighbour[j]))
          g_array_append_val(self->pool, host_rows->neighbour[j]);
      self->domain[w].size = self->pool->len - self->domain[w].first;
      self->base.work += 4 * (guint64)cp_adjacency_degree(host_rows, v);
      g_array_append_val(self->frontier, w);
    }
  }
}

/* Strikes out the images of w that do not fit the vertex just placed. */
static void
narrow(State *self, guint w)
{
  guint *images = images_of(self, w);
  guint size = self->domain[w].size;

  self->base.work += 3 * (guint64)size;
  for (guint k = size; k-- > 0;) {
    guint x = images[k];
    gboolean fits = has_room(self, w, x);

    for (gsize way = 0; fits && way < 2; way++) {
      guint e = self->edge_to[PATTERN][2 * (gsize)w + way];
      guint f = self->edge_to[HOST][2 * (gsize)x + way];

      fits = e == 0 || (f > 0 && self->triangles[HOST][f - 1] >= self->triangles[PATTERN][e - 1]);
    }
    if (!fits) {
      images[k] = images[--size];
      images[size] = x;
    }
  }
  if (size < self->domain[w].size)
    note_change(self, w, FALSE);
  self->domain[w].size = size;
}

static int
smallest_first(const void *first, const void *second)
{
  const Ranked *x = first;
  const Ranked *y = second;

  return x->size != y->size ? (int)x->size - (int)y->size : (int)x->vertex - (int)y->vertex;
}

/* Hall's condition, on the smallest domains: any k of them must hold k images together. */
static gboolean
have_enough_images(State *self, guint n_ranked)
{
  guint64 stamp = ++self->base.work;
  guint together = 0;

  qsort(self->ranked, n_ranked, sizeof *self->ranked, smallest_first);
  self->base.work += 10 * (guint64)n_ranked;
  for (guint k = 0; k < n_ranked && together < n_ranked; k++) {
    const guint *images = images_of(self, self->ranked[k].vertex);

    for (guint i = 0; i < self->ranked[k].size; i++) {
      together += self->seen[images[i]] != stamp;
      self->seen[images[i]] = stamp;
    }
    if (together <= k) {
      self->failures[self->ranked[k].vertex]++;
      return FALSE;
    }
  }
  return TRUE;
}

gboolean
cp_domains_place(CpDomains *domains, guint u, guint v)
{
  State *self = (State *)domains;
  guint n_ranked = 0;

  note_change(self, u, TRUE);
  domains->image[u] = v;
  self->source[v] = u;
  touch_neighbours(self, PATTERN, u, 1);
  touch_neighbours(self, HOST, v, 1);
  open_domains(self, u, v);
  for (guint k = 0; k < self->frontier->len; k++) {
    guint w = g_array_index(self->frontier, guint, k);

    if (domains->image[w] != CP_NONE)
      continue;
    narrow(self, w);
    self->ranked[n_ranked++] = (Ranked){self->domain[w].size, w};
    if (self->domain[w].size == 0)
      break;
  }
  domains->work += self->frontier->len + 20;
  touch_neighbours(self, PATTERN, u, 0);
  touch_neighbours(self, HOST, v, 0);
  return have_enough_images(self, n_ranked);
}

gsize
cp_domains_mark(const CpDomains *domains)
{
  return ((const State *)domains)->trail->len;
}

void
cp_domains_undo(CpDomains *domains, gsize mark)
{
  State *self = (State *)domains;

  for (gsize k = self->trail->len; k-- > mark;) {
    Change change = g_array_index(self->trail, Change, k);
    guint u = change.vertex;

    if (change.placed) {
      touch_neighbours(self, PATTERN, u, -1);
      touch_neighbours(self, HOST, domains->image[u], -1);
      self->source[domains->image[u]] = CP_NONE;
      domains->image[u] = CP_NONE;
    } else if (change.old_size == CP_NONE) {
      g_array_set_size(self->pool, self->domain[u].first);
      g_array_set_size(self->frontier, self->frontier->len - 1);
    }
    self->domain[u].size = change.old_size;
  }
  g_array_set_size(self->trail, mark);
}
