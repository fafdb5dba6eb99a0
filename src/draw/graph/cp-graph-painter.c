#include "cp-graph-painter.h"

#include "cp-graph-labels.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* With more vertices in view than this, labels would only hide the drawing. */
#define MAX_LABELLED_VERTICES 260
/* Up to this many are labelled however close they are. */
#define FEW_VERTICES 70
#define MAX_FOCUS_EDGES 360
#define MAX_FOCUS_LABELS 24
/* A larger group is drawn as dots. */
#define MAX_GLOWING_VERTICES 400
/* Smaller vertices are squares on whole pixels, which fill many times faster. */
#define MIN_ROUND_RADIUS 1.5

static gboolean
is_alone(const CpGraphScene *scene, guint u)
{
  return scene->frame &&
         cp_matching_get_partners(scene->frame->vertices, scene->side)[u] == CP_NONE;
}

static void
paint_element(const CpGraphScene *scene, cairo_t *cr, guint u, CpPoint at, double radius,
              CpColor fill)
{
  const char *element = scene->styling->elements[u] ? scene->styling->elements[u] : "?";
  /* In whole pixels, since each size that zooming passes would get its own cache of glyphs. */
  CpFont font = {scene->font.family, ceil((strlen(element) > 1 ? 0.92 : 1.17) * radius)};
  g_autoptr(PangoLayout) text = cp_text_new(cr, &font, PANGO_WEIGHT_BOLD, 2 * radius);

  cp_set_color(cr, cp_color_get_contrast(fill), 1);
  cp_text_show(cr, text, element, at, 0.5, 0.5);
}

/* A disc in the vertex's colour, or a ring in the side's if it has no partner. */
static void
paint_disc(const CpGraphScene *scene, cairo_t *cr, guint u, CpPoint at, double radius)
{
  const CpPalette *palette = scene->palette;
  gboolean alone = is_alone(scene, u);
  CpColor fill = alone ? palette->ground : scene->layout->colors[u];

  if (scene->styling && scene->styling->colors)
    fill = scene->styling->colors[u];
  if (radius < MIN_ROUND_RADIUS) {
    cp_set_color(cr, alone ? palette->own[scene->side] : fill, 1);
    cairo_rectangle(cr, round(at.x) - 1, round(at.y) - 1, 2, 2);
    cairo_fill(cr);
    return;
  }
  cairo_arc(cr, at.x, at.y, (alone ? 0.88 : 0.95) * radius, 0, 2 * G_PI);
  cp_set_color(cr, fill, 1);
  cairo_fill_preserve(cr);
  if (alone || radius > 2.5) {
    cp_set_color(cr, alone ? palette->own[scene->side] : cp_color_mix(fill, palette->ink, 0.3), 1);
    cairo_set_line_width(cr, alone ? radius / 4 : radius / 9);
    cairo_stroke(cr);
  }
  cairo_new_path(cr);
  if (cp_graph_scene_shows_atoms(scene, radius))
    paint_element(scene, cr, u, at, radius, fill);
}

/* Returns whether it is in view. */
static gboolean
paint_vertex(const CpGraphScene *scene, cairo_t *cr, const CpViewport *view, guint u, double radius)
{
  CpPoint at = cp_graph_scene_locate(scene, view, u);

  radius *= cp_graph_scene_get_size(scene, u);
  if (radius == 0 || !cp_viewport_shows(view, at, radius))
    return FALSE;
  paint_disc(scene, cr, u, at, radius);
  if (scene->styling && scene->styling->marks) {
    guint marks = scene->styling->marks[u];

    /* The cross sits on the shoulder, where it leaves the colour visible. */
    cp_marks_paint(cr, scene->palette, marks & ~CP_MARK_WRONG, at, radius);
    cp_marks_paint(cr, scene->palette, marks & CP_MARK_WRONG,
                   (CpPoint){at.x + radius, at.y - radius}, 1 + 0.42 * radius);
  }
  return TRUE;
}

