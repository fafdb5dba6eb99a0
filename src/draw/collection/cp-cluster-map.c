#include "cp-cluster-map.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* In multiples of the font size. */
#define MARGIN 1.6
#define HANDLE_ROOM 3.6
#define STRIP_ROOM 2.6
#define BAR_WIDTH 0.9
#define TICKS_ROOM 3.2
#define MIN_NUMBERED_CELL 2.8

/* The tree's width, as a share of the matrix's. */
#define TREE_SHARE 0.34
/* A pixel's mean is over at most about this many rows, and as many columns. */
#define SAMPLES 4
#define BAR_INTERVALS 4

CpClusterMap *
cp_cluster_map_copy(const CpClusterMap *map)
{
  cp_dendrogram_ref(map->dendrogram);
  return g_memdup2(map, sizeof *map);
}

void
cp_cluster_map_free(CpClusterMap *map)
{
  cp_dendrogram_unref(map->dendrogram);
  g_free(map);
}

CpViewport
cp_cluster_map_fit(const CpClusterMap *map, double width, double height)
{
  double em = map->font.size;
  double n = MAX(map->dendrogram->clustering->n_members, 1);
  double room_x =
      width - (2 * MARGIN + STRIP_ROOM + CP_LONG_NAMES_ROOM + BAR_WIDTH + TICKS_ROOM) * em;
  double room_y = height - (HANDLE_ROOM + CP_LONG_NAMES_ROOM + 0.8) * em;
  double side = floor(fmax(MIN(room_x / (1 + TREE_SHARE), room_y), 1));
  double left =
      (room_x - (1 + TREE_SHARE) * side) / 2 + (MARGIN + STRIP_ROOM) * em + TREE_SHARE * side;

  return (CpViewport){{round(left), round(HANDLE_ROOM * em + (room_y - side) / 2), side, side},
                      {n / 2, n / 2},
                      {side / n, side / n}};
}

cairo_rectangle_t
cp_cluster_map_get_tree(const CpClusterMap *map, const CpViewport *view)
{
  double width = ceil(TREE_SHARE * view->area.width);

  return (cairo_rectangle_t){view->area.x - round(STRIP_ROOM * map->font.size) - width,
                             view->area.y, width, view->area.height};
}

gboolean
cp_cluster_map_is_on_tree(const CpClusterMap *map, const CpViewport *view, CpPoint at)
{
  cairo_rectangle_t tree = cp_cluster_map_get_tree(map, view);

  return at.x >= tree.x - MARGIN * map->font.size && at.x < view->area.x &&
         at.y >= tree.y - HANDLE_ROOM * map->font.size && at.y <= tree.y + tree.height;
}

double
cp_cluster_map_pick_height(const CpClusterMap *map, const CpViewport *view, double x)
{
  cairo_rectangle_t tree = cp_cluster_map_get_tree(map, view);

  return map->dendrogram->top * CLAMP(1 - (x - tree.x) / tree.width, 0, 1);
}

/* Colours follow the fourth root of a similarity, which is the share of two graphs that they have
 * in common. The similarity itself would leave all but near copies dark. */
static double
to_share(double similarity)
{
  return sqrt(sqrt(similarity));
}

static guint32
shade(const CpDendrogram *dendrogram, double similarity)
{
  double least = to_share(dendrogram->lowest);

  return isnan(similarity) ? CP_VOID_PIXEL
                           : cp_heat_pixel((to_share(similarity) - least) / (1 - least));
}

static void
reduce(const CpDendrogram *dendrogram, const CpGrid *grid, guint32 *pixels,
       GCancellable *cancellable)
{
  gsize n_bins = cp_grid_count_bins(grid);
  g_autofree double *sums = g_new0(double, n_bins);
  g_autofree guint *counts = g_new0(guint, n_bins);
  guint step = MAX(grid->rows.count / grid->rows.bins / SAMPLES, 1);

  for (guint i = grid->rows.first;
       cp_span_holds(&grid->rows, i) && !g_cancellable_is_cancelled(cancellable); i += step) {
    for (guint j = grid->columns.first; cp_span_holds(&grid->columns, j); j += step) {
      double similarity = cp_dendrogram_get_similarity(dendrogram, i, j);
      gsize bin = cp_grid_get_bin(grid, i, j);

      if (!isnan(similarity)) {
        sums[bin] += similarity;
        counts[bin]++;
      }
    }
  }
  for (gsize bin = 0; bin < n_bins; bin++)
    pixels[bin] = shade(dendrogram, counts[bin] > 0 ? sums[bin] / counts[bin] : NAN);
}

