/* The part of a cluster map that follows the cut. */
#include "cp-cluster-map.h"

#include <math.h>

/* In multiples of the font size. */
#define STRIP_GAP 0.3
#define HANDLE_HEIGHT 1.9
#define TICK_PITCH 3.4

#define MIN_OUTLINED_GROUP 5.0
/* The hue of lone graphs, and of the branches above the cut. */
#define NO_HUE CP_N_CATEGORY_COLORS

typedef struct {
  const CpClusterMap *map;
  const CpViewport *view;
  const CpGroups *groups;
  cairo_rectangle_t tree;
  CpSpan *runs; /* each group's places */
  guint *hues;  /* each group's category */
} Cut;

/* Hues take turns along the leaves, so that neighbours differ. */
static void
find_runs(Cut *cut)
{
  const CpLinkage *linkage = cut->map->dendrogram->clustering->linkage;
  guint n_colored = 0;

  for (guint place = 0; place < linkage->n_items; place++) {
    guint group = cut->groups->of_item[linkage->order[place]];

    if (++cut->runs[group].count == 1) {
      cut->runs[group].first = place;
      cut->hues[group] = NO_HUE;
    } else if (cut->runs[group].count == 2) {
      cut->hues[group] = n_colored++ % CP_N_CATEGORY_COLORS;
    }
  }
}

static double
locate_height(const Cut *cut, double height)
{
  return round(cut->tree.x + cut->tree.width * (1 - height / cut->map->dendrogram->top)) + 0.5;
}

/* Kept near the area, since cairo's coordinates overflow at the closest zooms. */
static double
locate_place(const Cut *cut, double place)
{
  double y = cp_viewport_project(cut->view, (CpPoint){0, place}).y;

  return CLAMP(y, cut->tree.y - 4, cut->tree.y + cut->tree.height + 4);
}

static CpPoint
locate_node(const Cut *cut, guint node)
{
  const CpDendrogram *dendrogram = cut->map->dendrogram;
  const CpLinkage *linkage = dendrogram->clustering->linkage;
  double height =
      node < linkage->n_items ? 0 : linkage->merges[node - linkage->n_items].link.weight;

  return (CpPoint){locate_height(cut, height),
                   floor(locate_place(cut, dendrogram->centres[node])) + 0.5};
}

/* As rectangles on whole pixels, which fill far faster than lines are stroked. */
static void
trace_line(cairo_t *cr, CpPoint from, CpPoint to, double width)
{
  cairo_rectangle(cr, MIN(from.x, to.x) - 0.5, MIN(from.y, to.y) - 0.5, fabs(to.x - from.x) + width,
                  fabs(to.y - from.y) + width);
}

static void
paint_branches(const Cut *cut, cairo_t *cr)
{
  const CpLinkage *linkage = cut->map->dendrogram->clustering->linkage;
  const CpPalette *palette = cut->map->palette;
  double width = cut->view->scale.y >= 8 ? 2 : 1;

  for (guint k = 0; k < linkage->n_merges; k++) {
    const CpMerge *merge = &linkage->merges[k];
    double x = locate_height(cut, merge->link.weight);
    CpPoint left = locate_node(cut, merge->left);
    CpPoint right = locate_node(cut, merge->right);
    guint hue = k < cut->groups->n_merges ? cut->hues[cut->groups->of_item[merge->link.a]] : NO_HUE;

    cp_set_color(cr,
                 hue == NO_HUE ? palette->shared
                               : cp_color_mix(cp_color_from_category(hue), palette->ink, 0.2),
                 1);
    trace_line(cr, left, (CpPoint){x, left.y}, width);
    trace_line(cr, (CpPoint){x, left.y}, (CpPoint){x, right.y}, width);
    trace_line(cr, (CpPoint){x, right.y}, right, width);
    cairo_fill(cr);
  }
}

static void
paint_strips(const Cut *cut, cairo_t *cr)
{
  const CpFont *font = &cut->map->font;
  double left = round(cut->tree.x + cut->tree.width + STRIP_GAP * font->size);
  double width = round(cut->view->area.x - STRIP_GAP * font->size) - left;
  g_autoptr(PangoLayout) text = cp_text_new(cr, font, PANGO_WEIGHT_BOLD, 4 * width);

  for (guint group = 0; group < cut->groups->n_groups; group++) {
    double top = round(locate_place(cut, cut->runs[group].first));
    double bottom = round(locate_place(cut, cut->runs[group].first + cut->runs[group].count));
    CpColor color = cut->hues[group] == NO_HUE
                        ? cp_color_mix(cut->map->palette->ground, cut->map->palette->ink, 0.12)
                        : cp_color_from_category(cut->hues[group]);
    char number[16];

    cp_set_color(cr, color, 1);
    cairo_rectangle(cr, left, top, width, bottom - top - (bottom - top > 3));
    cairo_fill(cr);
    g_snprintf(number, sizeof number, "%u", group + 1);
    cp_set_color(cr, cp_color_get_contrast(color), 0.9);
    if (bottom - top >= 1.2 * font->size && cp_text_set(text, number).x <= width)
      cp_text_show(cr, text, number, (CpPoint){left + width / 2, (top + bottom) / 2}, 0.5, 0.5);
  }
}

