/* A picture that can be panned and zoomed however costly it is. It is painted off the main thread
 * into a texture, which moves with a gesture until the next one is ready.
 *
 * Signals: "moved", when the user has panned or zoomed; "font-changed". */
#pragma once

#include "cp-selection.h"
#include "cp-viewport.h"

#include <gtk/gtk.h>

typedef gpointer (*CpPictureCopyFunc)(gconstpointer picture);
typedef CpViewport (*CpPictureFitFunc)(gconstpointer picture, double width, double height);

#define CP_TYPE_CANVAS (cp_canvas_get_type())
G_DECLARE_DERIVABLE_TYPE(CpCanvas, cp_canvas, CP, CANVAS, GtkWidget)

struct _CpCanvasClass {
  GtkWidgetClass parent_class;

  /* A picture is immutable data; these may run on any thread. */
  CpPictureCopyFunc copy_picture;
  GDestroyNotify free_picture;
  CpPictureFitFunc fit;
  void (*paint)(gconstpointer picture, cairo_t *cr, const CpViewport *view,
                GCancellable *cancellable);

  /* Draws over the texture, which shows the given picture, on every redraw: it must be cheap. */
  void (*overlay)(CpCanvas *self, gconstpointer picture, GtkSnapshot *snapshot,
                  const CpViewport *view);
  /* The pointer has moved or clicked. The point is NULL once it has left. */
  void (*point)(CpCanvas *self, CpFocus focus, const CpPoint *at);
  /* Optional. A drag that starts where grab() says so does not pan: it calls carry() on every move
   * and once more when it is dropped, at points that may lie outside the widget. */
  gboolean (*grab)(CpCanvas *self, CpPoint at);
  void (*carry)(CpCanvas *self, CpPoint at, gboolean dropped);

  gboolean confined; /* the picture is a matrix, which always fills the area */
};

/* Copies the picture. The old one stays in view until this one is painted; NULL clears at once. */
void cp_canvas_set_picture(CpCanvas *self, gconstpointer picture);

/* The picture in view no longer answers or has an overlay, but is seen until the next is ready. */
void cp_canvas_retire(CpCanvas *self);

/* The picture in view, or NULL, and where it is. */
gconstpointer cp_canvas_get_shown(CpCanvas *self, CpViewport *view);

/* Around the middle. */
void cp_canvas_zoom(CpCanvas *self, double factor);
void cp_canvas_pan(CpCanvas *self, double dx, double dy);
void cp_canvas_fit(CpCanvas *self);
/* Pans if a point of the picture is out of view. */
void cp_canvas_reveal(CpCanvas *self, CpPoint point);
CpCamera cp_canvas_get_camera(CpCanvas *self);
void cp_canvas_copy_camera(CpCanvas *self, CpCanvas *other);
