#include "cp-small.h"

#include "cp-compare.h"
#include "cp-diameter.h"
#include "cp-gasm-step.h"
#include "cp-gasm-stop.h"
#include "cp-graph-order.h"
#include "cp-small-tables.h"
#include "refine/cp-symmetry.h"
#include "small/cp-small-ops.h"

/* The second search has one part in so many of the first one's effort. */
#define SECOND_SEARCH_SHARE 3

void
cp_small_pack(CpGraphBatch *batch, const CpGraph *graph)
{
  g_autoptr(CpSparse) adjacency = cp_step_adjacency_new(graph, FALSE);

  cp_graph_batch_append(batch, graph, cp_diameter(adjacency, G_MAXUINT, NULL));
}

gsize
cp_small_measure(const CpGraph *a, const CpGraph *b)
{
  return sizeof(double) *
         (cp_small_count_cells(a, b, TRUE) + SCRATCH_MATRICES * a->n_vertices * b->n_vertices);
}

void
cp_small_answer_clear(CpSmallAnswer *answer)
{
  g_clear_pointer(&answer->gasm, cp_matching_free);
  g_clear_pointer(&answer->final, cp_matching_free);
}

/* Pairs on their way through a back end. */
typedef struct {
  CpBackend *backend;
  const CpOptions *options;
  CpSmallPair *pairs;
  guint count;
  SmallTask *tasks;
  SmallMatching *matchings;
  gsize n_cells;
  double *factors; /* GASM's tables */
  gint16 *tables;  /* the search's */
  CpSmallPairs *loaded;
} Chunk;

/* Only a device's chunks are large enough to share among threads. */
static void
for_each_pair(Chunk *chunk, void (*act)(Chunk *, guint))
{
#pragma omp parallel for schedule(dynamic, 64) if (chunk->count > 64)
  for (guint k = 0; k < chunk->count; k++)
    if (!cp_backend_stopped(chunk->backend))
      act(chunk, k);
}

static void
unpack(CpMatching **matching, const CpProblem *problem, const SmallMatching *packed)
{
  g_clear_pointer(matching, cp_matching_free);
  *matching = cp_matching_new(problem->a->n_vertices, problem->b->n_vertices);
  for (guint u = 0; u < problem->a->n_vertices; u++)
    if (packed->of_a[u] != UNPAIRED)
      cp_matching_pair(*matching, u, packed->of_a[u]);
}

static void
pack(SmallMatching *packed, const CpMatching *matching)
{
  for (guint u = 0; u < matching->n_a; u++)
    packed->of_a[u] = matching->of_a[u] == CP_NONE ? UNPAIRED : matching->of_a[u];
}

/* For those who name a solver. */
static void
assign_again(Chunk *chunk)
{
  g_autofree double *scratch = g_malloc(chunk->loaded->scratch->size);
  g_autoptr(GPtrArray) matrices = g_ptr_array_new_with_free_func((GDestroyNotify)cp_matrix_unref);
  GError *error = NULL;

  cp_buffer_read(chunk->loaded->scratch, 0, chunk->loaded->scratch->size, scratch);
  for (guint k = 0; k < chunk->count; k++) {
    const CpProblem *problem = chunk->pairs[k].problem;
    CpMatrix *x = cp_matrix_new(problem->a->n_vertices, problem->b->n_vertices, CP_DOUBLE, &error);

    if (!x) {
      cp_backend_fail(chunk->backend, error);
      return;
    }
    for (gsize u = 0; u < x->rows; u++)
      memcpy(cp_matrix_row(x, u), scratch + chunk->tasks[k].first_scratch + u * x->columns,
             x->columns * sizeof *scratch);
    g_ptr_array_add(matrices, x);
  }

  g_autoptr(GPtrArray) assignments = cp_assignment_solve_batch(
      chunk->backend, chunk->count, (CpMatrix **)matrices->pdata, chunk->options->lap, NULL);
  for (guint k = 0; assignments && k < chunk->count; k++)
    pack(&chunk->matchings[k], ((CpAssignment *)assignments->pdata[k])->matching);
}

