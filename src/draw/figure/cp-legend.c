#include "cp-legend.h"

#include "cp-differences.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* In ems. */
#define LINE_PITCH 1.45
#define SAMPLE_GAP 0.45
#define ENTRY_GAP 1.2
#define MAX_CAPTION 16
#define DOT_RADIUS 0.38

#define RAMP_STEPS 5

typedef struct {
  cairo_t *cr;
  const CpPalette *palette;
  PangoLayout *text;
  double em;
  double width;
  CpPoint end; /* of the last entry, at the middle of its line */
} Flow;

/* Writes a caption after room for a sample this many ems wide, and returns the sample's middle. */
static CpPoint
add_entry(Flow *flow, double sample, const char *caption)
{
  double indent = sample > 0 ? (sample + SAMPLE_GAP) * flow->em : 0;
  double length = indent + cp_text_set(flow->text, caption).x;
  CpPoint at = {flow->end.x > 0 ? flow->end.x + ENTRY_GAP * flow->em : 0, flow->end.y};

  if (at.x > 0 && at.x + length > flow->width)
    at = (CpPoint){0, at.y + round(LINE_PITCH * flow->em)};
  cp_set_color(flow->cr, flow->palette->ink, 0.85);
  cp_text_show(flow->cr, flow->text, caption, (CpPoint){at.x + indent, at.y}, 0, 0.5);
  flow->end = (CpPoint){at.x + length, at.y};
  return (CpPoint){at.x + sample * flow->em / 2, at.y};
}

static CpPoint
add_count(Flow *flow, double sample, const char *title, guint count)
{
  g_autofree char *caption = g_strdup_printf(_("%s: %'u"), title, count);

  return add_entry(flow, sample, caption);
}

static void
paint_dot(const Flow *flow, CpPoint at, CpColor color, double size)
{
  cp_set_color(flow->cr, color, 1);
  cairo_arc(flow->cr, at.x, at.y, size * DOT_RADIUS * flow->em, 0, 2 * G_PI);
  cairo_fill(flow->cr);
}

static void
paint_square(const Flow *flow, CpPoint at, CpColor color)
{
  cp_set_color(flow->cr, color, 1);
  cairo_rectangle(flow->cr, at.x - 0.4 * flow->em, at.y - 0.4 * flow->em, 0.8 * flow->em,
                  0.8 * flow->em);
  cairo_fill(flow->cr);
}

/* In a neighbourhood, only its centre's edges count. */
static guint
count_edges(const CpComparison *comparison, CpSide side, gboolean shared)
{
  const CpGraph *graph = comparison->subject.graphs[side];
  const guint *partners = cp_matching_get_partners(comparison->frame->edges, side);
  guint centre = comparison->stylings[side]->centre;
  guint count = 0;

  if (comparison->subject.look.kind != CP_VIEW_FOCUS)
    return shared ? comparison->frame->edges_conserved
                  : graph->n_edges - comparison->frame->edges_conserved;
  for (guint e = 0; e < graph->n_edges; e++)
    count += (graph->edges[e].source == centre || graph->edges[e].target == centre) &&
             (partners[e] != CP_NONE) == shared;
  return count;
}

static void
add_edges(Flow *flow, const CpComparison *comparison)
{
  const char *titles[] = {_("Shared"), _("Only in A"), _("Only in B")};
  const CpPalette *palette = flow->palette;
  gboolean as_cells = comparison->subject.look.kind == CP_VIEW_DIFFERENCES;
  gboolean weighted =
      comparison->stylings[CP_SIDE_A]->weights || comparison->stylings[CP_SIDE_B]->weights;

  for (guint i = 0; i < G_N_ELEMENTS(titles); i++) {
    CpSide side = i == 2 ? CP_SIDE_B : CP_SIDE_A;
    CpPoint at =
        add_count(flow, as_cells ? 0.8 : 1.5, titles[i], count_edges(comparison, side, i == 0));

    if (as_cells) {
      paint_square(flow, at, i == 0 ? palette->shared : palette->own[side]);
      continue;
    }
    cp_set_edge_style(flow->cr, palette, side, i == 0, flow->em / 6, 1);
    cairo_move_to(flow->cr, at.x - 0.75 * flow->em, at.y);
    cairo_rel_line_to(flow->cr, 1.5 * flow->em, 0);
    cairo_stroke(flow->cr);
  }
  cairo_set_dash(flow->cr, NULL, 0, 0);
  for (CpSide side = 0; side < CP_N_SIDES && as_cells && weighted; side++)
    paint_square(flow,
                 add_entry(flow, 0.8, side == CP_SIDE_A ? _("Heavier in A") : _("Heavier in B")),
                 cp_color_mix(palette->shared, palette->own[side], CP_HEAVIER_TINT));
}

