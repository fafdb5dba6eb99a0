#include "cli-match-report.h"

#include "cli-read-options.h"
#include "cp-export.h"
#include "cp-json-writer.h"

#include <glib/gi18n.h>

#define CONFIDENT 0.9

static const CpGraph *
graph_of(const CliReport *report, guint side)
{
  return side == 0 ? report->result->a : report->result->b;
}

static gboolean
is_used(const GArray *uses, const GPtrArray *attributes, const CpAttribute *attribute)
{
  for (guint i = 0; i < uses->len; i++)
    if (cp_attribute_find(attributes, g_array_index(uses, CpAttributeUse, i).name) == attribute)
      return TRUE;
  return FALSE;
}

/* The names, borrowed, of attributes that both graphs have and the match did not use. */
static GPtrArray *
list_unused(const CpResult *result, gboolean of_edges)
{
  const GPtrArray *of_a = of_edges ? result->a->edge_attributes : result->a->vertex_attributes;
  const GPtrArray *of_b = of_edges ? result->b->edge_attributes : result->b->vertex_attributes;
  const GArray *uses = of_edges ? result->edge_attributes : result->vertex_attributes;
  GPtrArray *names = g_ptr_array_new_null_terminated(1, NULL, TRUE);

  for (guint i = 0; i < of_a->len; i++) {
    CpAttribute *attribute = of_a->pdata[i];

    if (cp_attribute_find(of_b, attribute->name) && !is_used(uses, of_a, attribute))
      g_ptr_array_add(names, attribute->name);
  }
  return names;
}

/* On everything but the graphs' own files. */
static GPtrArray *
list_notes(const CliReport *report)
{
  GPtrArray *notes = g_ptr_array_new();

  g_ptr_array_extend(notes, (GPtrArray *)report->notes, NULL, NULL);
  g_ptr_array_extend(notes, report->result->notes, NULL, NULL);
  return notes;
}

static void
append_attributes(const CpResult *result, gboolean of_edges, GString *text)
{
  const GArray *uses = of_edges ? result->edge_attributes : result->vertex_attributes;
  g_autoptr(GPtrArray) unused = list_unused(result, of_edges);
  g_autoptr(GString) list = g_string_new(NULL);

  for (guint i = 0; i < uses->len; i++) {
    const CpAttributeUse *use = &g_array_index(uses, CpAttributeUse, i);

    g_string_append_printf(list, "%s%s (%s, ρ = %.3g)", i > 0 ? ", " : "", use->name,
                           use->kind == CP_KIND_MEASURABLE ? _("measurable") : _("categorical"),
                           use->rho);
  }
  cli_append_line(text, of_edges ? _("Edge attributes used: %s") : _("Vertex attributes used: %s"),
                  uses->len > 0 ? list->str : C_("attributes", "none"));
  if (unused->len > 0) {
    g_autofree char *names = g_strjoinv(", ", (char **)unused->pdata);

    cli_append_line(text, _("   Shared but unused: %s (see %s)"), names,
                    of_edges ? "--edge-attr" : "--vertex-attr");
  }
}

static void
append_outcome(const CliReport *report, const CpOutcome *outcome, const char *title, GString *text)
{
  const CpResult *result = report->result;
  g_autofree char *accuracy =
      report->truth ? g_strdup_printf(_(", accuracy %.3f"),
                                      cp_matching_accuracy(outcome->vertices, report->truth))
                    : g_strdup("");

  cli_append_line(text,
                  _("%s: %u of %u edges conserved%s, structural quality %.3f, objective %.6g"),
                  title, outcome->edges_conserved, MIN(result->a->n_edges, result->b->n_edges),
                  accuracy, outcome->structural_quality, outcome->objective);
}

static void
append_phases(const CliReport *report, GString *text)
{
  const CpResult *result = report->result;
  const char *reasons[] = {
      [CP_STATUS_CONVERGED] = _("converged"),
      [CP_STATUS_DIAMETER] = _("stopped at the diameter"),
      [CP_STATUS_LIMIT] = _("stopped at the limit"),
  };

  cli_append_line(text, _("Device: %s"), result->device);
  cli_append_line(text,
                  ngettext("GASM: %s after %u iteration%s", "GASM: %s after %u iterations%s",
                           result->iterations),
                  reasons[result->status], result->iterations,
                  result->used_complement ? _(", on the complements") : "");
  append_outcome(report, &result->gasm, _("GASM alone"), text);
  if (result->method == CP_METHOD_GASM)
    return;
  append_outcome(report, &result->final, _("Refined"), text);
  cli_append_line(text, _("   Refinement added: conserved edges %+d, objective %+.6g; rounds: %u"),
                  (int)result->final.edges_conserved - (int)result->gasm.edges_conserved,
                  result->final.objective - result->gasm.objective, result->refinement_rounds);
}

