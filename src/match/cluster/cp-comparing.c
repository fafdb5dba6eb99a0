#include "cp-comparing.h"

#include "cp-error.h"
#include "cp-graph-order.h"
#include "cp-memory.h"
#include "cp-problem.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define SIMILARITY_STEPS 1e9

/* Two cells of the similarities, and then either the batch's entries or two distances. */
#define PAIR_BYTES (2 * sizeof(double) + sizeof(CpEdge) + sizeof(CpLikeness))

static double
round_similarity(double similarity)
{
  return round(similarity * SIMILARITY_STEPS) / SIMILARITY_STEPS;
}

static void
misfit_clear(gpointer misfit)
{
  g_free(((CpMisfit *)misfit)->reason);
}

static CpComparingReport
report_new(void)
{
  GArray *misfits = g_array_new(FALSE, FALSE, sizeof(CpMisfit));

  g_array_set_clear_func(misfits, misfit_clear);
  return (CpComparingReport){misfits, g_ptr_array_new_with_free_func(g_free),
                             g_ptr_array_new_with_free_func(g_free),
                             g_ptr_array_new_with_free_func(g_free)};
}

static void
report_clear(CpComparingReport *report)
{
  g_array_unref(report->misfits);
  g_ptr_array_unref(report->vertex_attributes);
  g_ptr_array_unref(report->edge_attributes);
  g_ptr_array_unref(report->notes);
  g_free(report->device);
}

static void
report_misfit(CpComparingReport *report, guint graph, const GError *error)
{
  g_array_append_vals(report->misfits, &(CpMisfit){graph, g_strdup(error->message)}, 1);
}

static void
report_batch(CpComparingReport *report, CpBatchResult *batch)
{
  report->device = g_strdup(batch->device);
  report->device_seconds = batch->device_seconds;
  for (guint i = 0; i < batch->notes->len; i++)
    g_ptr_array_add(report->notes, g_strdup(batch->notes->pdata[i]));
}

static gboolean
is_same_name(gconstpointer name, gconstpointer other)
{
  return g_ascii_strcasecmp(name, other) == 0;
}

static void
report_uses(CpComparingReport *report, const GPtrArray *graphs, const GArray *uses,
            gboolean of_edges, gboolean are_named)
{
  GPtrArray *names = of_edges ? report->edge_attributes : report->vertex_attributes;

  for (guint i = 0; i < uses->len; i++) {
    const char *name = g_array_index(uses, CpAttributeUse, i).name;
    gboolean is_lacking = FALSE;

    if (g_ptr_array_find_with_equal_func(names, name, is_same_name, NULL))
      continue;
    g_ptr_array_add(names, g_strdup(name));
    for (guint k = 0; k < graphs->len && !are_named; k++) {
      const CpGraph *graph = graphs->pdata[k];

      is_lacking |=
          (graph->n_edges > 0 || !of_edges) &&
          !cp_attribute_find(of_edges ? graph->edge_attributes : graph->vertex_attributes, name);
    }
    if (is_lacking)
      g_ptr_array_add(report->notes,
                      g_strdup_printf(_("Some graphs have no attribute “%s”, so their pairs were "
                                        "compared without it. Name it to leave them out."),
                                      name));
  }
}

/* With none named, the usual attributes that any graph has. */
static void
report_attributes(CpComparingReport *report, const GPtrArray *graphs, const CpOptions *options)
{
  g_autoptr(CpOptions) used = cp_options_copy(options);
  gboolean are_named = options->vertex_attributes->len + options->edge_attributes->len > 0;

  if (!options->use_attributes)
    return;
  for (guint k = 0; k < graphs->len && !are_named; k++)
    cp_options_add_usual_attributes(used, graphs->pdata[k], graphs->pdata[k]);
  report_uses(report, graphs, used->vertex_attributes, FALSE, are_named);
  report_uses(report, graphs, used->edge_attributes, TRUE, are_named);
}

static gboolean
fits(CpGraph *graph, const CpOptions *options, GError **error)
{
  g_autoptr(CpProblem) problem = cp_problem_new(graph, graph, options, error);

  return problem != NULL;
}

static int
compare_hits(gconstpointer first, gconstpointer second)
{
  double x = ((const CpHit *)first)->similarity;
  double y = ((const CpHit *)second)->similarity;

  return (x < y) - (x > y);
}

