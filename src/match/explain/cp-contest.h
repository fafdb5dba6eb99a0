/* Why a matrix of scores needs an assignment: what each row's best column would give, against what
 * a matching does. Cells of −INFINITY are forbidden. */
#pragma once

#include "cp-matching.h"
#include "cp-matrix.h"

typedef struct {
  guint n_rows;
  guint *wishes;    /* each row's best column, or CP_NONE; its partner if that is as good */
  guint contested;  /* the column that the most rows wish for, or CP_NONE if none clash */
  guint n_rivals;   /* how many wish for it */
  guint n_yielding; /* rows that the matching denies their wish */

  double wished; /* totals: of the wishes, which no matching can beat; */
  double greedy; /* of the rows taking their best free column in turn; */
  double chosen; /* of the matching */
} CpContest;

CpContest *cp_contest_new(const CpMatrix *scores, const CpMatching *matching);
void cp_contest_free(CpContest *contest);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpContest, cp_contest_free)
