#include "cp-pair-view.h"

#include "cp-legend.h"
#include "cp-signal.h"
#include "cp-style.h"
#include "cp-widgets.h"

#include <math.h>

/* The line between partners stops short of their rings. */
#define LINK_GAP 14

struct _CpPairView {
  GtkBox parent_instance;
  CpSession *session;
  gboolean was_aligned; /* before editing */

  CpGraphPane *pane_a;
  CpGraphPane *pane_b;
  GtkDrawingArea *legend;
  GtkCheckButton *aligned;
};

G_DEFINE_FINAL_TYPE(CpPairView, cp_pair_view, GTK_TYPE_BOX)

CpGraphPane *
cp_pair_view_get_pane(CpPairView *self, CpSide side)
{
  return side == CP_SIDE_A ? self->pane_a : self->pane_b;
}

static CpGraphView *
get_view(CpPairView *self, CpSide side)
{
  return cp_graph_pane_get_view(cp_pair_view_get_pane(self, side));
}

/* Aligned drawings pan and zoom as one. */
static void
on_moved(CpPairView *self, CpGraphView *view)
{
  CpGraphView *other = get_view(self, view == get_view(self, CP_SIDE_A) ? CP_SIDE_B : CP_SIDE_A);

  if (gtk_check_button_get_active(self->aligned))
    cp_canvas_copy_camera(CP_CANVAS(other), CP_CANVAS(view));
}

static void
on_aligned_toggled(CpPairView *self)
{
  for (CpSide side = 0; side < CP_N_SIDES; side++)
    cp_graph_view_set_aligned(get_view(self, side), gtk_check_button_get_active(self->aligned));
  on_moved(self, get_view(self, CP_SIDE_A));
}

void
cp_pair_view_set_editing(CpPairView *self, gboolean editing)
{
  if (editing)
    self->was_aligned = gtk_check_button_get_active(self->aligned);
  gtk_check_button_set_active(self->aligned, !editing && self->was_aligned);
  gtk_widget_set_sensitive(GTK_WIDGET(self->aligned), !editing);
  for (CpSide side = 0; side < CP_N_SIDES; side++)
    cp_graph_view_set_editing(get_view(self, side), editing);
}

static void
draw_legend(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  CpPairView *self = data;
  const CpFrame *frame = cp_session_get_matched_frame(self->session);
  const CpPalette *palette = cp_style_get_palette();
  CpFont font = cp_style_get_font(GTK_WIDGET(area), 0.85);
  g_autoptr(PangoLayout) text = cp_text_new(cr, &font, PANGO_WEIGHT_NORMAL, width);

  if (frame)
    cp_legend_paint(frame, cr, palette, text, (CpPoint){0, floor(height / 2.0)});
}

static gboolean
locate_selected(CpPairView *self, CpSide side, CpPoint *at)
{
  guint pair[CP_N_SIDES];

  cp_session_get_focus(self->session, CP_FOCUS_SELECTED, pair);
  return cp_graph_view_locate(get_view(self, side), pair[side], at) &&
         gtk_widget_translate_coordinates(GTK_WIDGET(get_view(self, side)), GTK_WIDGET(self), at->x,
                                          at->y, &at->x, &at->y);
}

static void
cp_pair_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  CpPoint a;
  CpPoint b;

  GTK_WIDGET_CLASS(cp_pair_view_parent_class)->snapshot(widget, snapshot);
  if (!locate_selected(CP_PAIR_VIEW(widget), CP_SIDE_A, &a) ||
      !locate_selected(CP_PAIR_VIEW(widget), CP_SIDE_B, &b))
    return;

  double rise = MIN((b.x - a.x) / 5, 70);
  double gap = LINK_GAP * G_SQRT2 / 2;
  cairo_t *cr = gtk_snapshot_append_cairo(
      snapshot, &GRAPHENE_RECT_INIT(a.x, MIN(a.y, b.y) - rise - gap, b.x - a.x,
                                    fabs(b.y - a.y) + rise + gap));
  cairo_move_to(cr, a.x + gap, a.y - gap);
  cairo_curve_to(cr, a.x + 1.5 * rise, a.y - rise, b.x - 1.5 * rise, b.y - rise, b.x - gap,
                 b.y - gap);
  cp_set_color(cr, cp_style_get_palette()->phase[CP_PHASE_GASM], 0.8);
  cairo_set_line_width(cr, 1.5);
  cairo_stroke(cr);
  cairo_destroy(cr);
}

void
cp_pair_view_attach(CpPairView *self, CpSession *session)
{
  self->session = session;
  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    cp_graph_pane_attach(cp_pair_view_get_pane(self, side), session, side);
    cp_signal_follow(get_view(self, side), "moved", on_moved, self);
  }
  gtk_drawing_area_set_draw_func(self->legend, draw_legend, self, NULL);
  cp_signal_follow(session, "drawing-changed", gtk_widget_queue_draw, self->legend);
  cp_style_follow(GTK_WIDGET(self->legend), gtk_widget_queue_draw);
}

static void
cp_pair_view_class_init(CpPairViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  widget_class->snapshot = cp_pair_view_snapshot;
  g_type_ensure(CP_TYPE_GRAPH_PANE);
  gtk_widget_class_set_template_from_resource(widget_class, CP_UI("pair-view"));
  gtk_widget_class_bind_template_child(widget_class, CpPairView, pane_a);
  gtk_widget_class_bind_template_child(widget_class, CpPairView, pane_b);
  gtk_widget_class_bind_template_child(widget_class, CpPairView, legend);
  gtk_widget_class_bind_template_child(widget_class, CpPairView, aligned);
  gtk_widget_class_bind_template_callback(widget_class, on_aligned_toggled);
}

static void
cp_pair_view_init(CpPairView *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
