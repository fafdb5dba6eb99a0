#include "cp-legend.h"

#include "cp-graph-painter.h"

#include <glib/gi18n-lib.h>

#define SAMPLE_LENGTH 20
#define GAP 6

/* Returns where the next entry starts. */
static double
paint_caption(cairo_t *cr, const CpPalette *palette, PangoLayout *text, CpPoint at,
              const char *title, guint count)
{
  g_autofree char *caption = g_strdup_printf(_("%s: %'u"), title, count);

  cp_set_color(cr, palette->ink, 0.85);
  cp_text_show(cr, text, caption, (CpPoint){at.x + GAP, at.y}, 0, 0.5);
  return at.x + cp_text_set(text, caption).x + 3.5 * GAP;
}

void
cp_legend_paint(const CpFrame *frame, cairo_t *cr, const CpPalette *palette, PangoLayout *text,
                CpPoint at)
{
  const char *titles[] = {_("Shared"), _("Only in A"), _("Only in B")};
  guint shared = frame->edges_conserved;
  guint counts[] = {shared, frame->edges->n_a - shared, frame->edges->n_b - shared};
  guint n_pairs = cp_matching_count_pairs(frame->vertices);
  guint n_alone = frame->vertices->n_a + frame->vertices->n_b - 2 * n_pairs;

  for (guint i = 0; i < G_N_ELEMENTS(titles); i++) {
    cp_set_edge_style(cr, palette, i == 2 ? CP_SIDE_B : CP_SIDE_A, i == 0, 2, 1);
    cairo_move_to(cr, at.x, at.y);
    cairo_line_to(cr, at.x + SAMPLE_LENGTH, at.y);
    cairo_stroke(cr);
    at.x = paint_caption(cr, palette, text, (CpPoint){at.x + SAMPLE_LENGTH, at.y}, titles[i],
                         counts[i]);
  }
  if (n_alone > 0) {
    cp_set_edge_style(cr, palette, frame->vertices->n_a > n_pairs ? CP_SIDE_A : CP_SIDE_B, FALSE,
                      1.6, 1);
    cairo_set_dash(cr, NULL, 0, 0);
    cairo_arc(cr, at.x + 5, at.y, 4.5, 0, 2 * G_PI);
    cairo_stroke(cr);
    paint_caption(cr, palette, text, (CpPoint){at.x + 10, at.y}, _("No partner"), n_alone);
  }
}
