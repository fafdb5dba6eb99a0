#include "cp-thumbnail.h"

#include "cp-graph-painter.h"

#include <math.h>

#define MAX_LAID_OUT_VERTICES 5000
/* A graph is drawn this much larger and scaled down, so that its marks stay in proportion. */
#define REDUCTION 2.0
#define INSET 0.92
#define MAX_BOND_LENGTH 26.0
/* With shorter bonds, an element is a dot. */
#define MIN_LETTERED_BOND 8.0
#define MIN_DOUBLED_BOND 4.0
#define AROMATIC_OPACITY 0.4

/* Thumbnails are wide, so a tall drawing is laid on its side, unless it is a map of some kind. */
CpLayout *
cp_thumbnail_lay_out(const CpGraph *graph, GCancellable *cancellable)
{
  CpLayout *layout = graph->positions || graph->n_vertices > MAX_LAID_OUT_VERTICES
                         ? NULL
                         : cp_layout_new_from_graphviz(graph, cancellable, NULL);

  if (!layout)
    layout = cp_layout_new(graph);
  if (layout->extent.x >= layout->extent.y || (graph->positions && !cp_graph_is_molecule(graph)))
    return layout;
  for (guint u = 0; u < layout->n_vertices; u++)
    layout->points[u] = (CpPoint){layout->points[u].y, -layout->points[u].x};
  layout->extent = (CpPoint){layout->extent.y, layout->extent.x};
  return layout;
}

/* Near the colours that chemists expect, from the palette's own. */
static CpColor
color_element(const CpPalette *palette, const char *element)
{
  if (g_str_equal(element, "N"))
    return palette->own[CP_SIDE_A];
  if (g_str_equal(element, "O"))
    return palette->wrong;
  if (g_str_equal(element, "S") || g_str_equal(element, "P"))
    return palette->own[CP_SIDE_B];
  if (g_strv_contains((const char *[]){"F", "Cl", "Br", "I", NULL}, element))
    return palette->phase[1];
  return palette->ink;
}

/* A carbon with bonds is the corner where they meet. */
static void
paint_atoms(const CpGraphScene *scene, cairo_t *cr, const CpViewport *view, double bond)
{
  CpFont font = {scene->font.family, MAX(round(0.62 * bond), 7.5)};
  g_autoptr(PangoLayout) text = cp_text_new(cr, &font, PANGO_WEIGHT_BOLD, 3 * font.size);
  gboolean has_letters = bond >= MIN_LETTERED_BOND;

  for (guint u = 0; u < scene->graph->n_vertices; u++) {
    const char *element = scene->styling->elements[u] ? scene->styling->elements[u] : "?";
    CpPoint at = cp_graph_scene_locate(scene, view, u);
    CpColor color = color_element(scene->palette, element);

    if (g_str_equal(element, "C") && cp_graph_degree(scene->graph, u) > 0)
      continue;
    cp_set_color(cr, color, 1);
    cairo_set_operator(cr, has_letters ? CAIRO_OPERATOR_CLEAR : CAIRO_OPERATOR_OVER);
    cairo_arc(cr, at.x, at.y, has_letters ? 0.58 * font.size : MAX(0.3 * bond, 0.8), 0, 2 * G_PI);
    cairo_fill(cr);
    cairo_set_operator(cr, CAIRO_OPERATOR_OVER);
    if (has_letters)
      cp_text_show(cr, text, element, at, 0.5, 0.5);
  }
}

static guint
count_atoms_near(const CpLayout *layout, CpPoint point, double reach)
{
  guint count = 0;

  for (guint u = 0; u < layout->n_vertices; u++)
    count += hypot(layout->points[u].x - point.x, layout->points[u].y - point.y) < reach;
  return count;
}

/* A shorter second line lies on the side with more atoms, which is the inside of a ring. */
static void
stroke_inner_bond(const CpGraphScene *scene, cairo_t *cr, const CpViewport *view, guint e,
                  gboolean is_aromatic)
{
  CpPoint from = scene->layout->points[scene->graph->edges[e].source];
  CpPoint to = scene->layout->points[scene->graph->edges[e].target];
  CpPoint middle = {(from.x + to.x) / 2, (from.y + to.y) / 2};
  CpPoint along = {to.x - from.x, to.y - from.y};
  double reach = 1.15 * hypot(along.x, along.y);
  guint counts[2];

  for (int i = 0; i < 2; i++) {
    double aside = i == 0 ? 0.8 : -0.8;

    counts[i] = count_atoms_near(
        scene->layout, (CpPoint){middle.x - aside * along.y, middle.y + aside * along.x}, reach);
  }
  for (int line = 0; line < 2; line++) {
    double aside = line * (counts[0] >= counts[1] ? 0.2 : -0.2);
    double half = line == 0 ? 0.5 : 0.36;

    cp_set_color(cr, scene->palette->ink, line == 1 && is_aromatic ? AROMATIC_OPACITY : 1);
    for (int end = -1; end <= 1; end += 2) {
      CpPoint at =
          cp_viewport_project(view, (CpPoint){middle.x + end * half * along.x - aside * along.y,
                                              middle.y + end * half * along.y + aside * along.x});

      cairo_line_to(cr, at.x, at.y);
    }
    cairo_stroke(cr);
  }
}

static void
paint_molecule(const CpGraphScene *scene, cairo_t *cr, double width, double height)
{
  CpViewport view = cp_graph_scene_fit(scene, width - width / 24, height + 6 - height / 16);
  double bond = MIN(scene->layout->spacing * view.scale.x, MAX_BOND_LENGTH);

  view.area = (cairo_rectangle_t){0, 0, width, height};
  view.scale.x = view.scale.y = bond / scene->layout->spacing;
  cairo_set_line_width(cr, CLAMP(bond / 13, 0.6, 1.6));
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  for (guint e = 0; e < scene->graph->n_edges; e++) {
    CpEdge edge = scene->graph->edges[e];
    double order = cp_styling_get_bond_order(scene->styling, e);

    cp_set_color(cr, scene->palette->ink, 1);
    if (order > 1 && order < 3 && bond >= MIN_DOUBLED_BOND &&
        MIN(cp_graph_degree(scene->graph, edge.source),
            cp_graph_degree(scene->graph, edge.target)) > 1)
      stroke_inner_bond(scene, cr, &view, e, order < 2);
    else
      cp_graph_edge_stroke(scene, cr, &view, e, 0.42 * bond);
  }
  paint_atoms(scene, cr, &view, bond);
}

void
cp_thumbnail_paint(CpGraph *graph, CpLayout *layout, cairo_t *cr, const CpPalette *palette,
                   const char *font_family, double width, double height)
{
  CpGraphScene scene = {graph, layout, .palette = palette, .font = {font_family, 0},
                        .styling = cp_styling_new(graph)};

  cairo_save(cr);
  if (scene.styling->elements) {
    paint_molecule(&scene, cr, width, height);
  } else {
    CpViewport view =
        cp_graph_scene_fit(&scene, INSET * width * REDUCTION, INSET * height * REDUCTION);

    view.area = (cairo_rectangle_t){0, 0, width * REDUCTION, height * REDUCTION};
    cairo_scale(cr, 1 / REDUCTION, 1 / REDUCTION);
    cp_graph_scene_paint(&scene, cr, &view);
  }
  cairo_restore(cr);
  cp_styling_unref(scene.styling);
}
