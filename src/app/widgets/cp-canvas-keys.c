/* What the keyboard does to a canvas: it pans, zooms, and moves a crosshair that can hover, click
 * and drag as the pointer does. */
#include "cp-canvas-private.h"
#include "cp-style.h"

#include <math.h>

#define KEY_PAN 48.0
#define KEY_ZOOM 1.5625
#define STEP 12.0 /* of the crosshair, in pixels; on a matrix, rounded to whole cells */
#define ARM 9.0F

struct CpCrosshair {
  CpCanvas *canvas;
  gboolean is_shown;
  gboolean is_carrying;
  CpPoint place; /* in the picture */
};

/* In the widget. */
static CpPoint
locate(const CpCrosshair *self)
{
  CpViewport view;

  return cp_canvas_get_shown(self->canvas, &view) ? cp_viewport_project(&view, self->place)
                                                  : CP_CANVAS_NOWHERE;
}

static gboolean
shows(const CpViewport *view, CpPoint place)
{
  return cp_viewport_shows(view, cp_viewport_project(view, place), 0);
}

static void
report(CpCrosshair *self)
{
  const CpCanvasClass *klass = CP_CANVAS_GET_CLASS(self->canvas);
  CpPoint at = locate(self);

  if (self->is_carrying)
    klass->carry(self->canvas, at, FALSE);
  else
    klass->point(self->canvas, CP_FOCUS_HOVERED, self->is_shown ? &at : NULL);
  gtk_widget_queue_draw(GTK_WIDGET(self->canvas));
}

static void
drop(CpCrosshair *self, CpPoint at)
{
  self->is_carrying = FALSE;
  CP_CANVAS_GET_CLASS(self->canvas)->carry(self->canvas, at, TRUE);
}

static void
hide(CpCrosshair *self)
{
  if (!self->is_shown)
    return;
  if (self->is_carrying)
    drop(self, CP_CANVAS_NOWHERE);
  self->is_shown = FALSE;
  report(self);
}

/* From the middle of one cell to that of another. */
static double
step_cells(double from, int way, double cell_size)
{
  return floor(from) + 0.5 + way * fmax(round(STEP / cell_size), 1);
}

/* Pans at the edge of the view, as far as the picture allows. */
static void
step(CpCrosshair *self, int right, int down)
{
  CpViewport view;

  if (!cp_canvas_get_shown(self->canvas, &view))
    return;

  gboolean is_matrix = CP_CANVAS_GET_CLASS(self->canvas)->confined;
  CpPoint from = view.centre;
  if (self->is_shown && shows(&view, self->place))
    from = self->place;
  else
    right = down = 0;

  CpPoint to = is_matrix ? (CpPoint){step_cells(from.x, right, view.scale.x),
                                     step_cells(from.y, down, view.scale.y)}
                         : (CpPoint){from.x + right * STEP / view.scale.x,
                                     from.y + down * STEP / view.scale.y};
  if (!shows(&view, to)) {
    cp_canvas_pan(self->canvas, (from.x - to.x) * view.scale.x, (from.y - to.y) * view.scale.y);
    cp_canvas_get_shown(self->canvas, &view);
  }
  self->place = shows(&view, to) ? to : from;
  self->is_shown = TRUE;
  report(self);
}

static void
press(CpCrosshair *self, gboolean picks_up)
{
  const CpCanvasClass *klass = CP_CANVAS_GET_CLASS(self->canvas);
  CpPoint at = locate(self);

  if (!self->is_shown || !gtk_widget_contains(GTK_WIDGET(self->canvas), at.x, at.y))
    step(self, 0, 0);
  else if (self->is_carrying)
    drop(self, at);
  else if (!picks_up)
    klass->point(self->canvas, CP_FOCUS_SELECTED, &at);
  else if ((self->is_carrying = klass->grab && klass->grab(self->canvas, at)))
    report(self);
}

static gboolean
on_key(CpCrosshair *self, guint key, guint code, GdkModifierType modifiers)
{
  int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  int down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  int closer = (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add) -
               (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract);
  gboolean shifted = (modifiers & GDK_SHIFT_MASK) != 0;

  if (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
    return FALSE;
  if ((right || down) && (shifted || self->is_shown))
    step(self, right, down);
  else if (right || down)
    cp_canvas_pan(self->canvas, -right * KEY_PAN, -down * KEY_PAN);
  else if (closer && self->is_shown)
    cp_canvas_move(self->canvas, pow(KEY_ZOOM, closer), locate(self), locate(self));
  else if (closer)
    cp_canvas_zoom(self->canvas, pow(KEY_ZOOM, closer));
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    press(self, shifted);
  else if (key == GDK_KEY_Escape && self->is_shown)
    hide(self);
  else
    return FALSE;
  return TRUE;
}

void
cp_crosshair_snapshot(const CpCrosshair *self, GtkSnapshot *snapshot, const CpViewport *view)
{
  const CpColor colors[] = {cp_style_get_palette()->ground, cp_style_get_palette()->ink};
  float x = (float)round(cp_viewport_project(view, self->place).x);
  float y = (float)round(cp_viewport_project(view, self->place).y);

  for (guint i = 0; i < G_N_ELEMENTS(colors) && self->is_shown; i++) {
    GdkRGBA color = {colors[i].red, colors[i].green, colors[i].blue, 1};
    float half = i == 0 ? 2 : 1;
    float arm = ARM + half;

    gtk_snapshot_append_color(snapshot, &color,
                              &GRAPHENE_RECT_INIT(x - arm, y - half, 2 * arm, 2 * half));
    gtk_snapshot_append_color(snapshot, &color,
                              &GRAPHENE_RECT_INIT(x - half, y - arm, 2 * half, 2 * arm));
  }
}

CpCrosshair *
cp_canvas_add_keys(CpCanvas *canvas)
{
  CpCrosshair *self = g_new0(CpCrosshair, 1);
  GtkEventController *keys = gtk_event_controller_key_new();
  GtkEventController *focus = gtk_event_controller_focus_new();

  self->canvas = canvas;
  g_object_set_data_full(G_OBJECT(canvas), "cp-crosshair", self, g_free);
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
  g_signal_connect_swapped(focus, "leave", G_CALLBACK(hide), self);
  gtk_widget_add_controller(GTK_WIDGET(canvas), keys);
  gtk_widget_add_controller(GTK_WIDGET(canvas), focus);
  return self;
}
