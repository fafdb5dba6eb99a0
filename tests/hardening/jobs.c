#include "jobs.h"

#include "batch/cp-batch.h"
#include "cluster/cp-linkage.h"
#include "cp-product.h"
#include "cp-solver.h"
#include "families.h"

/* On either side of where small pairs take a path of their own. */
#define SMALL 12
#define LARGE 70

/* A graph with a value on each vertex and edge, and a copy of it that lacks some. */
typedef struct {
  CpGraph *a;
  CpGraph *b;
  CpOptions *options;
  CpSolver *solver;
  CpMatching *truth;
} Pair;

static void
pair_clear(Pair *pair)
{
  cp_graph_unref(pair->a);
  cp_graph_unref(pair->b);
  cp_options_free(pair->options);
  cp_solver_free(pair->solver);
  cp_matching_free(pair->truth);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pair, pair_clear)

static Pair
make_pair(const Job *job, int device, CpMethod method, double degree, gboolean directed)
{
  CpRandom random = {job->size};
  Pair pair = {NULL, family_random(job->size, degree / job->size, directed, &random),
               cp_options_new(), cp_solver_new()};
  double vertex_loss = job->rows ? 1 - (double)job->rows / job->size : 0;
  g_autoptr(GArray) truth = NULL;

  family_add_normal(pair.b->vertex_attributes, "size", job->size, &random);
  family_add_normal(pair.b->edge_attributes, "length", pair.b->n_edges, &random);
  pair.a = family_damage(pair.b, vertex_loss, 0.05, &random, &truth);
  pair.truth = cp_matching_new(pair.a->n_vertices, job->size);
  for (guint k = 0; k < truth->len; k++) {
    CpVerdict verdict = g_array_index(truth, CpVerdict, k);

    if (verdict.kind == CP_VERDICT_PIN)
      cp_matching_pair(pair.truth, verdict.b, verdict.a);
  }
  pair.options->device = device;
  pair.options->method = method;
  cp_attribute_use_append(pair.options->vertex_attributes, "size", CP_KIND_AUTO, 0.01);
  return pair;
}

static void
pin_one_and_forbid_one(Pair *pair)
{
  guint *right = pair->truth->of_a;
  CpVerdict verdicts[] = {{0, right[0], CP_VERDICT_PIN}, {1, right[2], CP_VERDICT_FORBID}};

  g_array_append_vals(pair->options->verdicts, verdicts, G_N_ELEMENTS(verdicts));
}

static void
add_result(Ending *ending, const CpResult *result)
{
  if (!result)
    return;
  ending_add_pairs(ending, result->pairs);
  for (guint u = 0; u < result->pairs->n_a; u++)
    ending_add_figure(ending, result->score[u]);
  ending_add_matrix(ending, result->scores);
  ending_add_place(ending, result->device, result->notes);
}

static void
match(Pair *pair, const CpObserver *observer, Ending *ending)
{
  g_autoptr(CpResult) result = cp_solver_match(pair->solver, pair->a, pair->b, pair->options,
                                               observer, NULL, &ending->error);

  add_result(ending, result);
}

static void
run_gasm(const Job *job, int device, Ending *ending)
{
  g_auto(Pair) pair = make_pair(job, device, CP_METHOD_GASM, 4, FALSE);

  pair.options->keep_scores = TRUE;
  match(&pair, NULL, ending);
}

static void
run_dense_with_host_lap(const Job *job, int device, Ending *ending)
{
  g_auto(Pair) pair = make_pair(job, device, CP_METHOD_GASM, 0.48 * job->size, TRUE);

  pair.options->lap = CP_LAP_CPU;
  match(&pair, NULL, ending);
}

static void
run_with_device_lap(const Job *job, int device, Ending *ending)
{
  g_auto(Pair) pair = make_pair(job, device, CP_METHOD_GASM, 4, TRUE);

  pair.options->lap = CP_LAP_DEVICE;
  pin_one_and_forbid_one(&pair);
  match(&pair, NULL, ending);
}

