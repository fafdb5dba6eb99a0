#include "cp-graph-view.h"

#include "cp-graph-painter.h"
#include "cp-signal.h"
#include "cp-style.h"

struct _CpGraphView {
  CpCanvas parent_instance;
  CpSession *session;
  CpSide side;
  gboolean aligned;
};

G_DEFINE_FINAL_TYPE(CpGraphView, cp_graph_view, CP_TYPE_CANVAS)

static void
refresh(GtkWidget *widget)
{
  CpGraphView *self = CP_GRAPH_VIEW(widget);
  CpGraph *graph = cp_session_get_graph(self->session, self->side);

  if (!graph)
    return;

  g_autoptr(CpLayout) layout = cp_session_dup_layout(self->session, self->side, self->aligned);
  cp_canvas_set_picture(CP_CANVAS(self),
                        &(CpGraphScene){graph, layout, cp_session_get_matched_frame(self->session),
                                        self->side, cp_style_get_palette(),
                                        cp_style_get_font(widget, 0.82)});
}

static void
on_inputs_changed(CpCanvas *canvas)
{
  cp_canvas_set_picture(canvas, NULL);
  cp_canvas_fit(canvas);
}

static void
on_selected(CpGraphView *self)
{
  CpViewport view;
  const CpGraphScene *scene = cp_canvas_get_shown(CP_CANVAS(self), &view);
  guint pair[CP_N_SIDES];

  cp_session_get_focus(self->session, CP_FOCUS_SELECTED, pair);
  if (scene && pair[self->side] != CP_NONE)
    cp_canvas_reveal(CP_CANVAS(self), scene->layout->points[pair[self->side]]);
}

void
cp_graph_view_attach(CpGraphView *self, CpSession *session, CpSide side)
{
  self->session = session;
  self->side = side;
  cp_signal_follow(session, "inputs-changed", on_inputs_changed, self);
  cp_signal_follow(session, "drawing-changed", refresh, self);
  cp_signal_follow(cp_session_get_selection(session), "changed", gtk_widget_queue_draw, self);
  cp_signal_follow(cp_session_get_selection(session), "changed::selected", on_selected, self);
  cp_style_follow(GTK_WIDGET(self), refresh);
}

void
cp_graph_view_set_aligned(CpGraphView *self, gboolean aligned)
{
  self->aligned = aligned;
  refresh(GTK_WIDGET(self));
}

gboolean
cp_graph_view_locate(CpGraphView *self, guint vertex, CpPoint *at)
{
  CpViewport view;
  const CpGraphScene *scene = cp_canvas_get_shown(CP_CANVAS(self), &view);

  if (!scene || vertex == CP_NONE)
    return FALSE;
  *at = cp_viewport_project(&view, scene->layout->points[vertex]);
  return cp_viewport_shows(&view, *at, 0);
}

static void
overlay(CpCanvas *canvas, gconstpointer picture, GtkSnapshot *snapshot, const CpViewport *view)
{
  CpGraphView *self = CP_GRAPH_VIEW(canvas);
  const CpGraphScene *scene = picture;
  CpSelection *selection = cp_session_get_selection(self->session);
  graphene_rect_t bounds = GRAPHENE_RECT_INIT(0, 0, view->area.width, view->area.height);
  CpColor ground = scene->palette->ground;
  guint selected[CP_N_SIDES];
  guint hovered[CP_N_SIDES];

  if (cp_selection_get(selection, CP_FOCUS_SELECTED, scene->frame, selected))
    gtk_snapshot_append_color(snapshot, &(GdkRGBA){ground.red, ground.green, ground.blue, 0.68F},
                              &bounds);
  cp_selection_get(selection, CP_FOCUS_HOVERED, scene->frame, hovered);
  if (selected[self->side] == CP_NONE && hovered[self->side] == CP_NONE)
    return;

  cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &bounds);
  if (selected[self->side] != CP_NONE)
    cp_graph_scene_paint_focus(scene, cr, view, selected[self->side], TRUE);
  if (hovered[self->side] != CP_NONE && hovered[self->side] != selected[self->side])
    cp_graph_scene_paint_focus(scene, cr, view, hovered[self->side], FALSE);
  cairo_destroy(cr);
}

static void
point(CpCanvas *canvas, CpFocus focus, const CpPoint *at)
{
  CpGraphView *self = CP_GRAPH_VIEW(canvas);
  CpViewport view;
  const CpGraphScene *scene = cp_canvas_get_shown(canvas, &view);

  if (scene)
    cp_selection_set_vertex(cp_session_get_selection(self->session), focus, self->side,
                            at ? cp_graph_scene_pick(scene, &view, *at) : CP_NONE);
}

static void
paint(gconstpointer picture, cairo_t *cr, const CpViewport *view, GCancellable *cancellable)
{
  cp_graph_scene_paint(picture, cr, view);
}

static void
cp_graph_view_class_init(CpGraphViewClass *klass)
{
  CpCanvasClass *canvas_class = CP_CANVAS_CLASS(klass);

  canvas_class->copy_picture = (CpPictureCopyFunc)cp_graph_scene_copy;
  canvas_class->free_picture = (GDestroyNotify)cp_graph_scene_free;
  canvas_class->fit = (CpPictureFitFunc)cp_graph_scene_fit;
  canvas_class->paint = paint;
  canvas_class->overlay = overlay;
  canvas_class->point = point;
}

static void
cp_graph_view_init(CpGraphView *self)
{
  self->aligned = TRUE;
}
