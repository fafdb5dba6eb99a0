/* The collection is read and matched a part at a time, and only its ranking is kept. */
#include "cli-collection.h"
#include "cp-csv.h"
#include "cp-json-writer.h"

#include <glib/gi18n.h>

#define PART_GRAPHS 16384
#define PART_ITEMS 4000000 /* vertices and edges */

typedef struct {
  char *file;
  char *title;
  double similarity;
  guint edges_conserved;
  guint n_vertices;
  guint n_edges;
} Row;

typedef struct {
  CliCollectionJob job;
  guint top;
  double least_similarity;
  CpShard shard;
  CpGraph *query;
  GArray *rows;
  double shares[2]; /* of the collection, before and after the part under way */
} Search;

static void
row_clear(gpointer row)
{
  g_free(((Row *)row)->file);
  g_free(((Row *)row)->title);
}

static void
search_clear(Search *search)
{
  cli_collection_job_clear(&search->job);
  g_clear_pointer(&search->query, cp_graph_unref);
  g_array_unref(search->rows);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

static gboolean
parse_shard(const char *text, CpShard *shard, GError **error)
{
  g_auto(GStrv) parts = g_strsplit(text ? text : "1/1", "/", 2);
  guint number = 0;

  if (g_strv_length(parts) != 2 || !cli_parse_count("", parts[0], 1, &number, NULL) ||
      !cli_parse_count("", parts[1], number, &shard->count, NULL))
    return cli_refuse_usage(error, _("--shard takes I/N with I from 1 to N, such as 2/8, not “%s”"),
                            text);
  shard->index = number - 1;
  return TRUE;
}

static gboolean
parse_arguments(Search *search, int argc, char **argv, GError **error)
{
  g_autofree char *top = NULL;
  g_autofree char *least = NULL;
  g_autofree char *shard = NULL;
  const GOptionEntry entries[] = {
      CLI_VALUE("top", &top, N_("List only the best K"), "K"),
      CLI_VALUE("min-similarity", &least, N_("List only graphs at least this similar"), "S"),
      CLI_VALUE("shard", &shard, N_("Search share I of N; only the first prints the header"),
                "I/N"),
      {0},
  };
  g_autoptr(GOptionContext) context = cli_context_new(
      _("QUERY FILE..."), _("Ranks many graphs by their similarity to one, best first."), entries);

  return cli_collection_job_parse(&search->job, context, argc, argv, 1, error) &&
         cli_parse_count("top", top, 1, &search->top, error) &&
         cli_parse_similarity(least, &search->least_similarity, error) &&
         parse_shard(shard, &search->shard, error);
}

static void
show_progress(gsize done, gsize total, gpointer data)
{
  Search *search = data;
  double part = (double)done / (double)MAX(total, 1);

  cli_progress_show(&search->job.progress,
                    search->shares[0] + part * (search->shares[1] - search->shares[0]),
                    _("Graphs compared: %zu"), search->job.n_compared + done);
}

/* FALSE if it is the last. */
static gboolean
read_part(Search *search, CpCollectionReader *reader, CpCollection *part)
{
  gboolean has_more = TRUE;
  gsize n_items = 0;

  search->shares[0] = search->shares[1];
  for (guint i = 0; has_more && i < PART_GRAPHS && n_items < PART_ITEMS;) {
    show_progress(0, 1, search);
    has_more = cp_collection_reader_advance(reader, part);
    for (; i < part->graphs->len; i++) {
      const CpGraph *graph = part->graphs->pdata[i];

      n_items += graph->n_vertices + graph->n_edges;
    }
  }
  search->shares[1] = cp_collection_reader_get_share(reader);
  return has_more;
}

static int
compare_rows(gconstpointer first, gconstpointer second)
{
  double x = ((const Row *)first)->similarity;
  double y = ((const Row *)second)->similarity;

  return (x < y) - (x > y);
}

static gboolean
rank_part(Search *search, CpCollection *part, GError **error)
{
  CliCollectionJob *job = &search->job;
  g_autoptr(GTimer) timer = g_timer_new();
  g_autoptr(CpHits) found = cp_find_alike(job->solver, search->query, part->graphs, job->options,
                                          show_progress, search, NULL, error);

  if (!found)
    return FALSE;
  job->matching_seconds += g_timer_elapsed(timer, NULL);
  cli_collection_job_account(job, part, &found->report);
  for (guint i = 0; i < MIN(found->hits->len, search->top); i++) {
    CpHit hit = g_array_index(found->hits, CpHit, i);
    const CpEntry *entry = part->entries->pdata[hit.graph];

    if (hit.similarity >= search->least_similarity)
      g_array_append_vals(search->rows,
                          &(Row){g_strdup(entry->name), g_strdup(entry->import->title),
                                 hit.similarity, hit.edges_conserved, entry->graph->n_vertices,
                                 entry->graph->n_edges},
                          1);
  }
  return TRUE;
}

static gboolean
rank_all(Search *search, GError **error)
{
  g_autoptr(CpCollectionReader) reader =
      cp_collection_reader_new((const char *const *)search->job.paths->pdata + 1,
                               &search->job.read_options, search->shard, NULL);

  for (gboolean has_more = TRUE; has_more;) {
    g_autoptr(CpCollection) part = cp_collection_new();

    has_more = read_part(search, reader, part);
    if (!rank_part(search, part, error))
      return FALSE;
  }
  g_array_sort(search->rows, compare_rows); /* stable */
  g_array_set_size(search->rows, MIN(search->rows->len, search->top));
  return TRUE;
}

static void
append_csv(const Search *search, GString *csv)
{
  if (search->shard.index == 0)
    g_string_append(csv, "file,similarity,edges_conserved,vertices,edges,name\n");
  for (guint i = 0; i < search->rows->len; i++) {
    const Row *row = &g_array_index(search->rows, Row, i);

    cp_csv_append_text(csv, row->file);
    cp_csv_append_next_number(csv, "%.9f", row->similarity);
    g_string_append_printf(csv, ",%u,%u,%u,", row->edges_conserved, row->n_vertices, row->n_edges);
    cp_csv_append_text(csv, row->title ? row->title : "");
    g_string_append_c(csv, '\n');
  }
}

static void
start_json(const Search *search, GString *json)
{
  g_autofree char *query = g_filename_display_name(search->job.paths->pdata[0]);

  cp_json_open(json, NULL, '{');
  cp_json_add_text(json, "query", query);
  cp_json_open(json, "results", '[');
  for (guint i = 0; i < search->rows->len; i++) {
    const Row *row = &g_array_index(search->rows, Row, i);

    cp_json_open(json, NULL, '{');
    cp_json_add_text(json, "file", row->file);
    cp_json_add_number(json, "similarity", row->similarity);
    cp_json_add_number(json, "edges_conserved", row->edges_conserved);
    cp_json_add_number(json, "vertices", row->n_vertices);
    cp_json_add_number(json, "edges", row->n_edges);
    cp_json_add_text(json, "name", row->title);
    cp_json_close(json, '}');
  }
  cp_json_close(json, ']');
}

gboolean
cli_search(int argc, char **argv, GError **error)
{
  g_auto(Search) search = {cli_collection_job_new(), .top = G_MAXUINT,
                           .rows = g_array_new(FALSE, FALSE, sizeof(Row))};
  CliCollectionJob *job = &search.job;
  g_autoptr(CpImport) import = NULL;
  g_autoptr(GString) result = g_string_new(NULL);
  g_autoptr(GString) summary = g_string_new(NULL);

  g_array_set_clear_func(search.rows, row_clear);
  if (!parse_arguments(&search, argc, argv, error))
    return FALSE;
  search.query = cp_read_graph(job->paths->pdata[0], &job->read_options, &import, NULL, error);
  if (!search.query || !rank_all(&search, error))
    return FALSE;
  /* One shard of many may well be left with nothing. */
  if (job->n_compared == 0 && search.shard.count == 1)
    return cli_collection_job_fail_empty(job, error);

  if (job->as_json)
    start_json(&search, result);
  else
    append_csv(&search, result);
  cli_append_import(summary, _("Query"), search.query, import, job->read_options.direction);
  cli_append_line(summary, _("Graphs: %u compared, %u listed, %u skipped"), job->n_compared,
                  search.rows->len, job->left_out->skipped->len);
  return cli_collection_job_finish(job, result, summary, error);
}
