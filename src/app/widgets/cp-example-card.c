#include "cp-example-card.h"

#include "cp-graph-painter.h"
#include "cp-input.h"
#include "cp-job.h"
#include "cp-style.h"
#include "cp-widgets.h"

#include <glib/gi18n.h>

/* The picture is drawn this much larger and scaled down, so that its marks stay in proportion. */
#define REDUCTION 1.5

struct _CpExampleCard {
  GtkButton parent_instance;
  CpInput *input;
  GCancellable *job;

  GtkDrawingArea *picture;
  GtkLabel *title;
  GtkLabel *description;
};

G_DEFINE_FINAL_TYPE(CpExampleCard, cp_example_card, GTK_TYPE_BUTTON)

typedef struct {
  CpOrigin origin;
  CpInput *input;
} ReadJob;

static void
draw_picture(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  CpExampleCard *self = data;

  if (!self->input)
    return;

  CpGraphScene scene = {cp_input_get_graph(self->input), cp_input_get_layout(self->input),
                        .palette = cp_style_get_palette()};
  CpViewport view = cp_graph_scene_fit(&scene, width * REDUCTION, height * REDUCTION);
  cairo_scale(cr, 1 / REDUCTION, 1 / REDUCTION);
  cp_graph_scene_paint(&scene, cr, &view);
}

static void
read_graph(gpointer data, GCancellable *cancellable, GError **error)
{
  ReadJob *job = data;

  job->input = cp_input_read(&job->origin, cancellable, error);
}

static void
on_read(gpointer owner, gpointer data, const GError *error)
{
  CpExampleCard *self = owner;

  self->input = g_steal_pointer(&((ReadJob *)data)->input);
  gtk_widget_queue_draw(GTK_WIDGET(self->picture));
}

static void
read_job_free(gpointer data)
{
  g_clear_object(&((ReadJob *)data)->input);
  g_free(data);
}

GtkWidget *
cp_example_card_new(const CpExample *example)
{
  static const CpJobKind kind = {read_graph, on_read, read_job_free};
  CpExampleCard *self = g_object_new(CP_TYPE_EXAMPLE_CARD, NULL);
  ReadJob job = {{example->files[CP_SIDE_A], TRUE}};

  gtk_label_set_text(self->title, _(example->title));
  cp_widget_set_name(self, _(example->title));
  gtk_label_set_text(self->description, _(example->description));
  gtk_actionable_set_action_target(GTK_ACTIONABLE(self), "s", example->name);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(self), "win.open-example");
  gtk_drawing_area_set_draw_func(self->picture, draw_picture, self, NULL);
  cp_style_follow(GTK_WIDGET(self->picture), gtk_widget_queue_draw);
  cp_job_start(&kind, &self->job, self, g_memdup2(&job, sizeof job));
  return GTK_WIDGET(self);
}

static void
cp_example_card_dispose(GObject *object)
{
  CpExampleCard *self = CP_EXAMPLE_CARD(object);

  cp_job_cancel(&self->job);
  g_clear_object(&self->input);
  G_OBJECT_CLASS(cp_example_card_parent_class)->dispose(object);
}

static void
cp_example_card_class_init(CpExampleCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->dispose = cp_example_card_dispose;
  gtk_widget_class_set_template_from_resource(widget_class, CP_UI("example-card"));
  gtk_widget_class_bind_template_child(widget_class, CpExampleCard, picture);
  gtk_widget_class_bind_template_child(widget_class, CpExampleCard, title);
  gtk_widget_class_bind_template_child(widget_class, CpExampleCard, description);
}

static void
cp_example_card_init(CpExampleCard *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
