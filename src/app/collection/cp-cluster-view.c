#include "cp-cluster-view.h"

#include "cp-cluster-map.h"
#include "cp-signal.h"
#include "cp-style.h"

#include <math.h>

#define FONT_SCALE 0.8
#define NO_CELL ((CpCell){CP_NONE, CP_NONE})

struct _CpClusterView {
  CpCanvas parent_instance;
  CpCatalogue *catalogue;
  const CpDendrogram *dendrogram; /* only ever compared */
  CpCell cell;

  /* The axes and groups as last drawn. Reusing the node spares them a redraw on every hover. */
  GskRenderNode *surround;
  CpClusterMap surround_map;
  CpViewport surround_view;
};

G_DEFINE_FINAL_TYPE(CpClusterView, cp_cluster_view, CP_TYPE_CANVAS)

static guint cell_changed_signal;

static void
set_cell(CpClusterView *self, CpCell cell)
{
  if (cell.row == self->cell.row && cell.column == self->cell.column)
    return;
  self->cell = cell;
  gtk_widget_queue_draw(GTK_WIDGET(self));
  g_signal_emit(self, cell_changed_signal, 0);
}

gboolean
cp_cluster_view_get_cell(CpClusterView *self, CpCell *cell)
{
  *cell = self->cell;
  return cell->row != CP_NONE;
}

static void
redraw(CpClusterView *self)
{
  g_clear_pointer(&self->surround, gsk_render_node_unref);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void
refresh(GtkWidget *widget)
{
  CpClusterView *self = CP_CLUSTER_VIEW(widget);
  CpClusterMap map = {cp_catalogue_get_dendrogram(self->catalogue), cp_style_get_palette(),
                      cp_style_get_font(widget, FONT_SCALE)};

  cp_canvas_set_picture(CP_CANVAS(self), map.dendrogram ? &map : NULL);
}

static void
on_changed(CpClusterView *self)
{
  if (self->dendrogram == cp_catalogue_get_dendrogram(self->catalogue))
    return;
  self->dendrogram = cp_catalogue_get_dendrogram(self->catalogue);
  set_cell(self, NO_CELL);
  refresh(GTK_WIDGET(self));
  cp_canvas_fit(CP_CANVAS(self));
}

void
cp_cluster_view_attach(CpClusterView *self, CpCatalogue *catalogue)
{
  self->catalogue = catalogue;
  cp_signal_follow(catalogue, "changed", on_changed, self);
  cp_signal_follow(catalogue, "cut-changed", redraw, self);
  cp_style_follow(GTK_WIDGET(self), refresh);
}

static void
update_surround(CpClusterView *self, const CpClusterMap *map, const CpViewport *view)
{
  GtkWidget *widget = GTK_WIDGET(self);

  if (self->surround && self->surround_map.palette == map->palette &&
      self->surround_map.font.size == map->font.size &&
      cp_viewport_equal(view, &self->surround_view))
    return;
  g_clear_pointer(&self->surround, gsk_render_node_unref);
  self->surround_map = *map;
  self->surround_view = *view;
  self->surround = gsk_cairo_node_new(
      &GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget)));

  cairo_t *cr = gsk_cairo_node_get_draw_context(self->surround);
  cp_cluster_map_paint_axes(map, cr, view);
  cp_cluster_map_paint_groups(map, cr, view, cp_catalogue_get_groups(self->catalogue));
  cairo_destroy(cr);
}

static void
overlay(CpCanvas *canvas, gconstpointer picture, GtkSnapshot *snapshot, const CpViewport *view)
{
  CpClusterView *self = CP_CLUSTER_VIEW(canvas);
  cairo_t *cr =
      gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(view->area.x, view->area.y,
                                                              view->area.width, view->area.height));

  cp_grid_paint_focus(cr, view, self->cell.row, self->cell.column, 1);
  cairo_destroy(cr);
  update_surround(self, picture, view);
  gtk_snapshot_append_node(snapshot, self->surround);
}

static gboolean
grab(CpCanvas *canvas, CpPoint at)
{
  CpViewport view;
  const CpClusterMap *map = cp_canvas_get_shown(canvas, &view);

  return map && cp_cluster_map_is_on_tree(map, &view, at);
}

static void
carry(CpCanvas *canvas, CpPoint at, gboolean dropped)
{
  CpViewport view;
  const CpClusterMap *map = cp_canvas_get_shown(canvas, &view);

  if (map && !dropped)
    cp_catalogue_cut_at_height(CP_CLUSTER_VIEW(canvas)->catalogue,
                               cp_cluster_map_pick_height(map, &view, at.x));
}

static void
choose_cell(CpClusterView *self, const CpDendrogram *dendrogram)
{
  const CpShelf *shelf = cp_catalogue_get_shelf(self->catalogue);

  cp_catalogue_choose_pair(
      self->catalogue,
      cp_shelf_get_entry(shelf, cp_dendrogram_get_graph(dendrogram, self->cell.row))->graph,
      cp_shelf_get_entry(shelf, cp_dendrogram_get_graph(dendrogram, self->cell.column))->graph);
}

/* The cell stays when the pointer leaves the matrix, so that its graphs can be looked at. */
static void
point(CpCanvas *canvas, CpFocus focus, const CpPoint *at)
{
  CpClusterView *self = CP_CLUSTER_VIEW(canvas);
  CpViewport view;
  const CpClusterMap *map = cp_canvas_get_shown(canvas, &view);
  CpCell cell;

  if (!map || !at)
    return;

  guint n = map->dendrogram->clustering->n_members;
  gboolean is_on_tree = cp_cluster_map_is_on_tree(map, &view, *at);
  gboolean is_on_cell = cp_grid_pick(&view, n, n, *at, &cell);
  gtk_widget_set_cursor_from_name(GTK_WIDGET(self), is_on_tree ? "col-resize" : NULL);
  if (is_on_cell)
    set_cell(self, cell);
  if (focus == CP_FOCUS_SELECTED && is_on_cell)
    choose_cell(self, map->dendrogram);
  else if (focus == CP_FOCUS_SELECTED && is_on_tree)
    carry(canvas, *at, FALSE);
}

static void
paint(gconstpointer picture, cairo_t *cr, const CpViewport *view, GCancellable *cancellable)
{
  cp_cluster_map_paint_cells(picture, cr, view, cancellable);
}

static void
cp_cluster_view_finalize(GObject *object)
{
  g_clear_pointer(&CP_CLUSTER_VIEW(object)->surround, gsk_render_node_unref);
  G_OBJECT_CLASS(cp_cluster_view_parent_class)->finalize(object);
}

static void
cp_cluster_view_class_init(CpClusterViewClass *klass)
{
  CpCanvasClass *canvas_class = CP_CANVAS_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = cp_cluster_view_finalize;
  canvas_class->copy_picture = (CpPictureCopyFunc)cp_cluster_map_copy;
  canvas_class->free_picture = (GDestroyNotify)cp_cluster_map_free;
  canvas_class->fit = (CpPictureFitFunc)cp_cluster_map_fit;
  canvas_class->paint = paint;
  canvas_class->overlay = overlay;
  canvas_class->point = point;
  canvas_class->grab = grab;
  canvas_class->carry = carry;
  canvas_class->confined = TRUE;
  cell_changed_signal = cp_signal_new("cell-changed", klass);
}

static void
cp_cluster_view_init(CpClusterView *self)
{
  self->cell = NO_CELL;
}
