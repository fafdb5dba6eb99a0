#include "cp-canvas-private.h"

#include "cp-job.h"
#include "cp-signal.h"
#include "cp-style.h"
#include "cp-texture.h"

#include <math.h>

#define MIN_ZOOM 0.5
#define MAX_ZOOM 4000.0
/* A matrix zooms until a cell is this wide, however many there are. */
#define MAX_CELL 120.0

typedef struct {
  const CpCanvasClass *klass;
  gpointer picture;
  CpViewport view;
  int resolution;
  GdkTexture *texture;
} Painting;

typedef struct {
  gpointer picture;
  Painting *shown;
  GCancellable *paint_job;
  gboolean stale;
  gboolean retired;

  double zoom;
  CpPoint offset; /* from the fitted centre, in the picture's units */

  CpCrosshair *crosshair;
  double font_size;
} CpCanvasPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(CpCanvas, cp_canvas, GTK_TYPE_WIDGET)

static guint moved_signal;
static guint font_changed_signal;

static void repaint(CpCanvas *self);

static CpViewport
place(CpCanvas *self, gconstpointer picture)
{
  CpCanvasPrivate *priv = cp_canvas_get_instance_private(self);
  CpViewport view = CP_CANVAS_GET_CLASS(self)->fit(picture, gtk_widget_get_width(GTK_WIDGET(self)),
                                                   gtk_widget_get_height(GTK_WIDGET(self)));

  return cp_viewport_aim(view, &(CpCamera){priv->zoom, priv->offset});
}

static void
painting_free(gpointer data)
{
  Painting *painting = data;

  g_clear_pointer(&painting->picture, painting->klass->free_picture);
  g_clear_object(&painting->texture);
  g_free(painting);
}

typedef struct {
  const Painting *painting;
  GCancellable *cancellable;
} Brush;

static void
paint_area(gpointer data, cairo_t *cr)
{
  const Brush *brush = data;
  const Painting *painting = brush->painting;

  cairo_translate(cr, -painting->view.area.x, -painting->view.area.y);
  painting->klass->paint(painting->picture, cr, &painting->view, brush->cancellable);
}

static void
paint(gpointer data, GCancellable *cancellable, GError **error)
{
  Painting *painting = data;

  painting->texture =
      cp_texture_paint((int)painting->view.area.width, (int)painting->view.area.height,
                       painting->resolution, paint_area, &(Brush){painting, cancellable});
}

static void
on_painted(gpointer owner, gpointer data, const GError *error)
{
  CpCanvasPrivate *priv = cp_canvas_get_instance_private(owner);
  Painting *painting = data;

  g_clear_pointer(&priv->shown, painting_free);
  priv->shown = g_memdup2(painting, sizeof *painting);
  priv->retired = FALSE;
  painting->picture = NULL;
  painting->texture = NULL;
  gtk_widget_queue_draw(owner);
  if (priv->stale)
    repaint(owner);
}

/* One painting is under way at a time, and the newest state follows it. */
static void
repaint(CpCanvas *self)
{
  static const CpJobKind kind = {paint, on_painted, painting_free};
  CpCanvasPrivate *priv = cp_canvas_get_instance_private(self);
  const CpCanvasClass *klass = CP_CANVAS_GET_CLASS(self);

  priv->stale = TRUE;
  if (priv->paint_job || !priv->picture || gtk_widget_get_width(GTK_WIDGET(self)) < 1 ||
      gtk_widget_get_height(GTK_WIDGET(self)) < 1)
    return;

  Painting painting = {klass, klass->copy_picture(priv->picture), place(self, priv->picture),
                       gtk_widget_get_scale_factor(GTK_WIDGET(self))};
  priv->stale = FALSE;
  cp_job_start(&kind, &priv->paint_job, self, g_memdup2(&painting, sizeof painting));
}

void
cp_canvas_set_picture(CpCanvas *self, gconstpointer picture)
{
  CpCanvasPrivate *priv = cp_canvas_get_instance_private(self);
  const CpCanvasClass *klass = CP_CANVAS_GET_CLASS(self);

  g_clear_pointer(&priv->picture, klass->free_picture);
  if (picture) {
    priv->picture = klass->copy_picture(picture);
    repaint(self);
  } else {
    cp_job_cancel(&priv->paint_job);
    g_clear_pointer(&priv->shown, painting_free);
    gtk_widget_queue_draw(GTK_WIDGET(self));
  }
}

void
cp_canvas_retire(CpCanvas *self)
{
  CpCanvasPrivate *priv = cp_canvas_get_instance_private(self);

  cp_job_cancel(&priv->paint_job);
  g_clear_pointer(&priv->picture, CP_CANVAS_GET_CLASS(self)->free_picture);
  priv->retired = TRUE;
}

gconstpointer
cp_canvas_get_shown(CpCanvas *self, CpViewport *view)
{
  CpCanvasPrivate *priv = cp_canvas_get_instance_private(self);

  if (!priv->shown || priv->retired)
    return NULL;
  *view = place(self, priv->shown->picture);
  return priv->shown->picture;
}

