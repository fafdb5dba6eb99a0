#include "cp-graph-edges.h"

#include "cp-line-buffer.h"

#include <math.h>

/* Above this many edges in view they are added into a buffer, without dashes or arrowheads. */
#define MAX_STROKED_EDGES 2500
#define STROKED_INK 0.1
#define BUFFERED_INK 0.45
/* Of the edges between a neighbourhood's outer vertices. */
#define RIM_OPACITY 0.22

/* How much there is in view. */
typedef struct {
  double length[2]; /* own, shared */
  guint count;
} Crowd;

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

static void
stroke_line(cairo_t *cr, const CpViewport *view, CpPoint from, CpPoint to, CpPoint shift)
{
  from = (CpPoint){from.x + shift.x, from.y + shift.y};
  to = (CpPoint){to.x + shift.x, to.y + shift.y};
  if (cp_line_clip(&view->area, &from, &to)) {
    cairo_move_to(cr, from.x, from.y);
    cairo_line_to(cr, to.x, to.y);
    cairo_stroke(cr);
  }
}

/* One line for each order; the second line of an aromatic bond is thin. */
static void
stroke_bond(cairo_t *cr, const CpViewport *view, CpPoint from, CpPoint to, CpPoint pitch,
            double order)
{
  double width = cairo_get_line_width(cr);
  int n_lines = (int)ceil(order);

  for (int i = 0; i < n_lines; i++) {
    double place = i - (n_lines - 1) / 2.0;

    cairo_set_line_width(cr, i + 1 > order ? width / 3 : width);
    stroke_line(cr, view, from, to, (CpPoint){place * pitch.x, place * pitch.y});
  }
  cairo_set_line_width(cr, width);
}

