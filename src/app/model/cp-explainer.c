#include "cp-explainer.h"

#include "cp-job.h"
#include "cp-signal.h"

#include <math.h>

struct _CpExplainer {
  GObject parent_instance;
  CpSession *session;
  CpTimeline *timeline;
  gboolean active;
  gboolean has_edges;
  CpEdge ends[CP_N_SIDES];

  GCancellable *job;
  CpFrame *frame; /* with the question, what was last asked */
  CpQuestion question;
  CpExplanation *explanation;
  CpContest *contest;
  GError *error;
};

G_DEFINE_FINAL_TYPE(CpExplainer, cp_explainer, G_TYPE_OBJECT)

enum {
  PROP_ACTIVE = 1
};

static guint changed_signal;

typedef struct {
  CpGraph *graphs[CP_N_SIDES];
  CpOptions *options;
  CpFrame *frame;
  CpQuestion question; /* holds a reference to its previous result */
  CpResult *result;    /* if the cell is one of the result's probabilities */
  gboolean shares_solver;
  CpExplanation *explanation;
  CpContest *contest;
} Job;

static void
explain(gpointer data, GCancellable *cancellable, GError **error)
{
  Job *job = data;
  const CpQuestion *question = &job->question;
  g_autoptr(CpSolver) own = job->shares_solver ? NULL : cp_solver_new();

  if (question->a == CP_NONE)
    job->contest = cp_contest_new(job->frame->scores, job->frame->vertices);
  else if (job->result)
    job->explanation = cp_explain_result(job->result, job->options, question->a, question->b,
                                         cp_frame_get_score(job->frame, question->a, question->b));
  else
    job->explanation =
        cp_explain(own ? own : cp_job_get_solver(), job->graphs[CP_SIDE_A], job->graphs[CP_SIDE_B],
                   job->options, question, cancellable, error);
}

static void
take_answer(CpExplainer *self, CpExplanation *explanation, CpContest *contest, const GError *error)
{
  g_clear_pointer(&self->explanation, cp_explanation_free);
  g_clear_pointer(&self->contest, cp_contest_free);
  self->explanation = explanation;
  self->contest = contest;
  g_clear_error(&self->error);
  self->error = error ? g_error_copy(error) : NULL;
  g_signal_emit(self, changed_signal, 0);
}

static void
on_explained(gpointer owner, gpointer data, const GError *error)
{
  Job *job = data;

  take_answer(owner, g_steal_pointer(&job->explanation), g_steal_pointer(&job->contest), error);
}

static void
job_free(gpointer data)
{
  Job *job = data;

  cp_graph_unref(job->graphs[CP_SIDE_A]);
  cp_graph_unref(job->graphs[CP_SIDE_B]);
  cp_options_free(job->options);
  cp_frame_unref(job->frame);
  if (job->question.previous)
    cp_result_unref((CpResult *)job->question.previous);
  g_clear_pointer(&job->result, cp_result_unref);
  g_clear_pointer(&job->explanation, cp_explanation_free);
  g_clear_pointer(&job->contest, cp_contest_free);
  g_free(job);
}

static gboolean
ask_about_edges(CpExplainer *self, CpQuestion *question)
{
  const CpHalfStep *half = cp_timeline_get_half_step(self->timeline);
  guint edges[CP_N_SIDES];

  if (!half || !self->has_edges)
    return FALSE;
  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    CpEdge ends = self->ends[side];

    edges[side] = cp_graph_find_edge(half->graphs[side], ends.source, ends.target);
    if (edges[side] == CP_NONE)
      return FALSE;
  }
  *question = (CpQuestion){CP_PHASE_GASM, half->iteration, CP_ASK_EDGES, edges[CP_SIDE_A],
                           edges[CP_SIDE_B]};
  return TRUE;
}

/* A row of CP_NONE asks about the assignment. FALSE if there is nothing to ask. */
static gboolean
find_question(CpExplainer *self, const CpFrame *frame, CpQuestion *question)
{
  guint pair[CP_N_SIDES];

  if (cp_timeline_is_on_edges(self->timeline))
    return ask_about_edges(self, question);
  cp_session_get_focus(self->session, CP_FOCUS_SELECTED, pair);
  if (pair[CP_SIDE_A] == CP_NONE || pair[CP_SIDE_B] == CP_NONE) {
    *question = (CpQuestion){.a = CP_NONE};
    return frame->scores != NULL;
  }
  if (!frame->snapshot)
    return FALSE;

  gboolean by_edges =
      cp_timeline_get_half_steps(self->timeline) && cp_timeline_has_half_steps(self->timeline);
  *question = (CpQuestion){frame->snapshot->phase, frame->snapshot->iteration,
                           by_edges ? CP_ASK_VERTICES_BY_EDGES : CP_ASK_VERTICES, pair[CP_SIDE_A],
                           pair[CP_SIDE_B]};
  return TRUE;
}

