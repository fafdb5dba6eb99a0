#include "cp-pair-view.h"

#include "cp-differences-view.h"
#include "cp-legend-view.h"
#include "cp-look-popover.h"
#include "cp-signal.h"
#include "cp-style.h"
#include "cp-widgets.h"

#include <math.h>

/* The line between partners stops short of their rings. */
#define LINK_GAP 14

/* A morph shows the graph's own drawing for a moment, then glides. In seconds. */
#define MORPH_REST 0.7
#define MORPH_GLIDE 2.0

struct _CpPairView {
  GtkBox parent_instance;
  CpSession *session;
  CpStage *stage;
  CpViewKind shown_kind;
  guint morph_tick;
  gint64 morph_start;

  CpGraphPane *pane_a;
  CpGraphPane *pane_b;
  CpGraphView *overlay;
  CpDifferencesView *differences;
  CpLegendView *legend;
  GtkDropDown *view_kind; /* in the order of CpViewKind */
  CpLookPopover *look;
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

CpStage *
cp_pair_view_get_stage(CpPairView *self)
{
  return self->stage;
}

CpCanvas *
cp_pair_view_get_canvas(CpPairView *self, CpSide side)
{
  if (self->shown_kind == CP_VIEW_DIFFERENCES)
    return CP_CANVAS(self->differences);
  return CP_CANVAS(self->shown_kind == CP_VIEW_OVERLAY ? self->overlay : get_view(self, side));
}

static CpSide
get_side(CpPairView *self, CpGraphView *view)
{
  return view == get_view(self, CP_SIDE_A) ? CP_SIDE_A : CP_SIDE_B;
}

static void
on_moved(CpPairView *self, CpGraphView *view)
{
  if (cp_stage_get_look(self->stage).linked)
    cp_canvas_copy_camera(CP_CANVAS(get_view(self, CP_OTHER_SIDE(get_side(self, view)))),
                          CP_CANVAS(view));
}

static void
on_kind_chosen(CpPairView *self)
{
  CpLook look = cp_stage_get_look(self->stage);

  look.kind = gtk_drop_down_get_selected(self->view_kind);
  cp_stage_set_look(self->stage, &look);
}

static void
on_look_changed(CpPairView *self)
{
  gtk_drop_down_set_selected(self->view_kind, cp_stage_get_look(self->stage).kind);
  on_moved(self, get_view(self, CP_SIDE_A));
}

static void
on_stage_changed(CpPairView *self)
{
  CpViewKind kind = cp_stage_get_comparison(self->stage)->subject.look.kind;

  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    cp_graph_pane_set_collapsed(cp_pair_view_get_pane(self, side),
                                kind == CP_VIEW_OVERLAY || kind == CP_VIEW_DIFFERENCES);
    if ((kind == CP_VIEW_FOCUS) != (self->shown_kind == CP_VIEW_FOCUS))
      cp_canvas_fit(CP_CANVAS(get_view(self, side)));
  }
  gtk_widget_set_visible(GTK_WIDGET(self->overlay), kind == CP_VIEW_OVERLAY);
  gtk_widget_set_visible(GTK_WIDGET(self->differences), kind == CP_VIEW_DIFFERENCES);
  self->shown_kind = kind;
}

void
cp_pair_view_set_editing(CpPairView *self, gboolean editing)
{
  cp_stage_set_editing(self->stage, editing);
  gtk_widget_set_sensitive(GTK_WIDGET(self->view_kind), !editing);
  for (CpSide side = 0; side < CP_N_SIDES; side++)
    cp_graph_view_set_editing(get_view(self, side), editing);
}

static gboolean
advance_morph(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  CpPairView *self = CP_PAIR_VIEW(widget);
  double seconds =
      (double)(gdk_frame_clock_get_frame_time(clock) - self->morph_start) / G_USEC_PER_SEC;
  double progress = CLAMP((seconds - MORPH_REST) / MORPH_GLIDE, 0, 1);
  CpLook look = cp_stage_get_look(self->stage);

  look.alignment = progress * progress * (3 - 2 * progress);
  if (progress > 0)
    cp_stage_set_look(self->stage, &look);
  if (progress == 1)
    self->morph_tick = 0;
  return progress < 1;
}

void
cp_pair_view_morph(CpPairView *self)
{
  CpLook look = cp_stage_get_look(self->stage);

  look.alignment = 0;
  if (look.kind != CP_VIEW_OVERLAY)
    look.kind = CP_VIEW_SIDE_BY_SIDE;
  cp_stage_set_look(self->stage, &look);
  self->morph_start = g_get_monotonic_time();
  if (!self->morph_tick)
    self->morph_tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), advance_morph, NULL, NULL);
}

static CpPoint
translate(gpointer from, gpointer to, CpPoint at)
{
  gtk_widget_translate_coordinates(from, to, at.x, at.y, &at.x, &at.y);
  return at;
}

/* The vertex of the other graph under a point in one graph's coordinates. */
static guint
pick_across(CpPairView *self, CpSide side, CpPoint at)
{
  CpGraphView *other = get_view(self, CP_OTHER_SIDE(side));

  return cp_graph_view_pick(other, translate(get_view(self, side), other, at));
}

