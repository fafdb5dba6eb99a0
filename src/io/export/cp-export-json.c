#include "cp-export.h"
#include "cp-json-writer.h"
#include "cp-names.h"

#include <math.h>

/* Probabilities are floats at heart, and further digits would be noise. */
static double
round_probability(double probability)
{
  return round(probability * 1e6) / 1e6;
}

static void
add_item(GString *json, const char *key, const CpGraph *graph, const char **vertex_names,
         gboolean is_edge, guint item)
{
  g_autofree char *name = cp_dup_item_name(graph, vertex_names, is_edge, item);

  cp_json_add_text(json, key, name);
}

static void
add_alternatives(GString *json, const CpResult *result, guint a)
{
  const CpAlternative *alternatives = result->alternatives + (gsize)a * CP_N_ALTERNATIVES;

  cp_json_open(json, "alternatives", '[');
  for (guint i = 0; i < CP_N_ALTERNATIVES && alternatives[i].b != CP_NONE; i++) {
    cp_json_open(json, NULL, '{');
    cp_json_add_text(json, "b", result->b->ids[alternatives[i].b]);
    cp_json_add_number(json, "probability", round_probability(alternatives[i].probability));
    cp_json_add_number(json, "gain", round(1e3 * alternatives[i].gain) / 1e3);
    cp_json_add_number(json, "edges", alternatives[i].edges);
    cp_json_close(json, '}');
  }
  cp_json_close(json, ']');
}

static void
add_pairs(GString *json, const CpResult *result)
{
  cp_json_open(json, "pairs", '[');
  for (guint a = 0; a < result->pairs->n_a; a++) {
    guint b = result->pairs->of_a[a];

    if (b == CP_NONE)
      continue;
    cp_json_open(json, NULL, '{');
    add_item(json, "a", result->a, result->a->ids, result->on_edges, a);
    add_item(json, "b", result->b, result->b->ids, result->on_edges, b);
    cp_json_add_number(json, "confidence", round_probability(result->confidence[a]));
    cp_json_add_number(json, "score", result->score[a]);
    add_item(json, "a_name", result->a, result->a->labels, result->on_edges, a);
    add_item(json, "b_name", result->b, result->b->labels, result->on_edges, b);
    if (!result->on_edges && result->alternatives)
      add_alternatives(json, result, a);
    cp_json_close(json, '}');
  }
  cp_json_close(json, ']');
}

static void
add_unmatched(GString *json, const char *key, const CpGraph *graph, gboolean of_edges,
              const guint *partners)
{
  cp_json_open(json, key, '[');
  for (guint i = 0; i < (of_edges ? graph->n_edges : graph->n_vertices); i++)
    if (partners[i] == CP_NONE)
      add_item(json, NULL, graph, graph->ids, of_edges, i);
  cp_json_close(json, ']');
}

/* The orbits of two or more vertices. */
static void
add_interchangeable(GString *json, const char *key, const CpGraph *graph, const guint *orbit)
{
  g_autofree guint *next = g_new0(guint, graph->n_vertices + 1); /* 0 ends a chain */

  for (guint u = graph->n_vertices; orbit && u-- > 0;)
    if (orbit[u] != u) {
      next[u] = next[orbit[u]];
      next[orbit[u]] = u;
    }

  cp_json_open(json, key, '[');
  for (guint first = 0; orbit && first < graph->n_vertices; first++) {
    if (orbit[first] != first || !next[first])
      continue;
    cp_json_open(json, NULL, '[');
    cp_json_add_text(json, NULL, graph->ids[first]);
    for (guint u = next[first]; u; u = next[u])
      cp_json_add_text(json, NULL, graph->ids[u]);
    cp_json_close(json, ']');
  }
  cp_json_close(json, ']');
}

static void
add_outcome(GString *json, const CpOutcome *outcome)
{
  cp_json_add_number(json, "edges_conserved", outcome->edges_conserved);
  cp_json_add_number(json, "structural_quality", outcome->structural_quality);
  cp_json_add_number(json, "objective", outcome->objective);
}

static void
add_attribute_uses(GString *json, const char *key, const GArray *uses)
{
  cp_json_open(json, key, '[');
  for (guint i = 0; i < uses->len; i++) {
    const CpAttributeUse *use = &g_array_index(uses, CpAttributeUse, i);

    cp_json_open(json, NULL, '{');
    cp_json_add_text(json, "name", use->name);
    cp_json_add_text(json, "kind", use->kind == CP_KIND_MEASURABLE ? "measurable" : "categorical");
    cp_json_add_number(json, "rho", use->rho);
    cp_json_close(json, '}');
  }
  cp_json_close(json, ']');
}

static void
add_accuracy(GString *json, const CpOutcome *outcome, const GArray *truth)
{
  cp_json_add_number(json, "accuracy",
                     truth ? cp_matching_accuracy(outcome->vertices, truth) : NAN);
}

void
cp_result_add_json(const CpResult *result, const GArray *truth, GString *json)
{
  add_pairs(json, result);
  add_unmatched(json, "unmatched_a", result->a, result->on_edges, result->pairs->of_a);
  add_unmatched(json, "unmatched_b", result->b, result->on_edges, result->pairs->of_b);
  add_interchangeable(json, "interchangeable_a", result->a, result->orbit_a);
  add_interchangeable(json, "interchangeable_b", result->b, result->orbit_b);

  add_outcome(json, &result->final);
  add_accuracy(json, &result->final, truth);
  cp_json_open(json, "gasm", '{');
  add_outcome(json, &result->gasm);
  add_accuracy(json, &result->gasm, truth);
  cp_json_close(json, '}');
  cp_json_add_boolean(json, "isomorphic", result->isomorphic);
  cp_json_add_boolean(json, "unrelated", result->unrelated);

  cp_json_add_text(json, "method", result->method == CP_METHOD_GASM ? "gasm" : "refined");
  cp_json_add_text(json, "on", result->on_edges ? "edges" : "vertices");
  cp_json_add_boolean(json, "directed", result->a->directed);
  add_attribute_uses(json, "vertex_attributes", result->vertex_attributes);
  add_attribute_uses(json, "edge_attributes", result->edge_attributes);
  cp_json_add_number(json, "iterations", result->iterations);
  cp_json_add_text(json, "status", cp_status_to_keyword(result->status));
  cp_json_add_boolean(json, "complement", result->used_complement);
  cp_json_add_number(json, "refinement_rounds", result->refinement_rounds);
  cp_json_add_text(json, "device", result->device);
}