static void
paint_outlines(const Cut *cut, cairo_t *cr)
{
  cairo_save(cr);
  cp_viewport_clip(cut->view, cr);
  for (guint group = 0; group < cut->groups->n_groups; group++) {
    CpSpan run = cut->runs[group];

    if (run.count > 1 && run.count * cut->view->scale.y >= MIN_OUTLINED_GROUP)
      cp_grid_trace_block(cr, cut->view, run, run, 0);
  }
  cp_grid_stroke_outline(cr, (CpColor){1, 1, 1}, 1, 1.5);
  cairo_restore(cr);
}

/* The axis reads in similarities. */
static void
paint_ticks(const Cut *cut, cairo_t *cr)
{
  static const double steps[] = {0.01, 0.02, 0.05, 0.1, 0.2, 0.25, 0.5, 1};
  const CpFont *font = &cut->map->font;
  double top = cut->map->dendrogram->top;
  double bottom = cut->tree.y + cut->tree.height;
  g_autoptr(PangoLayout) text = cp_text_new(cr, font, PANGO_WEIGHT_NORMAL, 4 * font->size);
  guint chosen = 0;

  while (chosen + 1 < G_N_ELEMENTS(steps) &&
         steps[chosen] / top * cut->tree.width < TICK_PITCH * font->size)
    chosen++;
  for (guint i = 0; i * steps[chosen] <= top + 1e-9; i++) {
    g_autofree char *tick = g_strdup_printf("%g", 1 - i * steps[chosen]);
    double x = locate_height(cut, i * steps[chosen]);

    cp_set_color(cr, cut->map->palette->ink, 0.07);
    trace_line(cr, (CpPoint){x, cut->tree.y}, (CpPoint){x, bottom + 2}, 1);
    cairo_fill(cr);
    cp_set_color(cr, cut->map->palette->ink, 0.7);
    cp_text_show(cr, text, tick, (CpPoint){x, bottom + 5}, 0.5, 0);
  }
}

static void
paint_handle(const Cut *cut, cairo_t *cr)
{
  const CpClusterMap *map = cut->map;
  double x = locate_height(cut, MIN(cut->groups->height, map->dendrogram->top));
  double radius = HANDLE_HEIGHT * map->font.size / 2;
  double y = cut->tree.y - radius - 5;
  g_autofree char *label = g_strdup_printf("‹ %.2f ›", 1 - cut->groups->height);
  g_autoptr(PangoLayout) text = cp_text_new(cr, &map->font, PANGO_WEIGHT_BOLD, 8 * map->font.size);
  double reach = cp_text_set(text, label).x / 2 - radius / 3;

  cp_set_color(cr, map->palette->ink, 1);
  cairo_set_line_width(cr, 1);
  cairo_set_dash(cr, (double[]){5, 3}, 2, 0);
  cairo_move_to(cr, x, y);
  cairo_line_to(cr, x, cut->tree.y + cut->tree.height);
  cairo_stroke(cr);
  cairo_set_dash(cr, NULL, 0, 0);
  cairo_arc(cr, x - reach, y, radius, G_PI / 2, -G_PI / 2);
  cairo_arc(cr, x + reach, y, radius, -G_PI / 2, G_PI / 2);
  cairo_fill(cr);
  cp_set_color(cr, map->palette->ground, 1);
  cp_text_show(cr, text, label, (CpPoint){x, y}, 0.5, 0.5);
}

void
cp_cluster_map_paint_groups(const CpClusterMap *map, cairo_t *cr, const CpViewport *view,
                            const CpGroups *groups)
{
  g_autofree CpSpan *runs = g_new0(CpSpan, groups->n_groups);
  g_autofree guint *hues = g_new0(guint, groups->n_groups);
  Cut cut = {map, view, groups, cp_cluster_map_get_tree(map, view), runs, hues};

  find_runs(&cut);
  paint_ticks(&cut, cr);
  cairo_save(cr);
  cairo_rectangle(cr, cut.tree.x, cut.tree.y, view->area.x - cut.tree.x, cut.tree.height);
  cairo_clip(cr);
  paint_branches(&cut, cr);
  paint_strips(&cut, cr);
  cairo_restore(cr);
  paint_outlines(&cut, cr);
  paint_handle(&cut, cr);
}
