/* Tells ThreadSanitizer how GLib orders threads, which it cannot see: GLib is not instrumented, and
 * its locks are bare futexes.
 *
 * The linker sends only the program's own calls here. So the locks that GLib and GTK take inside
 * order nothing, and each hand-over orders just the two threads that take part in it. */
#include "wrap.h"

#include <gio/gio.h>
#include <sanitizer/tsan_interface.h>

WRAP(void, g_mutex_lock, GMutex *mutex)
{
  real_g_mutex_lock(mutex);
  __tsan_acquire(mutex);
}

WRAP(void, g_mutex_unlock, GMutex *mutex)
{
  __tsan_release(mutex);
  real_g_mutex_unlock(mutex);
}

WRAP(void, g_cond_wait, GCond *condition, GMutex *mutex)
{
  __tsan_release(mutex);
  real_g_cond_wait(condition, mutex);
  __tsan_acquire(mutex);
}

/* The quick test of g_once_init_enter() is an atomic load in the caller, which is seen. */
WRAP(gboolean, g_once_init_enter, void *location)
{
  gboolean is_first = real_g_once_init_enter(location);

  __tsan_acquire(location);
  return is_first;
}

WRAP(void, g_once_init_leave, void *location, gsize value)
{
  __tsan_release(location);
  real_g_once_init_leave(location, value);
}

static _Thread_local GDestroyNotify pending_clear;

static void
clear_box(gpointer box)
{
  GDestroyNotify clear = pending_clear;

  __tsan_acquire(box);
  if (clear)
    clear(box);
}

/* Only the last owner is ordered after the others. */
WRAP(void, g_atomic_rc_box_release_full, gpointer box, GDestroyNotify clear)
{
  pending_clear = clear;
  __tsan_release(box);
  real_g_atomic_rc_box_release_full(box, clear_box);
}

/* A call to be made on another thread. */
typedef struct {
  GCallback function;
  gpointer data;
  GDestroyNotify notify;
} Errand;

static Errand *
errand_new(GCallback function, gpointer data, GDestroyNotify notify)
{
  Errand *errand = g_new(Errand, 1);

  *errand = (Errand){function, data, notify};
  __tsan_release(errand);
  return errand;
}

static void
run_pushed(gpointer data, gpointer pool_errand)
{
  const Errand *pool = pool_errand;
  g_autofree Errand *errand = data;

  __tsan_acquire(errand);
  ((GFunc)pool->function)(errand->data, pool->data);
}

WRAP(GThreadPool *, g_thread_pool_new, GFunc function, gpointer data, int max_threads,
     gboolean exclusive, GError **error)
{
  return real_g_thread_pool_new(run_pushed, errand_new(G_CALLBACK(function), data, NULL),
                                max_threads, exclusive, error);
}

WRAP(gboolean, g_thread_pool_push, GThreadPool *pool, gpointer data, GError **error)
{
  return real_g_thread_pool_push(pool, errand_new(NULL, data, NULL), error);
}

static gboolean
run_idle(gpointer data)
{
  const Errand *errand = data;

  __tsan_acquire(data);
  return ((GSourceFunc)errand->function)(errand->data);
}

static void
end_idle(gpointer data)
{
  g_autofree Errand *errand = data;

  if (errand->notify)
    errand->notify(errand->data);
}

WRAP(guint, g_idle_add_full, int priority, GSourceFunc function, gpointer data,
     GDestroyNotify notify)
{
  return real_g_idle_add_full(priority, run_idle, errand_new(G_CALLBACK(function), data, notify),
                              end_idle);
}
