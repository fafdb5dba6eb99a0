#include "cp-grid.h"

#include <math.h>

/* In multiples of the font size. */
#define NAMES_ROOM 4.6
#define NAME_PITCH 1.1

/* Cells are square unless that would make the matrix thinner than this. */
#define MIN_ASPECT 0.4

#define RAMP_STOPS 16

CpViewport
cp_grid_fit(guint n_rows, guint n_columns, const CpFont *font, double right, double width,
            double height)
{
  double rows = MAX(n_rows, 1);
  double columns = MAX(n_columns, 1);
  double names = (NAMES_ROOM + 0.6) * font->size;
  double room_x = MAX(width - names - right * font->size, 1);
  double room_y = MAX(height - names - 0.8 * font->size, 1);
  double aspect = CLAMP(columns / rows, MIN_ASPECT, 1 / MIN_ASPECT);
  double across = ceil(MIN(room_x, room_y * aspect));
  double down = ceil(across / aspect);

  return (CpViewport){
      {round(names + (room_x - across) / 2), round(names + (room_y - down) / 2), across, down},
      {columns / 2, rows / 2},
      {across / columns, down / rows},
  };
}

gboolean
cp_grid_pick(const CpViewport *view, guint n_rows, guint n_columns, CpPoint at, CpCell *cell)
{
  CpPoint place = cp_viewport_unproject(view, at);

  if (!cp_viewport_shows(view, at, 0) || place.x < 0 || place.y < 0 || place.y >= n_rows ||
      place.x >= n_columns)
    return FALSE;
  *cell = (CpCell){(guint)place.y, (guint)place.x};
  return TRUE;
}

static CpSpan
find_span(double centre, double scale, double length, guint n)
{
  guint first = (guint)CLAMP(floor(centre - length / 2 / scale), 0, n - 1);
  guint end = (guint)CLAMP(ceil(centre + length / 2 / scale), first + 1, n);
  guint pixels = (guint)CLAMP((end - first) * scale, 1, end - first);

  return (CpSpan){first, end - first, pixels};
}

CpGrid
cp_grid_find(const CpViewport *view, guint n_rows, guint n_columns)
{
  return (CpGrid){find_span(view->centre.y, view->scale.y, view->area.height, n_rows),
                  find_span(view->centre.x, view->scale.x, view->area.width, n_columns)};
}

/* The bins are enlarged here, since viewers of SVG and PDF would blur them. */
void
cp_grid_paint(const CpGrid *grid, cairo_t *cr, const CpViewport *view, const guint32 *pixels)
{
  const CpSpan *rows = &grid->rows;
  const CpSpan *columns = &grid->columns;
  double resolution = cp_get_resolution(cr);
  CpPoint corner = cp_viewport_project(view, (CpPoint){columns->first, rows->first});
  cairo_surface_t *bins =
      cairo_image_surface_create_for_data((guint8 *)pixels, CAIRO_FORMAT_ARGB32, (int)columns->bins,
                                          (int)rows->bins, 4 * (int)columns->bins);
  cairo_surface_t *image =
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)(view->area.width * resolution),
                                 (int)(view->area.height * resolution));

  cairo_surface_set_device_scale(image, resolution, resolution);

  cairo_t *enlarger = cairo_create(image);
  cairo_translate(enlarger, corner.x - view->area.x, corner.y - view->area.y);
  cairo_scale(enlarger, view->scale.x * columns->count / columns->bins,
              view->scale.y * rows->count / rows->bins);
  cairo_set_source_surface(enlarger, bins, 0, 0);
  cairo_pattern_set_filter(cairo_get_source(enlarger), CAIRO_FILTER_NEAREST);
  cairo_paint(enlarger);
  cairo_destroy(enlarger);
  cairo_surface_destroy(bins);

  cairo_set_source_surface(cr, image, view->area.x, view->area.y);
  cairo_paint(cr);
  cairo_surface_destroy(image);
}