static void
paint_tray(const CpGraphScene *scene, cairo_t *cr, const CpViewport *view, double radius)
{
  const cairo_rectangle_t *tray = &scene->layout->tray;
  CpPoint low = cp_viewport_project(view, (CpPoint){tray->x, tray->y});
  CpPoint high =
      cp_viewport_project(view, (CpPoint){tray->x + tray->width, tray->y + tray->height});
  CpFont font = {scene->font.family, 0.9 * scene->font.size};
  g_autoptr(PangoLayout) text = cp_text_new(cr, &font, PANGO_WEIGHT_NORMAL, view->area.width);
  double round = radius + 4;
  double top = low.y - 1.5 * font.size;

  cairo_arc(cr, low.x, top, round, G_PI, -G_PI / 2);
  cairo_arc(cr, high.x, top, round, -G_PI / 2, 0);
  cairo_arc(cr, high.x, high.y, round, 0, G_PI / 2);
  cairo_arc(cr, low.x, high.y, round, G_PI / 2, G_PI);
  cp_set_color(cr, scene->palette->ink, 0.06);
  cairo_fill(cr);
  cp_set_color(cr, scene->palette->ink, 0.7);
  cp_text_show(cr, text, scene->tray_side == CP_SIDE_A ? _("No edges in A") : _("No edges in B"),
               (CpPoint){low.x - round + 8, top - round + 3}, 0, 0);
}

/* The best connected come first, but a neighbourhood's centre before them. */
static void
paint_labels(const CpGraphScene *scene, cairo_t *cr, const CpViewport *view)
{
  guint centre = scene->styling ? scene->styling->centre : CP_NONE;
  g_autofree guint *vertices = g_new(guint, scene->layout->n_vertices);
  guint count = 0;

  if (centre != CP_NONE)
    vertices[count++] = centre;
  for (guint i = 0; i < scene->layout->n_vertices; i++) {
    guint u = scene->layout->by_degree[i];

    if (u != centre && cp_graph_scene_get_size(scene, u) > 0)
      vertices[count++] = u;
  }
  cp_graph_labels_paint(scene, cr, view, vertices, count, centre != CP_NONE);
}

void
cp_graph_scene_paint(const CpGraphScene *scene, cairo_t *cr, const CpViewport *view)
{
  const CpLayout *layout = scene->layout;
  const CpGraphScene *other = scene->other;
  double radius = cp_graph_scene_get_radius(scene, view);
  double em = scene->font.size;
  guint n_visible = 0;

  if (layout->tray.width > 0 && em > 0)
    paint_tray(scene, cr, view, radius);
  cp_graph_edges_paint(scene, cr, view);
  for (guint u = 0; other && u < other->graph->n_vertices; u++)
    if (!other->cover || is_alone(other, u))
      paint_vertex(other, cr, view, u, radius);
  for (guint i = layout->n_vertices; i-- > 0;)
    n_visible += paint_vertex(scene, cr, view, layout->by_degree[i], radius);
  if (em > 0 && n_visible <= MAX_LABELLED_VERTICES &&
      (n_visible <= FEW_VERTICES || layout->spacing * view->scale.x > 2.5 * em))
    paint_labels(scene, cr, view);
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
  double width = degree > MAX_FOCUS_LABELS
                     ? 0.8
                     : MAX(radius / (cp_graph_scene_shows_atoms(scene, radius) ? 6 : 4), 1.2);

  for (int d = 0; d < (graph->directed ? 2 : 1); d++) {
    for (guint i = directions[d]->start[vertex]; i < directions[d]->start[vertex + 1]; i += step) {
      guint e = directions[d]->edge[i];
      guint v = directions[d]->neighbour[i];
      guint opposite = cp_graph_find_edge(graph, vertex, v);

      if (!cp_graph_scene_shows_edge(scene, e))
        continue;
      cp_set_edge_style(cr, scene->palette, scene->side, cp_graph_scene_shares(scene, e), width, 1);
      if (cp_graph_scene_shares(scene, e))
        cp_set_color(cr, scene->palette->ink, degree > MAX_FOCUS_LABELS ? 0.45 : 0.75);
      cp_graph_edge_stroke(scene, cr, view, e, radius);
      if (v != vertex &&
          (d == 0 || opposite == CP_NONE || !cp_graph_scene_shows_edge(scene, opposite)))
        shown[n_shown++] = v;
    }
  }
  cairo_set_dash(cr, NULL, 0, 0);
  for (guint i = n_shown; i-- > 0;)
    paint_vertex(scene, cr, view, shown[i], MAX(radius, i == 0 ? 4.5 : 3));

  CpPoint at = cp_graph_scene_locate(scene, view, vertex);
  if (cp_viewport_shows(view, at, radius)) {
    cairo_arc(cr, at.x, at.y, MAX(radius, 4.5) * cp_graph_scene_get_size(scene, vertex) + 2.5, 0,
              2 * G_PI);
    cp_set_color(cr, scene->palette->ink, 1);
    cairo_set_line_width(cr, 2);
    cairo_stroke(cr);
  }
  if (scene->font.size > 0)
    cp_graph_labels_paint(scene, cr, view, shown, with_labels ? MIN(n_shown, MAX_FOCUS_LABELS) : 1,
                          TRUE);
}

