/* The checked matching as a list: a row for each vertex of A, and one for each vertex of B that has
 * no partner. Verdicts leave the rows in their order, so that a proofreader keeps their place. */
#pragma once

#include "cp-session.h"

typedef enum {
  CP_BY_CONFIDENCE, /* unchecked pairs, then unmatched vertices, then what has been checked */
  CP_BY_NAME_A,
  CP_BY_NAME_B,
  CP_BY_STATUS,
  CP_BY_NOTE,
  CP_N_PAIR_ORDERS,
} CpPairOrder;

typedef enum {
  CP_SHOW_ALL,
  CP_SHOW_UNCHECKED,
  CP_SHOW_DOUBTFUL,
  CP_SHOW_CHECKED,
  CP_SHOW_MOVED,
  CP_SHOW_UNMATCHED,
  CP_SHOW_WRONG,
  CP_SHOW_NOTED,
} CpPairFilter;

#define CP_TYPE_PAIR_LIST (cp_pair_list_get_type())
G_DECLARE_FINAL_TYPE(CpPairList, cp_pair_list, CP, PAIR_LIST, GObject)

/* A GListModel that borrows the session. It is empty until it is updated. */
CpPairList *cp_pair_list_new(CpSession *session);

/* Catches up with the session. Returns whether there was a new result, and so a new order. */
gboolean cp_pair_list_update(CpPairList *self);

void cp_pair_list_sort(CpPairList *self, CpPairOrder order, gboolean descending);

/* The text is sought in names, ids and notes, in any letter case. */
void cp_pair_list_filter(CpPairList *self, CpPairFilter filter, const char *text);

/* For an item of the model. FALSE if the session has moved on since the last update. */
gboolean cp_pair_list_get_pair(CpPairList *self, gpointer item, CpPair *pair);

/* The row of a's pair or, for CP_NONE, of b's; CP_NONE if it is not listed. */
guint cp_pair_list_find(CpPairList *self, guint a, guint b);
