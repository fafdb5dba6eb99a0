/* Every solver on every back end, against brute force and against its own duals. */
#include "cp-device.h"
#include "cp-error.h"
#include "cp-random.h"
#include "matrices.h"

#include <math.h>
#include <omp.h>

typedef struct {
  const char *name;
  gboolean on_device;
  CpLapSolver solver;
} Route;

static const Route routes[] = {
    {"cpu", FALSE, CP_LAP_AUTO},
    {"scanned", TRUE, CP_LAP_AUTO},
    {"downloaded", TRUE, CP_LAP_CPU},
    {"hungarian", TRUE, CP_LAP_DEVICE},
};

static CpBackend *host, *device;

static CpBackend *
backend_of(const Route *route)
{
  if (route->on_device && !device)
    g_test_skip("There is no OpenCL device");
  return route->on_device ? device : host;
}

static CpAssignment *
solve(const Route *route, CpMatrix *scores)
{
  g_autoptr(GError) error = NULL;

  /* The padding may hold anything. */
  for (gsize i = 0; i < scores->rows; i++)
    for (gsize j = scores->columns; j < scores->stride; j++)
      cp_matrix_set(scores, i, j, j % 2 ? NAN : INFINITY);

  g_autoptr(CpDense) dense = cp_dense_upload(backend_of(route), scores);
  CpAssignment *assignment = cp_assignment_solve_dense(dense, route->solver, &error);

  g_assert_no_error(error);
  return assignment;
}

typedef struct {
  guint pairs;
  double total;
} Worth;

/* The best over the rows from `row` on, by trying everything. */
static Worth
brute_force(const CpMatrix *scores, guint row, guint taken)
{
  if (row == scores->rows)
    return (Worth){0};

  Worth best = brute_force(scores, row + 1, taken);
  for (guint j = 0; j < scores->columns; j++) {
    if ((taken >> j & 1) || isinf(cp_matrix_get(scores, row, j)))
      continue;

    Worth worth = brute_force(scores, row + 1, taken | 1U << j);
    worth = (Worth){worth.pairs + 1, worth.total + cp_matrix_get(scores, row, j)};
    if (worth.pairs > best.pairs || (worth.pairs == best.pairs && worth.total > best.total))
      best = worth;
  }
  return best;
}

/* Small integers, so that ties abound and totals are exact. */
static CpMatrix *
draw_small(guint largest, CpRandom *random)
{
  guint rows = cp_random_below(random, largest + 1), columns = cp_random_below(random, largest + 1);
  guint values = 1 << cp_random_below(random, 10);
  double offset = (double)values * cp_random_below(random, 4) / 2;
  double forbidden = cp_random_below(random, 4) * 0.325;
  CpMatrix *scores = cp_matrix_new(rows, columns, rows % 2 ? CP_FLOAT : CP_DOUBLE, NULL);

  for (guint i = 0; i < rows; i++)
    for (guint j = 0; j < columns; j++)
      cp_matrix_set(scores, i, j,
                    cp_random_uniform(random) < forbidden
                        ? -INFINITY
                        : cp_random_below(random, values) - offset);
  return scores;
}

static void
assert_optimal(const Route *route, const CpMatrix *scores, const CpAssignment *assignment,
               Worth best)
{
  g_assert_cmpuint(cp_matching_count_pairs(assignment->matching), ==, best.pairs);
  g_assert_cmpfloat_with_epsilon(assignment_total(scores, assignment), best.total,
                                 1e-11 * (1 + fabs(best.total)));
  g_assert_cmpfloat(assignment_fault(scores, assignment, route->solver != CP_LAP_DEVICE), <, 1e-12);
}

static Worth
worth_on_cpu(const CpMatrix *scores)
{
  g_autoptr(CpAssignment) assignment = cp_assignment_solve(scores, NULL, NULL);

  return (Worth){cp_matching_count_pairs(assignment->matching),
                 assignment_total(scores, assignment)};
}

static void
test_against_brute_force(gconstpointer route)
{
  CpRandom random = {1};

  for (int trial = 0; backend_of(route) && trial < 500; trial++) {
    g_autoptr(CpMatrix) scores = draw_small(6, &random);
    g_autoptr(CpAssignment) assignment = solve(route, scores);

    assert_optimal(route, scores, assignment, brute_force(scores, 0, 0));
  }
}