CpHits *
cp_find_alike(CpSolver *solver, CpGraph *query, const GPtrArray *graphs, const CpOptions *options,
              CpBatchProgress progress, gpointer data, GCancellable *cancellable, GError **error)
{
  if (!fits(query, options, error))
    return NULL;

  g_autoptr(GPtrArray) all = g_ptr_array_new();
  g_autofree CpEdge *pairs = g_new(CpEdge, graphs->len + 1);

  g_ptr_array_add(all, query);
  g_ptr_array_extend(all, (GPtrArray *)graphs, NULL, NULL);
  for (guint k = 0; k < graphs->len; k++)
    pairs[k] = (CpEdge){0, k + 1};

  g_autoptr(CpBatchResult) batch = cp_solver_match_batch(solver, all, pairs, graphs->len, options,
                                                         progress, data, cancellable, error);
  if (!batch)
    return NULL;

  CpHits *result = g_new(CpHits, 1);
  *result = (CpHits){g_array_new(FALSE, FALSE, sizeof(CpHit)), report_new()};
  for (guint k = 0; k < graphs->len; k++) {
    const CpLikeness *pair = &batch->pairs[k];
    CpHit hit = {k, round_similarity(pair->similarity), pair->edges_conserved};

    if (pair->error)
      report_misfit(&result->report, k, pair->error);
    else
      g_array_append_val(result->hits, hit);
  }
  g_array_sort(result->hits, compare_hits); /* stable */
  report_attributes(&result->report, all, options);
  report_batch(&result->report, batch);
  return result;
}

void
cp_hits_free(CpHits *hits)
{
  g_array_unref(hits->hits);
  report_clear(&hits->report);
  g_free(hits);
}

static gboolean
check_size(guint n_graphs, GError **error)
{
  guint64 bytes = (guint64)n_graphs * n_graphs / 2 * PAIR_BYTES;

  if (n_graphs > CP_MAX_CLUSTERED) {
    g_set_error(error, CP_ERROR, CP_ERROR_LIMIT,
                _("There are more than %u graphs, which is the limit for comparing all pairs. "
                  "Search them, or group a part."),
                CP_MAX_CLUSTERED);
    return FALSE;
  }
  if (bytes <= cp_memory_available())
    return TRUE;

  g_autofree char *needed = g_format_size(bytes);
  g_set_error(error, CP_ERROR, CP_ERROR_MEMORY,
              _("Comparing all pairs of %u graphs needs %s, which is more memory than is free."),
              n_graphs, needed);
  return FALSE;
}

/* Borrows the graphs that the options fit. */
static GPtrArray *
choose_members(CpClustering *clustering, const GPtrArray *graphs, const CpOptions *options,
               GError **error)
{
  g_autoptr(GPtrArray) members = g_ptr_array_new();
  const GArray *misfits = clustering->report.misfits;

  clustering->members = g_new(guint, graphs->len + 1);
  for (guint k = 0; k < graphs->len; k++) {
    g_autoptr(GError) reason = NULL;

    if (fits(graphs->pdata[k], options, &reason)) {
      clustering->members[clustering->n_members++] = k;
      g_ptr_array_add(members, graphs->pdata[k]);
    } else {
      report_misfit(&clustering->report, k, reason);
    }
  }
  if (members->len > 0 || misfits->len == 0)
    return g_steal_pointer(&members);
  g_set_error_literal(error, CP_ERROR, CP_ERROR_OPTIONS,
                      g_array_index(misfits, CpMisfit, 0).reason);
  return NULL;
}

/* The batch measures a pair in the order of cp_graph_compare(); the other may cost a second match.
 */
static CpEdge
order_pair(CpGraph *const *graphs, guint i, guint j)
{
  return cp_graph_compare(graphs[i], graphs[j]) <= 0 ? (CpEdge){i, j} : (CpEdge){j, i};
}