static void
paint_numbers(const CpClusterMap *map, cairo_t *cr, const CpViewport *view, const CpGrid *grid)
{
  g_autoptr(PangoLayout) text = cp_text_new(cr, &map->font, PANGO_WEIGHT_NORMAL, view->scale.x);

  for (guint i = grid->rows.first; cp_span_holds(&grid->rows, i); i++) {
    for (guint j = grid->columns.first; cp_span_holds(&grid->columns, j); j++) {
      double similarity = cp_dendrogram_get_similarity(map->dendrogram, i, j);
      g_autofree char *number = cp_format_similarity(similarity, 2);

      cp_set_color(
          cr, cp_color_get_contrast(cp_color_from_pixel(shade(map->dendrogram, similarity))), 0.9);
      cp_text_show(cr, text, number, cp_viewport_project(view, (CpPoint){j + 0.5, i + 0.5}), 0.5,
                   0.5);
    }
  }
}

void
cp_cluster_map_paint_cells(const CpClusterMap *map, cairo_t *cr, const CpViewport *view,
                           GCancellable *cancellable)
{
  guint n = map->dendrogram->clustering->n_members;

  if (n == 0)
    return;

  CpGrid grid = cp_grid_find(view, n, n);
  g_autofree guint32 *pixels = g_new(guint32, cp_grid_count_bins(&grid));
  reduce(map->dendrogram, &grid, pixels, cancellable);
  cairo_save(cr);
  cp_viewport_clip(view, cr);
  cp_grid_paint(&grid, cr, view, pixels);
  if (view->scale.x >= MIN_NUMBERED_CELL * map->font.size)
    paint_numbers(map, cr, view, &grid);
  cairo_restore(cr);
}

static const char *
get_name(gconstpointer data, gboolean of_row, guint place)
{
  const CpDendrogram *dendrogram = data;

  return dendrogram->names->pdata[cp_dendrogram_get_graph(dendrogram, place)];
}

void
cp_cluster_map_paint_axes(const CpClusterMap *map, cairo_t *cr, const CpViewport *view)
{
  const cairo_rectangle_t *area = &view->area;
  double em = map->font.size;
  cairo_rectangle_t bar = {round(area->x + area->width + (CP_LONG_NAMES_ROOM + 0.8) * em), area->y,
                           round(BAR_WIDTH * em), round(area->height / 2)};
  g_autoptr(PangoLayout) text = cp_text_new(cr, &map->font, PANGO_WEIGHT_NORMAL, 9 * em);

  cp_grid_paint_ramp(cr, bar);
  cp_set_color(cr, map->palette->ink, 0.8);
  for (CpGridSide side = CP_GRID_RIGHT; side <= CP_GRID_BOTTOM; side++)
    cp_grid_paint_names(cr, view, &map->font, side, map->dendrogram->clustering->n_members,
                        get_name, map->dendrogram);
  cp_text_show(cr, text, _("Similarity"), (CpPoint){bar.x + 1.5 * em, bar.y - 4}, 0.5, 1);
  for (guint i = 0; i <= BAR_INTERVALS; i++) {
    double down = (double)i / BAR_INTERVALS;
    double similarity = pow(1 - down * (1 - to_share(map->dendrogram->lowest)), 4);
    g_autofree char *tick = cp_format_similarity(similarity, similarity < 0.095 ? 3 : 2);

    cp_text_show(cr, text, tick, (CpPoint){bar.x + bar.width + 4, bar.y + down * bar.height}, 0,
                 0.2 + 0.6 * down);
  }
}
