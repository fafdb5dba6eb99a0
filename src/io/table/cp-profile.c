#include "cp-profile.h"

#include "cp-number.h"

#include <math.h>

CpProfile
cp_profile_column(const CpTable *table, guint first_row, guint column)
{
  CpProfile profile = {.counts_up = TRUE};
  double previous = NAN;

  for (guint i = first_row; i < table->sample->len; i++) {
    const char *cell = cp_row_get(cp_table_sample(table, i), column);
    double number = NAN;
    gboolean is_number = cp_number_parse_either(cell, &number);

    profile.n_filled += *cell != '\0';
    profile.n_numbers += is_number;
    profile.n_words += !is_number && !cp_number_is_missing(cell);
    profile.n_fractions += is_number && number != floor(number);
    profile.n_with_point += is_number && strchr(cell, '.');
    profile.n_with_digits += strpbrk(cell, "0123456789") != NULL;
    profile.counts_up &= is_number && (i == first_row || number == previous + 1);
    previous = number;
  }
  return profile;
}

gboolean
cp_is_in_column(const CpTable *table, guint first_row, guint column, const char *text)
{
  for (guint i = first_row; i < table->sample->len; i++)
    if (g_str_equal(cp_row_get(cp_table_sample(table, i), column), text))
      return TRUE;
  return FALSE;
}
