/* Shortest augmenting paths over the shortlist (Jonker and Volgenant, with a heap).
 *
 * A search starts at an unpaired line of the near side. It ends at an unpaired line of the far
 * side, or when a near line's dual would sink through the floor: that line then gives up its pair.
 * With floors of zero no dual exceeds its pair's score, which is what lets tiny scores keep their
 * digits beside huge ones. */
#include "cp-market.h"

#include <math.h>

/* Roots are taken in steps of a prime. In order, each would undo its neighbour's work. */
#define ROOT_STEP 2147483647U
/* Patient searches are steered anew each time they have covered their side this often. */
#define STEERED_PATIENCE 100
#define STEERING_PERIOD 2
#define STEERED_SHARE 0.9

typedef struct {
  double distance;
  guint line;
} Entry;

typedef struct {
  double score; /* of the link from the parent */
  guint parent;
} Trail;

typedef struct {
  CpSide *near;
  CpSide *far;
  guint patience;
  gsize work; /* lines settled since the last steering */

  /* By far line. */
  double *distance;
  Trail *trail;

  const CpLink **shortcuts;
  guint *touched;
  guint n_touched;
  guint *settled; /* in order of distance; those from n_expanded on wait their turn */
  guint n_settled;
  Entry *heap;
  guint heap_size;

  double length; /* of the best ending so far, which is one of these two */
  guint free_end;
  guint dropped;
} Search;

static inline void
heap_push(Search *search, Entry entry)
{
  Entry *heap = search->heap;
  guint at = search->heap_size++;

  for (; at > 0 && entry.distance < heap[(at - 1) / 2].distance; at = (at - 1) / 2)
    heap[at] = heap[(at - 1) / 2];
  heap[at] = entry;
}

static inline Entry
heap_pop(Search *search)
{
  Entry *heap = search->heap;
  guint size = --search->heap_size, at = 0;
  Entry top = heap[0], last = heap[size];

  for (guint child = 1; child < size; child = 2 * at + 1) {
    child += heap[child + 1].distance < heap[child].distance;
    if (last.distance <= heap[child].distance)
      break;
    heap[at] = heap[child];
    at = child;
  }
  heap[at] = last;
  return top;
}

/* Rounding can leave a regret just below zero; this is max(regret, 0) without a branch. */
static inline double
regret_of(double dual, CpLink link, const CpLine *far)
{
  double regret = dual - (link.score - far[link.other].dual);

  return (regret + fabs(regret)) / 2;
}

/* The links of a line that shorten the way to their far end. Which ones do is unpredictable, so
 * they are filtered without a branch. */
static inline guint
find_shortcuts(Search *search, guint line, double distance)
{
  const CpSide *near = search->near;
  const CpLine *far = search->far->lines;
  const CpLink **shortcuts = search->shortcuts, *end = near->links + near->start[line + 1];
  const double *distances = search->distance;
  double dual = near->lines[line].dual, length = search->length;
  guint count = 0;

  for (const CpLink *link = near->links + near->start[line]; link < end; link++) {
    double through = distance + regret_of(dual, *link, far);

    shortcuts[count] = link;
    count += (through <= length) & (through < distances[link->other]);
  }
  return count;
}

static inline void
expand(Search *search, guint line, double distance)
{
  const CpSide *near = search->near;
  const CpLine *far = search->far->lines;
  double dual = near->lines[line].dual;
  double to_floor = distance + MAX(dual - near->floor, 0);

  if (to_floor < search->length) {
    search->length = to_floor;
    search->dropped = line;
    search->free_end = CP_NONE;
  }

  guint count = find_shortcuts(search, line, distance);
  for (guint k = 0; k < count; k++) {
    CpLink link = *search->shortcuts[k];
    guint other = link.other;
    double through = distance + regret_of(dual, link, far);

    if (through > search->length)
      continue;
    if (search->distance[other] == INFINITY)
      search->touched[search->n_touched++] = other;
    search->distance[other] = through;
    search->trail[other] = (Trail){link.score, line};
    if (far[other].partner == CP_NONE) {
      search->length = through;
      search->free_end = other;
      if (through == distance)
        return;
    } else if (through == distance) {
      search->settled[search->n_settled++] = other;
    } else {
      heap_push(search, (Entry){through, other});
    }
  }
}

/* FALSE if patience ran out first; the length is then how far it got. */
static gboolean
explore(Search *search, guint root)
{
  expand(search, root, 0);
  for (guint n_expanded = 0;; n_expanded++) {
    while (n_expanded == search->n_settled) {
      if (search->heap_size == 0 || search->heap[0].distance >= search->length)
        return TRUE;

      Entry entry = heap_pop(search);
      if (entry.distance == search->distance[entry.line])
        search->settled[search->n_settled++] = entry.line;
    }

    guint line = search->settled[n_expanded];
    if (search->distance[line] >= search->length)
      return TRUE;
    if (n_expanded == search->patience) {
      search->length = search->distance[line];
      return FALSE;
    }
    expand(search, search->far->lines[line].partner, search->distance[line]);
  }
}

