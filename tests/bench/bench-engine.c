/* Times the engine after its start-up, and prints one JSON object for each measurement.
 *
 *   bench-engine step    a GASM step and the passes around it, in copies of the matrix
 *   bench-engine forms   each form of product at several densities, for the planner's thresholds
 *   bench-engine match   a whole match of a random graph with a damaged copy
 *   bench-engine watch   what snapshots add to that match, and how soon cancelling ends it */
#include "cp-gasm-step.h"
#include "cp-recorder.h"
#include "cp-scores.h"
#include "cp-solver.h"
#include "families.h"

#include <math.h>

static int n = 2000;
static int repeats = 5;
static int vertex_attributes;
static double degree = 10;
static double loss;
static gboolean use_opencl;
static gboolean directed;
static gboolean weighted;
static gboolean refined;

static const GOptionEntry entries[] = {
    {"vertices", 'n', 0, G_OPTION_ARG_INT, &n, "Vertices in each graph"},
    {"degree", 0, 0, G_OPTION_ARG_DOUBLE, &degree, "Mean degree"},
    {"loss", 0, 0, G_OPTION_ARG_DOUBLE, &loss, "Share of edges that the copy loses"},
    {"directed", 0, 0, G_OPTION_ARG_NONE, &directed, "Directed graphs"},
    {"weighted", 0, 0, G_OPTION_ARG_NONE, &weighted, "Gaussian weights on the edges"},
    {"categories", 0, 0, G_OPTION_ARG_INT, &vertex_attributes, "Categorical vertex attributes"},
    {"refined", 0, 0, G_OPTION_ARG_NONE, &refined, "The default method rather than GASM alone"},
    {"opencl", 0, 0, G_OPTION_ARG_NONE, &use_opencl, "The best OpenCL device rather than the CPU"},
    {"repeats", 0, 0, G_OPTION_ARG_INT, &repeats, "Runs, of which the quickest counts"},
    {NULL},
};

