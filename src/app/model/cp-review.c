#include "cp-review.h"

static GArray *
verdicts_new(void)
{
  return g_array_new(FALSE, FALSE, sizeof(CpVerdict));
}

static CpVerdict *
get_verdict(const GArray *verdicts, guint index)
{
  return &g_array_index(verdicts, CpVerdict, index);
}

static guint
hash_pair(gconstpointer data)
{
  const CpVerdict *verdict = data;

  return verdict->a * 2654435761U + verdict->b;
}

static gboolean
is_same_pair(gconstpointer first, gconstpointer second)
{
  return memcmp(first, second, offsetof(CpVerdict, kind)) == 0;
}

/* Appends the verdicts that the others lack. Each list has at most one on any pair. */
static void
append_difference(GArray *difference, const GArray *verdicts, const GArray *others)
{
  g_autoptr(GHashTable) by_pair = g_hash_table_new(hash_pair, is_same_pair);

  for (guint i = 0; i < others->len; i++)
    g_hash_table_add(by_pair, get_verdict(others, i));
  for (guint i = 0; i < verdicts->len; i++) {
    const CpVerdict *other = g_hash_table_lookup(by_pair, get_verdict(verdicts, i));

    if (!other || other->kind != get_verdict(verdicts, i)->kind)
      g_array_append_vals(difference, get_verdict(verdicts, i), 1);
  }
}

static void
index_partners(const CpReview *review, const GArray *verdicts, guint *partners[CP_N_SIDES])
{
  for (CpSide side = 0; side < CP_N_SIDES; side++)
    for (guint u = 0; u < review->n_vertices[side]; u++)
      partners[side][u] = CP_UNKNOWN;
  for (guint i = 0; verdicts && i < verdicts->len; i++) {
    const CpVerdict *verdict = get_verdict(verdicts, i);

    if (verdict->kind != CP_VERDICT_FORBID && verdict->a != CP_NONE)
      partners[CP_SIDE_A][verdict->a] = verdict->b;
    if (verdict->kind != CP_VERDICT_FORBID && verdict->b != CP_NONE)
      partners[CP_SIDE_B][verdict->b] = verdict->a;
  }
}

CpReview *
cp_review_new(guint n_a, guint n_b)
{
  CpReview *review = g_rc_box_new(CpReview);

  *review = (CpReview){{n_a, n_b}, verdicts_new()};
  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    review->notes[side] = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(review->notes[side], (int)review->n_vertices[side]);
    review->ruled[side] = g_new(guint, review->n_vertices[side] + 1);
    review->known[side] = g_new(guint, review->n_vertices[side] + 1);
  }
  index_partners(review, NULL, review->ruled);
  index_partners(review, NULL, review->known);
  return review;
}

CpReview *
cp_review_ref(CpReview *review)
{
  return g_rc_box_acquire(review);
}

static void
review_clear(gpointer data)
{
  CpReview *review = data;

  g_array_unref(review->verdicts);
  g_clear_pointer(&review->truth, g_array_unref);
  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    g_ptr_array_unref(review->notes[side]);
    g_free(review->ruled[side]);
    g_free(review->known[side]);
  }
}

void
cp_review_unref(CpReview *review)
{
  g_rc_box_release_full(review, review_clear);
}

static GArray *
renumber(const GArray *verdicts, guint *const numbers[CP_N_SIDES])
{
  GArray *kept = verdicts_new();

  for (guint i = 0; i < verdicts->len; i++) {
    CpVerdict old = *get_verdict(verdicts, i);
    CpVerdict new = {old.a == CP_NONE ? CP_NONE : numbers[CP_SIDE_A][old.a],
                     old.b == CP_NONE ? CP_NONE : numbers[CP_SIDE_B][old.b], old.kind};

    if ((new.a == CP_NONE) == (old.a == CP_NONE) && (new.b == CP_NONE) == (old.b == CP_NONE))
      g_array_append_val(kept, new);
  }
  return kept;
}

CpReview *
cp_review_carry(const CpReview *review, guint n_a, guint n_b, guint *const numbers[CP_N_SIDES])
{
  CpReview *copy = cp_review_new(n_a, n_b);
  g_autoptr(GArray) verdicts = renumber(review->verdicts, numbers);
  g_autoptr(GArray) truth = review->truth ? renumber(review->truth, numbers) : NULL;

  cp_review_rule(copy, verdicts);
  cp_review_set_truth(copy, truth);
  for (CpSide side = 0; side < CP_N_SIDES; side++)
    for (guint u = 0; u < review->n_vertices[side]; u++)
      if (numbers[side][u] != CP_NONE)
        copy->notes[side]->pdata[numbers[side][u]] = g_strdup(review->notes[side]->pdata[u]);
  return copy;
}

/* Goes from the newest to the oldest, and keeps a verdict unless one that was kept is on the same
 * pair or has settled one of its vertices. Forbidding settles neither. */
