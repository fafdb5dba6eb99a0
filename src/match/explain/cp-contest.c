#include "cp-contest.h"

#include <math.h>

/* Scores that differ by less than this share differ by noise. */
#define TIE 1e-8

static guint
find_best(const CpMatrix *scores, gsize row, const guint8 *taken)
{
  guint best = CP_NONE;
  double largest = -INFINITY;

  for (guint v = 0; v < scores->columns; v++) {
    if (!(taken && taken[v]) && cp_matrix_get(scores, row, v) > largest) {
      largest = cp_matrix_get(scores, row, v);
      best = v;
    }
  }
  return best;
}

static double
get_score(const CpMatrix *scores, gsize row, guint column)
{
  return column == CP_NONE ? 0 : cp_matrix_get(scores, row, column);
}

CpContest *
cp_contest_new(const CpMatrix *scores, const CpMatching *matching)
{
  CpContest contest = {scores->rows, g_new(guint, scores->rows + 1), CP_NONE};
  g_autofree guint8 *taken = g_new0(guint8, scores->columns + 1);
  g_autofree guint *demand = g_new0(guint, scores->columns + 1);

  for (gsize u = 0; u < scores->rows; u++) {
    guint wish = find_best(scores, u, NULL);
    guint in_turn = find_best(scores, u, taken);
    guint partner = matching->of_a[u];

    contest.wished += get_score(scores, u, wish);
    contest.greedy += get_score(scores, u, in_turn);
    contest.chosen += get_score(scores, u, partner);
    if (in_turn != CP_NONE)
      taken[in_turn] = TRUE;
    if (partner != CP_NONE &&
        get_score(scores, u, partner) >= (1 - TIE) * get_score(scores, u, wish))
      wish = partner;
    contest.wishes[u] = wish;
    contest.n_yielding += wish != partner;
    if (wish != CP_NONE && ++demand[wish] > MAX(contest.n_rivals, 1)) {
      contest.contested = wish;
      contest.n_rivals = demand[wish];
    }
  }
  return g_memdup2(&contest, sizeof contest);
}

void
cp_contest_free(CpContest *contest)
{
  g_free(contest->wishes);
  g_free(contest);
}
