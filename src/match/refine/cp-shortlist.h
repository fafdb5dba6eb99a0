/* A sparse soft assignment: the likeliest few partners of each vertex of one graph. */
#pragma once

#include "cp-model.h"

#define CP_SHORTLIST_LENGTH 12

typedef struct {
  guint partner[CP_SHORTLIST_LENGTH]; /* CP_NONE in unused places */
  float weight[CP_SHORTLIST_LENGTH];
} CpShortlistRow;

typedef struct {
  guint side;
  guint n_rows;
  CpShortlistRow rows[];
} CpShortlist;

/* Empty, for the vertices of one side; free it with g_free(). */
CpShortlist *cp_shortlist_new(guint side, guint n_rows);
/* With the pairs of a matching, each of weight 1. */
CpShortlist *cp_shortlist_new_pairs(guint side, const CpMatching *matching);

/* Adds to a pair's weight. In a full row it replaces the lightest, unless that is much heavier. */
void cp_shortlist_add(CpShortlist *shortlist, guint u, guint v, float weight);
float cp_shortlist_get(const CpShortlist *shortlist, guint u, guint v);

/* Swaps the heaviest pairs that do not clash into a matching. It loses no pair and breaks no rule.
 */
void cp_shortlist_impose(const CpShortlist *shortlist, const CpProblem *problem,
                         CpMatching *matching);
