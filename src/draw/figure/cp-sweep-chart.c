#include "cp-sweep-chart.h"

#include "cp-sheet.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define N_GRID_LINES 5
#define FIGURE_WIDTH 640
#define FIGURE_HEIGHT 720

/* Where the curves of a measure go, and the knob's values at its sides. */
typedef struct {
  double left;
  double right;
  double top;
  double bottom;
  double from;
  double to;
  CpMeasure measure;
} Area;

static const char *
title_of(CpMeasure measure)
{
  return measure == CP_MEASURE_ACCURACY ? _("Accuracy") : _("Structural quality");
}

static CpPoint
locate(const Area *area, double value, double share)
{
  double along = area->to > area->from ? (value - area->from) / (area->to - area->from) : 0.5;

  return (CpPoint){area->left + along * (area->right - area->left),
                   area->bottom - CLAMP(share, 0, 1) * (area->bottom - area->top)};
}

/* The least of 1, 2, 5, 10, 20 … times a power of ten that is no less than the wish. */
static double
round_step(double wish)
{
  double unit = pow(10, floor(log10(wish)));

  return unit * (wish <= unit ? 1 : wish <= 2 * unit ? 2 : wish <= 5 * unit ? 5 : 10);
}

static void
show_number(cairo_t *cr, PangoLayout *text, double number, CpPoint at, CpPoint align)
{
  char label[32];

  g_snprintf(label, sizeof label, "%.9g", number);
  cp_text_show(cr, text, label, at, align.x, align.y);
}

static void
paint_axes(const CpSweepChart *chart, cairo_t *cr, const Area *area, PangoLayout *text)
{
  const CpKnobInfo *knob = &cp_knobs[chart->sweep->knob];
  double em = chart->font.size;
  double n_ticks = CLAMP((area->right - area->left) / (4.5 * em), 1, 10);
  double step = area->to > area->from ? round_step((area->to - area->from) / n_ticks) : area->to;

  for (guint line = 0; line <= N_GRID_LINES; line++) {
    double y = round(locate(area, 0, (double)line / N_GRID_LINES).y);

    cp_set_color(cr, chart->palette->ink, line == 0 ? 0.5 : 0.12);
    cairo_rectangle(cr, area->left, y, area->right - area->left, 1);
    cairo_fill(cr);
    cp_set_color(cr, chart->palette->ink, 0.7);
    show_number(cr, text, (double)line / N_GRID_LINES, (CpPoint){area->left - 0.7 * em, y},
                (CpPoint){1, 0.5});
  }
  step = knob->is_whole || step == 0 ? MAX(step, 1) : step;
  for (gint64 i = llround(ceil(area->from / step - 1e-6)); (double)i <= area->to / step + 1e-6;
       i++) {
    double x = round(locate(area, (double)i * step, 0).x);

    cairo_rectangle(cr, x - 0.5, round(area->bottom), 1, 0.4 * em);
    cairo_fill(cr);
    show_number(cr, text, (double)i * step, (CpPoint){x, area->bottom + 0.6 * em},
                (CpPoint){0.5, 0});
  }
  cp_set_color(cr, chart->palette->ink, 1);
  cp_text_show(cr, text, _(knob->title),
               (CpPoint){(area->left + area->right) / 2, area->bottom + 2.3 * em}, 0.5, 0);
}

static CpPoint
locate_point(const CpSweepChart *chart, const Area *area, CpMethod method, guint index,
             double errors)
{
  const CpSweepPoint *point = &chart->sweep->points[index];
  double error = cp_sweep_point_get_error(point, method, area->measure);

  return locate(area, point->value,
                point->tallies[method][area->measure].mean + (isnan(error) ? 0 : errors * error));
}

static void
line_to(cairo_t *cr, CpPoint at)
{
  cairo_line_to(cr, at.x, at.y);
}

static CpColor
color_of(const CpSweepChart *chart, CpMethod method)
{
  return chart->palette->phase[method == CP_METHOD_GASM ? CP_PHASE_GASM : CP_PHASE_REFINEMENT];
}

/* GASM's curve is dashed and marked with squares, so that the two differ without colour too. */
static void
stroke_curve(const CpSweepChart *chart, cairo_t *cr, CpMethod method)
{
  double em = chart->font.size;

  cp_set_color(cr, color_of(chart, method), 1);
  cairo_set_line_width(cr, 0.16 * em);
  cairo_set_dash(cr, (double[]){0.5 * em, 0.3 * em}, method == CP_METHOD_GASM ? 2 : 0, 0);
  cairo_stroke(cr);
}

