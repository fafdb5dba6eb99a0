/* Where a session's graphs come from: files, memory, or an edit of the present ones. */
#include "cp-error.h"
#include "cp-job.h"
#include "cp-session-private.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct {
  CpOrigin origins[CP_N_SIDES];
  CpInput *inputs[CP_N_SIDES];
  CpSide side; /* the one being read */
  gboolean alone;
} OpenJob;

/* Keeps the options that do not depend on the graphs. */
static CpOptions *
fit_options(const CpOptions *old, CpInput *const inputs[CP_N_SIDES])
{
  CpOptions *options = cp_options_copy(old);

  cp_options_forget_graphs(options);
  if (inputs[CP_SIDE_A] && inputs[CP_SIDE_B])
    cp_options_add_usual_attributes(options, cp_input_get_graph(inputs[CP_SIDE_A]),
                                    cp_input_get_graph(inputs[CP_SIDE_B]));
  return options;
}

static void
propose_inputs(CpSession *self, CpInput *const inputs[CP_N_SIDES], const GArray *truth,
               const CpOptions *options)
{
  CpSessionState state = {.options = options
                                         ? cp_options_copy(options)
                                         : fit_options(cp_session_get_usual_options(self), inputs)};

  if (!options && !cp_session_is_unsaved(self))
    g_clear_pointer(&self->set_aside, cp_options_free);
  for (CpSide side = 0; side < CP_N_SIDES; side++)
    g_set_object(&state.inputs[side], inputs[side]);
  if (inputs[CP_SIDE_A] && inputs[CP_SIDE_B]) {
    state.review = cp_review_new(cp_input_get_graph(inputs[CP_SIDE_A])->n_vertices,
                                 cp_input_get_graph(inputs[CP_SIDE_B])->n_vertices);
    cp_review_rule(state.review, state.options->verdicts);
    cp_review_set_truth(state.review, truth);
  }
  cp_session_propose(self, &state);
}

void
cp_session_set_options_aside(CpSession *self)
{
  if (!self->set_aside)
    self->set_aside = cp_options_copy(self->now.options);
}

const CpOptions *
cp_session_get_usual_options(CpSession *self)
{
  return self->set_aside ? self->set_aside : self->now.options;
}

void
cp_session_set_pair(CpSession *self, CpGraph *a, CpGraph *b, const GArray *truth,
                    const CpOptions *options)
{
  g_autoptr(CpInput) input_a = cp_input_new(a);
  g_autoptr(CpInput) input_b = cp_input_new(b);

  propose_inputs(self, (CpInput *[]){input_a, input_b}, truth, options);
}

void
cp_session_close(CpSession *self)
{
  propose_inputs(self, (CpInput *[CP_N_SIDES]){0}, NULL, NULL);
}

/* The number in one graph of each vertex of another, by id; CP_NONE where it has none. */
static guint *
find_vertices(const CpGraph *from, const CpGraph *to)
{
  g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
  guint *numbers = g_new(guint, from->n_vertices + 1);

  for (guint v = 0; v < to->n_vertices; v++)
    g_hash_table_insert(places, (gpointer)to->ids[v], (gpointer)&to->ids[v]);
  for (guint u = 0; u < from->n_vertices; u++) {
    const char **place = (const char **)g_hash_table_lookup(places, from->ids[u]);

    numbers[u] = place ? (guint)(place - to->ids) : CP_NONE;
  }
  return numbers;
}

/* Matrices of similarities no longer fit an edited graph, but the other options do. */
static CpOptions *
carry_options(const CpOptions *old)
{
  CpOptions *options = cp_options_copy(old);

  g_clear_pointer(&options->vertex_matrix, cp_matrix_unref);
  g_clear_pointer(&options->edge_matrix, cp_matrix_unref);
  return options;
}

