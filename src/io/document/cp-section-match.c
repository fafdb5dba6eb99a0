/* The options, the verdicts and the result. */
#include "cp-document.h"
#include "cp-sections.h"

static gboolean
is_sound(CpVerdict verdict, const CpGraph *a, const CpGraph *b)
{
  gboolean in_a = verdict.a < a->n_vertices;
  gboolean in_b = verdict.b < b->n_vertices;

  if (verdict.kind == CP_VERDICT_NO_PARTNER)
    return (in_a && verdict.b == CP_NONE) || (in_b && verdict.a == CP_NONE);
  return (verdict.kind == CP_VERDICT_PIN || verdict.kind == CP_VERDICT_FORBID) && in_a && in_b;
}

void
cp_archive_verdicts(CpArchive *archive, const char *name, const CpGraph *a, const CpGraph *b,
                    GArray *verdicts)
{
  if (!archive->reading) {
    cp_archive_array(archive, name, "(uuu)", sizeof(CpVerdict), verdicts->len,
                     (gpointer *)&verdicts->data);
    return;
  }

  g_autoptr(GVariant) stored = cp_archive_take(archive, name, "a(uuu)");
  gsize length = 0;
  const CpVerdict *list = stored ? g_variant_get_fixed_array(stored, &length, sizeof *list) : NULL;

  for (gsize i = 0; i < length && cp_archive_check(archive, name, is_sound(list[i], a, b)); i++)
    g_array_append_vals(verdicts, &list[i], 1);
}

static void
archive_uses(CpArchive *archive, const char *name, GArray *uses)
{
  if (!archive->reading) {
    GVariantBuilder list;

    g_variant_builder_init(&list, G_VARIANT_TYPE("a(sud)"));
    for (guint i = 0; i < uses->len; i++) {
      CpAttributeUse use = g_array_index(uses, CpAttributeUse, i);

      g_variant_builder_add(&list, "(sud)", use.name, use.kind, use.rho);
    }
    cp_archive_put(archive, name, g_variant_builder_end(&list));
    return;
  }

  g_autoptr(GVariant) stored = cp_archive_take(archive, name, "a(sud)");
  for (gsize i = 0; stored && i < g_variant_n_children(stored); i++) {
    CpAttributeUse use;

    g_variant_get_child(stored, i, "(&sud)", &use.name, &use.kind, &use.rho);
    cp_archive_check(archive, name, use.kind <= CP_KIND_CATEGORICAL && !(use.rho < 0));
    cp_attribute_use_append(uses, use.name, use.kind, use.rho);
  }
}

void
cp_archive_options(CpArchive *archive, const CpGraph *a, const CpGraph *b, CpOptions *options)
{
  cp_archive_choice(archive, "method", &options->method, CP_METHOD_GASM);
  cp_archive_value(archive, "use-structure", 'b', &options->use_structure);
  cp_archive_value(archive, "use-attributes", 'b', &options->use_attributes);
  archive_uses(archive, "vertex-attributes", options->vertex_attributes);
  archive_uses(archive, "edge-attributes", options->edge_attributes);
  cp_archive_matrix(archive, "vertex-matrix", a->n_vertices, b->n_vertices,
                    &options->vertex_matrix);
  cp_archive_matrix(archive, "edge-matrix", a->n_edges, b->n_edges, &options->edge_matrix);
  cp_archive_verdicts(archive, "verdicts", a, b, options->verdicts);
  cp_archive_choice(archive, "convergence", &options->convergence, CP_CONVERGENCE_DIAMETER);
  cp_archive_value(archive, "patience", 'u', &options->patience);
  cp_archive_value(archive, "max-iterations", 'u', &options->max_iterations);
  cp_archive_value(archive, "iterations", 'u', &options->iterations);
  cp_archive_value(archive, "noise", 'd', &options->noise);
  cp_archive_value(archive, "seed", 't', &options->seed);
  cp_archive_value(archive, "complement", 'b', &options->complement);
}

static void
archive_outcome(CpArchive *archive, const CpResult *result, CpOutcome *outcome)
{
  guint n_a = result->a->n_vertices;
  guint n_b = result->b->n_vertices;
  guint *partners = archive->reading ? NULL : outcome->vertices->of_a;

  cp_archive_indices(archive, "partners", n_a, n_b, TRUE, &partners);
  cp_archive_value(archive, "structural-quality", 'd', &outcome->structural_quality);
  cp_archive_value(archive, "objective", 'd', &outcome->objective);
  if (!archive->reading)
    return;
  outcome->vertices = cp_matching_new(n_a, n_b);
  for (guint u = 0; !archive->fault && u < n_a; u++)
    if (partners[u] != CP_NONE &&
        cp_archive_check(archive, "partners", outcome->vertices->of_b[partners[u]] == CP_NONE))
      cp_matching_pair(outcome->vertices, u, partners[u]);
  outcome->edges_conserved = cp_matching_count_conserved(outcome->vertices, result->a, result->b);
  g_free(partners);
}

