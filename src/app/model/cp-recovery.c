#include "cp-recovery.h"

#include "cp-job.h"
#include "cp-signal.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#define WORK_NAME "work." CP_DOCUMENT_SUFFIX
#define ORIGIN_NAME "origin" /* holds the path of the document that the work belongs to */

/* Reference-counted, so that one still being written is removed only afterwards. */
typedef struct {
  char *folder;
  int lock;
  gboolean is_obsolete;
} Draft;

typedef struct {
  Draft *draft;
  CpDocument *document;
  char *origin;
} DraftJob;

struct _CpRecovery {
  GObject parent_instance;
  CpSession *session;
  Draft *draft;
  gboolean is_behind;
  gboolean has_failed;
  GCancellable *write_job;
  GCancellable *search_job;
  DraftJob *found;
};

G_DEFINE_FINAL_TYPE(CpRecovery, cp_recovery, G_TYPE_OBJECT)

static guint found_signal;
static guint failed_signal;

static char *
dup_root(void)
{
  return g_build_filename(g_get_user_state_dir(), "counterpart", "drafts", NULL);
}

static Draft *
draft_new(const char *name)
{
  g_autofree char *root = dup_root();
  Draft draft = {g_build_filename(root, name, NULL), -1};

  return g_atomic_rc_box_dup(sizeof draft, &draft);
}

static gboolean
draft_lock(Draft *draft)
{
  draft->lock = open(draft->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  return draft->lock >= 0 && flock(draft->lock, LOCK_EX | LOCK_NB) == 0;
}

static void
draft_clear(gpointer data)
{
  Draft *draft = data;
  g_autoptr(GDir) files = draft->is_obsolete ? g_dir_open(draft->folder, 0, NULL) : NULL;

  for (const char *name; files && (name = g_dir_read_name(files));)
    unlinkat(draft->lock, name, 0);
  if (files)
    g_rmdir(draft->folder);
  if (draft->lock >= 0)
    close(draft->lock);
  g_free(draft->folder);
}

static void
draft_unref(Draft *draft)
{
  g_atomic_rc_box_release_full(draft, draft_clear);
}

static void
draft_job_free(gpointer data)
{
  DraftJob *job = data;

  g_clear_pointer(&job->draft, draft_unref);
  g_clear_pointer(&job->document, cp_document_free);
  g_free(job->origin);
  g_free(job);
}

static void
write_draft(gpointer data, GCancellable *cancellable, GError **error)
{
  DraftJob *job = data;
  g_autofree char *work = g_build_filename(job->draft->folder, WORK_NAME, NULL);
  g_autofree char *origin = g_build_filename(job->draft->folder, ORIGIN_NAME, NULL);

  if (job->draft->lock < 0 && g_mkdir_with_parents(job->draft->folder, 0700) == 0)
    draft_lock(job->draft);
  if (cp_document_save(job->document, FALSE, work, error) && job->origin)
    g_file_set_contents(origin, job->origin, -1, error);
}

static void follow_session(CpRecovery *self);

static void
on_written(gpointer owner, gpointer data, const GError *error)
{
  CpRecovery *self = owner;

  if (error && !self->has_failed)
    g_signal_emit(self, failed_signal, 0, error);
  self->has_failed = error != NULL;
  if (self->is_behind)
    follow_session(self);
}

static void
follow_session(CpRecovery *self)
{
  static const CpJobKind kind = {write_draft, on_written, draft_job_free};

  self->is_behind = cp_session_has_pair(self->session) && cp_session_is_unsaved(self->session);
  if (!self->is_behind && self->draft) {
    self->draft->is_obsolete = TRUE;
    g_clear_pointer(&self->draft, draft_unref);
  }
  if (!self->is_behind || self->write_job)
    return;
  if (!self->draft) {
    g_autofree char *name = g_uuid_string_random();

    self->draft = draft_new(name);
  }

  DraftJob job = {g_atomic_rc_box_acquire(self->draft), cp_session_dup_document(self->session),
                  g_strdup(cp_session_get_path(self->session))};
  self->is_behind = FALSE;
  cp_job_start(&kind, &self->write_job, self, g_memdup2(&job, sizeof job));
}

static void
search(gpointer data, GCancellable *cancellable, GError **error)
{
  DraftJob *job = data;
  g_autofree char *root = dup_root();
  g_autoptr(GDir) folders = g_dir_open(root, 0, NULL);

  for (const char *name; folders && !job->document && (name = g_dir_read_name(folders));) {
    g_autofree char *work = g_build_filename(root, name, WORK_NAME, NULL);
    g_autofree char *origin = g_build_filename(root, name, ORIGIN_NAME, NULL);

    /* A folder without work may be new, and about to be locked by its maker. */
    job->draft = draft_new(name);
    if (g_file_test(work, G_FILE_TEST_EXISTS) && draft_lock(job->draft))
      job->document = cp_document_load(work, NULL);
    if (job->document)
      g_file_get_contents(origin, &job->origin, NULL, NULL);
    else
      g_clear_pointer(&job->draft, draft_unref);
  }
}

static void
on_searched(gpointer owner, gpointer data, const GError *error)
{
  CpRecovery *self = owner;
  DraftJob *job = data;

  if (!job->document)
    return;
  self->found = g_memdup2(job, sizeof *job);
  *job = (DraftJob){0};
  g_signal_emit(self, found_signal, 0, self->found->document);
}

static void
start_search(CpRecovery *self)
{
  static const CpJobKind kind = {search, on_searched, draft_job_free};

  cp_job_start(&kind, &self->search_job, self, g_new0(DraftJob, 1));
}

void
cp_recovery_answer(CpRecovery *self, CpDraftAnswer answer)
{
  DraftJob *found = g_steal_pointer(&self->found);

  if (answer == CP_DRAFT_RESTORE && !cp_session_is_unsaved(self->session)) {
    cp_session_set_document(self->session, found->document, found->origin);
    self->draft = g_steal_pointer(&found->draft);
    cp_history_reset(cp_session_get_history(self->session), TRUE);
  } else {
    found->draft->is_obsolete = answer == CP_DRAFT_DISCARD;
  }
  draft_job_free(found);
  if (answer == CP_DRAFT_DISCARD)
    start_search(self);
}

CpRecovery *
cp_recovery_new(CpSession *session)
{
  CpRecovery *self = g_object_new(CP_TYPE_RECOVERY, NULL);

  self->session = session;
  cp_signal_follow(session, "review-changed", follow_session, self);
  cp_signal_follow(cp_session_get_history(session), "changed", follow_session, self);
  start_search(self);
  return self;
}

static void
cp_recovery_finalize(GObject *object)
{
  CpRecovery *self = CP_RECOVERY(object);

  cp_job_cancel(&self->write_job);
  cp_job_cancel(&self->search_job);
  g_clear_pointer(&self->draft, draft_unref);
  g_clear_pointer(&self->found, draft_job_free);
  G_OBJECT_CLASS(cp_recovery_parent_class)->finalize(object);
}

static void
cp_recovery_class_init(CpRecoveryClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = cp_recovery_finalize;
  found_signal = cp_signal_new_with_pointer("found", klass);
  failed_signal = cp_signal_new_with_pointer("failed", klass);
}

static void
cp_recovery_init(CpRecovery *self)
{
}
