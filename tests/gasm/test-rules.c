/* Hard rules, and what is refused. */
#include "cp-error.h"
#include "cp-problem.h"
#include "harness.h"

#include <math.h>
#include <sys/resource.h>

static void
rule(CpOptions *options, CpVerdictKind kind, guint a, guint b)
{
  g_array_append_vals(options->verdicts, &(CpVerdict){a, b, kind}, 1);
}

static void
add_random_elements(CpGraph *graph, CpRandom *random)
{
  g_autofree char *letters = g_strnfill(graph->n_vertices, ' ');

  for (guint u = 0; u < graph->n_vertices; u++)
    letters[u] = "CCCON "[cp_random_below(random, 6)];
  add_letters(graph->vertex_attributes, "element", letters);
}

/* Keeps those that do not contradict the earlier ones. */
static void
add_random_rules(CpOptions *options, CpGraph *a, CpGraph *b, CpRandom *random)
{
  for (guint k = 0; k < 12; k++) {
    CpVerdictKind kind = cp_random_below(random, 3);
    guint u = cp_random_below(random, a->n_vertices);
    guint v = cp_random_below(random, b->n_vertices);
    gboolean alone = kind == CP_VERDICT_NO_PARTNER;

    rule(options, kind, alone && k % 2 == 0 ? CP_NONE : u, alone && k % 2 == 1 ? CP_NONE : v);

    g_autoptr(CpProblem) problem = cp_problem_new(a, b, options, NULL);
    if (!problem)
      g_array_set_size(options->verdicts, options->verdicts->len - 1);
  }
}

static void
assert_edges_obey(const CpProblem *problem, const CpMatching *pairs)
{
  for (guint i = 0; i < pairs->n_a; i++) {
    if (pairs->of_a[i] == CP_NONE)
      continue;

    CpEdge e = problem->a->edges[i];
    CpEdge f = problem->b->edges[pairs->of_a[i]];
    g_assert_true((cp_problem_allows(problem, e.source, f.source) &&
                   cp_problem_allows(problem, e.target, f.target)) ||
                  (!problem->a->directed && cp_problem_allows(problem, e.source, f.target) &&
                   cp_problem_allows(problem, e.target, f.source)));
  }
}

static void
test_rules_hold(CpOptions *defaults)
{
  CpRandom random = {1};

  for (guint trial = 0; trial < 40; trial++) {
    g_autoptr(CpOptions) options = cp_options_copy(defaults);
    g_autoptr(CpGraph) a =
        family_random(2 + cp_random_below(&random, 40), 0.15, trial % 2 == 1, &random);
    g_autoptr(CpGraph) b =
        family_random(2 + cp_random_below(&random, 40), 0.15, a->directed, &random);

    add_random_elements(a, &random);
    add_random_elements(b, &random);
    add_random_rules(options, a, b, &random);
    options->on_edges = trial % 3 == 0;
    options->keep_scores = TRUE;

    g_autoptr(CpProblem) problem = cp_problem_new(a, b, options, NULL);
    g_autoptr(CpResult) result = solve(a, b, options);
    const CpMatching *matching = result->final.vertices;
    for (guint u = 0; u < a->n_vertices; u++) {
      if (problem->pins->of_a[u] != CP_NONE)
        g_assert_cmpuint(matching->of_a[u], ==, problem->pins->of_a[u]);
      for (guint v = 0; v < b->n_vertices; v++) {
        if (cp_problem_allows(problem, u, v)) {
          g_assert_true(matching->of_a[u] != CP_NONE || matching->of_b[v] != CP_NONE);
          continue;
        }
        g_assert_cmpuint(matching->of_a[u], !=, v);
        g_assert_true(options->on_edges || cp_matrix_get(result->scores, u, v) == 0);
      }
    }
    if (options->on_edges)
      assert_edges_obey(problem, result->pairs);
  }
}

static void
test_pins_guide(CpOptions *options)
{
  CpRandom random = {2};
  g_autoptr(CpGraph) a = family_random(150, 0.06, FALSE, &random);
  g_autoptr(GArray) truth = NULL;
  g_autoptr(CpGraph) b = family_damage(a, 0, 0.1, &random, &truth);
  g_autoptr(CpResult) unguided = solve(a, b, options);

  g_array_append_vals(options->verdicts, truth->data, 30);
  g_array_remove_range(truth, 0, 30);

  g_autoptr(CpResult) guided = solve(a, b, options);
  g_assert_cmpfloat(cp_matching_accuracy(unguided->pairs, truth), <, 0.2);
  g_assert_cmpfloat(cp_matching_accuracy(guided->pairs, truth), >, 0.8);
}