static void
test_against_cpu(gconstpointer route)
{
  CpRandom random = {5};

  for (int trial = 0; backend_of(route) && trial < 100; trial++) {
    g_autoptr(CpMatrix) scores = draw_small(120, &random);
    g_autoptr(CpAssignment) assignment = solve(route, scores);

    assert_optimal(route, scores, assignment, worth_on_cpu(scores));
  }
}

static void
test_kinds(gconstpointer route)
{
  static const guint shapes[][2] = {{20, 20}, {150, 150}, {40, 300}, {210, 90}, {120, 126}};
  g_auto(GStrv) kinds = matrix_kinds();

  for (char **kind = kinds; backend_of(route) && *kind; kind++)
    for (gsize k = 0; k < G_N_ELEMENTS(shapes); k++) {
      g_autoptr(CpMatrix) scores = matrix_generate(*kind, shapes[k][0], shapes[k][1], k);
      g_test_message("%s, %u by %u", *kind, shapes[k][0], shapes[k][1]);
      g_autoptr(CpAssignment) assignment = solve(route, scores);

      assert_optimal(route, scores, assignment, worth_on_cpu(scores));
    }
}

static void
test_batch(gconstpointer data)
{
  const Route *route = data;
  CpRandom random = {2};
  g_autoptr(GPtrArray) batch = g_ptr_array_new_with_free_func((GDestroyNotify)cp_matrix_unref);

  if (!backend_of(route))
    return;
  while (batch->len < 1000)
    g_ptr_array_add(batch, draw_small(30, &random));

  g_autoptr(GPtrArray) assignments = cp_assignment_solve_batch(
      backend_of(route), batch->len, (CpMatrix **)batch->pdata, route->solver, NULL);
  g_assert_cmpuint(assignments->len, ==, batch->len);
  for (guint k = 0; k < batch->len; k++)
    assert_optimal(route, batch->pdata[k], assignments->pdata[k], worth_on_cpu(batch->pdata[k]));
}

/* Scores a bᵀ in tied blocks of ten, each 10⁴ below the last. Only a relative 1e-10 marks the true
 * pairs. With `spare` rows too many, the rest must also choose who stays unpaired. */
static void
assert_small_scores_count(const Route *route, guint spare, gboolean forbid, CpRandom *random)
{
  enum {
    SIZE = 120,
    BLOCK = 10
  };
  g_autoptr(CpMatrix) scores = cp_matrix_new(SIZE + spare, SIZE, CP_DOUBLE, NULL);
  guint place[SIZE];

  for (guint j = 0; j < SIZE; j++)
    place[j] = j;
  cp_random_shuffle(random, place, SIZE);
  for (guint i = 0; i < scores->rows; i++)
    for (guint j = 0; j < SIZE; j++) {
      guint blocks = MIN(i, SIZE - 1) / BLOCK + j / BLOCK;
      double noise = 1e-10 * ((i == j) + cp_random_uniform(random) / 2);
      gboolean allowed = !forbid || i == j || cp_random_below(random, 4) > 0;

      cp_matrix_set(scores, i, place[j],
                    allowed ? pow(100, -1.0 * blocks) * (1 + noise) : -INFINITY);
    }

  g_autoptr(CpAssignment) assignment = solve(route, scores);
  g_assert_cmpmem(assignment->matching->of_a, sizeof place, place, sizeof place);
}

static void
test_scales(gconstpointer route)
{
  CpRandom random = {3};

  for (guint trial = 0; backend_of(route) && trial < 12; trial++)
    assert_small_scores_count(route, trial % 3, trial % 2, &random);
}

typedef struct {
  GCancellable *cancellable;
  gulong microseconds;
} Interruption;

static gpointer
interrupt(gpointer data)
{
  Interruption *interruption = data;

  g_usleep(interruption->microseconds);
  g_cancellable_cancel(interruption->cancellable);
  return NULL;
}

