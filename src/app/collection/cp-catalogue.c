#include "cp-catalogue-private.h"
#include "cp-layout.h"
#include "cp-signal.h"

G_DEFINE_FINAL_TYPE(CpCatalogue, cp_catalogue, G_TYPE_OBJECT)

static guint changed_signal;
static guint cut_changed_signal;
static guint pair_chosen_signal;

CpCatalogue *
cp_catalogue_new(const char *const *paths)
{
  CpCatalogue *self = g_object_new(CP_TYPE_CATALOGUE, NULL);

  self->paths = g_strdupv((char **)paths);
  return self;
}

static void
announce(CpCatalogue *self)
{
  if (!self->is_resetting)
    g_signal_emit(self, changed_signal, 0);
}

static void
drop_result(CpCatalogue *self, CpWork work)
{
  if (work == CP_WORK_READING) {
    g_clear_pointer(&self->shelf, cp_shelf_unref);
    g_hash_table_remove_all(self->layouts);
  } else if (work == CP_WORK_RANKING) {
    g_clear_pointer(&self->hits, cp_hits_free);
  } else {
    g_clear_pointer(&self->dendrogram, cp_dendrogram_unref);
    g_clear_pointer(&self->groups, cp_groups_free);
  }
}

/* Leaves some works idle and without results, and only then says so. */
static void
forget(CpCatalogue *self, CpWork first, CpWork last)
{
  self->is_resetting = TRUE;
  for (CpWork work = first; work <= last; work++) {
    drop_result(self, work);
    cp_task_reset(self->tasks[work]);
  }
  self->is_resetting = FALSE;
  announce(self);
}

CpTask *
cp_catalogue_get_task(CpCatalogue *self, CpWork work)
{
  return self->tasks[work];
}

CpCatalogueSettings
cp_catalogue_get_settings(CpCatalogue *self)
{
  return self->settings;
}

static const char *
find_query_path(CpCatalogue *self)
{
  guint index;

  if (self->shelf && g_ptr_array_find(self->shelf->collection->graphs, self->query, &index))
    return cp_shelf_get_entry(self->shelf, index)->path;
  return self->query_path;
}

void
cp_catalogue_set_settings(CpCatalogue *self, CpCatalogueSettings settings)
{
  gboolean reads_again = settings.ignore_directions != self->settings.ignore_directions;

  self->settings = settings;
  if (reads_again && find_query_path(self))
    cp_catalogue_read_query(self, find_query_path(self));
  forget(self, reads_again ? CP_WORK_READING : CP_WORK_RANKING, CP_WORK_GROUPING);
}

CpOptions *
cp_catalogue_dup_options(CpCatalogue *self, CpGraph *const pair[2])
{
  CpOptions *options = cp_options_new();

  options->method = self->settings.method;
  options->use_attributes = self->settings.use_attributes;
  options->device = self->settings.cpu_only ? CP_DEVICE_CPU : CP_DEVICE_AUTO;
  if (pair && options->use_attributes)
    cp_options_add_usual_attributes(options, pair[0], pair[1]);
  return options;
}

static void
clear_query(CpCatalogue *self)
{
  cp_job_cancel(&self->query_job);
  g_clear_pointer(&self->query, cp_graph_unref);
  g_clear_pointer(&self->query_name, g_free);
  g_clear_pointer(&self->query_path, g_free);
}

void
cp_catalogue_set_query(CpCatalogue *self, CpGraph *graph, const char *name)
{
  clear_query(self);
  self->query = cp_graph_ref(graph);
  self->query_name = g_strdup(name);
  forget(self, CP_WORK_RANKING, CP_WORK_RANKING);
}

static gboolean
has_graphs(CpCatalogue *self)
{
  return self->shelf && cp_shelf_count(self->shelf) > 0;
}

const char *
cp_catalogue_get_query_name(CpCatalogue *self)
{
  return !self->query && has_graphs(self) ? self->shelf->names->pdata[0] : self->query_name;
}

