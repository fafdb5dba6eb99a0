/* Fits the weights of cp-confidence.c on generated pairs, and prints them for each method. No real
 * pair takes part, so those remain a fair test. */
#include "noisy-pairs.h"
#include "refine/cp-confidence.h"

#include <stdlib.h>

#define ROUNDS 60
#define RIDGE 0.02

typedef struct {
  double signs[CP_N_SIGNS];
  guint vertex;
  gboolean right;
  double weight;
} Example;

static void
collect(const char *domain, GLogLevelFlags level, const char *message, gpointer examples)
{
  char *rest = (char *)message + strlen(CP_SIGNS_PREFIX);
  Example example = {0};

  if (!g_str_has_prefix(message, CP_SIGNS_PREFIX))
    return;
  example.vertex = g_ascii_strtoull(rest, &rest, 10);
  for (guint k = 0; k < CP_N_SIGNS; k++)
    example.signs[k] = g_ascii_strtod(rest, &rest);
  g_array_append_val(examples, example);
}

/* Gauss-Jordan elimination; the last column holds the right-hand side, then the solution. */
static void
solve(double system[CP_N_SIGNS][CP_N_SIGNS + 1])
{
  for (guint pivot = 0; pivot < CP_N_SIGNS; pivot++)
    for (guint row = 0; row < CP_N_SIGNS; row++) {
      double factor = (system[row][pivot] - (row == pivot)) / system[pivot][pivot];

      for (guint column = 0; column <= CP_N_SIGNS; column++)
        system[row][column] -= factor * system[pivot][column];
    }
}

/* One damped step of Fisher scoring for P(right) = probability · logistic(weights · signs). */
static void
improve(double *weights, const GArray *examples)
{
  double system[CP_N_SIGNS][CP_N_SIGNS + 1] = {0};

  for (guint k = 0; k < CP_N_SIGNS; k++) {
    system[k][k] = RIDGE;
    system[k][CP_N_SIGNS] = -RIDGE * weights[k];
  }
  for (guint i = 0; i < examples->len; i++) {
    const Example *example = &g_array_index(examples, Example, i);
    double reliability = cp_weigh_signs(weights, example->signs);
    double p = MIN(example->signs[CP_SIGN_PROBABILITY] * reliability, 0.9999);
    double slope = example->weight * (1 - reliability) / (1 - p);

    for (guint j = 0; j < CP_N_SIGNS; j++) {
      for (guint k = 0; k < CP_N_SIGNS; k++)
        system[j][k] += slope * p * (1 - reliability) * example->signs[j] * example->signs[k];
      system[j][CP_N_SIGNS] += slope * (example->right - p) * example->signs[j];
    }
  }
  solve(system);
  for (guint k = 0; k < CP_N_SIGNS; k++)
    weights[k] += system[k][CP_N_SIGNS] / 3;
}

static void
calibrate(CpMethod method, guint n_trials)
{
  g_autoptr(CpSolver) solver = cp_solver_new();
  g_autoptr(GArray) examples = g_array_new(FALSE, FALSE, sizeof(Example));
  guint handler = g_log_set_handler(G_LOG_DOMAIN, G_LOG_LEVEL_DEBUG, collect, examples);
  double weights[CP_N_SIGNS] = {0};

  for (guint seed = 0; seed < n_trials; seed++) {
    g_auto(Trial) trial = noisy_pair_new(&(CpRandom){seed});
    guint first = examples->len;

    trial.options->method = method;
    trial.options->device = CP_DEVICE_CPU;

    g_autoptr(CpResult) result = trial_run(&trial, solver);
    g_autofree gint8 *marks = trial_mark(&trial, result->pairs);
    for (guint i = first; i < examples->len; i++) {
      Example *example = &g_array_index(examples, Example, i);

      example->right = marks[example->vertex] == 1;
      example->weight = 1.0 / (examples->len - first); /* each trial counts once */
    }
  }
  g_log_remove_handler(G_LOG_DOMAIN, handler);
  for (guint round = 0; round < ROUNDS; round++)
    improve(weights, examples);
  g_print("[%s] = {", method == CP_METHOD_GASM ? "CP_METHOD_GASM" : "CP_METHOD_REFINED");
  for (guint k = 0; k < CP_N_SIGNS; k++)
    g_print("%.2f%s", weights[k], k + 1 < CP_N_SIGNS ? ", " : "},\n");
}

int
main(int argc, char **argv)
{
  guint n_trials = argc > 1 ? g_ascii_strtoull(argv[1], NULL, 10) : 600;

  g_setenv("G_MESSAGES_DEBUG", G_LOG_DOMAIN, TRUE);
  calibrate(CP_METHOD_REFINED, n_trials);
  calibrate(CP_METHOD_GASM, 4 * n_trials);
  return EXIT_SUCCESS;
}