static void
archive_findings(CpArchive *archive, CpResult *result)
{
  guint n_a = result->a->n_vertices;
  guint n_b = result->b->n_vertices;
  gsize n_alternatives = (gsize)n_a * CP_N_ALTERNATIVES;

  G_STATIC_ASSERT(sizeof(CpAlternative) == 4 * sizeof(guint32));
  cp_archive_array(archive, "confidence", "d", sizeof(double), n_a,
                   (gpointer *)&result->confidence);
  cp_archive_array(archive, "score", "d", sizeof(double), n_a, (gpointer *)&result->score);
  cp_archive_array(archive, "alternatives", "(uuui)", sizeof(CpAlternative), n_alternatives,
                   (gpointer *)&result->alternatives);
  for (gsize i = 0; !archive->fault && i < n_alternatives; i++)
    cp_archive_check(archive, "alternatives",
                     result->alternatives[i].b < n_b || result->alternatives[i].b == CP_NONE);
  cp_archive_indices(archive, "orbit-a", n_a, n_a, FALSE, &result->orbit_a);
  cp_archive_indices(archive, "orbit-b", n_b, n_b, FALSE, &result->orbit_b);
  cp_archive_value(archive, "isomorphic", 'b', &result->isomorphic);
  cp_archive_value(archive, "unrelated", 'b', &result->unrelated);
}

static void
archive_run(CpArchive *archive, CpResult *result)
{
  guint n_notes = result->notes->len;

  cp_archive_choice(archive, "method", &result->method, CP_METHOD_GASM);
  cp_archive_choice(archive, "status", &result->status, CP_STATUS_LIMIT);
  cp_archive_value(archive, "iterations", 'u', &result->iterations);
  cp_archive_value(archive, "rounds", 'u', &result->refinement_rounds);
  cp_archive_value(archive, "complement", 'b', &result->used_complement);
  archive_uses(archive, "vertex-attributes", result->vertex_attributes);
  archive_uses(archive, "edge-attributes", result->edge_attributes);
  cp_archive_value(archive, "device", 's', &result->device);
  cp_archive_value(archive, "seconds.device", 'd', &result->seconds.device);
  cp_archive_value(archive, "seconds.gasm", 'd', &result->seconds.gasm);
  cp_archive_value(archive, "seconds.assignment", 'd', &result->seconds.assignment);
  cp_archive_value(archive, "seconds.refinement", 'd', &result->seconds.refinement);
  cp_archive_value(archive, "seconds.confidence", 'd', &result->seconds.confidence);
  cp_archive_value(archive, "n-notes", 'u', &n_notes);
  if (!archive->reading) {
    cp_archive_put_texts(archive, "notes", (const char *const *)result->notes->pdata, n_notes);
    return;
  }

  GPtrArray *notes = cp_archive_take_texts(archive, "notes", n_notes);
  if (notes) {
    cp_archive_check(archive, "notes", !g_ptr_array_find(notes, NULL, NULL));
    g_ptr_array_extend_and_steal(result->notes, notes);
  }
}

void
cp_archive_result(CpArchive *archive, CpGraph *a, CpGraph *b, gboolean with_scores,
                  CpResult **result)
{
  archive->section = "result";
  if (!cp_archive_has(archive, "partners", *result))
    return;
  if (archive->reading) {
    CpResult blank = {.a = cp_graph_ref(a),
                      .b = cp_graph_ref(b),
                      .vertex_attributes = cp_attribute_uses_new(),
                      .edge_attributes = cp_attribute_uses_new(),
                      .notes = g_ptr_array_new_with_free_func(g_free)};

    *result = g_atomic_rc_box_dup(sizeof blank, &blank);
  }
  archive_outcome(archive, *result, &(*result)->final);
  archive_findings(archive, *result);
  archive_run(archive, *result);
  if (with_scores && (guint64)a->n_vertices * b->n_vertices <= CP_MAX_SAVED_SCORES)
    cp_archive_matrix(archive, "scores", a->n_vertices, b->n_vertices, &(*result)->scores);
  archive->section = "gasm";
  archive_outcome(archive, *result, &(*result)->gasm);
  if (archive->reading)
    (*result)->pairs = cp_matching_copy((*result)->final.vertices);
}

CpResult *
cp_result_dup_without_scores(const CpResult *result)
{
  g_auto(CpArchive) archive = {g_variant_dict_new(NULL)};
  CpResult *copy = NULL;

  cp_archive_result(&archive, result->a, result->b, FALSE, (CpResult **)&result);
  archive.reading = TRUE;
  cp_archive_result(&archive, result->a, result->b, FALSE, &copy);
  return copy;
}