void
cp_grid_paint_names(cairo_t *cr, const CpViewport *view, const CpFont *font, CpGridSide side,
                    guint count, CpNameFunc get_name, gconstpointer data)
{
  gboolean of_rows = side == CP_GRID_LEFT || side == CP_GRID_RIGHT;
  gboolean is_far = side == CP_GRID_RIGHT || side == CP_GRID_BOTTOM;
  gboolean ends_at_grid = of_rows != is_far;
  CpPoint edge = {view->area.x + is_far * view->area.width,
                  view->area.y + is_far * view->area.height};
  g_autoptr(PangoLayout) text = cp_text_new(
      cr, font, PANGO_WEIGHT_NORMAL, (is_far ? CP_LONG_NAMES_ROOM : NAMES_ROOM) * font->size);
  double cell = of_rows ? view->scale.y : view->scale.x;
  double pitch = NAME_PITCH * font->size;
  guint step = cell >= pitch ? 1 : (guint)ceil((cell >= pitch / 2 ? 1 : 2.5) * pitch / cell);

  if (is_far)
    pango_layout_set_ellipsize(text, PANGO_ELLIPSIZE_MIDDLE);
  for (guint i = 0; i < count; i += step) {
    CpPoint at = cp_viewport_project(view, (CpPoint){i + 0.5, i + 0.5});

    at = of_rows ? (CpPoint){edge.x, at.y} : (CpPoint){at.x, edge.y};
    if (!cp_viewport_shows(view, at, 0))
      continue;
    cairo_save(cr);
    cairo_translate(cr, at.x, at.y);
    cairo_rotate(cr, of_rows ? 0 : -G_PI / 2);
    cp_text_show(cr, text, get_name(data, of_rows, i), (CpPoint){ends_at_grid ? -4 : 4, 0},
                 ends_at_grid, 0.5);
    cairo_restore(cr);
  }
}

void
cp_grid_paint_bands(cairo_t *cr, const CpViewport *view, guint row, guint column)
{
  CpPoint at = cp_viewport_project(view, (CpPoint){column + 0.5, row + 0.5});
  CpPoint band = {MAX(view->scale.x, CP_MIN_BAND), MAX(view->scale.y, CP_MIN_BAND)};

  cairo_save(cr);
  cp_viewport_clip(view, cr);
  if (row != CP_NONE)
    cairo_rectangle(cr, view->area.x, at.y - band.y / 2, view->area.width, band.y);
  if (column != CP_NONE)
    cairo_rectangle(cr, at.x - band.x / 2, view->area.y, band.x, view->area.height);
  cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
  cairo_fill(cr);
  cairo_restore(cr);
}

void
cp_grid_paint_focus(cairo_t *cr, const CpViewport *view, guint row, guint column, double alpha)
{
  cairo_set_source_rgba(cr, 1, 1, 1, alpha * (view->scale.x > 4 ? 0.2 : 0.45));
  cp_grid_paint_bands(cr, view, row, column);
  if (row == CP_NONE || column == CP_NONE)
    return;
  cairo_save(cr);
  cp_viewport_clip(view, cr);
  cp_grid_trace_block(cr, view, (CpSpan){row, 1}, (CpSpan){column, 1}, CP_MIN_FOCUS_BOX);
  cp_grid_stroke_outline(cr, (CpColor){1, 1, 1}, alpha, 1.5);
  cairo_restore(cr);
}

void
cp_grid_trace_block(cairo_t *cr, const CpViewport *view, CpSpan rows, CpSpan columns, double least)
{
  const cairo_rectangle_t *area = &view->area;
  CpPoint middle = cp_viewport_project(
      view, (CpPoint){columns.first + columns.count / 2.0, rows.first + rows.count / 2.0});
  CpPoint half = {MAX(columns.count * view->scale.x, least) / 2,
                  MAX(rows.count * view->scale.y, least) / 2};

  /* Cut just outside the area, since cairo's coordinates overflow at the closest zooms. */
  double left = MAX(middle.x - half.x, area->x - CP_MIN_FOCUS_BOX);
  double top = MAX(middle.y - half.y, area->y - CP_MIN_FOCUS_BOX);
  double right = MIN(middle.x + half.x, area->x + area->width + CP_MIN_FOCUS_BOX);
  double bottom = MIN(middle.y + half.y, area->y + area->height + CP_MIN_FOCUS_BOX);
  if (left < right && top < bottom)
    cairo_rectangle(cr, left, top, right - left, bottom - top);
}

void
cp_grid_stroke_outline(cairo_t *cr, CpColor color, double alpha, double width)
{
  cairo_set_source_rgba(cr, 0, 0, 0, 0.7 * alpha);
  cairo_set_line_width(cr, width + MIN(width, 2));
  cairo_stroke_preserve(cr);
  cp_set_color(cr, color, alpha);
  cairo_set_line_width(cr, width);
  cairo_stroke(cr);
}

void
cp_grid_paint_ramp(cairo_t *cr, cairo_rectangle_t bar)
{
  cairo_pattern_t *ramp = cairo_pattern_create_linear(0, bar.y + bar.height, 0, bar.y);

  for (guint i = 0; i <= RAMP_STOPS; i++) {
    CpColor color = cp_color_from_pixel(cp_heat_pixel((double)i / RAMP_STOPS));

    cairo_pattern_add_color_stop_rgb(ramp, (double)i / RAMP_STOPS, color.red, color.green,
                                     color.blue);
  }
  cairo_set_source(cr, ramp);
  cairo_rectangle(cr, bar.x, bar.y, bar.width, bar.height);
  cairo_fill(cr);
  cairo_pattern_destroy(ramp);
}
