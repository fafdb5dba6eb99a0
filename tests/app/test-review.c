/* Verdicts and their history, against a plain model. */
#include "cp-history.h"
#include "cp-review.h"

#define N 6

typedef struct {
  guint ruled[CP_N_SIDES][N];
  gboolean forbidden[N][N];
} Plain;

static void
release(Plain *plain, CpSide side, guint vertex)
{
  if (vertex == CP_NONE)
    return;
  if (plain->ruled[side][vertex] < N)
    plain->ruled[CP_OTHER_SIDE(side)][plain->ruled[side][vertex]] = CP_UNKNOWN;
  plain->ruled[side][vertex] = CP_UNKNOWN;
}

static void
rule_plainly(Plain *plain, CpVerdict verdict)
{
  if (verdict.kind != CP_VERDICT_NO_PARTNER)
    plain->forbidden[verdict.a][verdict.b] = verdict.kind == CP_VERDICT_FORBID;
  if (verdict.kind == CP_VERDICT_FORBID && plain->ruled[CP_SIDE_A][verdict.a] != verdict.b)
    return;
  release(plain, CP_SIDE_A, verdict.a);
  release(plain, CP_SIDE_B, verdict.b);
  if (verdict.kind != CP_VERDICT_FORBID && verdict.a != CP_NONE)
    plain->ruled[CP_SIDE_A][verdict.a] = verdict.b;
  if (verdict.kind != CP_VERDICT_FORBID && verdict.b != CP_NONE)
    plain->ruled[CP_SIDE_B][verdict.b] = verdict.a;
}

static void
assert_agrees(const CpReview *review, const Plain *plain)
{
  g_autoptr(CpMatching) identity = cp_matching_new(N, N);

  for (guint u = 0; u < N; u++)
    cp_matching_pair(identity, u, u);

  g_autoptr(CpMatching) amended = cp_review_amend(review, identity);
  for (guint u = 0; u < N; u++) {
    for (CpSide side = 0; side < CP_N_SIDES; side++) {
      g_assert_cmpuint(review->ruled[side][u], ==, plain->ruled[side][u]);
      if (plain->ruled[side][u] != CP_UNKNOWN)
        g_assert_cmpuint(cp_matching_get_partners(amended, side)[u], ==, plain->ruled[side][u]);
    }
    for (guint v = 0; v < N; v++) {
      g_assert_cmpint(cp_review_forbids(review, u, v), ==, plain->forbidden[u][v]);
      g_assert_false(plain->forbidden[u][v] && amended->of_a[u] == v);
    }
  }
}

static void
test_newest_verdict_wins(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_autoptr(CpReview) review = cp_review_new(N, N);
  Plain plain = {0};

  for (guint u = 0; u < N; u++)
    plain.ruled[CP_SIDE_A][u] = plain.ruled[CP_SIDE_B][u] = CP_UNKNOWN;
  for (guint i = 0; i < 2000; i++) {
    CpVerdict verdict = {g_rand_int_range(random, 0, N), g_rand_int_range(random, 0, N),
                         g_rand_int_range(random, 0, 3)};

    if (verdict.kind == CP_VERDICT_NO_PARTNER)
      *(i % 2 ? &verdict.a : &verdict.b) = CP_NONE;

    g_auto(CpVerdictChange) change = cp_review_plan_ruling(review, &verdict, 1);
    cp_review_apply(review, &change);
    cp_review_apply(review, &(CpVerdictChange){change.added, change.removed});
    assert_agrees(review, &plain);
    cp_review_apply(review, &change);
    rule_plainly(&plain, verdict);
    assert_agrees(review, &plain);
  }
}

static void
swap_numbers(gpointer owner, gpointer data)
{
  int old = *(int *)owner;

  *(int *)owner = *(int *)data;
  *(int *)data = old;
}

static void
set_number(CpHistory *history, int *number, int value, gboolean is_work)
{
  static const CpStepKind kinds[] = {{swap_numbers, g_free}, {swap_numbers, g_free, TRUE}};

  cp_history_push(history, &kinds[is_work], "Set", number, g_memdup2(number, sizeof *number));
  *number = value;
}

static void
test_history_knows_what_is_saved(void)
{
  g_autoptr(CpHistory) history = g_object_new(CP_TYPE_HISTORY, NULL);
  int number = 0;

  set_number(history, &number, 1, FALSE);
  g_assert_true(cp_history_is_changed(history));
  g_assert_false(cp_history_has_unsaved_work(history));
  set_number(history, &number, 2, TRUE);

  /* A change made while the file is written is not in it. */
  guint state = cp_history_begin_saving(history);
  set_number(history, &number, 3, TRUE);
  cp_history_set_saved(history, state);
  g_assert_true(cp_history_has_unsaved_work(history));
  cp_history_undo(history);
  g_assert_cmpint(number, ==, 2);
  g_assert_false(cp_history_is_changed(history));

  cp_history_undo(history);
  set_number(history, &number, 4, TRUE);
  g_assert_true(cp_history_has_unsaved_work(history));
  g_assert_null(cp_history_get_redo_label(history));
  cp_history_reset(history, FALSE);
  g_assert_false(cp_history_remembers(history, state));
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/review/newest-verdict-wins", test_newest_verdict_wins);
  g_test_add_func("/review/history-knows-what-is-saved", test_history_knows_what_is_saved);
  return g_test_run();
}
