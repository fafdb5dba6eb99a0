#include "cp-graph-painter.h"

#include "cp-graph-labels.h"
#include "cp-line-buffer.h"

#include <math.h>

/* Above this many edges in view they are added into a buffer, without dashes or arrowheads. */
#define MAX_STROKED_EDGES 2500
#define STROKED_INK 0.1
#define BUFFERED_INK 0.45
/* With more vertices in view than this, labels would only hide the drawing. */
#define MAX_LABELLED_VERTICES 260
/* Up to this many are labelled however close they are. */
#define FEW_VERTICES 70
#define MAX_FOCUS_EDGES 360
#define MAX_FOCUS_LABELS 24
#define MIN_RADIUS 1.1
/* Smaller vertices are squares on whole pixels, which fill many times faster. */
#define MIN_ROUND_RADIUS 1.5
#define MAX_RADIUS 10.0
#define PICK_REACH 7.0

CpGraphScene *
cp_graph_scene_copy(const CpGraphScene *scene)
{
  cp_graph_ref(scene->graph);
  cp_layout_ref(scene->layout);
  if (scene->frame)
    cp_frame_ref(scene->frame);
  return g_memdup2(scene, sizeof *scene);
}

void
cp_graph_scene_free(CpGraphScene *scene)
{
  cp_graph_unref(scene->graph);
  cp_layout_unref(scene->layout);
  g_clear_pointer(&scene->frame, cp_frame_unref);
  g_free(scene);
}

CpViewport
cp_graph_scene_fit(const CpGraphScene *scene, double width, double height)
{
  const CpLayout *layout = scene->layout;
  double margin = 12 + scene->font.size * CLAMP(24 * layout->spacing, 0.5, 2.5);
  double scale = MIN(MAX(width - 2 * margin, 1) / MAX(layout->extent.x, 0.01),
                     MAX(height - 2 * margin, 1) / MAX(layout->extent.y, 0.01));

  return (CpViewport){{0, 0, width, height}, {0, 0}, {scale, scale}};
}

double
cp_graph_scene_get_radius(const CpGraphScene *scene, const CpViewport *view)
{
  double unit = cp_font_get_stroke_scale(&scene->font);

  return CLAMP(1.15 * sqrt(unit * scene->layout->spacing * view->scale.x), MIN_RADIUS,
               unit * MAX_RADIUS);
}

static CpPoint
locate(const CpGraphScene *scene, const CpViewport *view, guint vertex)
{
  return cp_viewport_project(view, scene->layout->points[vertex]);
}

guint
cp_graph_scene_pick(const CpGraphScene *scene, const CpViewport *view, CpPoint at)
{
  double nearest = pow(cp_graph_scene_get_radius(scene, view) + PICK_REACH, 2);
  guint picked = CP_NONE;

  for (guint u = 0; u < scene->graph->n_vertices; u++) {
    CpPoint point = locate(scene, view, u);
    double distance = (point.x - at.x) * (point.x - at.x) + (point.y - at.y) * (point.y - at.y);

    if (distance < nearest) {
      nearest = distance;
      picked = u;
    }
  }
  return picked;
}

guint
cp_graph_scene_pick_edge(const CpGraphScene *scene, const CpViewport *view, CpPoint at)
{
  double radius = cp_graph_scene_get_radius(scene, view);
  double nearest = PICK_REACH;
  guint picked = CP_NONE;

  for (guint e = 0; e < scene->graph->n_edges; e++) {
    CpPoint from = locate(scene, view, scene->graph->edges[e].source);
    CpPoint to = locate(scene, view, scene->graph->edges[e].target);
    CpPoint step = {to.x - from.x, to.y - from.y};
    CpPoint off = {at.x - from.x, at.y - from.y};
    double length = hypot(step.x, step.y);
    double distance = fabs(hypot(off.x + 0.9 * radius, off.y + 0.9 * radius) - radius - 1);

    if (length > 0) {
      double t = CLAMP((off.x * step.x + off.y * step.y) / (length * length), 0, 1);

      /* Of two opposite arcs, the one on whose right the point lies. */
      distance =
          hypot(off.x - t * step.x, off.y - t * step.y) + 0.01 * (step.x * off.y < step.y * off.x);
    }
    if (distance < nearest) {
      nearest = distance;
      picked = e;
    }
  }
  return picked;
}

static gboolean
is_shared(const CpGraphScene *scene, guint edge)
{
  return !scene->frame ||
         cp_matching_get_partners(scene->frame->edges, scene->side)[edge] != CP_NONE;
}

void
cp_set_edge_style(cairo_t *cr, const CpPalette *palette, CpSide side, gboolean shared, double width,
                  double alpha)
{
  double unit = MAX(width, 1.5);
  double dashes[CP_N_SIDES][2] = {{4 * unit, 2 * unit}, {1.5 * unit, 1.2 * unit}};

  cp_set_color(cr, shared ? palette->shared : palette->own[side], alpha);
  cairo_set_dash(cr, dashes[side], shared ? 0 : 2, 0);
  cairo_set_line_width(cr, width);
}

