#include "cli-collection.h"

#include "cp-error.h"
#include "cp-json-writer.h"

#include <glib/gi18n.h>
#include <stdio.h>

#define MOST_NAMES_SHOWN 8
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static GPtrArray *
texts_new(void)
{
  return g_ptr_array_new_null_terminated(1, g_free, TRUE);
}

CliCollectionJob
cli_collection_job_new(void)
{
  return (CliCollectionJob){
      .options = cp_options_new(),
      .paths = texts_new(),
      .solver = cp_solver_new(),
      .timer = g_timer_new(),
      .left_out = cp_collection_new(),
      .vertex_attributes = texts_new(),
      .edge_attributes = texts_new(),
      .notes = texts_new(),
  };
}

void
cli_collection_job_clear(CliCollectionJob *job)
{
  cli_progress_erase(&job->progress);
  g_free(job->files_from);
  cli_match_arguments_clear(&job->match_arguments);
  cli_read_arguments_clear(&job->read_arguments);
  cp_options_free(job->options);
  g_ptr_array_unref(job->paths);
  cp_solver_free(job->solver);
  g_timer_destroy(job->timer);
  cp_collection_free(job->left_out);
  g_ptr_array_unref(job->vertex_attributes);
  g_ptr_array_unref(job->edge_attributes);
  g_ptr_array_unref(job->notes);
  g_free(job->device);
}

/* One name a line, or ended by NULs as from find -print0. Blanks around a name go, unless a file
 * has them. */
