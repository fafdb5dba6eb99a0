/* What became of a job, in a form that can be compared. */
#pragma once

#include "cp-matching.h"
#include "cp-matrix.h"

typedef struct {
  GString *answer;
  GArray *figures; /* of double; devices differ in their rounding */
  char *device;
  char *note; /* the first, or NULL */
  GError *error;
} Ending;

void ending_clear(Ending *ending);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ending, ending_clear)

void ending_add_pairs(Ending *ending, const CpMatching *pairs);
void ending_add_figure(Ending *ending, double figure);
/* These two take NULL for the matrix and for the notes. */
void ending_add_matrix(Ending *ending, const CpMatrix *matrix);
void ending_add_place(Ending *ending, const char *device, const GPtrArray *notes);

/* The first allows for another device, and the second for no difference at all. */
void assert_same_answer(const Ending *ending, const Ending *expected);
void assert_same_ending(const Ending *ending, const Ending *expected);