/* Finds the part of an edge that is in view. */
static gboolean
clip_edge(const CpGraphScene *scene, const CpViewport *view, guint edge, CpPoint ends[2])
{
  ends[0] = locate(scene, view, scene->graph->edges[edge].source);
  ends[1] = locate(scene, view, scene->graph->edges[edge].target);
  return cp_line_clip(&view->area, &ends[0], &ends[1]);
}

static void
stroke_edge(const CpGraphScene *scene, cairo_t *cr, const CpViewport *view, guint e, double radius)
{
  const CpGraph *graph = scene->graph;
  CpEdge edge = graph->edges[e];
  CpPoint from = locate(scene, view, edge.source);
  CpPoint to = locate(scene, view, edge.target);
  double length = hypot(to.x - from.x, to.y - from.y);

  if (edge.source == edge.target && cp_viewport_shows(view, to, 3 * radius)) {
    cairo_arc(cr, to.x - 0.9 * radius, to.y - 0.9 * radius, radius + 1, 0, 2 * G_PI);
    cairo_stroke(cr);
  }
  if (length <= radius)
    return;

  CpPoint along = {(to.x - from.x) / length, (to.y - from.y) / length};
  double head = MIN(3 + 0.7 * radius, length / 3);
  if (graph->directed) {
    /* Opposite arcs each keep to their right. */
    double aside = cp_graph_find_edge(graph, edge.target, edge.source) != CP_NONE ? radius / 3 : 0;
    double back = radius + head;

    from = (CpPoint){from.x - along.y * aside, from.y + along.x * aside};
    to =
        (CpPoint){to.x - along.y * aside - along.x * back, to.y + along.x * aside - along.y * back};
    if (cp_viewport_shows(view, to, head)) {
      cairo_move_to(cr, to.x + along.x * head, to.y + along.y * head);
      cairo_line_to(cr, to.x - along.y * 0.4 * head, to.y + along.x * 0.4 * head);
      cairo_line_to(cr, to.x + along.y * 0.4 * head, to.y - along.x * 0.4 * head);
      cairo_fill(cr);
    }
  }
  if (cp_line_clip(&view->area, &from, &to)) {
    cairo_move_to(cr, from.x, from.y);
    cairo_line_to(cr, to.x, to.y);
    cairo_stroke(cr);
  }
}

/* The edges fade as they crowd, so that their ink covers about the same share of the area. */
static void
paint_edges(const CpGraphScene *scene, cairo_t *cr, const CpViewport *view, double radius)
{
  guint n_edges = scene->graph->n_edges;
  double length[2] = {1, 1}; /* own, shared */
  guint n_visible = 0;
  CpPoint ends[2];

  for (guint e = 0; e < n_edges; e++) {
    if (clip_edge(scene, view, e, ends)) {
      length[is_shared(scene, e)] += hypot(ends[1].x - ends[0].x, ends[1].y - ends[0].y);
      n_visible++;
    }
  }

  double share = n_visible > MAX_STROKED_EDGES ? BUFFERED_INK : STROKED_INK;
  double room = view->area.width * view->area.height;
  double width = MAX(radius / 5.5, 0.8 * cp_font_get_stroke_scale(&scene->font));
  for (int shared = TRUE; shared >= FALSE; shared--) {
    double ink = shared ? length[0] + length[1] : 2 * length[0] + 0.7 * length[1];
    double alpha = MIN(share * room / ink, shared ? 0.75 : 1);
    g_autoptr(CpLineBuffer) buffer =
        n_visible > MAX_STROKED_EDGES ? cp_line_buffer_new(cr, view) : NULL;

    cp_set_edge_style(cr, scene->palette, scene->side, shared, shared ? width : 1.25 * width,
                      buffer ? 1 : CLAMP(sqrt(alpha) - 0.25 * shared, 0.2, 1));
    for (guint e = 0; e < n_edges; e++) {
      if (is_shared(scene, e) != shared || !clip_edge(scene, view, e, ends))
        continue;
      if (buffer)
        cp_line_buffer_add(buffer, ends[0], ends[1]);
      else
        stroke_edge(scene, cr, view, e, radius);
    }
    if (buffer)
      cp_line_buffer_paint(buffer, cr, alpha);
  }
  cairo_set_dash(cr, NULL, 0, 0);
}

