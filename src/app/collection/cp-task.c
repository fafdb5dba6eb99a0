#include "cp-task.h"

#include "cp-signal.h"

#define REFRESH_MILLISECONDS 100

/* Also the data of the job, which frees it. */
struct CpMeter {
  const CpTaskKind *kind;
  gpointer owner;
  gpointer data;
  GMutex lock;
  CpProgress progress;
};

struct _CpTask {
  GObject parent_instance;
  CpTaskState state;
  GCancellable *job;
  CpMeter *meter; /* while working */
  CpProgress progress;
  guint timer;
  GError *error;
};

G_DEFINE_FINAL_TYPE(CpTask, cp_task, G_TYPE_OBJECT)

static guint changed_signal;
static guint progressed_signal;

void
cp_meter_report(CpMeter *meter, CpProgress progress)
{
  g_mutex_lock(&meter->lock);
  meter->progress = progress;
  g_mutex_unlock(&meter->lock);
}

static gboolean
read_meter(gpointer data)
{
  CpTask *self = data;

  g_mutex_lock(&self->meter->lock);
  self->progress = self->meter->progress;
  g_mutex_unlock(&self->meter->lock);
  g_signal_emit(self, progressed_signal, 0);
  return G_SOURCE_CONTINUE;
}

static void
abandon(CpTask *self)
{
  cp_job_cancel(&self->job);
  g_clear_handle_id(&self->timer, g_source_remove);
  g_clear_error(&self->error);
  self->progress = (CpProgress){0};
}

static void
set_state(CpTask *self, CpTaskState state)
{
  self->state = state;
  g_signal_emit(self, changed_signal, 0);
}

static void
work(gpointer data, GCancellable *cancellable, GError **error)
{
  CpMeter *meter = data;

  meter->kind->work(meter->data, meter, cancellable, error);
}

static void
on_ended(gpointer owner, gpointer data, const GError *error)
{
  CpTask *self = owner;
  CpMeter *meter = data;

  abandon(self);
  if (error)
    self->error = g_error_copy(error);
  else
    meter->kind->take(meter->owner, meter->data);
  set_state(self, error ? CP_TASK_FAILED : CP_TASK_DONE);
}

static void
meter_free(gpointer data)
{
  CpMeter *meter = data;

  meter->kind->free_data(meter->data);
  g_mutex_clear(&meter->lock);
  g_free(meter);
}

void
cp_task_start(CpTask *self, const CpTaskKind *kind, gpointer owner, gpointer data)
{
  static const CpJobKind job_kind = {work, on_ended, meter_free};

  abandon(self);
  self->meter = g_memdup2(&(CpMeter){kind, owner, data}, sizeof(CpMeter));
  g_mutex_init(&self->meter->lock);
  cp_job_start(&job_kind, &self->job, self, self->meter);
  self->timer = g_timeout_add(REFRESH_MILLISECONDS, read_meter, self);
  set_state(self, CP_TASK_WORKING);
}

void
cp_task_stop(CpTask *self)
{
  if (self->state != CP_TASK_WORKING)
    return;
  abandon(self);
  set_state(self, CP_TASK_STOPPED);
}

void
cp_task_reset(CpTask *self)
{
  abandon(self);
  set_state(self, CP_TASK_IDLE);
}

CpTaskState
cp_task_get_state(CpTask *self)
{
  return self->state;
}

CpProgress
cp_task_get_progress(CpTask *self)
{
  return self->progress;
}

const GError *
cp_task_get_error(CpTask *self)
{
  return self->error;
}

static void
cp_task_finalize(GObject *object)
{
  abandon(CP_TASK(object));
  G_OBJECT_CLASS(cp_task_parent_class)->finalize(object);
}

static void
cp_task_class_init(CpTaskClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = cp_task_finalize;
  changed_signal = cp_signal_new("changed", klass);
  progressed_signal = cp_signal_new("progressed", klass);
}

static void
cp_task_init(CpTask *self)
{
}
