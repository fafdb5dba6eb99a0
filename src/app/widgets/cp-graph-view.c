#include "cp-graph-view.h"

#include "cp-graph-painter.h"
#include "cp-signal.h"
#include "cp-style.h"

#include <math.h>

#define MIN_GRABBED_RADIUS 3.0

struct _CpGraphView {
  CpCanvas parent_instance;
  CpStage *stage;
  CpSession *session;
  CpSide side;
  gboolean editing;
  GArray *lit_vertices;
  GArray *lit_edges;
  guint carried; /* the vertex being dragged, or CP_NONE */
  CpPoint carried_to;
};

G_DEFINE_FINAL_TYPE(CpGraphView, cp_graph_view, CP_TYPE_CANVAS)

static guint carried_out_signal;
static guint space_clicked_signal;
static guint vertex_clicked_signal;
static guint edge_clicked_signal;
static guint vertices_linked_signal;

/* A view that is hidden paints nothing. */
static void
refresh(GtkWidget *widget)
{
  CpGraphView *self = CP_GRAPH_VIEW(widget);
  g_autoptr(CpGraphScene) scene = NULL;

  if (gtk_widget_get_mapped(widget) && cp_session_get_graph(self->session, self->side))
    scene = cp_comparison_dup_scene(cp_stage_get_comparison(self->stage), self->side,
                                    cp_style_get_palette(), cp_style_get_font(widget, 0.82));
  cp_canvas_set_picture(CP_CANVAS(self), scene);
}

static gboolean
is_neighbourhood(const CpGraphScene *scene)
{
  return scene->styling->centre_weight > 0;
}

static void
on_inputs_changed(CpGraphView *self)
{
  self->carried = CP_NONE;
  if (self->editing) {
    cp_canvas_retire(CP_CANVAS(self));
  } else {
    cp_canvas_set_picture(CP_CANVAS(self), NULL);
    cp_canvas_fit(CP_CANVAS(self));
  }
  refresh(GTK_WIDGET(self));
}

static void
on_selected(CpGraphView *self)
{
  CpViewport view;
  const CpGraphScene *scene = cp_canvas_get_shown(CP_CANVAS(self), &view);
  guint pair[CP_N_SIDES];

  cp_session_get_focus(self->session, CP_FOCUS_SELECTED, pair);
  if (cp_stage_get_look(self->stage).kind == CP_VIEW_FOCUS)
    cp_canvas_fit(CP_CANVAS(self));
  else if (scene && pair[self->side] != CP_NONE)
    cp_canvas_reveal(CP_CANVAS(self), scene->layout->points[pair[self->side]]);
}

void
cp_graph_view_attach(CpGraphView *self, CpStage *stage, CpSide side)
{
  CpSession *session = cp_stage_get_session(stage);

  self->stage = stage;
  self->session = session;
  self->side = side;
  cp_signal_follow(session, "inputs-changed", on_inputs_changed, self);
  cp_signal_follow(stage, "changed", refresh, self);
  cp_signal_follow(cp_session_get_selection(session), "changed", gtk_widget_queue_draw, self);
  cp_signal_follow(cp_session_get_selection(session), "changed::selected", on_selected, self);
  cp_style_follow(GTK_WIDGET(self), refresh);
}

gboolean
cp_graph_view_locate(CpGraphView *self, guint vertex, CpPoint *at)
{
  CpViewport view;
  const CpGraphScene *scene = cp_canvas_get_shown(CP_CANVAS(self), &view);

  if (!scene || vertex == CP_NONE || cp_graph_scene_get_size(scene, vertex) == 0)
    return FALSE;
  *at = cp_graph_scene_locate(scene, &view, vertex);
  return cp_viewport_shows(&view, *at, 0);
}

guint
cp_graph_view_pick(CpGraphView *self, CpPoint at)
{
  CpViewport view;
  const CpGraphScene *scene = cp_canvas_get_shown(CP_CANVAS(self), &view);

  return scene && cp_viewport_shows(&view, at, 0) ? cp_graph_scene_pick(scene, &view, at) : CP_NONE;
}

guint
cp_graph_view_get_carried(CpGraphView *self, CpPoint *at)
{
  *at = self->carried_to;
  return gtk_widget_contains(GTK_WIDGET(self), at->x, at->y) ? CP_NONE : self->carried;
}