static void
run_on_edges(const Job *job, int device, Ending *ending)
{
  g_auto(Pair) pair = make_pair(job, device, CP_METHOD_GASM, 3, FALSE);

  pair.options->on_edges = TRUE;
  cp_attribute_use_append(pair.options->edge_attributes, "length", CP_KIND_AUTO, 0.1);
  match(&pair, NULL, ending);
}

static void
run_refinement(const Job *job, int device, Ending *ending)
{
  g_auto(Pair) pair = make_pair(job, device, CP_METHOD_REFINED, 4, FALSE);

  pin_one_and_forbid_one(&pair);
  match(&pair, NULL, ending);
}

static gboolean
wants_scores(guint index, gsize bytes, gpointer data)
{
  return index % 2 == 0;
}

/* A run that starts again on the CPU starts its snapshots again. */
static void
add_snapshot(CpSnapshot *snapshot, gpointer data)
{
  Ending *ending = data;

  if (snapshot->index == 0)
    g_array_set_size(ending->figures, 0);
  ending_add_matrix(ending, snapshot->picture);
  ending_add_matrix(ending, snapshot->scores);
}

static void
run_watched(const Job *job, int device, Ending *ending)
{
  g_auto(Pair) pair = make_pair(job, device, CP_METHOD_REFINED, 4, TRUE);

  match(&pair, &(CpObserver){wants_scores, add_snapshot, ending}, ending);
}

static CpBackend *
open_backend(int device, Ending *ending)
{
  CpBackend *backend = device == CP_DEVICE_CPU ? cp_backend_new_cpu()
                                               : cp_backend_new_opencl(device, &ending->error);

  if (backend)
    ending_add_place(ending, backend->name, NULL);
  return backend;
}

static void
run_assignment(const Job *job, int device, Ending *ending)
{
  g_autoptr(CpBackend) backend = open_backend(device, ending);
  g_autoptr(CpMatrix) matrix = cp_matrix_new(job->rows, job->size, CP_FLOAT, NULL);
  CpRandom random = {job->size};

  if (!backend)
    return;
  for (gsize i = 0; i < matrix->rows; i++)
    for (gsize j = 0; j < matrix->columns; j++)
      cp_matrix_set(matrix, i, j, cp_random_uniform(&random));

  g_autoptr(CpDense) scores = cp_dense_upload(backend, matrix);
  g_autoptr(CpAssignment) assignment =
      cp_assignment_solve_dense(scores, CP_LAP_AUTO, &ending->error);
  if (assignment)
    ending_add_pairs(ending, assignment->matching);
}

static void
run_sparse_product(const Job *job, int device, Ending *ending)
{
  g_autoptr(CpBackend) backend = open_backend(device, ending);
  g_autoptr(CpGraph) path = family_path(job->size, FALSE);
  g_autoptr(CpSparse) s = cp_sparse_new_adjacency(&path->out, job->size, NULL);

  if (!backend)
    return;

  g_autoptr(CpDense) square = cp_dense_new(backend, job->size, job->size, CP_FLOAT);
  g_autoptr(CpDense) copy = cp_dense_new(backend, job->size, job->size, CP_FLOAT);
  cp_product_sparse(square, CP_REPLACE, s, s);
  cp_buffer_copy(&copy->buffer, &square->buffer);

  g_autoptr(CpMatrix) matrix = cp_dense_download(copy, &ending->error);
  ending_add_matrix(ending, matrix);
}

static void
add_linkage(Ending *ending, CpLinkage *taken)
{
  g_autoptr(CpLinkage) linkage = taken;

  for (guint k = 0; k < linkage->n_merges; k++)
    g_string_append_printf(ending->answer, "%u+%u ", linkage->merges[k].left,
                           linkage->merges[k].right);
  ending_add_figure(ending, linkage->weight);
  ending->device = g_strdup(linkage->device);
  ending->note = g_strdup(linkage->note);
}

static void
run_dense_linkage(const Job *job, int device, Ending *ending)
{
  g_autoptr(CpSolver) solver = cp_solver_new();
  g_autoptr(CpMatrix) distances = cp_matrix_new(job->size, job->size, CP_DOUBLE, NULL);

  for (gsize i = 0; i < job->size; i++)
    for (gsize j = 0; j < job->size; j++)
      cp_matrix_set(distances, i, j, (double)((cp_hash64(i) ^ cp_hash64(j)) % 100));
  add_linkage(ending, cp_linkage_new_dense(solver, device, distances, NULL, NULL));
}

