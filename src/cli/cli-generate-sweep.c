#include "cli-figures.h"
#include "cli-generate-recipe.h"
#include "cli-match-options.h"
#include "cp-export.h"
#include "cp-output.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define USUAL_STEPS 11
#define USUAL_TRIALS 10

typedef struct {
  char *vary;
  char *from;
  char *to;
  char *steps;
  char *trials;
  char *output;
  char *figure;
  gboolean quiet;
  CliRecipeArguments recipe;
  CliMatchArguments match;
} Arguments;

static void
arguments_clear(Arguments *arguments)
{
  g_free(arguments->vary);
  g_free(arguments->from);
  g_free(arguments->to);
  g_free(arguments->steps);
  g_free(arguments->trials);
  g_free(arguments->output);
  g_free(arguments->figure);
  cli_recipe_arguments_clear(&arguments->recipe);
  cli_match_arguments_clear(&arguments->match);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, arguments_clear)

static GOptionContext *
create_context(Arguments *arguments)
{
  const GOptionEntry entries[] = {
      CLI_VALUE("vary", &arguments->vary, N_("The option to vary; remove-edges if not given"),
                N_("OPTION")),
      CLI_VALUE("from", &arguments->from, N_("Its first value"), "X"),
      CLI_VALUE("to", &arguments->to, N_("Its last value"), "X"),
      CLI_VALUE("steps", &arguments->steps, N_("How many values"), "N"),
      CLI_VALUE("trials", &arguments->trials, N_("Pairs to match at each"), "N"),
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &arguments->output,
       N_("Write the CSV instead of printing it"), N_("FILE")},
      CLI_VALUE("figure", &arguments->figure, N_("Write the curves as .png, .svg or .pdf"),
                N_("FILE")),
      CLI_FLAG("quiet", &arguments->quiet, N_("Print no progress")),
      {0},
  };
  GOptionContext *context = cli_context_new(
      _("FAMILY"), _("Matches generated pairs while one option varies, and prints the means."),
      entries);

  cli_recipe_arguments_register(&arguments->recipe, context);
  cli_match_arguments_register(&arguments->match, context);
  return context;
}

static gboolean
parse_range(const Arguments *arguments, CpSweepRange *range, GError **error)
{
  CpKnob knob = arguments->vary ? 0 : CP_KNOB_EDGE_LOSS;

  while (arguments->vary && !cli_is_keyword(arguments->vary, cp_knobs[knob].keyword))
    if (++knob == CP_N_KNOBS)
      return cli_refuse_usage(error,
                              _("--vary takes the name of an option such as remove-edges or "
                                "vertices, not “%s”"),
                              arguments->vary);
  if (arguments->recipe.knobs[knob])
    return cli_refuse_usage(error, _("--%s is what varies; give --from and --to instead"),
                            cp_knobs[knob].keyword);

  *range = (CpSweepRange){knob, cp_knobs[knob].from, cp_knobs[knob].to, USUAL_STEPS, USUAL_TRIALS};
  return cli_parse_amount("from", arguments->from, &range->from, error) &&
         cli_parse_amount("to", arguments->to, &range->to, error) &&
         cli_parse_count("steps", arguments->steps, 1, &range->n_steps, error) &&
         cli_parse_count("trials", arguments->trials, 1, &range->n_trials, error);
}

static gboolean
check_output(const Arguments *arguments, const char *path, const char *other, GError **error)
{
  if (path && (cli_is_same_file(path, other) || cli_is_same_file(path, arguments->recipe.file) ||
               cli_is_same_file(path, arguments->recipe.read.values[CLI_READ_VERTEX_TABLE])))
    return cli_refuse_usage(error, _("Writing %s would replace another file of this command"),
                            path);
  return !path || cp_export_check_path(path, error);
}

static volatile sig_atomic_t interrupted;

static void
on_interrupt(int number)
{
  interrupted = TRUE;
}

typedef struct {
  gboolean is_watched;
  GCancellable *cancellable;
} Watch;

static void
on_progress(const CpSweep *sweep, gpointer data)
{
  Watch *watch = data;

  if (watch->is_watched) {
    fputs(CLI_ERASE_LINE, stderr);
    fprintf(stderr, _("%u of %u pairs matched"), sweep->n_done, sweep->n_points * sweep->n_trials);
  }
  if (interrupted)
    g_cancellable_cancel(watch->cancellable);
}

/* A first Ctrl+C ends the sweep after the current match; a second ends the program. */
static gboolean
run(CpSweep *sweep, const CpOptions *options, gboolean quiet, GError **error)
{
  g_autoptr(CpSolver) solver = cp_solver_new();
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  Watch watch = {!quiet && isatty(STDERR_FILENO), cancellable};

  sigaction(SIGINT,
            &(struct sigaction){.sa_handler = on_interrupt, .sa_flags = SA_RESETHAND | SA_RESTART},
            NULL);
  gboolean finished =
      cp_sweep_measure(sweep, solver, options, on_progress, &watch, cancellable, error);
  if (watch.is_watched)
    fputs(CLI_ERASE_LINE, stderr);
  return finished;
}

static gboolean
report(const Arguments *arguments, const CpSweep *sweep, GError **error)
{
  g_autoptr(GString) csv = g_string_new(NULL);

  cp_sweep_append_csv(sweep, csv);
  if (!(arguments->output ? cp_output_save(arguments->output, csv, error) : cli_print(csv, error)))
    return FALSE;
  if (!arguments->figure)
    return TRUE;

  const CliFigures *figures = cli_figures_load(arguments->figure, error);
  g_autoptr(GString) figure =
      figures ? figures->render_sweep(sweep, arguments->figure, error) : NULL;
  return figure && cp_output_save(arguments->figure, figure, error);
}

gboolean
cli_sweep(int argc, char **argv, GError **error)
{
  g_auto(Arguments) arguments = {0};
  g_autoptr(GOptionContext) context = create_context(&arguments);
  g_autoptr(CpOptions) options = cp_options_new();
  CpSweepRange range;
  CpRecipe recipe;
  CpSweep sweep;

  if (!cli_recipe_parse(&arguments.recipe, context, argc, argv, &recipe, error) ||
      !cli_match_arguments_apply(&arguments.match, options, error) ||
      !parse_range(&arguments, &range, error))
    return FALSE;
  recipe.seed = options->seed;
  if (!cp_sweep_init(&sweep, &recipe, &range, error) ||
      (arguments.figure && !cli_figures_load(arguments.figure, error)) ||
      !check_output(&arguments, arguments.output, arguments.figure, error) ||
      !check_output(&arguments, arguments.figure, NULL, error))
    return FALSE;

  /* What was measured before a failure is still reported. */
  gboolean finished = run(&sweep, options, arguments.quiet, error);
  return sweep.n_done > 0 && report(&arguments, &sweep, finished ? error : NULL) && finished;
}
