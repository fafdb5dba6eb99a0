#include "cp-run.h"

static GArray *
list_uses(const GPtrArray *factors)
{
  GArray *uses = cp_attribute_uses_new();

  for (guint i = 0; i < factors->len; i++) {
    const CpFactor *factor = factors->pdata[i];

    cp_attribute_use_append(uses, factor->name, factor->kind, factor->rho);
  }
  return uses;
}

static guint *
trivial_orbits(guint n_vertices)
{
  guint *orbits = g_new(guint, n_vertices + 1);

  for (guint u = 0; u < n_vertices; u++)
    orbits[u] = u;
  return orbits;
}

CpResult *
cp_result_new(const CpProblem *problem)
{
  CpGraph *a = problem->a;
  gsize n_items = problem->options->on_edges ? a->n_edges : a->n_vertices;
  gsize n_alternatives = (gsize)a->n_vertices * CP_N_ALTERNATIVES;
  CpResult result = {
      .a = cp_graph_ref(a),
      .b = cp_graph_ref(problem->b),
      .method = problem->options->method,
      .on_edges = problem->options->on_edges,
      .confidence = g_new0(double, a->n_vertices + 1),
      .score = g_new0(double, n_items + 1),
      .alternatives = g_new(CpAlternative, n_alternatives + 1),
      .orbit_a = trivial_orbits(a->n_vertices),
      .orbit_b = trivial_orbits(problem->b->n_vertices),
      .vertex_attributes = list_uses(problem->vertex_factors),
      .edge_attributes = list_uses(problem->edge_factors),
      .notes = g_ptr_array_new_with_free_func(g_free),
  };

  for (gsize i = 0; i < n_alternatives; i++)
    result.alternatives[i] = (CpAlternative){CP_NONE, 0};
  return g_atomic_rc_box_dup(sizeof result, &result);
}

CpResult *
cp_result_ref(CpResult *result)
{
  return g_atomic_rc_box_acquire(result);
}

static void
result_clear(gpointer data)
{
  CpResult *result = data;

  cp_graph_unref(result->a);
  cp_graph_unref(result->b);
  g_clear_pointer(&result->gasm.vertices, cp_matching_free);
  g_clear_pointer(&result->final.vertices, cp_matching_free);
  g_clear_pointer(&result->pairs, cp_matching_free);
  g_clear_pointer(&result->scores, cp_matrix_unref);
  g_free(result->confidence);
  g_free(result->score);
  g_free(result->alternatives);
  g_free(result->orbit_a);
  g_free(result->orbit_b);
  g_array_unref(result->vertex_attributes);
  g_array_unref(result->edge_attributes);
  g_free(result->device);
  g_ptr_array_unref(result->notes);
}

void
cp_result_unref(CpResult *result)
{
  g_atomic_rc_box_release_full(result, result_clear);
}

const char *
cp_status_to_keyword(CpStatus status)
{
  static const char *const keywords[] = {
      [CP_STATUS_CONVERGED] = "converged",
      [CP_STATUS_DIAMETER] = "diameter",
      [CP_STATUS_LIMIT] = "limit",
  };

  return keywords[status];
}
