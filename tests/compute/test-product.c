/* Holds every form of product, on both back ends and in both precisions, to plain loops. */
#include "backends.h"
#include "cp-planner.h"

static const guint sizes[] = {1, 3, 16, 17, 33, 70, 131};

static guint
random_size(CpRandom *random)
{
  return sizes[cp_random_below(random, G_N_ELEMENTS(sizes))];
}

/* A density of 0 gives a diagonal matrix if it is square, else an empty one. */
static CpSparse *
random_sparse(guint rows, guint columns, double density, gboolean weighted, CpRandom *random)
{
  CpSparse *s = cp_sparse_new(columns, rows, (gsize)rows * columns);

  for (guint i = 0; i < rows; i++) {
    for (guint j = 0; j < columns; j++)
      if (cp_random_uniform(random) < (density == 0 && rows == columns && i == j ? 0.9 : density))
        cp_sparse_append(s, j, weighted ? cp_random_uniform(random) + 0.5 : 1);
    cp_sparse_end_row(s);
  }
  return s;
}

static CpSparse *
any_sparse(guint rows, guint columns, CpRandom *random)
{
  static const double densities[] = {0, 0.03, 0.2, 0.6, 0.9, 1};
  double density = densities[cp_random_below(random, G_N_ELEMENTS(densities))];

  return random_sparse(rows, columns, density, (gboolean)cp_random_below(random, 2), random);
}

/* (S X)ᵀ */
static CpMatrix *
turned_product(const CpSparse *s, const CpMatrix *x)
{
  CpMatrix *out = cp_matrix_new(x->columns, s->rows, CP_DOUBLE, NULL);

  for (guint i = 0; i < s->rows; i++)
    for (guint k = s->start[i]; k < s->start[i + 1]; k++)
      for (gsize j = 0; j < x->columns; j++)
        cp_matrix_set(out, j, i,
                      cp_matrix_get(out, j, i) + s->value[k] * cp_matrix_get(x, s->index[k], j));
  return out;
}

static CpSparse *
identity(guint size)
{
  CpSparse *s = cp_sparse_new(size, size, size);

  for (guint i = 0; i < size; i++) {
    cp_sparse_append(s, i, 1);
    cp_sparse_end_row(s);
  }
  return s;
}

/* Checks out = [before +] scale · L X Rᵀ. */
static void
assert_product(const CpDense *out, const CpMatrix *before, CpUpdate update, double scale,
               const CpSparse *left, const CpMatrix *x, const CpSparse *right)
{
  g_autoptr(CpMatrix) half = turned_product(left, x);
  g_autoptr(CpMatrix) expected = turned_product(right, half);

  for (gsize i = 0; i < expected->rows; i++)
    for (gsize j = 0; j < expected->columns; j++)
      cp_matrix_set(expected, i, j,
                    scale * cp_matrix_get(expected, i, j) +
                        (update == CP_ACCUMULATE ? cp_matrix_get(before, i, j) : 0));
  assert_dense_equals(out, expected);
}

typedef enum {
  LEFT,
  RIGHT,
  BOTH,
} Side;

static void
check_product(CpBackend *backend, Side side, CpPrecision precision, CpUpdate update,
              CpRandom *random, guint *forms_seen)
{
  guint rows = random_size(random);
  guint columns = random_size(random);
  gboolean square = (gboolean)cp_random_below(random, 2);
  g_autoptr(CpSparse) left = side == RIGHT
                                 ? identity(rows)
                                 : any_sparse(square ? rows : random_size(random), rows, random);
  g_autoptr(CpSparse) right =
      side == LEFT ? identity(columns)
                   : any_sparse(square ? columns : random_size(random), columns, random);
  g_autoptr(CpMatrix) x = random_matrix(rows, columns, precision, random);
  g_autoptr(CpMatrix) before = random_matrix(left->rows, right->rows, precision, random);
  g_autoptr(CpOperator) l = cp_operator_new(backend, left, precision);
  g_autoptr(CpOperator) r = cp_operator_new(backend, right, precision);
  g_autoptr(CpDense) operand = upload_copy(backend, x);
  g_autoptr(CpDense) separate = upload_copy(backend, before);
  g_autoptr(CpDense) work = backend->is_host ? cp_dense_new(backend, l->rows, columns, precision)
                                             : cp_dense_new(backend, columns, l->rows, precision);
  gboolean in_place = square && (backend->is_host || side != LEFT) && cp_random_below(random, 2);
  CpDense *out = in_place ? operand : separate;

  if (side == LEFT)
    cp_product_left(out, update, 0.5, l, operand);
  else if (side == RIGHT)
    cp_product_right(out, update, 0.5, operand, r);
  else
    cp_product_both(out, update, 0.5, l, operand, r, work);
  assert_product(out, in_place ? x : before, update, 0.5, left, x, right);
  *forms_seen |= 1U << (side == LEFT ? l : r)->form;
}

static void
test_dense_operand(CpBackend *backend)
{
  CpRandom random = {1};

  for (Side side = LEFT; side <= BOTH; side++) {
    guint forms_seen = 0;

    for (guint trial = 0; trial < 200; trial++)
      check_product(backend, side, trial % 2 ? CP_FLOAT : CP_DOUBLE, trial / 2 % 2, &random,
                    &forms_seen);
    g_assert_cmpuint(forms_seen, ==, (2U << CP_FORM_DENSE) - 1);
  }
}

static void
test_sparse_operand(CpBackend *backend)
{
  CpRandom random = {2};

  for (guint trial = 0; trial < 100; trial++) {
    CpPrecision precision = trial % 2 ? CP_FLOAT : CP_DOUBLE;
    CpUpdate update = trial / 2 % 2;
    guint inner = random_size(&random);
    g_autoptr(CpSparse) a = any_sparse(random_size(&random), inner, &random);
    g_autoptr(CpSparse) b = any_sparse(random_size(&random), inner, &random);
    g_autoptr(CpMatrix) before = random_matrix(a->rows, b->rows, precision, &random);
    g_autoptr(CpMatrix) ones = cp_matrix_new(inner, inner, CP_DOUBLE, NULL);
    g_autoptr(CpDense) out = upload_copy(backend, before);

    for (guint i = 0; i < inner; i++)
      cp_matrix_set(ones, i, i, 1);
    cp_product_sparse(out, update, a, b);
    assert_product(out, before, update, 1, a, ones, b);
  }
}

static void
test_planner(void)
{
  static const struct {
    guint columns;
    double density;
    gboolean weighted;
    CpForm form;
  } cases[] = {
      {99, 0, FALSE, CP_FORM_EMPTY},     {100, 0, TRUE, CP_FORM_DIAGONAL},
      {100, 0.05, TRUE, CP_FORM_SPARSE}, {100, 0.95, FALSE, CP_FORM_COMPLEMENT},
      {100, 0.95, TRUE, CP_FORM_DENSE},
  };
  CpRandom random = {3};

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(CpSparse) s =
        random_sparse(100, cases[i].columns, cases[i].density, cases[i].weighted, &random);

    g_assert_cmpint(cp_plan_product(s), ==, cases[i].form);
  }
  g_assert_false(cp_plan_gpu(1e8));
  g_assert_true(cp_plan_gpu(1e12));
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  add_backend_test("/product/dense-operand", test_dense_operand);
  add_backend_test("/product/sparse-operand", test_sparse_operand);
  g_test_add_func("/product/planner", test_planner);
  return g_test_run();
}
