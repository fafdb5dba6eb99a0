#include "cluster/cp-comparing.h"
#include "cluster/cp-groups.h"
#include "counterpart-private.h"
#include "cp-error.h"

#include <glib/gi18n-lib.h>
#include <math.h>

struct CounterpartRanking {
  CpHits *inner;
};

struct CounterpartClustering {
  CpClustering *inner;
  guint n_graphs;
  guint *member_of_graph; /* CP_NONE for a misfit */
};

static gboolean
check_options(const CpOptions *options, GError **error)
{
  if (!options->on_edges && options->verdicts->len == 0 && !options->vertex_matrix &&
      !options->edge_matrix)
    return TRUE;
  g_set_error(error, CP_ERROR, CP_ERROR_OPTIONS,
              _("Many graphs are compared by their vertices, without pins, forbidden pairs or "
                "outside similarities"));
  return FALSE;
}

static const char *
find_misfit(const CpComparingReport *report, guint graph)
{
  for (guint i = 0; i < report->misfits->len; i++)
    if (g_array_index(report->misfits, CpMisfit, i).graph == graph)
      return g_array_index(report->misfits, CpMisfit, i).reason;
  return NULL;
}

CounterpartRanking *
counterpart_search(CounterpartSolver *solver, const CounterpartGraph *query,
                   const CounterpartCollection *collection, const CounterpartOptions *options,
                   CounterpartProgress progress, gpointer data, GCancellable *cancellable,
                   GError **error)
{
  g_return_val_if_fail(solver && query && collection, NULL);

  const CpOptions *chosen = options_or_defaults(options, solver);
  if (!check_options(chosen, error))
    return NULL;

  CounterpartRanking ranking = {cp_find_alike(solver->inner, query->inner, collection->inner,
                                              chosen, progress, data, cancellable, error)};
  return ranking.inner ? g_memdup2(&ranking, sizeof ranking) : NULL;
}

void
counterpart_ranking_free(CounterpartRanking *ranking)
{
  if (ranking)
    cp_hits_free(ranking->inner);
  g_free(ranking);
}

guint
counterpart_ranking_get_hit(const CounterpartRanking *ranking, guint index, double *similarity,
                            guint *edges_conserved)
{
  const GArray *hits = ranking->inner->hits;
  CpHit hit = index < hits->len ? g_array_index(hits, CpHit, index) : (CpHit){CP_NONE, NAN};

  if (similarity)
    *similarity = hit.similarity;
  if (edges_conserved)
    *edges_conserved = hit.edges_conserved;
  return hit.graph;
}

const char *
counterpart_ranking_get_misfit(const CounterpartRanking *ranking, guint graph)
{
  return find_misfit(&ranking->inner->report, graph);
}

const char *
counterpart_ranking_get_note(const CounterpartRanking *ranking, guint index)
{
  return item_or_null(ranking->inner->report.notes, index);
}

CounterpartClustering *
counterpart_cluster(CounterpartSolver *solver, const CounterpartCollection *collection,
                    const CounterpartOptions *options, CounterpartProgress progress, gpointer data,
                    GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail(solver && collection, NULL);

  const CpOptions *chosen = options_or_defaults(options, solver);
  if (!check_options(chosen, error))
    return NULL;

  CounterpartClustering clustering = {
      cp_cluster(solver->inner, collection->inner, chosen, progress, data, cancellable, error),
      collection->inner->len};
  if (!clustering.inner)
    return NULL;

  clustering.member_of_graph = g_new(guint, clustering.n_graphs);
  for (guint k = 0; k < clustering.n_graphs; k++)
    clustering.member_of_graph[k] = CP_NONE;
  for (guint i = 0; i < clustering.inner->n_members; i++)
    clustering.member_of_graph[clustering.inner->members[i]] = i;
  return g_memdup2(&clustering, sizeof clustering);
}

void
counterpart_clustering_free(CounterpartClustering *clustering)
{
  if (!clustering)
    return;
  cp_clustering_free(clustering->inner);
  g_free(clustering->member_of_graph);
  g_free(clustering);
}

const char *
counterpart_clustering_get_misfit(const CounterpartClustering *clustering, guint graph)
{
  return find_misfit(&clustering->inner->report, graph);
}

const char *
counterpart_clustering_get_note(const CounterpartClustering *clustering, guint index)
{
  return item_or_null(clustering->inner->report.notes, index);
}

double
counterpart_clustering_get_similarity(const CounterpartClustering *clustering, guint graph,
                                      guint other)
{
  g_return_val_if_fail(graph < clustering->n_graphs && other < clustering->n_graphs, NAN);

  guint i = clustering->member_of_graph[graph];
  guint j = clustering->member_of_graph[other];
  return i == CP_NONE || j == CP_NONE ? NAN : cp_matrix_get(clustering->inner->similarities, i, j);
}

static guint
hand_over(const CounterpartClustering *clustering, CpGroups *cut, guint *groups)
{
  guint n_groups = cut->n_groups;

  for (guint k = 0; k < clustering->n_graphs; k++) {
    guint member = clustering->member_of_graph[k];

    groups[k] = member == CP_NONE ? CP_NONE : cut->of_item[member];
  }
  cp_groups_free(cut);
  return n_groups;
}

guint
counterpart_clustering_cut(const CounterpartClustering *clustering, guint n_groups, guint *groups)
{
  const CpLinkage *tree = clustering->inner->linkage;

  return hand_over(clustering,
                   n_groups > 0 ? cp_groups_cut_at_count(tree, n_groups)
                                : cp_groups_cut_at_lifetime(tree),
                   groups);
}

guint
counterpart_clustering_cut_at_similarity(const CounterpartClustering *clustering, double similarity,
                                         guint *groups)
{
  return hand_over(clustering, cp_groups_cut_at_height(clustering->inner->linkage, 1 - similarity),
                   groups);
}
