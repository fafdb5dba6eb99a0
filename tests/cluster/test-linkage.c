#include "cluster/cp-groups.h"
#include "cp-backend.h"
#include "cp-error.h"
#include "cp-graph-edit.h"
#include "cp-random.h"

static CpSolver *solver;

static GArray *
random_links(guint n_items, guint n_links, guint n_weights, CpRandom *random)
{
  static const double odd[] = {NAN, INFINITY, -1, 0};
  GArray *links = g_array_new(FALSE, FALSE, sizeof(CpLink));

  for (guint k = 0; k < n_links && n_items > 0; k++) {
    CpLink link = {.a = cp_random_below(random, n_items)};

    link.b = cp_random_below(random, n_items);
    link.weight = k % 16 == 5 ? odd[k / 16 % 4] : cp_random_below(random, n_weights) / 7.0;
    g_array_append_val(links, link);
  }
  return links;
}

/* Its padding would win if it were read. */
static CpMatrix *
make_dense(guint n_items, const GArray *links)
{
  CpMatrix *matrix = cp_matrix_new(n_items, n_items, CP_DOUBLE, NULL);

  for (guint i = 0; i < n_items; i++)
    for (guint j = 0; j < matrix->stride; j++)
      cp_matrix_set(matrix, i, j, j < n_items ? NAN : -2);
  for (guint k = 0; k < links->len; k++) {
    CpLink link = g_array_index(links, CpLink, k);
    double least = fmin(link.weight, cp_matrix_get(matrix, link.a, link.b));

    cp_matrix_set(matrix, link.a, link.b, least);
    cp_matrix_set(matrix, link.b, link.a, least);
  }
  return matrix;
}

/* The definition: join the two closest groups, again and again. */
static void
check_plainly(const CpLinkage *linkage, const CpMatrix *matrix)
{
  guint n = matrix->rows;
  g_autofree guint *group = cp_origins_new(n);

  for (guint k = 0;; k++) {
    CpLink best = {.weight = INFINITY};

    for (guint a = 0; a < n; a++)
      for (guint b = a + 1; b < n; b++)
        if (group[a] != group[b] && cp_matrix_get(matrix, a, b) < best.weight)
          best = (CpLink){a, b, cp_matrix_get(matrix, a, b)};
    g_assert_cmpint(k == linkage->n_merges, ==, best.weight == INFINITY);
    if (k == linkage->n_merges)
      return;

    CpMerge merge = linkage->merges[k];
    guint nodes[] = {group[best.a], group[best.b]};
    guint size = 0;

    g_assert_cmpmem(&merge.link, sizeof best, &best, sizeof best);
    for (guint u = 0; u < n; u++)
      if (group[u] == nodes[0] || group[u] == nodes[1]) {
        g_assert_true(group[u] == merge.left || (size > 0 && group[u] == merge.right));
        group[u] = n + k;
        size++;
      }
    g_assert_cmpuint(merge.size, ==, size);
  }
}

/* Frees the groups. */
static void
check_cut(const CpLinkage *linkage, CpGroups *groups)
{
  g_autoptr(CpGroups) again = cp_groups_cut_at_height(linkage, groups->height);
  g_autofree guint8 *seen = g_new0(guint8, linkage->n_items + 1);
  guint n_runs = 0;

  for (guint i = 0; i < linkage->n_items; i++) {
    guint item = linkage->order[i];

    g_assert_false(seen[item]);
    seen[item] = TRUE;
    n_runs += i == 0 || groups->of_item[item] != groups->of_item[linkage->order[i - 1]];
    g_assert_cmpuint(again->of_item[item], ==, groups->of_item[item]);
  }
  g_assert_cmpuint(n_runs, ==, groups->n_groups);
  g_assert_cmpuint(groups->n_groups + groups->n_merges, ==, linkage->n_items);
  cp_groups_free(groups);
}

static CpLinkage *
link_list(int device, guint n_items, const GArray *links)
{
  return cp_linkage_new_sparse(solver, device, n_items, (CpLink *)links->data, links->len, NULL,
                               NULL);
}

static gboolean
is_missing(int device)
{
  g_autoptr(CpBackend) backend =
      device == CP_DEVICE_CPU ? cp_backend_new_cpu() : cp_backend_new_opencl(device, NULL);

  if (backend && backend->has_double)
    g_test_message("%s", backend->name);
  else
    g_test_skip("no OpenCL device with double precision");
  return g_test_failed();
}

static void
test_against_definition(gconstpointer data)
{
  int device = GPOINTER_TO_INT(data);

  if (is_missing(device))
    return;
  for (guint n = 0; n < 96; n++) {
    CpRandom random = {n};
    guint n_weights = (guint[]){1, 3, 20, 1000000}[n % 4];
    g_autoptr(GArray) links =
        random_links(n, (guint[]){n / 2, 2 * n, n * n}[n % 3], n_weights, &random);
    g_autoptr(CpMatrix) matrix = make_dense(n, links);
    g_autoptr(CpLinkage) sparse = link_list(device, n, links);
    g_autoptr(CpLinkage) dense = cp_linkage_new_dense(solver, device, matrix, NULL, NULL);

    g_assert_cmpstr(sparse->note, ==, NULL);
    g_assert_cmpstr(dense->note, ==, NULL);
    check_plainly(sparse, matrix);
    check_plainly(dense, matrix);
    check_cut(sparse, cp_groups_cut_at_lifetime(sparse));
    for (guint count = 1; count <= n + 1; count++)
      check_cut(sparse, cp_groups_cut_at_count(sparse, count));
  }
}