/* A disc in the pair's colour, or a ring in the side's for a vertex without a partner. */
static gboolean
paint_vertex(const CpGraphScene *scene, cairo_t *cr, const CpViewport *view, guint u, double radius)
{
  CpPoint at = locate(scene, view, u);
  gboolean alone =
      scene->frame && cp_matching_get_partners(scene->frame->vertices, scene->side)[u] == CP_NONE;

  if (!cp_viewport_shows(view, at, radius))
    return FALSE;
  if (radius < MIN_ROUND_RADIUS) {
    cp_set_color(cr, alone ? scene->palette->own[scene->side] : scene->layout->colors[u], 1);
    cairo_rectangle(cr, round(at.x) - 1, round(at.y) - 1, 2, 2);
    cairo_fill(cr);
    return TRUE;
  }
  cairo_arc(cr, at.x, at.y, alone ? 0.85 * radius : radius, 0, 2 * G_PI);
  cp_set_color(cr, alone ? scene->palette->ground : scene->layout->colors[u], 1);
  cairo_fill_preserve(cr);
  if (alone || radius > 2.5) {
    cp_set_color(cr, alone ? scene->palette->own[scene->side] : scene->palette->ground, 1);
    cairo_set_line_width(cr, alone ? radius / 4 : radius / 7);
    cairo_stroke(cr);
  }
  cairo_new_path(cr);
  return TRUE;
}

void
cp_graph_scene_paint(const CpGraphScene *scene, cairo_t *cr, const CpViewport *view)
{
  const CpLayout *layout = scene->layout;
  double radius = cp_graph_scene_get_radius(scene, view);
  guint n_visible = 0;

  paint_edges(scene, cr, view, radius);
  for (guint i = layout->n_vertices; i-- > 0;)
    n_visible += paint_vertex(scene, cr, view, layout->by_degree[i], radius);
  if (scene->font.size > 0 && n_visible <= MAX_LABELLED_VERTICES &&
      (n_visible <= FEW_VERTICES || layout->spacing * view->scale.x > 2.5 * scene->font.size))
    cp_graph_labels_paint(scene, cr, view, layout->by_degree, layout->n_vertices, FALSE);
}

void
cp_graph_scene_paint_focus(const CpGraphScene *scene, cairo_t *cr, const CpViewport *view,
                           guint vertex, gboolean with_labels)
{
  const CpGraph *graph = scene->graph;
  const CpAdjacency *directions[] = {&graph->out, &graph->in};
  double radius = cp_graph_scene_get_radius(scene, view);
  guint degree = cp_graph_degree(graph, vertex);
  guint step = 1 + degree / (MAX_FOCUS_EDGES + 1);
  guint shown[MAX_FOCUS_EDGES + 4] = {vertex};
  guint n_shown = 1;
  double width = degree > MAX_FOCUS_LABELS ? 0.8 : MAX(radius / 4, 1.2);

  for (int d = 0; d < (graph->directed ? 2 : 1); d++) {
    for (guint i = directions[d]->start[vertex]; i < directions[d]->start[vertex + 1]; i += step) {
      guint e = directions[d]->edge[i];
      guint v = directions[d]->neighbour[i];

      cp_set_edge_style(cr, scene->palette, scene->side, is_shared(scene, e), width, 1);
      if (is_shared(scene, e))
        cp_set_color(cr, scene->palette->ink, degree > MAX_FOCUS_LABELS ? 0.45 : 0.75);
      stroke_edge(scene, cr, view, e, radius);
      if (v != vertex && (d == 0 || cp_graph_find_edge(graph, vertex, v) == CP_NONE))
        shown[n_shown++] = v;
    }
  }
  cairo_set_dash(cr, NULL, 0, 0);
  for (guint i = n_shown; i-- > 0;)
    paint_vertex(scene, cr, view, shown[i], MAX(radius, i == 0 ? 4.5 : 3));

  CpPoint at = locate(scene, view, vertex);
  if (cp_viewport_shows(view, at, radius)) {
    cairo_arc(cr, at.x, at.y, MAX(radius, 4.5) + 2.5, 0, 2 * G_PI);
    cp_set_color(cr, scene->palette->ink, 1);
    cairo_set_line_width(cr, 2);
    cairo_stroke(cr);
  }
  if (scene->font.size > 0)
    cp_graph_labels_paint(scene, cr, view, shown, with_labels ? MIN(n_shown, MAX_FOCUS_LABELS) : 1,
                          TRUE);
}

void
cp_graph_scene_paint_lights(const CpGraphScene *scene, cairo_t *cr, const CpViewport *view,
                            const GArray *vertices, const GArray *edges)
{
  double radius = MAX(cp_graph_scene_get_radius(scene, view), 3);

  for (guint i = 0; edges && i < edges->len; i++) {
    guint e = g_array_index(edges, guint, i);

    for (int core = FALSE; core <= TRUE && e < scene->graph->n_edges; core++) {
      cp_set_color(cr, core ? scene->palette->ink : scene->palette->light, core ? 1 : 0.6);
      cairo_set_line_width(cr, core ? radius / 4 : radius);
      stroke_edge(scene, cr, view, e, radius);
    }
  }
  for (guint i = 0; vertices && i < vertices->len; i++) {
    guint u = g_array_index(vertices, guint, i);

    if (u < scene->graph->n_vertices) {
      CpPoint at = locate(scene, view, u);

      cp_set_color(cr, scene->palette->light, 0.7);
      cairo_arc(cr, at.x, at.y, 1.7 * radius, 0, 2 * G_PI);
      cairo_fill(cr);
      paint_vertex(scene, cr, view, u, radius);
    }
  }
}
