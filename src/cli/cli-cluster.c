#include "cli-collection.h"
#include "cluster/cp-groups.h"
#include "cp-csv.h"
#include "cp-export-collection.h"
#include "cp-export.h"
#include "cp-json-writer.h"
#include "cp-words.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct {
  CliCollectionJob job;
  guint n_groups;          /* asked for, or 0 */
  double least_similarity; /* asked for, or NAN */
  char *matrix_path;
  char *tree_path;
  CpCollection *collection;
  CpClustering *clustering;
  CpGroups *groups;
} Cluster;

static void
cluster_clear(Cluster *cluster)
{
  cli_collection_job_clear(&cluster->job);
  g_free(cluster->matrix_path);
  g_free(cluster->tree_path);
  g_clear_pointer(&cluster->collection, cp_collection_free);
  g_clear_pointer(&cluster->clustering, cp_clustering_free);
  g_clear_pointer(&cluster->groups, cp_groups_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cluster, cluster_clear)

static gboolean
parse_arguments(Cluster *cluster, int argc, char **argv, GError **error)
{
  g_autofree char *groups = NULL;
  g_autofree char *least = NULL;
  const GOptionEntry entries[] = {
      CLI_VALUE("groups", &groups, N_("Cut into K groups, not at the longest lifetime"), "K"),
      CLI_VALUE("min-similarity", &least, N_("Instead, link all pairs at least this similar"), "S"),
      CLI_VALUE("matrix", &cluster->matrix_path, N_("Write the similarities as .csv or .npy"),
                N_("FILE")),
      CLI_VALUE("tree", &cluster->tree_path, N_("Write the merges as .csv or .nwk (Newick)"),
                N_("FILE")),
      {0},
  };
  g_autoptr(GOptionContext) context = cli_context_new(
      _("FILE..."), _("Matches all pairs of graphs, and groups them by single linkage."), entries);

  return cli_collection_job_parse(&cluster->job, context, argc, argv, 0, error) &&
         cli_parse_count("groups", groups, 1, &cluster->n_groups, error) &&
         cli_parse_similarity(least, &cluster->least_similarity, error) &&
         (!groups || !least ||
          cli_refuse_usage(error, _("--%s and --%s contradict each other"), "groups",
                           "min-similarity"));
}

/* Stops at the first graph beyond the limit, which cp_cluster() then refuses. */
static void
read_collection(Cluster *cluster)
{
  CliCollectionJob *job = &cluster->job;
  g_autoptr(CpCollectionReader) reader = cp_collection_reader_new(
      (const char *const *)job->paths->pdata, &job->read_options, (CpShard){0, 1}, NULL);
  CpCollection *collection = cluster->collection = cp_collection_new();

  while (cp_collection_reader_advance(reader, collection) &&
         collection->graphs->len <= CP_MAX_CLUSTERED)
    cli_progress_show(&job->progress, cp_collection_reader_get_share(reader), _("Graphs read: %u"),
                      collection->graphs->len);
}

/* Before the matching, which may take a while. */
static gboolean
check_output(const Cluster *cluster, const char *path, const char *other, GError **error)
{
  const CliCollectionJob *job = &cluster->job;

  if (!path)
    return TRUE;

  gboolean is_taken = cli_is_same_file(path, other) || cli_is_same_file(path, job->files_from) ||
                      cli_is_same_file(path, job->read_options.vertex_table);
  for (guint i = 0; i < job->paths->len; i++)
    is_taken |= cli_is_same_file(path, job->paths->pdata[i]);
  for (guint i = 0; i < cluster->collection->entries->len; i++)
    is_taken |= cli_is_same_file(path, ((CpEntry *)cluster->collection->entries->pdata[i])->path);
  /* A table that could not be read may be an earlier result; anything else is the user's. */
  for (guint i = 0; i < cluster->collection->skipped->len && !cp_has_extension(path, "csv"); i++)
    is_taken |= cli_is_same_file(path, ((CpSkipped *)cluster->collection->skipped->pdata[i])->name);
  if (is_taken)
    return cli_refuse_usage(error, _("Writing %s would replace another file of this command"),
                            path);
  return cp_export_check_path(path, error);
}

static void
show_progress(gsize done, gsize total, gpointer progress)
{
  cli_progress_show(progress, (double)done / (double)MAX(total, 1), _("Pairs matched: %zu of %zu"),
                    done, total);
}

static CpGroups *
cut(Cluster *cluster)
{
  const CpLinkage *linkage = cluster->clustering->linkage;

  if (!isnan(cluster->least_similarity))
    return cp_groups_cut_at_height(linkage, 1 - cluster->least_similarity);
  if (cluster->n_groups == 0)
    return cp_groups_cut_at_lifetime(linkage);

  CpGroups *groups = cp_groups_cut_at_count(linkage, cluster->n_groups);
  if (groups->n_groups != cluster->n_groups)
    g_ptr_array_add(
        cluster->job.notes,
        g_strdup(cluster->n_groups > linkage->n_items
                     ? _("There are fewer groups than asked for, because there are fewer graphs.")
                 : groups->n_groups < cluster->n_groups
                     ? _("There are fewer groups than asked for, because equal similarities allow "
                         "no such cut.")
                     : _("There are more groups than asked for, because some graphs cannot be "
                         "compared.")));
  return groups;
}

static const CpEntry *
entry_of(const Cluster *cluster, guint member)
{
  return cluster->collection->entries->pdata[cluster->clustering->members[member]];
}

static gboolean
write_files(const Cluster *cluster, GError **error)
{
  const CpClustering *clustering = cluster->clustering;
  g_autofree const char **names = g_new(const char *, clustering->n_members);

  for (guint i = 0; i < clustering->n_members; i++)
    names[i] = entry_of(cluster, i)->name;
  return (!cluster->matrix_path ||
          cp_export_similarities(clustering, names, cluster->matrix_path, NULL, error)) &&
         (!cluster->tree_path || cp_export_tree(clustering, names, cluster->tree_path, error));
}

static void
append_csv(const Cluster *cluster, GString *csv)
{
  g_string_append(csv, "file,cluster,name\n");
  for (guint i = 0; i < cluster->clustering->n_members; i++) {
    const CpEntry *entry = entry_of(cluster, i);

    cp_csv_append_text(csv, entry->name);
    g_string_append_printf(csv, ",%u,", cluster->groups->of_item[i] + 1);
    cp_csv_append_text(csv, entry->import->title ? entry->import->title : "");
    g_string_append_c(csv, '\n');
  }
}

static void
start_json(const Cluster *cluster, GString *json)
{
  const CpGroups *groups = cluster->groups;

  cp_json_open(json, NULL, '{');
  cp_json_open(json, "clusters", '[');
  for (guint group = 0; group < groups->n_groups; group++) {
    cp_json_open(json, NULL, '[');
    for (guint i = group; i < cluster->clustering->n_members; i++)
      if (groups->of_item[i] == group)
        cp_json_add_text(json, NULL, entry_of(cluster, i)->name);
    cp_json_close(json, ']');
  }
  cp_json_close(json, ']');
  cp_json_add_number(json, "lifetime", groups->lifetime);
  cp_json_add_number(json, "cut", groups->height);
  cp_json_add_number(json, "tree_weight", cluster->clustering->linkage->weight);
}

static void
start_summary(const Cluster *cluster, GString *text)
{
  const CpGroups *groups = cluster->groups;
  g_autofree guint *sizes = g_new0(guint, groups->n_groups);
  guint largest = 0;
  guint n_alone = 0;

  for (guint i = 0; i < cluster->clustering->n_members; i++)
    sizes[groups->of_item[i]]++;
  for (guint group = 0; group < groups->n_groups; group++) {
    largest = MAX(largest, sizes[group]);
    n_alone += sizes[group] == 1;
  }
  cli_append_line(text, _("Graphs: %u compared, %u skipped"), cluster->job.n_compared,
                  cluster->job.left_out->skipped->len);
  cli_append_line(text, _("Groups: %u; graphs in the largest: %u, on their own: %u"),
                  groups->n_groups, largest, n_alone);
  cli_append_line(text, _("Cut: at similarity %.4f, with a lifetime of %.4f"), 1 - groups->height,
                  groups->lifetime);
}

gboolean
cli_cluster(int argc, char **argv, GError **error)
{
  g_auto(Cluster) cluster = {cli_collection_job_new(), .least_similarity = NAN};
  CliCollectionJob *job = &cluster.job;
  g_autoptr(GString) result = g_string_new(NULL);
  g_autoptr(GString) summary = g_string_new(NULL);

  if (!parse_arguments(&cluster, argc, argv, error))
    return FALSE;
  read_collection(&cluster);
  if (cluster.collection->graphs->len == 0) {
    cli_collection_job_account(job, cluster.collection, NULL);
    return cli_collection_job_fail_empty(job, error);
  }
  if (!check_output(&cluster, cluster.matrix_path, cluster.tree_path, error) ||
      !check_output(&cluster, cluster.tree_path, NULL, error))
    return FALSE;

  g_autoptr(GTimer) timer = g_timer_new();
  cluster.clustering = cp_cluster(job->solver, cluster.collection->graphs, job->options,
                                  show_progress, &job->progress, NULL, error);
  if (!cluster.clustering)
    return FALSE;
  job->matching_seconds = g_timer_elapsed(timer, NULL);
  cli_collection_job_account(job, cluster.collection, &cluster.clustering->report);
  cluster.groups = cut(&cluster);

  if (job->as_json)
    start_json(&cluster, result);
  else
    append_csv(&cluster, result);
  start_summary(&cluster, summary);

  gboolean written = write_files(&cluster, error);
  return cli_collection_job_finish(job, result, summary, written ? error : NULL) && written;
}
