/* GASM's scores against the published algorithm, and against GASM-or's. */
#include "cp-problem.h"
#include "cp-read.h"
#include "harness.h"
#include "shared-data.h"

#include <math.h>

static gboolean
chance(CpRandom *random, double probability)
{
  return cp_random_uniform(random) < probability;
}

/* With loops and isolated vertices, from empty to complete. */
static CpGraph *
any_graph(gboolean directed, double density, CpRandom *random)
{
  guint n = cp_random_below(random, 19);
  g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(CpEdge));

  for (guint u = 0; u < n; u++)
    for (guint v = directed ? 0 : u; v < n; v++)
      if (chance(random, density))
        g_array_append_vals(edges, &(CpEdge){u, v}, 1);
  return cp_graph_new("any", n, directed, (CpEdge *)edges->data, edges->len);
}

/* Continuous, or with a few values; some missing. */
static CpAttribute *
any_attribute(const char *name, guint length, gboolean discrete, CpRandom *random)
{
  CpAttribute *attribute = cp_attribute_new_numbers(name, length);
  double missing = chance(random, 0.5) ? 0.2 : 0;

  for (guint i = 0; i < length; i++)
    if (!chance(random, missing))
      attribute->numbers[i] = discrete ? cp_random_below(random, 4) : random_normal(random);
  return attribute;
}

static void
add_any_attributes(GArray *uses, GPtrArray *of_a, guint n_a, GPtrArray *of_b, guint n_b,
                   gboolean may_be_exact, CpRandom *random)
{
  static const double rhos[] = {NAN, 0.3, 2, 0};
  static const char *const names[] = {"p", "q", "r"};

  for (guint k = 0, count = cp_random_below(random, 4); k < count; k++) {
    gboolean discrete = chance(random, 0.6);
    CpKind kind = discrete && chance(random, 0.7) ? CP_KIND_CATEGORICAL : CP_KIND_MEASURABLE;

    g_ptr_array_add(of_a, any_attribute(names[k], n_a, discrete, random));
    g_ptr_array_add(of_b, any_attribute(names[k], n_b, discrete, random));
    cp_attribute_use_append(uses, names[k], kind,
                            rhos[cp_random_below(random, may_be_exact && discrete ? 4 : 3)]);
  }
}

static CpMatrix *
any_outside_matrix(guint rows, guint columns, CpRandom *random)
{
  if (!chance(random, 0.15))
    return NULL;

  CpMatrix *matrix = cp_matrix_new(rows, columns, chance(random, 0.5) ? CP_FLOAT : CP_DOUBLE, NULL);
  for (gsize k = 0; k < (gsize)rows * columns; k++)
    cp_matrix_set(matrix, k / columns, k % columns, k == 0 ? 1 : cp_random_uniform(random));
  return matrix;
}

static void
test_published(CpOptions *defaults)
{
  static const double densities[] = {0, 0.08, 0.3, 0.7, 0.95, 1};
  CpRandom random = {1};

  for (guint trial = 0; trial < 300; trial++) {
    g_autoptr(CpOptions) options = cp_options_copy(defaults);
    double density = densities[cp_random_below(&random, G_N_ELEMENTS(densities))];
    g_autoptr(CpGraph) a = any_graph(trial % 2 == 1, density, &random);
    g_autoptr(CpGraph) b = any_graph(a->directed, chance(&random, 0.7) ? density : 0.4, &random);

    add_any_attributes(options->vertex_attributes, a->vertex_attributes, a->n_vertices,
                       b->vertex_attributes, b->n_vertices, FALSE, &random);
    add_any_attributes(options->edge_attributes, a->edge_attributes, a->n_edges, b->edge_attributes,
                       b->n_edges, TRUE, &random);
    options->vertex_matrix = any_outside_matrix(a->n_vertices, b->n_vertices, &random);
    options->edge_matrix = any_outside_matrix(a->n_edges, b->n_edges, &random);
    options->iterations = 1 + cp_random_below(&random, 4);
    options->complement = chance(&random, 0.7);
    options->on_edges = density < 0.5 && chance(&random, 0.2);
    options->noise = 0;
    options->keep_scores = TRUE;

    g_autoptr(CpResult) result = solve(a, b, options);
    g_autoptr(CpMatrix) expected = plain_gasm(a, b, options);
    assert_matrices_equal(result->scores, expected, 1e-10);
    g_assert_cmpuint(result->iterations, ==, options->iterations);
    g_assert_cmpuint(cp_matching_count_pairs(result->pairs), ==,
                     MIN(expected->rows, expected->columns));
    for (guint i = 0; i < expected->rows; i++)
      if (result->pairs->of_a[i] != CP_NONE)
        g_assert_cmpfloat(result->score[i], ==,
                          cp_matrix_get(result->scores, i, result->pairs->of_a[i]));
  }
}

