/* Looking inside a run: explanations, half-steps and iterating past convergence. */
#include "cp-explanation-words.h"
#include "cp-signal.h"
#include "cp-window-private.h"

#define FURTHER_ITERATIONS 5

static GStrv
name_edges(const CpGraph *graph)
{
  GStrv names = g_new0(char *, graph->n_edges + 1);

  for (guint e = 0; e < graph->n_edges; e++)
    names[e] = cp_dup_edge_name(graph, e);
  return names;
}

static void
show_half_step(CpWindow *self)
{
  const CpHalfStep *half = cp_timeline_get_half_step(cp_session_get_timeline(self->session));
  g_auto(GStrv) rows = half ? name_edges(half->graphs[CP_SIDE_A]) : NULL;
  g_auto(GStrv) columns = half ? name_edges(half->graphs[CP_SIDE_B]) : NULL;

  cp_heatmap_view_show_table(cp_heatmap_pane_get_view(self->heatmap), half ? half->scores : NULL,
                             (const char *const *)rows, (const char *const *)columns);
}

/* Whoever has closed the explanation is not shown it again for every click. */
static void
on_score_clicked(CpWindow *self)
{
  if (!self->explanation_dismissed)
    g_object_set(self->explainer, "active", TRUE, NULL);
}

static void
on_edge_score_clicked(CpWindow *self, guint row, guint column)
{
  const CpHalfStep *half = cp_timeline_get_half_step(cp_session_get_timeline(self->session));

  if (!half || row >= half->scores->rows || column >= half->scores->columns) {
    cp_explainer_select_edges(self->explainer, NULL);
    return;
  }
  cp_explainer_select_edges(self->explainer, (CpEdge[]){half->graphs[CP_SIDE_A]->edges[row],
                                                        half->graphs[CP_SIDE_B]->edges[column]});
  g_object_set(self->explainer, "active", TRUE, NULL);
}

static void
toggle_explanation(GSimpleAction *action, GVariant *state, gpointer data)
{
  CpWindow *self = data;

  self->explanation_dismissed = !g_variant_get_boolean(state);
  g_object_set(self->explainer, "active", g_variant_get_boolean(state), NULL);
}

static void
toggle_half_steps(GSimpleAction *action, GVariant *state, gpointer data)
{
  cp_timeline_set_half_steps(cp_session_get_timeline(CP_WINDOW(data)->session),
                             g_variant_get_boolean(state));
}

static void
iterate_further(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CpSession *session = CP_WINDOW(data)->session;
  CpTimeline *timeline = cp_session_get_timeline(session);
  guint done = cp_session_get_result(session)->iterations;
  g_autoptr(CpOptions) options = cp_options_copy(cp_run_get_options(cp_session_get_run(session)));

  options->iterations = done + FURTHER_ITERATIONS;
  options->max_iterations = 0;
  cp_timeline_start_next_run_at(timeline, done);
  cp_session_set_options_aside(session);
  cp_session_match(session, options);
}

static void
set_state(CpWindow *self, const char *name, gboolean state)
{
  g_simple_action_set_state(G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), name)),
                            g_variant_new_boolean(state));
}

static void
update_actions(CpWindow *self)
{
  CpTimeline *timeline = cp_session_get_timeline(self->session);
  CpRun *run = cp_session_get_run(self->session);

  set_state(self, "explain", cp_explainer_is_active(self->explainer));
  set_state(self, "half-steps", cp_timeline_get_half_steps(timeline));
  cp_window_enable_action(self, "explain", run || cp_explainer_is_active(self->explainer));
  cp_window_enable_action(self, "half-steps", cp_timeline_has_half_steps(timeline));
  cp_window_enable_action(self, "iterate-further",
                          run && cp_run_get_result(run) && cp_run_get_options(run)->use_structure);
}

void
cp_window_init_explaining(CpWindow *self)
{
  static const GActionEntry actions[] = {
      {"explain", NULL, NULL, "false", toggle_explanation},
      {"half-steps", NULL, NULL, "false", toggle_half_steps},
      {"iterate-further", iterate_further},
  };
  CpTimeline *timeline = cp_session_get_timeline(self->session);
  CpHeatmapView *heatmap = cp_heatmap_pane_get_view(self->heatmap);
  CpGraphView *graphs[CP_N_SIDES];

  for (CpSide side = 0; side < CP_N_SIDES; side++)
    graphs[side] = cp_graph_pane_get_view(cp_pair_view_get_pane(self->pair_view, side));
  self->explainer = cp_explainer_new(self->session);
  cp_explanation_bar_attach(self->explanation_bar, self->session, self->explainer, graphs, heatmap);
  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  cp_signal_follow(self->explainer, "notify::active", update_actions, self);
  cp_signal_follow(timeline, "changed", update_actions, self);
  cp_signal_follow(timeline, "half-step-changed", show_half_step, self);
  cp_signal_follow(heatmap, "cell-clicked", on_score_clicked, self);
  cp_signal_follow(heatmap, "table-clicked", on_edge_score_clicked, self);
  update_actions(self);
}
