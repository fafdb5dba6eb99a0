/* What the mouse, the touchpad and fingers do to a canvas. */
#include "cp-canvas-private.h"

#include <math.h>

#define WHEEL_ZOOM 1.25
#define PIXELS_PER_WHEEL_STEP 25.0
#define DRAG_THRESHOLD 4.0

typedef struct {
  CpCanvas *canvas;
  CpPoint pointer;
  CpPoint pressed;
  CpPoint dragged;
  enum {
    DRAG_NONE,
    DRAG_PRESSED,
    DRAG_PANNING,
    DRAG_CARRYING,
  } drag;
  double pinched;
} Gestures;

static void
on_motion(Gestures *self, double x, double y)
{
  /* GTK repeats the last motion after each layout, which would take the hover from the crosshair.
   */
  if (x == self->pointer.x && y == self->pointer.y &&
      gtk_widget_has_visible_focus(GTK_WIDGET(self->canvas)))
    return;
  self->pointer = (CpPoint){x, y};
  if (self->drag <= DRAG_PRESSED)
    CP_CANVAS_GET_CLASS(self->canvas)->point(self->canvas, CP_FOCUS_HOVERED, &self->pointer);
}

static void
on_leave(Gestures *self)
{
  CP_CANVAS_GET_CLASS(self->canvas)->point(self->canvas, CP_FOCUS_HOVERED, NULL);
}

static void
on_drag_begin(Gestures *self, double x, double y)
{
  self->pointer = self->pressed = (CpPoint){x, y};
  self->dragged = (CpPoint){0, 0};
  self->drag = DRAG_PRESSED;
  gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
}

static void
on_drag_update(Gestures *self, double dx, double dy)
{
  const CpCanvasClass *klass = CP_CANVAS_GET_CLASS(self->canvas);

  if (self->drag == DRAG_PRESSED && hypot(dx, dy) >= DRAG_THRESHOLD) {
    self->drag =
        klass->grab && klass->grab(self->canvas, self->pressed) ? DRAG_CARRYING : DRAG_PANNING;
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self->canvas), "grabbing");
  }
  if (self->drag == DRAG_CARRYING)
    klass->carry(self->canvas, (CpPoint){self->pressed.x + dx, self->pressed.y + dy}, FALSE);
  else if (self->drag == DRAG_PANNING)
    cp_canvas_pan(self->canvas, dx - self->dragged.x, dy - self->dragged.y);
  else
    return;
  self->dragged = (CpPoint){dx, dy};
}

static void
drop(Gestures *self, CpPoint at)
{
  gboolean was_carrying = self->drag == DRAG_CARRYING;

  self->drag = DRAG_NONE;
  gtk_widget_set_cursor(GTK_WIDGET(self->canvas), NULL);
  if (was_carrying)
    CP_CANVAS_GET_CLASS(self->canvas)->carry(self->canvas, at, TRUE);
}

static void
on_drag_end(Gestures *self)
{
  gboolean is_click = self->drag == DRAG_PRESSED;

  drop(self, (CpPoint){self->pressed.x + self->dragged.x, self->pressed.y + self->dragged.y});
  if (is_click)
    CP_CANVAS_GET_CLASS(self->canvas)->point(self->canvas, CP_FOCUS_SELECTED, &self->pointer);
}

/* GTK ends a cancelled drag too, and that must neither click nor drop. */
static void
on_drag_cancel(Gestures *self)
{
  drop(self, CP_CANVAS_NOWHERE);
}

static gboolean
on_scroll(Gestures *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
  if (gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_SURFACE)
    dy /= PIXELS_PER_WHEEL_STEP;
  cp_canvas_move(self->canvas, pow(WHEEL_ZOOM, -dy), self->pointer, self->pointer);
  return TRUE;
}

static void
on_pinch_begin(Gestures *self)
{
  self->pinched = 1;
}

static void
on_pinch(Gestures *self, double scale, GtkGesture *pinch)
{
  CpPoint centre = self->pointer;

  gtk_gesture_get_bounding_box_center(pinch, &centre.x, &centre.y);
  cp_canvas_move(self->canvas, scale / self->pinched, centre, centre);
  self->pinched = scale;
}

void
cp_canvas_add_gestures(CpCanvas *canvas)
{
  Gestures *self = g_new0(Gestures, 1);
  gpointer motion = gtk_event_controller_motion_new();
  gpointer drag = gtk_gesture_drag_new();
  gpointer pinch = gtk_gesture_zoom_new();
  gpointer scroll = gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
  gpointer controllers[] = {motion, drag, pinch, scroll};

  self->canvas = canvas;
  g_object_set_data_full(G_OBJECT(canvas), "cp-gestures", self, g_free);
  g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
  g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), self);
  g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
  g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
  g_signal_connect_swapped(drag, "cancel", G_CALLBACK(on_drag_cancel), self);
  g_signal_connect_swapped(pinch, "begin", G_CALLBACK(on_pinch_begin), self);
  g_signal_connect_swapped(pinch, "scale-changed", G_CALLBACK(on_pinch), self);
  g_signal_connect_swapped(scroll, "scroll", G_CALLBACK(on_scroll), self);
  for (guint i = 0; i < G_N_ELEMENTS(controllers); i++)
    gtk_widget_add_controller(GTK_WIDGET(canvas), controllers[i]);
}
