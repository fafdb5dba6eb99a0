#include "cp-layout.h"

#include "cp-ranking.h"

#include <math.h>

#define GOLDEN_ANGLE 2.399963229728653
#define SPACING_SAMPLES 101

static guint *
rank_by_degree(const CpGraph *graph)
{
  g_autofree double *degrees = g_new(double, graph->n_vertices);

  for (guint u = 0; u < graph->n_vertices; u++)
    degrees[u] = cp_graph_degree(graph, u);
  return cp_rank_descending(degrees, graph->n_vertices);
}

static void
normalise(CpLayout *layout)
{
  CpPoint low = {INFINITY, INFINITY};
  CpPoint high = {-INFINITY, -INFINITY};

  for (guint u = 0; u < layout->n_vertices; u++) {
    CpPoint *point = &layout->points[u];

    if (!isfinite((float)point->x) || !isfinite((float)point->y))
      *point = (CpPoint){0, 0};
    low = (CpPoint){MIN(low.x, point->x), MIN(low.y, point->y)};
    high = (CpPoint){MAX(high.x, point->x), MAX(high.y, point->y)};
  }

  double side = fmax(fmax(high.x - low.x, high.y - low.y), G_MINFLOAT);
  for (guint u = 0; u < layout->n_vertices; u++)
    layout->points[u] = (CpPoint){(layout->points[u].x - (low.x + high.x) / 2) / side,
                                  (layout->points[u].y - (low.y + high.y) / 2) / side};
  layout->extent = (CpPoint){fmax(high.x - low.x, 0) / side, fmax(high.y - low.y, 0) / side};
  if (layout->extent.x == 0 && layout->extent.y == 0)
    layout->extent = (CpPoint){1, 1};
}

/* The median over a sample of vertices. */
static double
measure_spacing(const CpLayout *layout)
{
  guint n_samples = MIN(layout->n_vertices, SPACING_SAMPLES);
  double nearest[SPACING_SAMPLES] = {1};

  for (guint i = 0; i < n_samples; i++) {
    CpPoint from = layout->points[(gsize)i * layout->n_vertices / n_samples];

    nearest[i] = 1;
    for (guint v = 0; v < layout->n_vertices; v++) {
      double dx = layout->points[v].x - from.x;
      double dy = layout->points[v].y - from.y;

      if (dx != 0 || dy != 0)
        nearest[i] = MIN(nearest[i], dx * dx + dy * dy);
    }
  }

  g_autofree guint *order = cp_rank_descending(nearest, MAX(n_samples, 1));
  return sqrt(nearest[order[n_samples / 2]]);
}

/* Hue follows the angle and lightness the radius, by rank, so that the whole wheel is used. */
static CpColor *
spread_colors(const CpPoint *points, guint n)
{
  g_autofree double *angles = g_new(double, n);
  g_autofree double *radii = g_new(double, n);
  CpColor *colors = g_new(CpColor, n);
  CpPoint mean = {0, 0};

  for (guint u = 0; u < n; u++)
    mean = (CpPoint){mean.x + points[u].x / n, mean.y + points[u].y / n};
  for (guint u = 0; u < n; u++) {
    angles[u] = atan2(points[u].y - mean.y, points[u].x - mean.x);
    radii[u] = hypot(points[u].y - mean.y, points[u].x - mean.x);
  }

  g_autofree guint *by_angle = cp_rank_descending(angles, n);
  g_autofree guint *by_radius = cp_rank_descending(radii, n);
  for (guint i = 0; i < n; i++)
    angles[by_angle[i]] = (double)i / n;
  for (guint i = 0; i < n; i++)
    colors[by_radius[i]] = cp_color_from_wheel(angles[by_radius[i]], (double)i / n);
  return colors;
}

CpLayout *
cp_layout_new_take(const CpGraph *graph, CpPoint *points)
{
  CpLayout *layout = g_atomic_rc_box_new0(CpLayout);

  layout->n_vertices = graph->n_vertices;
  layout->points = points;
  normalise(layout);
  layout->spacing = measure_spacing(layout);
  layout->colors = spread_colors(points, graph->n_vertices);
  layout->by_degree = rank_by_degree(graph);
  return layout;
}

