/* Breadth-first searches, 64 at a time, one in each bit of a word (Then et al., “The More the
 * Merrier”, 2014). Searches that cross a vertex together share its cost. */
#include "cp-diameter.h"

#define SEARCHES 64

typedef struct {
  guint64 *arrived; /* at each vertex, the searches that reach it in this round */
  guint *vertices;  /* those where there are any */
  guint count;
} Frontier;

static void
arrive(Frontier *frontier, guint64 *seen, guint vertex, guint64 searches)
{
  searches &= ~seen[vertex];
  if (searches == 0)
    return;
  if (frontier->arrived[vertex] == 0)
    frontier->vertices[frontier->count++] = vertex;
  frontier->arrived[vertex] |= searches;
  seen[vertex] |= searches;
}

static guint
search(const CpSparse *adjacency, guint first, guint n_sources)
{
  gsize n = adjacency->rows;
  g_autofree guint64 *words = g_new0(guint64, 3 * n);
  g_autofree guint *lists = g_new(guint, 2 * n);
  Frontier frontiers[] = {{words + n, lists}, {words + 2 * n, lists + n}};

  for (guint k = first; k < MIN(first + SEARCHES, n_sources); k++)
    arrive(&frontiers[0], words, k * n / n_sources, (guint64)1 << (k - first));
  for (guint depth = 0;; depth++) {
    Frontier *now = &frontiers[depth % 2];
    Frontier *next = &frontiers[1 - depth % 2];

    for (guint i = 0; i < now->count; i++) {
      guint u = now->vertices[i];

      for (guint k = adjacency->start[u]; k < adjacency->start[u + 1]; k++)
        arrive(next, words, adjacency->index[k], now->arrived[u]);
      now->arrived[u] = 0;
    }
    now->count = 0;
    if (next->count == 0)
      return depth;
  }
}

guint
cp_diameter(const CpSparse *adjacency, guint most_sources, GCancellable *cancellable)
{
  guint n_sources = MIN(adjacency->rows, most_sources);
  guint diameter = 0;

#pragma omp parallel for schedule(dynamic) reduction(max : diameter) if (n_sources > 4 * SEARCHES)
  for (guint first = 0; first < n_sources; first += SEARCHES) {
    guint depth = g_cancellable_is_cancelled(cancellable) ? 0 : search(adjacency, first, n_sources);

    diameter = MAX(diameter, depth);
  }
  return diameter;
}