/* Enough edges for each way of summing E: dense features, sparse ones, and several slices. */
static void
test_many_edge_values(CpOptions *defaults)
{
  static const struct {
    guint attributes;
    double rho;
  } cases[] = {{1, NAN}, {1, 1e-3}, {1, 0}, {2, 3}, {3, 0.5}};
  CpRandom random = {2};

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(CpOptions) options = cp_options_copy(defaults);
    g_autoptr(CpGraph) a = family_random(90, 0.38, FALSE, &random);

    for (guint k = 0; k < cases[i].attributes; k++) {
      char name[] = {(char)('p' + k), '\0'};

      family_add_normal(a->edge_attributes, name, a->n_edges, &random);
      cp_attribute_use_append(options->edge_attributes, name, CP_KIND_AUTO, cases[i].rho);
    }
    options->iterations = 1;
    options->noise = 0;
    options->keep_scores = TRUE;

    g_autoptr(CpGraph) b = family_damage(a, 0.02, 0, &random, NULL);
    g_autoptr(CpResult) result = solve(a, b, options);
    g_autoptr(CpMatrix) expected = plain_gasm(a, b, options);
    assert_matrices_equal(result->scores, expected, 1e-11);
  }
}

static void
test_factor_statistics(void)
{
  CpRandom random = {3};

  for (guint trial = 0; trial < 40; trial++) {
    gboolean categorical = trial % 2 == 1;
    g_autoptr(CpAttribute) a = any_attribute("p", 30, categorical, &random);
    g_autoptr(CpAttribute) b = any_attribute("p", 41, categorical, &random);
    CpAttributeUse use = {"p", categorical ? CP_KIND_CATEGORICAL : CP_KIND_AUTO, NAN};
    g_autoptr(CpFactor) factor = cp_factor_new(&use, a, b, NULL);
    double sums[4] = {0}; /* of 1, x, x² and the factor */

    for (guint k = 0; k < a->length * b->length; k++) {
      double difference = a->numbers[k / b->length] - b->numbers[k % b->length];
      double x = categorical ? difference == 0 : difference;

      if (isnan(difference))
        continue;
      sums[0] += 1;
      sums[1] += x;
      sums[2] += x * x;
      sums[3] += cp_factor_get(factor, k / b->length, k % b->length);
    }
    g_assert_cmpfloat_with_epsilon(factor->rho, sqrt(sums[2] / sums[0] - pow(sums[1] / sums[0], 2)),
                                   1e-12);
    g_assert_cmpfloat_with_epsilon(factor->mean, sums[3] / sums[0], 1e-12);
  }
}

static void
read_golden_options(CpOptions *options, const char *text)
{
  g_auto(GStrv) words = g_strsplit_set(text, " \n", -1);

  for (char **word = words; word[0] && word[1]; word++) {
    if (g_str_equal(*word, "--iterations"))
      options->iterations = (guint)g_ascii_strtoull(word[1], NULL, 10);
    if (!g_str_has_suffix(*word, "-attr"))
      continue;

    g_auto(GStrv) parts = g_strsplit(word[1], ":", 3);
    cp_attribute_use_append(
        g_str_equal(*word, "--edge-attr") ? options->edge_attributes : options->vertex_attributes,
        parts[0], g_str_equal(parts[1], "measurable") ? CP_KIND_MEASURABLE : CP_KIND_CATEGORICAL,
        g_str_equal(parts[2], "auto") ? NAN : g_ascii_strtod(parts[2], NULL));
  }
}

static char *
read_text(const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename(folder, name, NULL);
  char *text = NULL;

  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  return text;
}