void
cp_graph_scene_paint_pair(const CpGraphScene *scene, cairo_t *cr, const CpViewport *view,
                          const guint pair[CP_N_SIDES], gboolean with_labels)
{
  guint vertex = pair[scene->side];

  if (scene->other && pair[scene->other->side] != CP_NONE) {
    CpGraphScene under = *scene->other;

    if (vertex != CP_NONE && under.cover)
      under.font.size = 0; /* its labels would lie under the others */
    cp_graph_scene_paint_focus(&under, cr, view, pair[under.side], with_labels);
  }
  if (vertex != CP_NONE && cp_graph_scene_get_size(scene, vertex) > 0)
    cp_graph_scene_paint_focus(scene, cr, view, vertex, with_labels);
}

static void
paint_on_glow(const CpGraphScene *scene, cairo_t *cr, const CpViewport *view, guint u,
              double radius, double glow)
{
  CpPoint at = cp_graph_scene_locate(scene, view, u);

  cp_set_color(cr, scene->palette->light, 0.7);
  cairo_arc(cr, at.x, at.y, glow, 0, 2 * G_PI);
  cairo_fill(cr);
  paint_vertex(scene, cr, view, u, radius);
}

static void
paint_members(const CpGraphScene *scene, cairo_t *cr, const CpViewport *view, const CpOrder *order,
              guint block)
{
  const guint *vertices = cp_order_get_members(order, block, scene->side);
  guint n_vertices = order->blocks[block].count[scene->side];
  double radius = MAX(cp_graph_scene_get_radius(scene, view), 3);
  g_autofree guint *shown = g_new(guint, n_vertices);
  guint n_shown = 0;

  for (guint i = 0; i < n_vertices; i++)
    if (cp_graph_scene_get_size(scene, vertices[i]) > 0 &&
        cp_viewport_shows(view, cp_graph_scene_locate(scene, view, vertices[i]), radius))
      shown[n_shown++] = vertices[i];
  cp_set_color(cr, scene->palette->ink, 1);
  for (guint i = 0; i < n_shown; i++) {
    CpPoint at = cp_graph_scene_locate(scene, view, shown[i]);

    if (n_shown > MAX_GLOWING_VERTICES)
      cairo_rectangle(cr, round(at.x) - 1, round(at.y) - 1, 2, 2);
    else
      paint_on_glow(scene, cr, view, shown[i], radius,
                    radius * cp_graph_scene_get_size(scene, shown[i]) + 4);
  }
  cairo_fill(cr);
  if (scene->font.size > 0 && n_shown <= FEW_VERTICES)
    cp_graph_labels_paint(scene, cr, view, shown, n_shown, FALSE);
}

void
cp_graph_scene_paint_group(const CpGraphScene *scene, cairo_t *cr, const CpViewport *view,
                           const CpOrder *order, guint block)
{
  if (scene->other) {
    CpGraphScene under = *scene->other;

    if (under.cover)
      under.font.size = 0; /* its labels would lie under the others */
    paint_members(&under, cr, view, order, block);
  }
  paint_members(scene, cr, view, order, block);
}

void
cp_graph_scene_paint_lights(const CpGraphScene *scene, cairo_t *cr, const CpViewport *view,
                            const GArray *vertices, const GArray *edges)
{
  double radius = MAX(cp_graph_scene_get_radius(scene, view), 3);

  for (guint i = 0; edges && i < edges->len; i++) {
    guint e = g_array_index(edges, guint, i);

    for (int core = FALSE;
         core <= TRUE && e < scene->graph->n_edges && cp_graph_scene_shows_edge(scene, e); core++) {
      cp_set_color(cr, core ? scene->palette->ink : scene->palette->light, core ? 1 : 0.6);
      cairo_set_line_width(cr, core ? radius / 4 : radius);
      cp_graph_edge_stroke(scene, cr, view, e, radius);
    }
  }
  for (guint i = 0; vertices && i < vertices->len; i++) {
    guint u = g_array_index(vertices, guint, i);

    if (u < scene->graph->n_vertices && cp_graph_scene_get_size(scene, u) > 0)
      paint_on_glow(scene, cr, view, u, radius, 1.35 * radius);
  }
}
