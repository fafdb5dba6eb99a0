#include "cp-input.h"

#include "cp-examples.h"
#include "cp-job.h"
#include "cp-signal.h"

struct _CpInput {
  GObject parent_instance;
  CpOrigin origin;
  CpGraph *graph;
  CpImport *import;
  CpLayout *layout;
  gboolean layout_is_final;
  GCancellable *layout_job;
};

G_DEFINE_FINAL_TYPE(CpInput, cp_input, G_TYPE_OBJECT)

static guint laid_out_signal;

typedef struct {
  CpGraph *graph;
  CpLayout *layout;
} LayoutJob;

CpInput *
cp_input_read(const CpOrigin *origin, GCancellable *cancellable, GError **error)
{
  g_autoptr(CpInput) self = g_object_new(CP_TYPE_INPUT, NULL);
  g_autofree char *path =
      origin->is_example ? cp_example_unpack(origin->path, error) : g_strdup(origin->path);

  if (!path)
    return NULL;
  self->origin = *origin;
  self->graph = cp_read_graph(path, &origin->options, &self->import, cancellable, error);
  if (origin->is_example)
    cp_example_discard(path);
  if (!self->graph)
    return NULL;
  self->layout = cp_layout_new(self->graph);
  self->layout_is_final = self->graph->positions != NULL;
  return g_steal_pointer(&self);
}

CpInput *
cp_input_new(CpGraph *graph)
{
  CpInput *self = g_object_new(CP_TYPE_INPUT, NULL);
  CpImport import = {.direction_stated = TRUE, .notes = g_ptr_array_new_with_free_func(g_free)};

  self->graph = cp_graph_ref(graph);
  self->import = g_memdup2(&import, sizeof import);
  self->layout = cp_layout_new(graph);
  self->layout_is_final = graph->positions != NULL;
  return self;
}

static void
lay_out(gpointer data, GCancellable *cancellable, GError **error)
{
  LayoutJob *job = data;

  job->layout = cp_layout_new_from_graphviz(job->graph, cancellable, error);
}

static void
on_laid_out(gpointer owner, gpointer data, const GError *error)
{
  CpInput *self = owner;
  LayoutJob *job = data;

  if (job->layout) {
    cp_layout_unref(self->layout);
    self->layout = g_steal_pointer(&job->layout);
  }
  self->layout_is_final = TRUE;
  g_signal_emit(self, laid_out_signal, 0, error);
}

static void
layout_job_free(gpointer data)
{
  LayoutJob *job = data;

  cp_graph_unref(job->graph);
  g_clear_pointer(&job->layout, cp_layout_unref);
  g_free(job);
}

void
cp_input_start_layout(CpInput *self)
{
  static const CpJobKind kind = {lay_out, on_laid_out, layout_job_free};

  if (self->layout_is_final || self->layout_job)
    return;

  LayoutJob job = {cp_graph_ref(self->graph)};
  cp_job_start(&kind, &self->layout_job, self, g_memdup2(&job, sizeof job));
}

gboolean
cp_input_is_laying_out(CpInput *self)
{
  return self->layout_job != NULL;
}

const CpOrigin *
cp_input_get_origin(CpInput *self)
{
  return &self->origin;
}

CpGraph *
cp_input_get_graph(CpInput *self)
{
  return self->graph;
}

const CpImport *
cp_input_get_import(CpInput *self)
{
  return self->import;
}

CpLayout *
cp_input_get_layout(CpInput *self)
{
  return self->layout;
}

void
cp_input_set_layout(CpInput *self, CpLayout *layout)
{
  g_autoptr(CpLayout) old = self->layout;

  cp_job_cancel(&self->layout_job);
  self->layout = cp_layout_ref(layout);
  self->layout_is_final = TRUE;
  g_signal_emit(self, laid_out_signal, 0, NULL);
}

static void
cp_input_finalize(GObject *object)
{
  CpInput *self = CP_INPUT(object);

  cp_job_cancel(&self->layout_job);
  g_clear_pointer(&self->graph, cp_graph_unref);
  g_clear_pointer(&self->import, cp_import_free);
  g_clear_pointer(&self->layout, cp_layout_unref);
  G_OBJECT_CLASS(cp_input_parent_class)->finalize(object);
}

static void
cp_input_class_init(CpInputClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = cp_input_finalize;
  laid_out_signal = cp_signal_new_with_pointer("laid-out", klass);
}

static void
cp_input_init(CpInput *self)
{
}
