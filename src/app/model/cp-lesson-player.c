#include "cp-lesson-player.h"

#include "cp-job.h"
#include "cp-signal.h"

#include <glib/gi18n.h>

struct _CpLessonPlayer {
  GObject parent_instance;
  CpSession *session;
  CpTimeline *timeline;
  GCancellable *job;

  CpLesson *lesson;
  guint index;
  gboolean travelling;  /* to that step */
  const CpSetup *setup; /* the latest that was handed to the session */
  gboolean awaits_run;
  CpRun *run; /* weak: the one it made or, while that is awaited, the one before */

  char *caption;
  char *doubt;
  gboolean at_caption;
};

G_DEFINE_FINAL_TYPE(CpLessonPlayer, cp_lesson_player, G_TYPE_OBJECT)

static guint changed_signal;
static guint arrived_signal;
static guint closed_signal;
static guint failed_signal;

typedef struct {
  char *path;
  gboolean built_in;
  CpLesson *lesson;
} ReadJob;

static const CpLessonStep *
get_step(CpLessonPlayer *self, guint index)
{
  return self->lesson->steps->pdata[index];
}

/* How many of a setup's graphs the session has. */
static guint
count_shown(CpLessonPlayer *self, const CpSetup *setup)
{
  return (cp_session_get_graph(self->session, CP_SIDE_A) == setup->graphs[CP_SIDE_A]) +
         (cp_session_get_graph(self->session, CP_SIDE_B) == setup->graphs[CP_SIDE_B]);
}

static gboolean
is_showing(CpLessonPlayer *self, const CpLessonStep *step)
{
  CpRun *run = cp_timeline_get_run(self->timeline);
  const CpFrame *frame = cp_timeline_get_frame(self->timeline);
  guint position;

  if (!frame || !cp_run_get_result(run) || step->setup != self->setup || self->awaits_run)
    return FALSE;

  const GPtrArray *snapshots = cp_run_get_snapshots(run);
  gboolean exists = cp_moment_locate(&step->moment, snapshots, &position);
  gboolean on_edges =
      exists && step->moment.kind == CP_AT_EDGES && cp_timeline_has_half_steps(self->timeline);
  return position == cp_timeline_get_position(self->timeline) &&
         position == (frame->result ? snapshots->len : frame->snapshot->index) &&
         on_edges == cp_timeline_is_on_edges(self->timeline);
}

static void
write_caption(CpLessonPlayer *self)
{
  const CpLessonStep *step = get_step(self, self->index);
  CpRun *run = cp_timeline_get_run(self->timeline);
  CpScene scene = {{cp_run_get_graph(run, CP_SIDE_A), cp_run_get_graph(run, CP_SIDE_B)},
                   cp_timeline_get_frame(self->timeline),
                   cp_run_get_result(run),
                   cp_session_get_truth(self->session)};

  g_free(self->caption);
  g_clear_pointer(&self->doubt, g_free);
  self->caption = cp_scene_fill_caption(&scene, step->caption, NULL);
  if (!self->caption)
    self->caption = g_strdup(step->caption);
  if (!cp_moment_locate(&step->moment, cp_run_get_snapshots(run), &(guint){0}) ||
      (step->moment.kind == CP_AT_EDGES && !cp_timeline_has_half_steps(self->timeline)))
    self->doubt = g_strdup(_("This run does not have the step that the caption is about."));
  for (guint i = 0; step->claims[i] && !self->doubt; i++) {
    gboolean holds = FALSE;

    if (!cp_scene_check_claim(&scene, step->claims[i], &holds, NULL) || !holds)
      self->doubt = g_strdup_printf(_("This run does not bear out “%s”."), step->claims[i]);
  }
}

static void
arrive(CpLessonPlayer *self, CpRun *run)
{
  const CpLessonStep *step = get_step(self, self->index);
  guint position;
  gboolean exists = cp_moment_locate(&step->moment, cp_run_get_snapshots(run), &position);

  g_signal_handlers_block_matched(self->timeline, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, self);
  cp_timeline_set_half_steps(self->timeline, step->half_steps);
  if (exists && step->moment.kind == CP_AT_EDGES)
    cp_timeline_seek_half_step(self->timeline, position);
  else
    cp_timeline_seek(self->timeline, position);
  g_signal_emit(self, arrived_signal, 0);
  g_signal_handlers_unblock_matched(self->timeline, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, self);
  self->travelling = FALSE;
}

static void
follow_timeline(CpLessonPlayer *self)
{
  CpRun *run = cp_timeline_get_run(self->timeline);

  if (!self->lesson)
    return;
  if (self->awaits_run && run && run != self->run && count_shown(self, self->setup) == 2) {
    self->awaits_run = FALSE;
    g_set_weak_pointer(&self->run, run);
  }
  if (self->travelling && !self->awaits_run && run && cp_run_get_state(run) != CP_RUN_WORKING)
    arrive(self, run);

  self->at_caption = !self->travelling && is_showing(self, get_step(self, self->index));
  for (guint i = 0; i < self->lesson->steps->len && !self->travelling && !self->at_caption; i++) {
    self->at_caption = is_showing(self, get_step(self, i));
    if (self->at_caption)
      self->index = i;
  }
  if (self->at_caption)
    write_caption(self);
  g_signal_emit(self, changed_signal, 0);
}