static void
revise_inputs(CpSession *self, CpInput *const inputs[CP_N_SIDES], const char *label,
              gboolean is_edit)
{
  const CpGraph *a = cp_input_get_graph(inputs[CP_SIDE_A]);
  const CpGraph *b = cp_input_get_graph(inputs[CP_SIDE_B]);
  g_autofree guint *in_a = find_vertices(cp_session_get_graph(self, CP_SIDE_A), a);
  g_autofree guint *in_b = find_vertices(cp_session_get_graph(self, CP_SIDE_B), b);
  CpSessionState state = {
      {g_object_ref(inputs[CP_SIDE_A]), g_object_ref(inputs[CP_SIDE_B])},
      is_edit ? carry_options(self->now.options) : fit_options(self->now.options, inputs),
      cp_review_carry(self->now.review, a->n_vertices, b->n_vertices, (guint *[]){in_a, in_b}),
      .path = self->now.path,
  };

  cp_session_revise(self, &state, label, is_edit);
}

/* A new layout would be centred and scaled afresh. This one keeps the bounds of the old, widened to
 * hold every point, so that the drawing stays where it is under the pointer. */
static CpLayout *
lay_out_within(const CpGraph *graph, const CpLayout *old)
{
  CpLayout *layout = cp_layout_new(graph);

  layout->extent = old->extent;
  layout->spacing = MIN(layout->spacing, old->spacing);
  for (guint u = 0; u < graph->n_vertices; u++) {
    CpPoint point = layout->points[u] = graph->positions[u];

    layout->extent = (CpPoint){fmax(layout->extent.x, 2 * fabs(point.x)),
                               fmax(layout->extent.y, 2 * fabs(point.y))};
  }
  return layout;
}

void
cp_session_edit_graph(CpSession *self, CpSide side, CpGraph *graph, const char *label)
{
  g_return_if_fail(cp_session_has_pair(self));

  g_autoptr(CpInput) edited = cp_input_new(graph);
  CpInput *inputs[CP_N_SIDES] = {self->now.inputs[CP_SIDE_A], self->now.inputs[CP_SIDE_B]};

  if (graph->positions) {
    g_autoptr(CpLayout) layout = lay_out_within(graph, cp_input_get_layout(inputs[side]));

    cp_input_set_layout(edited, layout);
  }
  inputs[side] = edited;
  revise_inputs(self, inputs, label, TRUE);
}

/* Whether these are the present files and vertices, only read in another way. */
static gboolean
is_read_again(CpSession *self, CpInput *const inputs[CP_N_SIDES])
{
  if (!cp_session_has_pair(self) || !inputs[CP_SIDE_A] || !inputs[CP_SIDE_B])
    return FALSE;
  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    const CpGraph *old = cp_session_get_graph(self, side);
    g_autofree guint *numbers = find_vertices(old, cp_input_get_graph(inputs[side]));

    if (cp_input_get_origin(inputs[side])->path !=
        cp_input_get_origin(self->now.inputs[side])->path)
      return FALSE;
    for (guint u = 0; u < old->n_vertices; u++)
      if (numbers[u] == CP_NONE)
        return FALSE;
  }
  return TRUE;
}

/* For a graph with the same vertices, perhaps in another order. */
static CpLayout *
carry_layout(CpInput *old, const CpGraph *graph)
{
  g_autofree guint *numbers = find_vertices(graph, cp_input_get_graph(old));
  CpPoint *points = g_new(CpPoint, graph->n_vertices + 1);

  for (guint v = 0; v < graph->n_vertices; v++)
    points[v] = cp_input_get_layout(old)->points[numbers[v]];
  return cp_layout_new_take(graph, points);
}

static void
read_again(CpSession *self, CpInput *const inputs[CP_N_SIDES])
{
  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    CpInput *old = self->now.inputs[side];
    const CpGraph *graph = cp_input_get_graph(inputs[side]);

    if (inputs[side] != old && !graph->positions && !cp_input_is_laying_out(old) &&
        graph->n_vertices == cp_input_get_graph(old)->n_vertices) {
      g_autoptr(CpLayout) layout = carry_layout(old, graph);

      cp_input_set_layout(inputs[side], layout);
    }
  }
  revise_inputs(self, inputs, _("Read Again"), FALSE);
}

