#include "cli-figures.h"
#include "cli-match-options.h"
#include "cli-match-report.h"
#include "cli-read-options.h"
#include "cp-document.h"
#include "cp-error.h"
#include "cp-export.h"
#include "cp-output.h"
#include "cp-read-pairs.h"
#include "cp-solver.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <unistd.h>

/* A figure of a larger matrix shows only the chosen cells. */
#define MAX_DRAWN_SCORES ((guint64)1 << 27)

typedef enum {
  PATH_VERTEX_MATRIX,
  PATH_EDGE_MATRIX,
  PATH_PINS,
  PATH_TRUTH,
  PATH_OUTPUT, /* the first that is written */
  PATH_SCORES,
  PATH_MERGED,
  PATH_SAVE,
  PATH_FIGURE,
  N_PATHS,
} Path;

typedef struct {
  const char *path;
  CliReadArguments arguments;
  CpReadOptions options;
  CpGraph *graph;
  CpImport *import;
  GError *error;
} Side;

typedef struct {
  gboolean as_json;
  gboolean with_names;
  gboolean quiet;
  char *paths[N_PATHS];
  char *figure_view;
  char *figure_color;
  guint view;
  const CliFigures *figures;
  CliMatchArguments match_arguments;
  CliReadArguments read_arguments;
  CpReadOptions read_options; /* for both sides, and for the other tables */
  Side sides[2];
  CpOptions *options;
  GArray *truth;
  GPtrArray *notes;
} Job;

static void
job_clear(Job *job)
{
  for (guint i = 0; i < G_N_ELEMENTS(job->sides); i++) {
    cli_read_arguments_clear(&job->sides[i].arguments);
    g_clear_pointer(&job->sides[i].graph, cp_graph_unref);
    g_clear_pointer(&job->sides[i].import, cp_import_free);
    g_clear_error(&job->sides[i].error);
  }
  for (Path path = 0; path < N_PATHS; path++)
    g_free(job->paths[path]);
  g_free(job->figure_view);
  g_free(job->figure_color);
  cli_match_arguments_clear(&job->match_arguments);
  cli_read_arguments_clear(&job->read_arguments);
  cp_options_free(job->options);
  g_clear_pointer(&job->truth, g_array_unref);
  g_ptr_array_unref(job->notes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, job_clear)

static GOptionContext *
create_context(Job *job)
{
  char **paths = job->paths;
  const GOptionEntry entries[] = {
      CLI_FLAG("json", &job->as_json, N_("Print one JSON object instead of CSV")),
      CLI_FLAG("names", &job->with_names, N_("Add the vertices' names to the CSV")),
      CLI_FLAG("quiet", &job->quiet, N_("Print no summary and no progress")),
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &paths[PATH_OUTPUT],
       N_("Write the pairs, with names, as .csv or .json"), N_("FILE")},
      CLI_VALUE("scores", &paths[PATH_SCORES], N_("Write the final matrix as .csv or .npy"),
                N_("FILE")),
      CLI_VALUE("merged", &paths[PATH_MERGED], N_("Write the merged graph as GraphML"), N_("FILE")),
      CLI_VALUE("save", &paths[PATH_SAVE], N_("Write a document that the window opens"),
                N_("FILE")),
      CLI_VALUE("figure", &paths[PATH_FIGURE], N_("Draw the match as .png, .svg or .pdf"),
                N_("FILE")),
      CLI_VALUE("figure-view", &job->figure_view, N_("How the figure shows the graphs"),
                CLI_FIGURE_VIEWS),
      CLI_VALUE("figure-color", &job->figure_color,
                N_("Colour by confidence, degree or a vertex attribute"), N_("NAME")),
      CLI_VALUE("truth", &paths[PATH_TRUTH], N_("Measure accuracy against a table a,b"),
                N_("FILE")),
      CLI_VALUE("pins", &paths[PATH_PINS], N_("Obey a table a,b,verdict (pin, forbid, none)"),
                N_("FILE")),
      CLI_VALUE("vertex-matrix", &paths[PATH_VERTEX_MATRIX],
                N_("Vertex similarities computed elsewhere"), N_("FILE")),
      CLI_VALUE("edge-matrix", &paths[PATH_EDGE_MATRIX], N_("Edge similarities computed elsewhere"),
                N_("FILE")),
      {0},
  };
  GOptionContext *context =
      cli_context_new("A B", _("Finds which vertex of graph A is which in graph B."), entries);

  g_option_context_set_description(
      context, _("KIND is measurable or categorical. RHO is auto or a number; 0 on a vertex "
                 "attribute means\n\"must be equal\". The options from --directed on apply to both "
                 "files; with -a or -b\nappended, as in --vertex-table-a, they apply to one."));
  cli_match_arguments_register(&job->match_arguments, context);
  cli_read_arguments_register(&job->read_arguments, context, NULL);
  cli_read_arguments_register(&job->sides[0].arguments, context, "-a");
  cli_read_arguments_register(&job->sides[1].arguments, context, "-b");
  return context;
}

