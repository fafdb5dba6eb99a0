#include "cp-thumbnail-view.h"

#include "cp-job.h"
#include "cp-style.h"
#include "cp-styling.h"
#include "cp-texture.h"
#include "cp-thumbnail.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_AT_ONCE 2

struct _CpThumbnailView {
  GtkWidget parent_instance;
  CpGraph *graph;
  GHashTable *layouts;
  GdkTexture *texture;
  GCancellable *job;
};

G_DEFINE_FINAL_TYPE(CpThumbnailView, cp_thumbnail_view, GTK_TYPE_WIDGET)

typedef struct {
  CpGraph *graph;
  CpLayout *layout;
  const CpPalette *palette;
  const char *font_family;
  int width;
  int height;
  int resolution;
  GdkTexture *texture;
} Sketch;

static GList *waiting;
static guint n_sketching;
static guint serving;

static void serve_soon(void);

static void
paint(gpointer data, cairo_t *cr)
{
  const Sketch *job = data;

  cp_thumbnail_paint(job->graph, job->layout, cr, job->palette, job->font_family, job->width,
                     job->height);
}

static void
sketch(gpointer data, GCancellable *cancellable, GError **error)
{
  Sketch *job = data;

  if (!job->layout)
    job->layout = cp_thumbnail_lay_out(job->graph, cancellable);
  job->texture = cp_texture_paint(job->width, job->height, job->resolution, paint, job);
}

static void
on_sketched(gpointer owner, gpointer data, const GError *error)
{
  CpThumbnailView *self = owner;
  Sketch *job = data;

  g_hash_table_insert(self->layouts, cp_graph_ref(job->graph), cp_layout_ref(job->layout));
  g_set_object(&self->texture, job->texture);
  gtk_widget_queue_draw(owner);
}

static void
sketch_free(gpointer data)
{
  Sketch *job = data;

  cp_graph_unref(job->graph);
  g_clear_pointer(&job->layout, cp_layout_unref);
  g_clear_object(&job->texture);
  g_free(job);
  n_sketching--;
  serve_soon();
}

static void
start_sketch(CpThumbnailView *self)
{
  static const CpJobKind kind = {sketch, on_sketched, sketch_free};
  GtkWidget *widget = GTK_WIDGET(self);
  CpLayout *layout = g_hash_table_lookup(self->layouts, self->graph);
  Sketch job = {cp_graph_ref(self->graph), layout ? cp_layout_ref(layout) : NULL,
                cp_style_get_palette(), cp_style_get_font(widget, 1).family,
                .resolution = gtk_widget_get_scale_factor(widget)};

  gtk_widget_get_size_request(widget, &job.width, &job.height);
  n_sketching++;
  cp_job_start(&kind, &self->job, self, g_memdup2(&job, sizeof job));
}

/* How far above or below its window it is. A list keeps many rows that are out of view. */
static double
measure_distance(GtkWidget *widget)
{
  GtkWidget *root = GTK_WIDGET(gtk_widget_get_root(widget));
  graphene_rect_t bounds;

  if (!root || !gtk_widget_compute_bounds(widget, root, &bounds))
    return INFINITY;
  return fmax(fmax(-bounds.origin.y, (double)bounds.origin.y - gtk_widget_get_height(root)), 0);
}

static void
serve(gpointer unused)
{
  serving = 0;
  while (waiting && n_sketching < MAX_AT_ONCE) {
    GList *nearest = waiting;
    double least = INFINITY;

    for (GList *link = waiting; link && least > 0; link = link->next) {
      double distance = measure_distance(link->data);

      if (distance < least) {
        least = distance;
        nearest = link;
      }
    }
    start_sketch(nearest->data);
    waiting = g_list_delete_link(waiting, nearest);
  }
}

/* After the layout, so that each view is where it will be seen. */
static void
serve_soon(void)
{
  if (waiting && !serving)
    serving = g_idle_add_once(serve, NULL);
}

static void
refresh(GtkWidget *widget)
{
  CpThumbnailView *self = CP_THUMBNAIL_VIEW(widget);

  cp_job_cancel(&self->job);
  waiting = g_list_remove(waiting, self);
  if (self->graph && gtk_widget_get_mapped(widget))
    waiting = g_list_append(waiting, self);
  serve_soon();
}

void
cp_thumbnail_view_show(CpThumbnailView *self, CpGraph *graph, GHashTable *layouts)
{
  if (graph == self->graph)
    return;
  g_clear_pointer(&self->graph, cp_graph_unref);
  g_clear_pointer(&self->layouts, g_hash_table_unref);
  g_clear_object(&self->texture);
  if (graph) {
    self->graph = cp_graph_ref(graph);
    self->layouts = g_hash_table_ref(layouts);
  }
  refresh(GTK_WIDGET(self));
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

gboolean
cp_thumbnail_view_is_painted(CpThumbnailView *self)
{
  return self->texture != NULL;
}

char *
cp_graph_dup_size_text(const CpGraph *graph)
{
  guint n = graph->n_vertices;
  guint m = graph->n_edges;
  gboolean is_molecule = cp_graph_is_molecule(graph);
  g_autofree char *vertices = is_molecule
                                  ? g_strdup_printf(ngettext("%'u atom", "%'u atoms", n), n)
                                  : g_strdup_printf(ngettext("%'u vertex", "%'u vertices", n), n);
  g_autofree char *edges = is_molecule ? g_strdup_printf(ngettext("%'u bond", "%'u bonds", m), m)
                                       : g_strdup_printf(ngettext("%'u edge", "%'u edges", m), m);

  return g_strjoin(" · ", vertices, edges, NULL);
}

static void
cp_thumbnail_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  GdkTexture *texture = CP_THUMBNAIL_VIEW(widget)->texture;
  int width;
  int height;

  gtk_widget_get_size_request(widget, &width, &height);
  if (texture)
    gtk_snapshot_append_texture(snapshot, texture, &GRAPHENE_RECT_INIT(0, 0, width, height));
}

static void
cp_thumbnail_view_dispose(GObject *object)
{
  cp_thumbnail_view_show(CP_THUMBNAIL_VIEW(object), NULL, NULL);
  G_OBJECT_CLASS(cp_thumbnail_view_parent_class)->dispose(object);
}

static void
cp_thumbnail_view_class_init(CpThumbnailViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->dispose = cp_thumbnail_view_dispose;
  widget_class->snapshot = cp_thumbnail_view_snapshot;
  gtk_widget_class_set_css_name(widget_class, "thumbnail");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
cp_thumbnail_view_init(CpThumbnailView *self)
{
  g_object_set(self, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);
  cp_style_follow(GTK_WIDGET(self), refresh);
  g_signal_connect_after(self, "unmap", G_CALLBACK(refresh), NULL);
}