static void
check_golden(const CpOptions *defaults, const char *folder)
{
  g_autoptr(CpOptions) options = cp_options_copy(defaults);
  g_autofree char *path_a = g_build_filename(folder, "a.graphml", NULL);
  g_autofree char *path_b = g_build_filename(folder, "b.graphml", NULL);
  g_autoptr(CpGraph) a = cp_read_graph(path_a, NULL, NULL, NULL, NULL);
  g_autoptr(CpGraph) b = cp_read_graph(path_b, NULL, NULL, NULL, NULL);
  g_autofree char *words = read_text(folder, "options.txt");
  g_autofree char *table = read_text(folder, "scores.csv");
  g_auto(GStrv) lines = g_strsplit(table, "\n", -1);
  g_autoptr(CpMatrix) expected = cp_matrix_new(a->n_vertices, b->n_vertices, CP_DOUBLE, NULL);

  for (guint u = 0; u < a->n_vertices; u++) {
    g_auto(GStrv) cells = g_strsplit(lines[u + 1], ",", -1);

    for (guint v = 0; v < b->n_vertices; v++)
      cp_matrix_set(expected, u, v, g_ascii_strtod(cells[v + 1], NULL));
  }
  read_golden_options(options, words);
  options->noise = 0;
  options->keep_scores = TRUE;

  g_autoptr(CpResult) result = solve(a, b, options);
  g_test_message("%s on %s", folder, result->device);
  assert_matrices_equal(result->scores, expected, 1e-12);
}

static void
test_golden(CpOptions *defaults)
{
  g_autofree char *root = shared_data_path("golden");
  g_autoptr(GDir) cases = root ? g_dir_open(root, 0, NULL) : NULL;

  for (const char *name; cases && (name = g_dir_read_name(cases));) {
    g_autofree char *folder = g_build_filename(root, name, NULL);

    check_golden(defaults, folder);
  }
}

/* The same seed gives the same noise everywhere, uniform up to its amplitude. */
static void
test_noise(CpOptions *options)
{
  g_autoptr(CpGraph) cycle = family_cycle(100, FALSE);
  double mean = 0;

  options->iterations = 1;
  options->noise = 1;
  options->keep_scores = TRUE;

  g_autoptr(CpResult) result = solve(cycle, cycle, options);
  options->device = CP_DEVICE_CPU;
  g_autoptr(CpResult) again = solve(cycle, cycle, options);
  options->seed++;
  g_autoptr(CpResult) other = solve(cycle, cycle, options);

  assert_matrices_equal(result->scores, again->scores, 1e-15);
  g_assert_cmpfloat(cp_matrix_get(other->scores, 0, 0), !=, cp_matrix_get(again->scores, 0, 0));
  for (guint k = 0; k < 100 * 100; k++)
    mean += cp_matrix_get(result->scores, k / 100, k % 100) / (100 * 100);
  g_assert_cmpfloat_with_epsilon(mean, 0.75, 0.01);
}

static void
test_measures(CpOptions *options)
{
  CpRandom random = {4};

  for (guint trial = 0; trial < 30; trial++) {
    g_autoptr(CpGraph) a = any_graph(trial % 2 == 1, 0.3, &random);
    g_autoptr(CpGraph) b = any_graph(a->directed, 0.3, &random);
    g_autoptr(CpResult) result = solve(a, b, options);
    const CpMatching *m = result->final.vertices;
    double total = a->out.start[a->n_vertices] + b->out.start[b->n_vertices];
    guint differences = 0;

    for (guint u = 0; u < a->n_vertices; u++)
      for (guint v = 0; v < b->n_vertices; v++)
        differences += (m->of_b[v] != CP_NONE && cp_graph_find_edge(a, u, m->of_b[v]) != CP_NONE) !=
                       (m->of_a[u] != CP_NONE && cp_graph_find_edge(b, m->of_a[u], v) != CP_NONE);
    g_assert_cmpfloat_with_epsilon(result->final.structural_quality,
                                   total > 0 ? 1 - differences / total : 0, 1e-12);
    g_assert_cmpuint(result->final.edges_conserved, ==, cp_matching_count_conserved(m, a, b));
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  add_device_test("/scores/golden", test_golden);
  add_device_test("/scores/published", test_published);
  add_device_test("/scores/many-edge-values", test_many_edge_values);
  add_device_test("/scores/noise", test_noise);
  add_device_test("/scores/measures", test_measures);
  g_test_add_func("/scores/factor-statistics", test_factor_statistics);
  return g_test_run();
}