static guint
count_interchangeable(const guint *orbit, guint n_vertices)
{
  g_autofree guint8 *has_equal = g_new0(guint8, n_vertices + 1);
  guint count = 0;

  for (guint u = 0; orbit && u < n_vertices; u++)
    if (orbit[u] != u) {
      count += 1 + !has_equal[orbit[u]];
      has_equal[orbit[u]] = TRUE;
    }
  return count;
}

static void
append_pairs(const CpResult *result, GString *text)
{
  const CpMatching *pairs = result->pairs;
  guint n_pairs = cp_matching_count_pairs(pairs);
  guint n_confident = 0;
  guint n_equal_a = count_interchangeable(result->orbit_a, result->a->n_vertices);
  guint n_equal_b = count_interchangeable(result->orbit_b, result->b->n_vertices);

  for (guint a = 0; a < pairs->n_a; a++)
    n_confident += pairs->of_a[a] != CP_NONE && result->confidence[a] >= CONFIDENT;
  cli_append_line(text,
                  _("Pairs: %u, of which %u with a confidence of %.1f or more; unmatched: %u in A, "
                    "%u in B"),
                  n_pairs, n_confident, CONFIDENT, pairs->n_a - n_pairs, pairs->n_b - n_pairs);
  if (n_equal_a + n_equal_b > 0)
    cli_append_line(text, _("Vertices that a symmetry makes interchangeable: %u in A, %u in B"),
                    n_equal_a, n_equal_b);
  if (result->isomorphic)
    cli_append_line(text, "%s",
                    _("The graphs are isomorphic, and these pairs are an isomorphism."));
}

void
cli_report_append_summary(const CliReport *report, GString *text)
{
  g_autoptr(GPtrArray) notes = list_notes(report);

  for (guint side = 0; side < 2; side++)
    cli_append_import(text, side == 0 ? "A" : "B", graph_of(report, side), report->imports[side],
                      report->direction_given[side]);
  append_attributes(report->result, FALSE, text);
  append_attributes(report->result, TRUE, text);
  append_phases(report, text);
  append_pairs(report->result, text);
  cli_append_line(text, _("Time: %.3f s reading, %.3f s matching"), report->reading_seconds,
                  report->matching_seconds);
  for (guint i = 0; i < notes->len; i++)
    cli_append_line(text, _("Note: %s"), (char *)notes->pdata[i]);
  if (report->result->unrelated)
    cli_append_line(text, "%s",
                    _("Warning: this match is no better than one between unrelated graphs. Do not "
                      "rely on its pairs."));
}

static void
add_seconds(const CliReport *report, GString *json)
{
  const CpResult *result = report->result;

  cp_json_open(json, "seconds", '{');
  cp_json_add_number(json, "read", report->reading_seconds);
  cp_json_add_number(json, "device", result->seconds.device);
  cp_json_add_number(json, "gasm", result->seconds.gasm);
  cp_json_add_number(json, "assignment", result->seconds.assignment);
  cp_json_add_number(json, "refinement", result->seconds.refinement);
  cp_json_add_number(json, "confidence", result->seconds.confidence);
  cp_json_add_number(json, "total", report->reading_seconds + report->matching_seconds);
  cp_json_close(json, '}');
}

void
cli_report_append_json(const CliReport *report, GString *json)
{
  g_autoptr(GPtrArray) unused_on_vertices = list_unused(report->result, FALSE);
  g_autoptr(GPtrArray) unused_on_edges = list_unused(report->result, TRUE);
  g_autoptr(GPtrArray) notes = list_notes(report);

  cp_json_open(json, NULL, '{');
  cp_result_add_json(report->result, report->truth, json);
  cp_json_add_texts(json, "unused_vertex_attributes", unused_on_vertices);
  cp_json_add_texts(json, "unused_edge_attributes", unused_on_edges);
  for (guint side = 0; side < 2; side++) {
    cp_json_open(json, side == 0 ? "graph_a" : "graph_b", '{');
    cli_add_import_json(json, graph_of(report, side), report->imports[side]);
    cp_json_close(json, '}');
  }
  cp_json_add_texts(json, "notes", notes);
  add_seconds(report, json);
  g_string_append(json, "}\n");
}
