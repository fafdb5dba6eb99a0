/* Minimises the stress Σ w(u, v) (|x(u) − x(v)| − d(u, v))² by moving one atom at a time to where
 * the others would have it. The distance d is a chord for two atoms of a ring, and else that along
 * a zigzag chain. The atoms start in three dimensions and are pressed flat, which lets a folded
 * ring open; the best of a few starts is kept. Each round takes O(n²). */
#include "cp-atoms.h"

#include "cp-random.h"
#include "cp-styling.h"

#include <math.h>

#define MAX_ATOMS 150
#define MAX_RING 8
#define STARTS 8
#define FREE_ROUNDS 30
#define ROUNDS 120
#define PRESS 0.85
/* Of the distances that a chemist keeps exactly: those of bonds, and within rings. */
#define FIRM_WEIGHT 8.0

typedef struct {
  guint n;
  double *distance;
  double *weight;
} Springs;

typedef struct {
  double x, y, z;
} Place;

/* Breadth first, without one edge. Unreached atoms keep CP_NONE. */
static void
search(const CpGraph *graph, guint from, guint avoided, guint *steps, guint *parent)
{
  const CpAdjacency *ways[] = {&graph->out, &graph->in};
  guint queue[MAX_ATOMS] = {from};

  for (guint u = 0; u < graph->n_vertices; u++)
    steps[u] = u == from ? 0 : CP_NONE;
  for (guint head = 0, tail = 1; head < tail; head++) {
    guint u = queue[head];

    for (int way = 0; way <= graph->directed; way++) {
      for (guint i = ways[way]->start[u]; i < ways[way]->start[u + 1]; i++) {
        guint v = ways[way]->neighbour[i];

        if (steps[v] == CP_NONE && ways[way]->edge[i] != avoided) {
          steps[v] = steps[u] + 1;
          parent[v] = u;
          queue[tail++] = v;
        }
      }
    }
  }
}

static void
set_spring(const Springs *springs, guint u, guint v, double distance, double weight)
{
  springs->distance[u * springs->n + v] = springs->distance[v * springs->n + u] = distance;
  springs->weight[u * springs->n + v] = springs->weight[v * springs->n + u] = weight;
}

/* The parts of a salt are held apart, loosely. */
static void
add_chains(const Springs *springs, const CpGraph *graph)
{
  guint steps[MAX_ATOMS];
  guint parent[MAX_ATOMS];

  for (guint u = 0; u < springs->n; u++) {
    search(graph, u, CP_NONE, steps, parent);
    for (guint v = 0; v < u; v++) {
      double k = steps[v] != CP_NONE ? steps[v] : 1 + sqrt(springs->n);
      double distance = sqrt(0.75 * k * k + (steps[v] == 1 ? 0.25 : 0));

      set_spring(springs, u, v, distance, steps[v] == 1 ? FIRM_WEIGHT : 4 / (k * k * k));
    }
  }
}

/* The smallest ring through each bond. */
static void
add_rings(const Springs *springs, const CpGraph *graph)
{
  guint steps[MAX_ATOMS];
  guint parent[MAX_ATOMS];

  for (guint e = 0; e < graph->n_edges; e++) {
    guint ring[MAX_RING] = {graph->edges[e].target};

    search(graph, graph->edges[e].source, e, steps, parent);
    if (steps[ring[0]] >= MAX_RING)
      continue;

    guint size = steps[ring[0]] + 1;
    for (guint i = 1; i < size; i++) {
      ring[i] = parent[ring[i - 1]];
      for (guint j = 0; j < i; j++)
        set_spring(springs, ring[i], ring[j], sin(G_PI * (i - j) / size) / sin(G_PI / size),
                   FIRM_WEIGHT);
    }
  }
}

/* Returns the stress that it met. */
static double
relax(const Springs *springs, Place *places, double press)
{
  double stress = 0;

  for (guint u = 0; u < springs->n; u++) {
    Place sum = {0};
    double total = G_MINDOUBLE;

    for (guint v = 0; v < springs->n; v++) {
      double weight = springs->weight[u * springs->n + v];
      double wanted = springs->distance[u * springs->n + v];
      Place off = {places[u].x - places[v].x, places[u].y - places[v].y, places[u].z - places[v].z};
      double length = sqrt(off.x * off.x + off.y * off.y + off.z * off.z);
      double stretch = wanted / (length + 1e-9);

      sum.x += weight * (places[v].x + stretch * off.x);
      sum.y += weight * (places[v].y + stretch * off.y);
      sum.z += weight * (places[v].z + stretch * off.z);
      total += weight;
      stress += weight * (length - wanted) * (length - wanted);
    }
    places[u] = (Place){sum.x / total, sum.y / total, press * sum.z / total};
  }
  return stress;
}

/* Starts from the distances to three atoms that are far apart, which unfolds the chains. */
static double
settle(const Springs *springs, CpRandom *random, Place *places)
{
  guint n = springs->n;
  const double *from[3] = {springs->distance + (gsize)cp_random_below(random, n) * n};
  double stress = 0;

  for (guint k = 1; k < 3; k++) {
    guint farthest = 0;

    for (guint u = 0; u < n; u++)
      if (MIN(from[0][u], from[k - 1][u]) > MIN(from[0][farthest], from[k - 1][farthest]))
        farthest = u;
    from[k] = springs->distance + (gsize)farthest * n;
  }
  for (guint u = 0; u < n; u++)
    places[u] =
        (Place){(from[0][u] - from[1][u]) / 2 + cp_random_uniform(random),
                from[2][u] / 2 + cp_random_uniform(random), cp_random_uniform(random) - 0.5};
  for (guint round = 0; round < ROUNDS; round++)
    stress = relax(springs, places, round < FREE_ROUNDS ? 1 : round < ROUNDS * 2 / 3 ? PRESS : 0);
  return stress;
}

CpPoint *
cp_place_atoms(const CpGraph *graph)
{
  guint n = graph->n_vertices;

  if (!cp_graph_is_molecule(graph) || n == 0 || n > MAX_ATOMS || graph->n_edges > 2 * MAX_ATOMS)
    return NULL;

  g_autofree double *distance = g_new0(double, (gsize)n *n);
  g_autofree double *weight = g_new0(double, (gsize)n *n);
  Springs springs = {n, distance, weight};
  CpPoint *points = g_new0(CpPoint, n);
  CpRandom random = {1};
  double least = INFINITY;

  add_chains(&springs, graph);
  add_rings(&springs, graph);
  for (guint start = 0; start < STARTS; start++) {
    Place places[MAX_ATOMS];
    double stress = settle(&springs, &random, places);

    for (guint u = 0; u < n && stress < least; u++)
      points[u] = (CpPoint){places[u].x, places[u].y};
    least = MIN(least, stress);
  }
  return points;
}
