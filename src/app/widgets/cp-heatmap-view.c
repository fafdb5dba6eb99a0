#include "cp-heatmap-view.h"

#include "cp-signal.h"
#include "cp-style.h"

#define FONT_SCALE 0.72
/* Stepping to a group zooms until its cells are this wide, if it then fits. */
#define GROUP_CELL 14.0

struct _CpHeatmapView {
  CpCanvas parent_instance;
  CpSession *session;
  int mode;
  CpOrderKind order_kind;
  CpHeatmapOrder *order;
  CpHeatmap *table;
  GArray *lights;

  /* The axes as last drawn. Reusing the node spares them a redraw on every hover. */
  GskRenderNode *axes;
  CpHeatmap *axes_heatmap;
  CpViewport axes_view;
};

G_DEFINE_FINAL_TYPE(CpHeatmapView, cp_heatmap_view, CP_TYPE_CANVAS)

static guint table_clicked_signal;
static guint cell_clicked_signal;

static void
refresh(GtkWidget *widget)
{
  CpHeatmapView *self = CP_HEATMAP_VIEW(widget);
  CpFrame *frame = cp_session_get_frame(self->session);

  cp_heatmap_order_update(self->order, self->order_kind);
  if (self->table) {
    self->table->palette = cp_style_get_palette();
    self->table->font = cp_style_get_font(widget, FONT_SCALE);
    cp_canvas_set_picture(CP_CANVAS(self), self->table);
    return;
  }
  if (!frame) {
    g_clear_pointer(&self->axes_heatmap, cp_heatmap_free);
    cp_canvas_set_picture(CP_CANVAS(self), NULL);
    return;
  }

  CpHeatMode mode = cp_heat_mode_choose(self->mode, frame);
  cp_timeline_set_wants_regrets(cp_session_get_timeline(self->session), mode == CP_HEAT_REGRET);
  if (mode == CP_HEAT_REGRET && !frame->assignment)
    return; /* the regrets are on their way */

  CpHeatmap heatmap = {
      {cp_session_get_graph(self->session, CP_SIDE_A),
       cp_session_get_graph(self->session, CP_SIDE_B)},
      frame,
      cp_heatmap_order_get(self->order),
      mode,
      cp_style_get_palette(),
      cp_style_get_font(widget, FONT_SCALE),
  };
  cp_canvas_set_picture(CP_CANVAS(self), &heatmap);
}

static void
on_selected(CpHeatmapView *self)
{
  const CpOrder *order = cp_heatmap_order_get(self->order);
  guint pair[CP_N_SIDES];

  cp_session_get_focus(self->session, CP_FOCUS_SELECTED, pair);
  if (order && pair[CP_SIDE_A] != CP_NONE && pair[CP_SIDE_B] != CP_NONE)
    cp_canvas_reveal(CP_CANVAS(self), (CpPoint){order->place_of[CP_SIDE_B][pair[CP_SIDE_B]] + 0.5,
                                                order->place_of[CP_SIDE_A][pair[CP_SIDE_A]] + 0.5});
}

void
cp_heatmap_view_attach(CpHeatmapView *self, CpSession *session)
{
  self->session = session;
  self->order = cp_heatmap_order_new(session);
  cp_signal_follow(self->order, "found", refresh, self);
  cp_signal_follow(session, "inputs-changed", cp_canvas_fit, self);
  cp_signal_follow(cp_session_get_timeline(session), "frame-changed", refresh, self);
  cp_signal_follow(cp_session_get_selection(session), "changed", gtk_widget_queue_draw, self);
  cp_signal_follow(cp_session_get_selection(session), "changed::selected", on_selected, self);
  cp_style_follow(GTK_WIDGET(self), refresh);
}

void
cp_heatmap_view_configure(CpHeatmapView *self, int mode, CpOrderKind order)
{
  self->mode = mode;
  self->order_kind = order;
  refresh(GTK_WIDGET(self));
}

void
cp_heatmap_view_fill_figure(CpHeatmapView *self, CpFigure *figure)
{
  guint block;

  figure->heat_mode = self->mode;
  figure->order = self->order_kind;
  figure->group =
      cp_selection_get_group(cp_session_get_selection(self->session), &block) ? block + 1 : 0;
  figure->heat_camera = cp_canvas_get_camera(CP_CANVAS(self));
}

CpHeatmapOrder *
cp_heatmap_view_get_order(CpHeatmapView *self)
{
  return self->order;
}