static void
set_camera(CpCanvas *self, double zoom, CpPoint offset)
{
  CpCanvasPrivate *priv = cp_canvas_get_instance_private(self);

  priv->zoom = zoom;
  priv->offset = offset;
  repaint(self);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void
cp_canvas_move(CpCanvas *self, double factor, CpPoint from, CpPoint to)
{
  CpCanvasPrivate *priv = cp_canvas_get_instance_private(self);
  gboolean confined = CP_CANVAS_GET_CLASS(self)->confined;
  CpViewport view;

  if (!cp_canvas_get_shown(self, &view))
    return;

  double closest =
      confined ? fmax(priv->zoom * MAX_CELL / MIN(view.scale.x, view.scale.y), 2) : MAX_ZOOM;
  double zoom = CLAMP(priv->zoom * factor, confined ? 1 : MIN_ZOOM, closest);
  double reach = (confined ? 1 - 1 / zoom : 1) * priv->zoom / 2;
  CpPoint limit = {reach * view.area.width / view.scale.x, reach * view.area.height / view.scale.y};
  CpPoint held = cp_viewport_unproject(&view, from);

  view.scale = (CpPoint){view.scale.x * zoom / priv->zoom, view.scale.y * zoom / priv->zoom};

  CpPoint under = cp_viewport_unproject(&view, to);
  set_camera(self, zoom,
             (CpPoint){CLAMP(priv->offset.x + held.x - under.x, -limit.x, limit.x),
                       CLAMP(priv->offset.y + held.y - under.y, -limit.y, limit.y)});
  g_signal_emit(self, moved_signal, 0);
}

void
cp_canvas_zoom(CpCanvas *self, double factor)
{
  CpViewport view;

  if (cp_canvas_get_shown(self, &view))
    cp_canvas_move(self, factor, cp_viewport_project(&view, view.centre),
                   cp_viewport_project(&view, view.centre));
}

void
cp_canvas_pan(CpCanvas *self, double dx, double dy)
{
  cp_canvas_move(self, 1, (CpPoint){0, 0}, (CpPoint){dx, dy});
}

void
cp_canvas_fit(CpCanvas *self)
{
  set_camera(self, 1, (CpPoint){0, 0});
  g_signal_emit(self, moved_signal, 0);
}

void
cp_canvas_reveal(CpCanvas *self, CpPoint point)
{
  CpViewport view;

  if (cp_canvas_get_shown(self, &view) &&
      !cp_viewport_shows(&view, cp_viewport_project(&view, point), 0))
    cp_canvas_move(self, 1, cp_viewport_project(&view, point),
                   cp_viewport_project(&view, view.centre));
}

CpCamera
cp_canvas_get_camera(CpCanvas *self)
{
  CpCanvasPrivate *priv = cp_canvas_get_instance_private(self);

  return (CpCamera){priv->zoom, priv->offset};
}

void
cp_canvas_copy_camera(CpCanvas *self, CpCanvas *other)
{
  CpCamera camera = cp_canvas_get_camera(other);

  set_camera(self, camera.zoom, camera.offset);
}

static void
cp_canvas_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  CpCanvas *self = CP_CANVAS(widget);
  CpCanvasPrivate *priv = cp_canvas_get_instance_private(self);

  if (!priv->shown)
    return;

  CpViewport view = place(self, priv->shown->picture);
  const CpViewport *old = &priv->shown->view;
  CpPoint corner =
      cp_viewport_project(&view, cp_viewport_unproject(old, (CpPoint){old->area.x, old->area.y}));
  gtk_snapshot_push_clip(
      snapshot, &GRAPHENE_RECT_INIT(view.area.x, view.area.y, view.area.width, view.area.height));
  gtk_snapshot_append_texture(snapshot, priv->shown->texture,
                              &GRAPHENE_RECT_INIT(round(corner.x), round(corner.y),
                                                  old->area.width * view.scale.x / old->scale.x,
                                                  old->area.height * view.scale.y / old->scale.y));
  gtk_snapshot_pop(snapshot);
  if (!priv->retired)
    CP_CANVAS_GET_CLASS(self)->overlay(self, priv->shown->picture, snapshot, &view);
  cp_crosshair_snapshot(priv->crosshair, snapshot, &view);
}

static void
cp_canvas_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
  CpCanvasPrivate *priv = cp_canvas_get_instance_private(CP_CANVAS(widget));
  CpViewport view;

  if (priv->paint_job || !cp_canvas_get_shown(CP_CANVAS(widget), &view) || priv->stale ||
      !cp_viewport_equal(&view, &priv->shown->view))
    repaint(CP_CANVAS(widget));
}

static void
cp_canvas_css_changed(GtkWidget *widget, GtkCssStyleChange *change)
{
  CpCanvasPrivate *priv = cp_canvas_get_instance_private(CP_CANVAS(widget));
  double old_size = priv->font_size;

  GTK_WIDGET_CLASS(cp_canvas_parent_class)->css_changed(widget, change);
  priv->font_size = cp_style_get_font(widget, 1).size;
  if (old_size > 0 && priv->font_size != old_size)
    g_signal_emit(widget, font_changed_signal, 0);
}

static void
cp_canvas_dispose(GObject *object)
{
  cp_canvas_set_picture(CP_CANVAS(object), NULL);
  G_OBJECT_CLASS(cp_canvas_parent_class)->dispose(object);
}

static void
cp_canvas_class_init(CpCanvasClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->dispose = cp_canvas_dispose;
  widget_class->snapshot = cp_canvas_snapshot;
  widget_class->size_allocate = cp_canvas_size_allocate;
  widget_class->css_changed = cp_canvas_css_changed;
  gtk_widget_class_set_css_name(widget_class, "canvas");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  moved_signal = cp_signal_new("moved", klass);
  font_changed_signal = cp_signal_new("font-changed", klass);
}

static void
cp_canvas_init(CpCanvas *self)
{
  CpCanvasPrivate *priv = cp_canvas_get_instance_private(self);

  cp_canvas_add_gestures(self);
  priv->crosshair = cp_canvas_add_keys(self);
  priv->zoom = 1;
  gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
  gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
}