static GArray *
list_pairs(const GPtrArray *members, GPtrArray *notes)
{
  CpGraph **graphs = (CpGraph **)members->pdata;
  GArray *pairs = g_array_sized_new(FALSE, FALSE, sizeof(CpEdge), members->len * members->len / 2);
  guint n_directed = 0;

  for (guint i = 0; i < members->len; i++) {
    n_directed += graphs[i]->directed;
    for (guint j = i + 1; j < members->len; j++)
      if (graphs[i]->directed == graphs[j]->directed) {
        CpEdge pair = order_pair(graphs, i, j);

        g_array_append_val(pairs, pair);
      }
  }
  if (n_directed > 0 && n_directed < members->len)
    g_ptr_array_add(notes, g_strdup_printf(_("Directed graphs (%u) and undirected ones (%u) were "
                                             "grouped apart. To compare them, read all as "
                                             "undirected (--undirected)."),
                                           n_directed, members->len - n_directed));
  return pairs;
}

/* Fails if no pair could be matched. */
static gboolean
fill_similarities(CpClustering *clustering, const CpEdge *pairs, const CpBatchResult *batch,
                  GError **error)
{
  CpMatrix *matrix = clustering->similarities;
  const GError *failure = NULL;
  gulong n_failures = 0;

  for (gsize i = 0; i < matrix->rows; i++)
    for (gsize j = 0; j < matrix->columns; j++)
      cp_matrix_set(matrix, i, j, i == j ? 1 : NAN);
  for (gsize k = 0; k < batch->n_pairs; k++) {
    double similarity = round_similarity(batch->pairs[k].similarity);

    cp_matrix_set(matrix, pairs[k].source, pairs[k].target, similarity);
    cp_matrix_set(matrix, pairs[k].target, pairs[k].source, similarity);
    if (batch->pairs[k].error && n_failures++ == 0)
      failure = batch->pairs[k].error;
  }
  if (failure && n_failures == batch->n_pairs) {
    g_propagate_error(error, g_error_copy(failure));
    return FALSE;
  }
  if (failure)
    g_ptr_array_add(
        clustering->report.notes,
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%lu pair could not be matched: %s",
                                    "%lu pairs could not be matched. The first: %s", n_failures),
                        n_failures, failure->message));
  return TRUE;
}

static CpLinkage *
link_members(CpSolver *solver, const CpMatrix *similarities, int device, GCancellable *cancellable,
             GError **error)
{
  gsize n = similarities->rows;
  g_autoptr(CpMatrix) distances = cp_matrix_new(n, n, CP_DOUBLE, error);

  if (!distances)
    return NULL;
  for (gsize i = 0; i < n; i++)
    for (gsize j = 0; j < n; j++)
      cp_matrix_set(distances, i, j, 1 - cp_matrix_get(similarities, i, j));
  return cp_linkage_new_dense(solver, device, distances, cancellable, error);
}

CpClustering *
cp_cluster(CpSolver *solver, const GPtrArray *graphs, const CpOptions *options,
           CpBatchProgress progress, gpointer data, GCancellable *cancellable, GError **error)
{
  if (!check_size(graphs->len, error))
    return NULL;

  g_autoptr(CpClustering) result = g_new(CpClustering, 1);
  *result = (CpClustering){.report = report_new()};

  g_autoptr(GPtrArray) members = choose_members(result, graphs, options, error);
  if (!members ||
      !(result->similarities = cp_matrix_new(members->len, members->len, CP_DOUBLE, error)))
    return NULL;

  g_autoptr(GArray) pairs = list_pairs(members, result->report.notes);
  g_autoptr(CpBatchResult) batch =
      cp_solver_match_batch(solver, members, (CpEdge *)pairs->data, pairs->len, options, progress,
                            data, cancellable, error);
  if (!batch)
    return NULL;
  report_attributes(&result->report, members, options);
  report_batch(&result->report, batch);
  if (!fill_similarities(result, (CpEdge *)pairs->data, batch, error))
    return NULL;
  g_clear_pointer(&batch, cp_batch_result_free);

  result->linkage = link_members(solver, result->similarities, options->device, cancellable, error);
  if (!result->linkage)
    return NULL;
  if (result->linkage->note)
    g_ptr_array_add(result->report.notes, g_strdup(result->linkage->note));
  return g_steal_pointer(&result);
}

void
cp_clustering_free(CpClustering *clustering)
{
  g_free(clustering->members);
  g_clear_pointer(&clustering->similarities, cp_matrix_unref);
  g_clear_pointer(&clustering->linkage, cp_linkage_free);
  report_clear(&clustering->report);
  g_free(clustering);
}