static guint
enqueue_neighbours(const CpAdjacency *adjacency, guint u, guint8 *seen, guint *queue, guint tail)
{
  for (guint i = adjacency->start[u]; i < adjacency->start[u + 1]; i++) {
    guint v = adjacency->neighbour[i];

    if (!seen[v])
      queue[tail++] = v;
    seen[v] = TRUE;
  }
  return tail;
}

/* Each breadth-first level makes one turn of a spiral that fills a disc evenly. */
static CpPoint *
place_in_rings(const CpGraph *graph)
{
  guint n = graph->n_vertices;
  g_autofree guint *roots = rank_by_degree(graph);
  g_autofree guint *queue = g_new(guint, n);
  g_autofree guint8 *seen = g_new0(guint8, n);
  CpPoint *points = g_new(CpPoint, n);
  guint next_root = 0;

  for (guint head = 0, tail = 0; head < n;) {
    if (head == tail) {
      while (seen[roots[next_root]])
        next_root++;
      queue[tail++] = roots[next_root];
      seen[roots[next_root]] = TRUE;
    }
    for (guint first = head, end = tail; head < end; head++) {
      guint u = queue[head];
      double angle = first * GOLDEN_ANGLE + 2 * G_PI * (head - first) / (end - first);
      double radius = sqrt(first + (end - first) * fmod(head * GOLDEN_ANGLE, 1));

      points[u] = (CpPoint){radius * cos(angle), radius * sin(angle)};
      tail = enqueue_neighbours(&graph->out, u, seen, queue, tail);
      tail = enqueue_neighbours(&graph->in, u, seen, queue, tail);
    }
  }
  return points;
}

CpLayout *
cp_layout_new(const CpGraph *graph)
{
  gsize size = graph->n_vertices * sizeof(CpPoint);

  return cp_layout_new_take(graph, graph->positions ? g_memdup2(graph->positions, size)
                                                    : place_in_rings(graph));
}

/* Beside a neighbour that has a partner; failing that, where it was. */
static CpPoint
place_unpaired(const CpGraph *graph, guint u, const CpLayout *own, const CpLayout *guide,
               const guint *partners)
{
  const CpAdjacency *directions[] = {&graph->out, &graph->in};

  for (guint d = 0; d < G_N_ELEMENTS(directions); d++) {
    for (guint i = directions[d]->start[u]; i < directions[d]->start[u + 1]; i++) {
      guint partner = partners[directions[d]->neighbour[i]];
      double distance = MIN(0.7 * guide->spacing, 0.1);

      if (partner != CP_NONE)
        return (CpPoint){guide->points[partner].x + distance * cos(u * GOLDEN_ANGLE),
                         guide->points[partner].y + distance * sin(u * GOLDEN_ANGLE)};
    }
  }
  return (CpPoint){own->points[u].x * guide->extent.x, own->points[u].y * guide->extent.y};
}

CpLayout *
cp_layout_new_following(const CpGraph *graph, const CpLayout *own, const CpLayout *guide,
                        const guint *partners, gboolean aligned)
{
  guint n = own->n_vertices;
  CpLayout *layout = g_atomic_rc_box_new(CpLayout);

  *layout = aligned ? *guide : *own;
  layout->n_vertices = n;
  layout->points = g_memdup2(own->points, n * sizeof(CpPoint));
  layout->colors = g_memdup2(own->colors, n * sizeof(CpColor));
  layout->by_degree = g_memdup2(own->by_degree, n * sizeof(guint));
  for (guint u = 0; u < n; u++) {
    if (partners[u] != CP_NONE)
      layout->colors[u] = guide->colors[partners[u]];
    if (aligned)
      layout->points[u] = partners[u] != CP_NONE ? guide->points[partners[u]]
                                                 : place_unpaired(graph, u, own, guide, partners);
  }
  return layout;
}

CpLayout *
cp_layout_ref(CpLayout *layout)
{
  return g_atomic_rc_box_acquire(layout);
}

static void
layout_clear(gpointer data)
{
  CpLayout *layout = data;

  g_free(layout->points);
  g_free(layout->colors);
  g_free(layout->by_degree);
}

void
cp_layout_unref(CpLayout *layout)
{
  g_atomic_rc_box_release_full(layout, layout_clear);
}