static void
test_contradictions(void)
{
  static const struct {
    CpVerdict second;
    const char *message;
  } cases[] = {
      {{0, 2, CP_VERDICT_PIN}, "*“0”–“1” and “0”–“2” contradict*"},
      {{2, 1, CP_VERDICT_PIN}, "*“0”–“1” and “2”–“1” contradict*"},
      {{0, 1, CP_VERDICT_FORBID}, "*“0”–“1” is both pinned and forbidden*"},
      {{CP_NONE, 1, CP_VERDICT_NO_PARTNER}, "*“0”–“1” contradicts*“1” has no partner*"},
      {{3, 2, CP_VERDICT_PIN}, "*“3”–“2”*“element” must be equal*"},
      {{4, 2, CP_VERDICT_PIN}, "Ruling 2 *"},
  };
  g_autoptr(CpGraph) path = family_path(4, FALSE);

  add_letters(path->vertex_attributes, "element", "CCCO");
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(CpOptions) options = cp_options_new();

    rule(options, CP_VERDICT_PIN, 0, 1);
    g_array_append_val(options->verdicts, cases[i].second);
    assert_refused(path, path, options, CP_ERROR_OPTIONS, cases[i].message);
  }
}

static void
test_bad_options(void)
{
  g_autoptr(CpGraph) path = family_path(3, FALSE);
  g_autoptr(CpGraph) arrows = family_cycle(3, TRUE);
  g_autoptr(CpOptions) options = cp_options_new();

  assert_refused(path, arrows, options, CP_ERROR_OPTIONS,
                 "cycle is directed and * is undirected*--undirected*");

  options->use_structure = FALSE;
  assert_refused(path, path, options, CP_ERROR_OPTIONS, "*nothing to match on*");

  add_letters(path->vertex_attributes, "kind", "xyz");
  add_letters(path->vertex_attributes, "side", "llr");
  cp_attribute_use_append(options->vertex_attributes, "colour", CP_KIND_AUTO, NAN);
  assert_refused(path, path, options, CP_ERROR_OPTIONS, "* has no*“colour”*: kind, side.");

  g_array_set_size(options->vertex_attributes, 0);
  cp_attribute_use_append(options->vertex_attributes, "kind", CP_KIND_MEASURABLE, NAN);
  assert_refused(path, path, options, CP_ERROR_OPTIONS, "*“kind”*“x” is not a number*");

  g_array_set_size(options->vertex_attributes, 0);
  options->edge_matrix = cp_matrix_new(3, 3, CP_DOUBLE, NULL);
  assert_refused(path, path, options, CP_ERROR_OPTIONS, "*3 rows*2 and 2 edges");

  options->vertex_matrix = g_steal_pointer(&options->edge_matrix);
  cp_matrix_set(options->vertex_matrix, 1, 2, -1);
  assert_refused(path, path, options, CP_ERROR_OPTIONS, "*-1 in row 2, column 3*");
}

static void
test_too_large(CpOptions *options)
{
  g_autoptr(CpGraph) path = family_path(1000000, FALSE);

  assert_refused(path, path, options, CP_ERROR_MEMORY, "*1000000 vertices*needs *TB of memory*");
}

/* The limit leaves room for what is mapped already, which under a sanitizer is terabytes. */
static void
test_address_space_limit(void)
{
  g_autoptr(CpGraph) path = family_path(10000, FALSE);
  g_autoptr(CpOptions) options = cp_options_new();
  g_autofree char *usage = NULL;
  struct rlimit before;

  options->device = CP_DEVICE_CPU;
  g_assert_true(g_file_get_contents("/proc/self/statm", &usage, NULL, NULL));
  g_assert_cmpint(getrlimit(RLIMIT_AS, &before), ==, 0);

  rlim_t tight = g_ascii_strtoull(usage, NULL, 10) * sysconf(_SC_PAGESIZE) + (300 << 20);
  g_assert_cmpint(
      setrlimit(RLIMIT_AS, &(struct rlimit){MIN(tight, before.rlim_max), before.rlim_max}), ==, 0);
  assert_refused(path, path, options, CP_ERROR_MEMORY, "*needs *GB of memory, and *MB is*");
  g_assert_cmpint(setrlimit(RLIMIT_AS, &before), ==, 0);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  add_device_test("/rules/hold", test_rules_hold);
  add_device_test("/rules/pins-guide", test_pins_guide);
  g_test_add_func("/rules/contradictions", test_contradictions);
  g_test_add_func("/refusals/bad-options", test_bad_options);
  add_device_test("/refusals/too-large", test_too_large);
  g_test_add_func("/refusals/address-space-limit", test_address_space_limit);
  return g_test_run();
}
