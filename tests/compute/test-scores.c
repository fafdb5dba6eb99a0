/* Holds the operations of cp-scores.h to plain loops. Those that only GASM's start uses are covered
 * with it, in tests/gasm. */
#include "backends.h"
#include "cp-scores.h"

#include <math.h>

static const guint sizes[] = {1, 5, 16, 47, 300, 610};

static CpMatrix *
any_matrix(CpPrecision precision, CpRandom *random)
{
  guint rows = sizes[cp_random_below(random, G_N_ELEMENTS(sizes))];

  return random_matrix(rows, sizes[cp_random_below(random, G_N_ELEMENTS(sizes))], precision,
                       random);
}

/* Masks a share of the cells, and sets them to −INFINITY in the matrix. */
static CpBuffer *
mask_at_random(CpBackend *backend, CpMatrix *matrix, double share, CpRandom *random)
{
  gsize stride = cp_mask_stride(matrix->columns);
  g_autofree CpMaskWord *words = g_new0(CpMaskWord, matrix->rows * stride);

  for (gsize i = 0; i < matrix->rows; i++) {
    for (gsize j = 0; j < matrix->columns; j++) {
      if (cp_random_uniform(random) >= share)
        continue;
      words[i * stride + j / CP_MASK_BITS] |= 1U << j % CP_MASK_BITS;
      cp_matrix_set(matrix, i, j, -INFINITY);
    }
  }
  return cp_buffer_new(backend, matrix->rows * stride * sizeof *words, words);
}

static void
assert_maxima(const CpMatrix *matrix, const CpMaxima *maxima)
{
  const CpMatrix *picture = maxima->picture;
  g_autofree double *squares = g_new(double, picture->rows * picture->columns);

  for (gsize k = 0; k < picture->rows * picture->columns; k++)
    squares[k] = -INFINITY;
  for (gsize i = 0; i < matrix->rows; i++) {
    double largest = -INFINITY;
    guint best = CP_NONE;

    for (gsize j = 0; j < matrix->columns; j++) {
      double cell = cp_matrix_get(matrix, i, j);
      double *square = &squares[i / maxima->block * picture->columns + j / maxima->block];

      *square = fmax(*square, cell);
      best = cell > largest ? j : best;
      largest = fmax(largest, cell);
    }
    g_assert_cmpuint(maxima->best[i], ==, best);
    g_assert_cmpfloat(maxima->best_score[i], ==, largest);
  }
  for (gsize k = 0; k < picture->rows * picture->columns; k++)
    g_assert_cmpfloat(cp_matrix_get(picture, k / picture->columns, k % picture->columns), ==,
                      squares[k]);
}

static void
test_maxima_and_masks(CpBackend *backend)
{
  static const guint blocks[] = {1, 3, 40, 290};
  static const double shares[] = {0, 0.3, 0.97};
  CpRandom random = {1};

  for (guint trial = 0; trial < 48; trial++) {
    g_autoptr(CpMatrix) matrix = any_matrix(trial % 2 ? CP_FLOAT : CP_DOUBLE, &random);
    g_autoptr(CpDense) x = upload_copy(backend, matrix);
    g_autoptr(CpBuffer) mask =
        trial % 3 ? mask_at_random(backend, matrix, shares[trial % 3], &random) : NULL;
    guint block = blocks[trial / 2 % 4];
    g_autoptr(CpMatrix) picture = cp_matrix_new(
        (x->rows + block - 1) / block, (x->columns + block - 1) / block, x->precision, NULL);
    g_autofree guint *best = g_new(guint, x->rows);
    g_autofree double *best_score = g_new(double, x->rows);
    g_autofree double *picked = g_new(double, x->rows);
    CpMaxima maxima = {best, best_score, block, picture};

    cp_scores_find_maxima(x, mask, &maxima);
    assert_maxima(matrix, &maxima);
    cp_scores_pick(x, best, picked);
    for (gsize i = 0; i < x->rows; i++)
      g_assert_cmpfloat(picked[i], ==, best[i] == CP_NONE ? 0 : best_score[i]);
    cp_scores_mask(x, mask, -INFINITY);
    assert_dense_equals(x, matrix);
  }
}

static void
test_totals(CpBackend *backend)
{
  CpRandom random = {2};

  for (guint trial = 0; trial < 12; trial++) {
    g_autoptr(CpMatrix) matrix = any_matrix(CP_DOUBLE, &random);
    g_autoptr(CpDense) x = upload_copy(backend, matrix);
    g_autoptr(CpMatrix) w = random_matrix(1, MAX(x->rows, x->columns), CP_DOUBLE, &random);
    g_autoptr(CpBuffer) weights = cp_buffer_new_reals(backend, w->columns, w->cells, CP_DOUBLE);
    g_autofree double *totals = g_new(double, x->rows + x->columns);

    cp_scores_survey(x, NULL, &(CpMaxima){.block = 1 + trial * trial * 3},
                     &(CpTotals){weights, totals, totals + x->rows});
    for (gsize i = 0; i < x->rows; i++) {
      for (gsize j = 0; j < x->columns; j++) {
        totals[i] -= cp_matrix_get(matrix, i, j) * cp_matrix_get(w, 0, j);
        totals[x->rows + j] -= cp_matrix_get(matrix, i, j) * cp_matrix_get(w, 0, i);
      }
    }
    for (gsize k = 0; k < x->rows + x->columns; k++)
      g_assert_cmpfloat_with_epsilon(totals[k], 0, 1e-10);
  }
}

static void
test_factors(CpBackend *backend)
{
  static const CpTerm terms[] = {{.slope = 2, .missing = -1}, {.mismatch = -3, .missing = -0.5}};
  static const double a[] = {0, NAN, /* the second term */ 7, 8};
  static const double b[] = {1, 100, NAN, /* the second term */ 7, 8, NAN};
  static const double logs[2][3] = {{-4, CP_LOG_ZERO, -1.5}, {-4, -1, -1.5}};
  g_autoptr(CpBuffer) term_buffer = cp_buffer_new(backend, sizeof terms, terms);
  g_autoptr(CpBuffer) values_a = cp_buffer_new(backend, sizeof a, a);
  g_autoptr(CpBuffer) values_b = cp_buffer_new(backend, sizeof b, b);
  g_autoptr(CpMatrix) expected = cp_matrix_new(2, 3, CP_DOUBLE, NULL);
  CpSimilarity similarity = {2, 3, 2, term_buffer, values_a, values_b};

  for (guint k = 0; k < 6; k++)
    cp_matrix_set(expected, k / 3, k % 3,
                  logs[k / 3][k % 3] > CP_LOG_ZERO ? exp(logs[k / 3][k % 3]) : 0);

  g_autoptr(CpDense) out = cp_dense_new(backend, 2, 3, CP_DOUBLE);
  cp_scores_fill(out, &similarity, &(CpFill){CP_FILL_VALUES});
  assert_dense_equals(out, expected);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  add_backend_test("/scores/maxima-and-masks", test_maxima_and_masks);
  add_backend_test("/scores/totals", test_totals);
  add_backend_test("/scores/factors", test_factors);
  return g_test_run();
}
