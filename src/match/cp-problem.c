#include "cp-problem.h"

#include "cp-error.h"
#include "cp-graph-order.h"
#include "cp-random.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <stdlib.h>

#define MOST_NOISE 1000

G_GNUC_PRINTF(2, 3)
static gboolean
refuse(GError **error, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  g_propagate_error(error, g_error_new_valist(CP_ERROR, CP_ERROR_OPTIONS, format, arguments));
  va_end(arguments);
  return FALSE;
}

static const CpAttribute *
find_attribute(const CpGraph *graph, gboolean on_edges, const char *name, GError **error)
{
  const GPtrArray *attributes = on_edges ? graph->edge_attributes : graph->vertex_attributes;
  const CpAttribute *attribute = cp_attribute_find(attributes, name);

  if (attribute)
    return attribute;

  g_autoptr(GString) names = g_string_new(NULL);
  for (guint i = 0; i < attributes->len; i++)
    g_string_append_printf(names, i > 0 ? ", %s" : "%s",
                           ((CpAttribute *)attributes->pdata[i])->name);
  refuse(error,
         on_edges ? _("%s has no edge attribute “%s”. Its edge attributes are: %s.")
                  : _("%s has no vertex attribute “%s”. Its vertex attributes are: %s."),
         graph->name, name, attributes->len > 0 ? names->str : C_("attributes", "none"));
  return NULL;
}

static gboolean
add_factors(CpProblem *problem, const GArray *uses, gboolean on_edges, GError **error)
{
  for (guint i = 0; i < uses->len; i++) {
    const CpAttributeUse *use = &g_array_index(uses, CpAttributeUse, i);
    const CpAttribute *a = find_attribute(problem->a, on_edges, use->name, error);
    const CpAttribute *b = a ? find_attribute(problem->b, on_edges, use->name, error) : NULL;
    CpFactor *factor = b ? cp_factor_new(use, a, b, error) : NULL;

    if (!factor)
      return FALSE;
    g_ptr_array_add(on_edges ? problem->edge_factors : problem->vertex_factors, factor);
  }
  return TRUE;
}

static gboolean
resolve_attributes(CpProblem *problem, GError **error)
{
  g_autoptr(CpOptions) options = cp_options_copy(problem->options);

  if (!options->use_attributes)
    return TRUE;
  if (options->vertex_attributes->len + options->edge_attributes->len == 0)
    cp_options_add_usual_attributes(options, problem->a, problem->b);
  return add_factors(problem, options->vertex_attributes, FALSE, error) &&
         add_factors(problem, options->edge_attributes, TRUE, error);
}

static gboolean
check_matrix(const CpMatrix *matrix, gboolean on_edges, guint rows, guint columns, GError **error)
{
  if (!matrix)
    return TRUE;
  if (matrix->rows != rows || matrix->columns != columns)
    return refuse(error,
                  on_edges ? _("The edge matrix has %zu rows and %zu columns, but the graphs have "
                               "%u and %u edges")
                           : _("The vertex matrix has %zu rows and %zu columns, but the graphs "
                               "have %u and %u vertices"),
                  matrix->rows, matrix->columns, rows, columns);
  for (gsize i = 0; i < rows; i++) {
    for (gsize j = 0; j < columns; j++) {
      double value = cp_matrix_get(matrix, i, j);

      if (value < 0 || isinf(value))
        return refuse(error,
                      on_edges ? _("The edge matrix holds %g in row %zu, column %zu. Similarities "
                                   "must be finite and not negative.")
                               : _("The vertex matrix holds %g in row %zu, column %zu. "
                                   "Similarities must be finite and not negative."),
                      value, i + 1, j + 1);
    }
  }
  return TRUE;
}

static gboolean
check_options(const CpProblem *problem, GError **error)
{
  const CpGraph *a = problem->a;
  const CpGraph *b = problem->b;
  const CpOptions *options = problem->options;

  if (a->directed != b->directed)
    return refuse(error,
                  _("%s is directed and %s is undirected. Read both as undirected (--undirected) "
                    "or both as directed (--directed)."),
                  (a->directed ? a : b)->name, (a->directed ? b : a)->name);
  if (!(options->noise >= 0 && options->noise <= MOST_NOISE))
    return refuse(error, _("The noise must be a number from 0 to %d"), MOST_NOISE);
  return check_matrix(options->vertex_matrix, FALSE, a->n_vertices, b->n_vertices, error) &&
         check_matrix(options->edge_matrix, TRUE, a->n_edges, b->n_edges, error);
}

static gboolean
check_evidence(const CpProblem *problem, GError **error)
{
  const CpOptions *options = problem->options;

  if (options->use_structure || problem->vertex_factors->len + problem->edge_factors->len > 0 ||
      options->vertex_matrix || options->edge_matrix)
    return TRUE;
  return refuse(error, _("Without the structure there is nothing to match on. Name an attribute "
                         "that both graphs have, or use the structure."));
}

static int
compare_pairs(const void *first, const void *second)
{
  const CpEdge *x = first;
  const CpEdge *y = second;

  if (x->source != y->source)
    return x->source < y->source ? -1 : 1;
  return (x->target > y->target) - (x->target < y->target);
}

static gboolean
is_forbidden(const CpProblem *problem, guint u, guint v)
{
  return problem->forbidden->len > 0 &&
         bsearch(&(CpEdge){u, v}, problem->forbidden->data, problem->forbidden->len, sizeof(CpEdge),
                 compare_pairs);
}

