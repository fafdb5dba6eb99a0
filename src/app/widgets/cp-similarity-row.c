#include "cp-similarity-row.h"

#include "cp-file-chooser.h"
#include "cp-job.h"
#include "cp-read-pairs.h"
#include "cp-signal.h"
#include "cp-widgets.h"

#include <glib/gi18n.h>

struct _CpSimilarityRow {
  AdwActionRow parent_instance;
  CpSession *session;
  gboolean of_edges;
  CpMatrix *matrix;
  GCancellable *job;

  GtkWidget *remove_button;
};

G_DEFINE_FINAL_TYPE(CpSimilarityRow, cp_similarity_row, ADW_TYPE_ACTION_ROW)

typedef struct {
  char *path;
  CpGraph *a;
  CpGraph *b;
  gboolean of_edges;
  GPtrArray *notes;
  CpMatrix *matrix;
} ReadJob;

static void
set_matrix(CpSimilarityRow *self, CpMatrix *matrix, const char *description)
{
  g_clear_pointer(&self->matrix, cp_matrix_unref);
  self->matrix = matrix ? cp_matrix_ref(matrix) : NULL;
  adw_action_row_set_subtitle(ADW_ACTION_ROW(self), matrix ? description : _("None"));
  gtk_widget_set_visible(self->remove_button, matrix != NULL);
}

static void
read_matrix(gpointer data, GCancellable *cancellable, GError **error)
{
  ReadJob *job = data;

  job->matrix = cp_read_similarities(job->path, job->a, job->b, job->of_edges, NULL, job->notes,
                                     cancellable, error);
}

static void
on_read(gpointer owner, gpointer data, const GError *error)
{
  ReadJob *job = data;

  if (error) {
    cp_show_error(owner, _("Could Not Read the Matrix"), error->message);
    return;
  }
  g_ptr_array_insert(job->notes, 0, g_filename_display_basename(job->path));
  g_ptr_array_add(job->notes, NULL);

  g_autofree char *description = g_strjoinv("\n", (char **)job->notes->pdata);
  set_matrix(owner, job->matrix, description);
}

static void
read_job_free(gpointer data)
{
  ReadJob *job = data;

  g_free(job->path);
  cp_graph_unref(job->a);
  cp_graph_unref(job->b);
  g_ptr_array_unref(job->notes);
  g_clear_pointer(&job->matrix, cp_matrix_unref);
  g_free(job);
}

void
cp_similarity_row_load(CpSimilarityRow *self, const char *path)
{
  static const CpJobKind kind = {read_matrix, on_read, read_job_free};

  if (!cp_session_has_pair(self->session))
    return;

  ReadJob job = {g_strdup(path), cp_graph_ref(cp_session_get_graph(self->session, CP_SIDE_A)),
                 cp_graph_ref(cp_session_get_graph(self->session, CP_SIDE_B)), self->of_edges,
                 g_ptr_array_new_with_free_func(g_free)};
  cp_job_start(&kind, &self->job, self, g_memdup2(&job, sizeof job));
}

static void
on_chosen(gpointer widget, const char *const *paths, gpointer data)
{
  cp_similarity_row_load(widget, paths[0]);
}

static void
on_open_clicked(CpSimilarityRow *self)
{
  cp_choose_file(GTK_WIDGET(self), _("Open a Similarity Matrix"), GTK_FILE_CHOOSER_ACTION_OPEN,
                 on_chosen, NULL);
}

static void
on_remove_clicked(CpSimilarityRow *self)
{
  set_matrix(self, NULL, NULL);
}

static void
on_inputs_changed(CpSimilarityRow *self)
{
  const CpOptions *options = cp_session_get_options(self->session);

  cp_job_cancel(&self->job);
  set_matrix(self, self->of_edges ? options->edge_matrix : options->vertex_matrix, _("Loaded"));
  gtk_widget_set_sensitive(GTK_WIDGET(self), cp_session_has_pair(self->session));
}

void
cp_similarity_row_attach(CpSimilarityRow *self, CpSession *session, gboolean of_edges)
{
  self->session = session;
  self->of_edges = of_edges;
  cp_signal_follow(session, "inputs-changed", on_inputs_changed, self);
  on_inputs_changed(self);
}

CpMatrix *
cp_similarity_row_dup_matrix(CpSimilarityRow *self)
{
  return self->matrix ? cp_matrix_ref(self->matrix) : NULL;
}

static void
cp_similarity_row_dispose(GObject *object)
{
  CpSimilarityRow *self = CP_SIMILARITY_ROW(object);

  cp_job_cancel(&self->job);
  g_clear_pointer(&self->matrix, cp_matrix_unref);
  G_OBJECT_CLASS(cp_similarity_row_parent_class)->dispose(object);
}

static void
cp_similarity_row_class_init(CpSimilarityRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->dispose = cp_similarity_row_dispose;
  gtk_widget_class_set_template_from_resource(widget_class, CP_UI("similarity-row"));
  gtk_widget_class_bind_template_child(widget_class, CpSimilarityRow, remove_button);
  gtk_widget_class_bind_template_callback(widget_class, on_open_clicked);
  gtk_widget_class_bind_template_callback(widget_class, on_remove_clicked);
}

static void
cp_similarity_row_init(CpSimilarityRow *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