static void
start_job(CpExplainer *self, CpRun *run)
{
  static const CpJobKind kinds[] = {{explain, on_explained, job_free},
                                    {explain, on_explained, job_free, .needs_solver = TRUE}};
  CpResult *result = cp_run_get_result(run);
  CpResult *previous = cp_run_get_previous(run);
  Job job = {
      {cp_graph_ref(cp_run_get_graph(run, CP_SIDE_A)),
       cp_graph_ref(cp_run_get_graph(run, CP_SIDE_B))},
      cp_options_copy(cp_run_get_options(run)),
      cp_frame_ref(self->frame),
      self->question,
  };

  job.question.previous = previous ? cp_result_ref(previous) : NULL;
  if (result && job.question.phase == CP_PHASE_REFINEMENT &&
      job.question.iteration == result->refinement_rounds)
    job.result = cp_result_ref(result);
  /* A run that is paused keeps the solver's thread. */
  job.shares_solver = !cp_run_has_solver();
  cp_job_start(&kinds[job.shares_solver], &self->job, self, g_memdup2(&job, sizeof job));
  g_signal_emit(self, changed_signal, 0);
}

static void
forget(CpExplainer *self)
{
  cp_job_cancel(&self->job);
  g_clear_pointer(&self->frame, cp_frame_unref);
  take_answer(self, NULL, NULL, NULL);
}

static void
refresh(CpExplainer *self)
{
  CpFrame *frame = self->active ? cp_timeline_get_frame(self->timeline) : NULL;
  CpQuestion question;

  if (!frame || !find_question(self, frame, &question)) {
    forget(self);
    return;
  }
  if (frame == self->frame && question.ask == self->question.ask &&
      question.iteration == self->question.iteration && question.a == self->question.a &&
      question.b == self->question.b)
    return;
  if (question.ask != self->question.ask)
    forget(self);
  g_clear_pointer(&self->frame, cp_frame_unref);
  self->frame = cp_frame_ref(frame);
  self->question = question;
  start_job(self, cp_timeline_get_run(self->timeline));
}

void
cp_explainer_select_edges(CpExplainer *self, const CpEdge ends[CP_N_SIDES])
{
  self->has_edges = ends != NULL;
  if (ends)
    memcpy(self->ends, ends, sizeof self->ends);
  refresh(self);
}

static void
on_inputs_changed(CpExplainer *self)
{
  self->has_edges = FALSE;
  forget(self);
}

CpExplainer *
cp_explainer_new(CpSession *session)
{
  CpExplainer *self = g_object_new(CP_TYPE_EXPLAINER, NULL);

  self->session = g_object_ref(session);
  self->timeline = cp_session_get_timeline(session);
  cp_signal_follow(session, "inputs-changed", on_inputs_changed, self);
  cp_signal_follow(self->timeline, "frame-changed", refresh, self);
  cp_signal_follow(self->timeline, "half-step-changed", refresh, self);
  cp_signal_follow(cp_session_get_selection(session), "changed::selected", refresh, self);
  return self;
}

gboolean
cp_explainer_is_active(CpExplainer *self)
{
  return self->active;
}

const CpExplanation *
cp_explainer_get_explanation(CpExplainer *self)
{
  return self->explanation;
}

const CpContest *
cp_explainer_get_contest(CpExplainer *self)
{
  return self->contest;
}

const GError *
cp_explainer_get_error(CpExplainer *self)
{
  return self->error;
}

gboolean
cp_explainer_is_busy(CpExplainer *self)
{
  return self->job != NULL;
}

static void
cp_explainer_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_boolean(value, CP_EXPLAINER(object)->active);
}

static void
cp_explainer_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  CP_EXPLAINER(object)->active = g_value_get_boolean(value);
  refresh(CP_EXPLAINER(object));
}

static void
cp_explainer_finalize(GObject *object)
{
  CpExplainer *self = CP_EXPLAINER(object);

  cp_job_cancel(&self->job);
  g_clear_pointer(&self->frame, cp_frame_unref);
  g_clear_pointer(&self->explanation, cp_explanation_free);
  g_clear_pointer(&self->contest, cp_contest_free);
  g_clear_error(&self->error);
  g_object_unref(self->session);
  G_OBJECT_CLASS(cp_explainer_parent_class)->finalize(object);
}

static void
cp_explainer_class_init(CpExplainerClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS(klass);

  object_class->get_property = cp_explainer_get_property;
  object_class->set_property = cp_explainer_set_property;
  object_class->finalize = cp_explainer_finalize;
  g_object_class_install_property(object_class, PROP_ACTIVE,
                                  g_param_spec_boolean("active", NULL, NULL, FALSE,
                                                       G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
  changed_signal = cp_signal_new("changed", klass);
}

static void
cp_explainer_init(CpExplainer *self)
{
}
