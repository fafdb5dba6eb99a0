#include "cp-graph-scene.h"

#include <math.h>

#define MIN_RADIUS 1.1
#define MAX_RADIUS 10.0
#define MIN_ATOM_RADIUS 6.0
#define MAX_ATOM_RADIUS 16.0
#define PICK_REACH 7.0

static CpGraphScene *
copy_one(const CpGraphScene *scene)
{
  cp_graph_ref(scene->graph);
  cp_layout_ref(scene->layout);
  if (scene->frame)
    cp_frame_ref(scene->frame);
  if (scene->styling)
    cp_styling_ref(scene->styling);
  return g_memdup2(scene, sizeof *scene);
}

CpGraphScene *
cp_graph_scene_copy(const CpGraphScene *scene)
{
  CpGraphScene *copy = copy_one(scene);

  if (scene->other) {
    copy->other = copy_one(scene->other);
    copy->other->cover = scene->other->cover ? copy : NULL;
  }
  return copy;
}

static void
free_one(CpGraphScene *scene)
{
  cp_graph_unref(scene->graph);
  cp_layout_unref(scene->layout);
  g_clear_pointer(&scene->frame, cp_frame_unref);
  g_clear_pointer(&scene->styling, cp_styling_unref);
  g_free(scene);
}

void
cp_graph_scene_free(CpGraphScene *scene)
{
  g_clear_pointer(&scene->other, free_one);
  free_one(scene);
}

CpViewport
cp_graph_scene_fit(const CpGraphScene *scene, double width, double height)
{
  const CpLayout *layout = scene->layout;
  const CpLayout *other = scene->other ? scene->other->layout : layout;
  double margin = 12 + scene->font.size * CLAMP(24 * layout->spacing, 0.5, 2.5);
  CpPoint extent = {MAX(layout->extent.x, other->extent.x), MAX(layout->extent.y, other->extent.y)};
  double scale = MIN(fmax(width - 2 * margin, width / 2) / MAX(extent.x, 0.01),
                     fmax(height - 2 * margin, height / 2) / MAX(extent.y, 0.01));

  return (CpViewport){{0, 0, width, height}, {0, 0}, {scale, scale}};
}

double
cp_graph_scene_get_radius(const CpGraphScene *scene, const CpViewport *view)
{
  double unit = cp_font_get_stroke_scale(&scene->font);
  double spacing = scene->layout->spacing * view->scale.x;

  if (cp_graph_scene_shows_atoms(scene, 0.26 * spacing))
    return MIN(0.26 * spacing, unit * MAX_ATOM_RADIUS);
  return CLAMP(1.15 * sqrt(unit * spacing), MIN_RADIUS, unit * MAX_RADIUS);
}

gboolean
cp_graph_scene_shows_atoms(const CpGraphScene *scene, double radius)
{
  return scene->styling && scene->styling->elements && scene->font.size > 0 &&
         radius >= MIN_ATOM_RADIUS;
}

gboolean
cp_graph_scene_shows_edge(const CpGraphScene *scene, guint edge)
{
  const CpStyling *styling = scene->styling;

  return !styling || (!(styling->weights && fabs(styling->weights[edge]) < styling->min_weight) &&
                      cp_graph_scene_get_size(scene, scene->graph->edges[edge].source) > 0 &&
                      cp_graph_scene_get_size(scene, scene->graph->edges[edge].target) > 0);
}

guint
cp_graph_scene_pick(const CpGraphScene *scene, const CpViewport *view, CpPoint at)
{
  double radius = cp_graph_scene_get_radius(scene, view);
  double nearest = INFINITY;
  guint picked = CP_NONE;

  for (guint u = 0; u < scene->graph->n_vertices; u++) {
    CpPoint point = cp_graph_scene_locate(scene, view, u);
    double distance = (point.x - at.x) * (point.x - at.x) + (point.y - at.y) * (point.y - at.y);
    double size = cp_graph_scene_get_size(scene, u);
    double reach = size * radius + PICK_REACH;

    if (distance < nearest && distance < reach * reach && size > 0) {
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
    CpPoint from = cp_graph_scene_locate(scene, view, scene->graph->edges[e].source);
    CpPoint to = cp_graph_scene_locate(scene, view, scene->graph->edges[e].target);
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
    if (distance < nearest && cp_graph_scene_shows_edge(scene, e)) {
      nearest = distance;
      picked = e;
    }
  }
  return picked;
}