static void
assert_same_forest(const CpLinkage *found, const CpLinkage *expected)
{
  g_assert_cmpstr(found->note, ==, NULL);
  g_assert_cmpuint(found->n_merges, ==, expected->n_merges);
  for (guint k = 0; k < found->n_merges; k++)
    g_assert_cmpmem(&found->merges[k].link, sizeof(CpLink), &expected->merges[k].link,
                    sizeof(CpLink));
}

/* Large enough for many threads and work groups. */
static void
test_large(gconstpointer data)
{
  int device = GPOINTER_TO_INT(data);
  CpRandom random = {1};

  if (is_missing(device))
    return;
  for (guint n = 1000; n <= 100000; n *= 100) {
    g_autoptr(GArray) links = random_links(n, 3 * n, 50, &random);
    g_autoptr(CpLinkage) expected = link_list(CP_DEVICE_CPU, n, links);
    g_autoptr(CpMatrix) matrix = n == 1000 ? make_dense(n, links) : NULL;
    g_autoptr(CpLinkage) found = matrix ? cp_linkage_new_dense(solver, device, matrix, NULL, NULL)
                                        : link_list(device, n, links);

    assert_same_forest(found, expected);
    check_cut(found, cp_groups_cut_at_count(found, n / 2));
  }
}

/* Items in a row, with these distances between neighbours; a count of 0 asks for the lifetime. */
static void
test_cuts(void)
{
  static const struct {
    double steps[5];
    guint count;
    const char *groups;
    double lifetime;
  } examples[] = {
      {{0}, 0, "", 0},
      {{0}, 0, "0", 0},
      {{9}, 0, "00", 0},
      {{9}, 2, "01", 0},
      {{2, 2, 2}, 0, "0000", 0},
      {{2, 2, 2}, 3, "0000", 0},
      {{0, 5, 0, 5}, 0, "00112", 5},
      {{0, 5, 0, 5}, 4, "00112", 5},
      {{0, 0}, 9, "012", 0},
      {{1, 2, 3}, 0, "0012", 1},
      {{1, 2, 8, 1, 9}, 0, "000112", 6},
      {{1, 2, 8, 1, 9}, 2, "000001", 1},
      {{1, NAN, 1}, 0, "0011", 0},
      {{1, NAN, 1, 4}, 0, "00112", 3},
      {{1, NAN, 1, 4}, 1, "00111", 0},
  };

  for (guint i = 0; i < G_N_ELEMENTS(examples); i++) {
    guint n = strlen(examples[i].groups);
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(CpLink));
    g_autofree char *found = g_malloc0(n + 1);

    for (guint u = 1; u < n; u++)
      g_array_append_vals(links, &(CpLink){u - 1, u, examples[i].steps[u - 1]}, 1);

    g_autoptr(CpLinkage) linkage = link_list(CP_DEVICE_AUTO, n, links);
    g_autoptr(CpGroups) groups = examples[i].count
                                     ? cp_groups_cut_at_count(linkage, examples[i].count)
                                     : cp_groups_cut_at_lifetime(linkage);
    for (guint u = 0; u < n; u++)
      found[u] = (char)('0' + groups->of_item[u]);
    g_assert_cmpstr(found, ==, examples[i].groups);
    g_assert_cmpfloat(groups->lifetime, ==, examples[i].lifetime);
  }
}

static void
test_refusals(void)
{
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(GError) error = NULL;
  const CpLink link = {0, 1, 1};

  g_assert_null(cp_linkage_new_sparse(solver, 999, 2, &link, 1, NULL, &error));
  g_assert_error(error, CP_ERROR, CP_ERROR_OPTIONS);
  g_clear_error(&error);
  g_cancellable_cancel(cancellable);
  g_assert_null(cp_linkage_new_sparse(NULL, CP_DEVICE_AUTO, 2, &link, 1, cancellable, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main(int argc, char **argv)
{
  g_autoptr(CpSolver) shared = solver = cp_solver_new();
  gconstpointer cpu = GINT_TO_POINTER(CP_DEVICE_CPU);
  gconstpointer opencl = GINT_TO_POINTER(CP_DEVICE_BEST_OPENCL);

  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/linkage/cuts", test_cuts);
  g_test_add_data_func("/linkage/definition/cpu", cpu, test_against_definition);
  g_test_add_data_func("/linkage/definition/opencl", opencl, test_against_definition);
  g_test_add_data_func("/linkage/large/cpu", cpu, test_large);
  g_test_add_data_func("/linkage/large/opencl", opencl, test_large);
  g_test_add_func("/linkage/refusals", test_refusals);
  return g_test_run();
}
