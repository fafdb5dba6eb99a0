/* Prints the accuracy of the default method on real and generated pairs, with and without pins, and
 * how well its confidence tells right from wrong. */
#include "trials.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>

#define N_BINS 10
/* This pair has many exact embeddings, so its target is a count of edges. */
#define TEMPLATE "britain-transport-subgraph"

typedef struct {
  double confidence;
  gboolean right;
} Claim;

static int shuffles = 5;
static gboolean on_opencl;
static gboolean with_pins;
static CpSolver *solver;

static CpResult *
run(Trial *trial)
{
  trial->options->device = on_opencl ? CP_DEVICE_BEST_OPENCL : CP_DEVICE_CPU;
  return trial_run(trial, solver);
}

/* Pins a fifth of the truth, and adds the accuracy on the rest before and after. */
static void
try_pins(Trial *trial, const CpResult *unpinned, CpRandom *random, double sums[2])
{
  for (guint left = trial->truth->len / 5; left > 0; left--) {
    guint i = cp_random_below(random, trial->truth->len);

    g_array_append_val(trial->options->verdicts, g_array_index(trial->truth, CpVerdict, i));
    g_array_remove_index_fast(trial->truth, i);
  }

  g_autoptr(CpResult) pinned = run(trial);
  sums[0] += cp_matching_accuracy(unpinned->pairs, trial->truth) / shuffles;
  sums[1] += cp_matching_accuracy(pinned->pairs, trial->truth) / shuffles;
}

typedef Trial (*MakeTrial)(gconstpointer data, CpRandom *random);

/* A pair that the truth does not list counts as wrong. */
static void
print_row(const char *name, const char *target, const char *peer, MakeTrial make,
          gconstpointer data, GArray *claims)
{
  double gasm = 0;
  double refined = 0;
  double worst = 1;
  double confidence = 0;
  double conserved = 0;
  double seconds = 0;
  double pins[2] = {0};

  for (int i = 0; i < shuffles; i++) {
    CpRandom random = {i + 1};
    g_auto(Trial) trial = make(data, &random);
    g_autoptr(GTimer) timer = g_timer_new();
    g_autoptr(CpResult) result = run(&trial);
    g_autofree gint8 *marks = trial_mark(&trial, result->pairs);

    seconds += (g_timer_elapsed(timer, NULL) - result->seconds.device) / shuffles;
    gasm += cp_matching_accuracy(result->gasm.vertices, trial.truth) / shuffles;
    refined += cp_matching_accuracy(result->pairs, trial.truth) / shuffles;
    worst = MIN(worst, cp_matching_accuracy(result->pairs, trial.truth));
    conserved += (double)result->final.edges_conserved / shuffles;
    for (guint u = 0; u < trial.a->n_vertices; u++) {
      confidence += result->confidence[u] / trial.truth->len / shuffles;
      if (claims && result->pairs->of_a[u] != CP_NONE)
        g_array_append_vals(claims, &(Claim){result->confidence[u], marks[u] == 1}, 1);
    }
    if (with_pins)
      try_pins(&trial, result, &random, pins);
  }
  g_print("| %s | %s | %s | %.3f | %.3f | %.3f | %.2f | %.0f | %.2f |", name, target, peer, gasm,
          refined, worst, confidence, conserved, seconds);
  g_print(with_pins ? " %.3f → %.3f |\n" : "\n", pins[0], pins[1]);
}

static Trial
make_shuffled(gconstpointer original, CpRandom *random)
{
  return trial_shuffle(original, random);
}

/* A random graph against a copy without a quarter of its edges. */
static Trial
make_random(gconstpointer with_attribute, CpRandom *random)
{
  Trial trial = {with_attribute ? family_random(200, log(200) / 200, FALSE, random)
                                : family_random(1000, 10.0 / 999, FALSE, random),
                 .options = cp_options_new()};

  if (with_attribute) {
    family_add_normal(trial.a->edge_attributes, "x", trial.a->n_edges, random);
    cp_attribute_use_append(trial.options->edge_attributes, "x", CP_KIND_MEASURABLE, 0);
  }
  trial.b = family_damage(trial.a, 0, 0.25, random, &trial.truth);
  return trial;
}

static int
compare_claims(gconstpointer first, gconstpointer second)
{
  double x = ((const Claim *)first)->confidence;
  double y = ((const Claim *)second)->confidence;

  return (x > y) - (x < y);
}