static double
now(void)
{
  return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

/* Prints the quickest time of a statement, after one run to warm up. */
#define TIME(backend, key, statement)                                                              \
  do {                                                                                             \
    double least = INFINITY;                                                                       \
    for (int run = 0; run <= repeats; run++) {                                                     \
      double began = now();                                                                        \
      statement;                                                                                   \
      if (!cp_backend_check(backend, NULL))                                                        \
        g_error("%s", (backend)->error->message);                                                  \
      least = run > 0 ? MIN(least, now() - began) : least;                                         \
    }                                                                                              \
    g_print(", \"%s\": %.6f", key, least);                                                         \
  } while (0)

static CpGraph *
random_graph(CpRandom *random)
{
  return family_random((guint)n, degree / (n - 1) / (directed ? 2 : 1), directed, random);
}

static CpDense *
noise_new(CpBackend *backend, CpPrecision precision)
{
  g_autofree double *values = g_new(double, n);
  CpDense *x = cp_dense_new(backend, n, n, precision);
  CpRandom random = {2};

  for (int i = 0; i < n; i++)
    values[i] = 0.5 + cp_random_uniform(&random);

  g_autoptr(CpBuffer) vector = cp_buffer_new_reals(backend, n, values, precision);
  cp_product_cells(x, CP_REPLACE, 1, &(CpLowRank){1, vector, vector}, NULL);
  return x;
}

static void
ignore_snapshot(CpSnapshot *snapshot, gpointer data)
{
}

static const CpObserver idle_observer = {.on_snapshot = ignore_snapshot};

static void
bench_step(CpBackend *backend)
{
  CpRandom random = {1};
  g_autoptr(CpGraph) a = random_graph(&random);
  g_autoptr(CpGraph) b = family_damage(a, 0, 0, &random, NULL);
  g_autoptr(CpStep) step = cp_step_new(backend, a, b, FALSE);
  g_autoptr(CpRecorder) recorder = cp_recorder_new(&idle_observer, NULL);
  g_autoptr(CpDense) x = noise_new(backend, CP_DOUBLE);
  g_autoptr(CpDense) y = noise_new(backend, CP_DOUBLE);
  g_autofree double *totals = g_new0(double, 2 * (gsize)n);
  g_autoptr(CpBuffer) weights = cp_buffer_new_reals(backend, n, totals, CP_DOUBLE);

  g_print("{\"device\": \"%s\", \"vertices\": %d", backend->name, n);
  TIME(backend, "copy", cp_buffer_copy(&y->buffer, &x->buffer));
  TIME(backend, "step", cp_step_apply(step, &x, 1 / (4 * degree * degree)));
  TIME(backend, "totals",
       cp_scores_survey(x, NULL, &(CpMaxima){.block = n / CP_PICTURE_SIDE + 1},
                        &(CpTotals){weights, totals, totals + n}));
  TIME(backend, "snapshot", cp_recorder_emit(recorder, CP_PHASE_GASM, 1, 0, x));

  g_autoptr(CpSparse) adjacency = cp_step_adjacency_new(a, FALSE);
  g_autoptr(CpOperator) s = cp_operator_new(backend, adjacency, CP_FLOAT);
  g_autoptr(CpDense) p = noise_new(backend, CP_FLOAT);
  g_autoptr(CpDense) q = noise_new(backend, CP_FLOAT);
  TIME(backend, "float_left", cp_product_left(q, CP_REPLACE, 1, s, p));
  TIME(backend, "float_right", cp_product_right(q, CP_REPLACE, 1, p, s));
  TIME(backend, "float_snapshot", cp_recorder_emit(recorder, CP_PHASE_REFINEMENT, 1, 0, p));
  g_print("}\n");
}

static void
time_form(CpDense *out, const CpDense *x, const CpSparse *s, CpForm form, const char *key)
{
  CpBackend *backend = out->buffer.backend;
  g_autoptr(CpOperator) planned = cp_operator_new_in_form(backend, s, x->precision, form);

  TIME(backend, key, cp_product_left(out, CP_REPLACE, 1, planned, x));
}

static void
bench_forms(CpBackend *backend)
{
  static const double densities[] = {0.03, 0.06, 0.12, 0.2, 0.3, 0.45, 0.6, 0.9};
  g_autoptr(CpDense) x = noise_new(backend, CP_FLOAT);
  g_autoptr(CpDense) out = noise_new(backend, CP_FLOAT);
  CpRandom random = {1};

  for (gsize i = 0; i < G_N_ELEMENTS(densities); i++) {
    g_autoptr(CpGraph) graph = family_random((guint)n, densities[i], TRUE, &random);
    g_autoptr(CpSparse) s = cp_sparse_new_adjacency(&graph->out, graph->n_vertices, NULL);

    g_print("{\"vertices\": %d, \"density\": %g", n, densities[i]);
    time_form(out, x, s, CP_FORM_SPARSE, "sparse");
    time_form(out, x, s, CP_FORM_COMPLEMENT, "complement");
    time_form(out, x, s, CP_FORM_DENSE, "dense");
    if (densities[i] <= 0.2)
      TIME(backend, "both_sparse", cp_product_sparse(out, CP_REPLACE, s, s));
    g_print("}\n");
  }
}

typedef struct {
  CpSolver *solver;
  CpGraph *a;
  CpGraph *b;
  CpOptions *options;
  GArray *truth;
} Job;

static Job
job_new(void)
{
  CpRandom random = {1};
  Job job = {cp_solver_new(), random_graph(&random), .options = cp_options_new()};

  if (weighted)
    family_add_normal(job.a->edge_attributes, "weight", job.a->n_edges, &random);
  for (int k = 0; k < vertex_attributes; k++) {
    g_autofree char *name = g_strdup_printf("category %d", k);
    CpAttribute *attribute = cp_attribute_new_numbers(name, job.a->n_vertices);

    for (int u = 0; u < n; u++)
      attribute->numbers[u] = cp_random_below(&random, 3);
    g_ptr_array_add(job.a->vertex_attributes, attribute);
    cp_attribute_use_append(job.options->vertex_attributes, name, CP_KIND_CATEGORICAL, NAN);
  }
  job.b = family_damage(job.a, 0, loss, &random, &job.truth);
  job.options->method = refined ? CP_METHOD_REFINED : CP_METHOD_GASM;
  job.options->device = use_opencl ? CP_DEVICE_BEST_OPENCL : CP_DEVICE_CPU;
  return job;
}

/* The quickest run, and its seconds without the device's start-up. */
static CpResult *
run_job(const Job *job, const CpObserver *observer, double *least)
{
  CpResult *quickest = NULL;

  *least = INFINITY;
  for (int run = 0; run < repeats; run++) {
    g_autoptr(GError) error = NULL;
    double began = now();
    g_autoptr(CpResult) result =
        cp_solver_match(job->solver, job->a, job->b, job->options, observer, NULL, &error);

    if (!result)
      g_error("%s", error->message);

    double seconds = now() - began - result->seconds.device;
    if (seconds < *least) {
      *least = seconds;
      g_clear_pointer(&quickest, cp_result_unref);
      quickest = g_steal_pointer(&result);
    }
  }
  return quickest;
}

typedef struct {
  GCancellable *cancellable;
  double delay;
  double cancelled_at;
} Alarm;

static gpointer
cancel_later(gpointer data)
{
  Alarm *alarm = data;

  g_usleep((gulong)(alarm->delay * G_USEC_PER_SEC));
  alarm->cancelled_at = now();
  g_cancellable_cancel(alarm->cancellable);
  return NULL;
}

/* The longest wait over cancellations spread through the run. */
static double
time_cancelling(const Job *job, double seconds)
{
  const int trials = 8;
  double longest = 0;

  for (int trial = 0; trial < trials; trial++) {
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    Alarm alarm = {cancellable, seconds * (trial + 0.3) / trials};
    GThread *thread = g_thread_new("alarm", cancel_later, &alarm);
    CpResult *result = cp_solver_match(job->solver, job->a, job->b, job->options, &idle_observer,
                                       cancellable, NULL);
    double ended = now();

    g_clear_pointer(&result, cp_result_unref);
    g_thread_join(thread);
    longest = MAX(longest, ended - alarm.cancelled_at);
  }
  return longest;
}

static void
bench_match(gboolean watch)
{
  Job job = job_new();
  double seconds;
  g_autoptr(CpResult) result = run_job(&job, NULL, &seconds);

  g_print("{\"device\": \"%s\", \"vertices\": %d, \"seconds\": %.4f, \"gasm\": %.4f, "
          "\"assignment\": %.4f, \"refinement\": %.4f, \"confidence\": %.4f, "
          "\"iterations\": %u, \"accuracy\": %.4f",
          result->device, n, seconds, result->seconds.gasm, result->seconds.assignment,
          result->seconds.refinement, result->seconds.confidence, result->iterations,
          cp_matching_accuracy(result->final.vertices, job.truth));
  for (guint i = 0; i < result->notes->len; i++)
    g_printerr("%s\n", (char *)result->notes->pdata[i]);
  if (watch) {
    double watched;

    cp_result_unref(run_job(&job, &idle_observer, &watched));
    g_print(", \"with_snapshots\": %.4f, \"cancelling\": %.4f", watched,
            time_cancelling(&job, seconds));
  }
  g_print("}\n");
  cp_solver_free(job.solver);
  cp_graph_unref(job.a);
  cp_graph_unref(job.b);
  cp_options_free(job.options);
  g_array_unref(job.truth);
}

int
main(int argc, char **argv)
{
  g_autoptr(GOptionContext) context = g_option_context_new("step|forms|match|watch");
  g_autoptr(GError) error = NULL;

  g_option_context_add_main_entries(context, entries, NULL);
  if (!g_option_context_parse(context, &argc, &argv, &error) || argc != 2 || n < 2 || repeats < 1 ||
      !g_strv_contains((const char *[]){"step", "forms", "match", "watch", NULL}, argv[1])) {
    g_printerr("%s\n", error ? error->message : "See --help");
    return 2;
  }
  if (g_str_equal(argv[1], "match") || g_str_equal(argv[1], "watch")) {
    bench_match(g_str_equal(argv[1], "watch"));
    return 0;
  }

  g_autoptr(CpBackend) backend =
      use_opencl ? cp_backend_new_opencl(CP_DEVICE_BEST_OPENCL, &error) : cp_backend_new_cpu();
  if (!backend) {
    g_printerr("%s\n", error->message);
    return 1;
  }
  (g_str_equal(argv[1], "step") ? bench_step : bench_forms)(backend);
  return 0;
}