static void
on_carried_out(CpPairView *self, guint vertex, const CpPoint *at, CpGraphView *view)
{
  CpSide side = get_side(self, view);
  guint pair[CP_N_SIDES];

  pair[side] = vertex;
  pair[CP_OTHER_SIDE(side)] = pick_across(self, side, *at);
  if (pair[CP_OTHER_SIDE(side)] == CP_NONE)
    return;
  cp_session_pin(self->session, pair[CP_SIDE_A], pair[CP_SIDE_B]);
  cp_selection_set(cp_session_get_selection(self->session), CP_FOCUS_SELECTED, pair[CP_SIDE_A],
                   pair[CP_SIDE_B]);
}

static gboolean
locate(CpPairView *self, CpSide side, guint vertex, CpPoint *at)
{
  if (!cp_graph_view_locate(get_view(self, side), vertex, at))
    return FALSE;
  *at = translate(get_view(self, side), self, *at);
  return TRUE;
}

/* A vertex on its way to the other graph: a line, and the pin's mark on what it would land on. */
static gboolean
snapshot_pinning(CpPairView *self, GtkSnapshot *snapshot, CpSide side)
{
  const CpPalette *palette = cp_style_get_palette();
  CpPoint from;
  CpPoint to;

  if (!locate(self, side, cp_graph_view_get_carried(get_view(self, side), &to), &from))
    return FALSE;

  guint target = pick_across(self, side, to);
  cairo_t *cr = gtk_snapshot_append_cairo(
      snapshot, &GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(GTK_WIDGET(self)),
                                    gtk_widget_get_height(GTK_WIDGET(self))));
  to = translate(get_view(self, side), self, to);
  if (locate(self, CP_OTHER_SIDE(side), target, &to))
    cp_marks_paint(cr, palette, CP_MARK_PINNED, to, 9);
  cairo_move_to(cr, from.x, from.y);
  cairo_line_to(cr, to.x, to.y);
  cp_set_color(cr, palette->phase[CP_PHASE_GASM], 1);
  cairo_set_line_width(cr, 2);
  cairo_stroke(cr);
  cairo_destroy(cr);
  return TRUE;
}

static void
snapshot_link(CpPairView *self, GtkSnapshot *snapshot)
{
  guint pair[CP_N_SIDES];
  CpPoint a;
  CpPoint b;

  cp_session_get_focus(self->session, CP_FOCUS_SELECTED, pair);
  if (!locate(self, CP_SIDE_A, pair[CP_SIDE_A], &a) ||
      !locate(self, CP_SIDE_B, pair[CP_SIDE_B], &b))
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

static void
cp_pair_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  CpPairView *self = CP_PAIR_VIEW(widget);

  GTK_WIDGET_CLASS(cp_pair_view_parent_class)->snapshot(widget, snapshot);
  if (!snapshot_pinning(self, snapshot, CP_SIDE_A) &&
      !snapshot_pinning(self, snapshot, CP_SIDE_B) && self->shown_kind == CP_VIEW_SIDE_BY_SIDE)
    snapshot_link(self, snapshot);
}

void
cp_pair_view_attach(CpPairView *self, CpSession *session)
{
  self->session = session;
  self->stage = cp_stage_new(session);
  cp_signal_follow(self->stage, "changed", on_stage_changed, self);
  cp_signal_follow(self->stage, "look-changed", on_look_changed, self);
  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    cp_graph_pane_attach(cp_pair_view_get_pane(self, side), self->stage, side);
    cp_signal_follow(get_view(self, side), "moved", on_moved, self);
    cp_signal_follow(get_view(self, side), "carried-out", on_carried_out, self);
  }
  cp_graph_view_attach(self->overlay, self->stage, CP_SIDE_A);
  cp_differences_view_attach(self->differences, self->stage);
  cp_legend_view_attach(self->legend, self->stage);
  cp_look_popover_attach(self->look, self->stage);
}

static void
cp_pair_view_finalize(GObject *object)
{
  g_clear_object(&CP_PAIR_VIEW(object)->stage);
  G_OBJECT_CLASS(cp_pair_view_parent_class)->finalize(object);
}

static void
cp_pair_view_class_init(CpPairViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  widget_class->snapshot = cp_pair_view_snapshot;
  G_OBJECT_CLASS(klass)->finalize = cp_pair_view_finalize;
  g_type_ensure(CP_TYPE_DIFFERENCES_VIEW);
  g_type_ensure(CP_TYPE_GRAPH_PANE);
  g_type_ensure(CP_TYPE_GRAPH_VIEW);
  g_type_ensure(CP_TYPE_LEGEND_VIEW);
  g_type_ensure(CP_TYPE_LOOK_POPOVER);
  gtk_widget_class_set_template_from_resource(widget_class, CP_UI("pair-view"));
  gtk_widget_class_bind_template_child(widget_class, CpPairView, pane_a);
  gtk_widget_class_bind_template_child(widget_class, CpPairView, pane_b);
  gtk_widget_class_bind_template_child(widget_class, CpPairView, legend);
  gtk_widget_class_bind_template_child(widget_class, CpPairView, overlay);
  gtk_widget_class_bind_template_child(widget_class, CpPairView, differences);
  gtk_widget_class_bind_template_child(widget_class, CpPairView, view_kind);
  gtk_widget_class_bind_template_child(widget_class, CpPairView, look);
  gtk_widget_class_bind_template_callback(widget_class, on_kind_chosen);
}

static void
cp_pair_view_init(CpPairView *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
