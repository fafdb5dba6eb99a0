/* The model's learning, and the bookkeeping of swaps against the objective itself. */
#include "random-problem.h"
#include "refine/cp-swaps.h"

static void
check_swaps(const CpModel *model, CpMatching *matching, guint side, guint reach, CpRandom *random)
{
  guint n_own = model->side[side].graph->n_vertices;
  guint n_far = model->side[!side].graph->n_vertices;
  g_autoptr(CpSwaps) swaps = cp_swaps_new(model, matching, side);
  g_autofree guint *everyone = g_new(guint, n_far);

  for (guint v = 0; v < n_far; v++)
    everyone[v] = v;
  for (guint step = 0; n_own > 0 && step < 30; step++) {
    guint u = cp_random_below(random, n_own);
    guint n_swaps = 0;
    const CpSwap *list =
        cp_swaps_list(swaps, u, &(CpSwapQuery){everyone, n_far, reach, -100}, &n_swaps);

    if (n_swaps == 0)
      continue;

    CpSwap swap = list[cp_random_below(random, n_swaps)];
    double before = cp_model_objective(model, matching) -
                    cp_model_constant(model, cp_matching_count_pairs(matching));
    g_assert_true(cp_swaps_apply(swaps, u, swap.partner));
    g_assert_cmpuint(cp_matching_partners(matching, side)[u], ==, swap.partner);

    double after = cp_model_objective(model, matching) -
                   cp_model_constant(model, cp_matching_count_pairs(matching));
    g_assert_cmpfloat_with_epsilon(after - before, swap.change, 0.01);
  }
}

static void
test_swaps_predict_the_objective(void)
{
  for (guint seed = 0; seed < 600; seed++) {
    CpRandom random = {seed};
    g_autoptr(CpGraph) a = NULL;
    g_autoptr(CpGraph) b = NULL;
    g_autoptr(CpOptions) options = cp_options_new();

    random_problem(&random, &a, &b, options);

    g_autoptr(CpProblem) problem = cp_problem_new(a, b, options, NULL);
    g_autoptr(CpModel) model = cp_model_new(problem);
    g_autoptr(CpMatching) matching = cp_matching_new(a->n_vertices, b->n_vertices);
    check_swaps(model, matching, seed % 2, G_MAXUINT, &random);
    cp_model_fit(model, matching);
    check_swaps(model, matching, seed % 2, 0, &random);
  }
}

/* Fits a clue to 1,000 pairs in which b = scale · a + noise, or, by chance, an unrelated value. */
static CpClue *
learn(CpKind kind, double scale, double noise, double unrelated)
{
  enum {
    N = 1000
  };
  CpRandom random = {7};
  g_autoptr(CpAttribute) a = cp_attribute_new_numbers("x", N);
  g_autoptr(CpAttribute) b = cp_attribute_new_numbers("x", N);
  g_autofree CpEdge *pairs = g_new(CpEdge, N);

  for (guint i = 0; i < N; i++) {
    double values[2];

    for (guint k = 0; k < 2; k++)
      values[k] =
          kind == CP_KIND_CATEGORICAL ? cp_random_below(&random, 10) : random_normal(&random);
    a->numbers[i] = values[0];
    b->numbers[i] =
        scale * (values[cp_random_uniform(&random) < unrelated] + noise * random_normal(&random));
    pairs[i] = (CpEdge){i, i};
  }

  g_autoptr(CpFactor) factor = cp_factor_new(&(CpAttributeUse){"x", kind, NAN}, a, b, NULL);
  CpClue *clue = cp_clue_new(factor, CP_RANKS_POOLED, 1);
  for (guint round = 0; round < 5; round++)
    cp_clue_fit(clue, pairs, N);
  return clue;
}

static void
test_clues_learn(void)
{
  g_autoptr(CpClue) category = learn(CP_KIND_CATEGORICAL, 1, 0, 0.4);
  g_autoptr(CpClue) copy = learn(CP_KIND_MEASURABLE, 1, 0, 0.3);
  g_autoptr(CpClue) other_units = learn(CP_KIND_MEASURABLE, 1000, 0.5, 0);
  g_autoptr(CpClue) useless = learn(CP_KIND_MEASURABLE, 1, 0.1, 1);

  g_assert_cmpfloat_with_epsilon(category->copied, 0.6, 0.05);
  g_assert_cmpfloat_with_epsilon(copy->copied, 0.7, 0.05);
  g_assert_cmpint(other_units->ranks, ==, CP_RANKS_APART);
  g_assert_cmpfloat_with_epsilon(other_units->correlation, 1 / sqrt(1.25), 0.03);
  g_assert_cmpfloat(useless->correlated * useless->correlation, <, 0.1);
}

static void
test_given_rho_is_kept(void)
{
  g_autoptr(CpAttribute) values = cp_attribute_new_numbers("x", 3);

  values->numbers[0] = 1e9;
  values->numbers[1] = 1e9 + 3;

  g_autoptr(CpFactor) factor =
      cp_factor_new(&(CpAttributeUse){"x", CP_KIND_MEASURABLE, 2}, values, values, NULL);
  g_autoptr(CpClue) clue = cp_clue_new(factor, CP_RANKS_POOLED, 1);
  cp_clue_fit(clue, &(CpEdge){0, 1}, 1);
  for (guint i = 0; i < 3; i++)
    g_assert_cmpfloat_with_epsilon(cp_clue_get(clue, 0, i),
                                   log(cp_factor_get(factor, 0, i) / factor->mean), 1e-5);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/model/swaps-predict-the-objective", test_swaps_predict_the_objective);
  g_test_add_func("/model/clues-learn", test_clues_learn);
  g_test_add_func("/model/given-rho-is-kept", test_given_rho_is_kept);
  return g_test_run();
}