static GArray *
drop_overruled(const CpReview *review, const GArray *verdicts)
{
  g_autoptr(GHashTable) pairs = g_hash_table_new(hash_pair, is_same_pair);
  g_autofree guint8 *settled_a = g_new0(guint8, review->n_vertices[CP_SIDE_A] + 1);
  g_autofree guint8 *settled_b = g_new0(guint8, review->n_vertices[CP_SIDE_B] + 1);
  g_autofree guint8 *stands = g_new0(guint8, verdicts->len + 1);
  GArray *kept = verdicts_new();

  for (guint i = verdicts->len; i-- > 0;) {
    CpVerdict *verdict = get_verdict(verdicts, i);
    guint8 spare[CP_N_SIDES] = {0};
    gboolean settles = verdict->kind != CP_VERDICT_FORBID;
    guint8 *a = settles && verdict->a != CP_NONE ? &settled_a[verdict->a] : &spare[CP_SIDE_A];
    guint8 *b = settles && verdict->b != CP_NONE ? &settled_b[verdict->b] : &spare[CP_SIDE_B];

    if (!*a && !*b && !g_hash_table_contains(pairs, verdict)) {
      stands[i] = *a = *b = TRUE;
      g_hash_table_add(pairs, verdict);
    }
  }
  for (guint i = 0; i < verdicts->len; i++)
    g_array_append_vals(kept, get_verdict(verdicts, i), stands[i]);
  return kept;
}

CpVerdictChange
cp_review_plan_ruling(const CpReview *review, const CpVerdict *verdicts, guint n_verdicts)
{
  g_autoptr(GArray) all = g_array_append_vals(g_array_copy(review->verdicts), verdicts, n_verdicts);
  g_autoptr(GArray) kept = drop_overruled(review, all);
  CpVerdictChange change = {verdicts_new(), verdicts_new()};

  append_difference(change.removed, review->verdicts, kept);
  append_difference(change.added, kept, review->verdicts);
  return change;
}

CpVerdictChange
cp_review_plan_clearing(const CpReview *review, guint a, guint b)
{
  CpVerdictChange change = {verdicts_new(), verdicts_new()};

  for (guint i = 0; i < review->verdicts->len; i++) {
    const CpVerdict *verdict = get_verdict(review->verdicts, i);

    if ((a != CP_NONE && verdict->a == a) || (b != CP_NONE && verdict->b == b))
      g_array_append_vals(change.removed, verdict, 1);
  }
  return change;
}

void
cp_review_apply(CpReview *review, const CpVerdictChange *change)
{
  g_autoptr(GArray) old = review->verdicts;

  review->verdicts = verdicts_new();
  append_difference(review->verdicts, old, change->removed);
  g_array_append_vals(review->verdicts, change->added->data, change->added->len);
  index_partners(review, review->verdicts, review->ruled);
}

void
cp_review_rule(CpReview *review, const GArray *verdicts)
{
  g_auto(CpVerdictChange) change =
      cp_review_plan_ruling(review, (const CpVerdict *)verdicts->data, verdicts->len);

  cp_review_apply(review, &change);
}

void
cp_verdict_change_clear(CpVerdictChange *change)
{
  g_clear_pointer(&change->removed, g_array_unref);
  g_clear_pointer(&change->added, g_array_unref);
}

void
cp_review_set_truth(CpReview *review, const GArray *truth)
{
  g_autoptr(GArray) kept = verdicts_new();

  for (guint i = 0; truth && i < truth->len; i++)
    if (get_verdict(truth, i)->kind != CP_VERDICT_FORBID)
      g_array_append_vals(kept, get_verdict(truth, i), 1);
  g_clear_pointer(&review->truth, g_array_unref);
  review->truth = kept->len > 0 ? g_steal_pointer(&kept) : NULL;
  index_partners(review, review->truth, review->known);
}

gboolean
cp_review_forbids(const CpReview *review, guint a, guint b)
{
  for (guint i = 0; i < review->verdicts->len; i++) {
    const CpVerdict *verdict = get_verdict(review->verdicts, i);

    if (verdict->a == a && verdict->b == b)
      return verdict->kind == CP_VERDICT_FORBID;
  }
  return FALSE;
}

static gboolean
contradicts(const guint *partners, guint vertex, guint partner)
{
  return vertex != CP_NONE && partners[vertex] != CP_UNKNOWN && partners[vertex] != partner;
}

gboolean
cp_review_is_wrong(const CpReview *review, guint a, guint b)
{
  return contradicts(review->known[CP_SIDE_A], a, b) || contradicts(review->known[CP_SIDE_B], b, a);
}

CpMatching *
cp_review_amend(const CpReview *review, const CpMatching *matching)
{
  CpMatching *amended = cp_matching_copy(matching);

  for (guint i = 0; i < review->verdicts->len; i++) {
    const CpVerdict *verdict = get_verdict(review->verdicts, i);
    guint a = verdict->a != CP_NONE ? verdict->a : amended->of_b[verdict->b];
    guint b = verdict->b != CP_NONE ? verdict->b : amended->of_a[verdict->a];

    if (verdict->kind == CP_VERDICT_PIN)
      cp_matching_pair(amended, a, b);
    else if (a != CP_NONE && b != CP_NONE && amended->of_a[a] == b)
      amended->of_a[a] = amended->of_b[b] = CP_NONE;
  }
  return amended;
}