/* Whenever it comes, the outcome is the right answer or none. The first comes before the start. */
static void
test_cancel(gconstpointer data)
{
  const Route *route = data;
  CpBackend *backend = backend_of(route);
  g_autoptr(CpMatrix) scores = matrix_generate("gasm-classes", 400, 400, 0);

  for (gulong delay = 0; backend && delay < 30000; delay += 50 + delay / 3) {
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(CpDense) dense = cp_dense_upload(backend, scores);
    g_autoptr(GError) error = NULL;
    Interruption interruption = {cancellable, delay};
    GThread *thread = g_thread_new("interrupt", interrupt, &interruption);

    if (delay == 0)
      g_cancellable_cancel(cancellable);
    cp_backend_begin(backend, cancellable);

    g_autoptr(CpAssignment) assignment = cp_assignment_solve_dense(dense, route->solver, &error);
    g_thread_join(thread);
    cp_backend_begin(backend, NULL);
    if (assignment && delay > 0)
      assert_optimal(route, scores, assignment, worth_on_cpu(scores));
    else
      g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  }
}

static void
test_threads(void)
{
  g_auto(GStrv) kinds = matrix_kinds();
  int threads = omp_get_max_threads();

  for (char **kind = kinds; *kind; kind++) {
    g_autoptr(CpMatrix) scores = matrix_generate(*kind, 600, 600, 4);

    omp_set_num_threads(1);
    g_autoptr(CpAssignment) alone = cp_assignment_solve(scores, NULL, NULL);
    omp_set_num_threads(3);
    g_autoptr(CpAssignment) shared = cp_assignment_solve(scores, NULL, NULL);
    omp_set_num_threads(threads);

    g_assert_cmpmem(alone->matching->of_a, scores->rows * sizeof(guint), shared->matching->of_a,
                    scores->rows * sizeof(guint));
    g_assert_cmpfloat(assignment_fault(scores, shared, TRUE), <, 1e-12);
  }
}

/* Pairing as many as possible takes long chains through scores of either sign and any size. */
static void
test_wild_scores(void)
{
  CpRandom random = {6};

  for (guint trial = 0; trial < 60; trial++) {
    guint size = 30 + trial, lost = trial % 4;
    g_autoptr(CpMatrix) scores = cp_matrix_new(size, size, CP_DOUBLE, NULL);

    for (guint i = 0; i < size; i++)
      for (guint j = 0; j < size; j++) {
        double score = (cp_random_uniform(&random) - 0.5) * pow(1e10, cp_random_below(&random, 4));

        cp_matrix_set(scores, i, j, i + lost <= j ? score : -INFINITY);
      }

    g_autoptr(CpAssignment) assignment = cp_assignment_solve(scores, NULL, NULL);
    for (guint i = 0; i < size; i++)
      g_assert_cmpuint(assignment->matching->of_a[i], ==, i + lost < size ? i + lost : CP_NONE);
    g_assert_cmpfloat(assignment_fault(scores, assignment, FALSE), <, 1e-12);
  }
}

static void
test_infinite_score(void)
{
  g_autoptr(CpMatrix) scores = matrix_generate("uniform", 40, 40, 0);
  g_autoptr(GError) error = NULL;

  cp_matrix_set(scores, 3, 5, INFINITY);
  g_assert_null(cp_assignment_solve(scores, NULL, &error));
  g_assert_error(error, CP_ERROR, CP_ERROR_LIMIT);
}

int
main(int argc, char **argv)
{
  static const struct {
    const char *name;
    GTestDataFunc run;
  } tests[] = {
      {"brute-force", test_against_brute_force},
      {"cpu", test_against_cpu},
      {"kinds", test_kinds},
      {"batch", test_batch},
      {"scales", test_scales},
      {"cancel", test_cancel},
  };

  g_test_init(&argc, &argv, NULL);

  host = cp_backend_new_cpu();
  device = cp_backend_new_opencl(CP_DEVICE_BEST_OPENCL, NULL);
  for (gsize r = 0; r < G_N_ELEMENTS(routes); r++)
    for (gsize t = 0; t < G_N_ELEMENTS(tests); t++) {
      g_autofree char *path = g_strdup_printf("/assign/%s/%s", routes[r].name, tests[t].name);

      g_test_add_data_func(path, &routes[r], tests[t].run);
    }
  g_test_add_func("/assign/threads", test_threads);
  g_test_add_func("/assign/wild-scores", test_wild_scores);
  g_test_add_func("/assign/infinite-score", test_infinite_score);

  int status = g_test_run();
  cp_backend_free(host);
  g_clear_pointer(&device, cp_backend_free);
  return status;
}
