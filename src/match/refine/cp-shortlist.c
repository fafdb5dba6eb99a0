#include "cp-shortlist.h"

#include <stdlib.h>

CpShortlist *
cp_shortlist_new(guint side, guint n_rows)
{
  CpShortlist *shortlist = g_malloc0(sizeof *shortlist + n_rows * sizeof(CpShortlistRow));

  shortlist->side = side;
  shortlist->n_rows = n_rows;
  for (guint u = 0; u < n_rows; u++)
    for (guint k = 0; k < CP_SHORTLIST_LENGTH; k++)
      shortlist->rows[u].partner[k] = CP_NONE;
  return shortlist;
}

CpShortlist *
cp_shortlist_new_pairs(guint side, const CpMatching *matching)
{
  CpShortlist *shortlist = cp_shortlist_new(side, side == CP_A ? matching->n_a : matching->n_b);

  for (guint u = 0; u < shortlist->n_rows; u++)
    cp_shortlist_add(shortlist, u, cp_matching_partners(matching, side)[u], 1);
  return shortlist;
}

void
cp_shortlist_add(CpShortlist *shortlist, guint u, guint v, float weight)
{
  CpShortlistRow *row = &shortlist->rows[u];
  guint lightest = 0;

  if (v == CP_NONE)
    return;
  for (guint k = 0; k < CP_SHORTLIST_LENGTH; k++) {
    if (row->partner[k] == v) {
      row->weight[k] += weight;
      return;
    }
    if (row->weight[k] < row->weight[lightest])
      lightest = k;
  }
  if (weight > row->weight[lightest] / 2) {
    row->partner[lightest] = v;
    row->weight[lightest] = weight;
  }
}

float
cp_shortlist_get(const CpShortlist *shortlist, guint u, guint v)
{
  for (guint k = 0; k < CP_SHORTLIST_LENGTH; k++)
    if (shortlist->rows[u].partner[k] == v)
      return shortlist->rows[u].weight[k];
  return 0;
}

typedef struct {
  float weight;
  guint a;
  guint b;
} Pair;

static int
heavier_first(const void *first, const void *second)
{
  const Pair *p = first;
  const Pair *q = second;

  if (p->weight != q->weight)
    return p->weight < q->weight ? 1 : -1;
  return p->a != q->a ? (p->a > q->a) - (p->a < q->a) : (p->b > q->b) - (p->b < q->b);
}

void
cp_shortlist_impose(const CpShortlist *shortlist, const CpProblem *problem, CpMatching *matching)
{
  g_autofree Pair *pairs = g_new(Pair, (gsize)shortlist->n_rows * CP_SHORTLIST_LENGTH + 1);
  g_autofree guint8 *settled_a = g_new0(guint8, matching->n_a + 1);
  g_autofree guint8 *settled_b = g_new0(guint8, matching->n_b + 1);
  gsize n_pairs = 0;

  for (guint u = 0; u < shortlist->n_rows; u++)
    for (guint k = 0; k < CP_SHORTLIST_LENGTH; k++) {
      guint v = shortlist->rows[u].partner[k];
      float weight = shortlist->rows[u].weight[k];

      if (weight > 1e-4F)
        pairs[n_pairs++] = shortlist->side == CP_A ? (Pair){weight, u, v} : (Pair){weight, v, u};
    }
  qsort(pairs, n_pairs, sizeof *pairs, heavier_first);

  for (gsize i = 0; i < n_pairs; i++) {
    guint a = pairs[i].a;
    guint b = pairs[i].b;
    guint old = matching->of_a[a];
    guint rival = matching->of_b[b];
    gboolean trade = old != CP_NONE && rival != CP_NONE && old != b;

    if (settled_a[a] || settled_b[b] || !cp_problem_allows(problem, a, b) ||
        (trade && !cp_problem_allows(problem, rival, old)))
      continue;
    settled_a[a] = settled_b[b] = TRUE;
    cp_matching_pair(matching, a, b);
    if (trade)
      cp_matching_pair(matching, rival, old);
  }
}
