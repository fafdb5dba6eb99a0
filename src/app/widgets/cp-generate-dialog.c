#include "cp-generate-dialog.h"

#include "cp-job.h"
#include "cp-recipe-form.h"
#include "cp-sweep.h"
#include "cp-widgets.h"

#include <glib/gi18n.h>

struct _CpGenerateDialog {
  AdwWindow parent_instance;
  CpSession *session;
  CpRecipe *chosen;
  GCancellable *job;

  CpRecipeForm *form;
  GtkWidget *generate;
  GtkSpinner *spinner;
  GtkLabel *status;
};

G_DEFINE_FINAL_TYPE(CpGenerateDialog, cp_generate_dialog, ADW_TYPE_WINDOW)

typedef struct {
  CpRecipe recipe; /* with a reference to its graph */
  CpKnownPair *pair;
} Job;

/* Returns whether the recipe can be made. */
static gboolean
on_changed(CpGenerateDialog *self)
{
  CpRecipe recipe = cp_recipe_form_read(self->form);
  g_autoptr(GError) error = NULL;
  double n_vertices;
  double n_edges;

  cp_recipe_count(&recipe, &n_vertices, &n_edges);
  if (cp_recipe_check(&recipe, &error))
    cp_label_printf(self->status,
                    recipe.family == CP_FAMILY_ERDOS_RENYI
                        ? _("Vertices: %'.0f · Edges: about %'.0f")
                        : _("Vertices: %'.0f · Edges: %'.0f"),
                    n_vertices, n_edges);
  else
    gtk_label_set_text(self->status, error->message);
  gtk_widget_set_css_classes(GTK_WIDGET(self->status),
                             (const char *[]){error ? "error" : "dim-label", NULL});
  gtk_widget_set_sensitive(self->generate, !error);
  return !error;
}

static void
make_pair(gpointer data, GCancellable *cancellable, GError **error)
{
  Job *job = data;

  job->pair = cp_recipe_make(&job->recipe, cancellable, error);
}

/* The window's settings stay, but for those that concern its graphs. */
static CpOptions *
choose_options(CpSession *session, const CpKnownPair *pair)
{
  CpOptions *options = cp_options_copy(cp_session_get_usual_options(session));

  cp_options_forget_graphs(options);
  cp_options_use_values(options, pair);
  return options;
}

/* A recipe that passed its check fails only by being cancelled. */
static void
on_made(gpointer owner, gpointer data, const GError *error)
{
  CpGenerateDialog *self = owner;
  CpSession *session = self->session;
  Job *job = data;
  g_autoptr(CpOptions) options = choose_options(session, job->pair);

  *self->chosen = job->recipe;
  self->chosen->given = NULL;
  gtk_window_destroy(GTK_WINDOW(self));
  cp_session_set_pair(session, job->pair->a, job->pair->b, job->pair->truth, options);
}

static void
job_free(gpointer data)
{
  Job *job = data;

  g_clear_pointer(&job->recipe.given, cp_graph_unref);
  g_clear_pointer(&job->pair, cp_known_pair_free);
  g_free(job);
}

static void
generate(CpGenerateDialog *self)
{
  static const CpJobKind kind = {make_pair, on_made, job_free};

  cp_recipe_form_commit(self->form);
  if (!on_changed(self))
    return;

  Job job = {cp_recipe_form_read(self->form)};
  if (job.recipe.given)
    cp_graph_ref(job.recipe.given);
  cp_job_start(&kind, &self->job, self, g_memdup2(&job, sizeof job));
  gtk_spinner_start(self->spinner);
}

void
cp_generate_dialog_show(GtkWindow *parent, CpSession *session, CpRecipe *recipe)
{
  CpGenerateDialog *self = g_object_new(CP_TYPE_GENERATE_DIALOG, "transient-for", parent, NULL);

  self->session = session;
  self->chosen = recipe;
  cp_recipe_form_fill(self->form, recipe, cp_session_get_graph(session, CP_SIDE_A));
  gtk_window_set_focus(GTK_WINDOW(self), self->generate);
  gtk_window_present(GTK_WINDOW(self));
}

static void
cp_generate_dialog_dispose(GObject *object)
{
  cp_job_cancel(&CP_GENERATE_DIALOG(object)->job);
  G_OBJECT_CLASS(cp_generate_dialog_parent_class)->dispose(object);
}

static void
cp_generate_dialog_class_init(CpGenerateDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->dispose = cp_generate_dialog_dispose;
  g_type_ensure(CP_TYPE_RECIPE_FORM);
  gtk_widget_class_set_template_from_resource(widget_class, CP_UI("generate-dialog"));
  gtk_widget_class_bind_template_child(widget_class, CpGenerateDialog, form);
  gtk_widget_class_bind_template_child(widget_class, CpGenerateDialog, generate);
  gtk_widget_class_bind_template_child(widget_class, CpGenerateDialog, spinner);
  gtk_widget_class_bind_template_child(widget_class, CpGenerateDialog, status);
  gtk_widget_class_bind_template_callback(widget_class, on_changed);
  gtk_widget_class_bind_template_callback(widget_class, generate);
}

static void
cp_generate_dialog_init(CpGenerateDialog *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