static void
show_block(CpCanvas *canvas, const CpBlock *block)
{
  CpPoint size = {block->count[CP_SIDE_B], block->count[CP_SIDE_A]};
  CpPoint middle = {block->first[CP_SIDE_B] + size.x / 2, block->first[CP_SIDE_A] + size.y / 2};
  CpViewport view;

  if (!cp_canvas_get_shown(canvas, &view))
    return;

  double fitting = 0.8 * MIN(view.area.width / (size.x * view.scale.x),
                             view.area.height / (size.y * view.scale.y));
  cp_canvas_zoom(canvas, MIN(fitting, fmax(GROUP_CELL / MIN(view.scale.x, view.scale.y), 1)));
  cp_canvas_get_shown(canvas, &view);
  cp_canvas_pan(canvas, (view.centre.x - middle.x) * view.scale.x,
                (view.centre.y - middle.y) * view.scale.y);
}

void
cp_heatmap_view_step_group(CpHeatmapView *self, int steps)
{
  CpSelection *selection = cp_session_get_selection(self->session);
  CpOrder *order = cp_heatmap_order_get(self->order);
  gint64 n_blocks = order && !self->table ? order->n_blocks : 0;
  guint block;

  if (n_blocks == 0)
    return;

  gint64 from = cp_selection_get_group(selection, &block) ? (gint64)block : -(steps > 0);
  block = ((from + steps) % n_blocks + n_blocks) % n_blocks;
  cp_selection_set_group(selection, order, block);
  show_block(CP_CANVAS(self), &order->blocks[block]);
}

static CpGraph *
name_axis(const char *const *labels, guint length)
{
  CpGraph *axis = cp_graph_new("", length, FALSE, NULL, 0);

  for (guint i = 0; i < length; i++)
    cp_graph_name_vertex(axis, i, axis->ids[i], labels[i]);
  return axis;
}

void
cp_heatmap_view_show_table(CpHeatmapView *self, CpMatrix *matrix, const char *const *rows,
                           const char *const *columns)
{
  if (!self->table != !matrix)
    cp_canvas_fit(CP_CANVAS(self));
  g_clear_pointer(&self->table, cp_heatmap_free);
  if (matrix) {
    CpHeatmap table = {{name_axis(rows, matrix->rows), name_axis(columns, matrix->columns)},
                       cp_frame_new_for_matrix(matrix),
                       .mode = CP_HEAT_RAW};

    table.order = cp_order_new(table.graphs[CP_SIDE_A], table.graphs[CP_SIDE_B], NULL);
    for (gsize i = 0; i < matrix->rows; i++)
      for (gsize j = 0; j < matrix->columns; j++)
        table.peak = MAX(table.peak, cp_matrix_get(matrix, i, j));
    self->table = g_memdup2(&table, sizeof table);
  }
  refresh(GTK_WIDGET(self));
}

