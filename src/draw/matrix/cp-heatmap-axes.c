#include "cp-heatmap.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* In multiples of the font size. */
#define BAR_GAP 0.8
#define BAR_WIDTH 0.8
#define TICKS_ROOM 3.4

CpViewport
cp_heatmap_fit(const CpHeatmap *heatmap, double width, double height)
{
  return cp_grid_fit(heatmap->graphs[CP_SIDE_A]->n_vertices, heatmap->graphs[CP_SIDE_B]->n_vertices,
                     &heatmap->font, BAR_GAP + BAR_WIDTH + TICKS_ROOM, width, height);
}

static const char *
get_name(gconstpointer data, gboolean of_row, guint place)
{
  const CpHeatmap *heatmap = data;
  CpSide side = of_row ? CP_SIDE_A : CP_SIDE_B;

  return heatmap->graphs[side]->labels[heatmap->order->vertex_at[side][place]];
}

/* 10 to the minus this, up to 19. */
static char *
name_power(guint depth)
{
  static const char *const digits[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};

  return depth == 0 ? g_strdup("1")
                    : g_strconcat("10⁻", depth >= 10 ? "¹" : "", digits[depth % 10], NULL);
}

static char *
name_tick(const CpHeatmap *heatmap, guint tick, guint n_intervals)
{
  if (heatmap->mode == CP_HEAT_LOG)
    return name_power(tick * CP_LOG_DECADES / n_intervals);
  if (heatmap->mode == CP_HEAT_RAW)
    return g_strdup_printf("%.3g", (heatmap->peak > 0 ? heatmap->peak : 1) *
                                       (1 - (double)tick / n_intervals));

  int depth = CP_REGRET_DECADES - (int)tick - heatmap->frame->regret_order;
  return heatmap->frame->regret_order < -1 ? name_power(depth)
                                           : g_strdup_printf(_("%g%%"), 100 * pow(10, -depth));
}

static void
paint_bar(const CpHeatmap *heatmap, cairo_t *cr, const cairo_rectangle_t *area, PangoLayout *text)
{
  double em = heatmap->font.size;
  double left = round(area->x + area->width + BAR_GAP * em);
  guint n_intervals = heatmap->mode == CP_HEAT_RAW ? 2 : CP_REGRET_DECADES;

  cp_grid_paint_ramp(cr, (cairo_rectangle_t){left, area->y, round(BAR_WIDTH * em), area->height});
  cp_set_color(cr, heatmap->palette->ink, 0.7);
  cp_text_show(cr, text, heatmap->mode == CP_HEAT_REGRET ? _("Regret") : _("Score"),
               (CpPoint){left, area->y - 4}, 0, 1);
  for (guint tick = 0; tick <= n_intervals; tick++) {
    g_autofree char *name = name_tick(heatmap, tick, n_intervals);
    double down = (double)tick / n_intervals;

    cp_text_show(cr, text, name,
                 (CpPoint){left + BAR_WIDTH * em + 4, area->y + down * area->height}, 0,
                 0.2 + 0.6 * down);
  }
}

void
cp_heatmap_paint_axes(const CpHeatmap *heatmap, cairo_t *cr, const CpViewport *view)
{
  g_autoptr(PangoLayout) text = cp_text_new(cr, &heatmap->font, PANGO_WEIGHT_NORMAL,
                                            (BAR_WIDTH + TICKS_ROOM) * heatmap->font.size);

  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    cp_set_color(cr, heatmap->palette->own[side], 1);
    cp_grid_paint_names(cr, view, &heatmap->font, side == CP_SIDE_A ? CP_GRID_LEFT : CP_GRID_TOP,
                        heatmap->graphs[side]->n_vertices, get_name, heatmap);
  }
  paint_bar(heatmap, cr, &view->area, text);
}
