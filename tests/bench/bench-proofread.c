/* Plays a proofreader who knows the truth: checks 20 pairs, the most doubtful or any, pins or
 * corrects them, and solves again. Prints the errors that each way removes, and how long solving
 * again takes. */
#include "trials.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>

#define CHECKED 20
#define SHUFFLES 5

static const char *const connectomes[][2] = {
    {"celegans-herm-left-right", ""},
    {"celegans-herm-male", ""},
    {"witvliet-adult-adult", "--edge-attr weight --vertex-attr cell_type"},
    {"witvliet-newborn-adult", "--edge-attr weight --vertex-attr cell_type"},
    {"mouse-brain-dti",
     "--edge-attr weight --vertex-attr region --vertex-attr volume --vertex-attr fa"},
};

/* Pairs that the truth does not list. */
static double
count_errors(const CpResult *result, const GArray *truth)
{
  return cp_matching_count_pairs(result->pairs) -
         cp_matching_accuracy(result->pairs, truth) * truth->len;
}

static int
doubtful_first(gconstpointer first, gconstpointer second, gpointer confidence)
{
  double x = ((double *)confidence)[*(const guint *)first];
  double y = ((double *)confidence)[*(const guint *)second];

  return (x > y) - (x < y);
}

/* Rules on the first vertices of A in an order, and returns the errors that this removes. */
static double
proofread(CpSolver *solver, const Trial *trial, const CpResult *result, const guint *order)
{
  g_autoptr(CpOptions) options = cp_options_copy(trial->options);

  for (guint k = 0; k < CHECKED; k++) {
    CpVerdict verdict = {order[k], CP_NONE, CP_VERDICT_NO_PARTNER};

    for (guint i = 0; i < trial->truth->len; i++)
      if (g_array_index(trial->truth, CpVerdict, i).a == order[k])
        verdict = g_array_index(trial->truth, CpVerdict, i);
    g_array_append_val(options->verdicts, verdict);
  }

  g_autoptr(CpResult) again = cp_solver_rematch(solver, result, options, NULL, NULL, NULL);
  return count_errors(result, trial->truth) - count_errors(again, trial->truth);
}

static void
print_gains(CpSolver *solver, const char *folder)
{
  g_print("| Pair | Errors | Removed, most doubtful | Removed, at random |\n|---|---|---|---|\n");
  for (gsize k = 0; k < G_N_ELEMENTS(connectomes); k++) {
    g_auto(Trial) original = trial_load(folder, connectomes[k][0], connectomes[k][1]);
    double sums[3] = {0};

    for (guint seed = 1; seed <= SHUFFLES; seed++) {
      CpRandom random = {seed};
      g_auto(Trial) trial = trial_shuffle(&original, &random);
      g_autoptr(CpResult) result = trial_run(&trial, solver);
      g_autofree guint *order = g_new(guint, trial.a->n_vertices);
      guint n_paired = 0;

      for (guint u = 0; u < trial.a->n_vertices; u++)
        if (result->pairs->of_a[u] != CP_NONE)
          order[n_paired++] = u;
      cp_random_shuffle(&random, order, n_paired);
      sums[0] += count_errors(result, trial.truth) / SHUFFLES;
      sums[2] += proofread(solver, &trial, result, order) / SHUFFLES;
      g_qsort_with_data(order, (int)n_paired, sizeof *order, doubtful_first, result->confidence);
      sums[1] += proofread(solver, &trial, result, order) / SHUFFLES;
    }
    g_print("| %s | %.1f | %.1f | %.1f |\n", connectomes[k][0], sums[0], sums[1], sums[2]);
  }
}

/* The verdict forbids the most doubtful pair. Each time is the least of several. */
static void
print_times(CpSolver *solver, const char *name, Trial *trial)
{
  double seconds[2] = {INFINITY, INFINITY};

  for (guint run = 0; run < SHUFFLES; run++) {
    g_array_set_size(trial->options->verdicts, 0);

    g_autoptr(GTimer) timer = g_timer_new();
    g_autoptr(CpResult) result = trial_run(trial, solver);
    guint doubtful = 0;
    seconds[0] = MIN(seconds[0], g_timer_elapsed(timer, NULL));

    for (guint u = 0; u < trial->a->n_vertices; u++)
      if (result->confidence[u] < result->confidence[doubtful])
        doubtful = u;
    g_array_append_vals(trial->options->verdicts,
                        &(CpVerdict){doubtful, result->pairs->of_a[doubtful], CP_VERDICT_FORBID},
                        1);
    g_timer_start(timer);
    cp_result_unref(cp_solver_rematch(solver, result, trial->options, NULL, NULL, NULL));
    seconds[1] = MIN(seconds[1], g_timer_elapsed(timer, NULL));
  }
  g_print("| %s | %.3f s | %.3f s | %.2f |\n", name, seconds[0], seconds[1],
          seconds[1] / seconds[0]);
}

int
main(int argc, char **argv)
{
  g_autoptr(CpSolver) solver = cp_solver_new();

  setlocale(LC_CTYPE, "C.UTF-8");
  if (argc > 1)
    print_gains(solver, argv[1]);

  g_print("\n| Pair | First run | After one verdict | Share |\n|---|---|---|---|\n");
  for (guint kind = 0; kind < 3; kind++) {
    static const char *const names[] = {"Random, 1,000 vertices", "Scale-free, 1,000 vertices",
                                        "The same, directed and weighted"};
    CpRandom random = {1};
    g_autoptr(CpGraph) whole = kind == 0 ? family_random(1000, 0.01, FALSE, &random)
                                         : family_scale_free(1000, 4, kind == 2, &random);
    g_auto(Trial) trial = {.options = cp_options_new()};

    if (kind == 2)
      family_add_normal(whole->edge_attributes, "weight", whole->n_edges, &random);
    trial.a = family_damage(whole, 0, kind == 0 ? 0 : 0.1, &random, NULL);
    trial.b = family_damage(whole, 0, 0.1, &random, &trial.truth);
    print_times(solver, names[kind], &trial);
  }
  if (argc > 1) {
    g_auto(Trial) yeast = trial_load(argv[1], "yeast-25", "");

    print_times(solver, "yeast-25", &yeast);
  }
  return EXIT_SUCCESS;
}
