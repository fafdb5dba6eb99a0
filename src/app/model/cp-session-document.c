/* A session as a document, and back. */
#include "cp-session-private.h"

static CpPoint *
dup_points(const CpPoint *points, guint length)
{
  return g_memdup2(points, length * sizeof *points);
}

CpDocument *
cp_session_dup_document(CpSession *self)
{
  const CpReview *review = self->now.review;
  CpResult *result = cp_session_get_latest_result(self);
  CpDocument *document = g_new0(CpDocument, 1);

  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    CpInput *input = self->now.inputs[side];

    document->graphs[side] = cp_graph_ref(cp_input_get_graph(input));
    document->notes[side] =
        g_ptr_array_copy(review->notes[side], (GCopyFunc)(GCallback)g_strdup, NULL);
    if (!cp_input_is_laying_out(input))
      document->positions[side] =
          dup_points(cp_input_get_layout(input)->points, review->n_vertices[side]);
  }
  document->options = cp_options_copy(self->now.options);
  g_array_unref(document->options->verdicts);
  document->options->verdicts = g_array_copy(review->verdicts);
  document->result = result ? cp_result_ref(result) : NULL;
  document->truth = review->truth ? g_array_copy(review->truth) : NULL;
  return document;
}

void
cp_session_set_document(CpSession *self, const CpDocument *document, const char *path)
{
  CpSessionState state = {
      .options = cp_options_copy(document->options),
      .review = cp_review_new(document->graphs[CP_SIDE_A]->n_vertices,
                              document->graphs[CP_SIDE_B]->n_vertices),
      .path = g_intern_string(path),
  };

  /* The settings list attributes by name, also where the command line left them to be chosen. */
  if (state.options->use_attributes &&
      state.options->vertex_attributes->len + state.options->edge_attributes->len == 0)
    cp_options_add_usual_attributes(state.options, document->graphs[CP_SIDE_A],
                                    document->graphs[CP_SIDE_B]);
  cp_review_rule(state.review, document->options->verdicts);
  cp_review_set_truth(state.review, document->truth);
  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    CpGraph *graph = document->graphs[side];

    state.inputs[side] = cp_input_new(graph);
    for (guint u = 0; document->notes[side] && u < graph->n_vertices; u++)
      state.review->notes[side]->pdata[u] = g_strdup(document->notes[side]->pdata[u]);
    if (document->positions[side]) {
      g_autoptr(CpLayout) layout =
          cp_layout_new_take(graph, dup_points(document->positions[side], graph->n_vertices));

      cp_input_set_layout(state.inputs[side], layout);
    }
  }
  if (document->result)
    state.run = cp_run_new_finished(document->result, state.options);
  cp_session_propose(self, &state);
}

const char *
cp_session_get_path(CpSession *self)
{
  return self->now.path;
}

void
cp_session_set_saved(CpSession *self, const char *path, guint state)
{
  if (!cp_history_remembers(self->history, state))
    return;
  self->now.path = self->before.path = g_intern_string(path);
  cp_history_set_saved(self->history, state);
}