void
cp_lesson_player_go_to(CpLessonPlayer *self, guint index)
{
  g_return_if_fail(self->lesson && index < self->lesson->steps->len);

  const CpSetup *setup = get_step(self, index)->setup;
  CpRun *run = cp_timeline_get_run(self->timeline);
  self->index = index;
  self->travelling = TRUE;
  if (setup != self->setup || self->awaits_run || run != self->run ||
      cp_run_get_state(run) == CP_RUN_CANCELLED) {
    self->setup = setup;
    self->awaits_run = TRUE;
    g_set_weak_pointer(&self->run, run);
    cp_session_set_options_aside(self->session);
    cp_session_set_pair(self->session, setup->graphs[CP_SIDE_A], setup->graphs[CP_SIDE_B],
                        setup->truth, setup->options);
  }
  follow_timeline(self);
}

void
cp_lesson_player_close(CpLessonPlayer *self)
{
  if (!self->lesson)
    return;
  g_clear_pointer(&self->lesson, cp_lesson_free);
  g_clear_pointer(&self->caption, g_free);
  g_clear_pointer(&self->doubt, g_free);
  self->setup = NULL;
  self->at_caption = FALSE;
  g_signal_emit(self, changed_signal, 0);
  g_signal_emit(self, closed_signal, 0);
}

const CpLesson *
cp_lesson_player_get_lesson(CpLessonPlayer *self)
{
  for (guint i = 0; self->lesson && i < self->lesson->setups->len; i++)
    if (cp_session_has_pair(self->session) && count_shown(self, self->lesson->setups->pdata[i]) > 0)
      return self->lesson;
  return NULL;
}

static void
on_inputs_changed(CpLessonPlayer *self)
{
  if (cp_lesson_player_get_lesson(self))
    follow_timeline(self);
  else
    cp_lesson_player_close(self);
}

static void
read_lesson(gpointer data, GCancellable *cancellable, GError **error)
{
  ReadJob *job = data;

  job->lesson = cp_lesson_read(job->path, job->built_in, cancellable, error);
}

static void
on_lesson_read(gpointer owner, gpointer data, const GError *error)
{
  CpLessonPlayer *self = owner;

  if (error) {
    g_signal_emit(self, failed_signal, 0, error);
    return;
  }
  cp_lesson_player_close(self);
  self->lesson = g_steal_pointer(&((ReadJob *)data)->lesson);
  cp_lesson_player_go_to(self, 0);
}

static void
read_job_free(gpointer data)
{
  ReadJob *job = data;

  g_free(job->path);
  g_clear_pointer(&job->lesson, cp_lesson_free);
  g_free(job);
}

void
cp_lesson_player_open(CpLessonPlayer *self, const char *path, gboolean built_in)
{
  static const CpJobKind kind = {read_lesson, on_lesson_read, read_job_free};

  cp_job_start(&kind, &self->job, self,
               g_memdup2(&(ReadJob){g_strdup(path), built_in}, sizeof(ReadJob)));
}

guint
cp_lesson_player_get_index(CpLessonPlayer *self)
{
  return self->index;
}

const char *
cp_lesson_player_get_caption(CpLessonPlayer *self)
{
  return self->caption;
}

gboolean
cp_lesson_player_is_at_caption(CpLessonPlayer *self)
{
  return self->at_caption;
}

const char *
cp_lesson_player_get_doubt(CpLessonPlayer *self)
{
  return self->doubt;
}

CpLessonPlayer *
cp_lesson_player_new(CpSession *session)
{
  CpLessonPlayer *self = g_object_new(CP_TYPE_LESSON_PLAYER, NULL);

  self->session = g_object_ref(session);
  self->timeline = cp_session_get_timeline(session);
  cp_signal_follow(session, "inputs-changed", on_inputs_changed, self);
  cp_signal_follow(self->timeline, "changed", follow_timeline, self);
  cp_signal_follow(self->timeline, "frame-changed", follow_timeline, self);
  return self;
}

static void
cp_lesson_player_finalize(GObject *object)
{
  CpLessonPlayer *self = CP_LESSON_PLAYER(object);

  cp_job_cancel(&self->job);
  g_clear_weak_pointer(&self->run);
  g_clear_pointer(&self->lesson, cp_lesson_free);
  g_free(self->caption);
  g_free(self->doubt);
  g_object_unref(self->session);
  G_OBJECT_CLASS(cp_lesson_player_parent_class)->finalize(object);
}

static void
cp_lesson_player_class_init(CpLessonPlayerClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = cp_lesson_player_finalize;
  changed_signal = cp_signal_new("changed", klass);
  arrived_signal = cp_signal_new("arrived", klass);
  closed_signal = cp_signal_new("closed", klass);
  failed_signal = cp_signal_new_with_pointer("failed", klass);
}

static void
cp_lesson_player_init(CpLessonPlayer *self)
{
}
