#include "cp-sweep-run.h"

#include "cp-job.h"
#include "cp-signal.h"

#define REFRESH_MILLISECONDS 100

/* What both threads see. It holds a reference to the recipe's graph. */
typedef struct {
  GMutex lock;
  CpSweep sweep;
} Board;

struct _CpSweepRun {
  GObject parent_instance;
  Board *board;
  CpSweep sweep;
  GCancellable *job;
  guint timer;
  GError *error;
};

G_DEFINE_FINAL_TYPE(CpSweepRun, cp_sweep_run, G_TYPE_OBJECT)

static guint changed_signal;

static void
board_clear(gpointer data)
{
  Board *board = data;

  g_clear_pointer(&board->sweep.recipe.given, cp_graph_unref);
  g_mutex_clear(&board->lock);
}

static void
board_unref(gpointer board)
{
  g_atomic_rc_box_release_full(board, board_clear);
}

static void
post(const CpSweep *sweep, gpointer data)
{
  Board *board = data;

  g_mutex_lock(&board->lock);
  board->sweep = *sweep;
  g_mutex_unlock(&board->lock);
}

static void
measure(gpointer board, GCancellable *cancellable, GError **error)
{
  g_autoptr(CpSolver) solver = cp_solver_new();
  g_autoptr(CpOptions) options = cp_options_new();
  CpSweep sweep = ((Board *)board)->sweep;

  cp_sweep_measure(&sweep, solver, options, post, board, cancellable, error);
}

static gboolean
refresh(gpointer data)
{
  CpSweepRun *self = data;
  guint n_shown = self->sweep.n_done;

  g_mutex_lock(&self->board->lock);
  self->sweep = self->board->sweep;
  g_mutex_unlock(&self->board->lock);
  if (self->sweep.n_done != n_shown || !self->job)
    g_signal_emit(self, changed_signal, 0);
  return G_SOURCE_CONTINUE;
}

void
cp_sweep_run_stop(CpSweepRun *self)
{
  cp_job_cancel(&self->job);
  g_clear_handle_id(&self->timer, g_source_remove);
  refresh(self);
}

static void
on_ended(gpointer owner, gpointer board, const GError *error)
{
  CP_SWEEP_RUN(owner)->error = error ? g_error_copy(error) : NULL;
  cp_sweep_run_stop(owner);
}

CpSweepRun *
cp_sweep_run_new(const CpSweep *plan)
{
  static const CpJobKind kind = {measure, on_ended, board_unref};
  CpSweepRun *self = g_object_new(CP_TYPE_SWEEP_RUN, NULL);

  self->sweep = self->board->sweep = *plan;
  if (plan->recipe.given)
    cp_graph_ref(plan->recipe.given);
  cp_job_start(&kind, &self->job, self, g_atomic_rc_box_acquire(self->board));
  self->timer = g_timeout_add(REFRESH_MILLISECONDS, refresh, self);
  return self;
}

gboolean
cp_sweep_run_is_working(CpSweepRun *self)
{
  return self->job != NULL;
}

const CpSweep *
cp_sweep_run_get_sweep(CpSweepRun *self)
{
  return &self->sweep;
}

const GError *
cp_sweep_run_get_error(CpSweepRun *self)
{
  return self->error;
}

static void
cp_sweep_run_finalize(GObject *object)
{
  CpSweepRun *self = CP_SWEEP_RUN(object);

  cp_job_cancel(&self->job);
  g_clear_handle_id(&self->timer, g_source_remove);
  g_clear_error(&self->error);
  board_unref(self->board);
  G_OBJECT_CLASS(cp_sweep_run_parent_class)->finalize(object);
}

static void
cp_sweep_run_class_init(CpSweepRunClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = cp_sweep_run_finalize;
  changed_signal = cp_signal_new("changed", klass);
}

static void
cp_sweep_run_init(CpSweepRun *self)
{
  self->board = g_atomic_rc_box_new0(Board);
  g_mutex_init(&self->board->lock);
}
