#include "cp-layout.h"

#include "cp-ranking.h"

#include <math.h>

#define GOLDEN_ANGLE 2.399963229728653
#define SPACING_SAMPLES 101
#define TRAY_GAP 0.13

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

/* By rank along each axis, so that the whole square is used. */
static CpColor *
spread_colors(const CpPoint *points, guint n)
{
  g_autofree double *xs = g_new(double, n);
  g_autofree double *ys = g_new(double, n);
  CpColor *colors = g_new(CpColor, n);
  double last = MAX(n, 2) - 1;

  for (guint u = 0; u < n; u++) {
    xs[u] = -points[u].x;
    ys[u] = -points[u].y;
  }

  g_autofree guint *by_x = cp_rank_descending(xs, n);
  g_autofree guint *by_y = cp_rank_descending(ys, n);
  for (guint i = 0; i < n; i++)
    xs[by_x[i]] = i / last;
  for (guint i = 0; i < n; i++)
    colors[by_y[i]] = cp_color_from_square(xs[by_y[i]], i / last);
  return colors;
}

/* The box around the vertices that have edges, or those that have none. Returns their number. */
static guint
find_bounds(const CpGraph *graph, const CpPoint *points, gboolean connected, cairo_rectangle_t *box)
{
  CpPoint low = {INFINITY, INFINITY};
  CpPoint high = {-INFINITY, -INFINITY};
  guint count = 0;

  for (guint u = 0; u < graph->n_vertices; u++) {
    if ((cp_graph_degree(graph, u) > 0) == connected) {
      low = (CpPoint){MIN(low.x, points[u].x), MIN(low.y, points[u].y)};
      high = (CpPoint){MAX(high.x, points[u].x), MAX(high.y, points[u].y)};
      count++;
    }
  }
  *box = (cairo_rectangle_t){low.x, low.y, high.x - low.x, high.y - low.y};
  return count;
}

/* Told from the points alone, so that a saved drawing keeps its tray. */
static cairo_rectangle_t
find_tray(const CpGraph *graph, const CpPoint *points)
{
  cairo_rectangle_t body;
  cairo_rectangle_t tray;

  if (graph->positions || find_bounds(graph, points, TRUE, &body) == 0 ||
      find_bounds(graph, points, FALSE, &tray) == 0 || tray.y <= body.y + body.height)
    return (cairo_rectangle_t){0};

  double half = fmax(MAX(fabs(tray.x), fabs(tray.x + tray.width)), MAX(body.width / 2, 0.2));
  return (cairo_rectangle_t){-half, tray.y, 2 * half, tray.height};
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
  layout->tray = find_tray(graph, points);
  return layout;
}

CpLayout *
cp_layout_new_take_with_tray(const CpGraph *graph, CpPoint *points)
{
  cairo_rectangle_t body;
  guint n_isolated = graph->n_vertices - find_bounds(graph, points, TRUE, &body);

  if (n_isolated == graph->n_vertices)
    body = (cairo_rectangle_t){0};

  double side = fmax(MAX(body.width, body.height), 1);
  double width = MAX(body.width, side / 2);
  guint columns =
      (guint)MIN(ceil(MAX(2.5 * sqrt(n_isolated), MIN(graph->n_vertices, 24) / 1.5 * width / side)),
                 n_isolated);
  double step = width / MAX(columns, 1);
  double pitch = MIN(step, TRAY_GAP * side / 2);
  for (guint u = 0, slot = 0; u < graph->n_vertices; u++) {
    if (cp_graph_degree(graph, u) == 0) {
      guint row = slot / columns;

      points[u] = (CpPoint){body.x + (body.width - width) / 2 + step * (slot++ % columns + 0.5),
                            body.y + body.height + TRAY_GAP * side + pitch * row};
    }
  }
  return cp_layout_new_take(graph, points);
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

  return graph->positions ? cp_layout_new_take(graph, g_memdup2(graph->positions, size))
                          : cp_layout_new_take_with_tray(graph, place_in_rings(graph));
}

/* Beside a neighbour that has a partner; failing that, where it was. */
static CpPoint
place_unpaired(const CpGraph *graph, guint u, const CpLayout *own, const CpLayout *guide,
               const guint *partners)
{
  const CpAdjacency *directions[] = {&graph->out, &graph->in};

  if (own->dragged && own->dragged[u])
    return own->points[u];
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
cp_layout_copy(const CpLayout *layout)
{
  guint n = layout->n_vertices;
  CpLayout *copy = g_atomic_rc_box_dup(sizeof *layout, (CpLayout *)layout);

  copy->points = g_memdup2(layout->points, n * sizeof(CpPoint));
  copy->colors = g_memdup2(layout->colors, n * sizeof(CpColor));
  copy->by_degree = g_memdup2(layout->by_degree, n * sizeof(guint));
  copy->dragged = g_memdup2(layout->dragged, n);
  return copy;
}

static CpPoint
mix(CpPoint from, CpPoint to, double share)
{
  return (CpPoint){(1 - share) * from.x + share * to.x, (1 - share) * from.y + share * to.y};
}

CpLayout *
cp_layout_new_following(const CpGraph *graph, const CpLayout *own, const CpLayout *guide,
                        const guint *partners, double alignment)
{
  CpLayout *layout = cp_layout_copy(own);

  layout->extent = mix(own->extent, guide->extent, alignment);
  layout->spacing = (1 - alignment) * own->spacing + alignment * guide->spacing;
  if (alignment > 0)
    layout->tray = alignment == 1 ? guide->tray : (cairo_rectangle_t){0};
  for (guint u = 0; u < own->n_vertices; u++) {
    CpPoint goal = partners[u] != CP_NONE ? guide->points[partners[u]]
                                          : place_unpaired(graph, u, own, guide, partners);

    if (partners[u] != CP_NONE)
      layout->colors[u] = guide->colors[partners[u]];
    layout->points[u] = mix(own->points[u], goal, alignment);
  }
  return layout;
}

CpLayout *
cp_layout_new_moving(const CpLayout *layout, guint vertex, CpPoint to)
{
  CpLayout *moved = cp_layout_copy(layout);

  if (!moved->dragged)
    moved->dragged = g_new0(guint8, layout->n_vertices);
  moved->dragged[vertex] = TRUE;
  moved->points[vertex] = to;
  moved->extent =
      (CpPoint){MAX(layout->extent.x, 2 * fabs(to.x)), MAX(layout->extent.y, 2 * fabs(to.y))};
  return moved;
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
  g_free(layout->dragged);
}

void
cp_layout_unref(CpLayout *layout)
{
  g_atomic_rc_box_release_full(layout, layout_clear);
}