static void
run_sparse_linkage(const Job *job, int device, Ending *ending)
{
  g_autoptr(CpSolver) solver = cp_solver_new();
  g_autofree CpLink *links = g_new(CpLink, job->size);

  for (guint k = 0; k < job->size; k++)
    links[k] = (CpLink){k, cp_hash64(k) % job->size, k % 7};
  add_linkage(ending,
              cp_linkage_new_sparse(solver, device, job->size, links, job->size, NULL, NULL));
}

static void
run_batch(const Job *job, int device, Ending *ending)
{
  static const CpEdge pairs[] = {{0, 1}, {2, 0}, {1, 2}, {3, 3}, {1, 3}};
  g_autoptr(CpSolver) solver = cp_solver_new();
  g_autoptr(CpOptions) options = cp_options_new();
  g_autoptr(GPtrArray) graphs = g_ptr_array_new_with_free_func((GDestroyNotify)cp_graph_unref);
  CpRandom random = {job->size};

  options->device = device;
  for (guint k = 0; k < 4; k++)
    g_ptr_array_add(graphs, family_random(job->size - k, 0.35, FALSE, &random));

  g_autoptr(CpBatchResult) result = cp_solver_match_batch(
      solver, graphs, pairs, G_N_ELEMENTS(pairs), options, NULL, NULL, NULL, NULL);
  for (gsize k = 0; k < result->n_pairs; k++) {
    g_assert_no_error(result->pairs[k].error);
    g_string_append_printf(ending->answer, "%u ", result->pairs[k].edges_conserved);
    ending_add_figure(ending, result->pairs[k].similarity);
  }
  ending_add_place(ending, result->device, result->notes);
}

/* With the structure alone, a small pair is solved whole by one work item. */
static void
run_plain(const Job *job, int device, Ending *ending)
{
  g_auto(Pair) pair = make_pair(job, device, CP_METHOD_REFINED, 4, TRUE);

  g_array_set_size(pair.options->vertex_attributes, 0);
  match(&pair, NULL, ending);
}

const Job jobs[] = {
    {"batch", run_batch, 7, .is_brief = TRUE},
    {"small-plain", run_plain, SMALL},
    {"dense-linkage", run_dense_linkage, LARGE, .is_brief = TRUE},
    {"sparse-linkage", run_sparse_linkage, LARGE, .is_brief = TRUE},
    {"sparse-product", run_sparse_product, 45, .is_brief = TRUE, .may_fail = TRUE},
    {"assignment", run_assignment, 53, 50, .is_brief = TRUE, .may_fail = TRUE},
    {"small-gasm", run_gasm, SMALL, .is_brief = TRUE},
    {"small-refinement", run_refinement, SMALL},
    {"gasm", run_gasm, LARGE},
    {"host-lap", run_dense_with_host_lap, LARGE},
    {"device-lap", run_with_device_lap, 2 * LARGE},
    {"edges", run_on_edges, LARGE},
    {"refinement", run_refinement, LARGE},
    {"snapshots", run_watched, LARGE},
    {"narrow-dense", run_dense_with_host_lap, LARGE, 9, .is_brief = TRUE},
    {"narrow-device-lap", run_with_device_lap, LARGE, 13, .is_brief = TRUE},
    {"narrow-edges", run_on_edges, LARGE, 20, .is_brief = TRUE},
    {"small-snapshots", run_watched, 7, .is_brief = TRUE},
    {0},
};

Ending
job_run(const Job *job, int device)
{
  Ending ending = {g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(double))};

  job->run(job, device, &ending);
  return ending;
}

void
add_job_tests(const char *path, void (*test)(const Job *job))
{
  for (const Job *job = jobs; job->name; job++) {
    g_autofree char *name = g_strconcat(path, "/", job->name, NULL);

    g_test_add_data_func(name, job, (GTestDataFunc)test);
  }
}