void
cp_graph_view_set_lights(CpGraphView *self, GArray *vertices, GArray *edges)
{
  g_clear_pointer(&self->lit_vertices, g_array_unref);
  g_clear_pointer(&self->lit_edges, g_array_unref);
  self->lit_vertices = vertices ? g_array_ref(vertices) : NULL;
  self->lit_edges = edges ? g_array_ref(edges) : NULL;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void
cp_graph_view_set_editing(CpGraphView *self, gboolean editing)
{
  self->editing = editing;
}

/* Whether a drop would move the carried vertex, rather than link or pin it. */
static gboolean
is_moving(CpGraphView *self, const CpGraphScene *scene, const CpViewport *view)
{
  return !self->editing && cp_viewport_shows(view, self->carried_to, 0) && !is_neighbourhood(scene);
}

/* The vertex as it would be if dropped here; while editing, the edge that would be made. */
static void
paint_carried(CpGraphView *self, const CpGraphScene *scene, cairo_t *cr, const CpViewport *view)
{
  CpGraphScene moved = *scene;

  if (self->editing) {
    CpPoint from = cp_graph_scene_locate(scene, view, self->carried);

    cairo_move_to(cr, from.x, from.y);
    cairo_line_to(cr, self->carried_to.x, self->carried_to.y);
    cp_set_color(cr, scene->palette->ink, 0.8);
    cairo_set_line_width(cr, 2 * cp_font_get_stroke_scale(&scene->font));
    cairo_stroke(cr);
  } else if (is_moving(self, scene, view)) {
    moved.layout = cp_layout_new_moving(scene->layout, self->carried,
                                        cp_viewport_unproject(view, self->carried_to));
    cp_graph_scene_paint_focus(&moved, cr, view, self->carried, FALSE);
    cp_layout_unref(moved.layout);
  }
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
  gboolean has_selected = cp_selection_get(selection, CP_FOCUS_SELECTED, scene->frame, selected) &&
                          !is_neighbourhood(scene);
  gboolean has_hovered = cp_selection_get(selection, CP_FOCUS_HOVERED, scene->frame, hovered) &&
                         self->carried == CP_NONE;
  guint block;
  const CpOrder *group = is_neighbourhood(scene) ? NULL : cp_selection_get_group(selection, &block);

  if (has_selected || group || (self->carried != CP_NONE && is_moving(self, scene, view)))
    gtk_snapshot_append_color(
        snapshot, &(GdkRGBA){ground.red, ground.green, ground.blue, CP_VEIL_OPACITY}, &bounds);
  if (!has_selected && !group && !has_hovered && !self->lit_vertices && !self->lit_edges &&
      self->carried == CP_NONE)
    return;

  cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &bounds);
  if (group)
    cp_graph_scene_paint_group(scene, cr, view, group, block);
  if (has_selected)
    cp_graph_scene_paint_pair(scene, cr, view, selected, TRUE);
  if (has_hovered && hovered[self->side] != selected[self->side])
    cp_graph_scene_paint_pair(scene, cr, view, hovered, FALSE);
  cp_graph_scene_paint_lights(scene, cr, view, self->lit_vertices, self->lit_edges);
  if (self->carried != CP_NONE)
    paint_carried(self, scene, cr, view);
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

/* Where vertices are too small to aim at, a drag pans, unless it starts on the selected one. */
static gboolean
grab(CpCanvas *canvas, CpPoint at)
{
  CpGraphView *self = CP_GRAPH_VIEW(canvas);
  CpViewport view;
  const CpGraphScene *scene = cp_canvas_get_shown(canvas, &view);
  guint vertex = cp_graph_view_pick(self, at);
  guint selected[CP_N_SIDES];

  if (vertex == CP_NONE)
    return FALSE;

  CpPoint centre = cp_graph_scene_locate(scene, &view, vertex);
  double radius = cp_graph_scene_get_radius(scene, &view);
  cp_session_get_focus(self->session, CP_FOCUS_SELECTED, selected);
  if (self->editing || vertex == selected[self->side] ||
      (radius >= MIN_GRABBED_RADIUS && hypot(centre.x - at.x, centre.y - at.y) <=
                                           radius * cp_graph_scene_get_size(scene, vertex) + 2))
    self->carried = vertex;
  return self->carried != CP_NONE;
}

static void
carry(CpCanvas *canvas, CpPoint at, gboolean dropped)
{
  CpGraphView *self = CP_GRAPH_VIEW(canvas);
  CpViewport view;
  const CpGraphScene *scene = cp_canvas_get_shown(canvas, &view);
  guint vertex = self->carried;

  self->carried_to = at;
  gtk_widget_queue_draw(GTK_WIDGET(self));
  if (!dropped)
    return;
  self->carried = CP_NONE;
  if (!scene || vertex == CP_NONE)
    return;

  guint target = self->editing ? cp_graph_view_pick(self, at) : CP_NONE;
  if (!cp_viewport_shows(&view, at, 0))
    g_signal_emit(self, carried_out_signal, 0, vertex, &at);
  else if (target != CP_NONE && target != vertex)
    g_signal_emit(self, vertices_linked_signal, 0, vertex, target);
  else if (!is_neighbourhood(scene))
    cp_stage_move_vertex(self->stage, self->side, vertex, cp_viewport_unproject(&view, at));
}

/* In an overlay, the graph underneath gets what the upper one does not take. */
static void
point(CpCanvas *canvas, CpFocus focus, const CpPoint *at)
{
  CpGraphView *self = CP_GRAPH_VIEW(canvas);
  CpViewport view;
  const CpGraphScene *scene = cp_canvas_get_shown(canvas, &view);

  if (!scene)
    return;
  if (self->editing && at && focus == CP_FOCUS_SELECTED) {
    report_click(self, scene, &view, *at);
    return;
  }

  guint vertex = at ? cp_graph_scene_pick(scene, &view, *at) : CP_NONE;
  if (at && vertex == CP_NONE && scene->other) {
    scene = scene->other;
    vertex = cp_graph_scene_pick(scene, &view, *at);
  }
  cp_selection_set_vertex(cp_session_get_selection(self->session), focus, scene->side, vertex);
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
  carried_out_signal = g_signal_new("carried-out", CP_TYPE_GRAPH_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                    NULL, NULL, G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_POINTER);
  space_clicked_signal = add_signal("space-clicked", 1, G_TYPE_POINTER);
  vertex_clicked_signal = add_signal("vertex-clicked", 1, G_TYPE_UINT);
  edge_clicked_signal = add_signal("edge-clicked", 1, G_TYPE_UINT);
  vertices_linked_signal = add_signal("vertices-linked", 2, G_TYPE_UINT);
}

static void
cp_graph_view_init(CpGraphView *self)
{
  self->carried = CP_NONE;
}
