#include "cp-catalogue-export.h"

#include "cp-export-collection.h"
#include "cp-export.h"

CpCatalogueExport *
cp_catalogue_export_new(CpCatalogue *catalogue, CpCatalogueExportKind kind, const char *path)
{
  if (!cp_catalogue_get_report(catalogue,
                               kind == CP_EXPORT_RANKING ? CP_WORK_RANKING : CP_WORK_GROUPING))
    return NULL;

  CpCatalogueExport job = {kind, g_strdup(path), cp_shelf_ref(cp_catalogue_get_shelf(catalogue))};
  if (kind == CP_EXPORT_RANKING) {
    job.hits = g_array_ref(cp_catalogue_get_hits(catalogue)->hits);
  } else {
    job.dendrogram = cp_dendrogram_ref(cp_catalogue_get_dendrogram(catalogue));
    job.group_of = g_memdup2(cp_catalogue_get_groups(catalogue)->of_item,
                             job.dendrogram->clustering->n_members * sizeof(guint));
  }
  return g_memdup2(&job, sizeof job);
}

static void
add_number(GPtrArray *cells, const char *format, double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  g_ptr_array_add(cells, g_strdup(g_ascii_formatd(text, sizeof text, format, number)));
}

static void
add_title(GPtrArray *cells, const CpEntry *entry)
{
  g_ptr_array_add(cells, g_strdup(entry->import->title ? entry->import->title : ""));
}

static void
write_ranking(const CpCatalogueExport *job, GError **error)
{
  g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);

  for (guint rank = 0; rank < job->hits->len; rank++) {
    const CpHit *hit = &g_array_index(job->hits, CpHit, rank);
    const CpEntry *entry = cp_shelf_get_entry(job->shelf, hit->graph);

    g_ptr_array_add(cells, g_strdup(entry->name));
    add_number(cells, "%.9f", hit->similarity);
    add_number(cells, "%.0f", hit->edges_conserved);
    add_number(cells, "%.0f", entry->graph->n_vertices);
    add_number(cells, "%.0f", entry->graph->n_edges);
    add_title(cells, entry);
  }
  cp_export_table("file,similarity,edges_conserved,vertices,edges,name", cells, job->path, error);
}

static void
write_groups(const CpCatalogueExport *job, GError **error)
{
  const CpClustering *clustering = job->dendrogram->clustering;
  g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);

  for (guint i = 0; i < clustering->n_members; i++) {
    const CpEntry *entry = cp_shelf_get_entry(job->shelf, clustering->members[i]);

    g_ptr_array_add(cells, g_strdup(entry->name));
    add_number(cells, "%.0f", job->group_of[i] + 1);
    add_title(cells, entry);
  }
  cp_export_table("file,cluster,name", cells, job->path, error);
}

static void
write_clustering(const CpCatalogueExport *job, GCancellable *cancellable, GError **error)
{
  const CpClustering *clustering = job->dendrogram->clustering;
  g_autofree const char **names = g_new(const char *, clustering->n_members);

  for (guint i = 0; i < clustering->n_members; i++)
    names[i] = cp_shelf_get_entry(job->shelf, clustering->members[i])->name;
  if (job->kind == CP_EXPORT_TREE)
    cp_export_tree(clustering, names, job->path, error);
  else
    cp_export_similarities(clustering, names, job->path, cancellable, error);
}

void
cp_catalogue_export_write(gpointer export, GCancellable *cancellable, GError **error)
{
  const CpCatalogueExport *job = export;

  if (job->kind == CP_EXPORT_RANKING)
    write_ranking(job, error);
  else if (job->kind == CP_EXPORT_GROUPS)
    write_groups(job, error);
  else
    write_clustering(job, cancellable, error);
}

void
cp_catalogue_export_free(gpointer export)
{
  CpCatalogueExport *job = export;

  g_free(job->path);
  cp_shelf_unref(job->shelf);
  g_clear_pointer(&job->hits, g_array_unref);
  g_clear_pointer(&job->dendrogram, cp_dendrogram_unref);
  g_free(job->group_of);
  g_free(job);
}
