#include "cli-match-job.h"
#include "cli-match-report.h"
#include "cp-export.h"
#include "cp-solver.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <unistd.h>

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

gboolean
cli_match(int argc, char **argv, GError **error)
{
  g_auto(Job) job = {.options = cp_options_new(), .notes = g_ptr_array_new_with_free_func(g_free)};
  g_autoptr(GTimer) timer = g_timer_new();

  if (!parse_arguments(&job, argc, argv, error) || !cli_match_check_outputs(&job, error) ||
      !cli_match_read_inputs(&job, error))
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
  gboolean written = cli_match_write_files(&job, result, error);
  gboolean printed = print_result(&job, &report, written ? error : NULL);
  if (!job.quiet)
    cli_report_append_summary(&report, summary);
  fputs(summary->str, stderr);
  return written && printed;
}
