#include "cp-graph-view.h"

#include "cp-graph-painter.h"
#include "cp-signal.h"
#include "cp-style.h"

struct _CpGraphView {
  CpCanvas parent_instance;
  CpSession *session;
  CpSide side;
  gboolean aligned;
  gboolean editing;
  GArray *lit_vertices;
  GArray *lit_edges;
  guint carried; /* the vertex being dragged, or CP_NONE */
  CpPoint carried_to;
};

G_DEFINE_FINAL_TYPE(CpGraphView, cp_graph_view, CP_TYPE_CANVAS)

static guint space_clicked_signal;
static guint vertex_clicked_signal;
static guint edge_clicked_signal;
static guint vertices_linked_signal;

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
  if (CP_GRAPH_VIEW(canvas)->editing) {
    cp_canvas_retire(canvas);
  } else {
    cp_canvas_set_picture(canvas, NULL);
    cp_canvas_fit(canvas);
  }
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
  cp_signal_follow(self, "font-changed", refresh, self);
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

const CpLayout *
cp_graph_view_get_layout(CpGraphView *self)
{
  CpViewport view;
  const CpGraphScene *scene = cp_canvas_get_shown(CP_CANVAS(self), &view);

  return scene ? scene->layout : NULL;
}

void
cp_graph_view_set_lights(CpGraphView *self, GArray *vertices, GArray *edges)
{
  g_autoptr(GArray) old_vertices = self->lit_vertices;
  g_autoptr(GArray) old_edges = self->lit_edges;

  self->lit_vertices = vertices ? g_array_ref(vertices) : NULL;
  self->lit_edges = edges ? g_array_ref(edges) : NULL;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void
cp_graph_view_set_editing(CpGraphView *self, gboolean editing)
{
  self->editing = editing;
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
  if (selected[self->side] == CP_NONE && hovered[self->side] == CP_NONE && !self->lit_vertices &&
      !self->lit_edges && self->carried == CP_NONE)
    return;

  cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &bounds);
  if (selected[self->side] != CP_NONE)
    cp_graph_scene_paint_focus(scene, cr, view, selected[self->side], TRUE);
  if (hovered[self->side] != CP_NONE && hovered[self->side] != selected[self->side])
    cp_graph_scene_paint_focus(scene, cr, view, hovered[self->side], FALSE);
  cp_graph_scene_paint_lights(scene, cr, view, self->lit_vertices, self->lit_edges);
  if (self->carried < scene->graph->n_vertices) {
    CpPoint from = cp_viewport_project(view, scene->layout->points[self->carried]);

    cairo_move_to(cr, from.x, from.y);
    cairo_line_to(cr, self->carried_to.x, self->carried_to.y);
    cp_set_color(cr, scene->palette->ink, 0.8);
    cairo_set_line_width(cr, 2);
    cairo_stroke(cr);
  }
  cairo_destroy(cr);
}

static void
report_click(CpGraphView *self, const CpGraphScene *scene, const CpViewport *view, CpPoint at)
{
  guint vertex = cp_graph_scene_pick(scene, view, at);
  guint edge = cp_graph_scene_pick_edge(scene, view, at);
  CpPoint place = cp_viewport_unproject(view, at);

  if (vertex != CP_NONE)
    g_signal_emit(self, vertex_clicked_signal, 0, vertex);
  else if (edge != CP_NONE)
    g_signal_emit(self, edge_clicked_signal, 0, edge);
  else
    g_signal_emit(self, space_clicked_signal, 0, &place);
}

static gboolean
grab(CpCanvas *canvas, CpPoint at)
{
  CpGraphView *self = CP_GRAPH_VIEW(canvas);
  CpViewport view;
  const CpGraphScene *scene = cp_canvas_get_shown(canvas, &view);

  self->carried = scene && self->editing ? cp_graph_scene_pick(scene, &view, at) : CP_NONE;
  return self->carried != CP_NONE;
}

static void
carry(CpCanvas *canvas, CpPoint at, gboolean dropped)
{
  CpGraphView *self = CP_GRAPH_VIEW(canvas);
  CpViewport view;
  const CpGraphScene *scene = cp_canvas_get_shown(canvas, &view);
  guint from = self->carried;

  self->carried_to = at;
  gtk_widget_queue_draw(GTK_WIDGET(self));
  if (!dropped)
    return;

  guint to = scene ? cp_graph_scene_pick(scene, &view, at) : CP_NONE;
  self->carried = CP_NONE;
  if (to != CP_NONE && to != from)
    g_signal_emit(self, vertices_linked_signal, 0, from, to);
}

static void
point(CpCanvas *canvas, CpFocus focus, const CpPoint *at)
{
  CpGraphView *self = CP_GRAPH_VIEW(canvas);
  CpViewport view;
  const CpGraphScene *scene = cp_canvas_get_shown(canvas, &view);

  if (scene && self->editing && focus == CP_FOCUS_SELECTED)
    report_click(self, scene, &view, *at);
  else if (scene)
    cp_selection_set_vertex(cp_session_get_selection(self->session), focus, self->side,
                            at ? cp_graph_scene_pick(scene, &view, *at) : CP_NONE);
}

static void
paint(gconstpointer picture, cairo_t *cr, const CpViewport *view, GCancellable *cancellable)
{
  cp_graph_scene_paint(picture, cr, view);
}

static void
cp_graph_view_finalize(GObject *object)
{
  CpGraphView *self = CP_GRAPH_VIEW(object);

  g_clear_pointer(&self->lit_vertices, g_array_unref);
  g_clear_pointer(&self->lit_edges, g_array_unref);
  G_OBJECT_CLASS(cp_graph_view_parent_class)->finalize(object);
}

/* With one or two arguments of a type. */
static guint
add_signal(const char *name, guint n_arguments, GType type)
{
  return g_signal_new(name, CP_TYPE_GRAPH_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                      n_arguments, type, type);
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
  canvas_class->grab = grab;
  canvas_class->carry = carry;
  G_OBJECT_CLASS(klass)->finalize = cp_graph_view_finalize;
  space_clicked_signal = add_signal("space-clicked", 1, G_TYPE_POINTER);
  vertex_clicked_signal = add_signal("vertex-clicked", 1, G_TYPE_UINT);
  edge_clicked_signal = add_signal("edge-clicked", 1, G_TYPE_UINT);
  vertices_linked_signal = add_signal("vertices-linked", 2, G_TYPE_UINT);
}

static void
cp_graph_view_init(CpGraphView *self)
{
  self->aligned = TRUE;
  self->carried = CP_NONE;
}