static void
read_inputs(gpointer data, GCancellable *cancellable, GError **error)
{
  OpenJob *job = data;

  for (; job->side < CP_N_SIDES; job->side++) {
    if (!job->origins[job->side].path)
      continue;
    job->inputs[job->side] = cp_input_read(&job->origins[job->side], cancellable, error);
    if (!job->inputs[job->side])
      return;
  }
}

static gboolean
check_directions(CpInput *const inputs[CP_N_SIDES], CpFailure *failure, GError **error)
{
  if (!inputs[CP_SIDE_A] || !inputs[CP_SIDE_B])
    return TRUE;

  CpSide side = cp_input_get_graph(inputs[CP_SIDE_A])->directed ? CP_SIDE_B : CP_SIDE_A;
  const CpGraph *graph = cp_input_get_graph(inputs[side]);
  const CpGraph *other = cp_input_get_graph(inputs[CP_OTHER_SIDE(side)]);

  if (graph->directed == other->directed)
    return TRUE;
  failure->kind = CP_FAILURE_DIRECTION;
  failure->side = side;
  failure->direction_stated = cp_input_get_import(inputs[side])->direction_stated;
  g_set_error(error, CP_ERROR, CP_ERROR_OPTIONS,
              _("“%s” is directed and “%s” is not. To be matched, both must be read the same way."),
              other->name, graph->name);
  return FALSE;
}

static void
on_inputs_read(gpointer owner, gpointer data, const GError *error)
{
  CpSession *self = owner;
  OpenJob *job = data;
  CpFailure failure = {CP_FAILURE_READ, error, {job->origins[0], job->origins[1]}, job->side};
  g_autoptr(GError) mismatch = NULL;
  CpInput *inputs[CP_N_SIDES];

  for (CpSide side = 0; side < CP_N_SIDES; side++)
    inputs[side] = job->inputs[side] || job->alone ? job->inputs[side] : self->now.inputs[side];
  if (!error && !check_directions(inputs, &failure, &mismatch))
    failure.error = mismatch;
  if (!failure.error && is_read_again(self, inputs))
    read_again(self, inputs);
  else if (!failure.error)
    propose_inputs(self, inputs, NULL, NULL);
  g_signal_emit_by_name(self, "opening-changed");
  if (failure.error)
    g_signal_emit_by_name(self, "failed", &failure);
}

static void
open_job_free(gpointer data)
{
  OpenJob *job = data;

  g_clear_object(&job->inputs[CP_SIDE_A]);
  g_clear_object(&job->inputs[CP_SIDE_B]);
  g_free(job);
}

static void
start_opening(CpSession *self, const CpOrigin origins[CP_N_SIDES], gboolean alone)
{
  static const CpJobKind kind = {read_inputs, on_inputs_read, open_job_free};
  OpenJob *job = g_new0(OpenJob, 1);

  job->alone = alone;

  /* A file still being read for the other side is not forgotten. */
  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    if (origins[side].path || !self->open_job)
      self->opening[side] = origins[side];
    job->origins[side] = self->opening[side];
  }
  cp_job_start(&kind, &self->open_job, self, job);
  g_signal_emit_by_name(self, "opening-changed");
}

void
cp_session_open(CpSession *self, const CpOrigin origins[CP_N_SIDES])
{
  start_opening(self, origins, FALSE);
}

void
cp_session_open_alone(CpSession *self, const CpOrigin origins[CP_N_SIDES])
{
  start_opening(self, origins, TRUE);
}

gboolean
cp_session_is_opening(CpSession *self)
{
  return self->open_job != NULL;
}