static void
shift_duals(Search *search, guint root)
{
  CpLine *near = search->near->lines, *far = search->far->lines;

  near[root].dual -= search->length;
  for (guint k = 0; k < search->n_settled; k++) {
    CpLine *line = &far[search->settled[k]];
    double rise = search->length - search->distance[search->settled[k]];

    if (rise > 0) {
      line->dual = MIN(line->dual + rise, line->score - search->near->floor);
      near[line->partner].dual = line->score - line->dual;
    }
  }
}

static void
flip_path(Search *search)
{
  CpLine *near = search->near->lines, *far = search->far->lines;
  guint end = search->free_end;

  if (end == CP_NONE) {
    end = near[search->dropped].partner;
    near[search->dropped] = (CpLine){.dual = search->near->floor, .partner = CP_NONE};
  }
  while (end != CP_NONE) {
    Trail trail = search->trail[end];
    guint next = near[trail.parent].partner;
    double dual = MIN(far[end].dual, trail.score - search->near->floor);

    far[end] = (CpLine){dual, trail.score, trail.parent};
    near[trail.parent] = (CpLine){trail.score - dual, trail.score, end};
    end = next;
  }
}

static gboolean
search_from(Search *search, guint root)
{
  search->n_touched = search->n_settled = search->heap_size = 0;
  search->length = INFINITY;

  gboolean ended = explore(search, root);
  search->work += search->n_settled;
  shift_duals(search, root);
  if (ended)
    flip_path(search);
  for (guint k = 0; k < search->n_touched; k++)
    search->distance[search->touched[k]] = INFINITY;
  return ended;
}

static gboolean
is_root(const CpSide *side, guint line)
{
  return side->lines[line].partner == CP_NONE && side->lines[line].dual > side->floor;
}

static guint
count_roots(const CpSide *side)
{
  guint count = 0;

  for (guint k = 0; k < side->count; k++)
    count += is_root(side, k);
  return count;
}

static void
expand_backwards(Search *search, guint line, double distance, double *to_end)
{
  const CpSide *far = search->far;

  for (guint k = far->start[line]; k < far->start[line + 1]; k++) {
    CpLink link = far->links[k];
    double through = distance + regret_of(far->lines[line].dual, link, search->near->lines);

    if (through < to_end[link.other]) {
      to_end[link.other] = through;
      heap_push(search, (Entry){through, link.other});
    }
  }
}

/* The last few searches each cross most of the market. One search backwards from all endings
 * lowers each near dual by its distance to one, and so lays tight paths for most of them. */
static void
steer(Search *search)
{
  CpSide *near = search->near, *far = search->far;
  g_autofree double *to_end = g_new(double, near->count);
  double level = 0, roots = STEERED_SHARE * count_roots(near);

  search->work = search->heap_size = 0;
  for (guint i = 0; i < near->count; i++) {
    to_end[i] = MAX(near->lines[i].dual - near->floor, 0);
    heap_push(search, (Entry){to_end[i], i});
  }
  for (guint j = 0; j < far->count; j++)
    if (far->lines[j].partner == CP_NONE)
      expand_backwards(search, j, 0, to_end);
  while (roots > 0 && search->heap_size > 0) {
    Entry entry = heap_pop(search);

    if (entry.distance != to_end[entry.line])
      continue;
    level = entry.distance;
    roots -= is_root(near, entry.line);
    if (near->lines[entry.line].partner != CP_NONE)
      expand_backwards(search, near->lines[entry.line].partner, level, to_end);
  }
  for (guint i = 0; i < near->count; i++) {
    CpLine *line = &near->lines[i];

    line->dual = MAX(line->dual - MIN(to_end[i], level), near->floor);
    if (line->partner != CP_NONE)
      far->lines[line->partner].dual = MAX(line->score - line->dual, far->floor);
  }
}

static gboolean
augment_side(CpMarket *market, int side, guint patience)
{
  CpSide *near = &market->sides[side], *far = &market->sides[!side];
  Search search = {
      .near = near,
      .far = far,
      .patience = patience,
      .distance = g_new(double, far->count),
      .trail = g_new(Trail, far->count),
      .shortcuts = g_new(const CpLink *, far->count),
      .touched = g_new(guint, far->count),
      .settled = g_new(guint, far->count),
      .heap = g_new(Entry, near->start[near->count] + near->count),
  };
  gboolean finished = TRUE;

  for (guint k = 0; k < far->count; k++)
    search.distance[k] = INFINITY;
  for (guint k = 0; k < near->count && !cp_backend_stopped(market->backend); k++) {
    guint root = (guint64)k * ROOT_STEP % near->count;

    if (near->lines[root].partner != CP_NONE)
      continue;
    if (patience >= STEERED_PATIENCE && search.work > (gsize)STEERING_PERIOD * near->count) {
      cp_market_link_columns(market);
      steer(&search);
    }
    finished &= search_from(&search, root);
  }
  g_free(search.distance);
  g_free(search.trail);
  g_free(search.shortcuts);
  g_free(search.touched);
  g_free(search.settled);
  g_free(search.heap);
  return finished;
}

gboolean
cp_market_augment(CpMarket *market, guint patience)
{
  gboolean finished = augment_side(market, CP_ROWS, patience);

  if (count_roots(&market->sides[CP_COLUMNS]) == 0)
    return finished;
  cp_market_link_columns(market);
  return augment_side(market, CP_COLUMNS, patience) && finished;
}
