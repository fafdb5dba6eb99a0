/* Evidence from a table's sample on what its columns are. */
#pragma once

#include "cp-table.h"

/* Beyond these columns, the ends of edges have to be named. */
#define CP_SEARCHED_COLUMNS 8

/* What the sample holds in one column, from some row on. */
typedef struct {
  guint n_filled;
  guint n_words; /* neither numbers nor missing */
  guint n_numbers;
  guint n_fractions;
  guint n_with_point; /* numbers, such as 2.0 */
  guint n_with_digits;
  gboolean counts_up;
} CpProfile;

CpProfile cp_profile_column(const CpTable *table, guint first_row, guint column);
gboolean cp_is_in_column(const CpTable *table, guint first_row, guint column, const char *text);
