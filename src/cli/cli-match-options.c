#include "cli-match-options.h"

#include <glib/gi18n.h>
#include <math.h>

/* In the order of their enumerations. */
#define METHODS "refined|gasm"
#define SOLVERS "auto|cpu|device"
#define ITEMS "vertices|edges"
#define RULES "adaptive|diameter"
#define KINDS "auto|measurable|categorical"

#define DEVICES "auto|cpu|opencl[:N]"

void
cli_match_arguments_register(CliMatchArguments *arguments, GOptionContext *context)
{
  const GOptionEntry entries[] = {
      CLI_VALUE("method", &arguments->method, N_("GASM then refinement, or GASM alone"), METHODS),
      CLI_VALUE("device", &arguments->device, N_("Where to compute"), DEVICES),
      CLI_VALUE("lap", &arguments->lap, N_("Where to solve assignments"), SOLVERS),
      CLI_VALUE("on", &arguments->on, N_("What to pair"), ITEMS),
      {"vertex-attr", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments->vertex_attributes,
       N_("Match on a vertex attribute; repeatable"), N_("NAME[:KIND[:RHO]]")},
      {"edge-attr", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments->edge_attributes,
       N_("Match on an edge attribute; repeatable"), N_("NAME[:KIND[:RHO]]")},
      CLI_FLAG("no-attrs", &arguments->no_attributes, N_("Use the structure only")),
      CLI_FLAG("no-structure", &arguments->no_structure, N_("Use the attributes only")),
      CLI_VALUE("convergence", &arguments->convergence, N_("When GASM stops"), RULES),
      CLI_VALUE("patience", &arguments->patience, N_("Iterations without progress before it stops"),
                "N"),
      CLI_VALUE("max-iterations", &arguments->max_iterations, N_("At most K iterations"), "K"),
      CLI_VALUE("iterations", &arguments->iterations, N_("Exactly K, the first being the start"),
                "K"),
      CLI_VALUE("noise", &arguments->noise, N_("The noise that breaks ties"), N_("ETA")),
      CLI_VALUE("seed", &arguments->seed, N_("The seed of that noise"), "N"),
      CLI_FLAG("no-complement", &arguments->no_complement,
               N_("Never iterate on a dense graph's complement")),
      {0},
  };

  g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
}

void
cli_match_arguments_clear(CliMatchArguments *arguments)
{
  g_free(arguments->method);
  g_free(arguments->device);
  g_free(arguments->lap);
  g_free(arguments->on);
  g_strfreev(arguments->vertex_attributes);
  g_strfreev(arguments->edge_attributes);
  g_free(arguments->convergence);
  g_free(arguments->patience);
  g_free(arguments->max_iterations);
  g_free(arguments->iterations);
  g_free(arguments->noise);
  g_free(arguments->seed);
}

static gboolean
parse_device(const char *text, int *device, GError **error)
{
  guint64 index;

  if (!text || g_ascii_strcasecmp(text, "auto") == 0)
    *device = CP_DEVICE_AUTO;
  else if (g_ascii_strcasecmp(text, "cpu") == 0)
    *device = CP_DEVICE_CPU;
  else if (g_ascii_strcasecmp(text, "opencl") == 0)
    *device = CP_DEVICE_BEST_OPENCL;
  else if (g_ascii_strncasecmp(text, "opencl:", strlen("opencl:")) == 0 &&
           g_ascii_string_to_unsigned(strchr(text, ':') + 1, 10, 0, G_MAXINT, &index, NULL))
    *device = (int)index;
  else
    return cli_refuse_usage(error, _("--%s takes %s, not “%s”"), "device", DEVICES, text);
  return TRUE;
}

/* Cuts ":KIND" off the end of the text, if it is there. */
static gboolean
cut_kind(char *text, guint *kind)
{
  char *colon = strrchr(text, ':');

  if (!colon || (colon[1] && !cli_parse_choice("", colon + 1, KINDS, kind, NULL)))
    return FALSE;
  *colon = '\0';
  return TRUE;
}

/* Read from the right, so that a name may contain colons if its kind is given. */
static gboolean
parse_attribute(const char *option, const char *text, GArray *uses, GError **error)
{
  g_autofree char *name = g_strdup(text);
  char *last_colon = strrchr(name, ':');
  guint kind = CP_KIND_AUTO;
  double rho = NAN;

  if (last_colon) {
    const char *last = last_colon + 1;

    *last_colon = '\0';
    if (cut_kind(name, &kind)) {
      if (*last && g_ascii_strcasecmp(last, "auto") != 0 &&
          !cli_parse_amount(option, last, &rho, NULL))
        return cli_refuse_usage(error, _("In --%s %s, RHO must be auto or a number such as 0.5"),
                                option, text);
    } else if (!cli_parse_choice(option, last, KINDS, &kind, NULL)) {
      return cli_refuse_usage(error,
                              _("--%s takes NAME[:KIND[:RHO]], where KIND is measurable or "
                                "categorical, not “%s”"),
                              option, text);
    }
  }
  cp_attribute_use_append(uses, name, kind, rho);
  return TRUE;
}

static gboolean
parse_attributes(const char *option, char **texts, GArray *uses, GError **error)
{
  for (guint i = 0; texts && texts[i]; i++)
    if (!parse_attribute(option, texts[i], uses, error))
      return FALSE;
  return TRUE;
}

gboolean
cli_match_arguments_apply(const CliMatchArguments *arguments, CpOptions *options, GError **error)
{
  guint on_edges = FALSE;

  if (arguments->no_attributes && (arguments->vertex_attributes || arguments->edge_attributes))
    return cli_refuse_usage(error, _("--%s and --%s contradict each other"), "no-attrs",
                            arguments->vertex_attributes ? "vertex-attr" : "edge-attr");
  if (!cli_parse_choice("on", arguments->on, ITEMS, &on_edges, error))
    return FALSE;

  options->on_edges = (gboolean)on_edges;
  options->use_attributes = !arguments->no_attributes;
  options->use_structure = !arguments->no_structure;
  options->complement = !arguments->no_complement;
  return cli_parse_choice("method", arguments->method, METHODS, &options->method, error) &&
         parse_device(arguments->device, &options->device, error) &&
         cli_parse_choice("lap", arguments->lap, SOLVERS, &options->lap, error) &&
         parse_attributes("vertex-attr", arguments->vertex_attributes, options->vertex_attributes,
                          error) &&
         parse_attributes("edge-attr", arguments->edge_attributes, options->edge_attributes,
                          error) &&
         cli_parse_choice("convergence", arguments->convergence, RULES, &options->convergence,
                          error) &&
         cli_parse_count("patience", arguments->patience, 1, &options->patience, error) &&
         cli_parse_count("max-iterations", arguments->max_iterations, 1, &options->max_iterations,
                         error) &&
         cli_parse_count("iterations", arguments->iterations, 1, &options->iterations, error) &&
         cli_parse_amount("noise", arguments->noise, &options->noise, error) &&
         cli_parse_seed(arguments->seed, &options->seed, error);
}