static void
tabulate_factors(Chunk *chunk, guint k)
{
  cp_small_tabulate_factors(chunk->pairs[k].problem, chunk->factors + chunk->tasks[k].first_cell);
}

static void
keep_gasm(Chunk *chunk, guint k)
{
  unpack(&chunk->pairs[k].answer.gasm, chunk->pairs[k].problem, &chunk->matchings[k]);
}

static void
run_gasm(Chunk *chunk)
{
  guint64 seed = cp_problem_get_noise_seed(chunk->pairs->problem);
  SmallSettings settings = {cp_stop_rule_from_options(chunk->options),
                            {cp_noise_key(seed, FALSE), cp_noise_key(seed, TRUE)}};
  g_autofree double *factors = chunk->factors = g_new(double, chunk->n_cells);

  for_each_pair(chunk, tabulate_factors);
  cp_small_pairs_run_gasm(chunk->loaded, &settings, factors, chunk->n_cells, chunk->matchings);
  if (chunk->options->lap != CP_LAP_AUTO)
    assign_again(chunk);
  for_each_pair(chunk, keep_gasm);
}

static void
tabulate(Chunk *chunk, guint k, guint share)
{
  SmallTask *task = &chunk->tasks[k];

  cp_small_tabulate_model(chunk->pairs[k].model, task, chunk->tables + task->first_cell);
  task->effort /= share;
}

/* An isomorphism is the answer, and one of the bare graphs a good start. */
static void
prepare_search(Chunk *chunk, guint k)
{
  CpSmallPair *pair = &chunk->pairs[k];
  g_autoptr(CpMatching) bare = cp_find_bare_isomorphism(pair->problem, NULL);
  guint orbits[2][SMALL_VERTICES];
  g_autoptr(CpMatching) exact =
      bare ? cp_find_symmetries(pair->problem, orbits[CP_A], orbits[CP_B], NULL) : NULL;

  pair->model = cp_model_new(pair->problem);
  if (bare)
    pack(&chunk->matchings[k], exact ? exact : bare);
  if (!exact)
    tabulate(chunk, k, 1);
}

static void
learn(Chunk *chunk, guint k)
{
  CpSmallPair *pair = &chunk->pairs[k];

  unpack(&pair->answer.final, pair->problem, &chunk->matchings[k]);
  cp_model_fit(pair->model, pair->answer.final);
}

static void
prepare_second_search(Chunk *chunk, guint k)
{
  learn(chunk, k);
  if (chunk->tasks[k].effort > 0)
    tabulate(chunk, k, SECOND_SEARCH_SHARE);
}

static void
conclude(Chunk *chunk, guint k)
{
  CpSmallAnswer *answer = &chunk->pairs[k].answer;
  const CpModel *model = chunk->pairs[k].model;
  SmallMatching before = chunk->matchings[k];

  pack(&before, answer->final);
  if (memcmp(&before, &chunk->matchings[k], sizeof before) != 0)
    learn(chunk, k);
  answer->objective = cp_model_objective(model, answer->final);
  answer->gasm_objective = cp_model_objective(model, answer->gasm);
  if (answer->gasm_objective > answer->objective && chunk->tasks[k].effort > 0) {
    cp_matching_free(answer->final);
    answer->final = cp_matching_copy(answer->gasm);
    answer->objective = answer->gasm_objective;
  }
}

static void
search(Chunk *chunk, guint64 round)
{
  cp_buffer_write(chunk->loaded->tasks, 0, chunk->loaded->tasks->size, chunk->tasks);
  cp_small_pairs_search(chunk->loaded, (guint32)cp_hash64(2 * chunk->options->seed + round),
                        chunk->tables, chunk->n_cells, chunk->matchings);
}

/* Searches under the model that suits most pairs, and briefly again under the one learned. */
static void
refine(Chunk *chunk)
{
  g_autofree gint16 *tables = chunk->tables = g_new0(gint16, chunk->n_cells);

  for_each_pair(chunk, prepare_search);
  search(chunk, 0);
  for_each_pair(chunk, prepare_second_search);
  search(chunk, 1);
  for_each_pair(chunk, conclude);
  for (guint k = 0; k < chunk->count; k++)
    g_clear_pointer(&chunk->pairs[k].model, cp_model_free);
}

