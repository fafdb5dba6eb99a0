/* The latest result as the verdicts have amended it. */
#include "cp-session-private.h"

#include <glib/gi18n.h>
#include <math.h>

const char *
cp_pair_status_to_text(CpPairStatus status)
{
  static const char *const texts[] = {
      [CP_PAIR_MOVED] = N_("Moved"),         [CP_PAIR_DISPLACED] = N_("Displaced"),
      [CP_PAIR_CORRECTED] = N_("Corrected"), [CP_PAIR_ACCEPTED] = N_("Accepted"),
      [CP_PAIR_ALONE] = N_("No partner"),    [CP_PAIR_UNMATCHED] = N_("Unmatched"),
      [CP_PAIR_FORBIDDEN] = N_("Forbidden"),
  };

  return status == CP_PAIR_UNCHECKED ? "" : _(texts[status]);
}

const CpMatching *
cp_session_get_checked(CpSession *self)
{
  const CpResult *result = cp_session_get_latest_result(self);

  if (result != self->checked_result)
    g_clear_pointer(&self->checked, cp_matching_free);
  if (result && !self->checked)
    self->checked = cp_review_amend(self->now.review, result->final.vertices);
  self->checked_result = result;
  return self->checked;
}

gboolean
cp_session_needs_solving(CpSession *self)
{
  const CpMatching *checked = cp_session_get_checked(self);

  return checked && memcmp(checked->of_a, cp_session_get_latest_result(self)->final.vertices->of_a,
                           checked->n_a * sizeof(guint)) != 0;
}

guint
cp_session_get_former_partner(CpSession *self, CpSide side, guint vertex)
{
  return cp_matching_get_partners(self->now.earlier->final.vertices, side)[vertex];
}

gboolean
cp_session_has_moved(CpSession *self, CpSide side, guint vertex)
{
  const CpResult *result = cp_session_get_result(self);

  return result && self->now.earlier && vertex != CP_NONE &&
         cp_matching_get_partners(result->final.vertices, side)[vertex] !=
             cp_session_get_former_partner(self, side, vertex);
}

static double
find_confidence(const CpResult *result, guint a, guint b)
{
  if (a == CP_NONE || b == CP_NONE)
    return NAN;
  if (result->final.vertices->of_a[a] == b)
    return result->confidence[a];

  const CpAlternative *others = &result->alternatives[(gsize)a * CP_N_ALTERNATIVES];
  for (guint i = 0; i < CP_N_ALTERNATIVES; i++)
    if (others[i].b == b)
      return others[i].probability;
  return NAN;
}

CpPair
cp_session_describe(CpSession *self, guint a, guint b)
{
  const CpReview *review = self->now.review;
  const CpResult *result = cp_session_get_latest_result(self);
  CpSide side = a != CP_NONE ? CP_SIDE_A : CP_SIDE_B;
  guint vertex = a != CP_NONE ? a : b;
  guint partner = a != CP_NONE ? b : CP_NONE;
  gboolean in_result =
      result && cp_matching_get_partners(result->final.vertices, side)[vertex] == partner;
  CpPair pair = {
      .a = a,
      .b = b,
      .status = CP_PAIR_UNCHECKED,
      .is_checked = review->ruled[side][vertex] == partner,
      .has_moved = in_result && cp_session_has_moved(self, side, vertex),
      .is_wrong = cp_review_is_wrong(review, a, b),
      .confidence = result ? find_confidence(result, a, b) : NAN,
      .note = review->notes[side]->pdata[vertex],
  };

  if (!pair.note && partner != CP_NONE)
    pair.note = review->notes[CP_SIDE_B]->pdata[b];
  if (pair.is_checked && partner == CP_NONE)
    pair.status = CP_PAIR_ALONE;
  else if (pair.is_checked)
    pair.status = in_result ? CP_PAIR_ACCEPTED : CP_PAIR_CORRECTED;
  else if (partner == CP_NONE)
    pair.status = in_result || !result ? CP_PAIR_UNMATCHED : CP_PAIR_DISPLACED;
  else if (result && cp_session_get_checked(self)->of_a[a] != b && cp_review_forbids(review, a, b))
    pair.status = CP_PAIR_FORBIDDEN;
  else if (pair.has_moved)
    pair.status = CP_PAIR_MOVED;
  return pair;
}

const CpMatching *
cp_session_get_shown_matching(CpSession *self)
{
  const CpFrame *frame = cp_session_get_frame(self);

  if (!frame || frame->result)
    return cp_session_get_checked(self);
  return cp_frame_has_matching(frame) ? frame->vertices : NULL;
}

gboolean
cp_session_get_focus(CpSession *self, CpFocus focus, guint pair[CP_N_SIDES])
{
  return cp_selection_get_in(self->selection, focus, cp_session_get_shown_matching(self), pair);
}

/* Keeps the best few, in order. */
static guint
insert_choice(CpChoice choices[CP_N_ALTERNATIVES], guint n_choices, CpChoice choice)
{
  guint place = n_choices;

  for (; place > 0 && choices[place - 1].swap.gain < choice.swap.gain; place--)
    if (place < CP_N_ALTERNATIVES)
      choices[place] = choices[place - 1];
  if (place < CP_N_ALTERNATIVES)
    choices[place] = choice;
  return MIN(n_choices + 1, CP_N_ALTERNATIVES);
}

guint
cp_session_list_choices(CpSession *self, guint a, guint b, CpChoice choices[CP_N_ALTERNATIVES])
{
  const CpResult *result = cp_session_get_latest_result(self);
  guint n_choices = 0;

  for (guint i = 0; result && a != CP_NONE && i < CP_N_ALTERNATIVES; i++) {
    CpAlternative swap = result->alternatives[(gsize)a * CP_N_ALTERNATIVES + i];

    if (swap.b != CP_NONE)
      choices[n_choices++] = (CpChoice){a, swap.b, swap};
  }
  for (guint i = 0; result && a == CP_NONE && i < result->a->n_vertices * CP_N_ALTERNATIVES; i++)
    if (result->alternatives[i].b == b)
      n_choices = insert_choice(choices, n_choices,
                                (CpChoice){i / CP_N_ALTERNATIVES, b, result->alternatives[i]});
  return n_choices;
}