CpGraph *
cp_catalogue_get_query(CpCatalogue *self)
{
  return !self->query && has_graphs(self) ? cp_shelf_get_entry(self->shelf, 0)->graph : self->query;
}

CpShelf *
cp_catalogue_get_shelf(CpCatalogue *self)
{
  return self->shelf;
}

const CpHits *
cp_catalogue_get_hits(CpCatalogue *self)
{
  return self->hits;
}

CpDendrogram *
cp_catalogue_get_dendrogram(CpCatalogue *self)
{
  return self->dendrogram;
}

const CpGroups *
cp_catalogue_get_groups(CpCatalogue *self)
{
  return self->groups;
}

const CpComparingReport *
cp_catalogue_get_report(CpCatalogue *self, CpWork work)
{
  if (work == CP_WORK_RANKING && self->hits)
    return &self->hits->report;
  return work == CP_WORK_GROUPING && self->dendrogram ? &self->dendrogram->clustering->report
                                                      : NULL;
}

static void
set_cut(CpCatalogue *self, CpGroups *groups, gboolean is_automatic)
{
  g_clear_pointer(&self->groups, cp_groups_free);
  self->groups = groups;
  self->is_cut_automatically = is_automatic;
  g_signal_emit(self, cut_changed_signal, 0);
}

void
cp_catalogue_cut_at_height(CpCatalogue *self, double height)
{
  set_cut(self, cp_groups_cut_at_height(self->dendrogram->clustering->linkage, height), FALSE);
}

void
cp_catalogue_cut_at_count(CpCatalogue *self, guint n_groups)
{
  const CpLinkage *linkage = self->dendrogram->clustering->linkage;
  guint k = MIN(linkage->n_items - MIN(n_groups, linkage->n_items), linkage->n_merges);

  while (n_groups > self->groups->n_groups && k > 0 && k < linkage->n_merges &&
         linkage->merges[k].link.weight == linkage->merges[k - 1].link.weight)
    k--;
  set_cut(self, cp_groups_cut_at_count(linkage, linkage->n_items - k), FALSE);
}

void
cp_catalogue_cut_automatically(CpCatalogue *self)
{
  set_cut(self, cp_groups_cut_at_lifetime(self->dendrogram->clustering->linkage), TRUE);
}

gboolean
cp_catalogue_is_cut_automatically(CpCatalogue *self)
{
  return self->is_cut_automatically;
}

void
cp_catalogue_choose_pair(CpCatalogue *self, CpGraph *a, CpGraph *b)
{
  g_signal_emit(self, pair_chosen_signal, 0, (CpGraph *[]){a, b});
}

GHashTable *
cp_catalogue_get_layouts(CpCatalogue *self)
{
  return self->layouts;
}

static void
cp_catalogue_finalize(GObject *object)
{
  CpCatalogue *self = CP_CATALOGUE(object);

  for (CpWork work = 0; work < CP_N_WORKS; work++) {
    g_object_unref(self->tasks[work]);
    drop_result(self, work);
  }
  clear_query(self);
  g_hash_table_unref(self->layouts);
  g_strfreev(self->paths);
  G_OBJECT_CLASS(cp_catalogue_parent_class)->finalize(object);
}

static void
cp_catalogue_class_init(CpCatalogueClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = cp_catalogue_finalize;
  changed_signal = cp_signal_new("changed", klass);
  cut_changed_signal = cp_signal_new("cut-changed", klass);
  pair_chosen_signal = cp_signal_new_with_pointer("pair-chosen", klass);
  cp_signal_new_with_pointer("query-failed", klass);
}

static void
cp_catalogue_init(CpCatalogue *self)
{
  self->settings.use_attributes = TRUE;
  self->layouts = g_hash_table_new_full(NULL, NULL, (GDestroyNotify)cp_graph_unref,
                                        (GDestroyNotify)cp_layout_unref);
  for (CpWork work = 0; work < CP_N_WORKS; work++) {
    self->tasks[work] = g_object_new(CP_TYPE_TASK, NULL);
    cp_signal_follow(self->tasks[work], "changed", announce, self);
  }
}