static gboolean
parse_figure(Job *job, GError **error)
{
  if (!job->paths[PATH_FIGURE])
    return (!job->figure_view && !job->figure_color) ||
           cli_refuse_usage(error, _("--%s needs --figure"),
                            job->figure_view ? "figure-view" : "figure-color");
  if (job->options->on_edges)
    return cli_refuse_usage(
        error, _("A figure shows pairs of vertices, so --figure cannot go with --on edges"));
  if (!cli_parse_choice("figure-view", job->figure_view, CLI_FIGURE_VIEWS, &job->view, error))
    return FALSE;
  job->figures = cli_figures_load(job->paths[PATH_FIGURE], error);
  return job->figures != NULL;
}

static gboolean
parse_arguments(Job *job, int argc, char **argv, GError **error)
{
  g_autoptr(GOptionContext) context = create_context(job);
  char **files = cli_parse(context, argc, argv, 2, error);

  if (!files || !cli_match_arguments_apply(&job->match_arguments, job->options, error) ||
      !cli_read_arguments_apply(&job->read_arguments, &job->read_options, error) ||
      !parse_figure(job, error))
    return FALSE;
  if (job->paths[PATH_SAVE] && job->options->on_edges)
    return cli_refuse_usage(
        error, _("A document holds pairs of vertices, so --save cannot go with --on edges"));
  job->options->keep_scores = job->paths[PATH_SCORES] != NULL;
  for (guint i = 0; i < G_N_ELEMENTS(job->sides); i++) {
    Side *side = &job->sides[i];

    side->path = files[i];
    side->options = job->read_options;
    if (!cli_read_arguments_apply(&side->arguments, &side->options, error))
      return FALSE;
  }
  return TRUE;
}

/* Only the window writes notes, even if all are empty. */
static gboolean
check_document(const char *path, GError **error)
{
  g_autoptr(CpDocument) old =
      path && g_file_test(path, G_FILE_TEST_IS_REGULAR) ? cp_document_load(path, NULL) : NULL;

  if (!old || !old->notes[0])
    return TRUE;
  g_set_error(error, CP_ERROR, CP_ERROR_FILE,
              _("%s was saved from the window, and may hold verdicts and notes. Choose another "
                "name, or remove it first."),
              path);
  return FALSE;
}

/* Before the match, which may take a while. */
static gboolean
check_outputs(const Job *job, GError **error)
{
  for (Path output = PATH_OUTPUT; output < N_PATHS; output++) {
    const char *path = job->paths[output];
    gboolean is_taken = FALSE;

    if (!path)
      continue;
    for (Path other = 0; other < output; other++)
      is_taken |= cli_is_same_file(path, job->paths[other]);
    for (guint i = 0; i < G_N_ELEMENTS(job->sides); i++)
      is_taken |= cli_is_same_file(path, job->sides[i].path) ||
                  cli_is_same_file(path, job->sides[i].options.vertex_table);
    if (is_taken)
      return cli_refuse_usage(error, _("Writing %s would replace another file of this command"),
                              path);
    if (!cp_export_check_path(path, error))
      return FALSE;
  }
  return check_document(job->paths[PATH_SAVE], error);
}

static gpointer
read_side(gpointer data)
{
  Side *side = data;

  side->graph = cp_read_graph(side->path, &side->options, &side->import, NULL, &side->error);
  return NULL;
}

static gboolean
read_graphs(Job *job, GError **error)
{
  GThread *reader_of_b = g_thread_new("read", read_side, &job->sides[1]);

  read_side(&job->sides[0]);
  g_thread_join(reader_of_b);
  for (guint i = 0; i < G_N_ELEMENTS(job->sides); i++)
    if (!job->sides[i].graph) {
      g_propagate_error(error, g_steal_pointer(&job->sides[i].error));
      return FALSE;
    }
  return TRUE;
}

static gboolean
read_matrix(Job *job, Path path, CpMatrix **matrix, GError **error)
{
  if (job->paths[path])
    *matrix =
        cp_read_similarities(job->paths[path], job->sides[0].graph, job->sides[1].graph,
                             path == PATH_EDGE_MATRIX, &job->read_options, job->notes, NULL, error);
  return !job->paths[path] || *matrix;
}

static gboolean
read_verdicts(Job *job, Path path, GArray **verdicts, GError **error)
{
  if (!job->paths[path])
    return TRUE;
  *verdicts = cp_read_verdicts(job->paths[path], job->sides[0].graph, job->sides[1].graph,
                               &job->read_options, job->notes, error);
  return *verdicts != NULL;
}

/* A proofreader's pins can serve as a truth, but a forbidden pair is no true one. */
static gboolean
keep_true_pairs(Job *job, GError **error)
{
  guint n_kept = 0;

  if (!job->truth)
    return TRUE;
  for (guint i = 0; i < job->truth->len; i++)
    if (g_array_index(job->truth, CpVerdict, i).kind != CP_VERDICT_FORBID)
      g_array_index(job->truth, CpVerdict, n_kept++) = g_array_index(job->truth, CpVerdict, i);
  g_array_set_size(job->truth, n_kept);
  if (n_kept == 0)
    g_set_error(error, CP_ERROR, CP_ERROR_FORMAT, _("%s holds no true pairs"),
                job->paths[PATH_TRUTH]);
  return n_kept > 0;
}