static void
add_marks(Flow *flow, const CpComparison *comparison)
{
  const char *titles[CP_N_MARKS] = {_("Wrong"), _("Pinned"), _("Moved")};
  const CpMatching *matching = comparison->frame->vertices;
  guint n_pairs = cp_matching_count_pairs(matching);
  guint n_alone = matching->n_a + matching->n_b - 2 * n_pairs;

  if (n_alone > 0) {
    CpPoint at = add_count(flow, 0.8, _("No partner"), n_alone);

    paint_dot(flow, at, flow->palette->own[matching->n_a > n_pairs ? CP_SIDE_A : CP_SIDE_B], 1.1);
    paint_dot(flow, at, flow->palette->ground, 0.75);
  }
  for (guint i = 0; i < CP_N_MARKS; i++)
    if (comparison->n_marked[i] > 0)
      cp_marks_paint(flow->cr, flow->palette, 1 << i,
                     add_count(flow, 0.9, titles[i], comparison->n_marked[i]), 0.3 * flow->em);
}

static void
add_categories(Flow *flow, const CpScale *scale)
{
  g_autofree char *title = g_strdup_printf(_("%s:"), cp_scale_get_title(scale));

  flow->end.x = flow->end.x > 0 ? flow->width : 0; /* on a line of their own */
  add_entry(flow, 0, title);
  flow->end.x -= (ENTRY_GAP - SAMPLE_GAP) * flow->em;
  for (guint i = 0; i < scale->n_categories + scale->has_others; i++) {
    gboolean named = i < scale->n_categories;

    paint_dot(flow, add_entry(flow, 0.8, named ? scale->categories[i] : _("Other")),
              cp_scale_get_color(scale, named ? (double)i : NAN), 1);
  }
}

/* A row of dots from the lowest value to the highest. */
static void
add_ramp(Flow *flow, const CpScale *scale, gboolean of_sizes)
{
  double pitch = of_sizes ? 1.1 : 0.82;
  g_autofree char *caption = scale->channel.kind == CP_CHANNEL_CONFIDENCE
                                 ? g_strdup(_("Confidence: 0 to 100%"))
                                 : g_strdup_printf(_("%s: %.4g to %.4g"), cp_scale_get_title(scale),
                                                   scale->low, scale->high);
  CpPoint at = add_entry(flow, RAMP_STEPS * pitch, caption);

  for (guint i = 0; i < RAMP_STEPS; i++) {
    double value = i / (RAMP_STEPS - 1.0);

    paint_dot(flow, (CpPoint){at.x + (value - 0.5) * (RAMP_STEPS - 1) * pitch * flow->em, at.y},
              of_sizes ? flow->palette->shared : cp_scale_get_color(scale, value),
              of_sizes ? 0.8 * cp_scale_get_size(scale, value) : 1);
  }
}

static void
add_scale(Flow *flow, const CpScale *scale, gboolean of_sizes)
{
  if (scale->n_categories > 0 && !of_sizes)
    add_categories(flow, scale);
  else if (scale->n_categories == 0 && scale->values[CP_SIDE_A] && scale->low <= scale->high)
    add_ramp(flow, scale, of_sizes);
}

double
cp_legend_paint(const CpComparison *comparison, cairo_t *cr, const CpPalette *palette,
                const CpFont *font, double width)
{
  const CpLook *look = &comparison->subject.look;
  double pitch = round(LINE_PITCH * font->size);
  cairo_surface_t *nowhere = cairo_image_surface_create(CAIRO_FORMAT_A8, 0, 0);
  cairo_t *target = cr ? cairo_reference(cr) : cairo_create(nowhere);
  g_autoptr(PangoLayout) text =
      cp_text_new(target, font, PANGO_WEIGHT_NORMAL, MAX_CAPTION * font->size);
  Flow flow = {target, palette, text, font->size, width, {0, floor(pitch / 2)}};

  if (comparison->frame)
    add_edges(&flow, comparison);
  if (look->min_weight > 0) {
    g_autofree char *caption = g_strdup_printf(_("Weights under %.4g hidden"), look->min_weight);

    add_entry(&flow, 0, caption);
  }
  if (look->kind != CP_VIEW_DIFFERENCES) {
    if (comparison->frame)
      add_marks(&flow, comparison);
    add_scale(&flow, &comparison->size, TRUE);
    add_scale(&flow, &comparison->color, FALSE);
  }
  cairo_destroy(target);
  cairo_surface_destroy(nowhere);
  return flow.end.y + ceil(pitch / 2);
}