/* The first attribute that must be equal and is not. */
static const CpFactor *
find_difference(const CpProblem *problem, guint u, guint v)
{
  for (guint i = 0; i < problem->vertex_factors->len; i++) {
    const CpFactor *factor = problem->vertex_factors->pdata[i];

    if (cp_factor_must_be_equal(factor) && islessgreater(factor->a[u], factor->b[v]))
      return factor;
  }
  return NULL;
}

static gboolean
add_pin(CpProblem *problem, guint u, guint v, GError **error)
{
  const char **ids_a = problem->a->ids;
  const char **ids_b = problem->b->ids;
  guint earlier_v = problem->pins->of_a[u];
  guint earlier_u = problem->pins->of_b[v];
  const CpFactor *difference = find_difference(problem, u, v);

  if (earlier_v != v && (earlier_v != CP_NONE || earlier_u != CP_NONE))
    return refuse(error, _("The pins “%s”–“%s” and “%s”–“%s” contradict each other. Remove one."),
                  ids_a[earlier_v != CP_NONE ? u : earlier_u],
                  ids_b[earlier_v != CP_NONE ? earlier_v : v], ids_a[u], ids_b[v]);
  if (is_forbidden(problem, u, v))
    return refuse(error, _("The pair “%s”–“%s” is both pinned and forbidden. Remove one ruling."),
                  ids_a[u], ids_b[v]);
  if (problem->alone_a[u] || problem->alone_b[v])
    return refuse(
        error, _("The pin “%s”–“%s” contradicts the ruling that “%s” has no partner. Remove one."),
        ids_a[u], ids_b[v], problem->alone_a[u] ? ids_a[u] : ids_b[v]);
  if (difference)
    return refuse(error,
                  _("The pin “%s”–“%s” joins vertices whose “%s” must be equal and is not. Remove "
                    "the pin, or give the attribute a ρ above 0."),
                  ids_a[u], ids_b[v], difference->name);
  cp_matching_pair(problem->pins, u, v);
  return TRUE;
}

static gboolean
resolve_verdicts(CpProblem *problem, GError **error)
{
  const GArray *verdicts = problem->options->verdicts;

  for (guint i = 0; i < verdicts->len; i++) {
    CpVerdict verdict = g_array_index(verdicts, CpVerdict, i);
    gboolean alone = verdict.kind == CP_VERDICT_NO_PARTNER;
    gboolean in_a = verdict.a < problem->a->n_vertices;
    gboolean in_b = verdict.b < problem->b->n_vertices;

    if (!(alone ? in_a || in_b : in_a && in_b))
      return refuse(error, _("Ruling %u is about a vertex that the graphs do not have"), i + 1);
    if (alone && in_a)
      problem->alone_a[verdict.a] = TRUE;
    if (alone && in_b)
      problem->alone_b[verdict.b] = TRUE;
    if (verdict.kind == CP_VERDICT_FORBID)
      g_array_append_vals(problem->forbidden, &(CpEdge){verdict.a, verdict.b}, 1);
  }
  g_array_sort(problem->forbidden, compare_pairs);

  for (guint i = 0; i < verdicts->len; i++) {
    CpVerdict verdict = g_array_index(verdicts, CpVerdict, i);

    if (verdict.kind == CP_VERDICT_PIN && !add_pin(problem, verdict.a, verdict.b, error))
      return FALSE;
  }
  return TRUE;
}

CpProblem *
cp_problem_new(CpGraph *a, CpGraph *b, const CpOptions *options, GError **error)
{
  g_autoptr(CpProblem) problem = g_new(CpProblem, 1);

  *problem = (CpProblem){
      .a = a,
      .b = b,
      .options = options,
      .vertex_factors = g_ptr_array_new_with_free_func((GDestroyNotify)cp_factor_free),
      .edge_factors = g_ptr_array_new_with_free_func((GDestroyNotify)cp_factor_free),
      .pins = cp_matching_new(a->n_vertices, b->n_vertices),
      .alone_a = g_new0(guint8, a->n_vertices + 1),
      .alone_b = g_new0(guint8, b->n_vertices + 1),
      .forbidden = g_array_new(FALSE, FALSE, sizeof(CpEdge)),
  };
  if (!check_options(problem, error) || !resolve_attributes(problem, error) ||
      !check_evidence(problem, error) || !resolve_verdicts(problem, error))
    return NULL;
  return g_steal_pointer(&problem);
}

void
cp_problem_free(CpProblem *problem)
{
  g_ptr_array_unref(problem->vertex_factors);
  g_ptr_array_unref(problem->edge_factors);
  cp_matching_free(problem->pins);
  g_free(problem->alone_a);
  g_free(problem->alone_b);
  g_array_unref(problem->forbidden);
  g_free(problem);
}

gboolean
cp_problem_allows(const CpProblem *problem, guint u, guint v)
{
  if (problem->pins->of_a[u] != CP_NONE || problem->pins->of_b[v] != CP_NONE)
    return problem->pins->of_a[u] == v;
  return !problem->alone_a[u] && !problem->alone_b[v] && !find_difference(problem, u, v) &&
         !is_forbidden(problem, u, v);
}

guint64
cp_problem_get_noise_seed(const CpProblem *problem)
{
  guint64 keys = cp_random_bits(&(CpRandom){problem->options->seed});

  return cp_graph_compare(problem->a, problem->b) > 0 ? keys << 32 | keys >> 32 : keys;
}

gboolean
cp_problem_has_rules(const CpProblem *problem)
{
  for (guint i = 0; i < problem->vertex_factors->len; i++)
    if (cp_factor_must_be_equal(problem->vertex_factors->pdata[i]))
      return TRUE;
  return problem->options->verdicts->len > 0;
}
