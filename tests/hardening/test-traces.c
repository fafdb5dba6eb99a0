/* Traces on several threads, while others are being cancelled. */
#include "families.h"
#include "refine/cp-canon.h"

#define N_VERTICES 600
#define N_THREADS 3
#define ROUNDS 20

static CpGraph *graph;
static const guint64 labels[N_VERTICES];
static CpCanon *expected;
static int n_working = N_THREADS;

const char *__lsan_default_suppressions(void);

/* Traces does not free its work space when it is stopped. */
const char *
__lsan_default_suppressions(void)
{
  return "leak:libnauty";
}

static gpointer
label_repeatedly(gpointer data)
{
  for (guint k = 0; k < ROUNDS; k++) {
    g_autoptr(CpCanon) canon = cp_canon_new(graph, labels, NULL, NULL);

    g_assert_cmpuint(canon->hash, ==, expected->hash);
    g_assert_cmpmem(canon->order, sizeof(guint[N_VERTICES]), expected->order,
                    sizeof(guint[N_VERTICES]));
  }
  g_atomic_int_add(&n_working, -1);
  return NULL;
}

static gpointer
label_until_cancelled(gpointer cancellable)
{
  while (!g_cancellable_is_cancelled(cancellable))
    cp_canon_free(cp_canon_new(graph, labels, NULL, cancellable));
  return NULL;
}

/* Colour refinement learns nothing from a regular graph, so all of it goes to Traces. */
static void
test_cancelling_spares_others(void)
{
  GThread *workers[N_THREADS];

  graph = family_regular(N_VERTICES, 3, FALSE, &(CpRandom){1});
  expected = cp_canon_new(graph, labels, NULL, NULL);
  for (guint k = 0; k < N_THREADS; k++)
    workers[k] = g_thread_new("worker", label_repeatedly, NULL);
  for (guint k = 0; k < ROUNDS && g_atomic_int_get(&n_working) > 0; k++) {
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    GThread *victim = g_thread_new("victim", label_until_cancelled, cancellable);

    g_usleep(3000);
    g_cancellable_cancel(cancellable);
    g_thread_join(victim);
  }
  for (guint k = 0; k < N_THREADS; k++)
    g_thread_join(workers[k]);
  cp_canon_free(expected);
  cp_graph_unref(graph);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/traces/cancelling-spares-others", test_cancelling_spares_others);
  return g_test_run();
}
