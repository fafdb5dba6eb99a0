/* What a catalogue does off the main thread. */
#include "cp-catalogue-private.h"

typedef struct {
  GStrv paths;
  CpReadOptions options;
  CpShelf *shelf;
  CpGraph *query;
} Reading;

typedef struct {
  CpShelf *shelf;
  CpOptions *options;
  CpGraph *query; /* NULL for all pairs */
  CpHits *hits;
  CpDendrogram *dendrogram;
} Comparing;

static Reading *
reading_new(CpCatalogue *self, const char *const *paths)
{
  Reading job = {g_strdupv((char **)paths)};

  if (self->settings.ignore_directions)
    job.options.direction = CP_DIRECTION_UNDIRECTED;
  return g_memdup2(&job, sizeof job);
}

static void
reading_free(gpointer data)
{
  Reading *job = data;

  g_strfreev(job->paths);
  g_clear_pointer(&job->shelf, cp_shelf_unref);
  g_clear_pointer(&job->query, cp_graph_unref);
  g_free(job);
}

static void
report_graphs(guint n_graphs, double share, gpointer meter)
{
  cp_meter_report(meter, (CpProgress){n_graphs, 0, share});
}

static void
read_shelf(gpointer data, CpMeter *meter, GCancellable *cancellable, GError **error)
{
  Reading *job = data;
  CpCollection *collection = cp_collection_read((const char *const *)job->paths, &job->options,
                                                report_graphs, meter, cancellable, error);

  if (collection)
    job->shelf = cp_shelf_new(collection);
}

static void
take_shelf(gpointer owner, gpointer data)
{
  CP_CATALOGUE(owner)->shelf = g_steal_pointer(&((Reading *)data)->shelf);
}

static void
read_query(gpointer data, GCancellable *cancellable, GError **error)
{
  Reading *job = data;

  job->query = cp_read_graph(job->paths[0], &job->options, NULL, cancellable, error);
}

static void
on_query_read(gpointer owner, gpointer data, const GError *error)
{
  CpCatalogue *self = owner;
  Reading *job = data;

  if (error) {
    g_signal_emit_by_name(self, "changed");
    g_signal_emit_by_name(self, "query-failed", error);
  } else {
    cp_catalogue_set_query(self, job->query, job->query->name);
    self->query_path = g_strdup(job->paths[0]);
  }
}

void
cp_catalogue_read_query(CpCatalogue *self, const char *path)
{
  static const CpJobKind kind = {read_query, on_query_read, reading_free};

  cp_job_start(&kind, &self->query_job, self, reading_new(self, (const char *[]){path, NULL}));
}

static void
report_pairs(gsize done, gsize total, gpointer meter)
{
  cp_meter_report(meter,
                  (CpProgress){(guint)done, (guint)total, (double)done / (double)MAX(total, 1)});
}

/* With a solver of its own, since a paused run holds the one that windows share. */
static void
compare(gpointer data, CpMeter *meter, GCancellable *cancellable, GError **error)
{
  Comparing *job = data;
  g_autoptr(CpSolver) solver = cp_solver_new();
  const GPtrArray *graphs = job->shelf->collection->graphs;
  CpClustering *clustering = NULL;

  if (job->query)
    job->hits = cp_find_alike(solver, job->query, graphs, job->options, report_pairs, meter,
                              cancellable, error);
  else
    clustering = cp_cluster(solver, graphs, job->options, report_pairs, meter, cancellable, error);
  if (clustering)
    job->dendrogram = cp_dendrogram_new(clustering, job->shelf->names);
}

static void
take_comparison(gpointer owner, gpointer data)
{
  CpCatalogue *self = owner;
  Comparing *job = data;

  if (job->query) {
    self->hits = g_steal_pointer(&job->hits);
  } else {
    self->dendrogram = g_steal_pointer(&job->dendrogram);
    cp_catalogue_cut_automatically(self);
  }
}

static void
comparing_free(gpointer data)
{
  Comparing *job = data;

  cp_shelf_unref(job->shelf);
  cp_options_free(job->options);
  g_clear_pointer(&job->query, cp_graph_unref);
  g_clear_pointer(&job->hits, cp_hits_free);
  g_clear_pointer(&job->dendrogram, cp_dendrogram_unref);
  g_free(job);
}

static void
start_comparing(CpCatalogue *self, CpWork work)
{
  static const CpTaskKind kind = {compare, take_comparison, comparing_free};
  Comparing job = {cp_shelf_ref(self->shelf), cp_catalogue_dup_options(self, NULL),
                   work == CP_WORK_RANKING ? cp_graph_ref(cp_catalogue_get_query(self)) : NULL};

  cp_task_start(self->tasks[work], &kind, self, g_memdup2(&job, sizeof job));
}

CpWork
cp_catalogue_pursue(CpCatalogue *self, CpWork work)
{
  static const CpTaskKind reading = {read_shelf, take_shelf, reading_free};

  if (cp_task_get_state(self->tasks[CP_WORK_READING]) == CP_TASK_IDLE)
    cp_task_start(self->tasks[CP_WORK_READING], &reading, self,
                  reading_new(self, (const char *const *)self->paths));
  if (!self->shelf || cp_shelf_count(self->shelf) == 0)
    return CP_WORK_READING;
  if (cp_task_get_state(self->tasks[work]) == CP_TASK_IDLE &&
      !(work == CP_WORK_RANKING && self->query_job))
    start_comparing(self, work);
  return work;
}
