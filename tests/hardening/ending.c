#include "ending.h"

#include <math.h>

#define ROUNDING 1e-3

void
ending_clear(Ending *ending)
{
  g_string_free(ending->answer, TRUE);
  g_array_unref(ending->figures);
  g_free(ending->device);
  g_free(ending->note);
  g_clear_error(&ending->error);
}

void
ending_add_pairs(Ending *ending, const CpMatching *pairs)
{
  for (guint u = 0; u < pairs->n_a; u++)
    g_string_append_printf(ending->answer, "%u ", pairs->of_a[u]);
}

void
ending_add_figure(Ending *ending, double figure)
{
  g_array_append_val(ending->figures, figure);
}

void
ending_add_matrix(Ending *ending, const CpMatrix *matrix)
{
  double sum = 0;

  for (gsize i = 0; matrix && i < matrix->rows; i++)
    for (gsize j = 0; j < matrix->columns; j++)
      sum += MAX(cp_matrix_get(matrix, i, j), -1) * (double)(i + 2 * j + 1);
  ending_add_figure(ending, sum);
}

void
ending_add_place(Ending *ending, const char *device, const GPtrArray *notes)
{
  ending->device = g_strdup(device);
  ending->note = g_strdup(notes && notes->len > 0 ? notes->pdata[0] : NULL);
}

static void
compare_endings(const Ending *ending, const Ending *expected, double tolerance)
{
  g_assert_cmpstr(ending->answer->str, ==, expected->answer->str);
  g_assert_cmpuint(ending->figures->len, ==, expected->figures->len);
  for (guint i = 0; i < expected->figures->len; i++) {
    double wanted = g_array_index(expected->figures, double, i);

    g_assert_cmpfloat(fabs(g_array_index(ending->figures, double, i) - wanted), <=,
                      tolerance * fabs(wanted));
  }
}

void
assert_same_answer(const Ending *ending, const Ending *expected)
{
  compare_endings(ending, expected, ROUNDING);
}

void
assert_same_ending(const Ending *ending, const Ending *expected)
{
  g_assert_cmpstr(ending->device, ==, expected->device);
  compare_endings(ending, expected, 0);
}