static gboolean
read_inputs(Job *job, GError **error)
{
  g_autoptr(GArray) pins = NULL;

  if (!read_graphs(job, error) || !read_verdicts(job, PATH_PINS, &pins, error))
    return FALSE;
  if (job->figures && !job->figures->check_color(job->figure_color, job->sides[0].graph,
                                                 job->sides[1].graph, error))
    return FALSE;

  guint64 n_scores = (guint64)job->sides[0].graph->n_vertices * job->sides[1].graph->n_vertices;
  if ((job->paths[PATH_SAVE] && n_scores <= CP_MAX_SAVED_SCORES) ||
      (job->figures && n_scores <= MAX_DRAWN_SCORES))
    job->options->keep_scores = TRUE;
  if (pins)
    g_array_append_vals(job->options->verdicts, pins->data, pins->len);
  return read_verdicts(job, PATH_TRUTH, &job->truth, error) && keep_true_pairs(job, error) &&
         read_matrix(job, PATH_VERTEX_MATRIX, &job->options->vertex_matrix, error) &&
         read_matrix(job, PATH_EDGE_MATRIX, &job->options->edge_matrix, error);
}

static void
show_progress(CpSnapshot *snapshot, gpointer data)
{
  fputs(CLI_ERASE_LINE, stderr);
  fprintf(stderr,
          snapshot->phase == CP_PHASE_GASM ? _("GASM, iteration %u: %.0f%% told apart")
                                           : _("Refinement, round %u: %.0f%% settled"),
          snapshot->iteration, 100 * snapshot->resolved);
}

static CpResult *
solve(const Job *job, GError **error)
{
  g_autoptr(CpSolver) solver = cp_solver_new();
  gboolean is_watched = !job->quiet && isatty(STDERR_FILENO);
  CpResult *result =
      cp_solver_match(solver, job->sides[0].graph, job->sides[1].graph, job->options,
                      is_watched ? &(CpObserver){.on_snapshot = show_progress} : NULL, NULL, error);

  if (is_watched)
    fputs(CLI_ERASE_LINE, stderr);
  return result;
}

static gboolean
print_result(const Job *job, const CliReport *report, GError **error)
{
  g_autoptr(GString) text = g_string_new(NULL);

  if (job->as_json)
    cli_report_append_json(report, text);
  else if (!job->paths[PATH_OUTPUT])
    cp_result_append_csv(report->result, job->with_names || isatty(STDOUT_FILENO), text);
  return cli_print(text, error);
}

static gboolean
write_figure(const Job *job, const CpResult *result, GError **error)
{
  CliMatchFigure figure = {(CpResult *)result, job->options,      job->truth,
                           job->view,          job->figure_color, job->notes};
  g_autoptr(GString) content = job->figures->render_match(&figure, job->paths[PATH_FIGURE], error);

  return content && cp_output_save(job->paths[PATH_FIGURE], content, error);
}

static gboolean
write_files(const Job *job, const CpResult *result, GError **error)
{
  char *const *paths = job->paths;
  CpDocument document = {{result->a, result->b}, job->options, (CpResult *)result, job->truth};

  return (!paths[PATH_SAVE] || cp_document_save(&document, TRUE, paths[PATH_SAVE], error)) &&
         (!paths[PATH_OUTPUT] || cp_export_pairs(result, paths[PATH_OUTPUT], error)) &&
         (!paths[PATH_MERGED] || cp_export_merged(result, paths[PATH_MERGED], error)) &&
         (!paths[PATH_SCORES] ||
          cp_export_matrix(result, result->scores, paths[PATH_SCORES], NULL, error)) &&
         (!paths[PATH_FIGURE] || write_figure(job, result, error));
}

gboolean
cli_match(int argc, char **argv, GError **error)
{
  g_auto(Job) job = {.options = cp_options_new(), .notes = g_ptr_array_new_with_free_func(g_free)};
  g_autoptr(GTimer) timer = g_timer_new();

  if (!parse_arguments(&job, argc, argv, error) || !check_outputs(&job, error) ||
      !read_inputs(&job, error))
    return FALSE;

  double reading_seconds = g_timer_elapsed(timer, NULL);
  g_autoptr(CpResult) result = solve(&job, error);
  if (!result)
    return FALSE;

  CliReport report = {
      .result = result,
      .imports = {job.sides[0].import, job.sides[1].import},
      .direction_given = {job.sides[0].options.direction, job.sides[1].options.direction},
      .truth = job.truth,
      .notes = job.notes,
      .reading_seconds = reading_seconds,
      .matching_seconds = g_timer_elapsed(timer, NULL) - reading_seconds,
  };
  g_autoptr(GString) summary = g_string_new(NULL);

  /* Files first: a reader of the pipe, such as head, may end this program. */
  gboolean written = write_files(&job, result, error);
  gboolean printed = print_result(&job, &report, written ? error : NULL);
  if (!job.quiet)
    cli_report_append_summary(&report, summary);
  fputs(summary->str, stderr);
  return written && printed;
}
