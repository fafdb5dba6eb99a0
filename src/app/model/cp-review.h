/* What a person knows about one pair of graphs: verdicts that never contradict each other, notes,
 * and perhaps the truth. Only the session changes it. */
#pragma once

#include "cp-frame.h"

/* In place of a partner: nothing is known, not even that there is none. */
#define CP_UNKNOWN (CP_NONE - 1)

typedef struct {
  guint n_vertices[CP_N_SIDES];
  GArray *verdicts;             /* of CpVerdict */
  GArray *truth;                /* of CpVerdict; NULL if there is none */
  GPtrArray *notes[CP_N_SIDES]; /* a text or NULL for each vertex */

  /* Each vertex's partner by the verdicts, and by the truth: a vertex, CP_NONE or CP_UNKNOWN. */
  guint *ruled[CP_N_SIDES];
  guint *known[CP_N_SIDES];
} CpReview;

/* Exchanging the two lists gives the change that undoes it. */
typedef struct {
  GArray *removed; /* of CpVerdict */
  GArray *added;
} CpVerdictChange;

CpReview *cp_review_new(guint n_a, guint n_b);
CpReview *cp_review_ref(CpReview *review);
void cp_review_unref(CpReview *review);

/* A copy for other graphs, given each old vertex's new number, or CP_NONE if it is gone. */
CpReview *cp_review_carry(const CpReview *review, guint n_a, guint n_b,
                          guint *const numbers[CP_N_SIDES]);

/* What it takes to add verdicts: each overrules the earlier ones that it contradicts. */
CpVerdictChange cp_review_plan_ruling(const CpReview *review, const CpVerdict *verdicts,
                                      guint n_verdicts);
/* What it takes to withdraw every verdict on either vertex. */
CpVerdictChange cp_review_plan_clearing(const CpReview *review, guint a, guint b);
void cp_review_apply(CpReview *review, const CpVerdictChange *change);
void cp_review_rule(CpReview *review, const GArray *verdicts);
void cp_verdict_change_clear(CpVerdictChange *change);

/* Keeps all but the forbidden pairs. The truth may be NULL. */
void cp_review_set_truth(CpReview *review, const GArray *truth);

gboolean cp_review_forbids(const CpReview *review, guint a, guint b);

/* Whether the truth contradicts a pair. Either vertex may be CP_NONE. */
gboolean cp_review_is_wrong(const CpReview *review, guint a, guint b);

/* The matching with the verdicts forced on it; the vertices that this displaces stay unpaired. */
CpMatching *cp_review_amend(const CpReview *review, const CpMatching *matching);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpReview, cp_review_unref)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CpVerdictChange, cp_verdict_change_clear)