void
cp_graph_edge_stroke(const CpGraphScene *scene, cairo_t *cr, const CpViewport *view, guint e,
                     double radius)
{
  const CpGraph *graph = scene->graph;
  CpEdge edge = graph->edges[e];
  CpPoint from = cp_graph_scene_locate(scene, view, edge.source);
  CpPoint to = cp_graph_scene_locate(scene, view, edge.target);
  double length = hypot(to.x - from.x, to.y - from.y);
  double reach = radius * cp_graph_scene_get_size(scene, edge.target);

  if (edge.source == edge.target && cp_viewport_shows(view, to, 3 * reach)) {
    cairo_arc(cr, to.x - 0.9 * reach, to.y - 0.9 * reach, reach + 1, 0, 2 * G_PI);
    cairo_stroke(cr);
  }
  if (length <= reach)
    return;

  CpPoint along = {(to.x - from.x) / length, (to.y - from.y) / length};
  double head = MIN(fmax(3 + 0.7 * radius, 2.4 * cairo_get_line_width(cr)), length / 3);
  if (graph->directed) {
    /* Opposite arcs each keep to their right. */
    double aside = cp_graph_find_edge(graph, edge.target, edge.source) != CP_NONE ? radius / 3 : 0;
    double back = reach + head;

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
  stroke_bond(cr, view, from, to, (CpPoint){-0.42 * radius * along.y, 0.42 * radius * along.x},
              scene->styling ? cp_styling_get_bond_order(scene->styling, e) : 1);
}

static gboolean
is_spoke(const CpGraphScene *scene, guint e)
{
  return scene->styling && (scene->graph->edges[e].source == scene->styling->centre ||
                            scene->graph->edges[e].target == scene->styling->centre);
}

static gboolean
is_covered(const CpGraphScene *scene, guint e)
{
  return scene->cover && cp_graph_scene_shares(scene, e) &&
         cp_graph_scene_shows_edge(scene->cover,
                                   cp_matching_get_partners(scene->frame->edges, scene->side)[e]);
}

/* Finds the part of an edge that is in view. A neighbourhood's spokes are painted apart. */
static gboolean
clip_edge(const CpGraphScene *scene, const CpViewport *view, guint e, CpPoint ends[2])
{
  if (!cp_graph_scene_shows_edge(scene, e) || is_spoke(scene, e) || is_covered(scene, e))
    return FALSE;
  ends[0] = cp_graph_scene_locate(scene, view, scene->graph->edges[e].source);
  ends[1] = cp_graph_scene_locate(scene, view, scene->graph->edges[e].target);
  return cp_line_clip(&view->area, &ends[0], &ends[1]);
}

static void
add_to_crowd(const CpGraphScene *scene, const CpViewport *view, Crowd *crowd)
{
  CpPoint ends[2];

  for (guint e = 0; e < scene->graph->n_edges; e++) {
    if (clip_edge(scene, view, e, ends)) {
      crowd->length[cp_graph_scene_shares(scene, e)] +=
          hypot(ends[1].x - ends[0].x, ends[1].y - ends[0].y);
      crowd->count++;
    }
  }
}

static double
get_width(const CpGraphScene *scene, double radius)
{
  return fmax(radius / (cp_graph_scene_shows_atoms(scene, radius) ? 7 : 5.5),
              0.8 * cp_font_get_stroke_scale(&scene->font));
}

/* The edges fade as they crowd, so that their ink covers about the same share of the area. */
static void
paint_layer(const CpGraphScene *scene, cairo_t *cr, const CpViewport *view, const Crowd *crowd,
            gboolean shared)
{
  double radius = cp_graph_scene_get_radius(scene, view);
  gboolean buffered = crowd->count > MAX_STROKED_EDGES;
  double room = (buffered ? BUFFERED_INK : STROKED_INK) * view->area.width * view->area.height;
  double ink =
      shared ? crowd->length[0] + crowd->length[1] : 2 * crowd->length[0] + 0.7 * crowd->length[1];
  double alpha = MIN(room / ink, shared ? 0.75 : 1);
  double fade = scene->styling && scene->styling->centre != CP_NONE ? RIM_OPACITY : 1;
  double opacity = CLAMP(sqrt(alpha) - 0.25 * shared, 0.2, 1);
  g_autoptr(CpLineBuffer) buffer = buffered ? cp_line_buffer_new(cr, view) : NULL;
  CpPoint ends[2];

  if (buffered || cp_graph_scene_shows_atoms(scene, radius))
    opacity = 1;
  cp_set_edge_style(cr, scene->palette, scene->side, shared,
                    (shared ? 1 : 1.25) * get_width(scene, radius), fade * opacity);
  for (guint e = 0; e < scene->graph->n_edges; e++) {
    if (cp_graph_scene_shares(scene, e) != shared || !clip_edge(scene, view, e, ends))
      continue;
    if (buffer)
      cp_line_buffer_add(buffer, ends[0], ends[1]);
    else
      cp_graph_edge_stroke(scene, cr, view, e, radius);
  }
  if (buffer)
    cp_line_buffer_paint(buffer, cr, alpha);
}

/* The heavier, the wider. */
static void
paint_spokes(const CpGraphScene *scene, cairo_t *cr, const CpViewport *view)
{
  const CpStyling *styling = scene->styling;
  double radius = cp_graph_scene_get_radius(scene, view);

  for (guint e = 0; e < scene->graph->n_edges; e++) {
    if (is_spoke(scene, e) && cp_graph_scene_shows_edge(scene, e)) {
      double share = styling->weights ? fabs(styling->weights[e]) / styling->centre_weight : NAN;
      double factor = isnan(share) ? 1.2 : 0.4 + 2.2 * sqrt(MIN(share, 1));

      cp_set_edge_style(cr, scene->palette, scene->side, cp_graph_scene_shares(scene, e),
                        factor * get_width(scene, radius), 1);
      cp_graph_edge_stroke(scene, cr, view, e, radius);
    }
  }
}

void
cp_graph_edges_paint(const CpGraphScene *scene, cairo_t *cr, const CpViewport *view)
{
  Crowd crowd = {{1, 1}};

  for (const CpGraphScene *each = scene; each; each = each->other)
    add_to_crowd(each, view, &crowd);
  for (int shared = TRUE; shared >= FALSE; shared--)
    for (const CpGraphScene *each = scene; each; each = each->other)
      paint_layer(each, cr, view, &crowd, shared);
  if (scene->styling && scene->styling->centre != CP_NONE)
    paint_spokes(scene, cr, view);
  cairo_set_dash(cr, NULL, 0, 0);
}
