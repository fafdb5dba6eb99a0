#include "cp-plot.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MARGIN 8.0
/* GASM's few iterations would vanish beside refinement's many rounds. */
#define MIN_GASM_SHARE 0.25

static const char *
name_phase(CpPhase phase)
{
  return phase == CP_PHASE_GASM ? _("GASM") : _("Refinement");
}

static const CpSnapshot *
snapshot_at(const CpPlot *plot, guint step)
{
  return g_ptr_array_index(plot->snapshots, step);
}

typedef struct {
  guint first[3]; /* the first step of each phase, then the result's */
  double edge[3]; /* where their bands begin */
} Bands;

static Bands
divide(const CpPlot *plot, double width)
{
  guint n = plot->snapshots->len;
  guint n_gasm = 0;

  while (n_gasm < n && snapshot_at(plot, n_gasm)->phase == CP_PHASE_GASM)
    n_gasm++;

  double share = n_gasm > 0 ? MAX((double)n_gasm / n, MIN_GASM_SHARE) : 0;
  return (Bands){{0, n_gasm, n}, {MARGIN, MARGIN + share * (width - 2 * MARGIN), width - MARGIN}};
}

static double
locate_step(const Bands *bands, guint step)
{
  if (step >= bands->first[2])
    return bands->edge[2];

  guint band = step >= bands->first[1];
  return bands->edge[band] + (bands->edge[band + 1] - bands->edge[band]) *
                                 (step - bands->first[band] + 0.5) /
                                 (bands->first[band + 1] - bands->first[band]);
}

guint
cp_plot_pick(const CpPlot *plot, double width, double x)
{
  Bands bands = divide(plot, width);
  guint nearest = 0;

  for (guint step = 1; step < plot->snapshots->len + plot->has_result; step++)
    if (fabs(locate_step(&bands, step) - x) < fabs(locate_step(&bands, nearest) - x))
      nearest = step;
  return nearest;
}

static double
locate_playhead(const CpPlot *plot, const Bands *bands)
{
  return (locate_step(bands, plot->position) +
          locate_step(bands, plot->position + plot->on_edges)) /
         2;
}

static gboolean
has_accuracy(const CpPlot *plot)
{
  return plot->accuracy && plot->accuracy->len > 0;
}

static void
trace_accuracy(const CpPlot *plot, cairo_t *cr, const Bands *bands, double top, double bottom)
{
  for (guint step = 0; step < plot->accuracy->len; step++) {
    double value = g_array_index(plot->accuracy, double, step);

    if (isnan(value))
      cairo_new_sub_path(cr);
    else
      cairo_line_to(cr, locate_step(bands, step), bottom - value * (bottom - top));
  }
  cp_set_color(cr, plot->palette->ink, 0.9);
  cairo_set_dash(cr, (double[]){5, 5}, 2, 0);
  cairo_stroke(cr);
  cairo_set_dash(cr, NULL, 0, 0);
}

static void
trace(const CpPlot *plot, cairo_t *cr, const Bands *bands, CpPhase phase, gboolean of_change,
      double top, double bottom)
{
  guint n = bands->first[phase + 1] - bands->first[phase];
  guint stride = 1 + (guint)(n / MAX(bands->edge[phase + 1] - bands->edge[phase], 1));

  for (guint step = bands->first[phase]; step < bands->first[phase + 1]; step += stride) {
    double value = of_change ? snapshot_at(plot, step)->change : snapshot_at(plot, step)->resolved;
    double y = bottom - CLAMP(value, 0, 1) * (bottom - top);

    if (isnan(value))
      continue;
    if (!cairo_has_current_point(cr))
      cairo_move_to(cr, locate_step(bands, step), y);
    cairo_line_to(cr, locate_step(bands, step), y);
  }
  cairo_stroke(cr);
}

static void
paint_phase(const CpPlot *plot, cairo_t *cr, const Bands *bands, CpPhase phase, double height)
{
  static const double dots[] = {0.5, 4};
  CpColor color = plot->palette->phase[phase];
  double left = round(bands->edge[phase]) + phase;
  double width = round(bands->edge[phase + 1]) - 1 - left;
  double top = round(1.5 * plot->font.size);
  double played = CLAMP(locate_playhead(plot, bands) - left, 0, width);
  g_autoptr(PangoLayout) text = cp_text_new(cr, &plot->font, PANGO_WEIGHT_BOLD, MAX(width, 1));

  cp_set_color(cr, color, 0.08);
  cairo_rectangle(cr, left, top, width, height - top - 6);
  cairo_fill(cr);
  cairo_rectangle(cr, left, top, played, height - top - 6);
  cairo_fill(cr);
  cp_set_color(cr, color, 0.25);
  cairo_rectangle(cr, left, height - 8, width, 3);
  cairo_fill(cr);
  cp_set_color(cr, color, 1);
  cairo_rectangle(cr, left, height - 8, played, 3);
  cairo_fill(cr);
  cp_text_show(cr, text, name_phase(phase), (CpPoint){left, 0}, 0, 0);

  cairo_set_line_width(cr, 2);
  trace(plot, cr, bands, phase, FALSE, top + 4, height - 12);
  cairo_set_dash(cr, dots, 2, 0);
  cp_set_color(cr, plot->palette->ink, 0.55);
  if (!has_accuracy(plot))
    trace(plot, cr, bands, phase, TRUE, top + 4, height - 12);
  cairo_set_dash(cr, NULL, 0, 0);
}

void
cp_plot_paint(const CpPlot *plot, cairo_t *cr, double width, double height)
{
  Bands bands = divide(plot, width);
  double x = round(locate_playhead(plot, &bands));
  g_autoptr(PangoLayout) text = cp_text_new(cr, &plot->font, PANGO_WEIGHT_NORMAL, width / 2);

  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  for (CpPhase phase = CP_PHASE_GASM; phase <= CP_PHASE_REFINEMENT; phase++)
    if (bands.first[phase] < bands.first[phase + 1])
      paint_phase(plot, cr, &bands, phase, height);
  if (plot->snapshots->len == 0)
    return;

  if (has_accuracy(plot))
    trace_accuracy(plot, cr, &bands, round(1.5 * plot->font.size) + 4, height - 12);
  cp_set_color(cr, plot->palette->ink, 0.6);
  cp_text_show(cr, text,
               has_accuracy(plot) ? _("— resolved   - - accuracy") : _("— resolved   ··· change"),
               (CpPoint){width - MARGIN, 0}, 1, 0);
  cp_set_color(cr, plot->palette->ink, 1);
  cairo_rectangle(cr, x - 1, round(1.5 * plot->font.size), 2, height - 1.5 * plot->font.size - 6);
  cairo_fill(cr);
  cairo_arc(cr, x, height - 6.5, 6, 0, 2 * G_PI);
  cairo_fill(cr);
}