/* The area under the curve is the chance that a right pair outranks a wrong one, ties counting
 * half. */
static void
print_confidence(GArray *claims)
{
  const Claim *list = (Claim *)claims->data;
  double counts[N_BINS][2] = {0};
  double seen[2] = {0};
  double area = 0;

  g_array_sort(claims, compare_claims);
  for (guint i = 0; i < claims->len;) {
    double confidence = list[i].confidence;
    double tied[2] = {0};

    for (; i < claims->len && list[i].confidence == confidence; i++)
      tied[list[i].right]++;
    area += tied[1] * (seen[0] + tied[0] / 2);
    for (int right = 0; right < 2; right++) {
      seen[right] += tied[right];
      counts[MIN((int)(confidence * N_BINS), N_BINS - 1)][right] += tied[right];
    }
  }
  g_print("\nAUC of confidence, pooled over the real pairs: %.3f\n\n| Confidence | Pairs | Right "
          "|\n|---|---|---|\n",
          area / seen[0] / seen[1]);
  for (int bin = 0; bin < N_BINS; bin++)
    g_print("| %.1f to %.1f | %.0f | %.3f |\n", (double)bin / N_BINS, (bin + 1.0) / N_BINS,
            counts[bin][0] + counts[bin][1], counts[bin][1] / (counts[bin][0] + counts[bin][1]));
}

static gboolean
is_wanted(const char *name, char **parts)
{
  for (char **part = parts; *part; part++)
    if (strstr(name, *part))
      return TRUE;
  return !*parts;
}

int
main(int argc, char **argv)
{
  const GOptionEntry entries[] = {
      {"shuffles", 0, 0, G_OPTION_ARG_INT, &shuffles, "Runs of each pair (5)", "N"},
      {"opencl", 0, 0, G_OPTION_ARG_NONE, &on_opencl, "Use the best OpenCL device"},
      {"pins", 0, 0, G_OPTION_ARG_NONE, &with_pins, "Run again with a fifth of the truth pinned"},
      {NULL},
  };
  g_autoptr(GOptionContext) context = g_option_context_new("FOLDER [PART-OF-NAME...]");
  g_autoptr(GArray) claims = g_array_new(FALSE, FALSE, sizeof(Claim));
  g_autofree char *path = NULL;
  g_autofree char *text = NULL;

  setlocale(LC_CTYPE, "C.UTF-8");
  g_option_context_add_main_entries(context, entries, NULL);
  if (g_option_context_parse(context, &argc, &argv, NULL) && argc > 1)
    path = g_build_filename(argv[1], "targets.csv", NULL);
  if (!path || !g_file_get_contents(path, &text, NULL, NULL)) {
    g_printerr("Name a folder of pairs that has a targets.csv; see --help.\n");
    return EXIT_FAILURE;
  }

  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  solver = cp_solver_new();
  g_print("| Pair | Target | Best peer | GASM | Refined | Worst | Expected | Edges | Seconds |%s\n"
          "|---|---|---|---|---|---|---|---|---|%s\n",
          with_pins ? " Pinned |" : "", with_pins ? "---|" : "");
  for (char **line = lines + 1; *line && **line; line++) {
    g_auto(GStrv) cells =
        g_strsplit(*line, ",", -1); /* pair, options, target, GASM-or, best peer */

    if (is_wanted(cells[0], argv + 2)) {
      g_auto(Trial) original = trial_load(argv[1], cells[0], cells[1]);

      print_row(cells[0], cells[2], cells[4], make_shuffled, &original, claims);
    }
  }
  g_autofree char *template = g_build_filename(argv[1], TEMPLATE, NULL);
  if (is_wanted(TEMPLATE, argv + 2) && g_file_test(template, G_FILE_TEST_IS_DIR)) {
    g_auto(Trial) original = trial_load(argv[1], TEMPLATE, "");

    print_row(TEMPLATE, "56 edges", "", make_shuffled, &original, claims);
  }
  if (is_wanted("random-1000", argv + 2))
    print_row("random-1000", "0.98", "", make_random, NULL, NULL);
  if (is_wanted("random-200-attribute", argv + 2))
    print_row("random-200-attribute", "0.97", "", make_random, "", NULL);
  if (claims->len > 0)
    print_confidence(claims);
  cp_solver_free(solver);
  return EXIT_SUCCESS;
}
