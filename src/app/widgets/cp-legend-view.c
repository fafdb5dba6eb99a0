#include "cp-legend-view.h"

#include "cp-legend.h"
#include "cp-signal.h"
#include "cp-style.h"

#include <math.h>

#define FONT_SCALE 0.82
#define MIN_WIDTH_IN_EMS 14

struct _CpLegendView {
  GtkWidget parent_instance;
  CpStage *stage;
  int height; /* as last asked for */
};

G_DEFINE_FINAL_TYPE(CpLegendView, cp_legend_view, GTK_TYPE_WIDGET)

/* Returns the height. */
static int
paint(GtkWidget *widget, cairo_t *cr, int width)
{
  CpFont font = cp_style_get_font(widget, FONT_SCALE);

  return (int)cp_legend_paint(cp_stage_get_comparison(CP_LEGEND_VIEW(widget)->stage), cr,
                              cp_style_get_palette(), &font, width);
}

/* The height follows the width given, after the fact: asking for a height for each width would
 * make the whole window as tall as the narrowest legend needs. */
static void
refresh(GtkWidget *widget)
{
  CpLegendView *self = CP_LEGEND_VIEW(widget);
  int width = gtk_widget_get_width(widget);
  int height = width > 0 ? paint(widget, NULL, width) : 0;

  if (height != self->height)
    gtk_widget_queue_resize(widget);
  self->height = height;
  gtk_widget_queue_draw(widget);
}

void
cp_legend_view_attach(CpLegendView *self, CpStage *stage)
{
  self->stage = stage;
  cp_signal_follow(stage, "changed", refresh, self);
  cp_style_follow(GTK_WIDGET(self), refresh);
}

static void
measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
        int *minimum_baseline, int *natural_baseline)
{
  *minimum = *natural = orientation == GTK_ORIENTATION_VERTICAL
                            ? CP_LEGEND_VIEW(widget)->height
                            : (int)(MIN_WIDTH_IN_EMS * cp_style_get_font(widget, FONT_SCALE).size);
}

static gboolean
on_next_frame(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  refresh(widget);
  return G_SOURCE_REMOVE;
}

static void
size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
  if (paint(widget, NULL, width) != CP_LEGEND_VIEW(widget)->height)
    gtk_widget_add_tick_callback(widget, on_next_frame, NULL, NULL);
}

static void
snapshot(GtkWidget *widget, GtkSnapshot *into)
{
  int width = gtk_widget_get_width(widget);
  int height = gtk_widget_get_height(widget);
  cairo_t *cr = gtk_snapshot_append_cairo(into, &GRAPHENE_RECT_INIT(-2, 0, width + 2, height));

  cairo_translate(cr, 0, floor((height - CP_LEGEND_VIEW(widget)->height) / 2.0));
  paint(widget, cr, width);
  cairo_destroy(cr);
}

static void
cp_legend_view_class_init(CpLegendViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  widget_class->measure = measure;
  widget_class->size_allocate = size_allocate;
  widget_class->snapshot = snapshot;
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
cp_legend_view_init(CpLegendView *self)
{
}