static gboolean
add_listed_paths(CliCollectionJob *job, GError **error)
{
  g_autofree char *text = NULL;
  gsize length;

  if (!g_file_get_contents(g_str_equal(job->files_from, "-") ? "/dev/stdin" : job->files_from,
                           &text, &length, error))
    return FALSE;
  if (strlen(text) == length)
    g_strdelimit(text, "\r\n", '\0');
  for (const char *line =
           text + (g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
       line < text + length; line += strlen(line) + 1) {
    g_autofree char *name = g_strdup(line);

    if (g_file_test(name, G_FILE_TEST_EXISTS) || *g_strstrip(name))
      g_ptr_array_add(job->paths, g_steal_pointer(&name));
  }
  return TRUE;
}

gboolean
cli_collection_job_parse(CliCollectionJob *job, GOptionContext *context, int argc, char **argv,
                         guint n_leading, GError **error)
{
  const GOptionEntry entries[] = {
      CLI_FLAG("json", &job->as_json, N_("Print one JSON object instead of CSV")),
      CLI_FLAG("quiet", &job->quiet, N_("Print no summary and no progress")),
      CLI_VALUE("files-from", &job->files_from,
                N_("Also take the files named in this one; - is standard input"), N_("FILE")),
      {0},
  };

  g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
  g_option_context_set_description(
      context, _("A FILE may be a folder, or hold many graphs, as an SDF file does. FILE#N is its "
                 "graph number N."));
  cli_match_arguments_register(&job->match_arguments, context);
  cli_read_arguments_register(&job->read_arguments, context, NULL);

  int n_operands = cli_parse_any(context, argc, argv, error);
  if (n_operands < 0 || !cli_match_arguments_apply(&job->match_arguments, job->options, error) ||
      !cli_read_arguments_apply(&job->read_arguments, &job->read_options, error))
    return FALSE;
  if (job->options->on_edges)
    return cli_refuse_usage(
        error, _("The similarity comes from pairs of vertices, so --on edges does not apply"));
  if (n_operands < (int)n_leading + !job->files_from)
    return cli_refuse_usage(error, "%s",
                            n_leading > 0
                                ? _("This command takes a query, and files or folders to search")
                                : _("This command takes files or folders of graphs"));
  for (int i = 1; i <= n_operands; i++)
    g_ptr_array_add(job->paths, g_strdup(argv[i]));
  job->progress = cli_progress_start(job->quiet);
  return !job->files_from || add_listed_paths(job, error);
}

gboolean
cli_parse_similarity(const char *text, double *similarity, GError **error)
{
  return !text || (cli_parse_amount("", text, similarity, NULL) && *similarity <= 1) ||
         cli_refuse_usage(error, _("--%s takes a number from 0 to 1, not “%s”"), "min-similarity",
                          text);
}

static void
add_new_texts(GPtrArray *texts, const GPtrArray *more)
{
  for (guint i = 0; i < more->len; i++)
    if (!g_ptr_array_find_with_equal_func(texts, more->pdata[i], g_str_equal, NULL))
      g_ptr_array_add(texts, g_strdup(more->pdata[i]));
}

void
cli_collection_job_account(CliCollectionJob *job, CpCollection *collection,
                           const CpComparingReport *report)
{
  CpEntry **entries = (CpEntry **)collection->entries->pdata;

  cp_collection_take_left_out(job->left_out, collection);
  if (!report)
    return;
  for (guint i = 0; i < report->misfits->len; i++) {
    CpMisfit misfit = g_array_index(report->misfits, CpMisfit, i);

    cp_collection_skip(job->left_out, entries[misfit.graph]->name, misfit.reason);
  }
  for (guint i = 0; i < collection->entries->len; i++) {
    job->n_unstated += !entries[i]->import->direction_stated && !job->read_options.direction;
    job->n_with_notes += entries[i]->import->notes->len > 0;
  }
  job->n_compared += collection->entries->len - report->misfits->len;
  add_new_texts(job->vertex_attributes, report->vertex_attributes);
  add_new_texts(job->edge_attributes, report->edge_attributes);
  add_new_texts(job->notes, report->notes);
  g_free(job->device);
  job->device = g_strdup(report->device);
  job->device_seconds += report->device_seconds;
}

/* Skipped files are errors, which --quiet does not hide. */
static void
print_left_out(CliCollectionJob *job)
{
  const GPtrArray *passed_over = job->left_out->passed_over;
  g_autoptr(GString) text = g_string_new(NULL);
  g_autoptr(GString) names = g_string_new(NULL);

  for (guint i = 0; i < job->left_out->skipped->len; i++) {
    const CpSkipped *skipped = job->left_out->skipped->pdata[i];

    cli_append_line(text, _("Skipped %s: %s"), skipped->name, skipped->reason);
  }
  for (guint i = 0; i < MIN(passed_over->len, MOST_NAMES_SHOWN + 1); i++)
    g_string_append_printf(names, i > 0 ? ", %s" : "%s",
                           i < MOST_NAMES_SHOWN ? (char *)passed_over->pdata[i] : "…");
  if (passed_over->len > 0 && !job->quiet)
    cli_append_line(text,
                    ngettext("Passed over %u entry that is no graph: %s",
                             "Passed over %u entries that are no graphs: %s", passed_over->len),
                    passed_over->len, names->str);
  cli_progress_erase(&job->progress);
  fputs(text->str, stderr);
}

gboolean
cli_collection_job_fail_empty(CliCollectionJob *job, GError **error)
{
  print_left_out(job);
  g_set_error(error, CP_ERROR, CP_ERROR_FILE, _("There is no graph to compare"));
  return FALSE;
}

static void
note_reading(CliCollectionJob *job)
{
  if (job->n_unstated > 0)
    g_ptr_array_add(
        job->notes,
        g_strdup_printf(ngettext("%u file gives no direction, and was read as undirected.",
                                 "%u files give no direction, and were read as undirected.",
                                 job->n_unstated),
                        job->n_unstated));
  if (job->n_with_notes > 0)
    g_ptr_array_add(
        job->notes,
        g_strdup_printf(
            ngettext("In %u graph something was merged, skipped or assumed; info says what.",
                     "In %u graphs something was merged, skipped or assumed; info says what.",
                     job->n_with_notes),
            job->n_with_notes));
}

static void
add_json(const CliCollectionJob *job, double seconds, GString *json)
{
  cp_json_add_number(json, "graphs", job->n_compared);
  cp_json_open(json, "skipped", '[');
  for (guint i = 0; i < job->left_out->skipped->len; i++) {
    const CpSkipped *skipped = job->left_out->skipped->pdata[i];

    cp_json_open(json, NULL, '{');
    cp_json_add_text(json, "file", skipped->name);
    cp_json_add_text(json, "reason", skipped->reason);
    cp_json_close(json, '}');
  }
  cp_json_close(json, ']');
  cp_json_add_texts(json, "passed_over", job->left_out->passed_over);
  cp_json_add_texts(json, "vertex_attributes", job->vertex_attributes);
  cp_json_add_texts(json, "edge_attributes", job->edge_attributes);
  cp_json_add_texts(json, "notes", job->notes);
  cp_json_add_text(json, "device", job->device);
  cp_json_open(json, "seconds", '{');
  cp_json_add_number(json, "read", seconds - job->matching_seconds);
  cp_json_add_number(json, "device", job->device_seconds);
  cp_json_add_number(json, "match", job->matching_seconds - job->device_seconds);
  cp_json_add_number(json, "total", seconds);
  g_string_append(json, "}}\n");
}

static void
append_attributes(const GPtrArray *names, gboolean of_edges, GString *text)
{
  g_autofree char *list = g_strjoinv(", ", (char **)names->pdata);

  cli_append_line(text, of_edges ? _("Edge attributes used: %s") : _("Vertex attributes used: %s"),
                  *list ? list : C_("attributes", "none"));
}

static void
append_summary(const CliCollectionJob *job, double seconds, GString *text)
{
  append_attributes(job->vertex_attributes, FALSE, text);
  append_attributes(job->edge_attributes, TRUE, text);
  cli_append_line(text, _("Device: %s"), job->device);
  cli_append_line(text, _("Time: %.3f s reading, %.3f s starting the device, %.3f s matching"),
                  seconds - job->matching_seconds, job->device_seconds,
                  job->matching_seconds - job->device_seconds);
  for (guint i = 0; i < job->notes->len; i++)
    cli_append_line(text, _("Note: %s"), (char *)job->notes->pdata[i]);
}

gboolean
cli_collection_job_finish(CliCollectionJob *job, GString *result, GString *summary, GError **error)
{
  double seconds = g_timer_elapsed(job->timer, NULL);

  note_reading(job);
  if (job->as_json)
    add_json(job, seconds, result);
  append_summary(job, seconds, summary);

  /* Errors first: a reader of the pipe, such as head, may end this program. */
  print_left_out(job);
  gboolean printed = cli_print(result, error);
  if (!job->quiet)
    fputs(summary->str, stderr);
  return printed;
}