/* The graphs that the tasks name, which are renumbered to suit. */
static CpGraphBatch *
gather_graphs(const CpGraphBatch *batch, SmallTask *tasks, guint count)
{
  g_autofree guint *used = g_new(guint, 2 * count);
  CpGraphBatch *gathered = cp_graph_batch_new();
  guint n_used = 0;

  for (guint k = 0; k < count; k++) {
    used[k] = tasks[k].a;
    used[count + k] = tasks[k].b;
  }
  qsort(used, 2 * count, sizeof *used, cp_compare_indices);
  for (guint i = 0; i < 2 * count; i++)
    if (i == 0 || used[i] != used[n_used - 1])
      used[n_used++] = used[i];

  for (guint first = 0, end = 1; first < n_used; first = end++) {
    while (end < n_used && used[end] == used[end - 1] + 1)
      end++;

    g_autoptr(CpGraphBatch) slice = cp_graph_batch_slice(batch, used[first], used[end - 1] + 1);
    cp_graph_batch_join(gathered, slice);
  }
  for (guint k = 0; k < count; k++) {
    tasks[k].a =
        (guint *)bsearch(&tasks[k].a, used, n_used, sizeof *used, cp_compare_indices) - used;
    tasks[k].b =
        (guint *)bsearch(&tasks[k].b, used, n_used, sizeof *used, cp_compare_indices) - used;
  }
  return gathered;
}

void
cp_small_solve(CpBackend *backend, const CpGraphBatch *batch, CpSmallPair *pairs, guint count)
{
  if (count == 0)
    return;

  g_autofree SmallTask *tasks = g_new(SmallTask, count);
  g_autofree SmallMatching *matchings = g_new(SmallMatching, count);
  Chunk chunk = {backend, pairs->problem->options, pairs, count, tasks, matchings};
  gsize n_scratch = 0;

  for (guint k = 0; k < count; k++) {
    const CpProblem *problem = pairs[k].problem;
    gboolean edges_differ = problem->edge_factors->len > 0;

    tasks[k] = (SmallTask){chunk.n_cells, n_scratch, pairs[k].a, pairs[k].b, edges_differ};
    chunk.n_cells += cp_small_count_cells(problem->a, problem->b, edges_differ);
    n_scratch += SCRATCH_MATRICES * problem->a->n_vertices * problem->b->n_vertices;
  }

  g_autoptr(CpGraphBatch) graphs = gather_graphs(batch, tasks, count);
  g_autoptr(CpSmallPairs) loaded = cp_small_pairs_new(backend, graphs, count, tasks, n_scratch);
  chunk.loaded = loaded;
  run_gasm(&chunk);
  if (chunk.options->method == CP_METHOD_REFINED)
    refine(&chunk);
}

static void
reverse(CpMatching **matching)
{
  g_autoptr(CpMatching) old = *matching;

  *matching = old ? cp_matching_reverse(old) : NULL;
}

gboolean
cp_run_small(CpRun *run, GError **error)
{
  const CpProblem *given = run->problem;
  const CpOptions *options = given->options;
  gboolean reversed = cp_graph_compare(given->a, given->b) > 0;
  g_autoptr(CpProblem) turned =
      reversed ? cp_problem_new(given->b, given->a, options, error) : NULL;
  g_autoptr(CpGraphBatch) batch = cp_graph_batch_new();
  g_autoptr(CpBackend) cpu = cp_backend_new_cpu();
  CpSmallPair pair = {reversed ? turned : given, 0, 1};

  /* One pair is one work item, so a device takes it only when told to. */
  CpBackend *backend =
      options->device == CP_DEVICE_AUTO && options->lap != CP_LAP_DEVICE ? cpu : run->backend;
  if (!pair.problem)
    return FALSE;
  cp_small_pack(batch, pair.problem->a);
  cp_small_pack(batch, pair.problem->b);
  cp_small_solve(backend, batch, &pair, 1);
  run->small = pair.answer;
  if (reversed) {
    reverse(&run->small.gasm);
    reverse(&run->small.final);
  }
  return cp_backend_check(backend, error);
}
