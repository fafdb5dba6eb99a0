#include "cp-heatmap.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* In multiples of the font size. */
#define NAMES_ROOM 4.6
#define NAME_PITCH 1.1
#define BAR_GAP 0.8
#define BAR_WIDTH 0.8
#define TICKS_ROOM 3.2

/* Cells are square unless that would make the matrix thinner than this. */
#define MIN_ASPECT 0.4
#define BAR_STOPS 16

CpViewport
cp_heatmap_fit(const CpHeatmap *heatmap, double width, double height)
{
  double em = heatmap->font.size;
  double rows = MAX(heatmap->graphs[CP_SIDE_A]->n_vertices, 1);
  double columns = MAX(heatmap->graphs[CP_SIDE_B]->n_vertices, 1);
  double names = (NAMES_ROOM + 0.6) * em;
  double room_x = MAX(width - names - (BAR_GAP + BAR_WIDTH + TICKS_ROOM) * em, 1);
  double room_y = MAX(height - names - 0.8 * em, 1);
  double aspect = CLAMP(columns / rows, MIN_ASPECT, 1 / MIN_ASPECT);
  double across = ceil(MIN(room_x, room_y * aspect));
  double down = ceil(across / aspect);

  return (CpViewport){
      {round(names + (room_x - across) / 2), round(names + (room_y - down) / 2), across, down},
      {columns / 2, rows / 2},
      {across / columns, down / rows},
  };
}

/* Where names would collide, only every so many is shown. */
static void
paint_names(const CpHeatmap *heatmap, cairo_t *cr, const CpViewport *view, CpSide side,
            PangoLayout *text)
{
  const CpGraph *graph = heatmap->graphs[side];
  gboolean is_row = side == CP_SIDE_A;
  double cell = is_row ? view->scale.y : view->scale.x;
  double pitch = NAME_PITCH * heatmap->font.size;
  guint step = cell >= pitch ? 1 : (guint)ceil((cell >= pitch / 2 ? 1 : 2.5) * pitch / cell);

  cp_set_color(cr, heatmap->palette->own[side], 1);
  for (guint i = 0; i < graph->n_vertices; i += step) {
    CpPoint at = cp_viewport_project(view, (CpPoint){i + 0.5, i + 0.5});

    at = is_row ? (CpPoint){view->area.x, at.y} : (CpPoint){at.x, view->area.y};
    if (!cp_viewport_shows(view, at, 0))
      continue;
    cairo_save(cr);
    cairo_translate(cr, at.x, at.y);
    cairo_rotate(cr, is_row ? 0 : -G_PI / 2);
    cp_text_show(cr, text, graph->labels[heatmap->order->vertex_at[side][i]],
                 (CpPoint){is_row ? -4 : 4, 0}, is_row, 0.5);
    cairo_restore(cr);
  }
}

static char *
name_tick(const CpHeatmap *heatmap, guint tick, guint n_intervals)
{
  CpHeatMode mode = heatmap->mode;
  static const char *const powers[CP_LOG_DECADES + 1] = {"1",    "10⁻¹", "10⁻²", "10⁻³",
                                                         "10⁻⁴", "10⁻⁵", "10⁻⁶"};

  if (mode == CP_HEAT_LOG)
    return g_strdup(powers[tick * CP_LOG_DECADES / n_intervals]);
  if (mode == CP_HEAT_REGRET)
    return g_strdup_printf(_("%g%%"), 100 * pow(10, (double)tick - CP_REGRET_DECADES));
  return g_strdup_printf("%.3g", (heatmap->peak > 0 ? heatmap->peak : 1) *
                                     (1 - (double)tick / n_intervals));
}

static void
paint_bar(const CpHeatmap *heatmap, cairo_t *cr, const cairo_rectangle_t *area, PangoLayout *text)
{
  double em = heatmap->font.size;
  double left = round(area->x + area->width + BAR_GAP * em);
  guint n_intervals = heatmap->mode == CP_HEAT_RAW ? 2 : CP_REGRET_DECADES;
  cairo_pattern_t *ramp = cairo_pattern_create_linear(0, area->y + area->height, 0, area->y);

  for (guint i = 0; i <= BAR_STOPS; i++) {
    guint32 pixel = cp_heat_pixel((double)i / BAR_STOPS);

    cairo_pattern_add_color_stop_rgb(ramp, (double)i / BAR_STOPS, ((pixel >> 16) & 255) / 255.0,
                                     ((pixel >> 8) & 255) / 255.0, (pixel & 255) / 255.0);
  }
  cairo_set_source(cr, ramp);
  cairo_rectangle(cr, left, area->y, round(BAR_WIDTH * em), area->height);
  cairo_fill(cr);
  cairo_pattern_destroy(ramp);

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
  g_autoptr(PangoLayout) text =
      cp_text_new(cr, &heatmap->font, PANGO_WEIGHT_NORMAL, NAMES_ROOM * heatmap->font.size);

  paint_names(heatmap, cr, view, CP_SIDE_A, text);
  paint_names(heatmap, cr, view, CP_SIDE_B, text);
  paint_bar(heatmap, cr, &view->area, text);
}