static void
paint_mark(const CpSweepChart *chart, cairo_t *cr, CpMethod method, CpPoint at)
{
  double half = 0.22 * chart->font.size;

  if (method == CP_METHOD_GASM)
    cairo_rectangle(cr, at.x - half, at.y - half, 2 * half, 2 * half);
  else
    cairo_arc(cr, at.x, at.y, 1.5 * half, 0, 2 * G_PI);
  cairo_fill(cr);
}

static void
paint_curve(const CpSweepChart *chart, cairo_t *cr, const Area *area, CpMethod method)
{
  guint n = MIN(chart->sweep->n_done, chart->sweep->n_points);

  for (guint i = 0; i < n; i++)
    line_to(cr, locate_point(chart, area, method, i, 1));
  for (guint i = n; i-- > 0;)
    line_to(cr, locate_point(chart, area, method, i, -1));
  cp_set_color(cr, color_of(chart, method), 0.18);
  cairo_fill(cr);
  for (guint i = 0; i < n; i++)
    line_to(cr, locate_point(chart, area, method, i, 0));
  stroke_curve(chart, cr, method);
  for (guint i = 0; i < n && n * chart->font.size < area->right - area->left; i++)
    paint_mark(chart, cr, method, locate_point(chart, area, method, i, 0));
}

/* Ends at a point, and returns where it begins. */
static double
paint_key(const CpSweepChart *chart, cairo_t *cr, PangoLayout *text, CpMethod method, CpPoint end)
{
  const char *title = method == CP_METHOD_GASM ? _("GASM alone") : _("Refined");
  double em = chart->font.size;
  double middle = end.x - cp_text_set(text, title).x - 1.6 * em;

  cp_set_color(cr, chart->palette->ink, 1);
  cp_text_show(cr, text, title, end, 1, 0.5);
  cairo_move_to(cr, middle - 1.05 * em, end.y);
  cairo_line_to(cr, middle + 1.05 * em, end.y);
  stroke_curve(chart, cr, method);
  paint_mark(chart, cr, method, (CpPoint){middle, end.y});
  return middle - 2.5 * em;
}

static void
paint_panel(const CpSweepChart *chart, cairo_t *cr, CpMeasure measure, double width, double height)
{
  const CpSweep *sweep = chart->sweep;
  double em = chart->font.size;
  Area area = {4 * em,
               width - 2.2 * em,
               3.6 * em,
               height - 4.6 * em,
               sweep->points[0].value,
               sweep->points[sweep->n_points - 1].value,
               measure};
  CpPoint key = {area.right, 1.6 * em};
  g_autoptr(PangoLayout) text = cp_text_new(cr, &chart->font, PANGO_WEIGHT_NORMAL, width);

  cairo_save(cr);
  cairo_translate(cr, 0, round(measure * height));
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  paint_axes(chart, cr, &area, text);
  for (CpMethod method = sweep->method; method <= CP_METHOD_GASM; method++) {
    paint_curve(chart, cr, &area, method);
    key.x = paint_key(chart, cr, text, method, key);
  }

  g_autoptr(PangoLayout) bold =
      cp_text_new(cr, &chart->font, PANGO_WEIGHT_BOLD, MAX(key.x - em, 1));
  g_autofree char *title = g_strdup_printf(_("%s: %s"),
                                           sweep->recipe.family == CP_FAMILY_GIVEN
                                               ? sweep->recipe.given->name
                                               : _(cp_families[sweep->recipe.family].title),
                                           title_of(measure));
  cp_set_color(cr, chart->palette->ink, 1);
  cp_text_show(cr, bold, title, (CpPoint){1.6 * em, key.y}, 0, 0.5);
  cairo_restore(cr);
}

void
cp_sweep_chart_paint(const CpSweepChart *chart, cairo_t *cr, double width, double height)
{
  for (CpMeasure measure = 0; measure < CP_N_MEASURES; measure++)
    paint_panel(chart, cr, measure, width, height / CP_N_MEASURES);
}

static void
paint_figure(gconstpointer sweep, cairo_t *cr, double width, double height)
{
  CpSweepChart chart = {sweep, .palette = cp_palette_get(FALSE), .font = {"Sans", 13}};

  cp_set_color(cr, chart.palette->ground, 1);
  cairo_paint(cr);
  cp_sweep_chart_paint(&chart, cr, width, height);
}

GString *
cp_sweep_render(const CpSweep *sweep, const char *path, GError **error)
{
  return cp_sheet_render(path, FIGURE_WIDTH, FIGURE_HEIGHT, paint_figure, sweep, error);
}
