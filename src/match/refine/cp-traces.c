/* nauty keeps its state for each thread, but has one flag to stop every search in the process. So
 * cancelling stops them all, and those that were not meant start again once the last has left. */
#include "cp-traces.h"

#include <traces.h>

static GMutex lock;
static GCond all_left;
static guint n_searching;

static void
stop_all(GCancellable *cancellable, gpointer data)
{
  g_mutex_lock(&lock);
  nauty_kill_request = 1;
  g_mutex_unlock(&lock);
}

/* A nauty that was built without thread-local storage takes one search at a time. */
static void
enter(void)
{
  g_mutex_lock(&lock);
  while (nauty_kill_request || (!HAVE_TLS && n_searching > 0))
    g_cond_wait(&all_left, &lock);
  n_searching++;
  g_mutex_unlock(&lock);
}

/* Returns whether the search ran undisturbed. */
static gboolean
leave(void)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  gboolean undisturbed = !nauty_kill_request;

  if (--n_searching == 0) {
    nauty_kill_request = 0;
    g_cond_broadcast(&all_left);
  }
  return undisturbed;
}

static void
search(const CpPiece *piece, int *order, int *orbits)
{
  g_autofree int *cells = g_memdup2(piece->joins_next, piece->size * sizeof *cells);
  sparsegraph graph = {.nv = piece->size,
                       .nde = piece->n_neighbours,
                       .v = piece->starts,
                       .d = piece->degrees,
                       .e = piece->neighbours};
  DEFAULTOPTIONS_TRACES(options);
  TracesStats stats;
  SG_DECL(canonical);

  for (int i = 0; i < piece->size; i++)
    order[i] = orbits[i] = i;
  options.getcanon = TRUE;
  options.defaultptn = FALSE;
  ran_init(1);
  Traces(&graph, order, cells, orbits, &options, &stats, &canonical);
  SG_FREE(canonical);
}

gboolean
cp_traces_label(const CpPiece *piece, int *order, int *orbits, GCancellable *cancellable)
{
  while (!g_cancellable_is_cancelled(cancellable)) {
    enter();

    gulong handler =
        cancellable ? g_cancellable_connect(cancellable, G_CALLBACK(stop_all), NULL, NULL) : 0;
    search(piece, order, orbits);
    g_cancellable_disconnect(cancellable, handler);
    if (leave())
      return TRUE;
    cp_traces_free_memory();
  }
  return FALSE;
}

void
cp_traces_free_memory(void)
{
  enter();
  traces_freedyn();
  schreier_freedyn();
  nausparse_freedyn();
  nautil_freedyn();
  leave();
}