void
cp_heatmap_view_set_lights(CpHeatmapView *self, GArray *cells)
{
  g_clear_pointer(&self->lights, g_array_unref);
  self->lights = cells ? g_array_ref(cells) : NULL;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* A table stays in view for a moment after it has been withdrawn. */
static gboolean
is_table(const CpHeatmap *heatmap)
{
  return !heatmap->frame->edges;
}

static void
update_axes(CpHeatmapView *self, const CpHeatmap *heatmap, const CpViewport *view)
{
  const CpHeatmap *old = self->axes_heatmap;
  const cairo_rectangle_t *area = &view->area;

  if (old && old->order == heatmap->order && old->mode == heatmap->mode &&
      old->frame->regret_order == heatmap->frame->regret_order &&
      old->palette == heatmap->palette && old->font.size == heatmap->font.size &&
      cp_viewport_equal(view, &self->axes_view))
    return;
  g_clear_pointer(&self->axes_heatmap, cp_heatmap_free);
  g_clear_pointer(&self->axes, gsk_render_node_unref);
  self->axes_heatmap = cp_heatmap_copy(heatmap);
  self->axes_view = *view;
  self->axes = gsk_cairo_node_new(
      &GRAPHENE_RECT_INIT(0, 0, 2 * area->x + area->width, 2 * area->y + area->height));

  cairo_t *cr = gsk_cairo_node_get_draw_context(self->axes);
  cp_heatmap_paint_axes(heatmap, cr, view);
  cairo_destroy(cr);
}

static void
overlay(CpCanvas *canvas, gconstpointer picture, GtkSnapshot *snapshot, const CpViewport *view)
{
  CpHeatmapView *self = CP_HEATMAP_VIEW(canvas);
  const CpHeatmap *heatmap = picture;
  const cairo_rectangle_t *area = &view->area;
  CpSelection *selection = cp_session_get_selection(self->session);
  guint pair[CP_N_SIDES];
  guint block;

  update_axes(self, heatmap, view);
  gtk_snapshot_append_node(snapshot, self->axes);

  cairo_t *cr = gtk_snapshot_append_cairo(
      snapshot, &GRAPHENE_RECT_INIT(area->x, area->y, area->width, area->height));
  if (self->lights)
    cp_heatmap_paint_lights(heatmap, cr, view, self->lights);
  if (cp_selection_get_group(selection, &block) == heatmap->order)
    cp_heatmap_paint_block(heatmap, cr, view, block);
  for (CpFocus focus = 0; focus < CP_N_FOCUSES && !is_table(heatmap); focus++)
    if (cp_selection_get(selection, focus, heatmap->frame, pair))
      cp_heatmap_paint_focus(heatmap, cr, view, pair, focus == CP_FOCUS_SELECTED ? 1 : 0.7);
  cairo_destroy(cr);
}

/* A click in a block selects its group, and a second one a cell of it. Returns whether it did. */
static gboolean
select_group(CpHeatmapView *self, CpOrder *order, const guint pair[CP_N_SIDES])
{
  CpSelection *selection = cp_session_get_selection(self->session);
  guint block = cp_order_find_block(order, CP_SIDE_A, pair[CP_SIDE_A]);
  guint selected;

  cp_selection_get_group(selection, &selected);
  if (order != cp_heatmap_order_get(self->order) || block == CP_NONE || block == selected ||
      block != cp_order_find_block(order, CP_SIDE_B, pair[CP_SIDE_B]))
    return FALSE;
  cp_selection_set_group(selection, order, block);
  return TRUE;
}

static void
point(CpCanvas *canvas, CpFocus focus, const CpPoint *at)
{
  CpViewport view;
  const CpHeatmap *heatmap = cp_canvas_get_shown(canvas, &view);
  guint pair[CP_N_SIDES] = {CP_NONE, CP_NONE};

  if (!heatmap)
    return;
  if (at)
    cp_heatmap_pick(heatmap, &view, *at, pair);
  if (focus == CP_FOCUS_SELECTED && select_group(CP_HEATMAP_VIEW(canvas), heatmap->order, pair))
    return;
  if (!is_table(heatmap))
    cp_selection_set(cp_session_get_selection(CP_HEATMAP_VIEW(canvas)->session), focus,
                     pair[CP_SIDE_A], pair[CP_SIDE_B]);
  else if (focus == CP_FOCUS_SELECTED)
    g_signal_emit(canvas, table_clicked_signal, 0, pair[CP_SIDE_A], pair[CP_SIDE_B]);
  if (!is_table(heatmap) && focus == CP_FOCUS_SELECTED && pair[CP_SIDE_A] != CP_NONE)
    g_signal_emit(canvas, cell_clicked_signal, 0);
}

static void
paint(gconstpointer picture, cairo_t *cr, const CpViewport *view, GCancellable *cancellable)
{
  cp_heatmap_paint_cells(picture, cr, view, cancellable);
}

static void
cp_heatmap_view_dispose(GObject *object)
{
  g_clear_object(&CP_HEATMAP_VIEW(object)->order);
  G_OBJECT_CLASS(cp_heatmap_view_parent_class)->dispose(object);
}

static void
cp_heatmap_view_finalize(GObject *object)
{
  CpHeatmapView *self = CP_HEATMAP_VIEW(object);

  g_clear_pointer(&self->table, cp_heatmap_free);
  g_clear_pointer(&self->lights, g_array_unref);
  g_clear_pointer(&self->axes, gsk_render_node_unref);
  g_clear_pointer(&self->axes_heatmap, cp_heatmap_free);
  G_OBJECT_CLASS(cp_heatmap_view_parent_class)->finalize(object);
}

static void
cp_heatmap_view_class_init(CpHeatmapViewClass *klass)
{
  CpCanvasClass *canvas_class = CP_CANVAS_CLASS(klass);

  G_OBJECT_CLASS(klass)->dispose = cp_heatmap_view_dispose;
  G_OBJECT_CLASS(klass)->finalize = cp_heatmap_view_finalize;
  canvas_class->copy_picture = (CpPictureCopyFunc)cp_heatmap_copy;
  canvas_class->free_picture = (GDestroyNotify)cp_heatmap_free;
  canvas_class->fit = (CpPictureFitFunc)cp_heatmap_fit;
  canvas_class->paint = paint;
  canvas_class->overlay = overlay;
  canvas_class->point = point;
  canvas_class->confined = TRUE;
  cell_clicked_signal = cp_signal_new("cell-clicked", klass);
  table_clicked_signal = g_signal_new("table-clicked", CP_TYPE_HEATMAP_VIEW, G_SIGNAL_RUN_LAST, 0,
                                      NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_UINT);
}

static void
cp_heatmap_view_init(CpHeatmapView *self)
{
}
