#include "cli-read-options.h"

#include "cp-summary.h"

#include <glib/gi18n.h>

#define LAYOUTS "auto|edge-list|matrix|adjacency-list"
#define MARKS "point|comma"
#define SEPARATORS "comma|semicolon|tab|space"

static const struct {
  const char *name;
  const char *help;
  const char *value; /* NULL for a flag */
} specifications[CLI_N_READ_OPTIONS] = {
    [CLI_READ_DIRECTED] = {"directed", N_("Read edges as directed")},
    [CLI_READ_UNDIRECTED] = {"undirected", N_("Read edges as undirected")},
    [CLI_READ_FORMAT] = {"format", N_("The format, if neither content nor name tells"), N_("NAME")},
    [CLI_READ_ENCODING] = {"encoding", N_("The encoding of files that are not UTF-8"), N_("NAME")},
    [CLI_READ_RECORD] = {"record", N_("Which graph of a file that holds several"), "N"},
    [CLI_READ_LAYOUT] = {"layout", N_("edge-list, matrix or adjacency-list"), N_("LAYOUT")},
    [CLI_READ_HEADER] = {"header", N_("The table's first row names its columns")},
    [CLI_READ_NO_HEADER] = {"no-header", N_("The table's first row is data")},
    [CLI_READ_SEPARATOR] = {"separator", N_("comma, semicolon, tab, space, or a character"),
                            N_("SEPARATOR")},
    [CLI_READ_DECIMAL] = {"decimal", N_("The decimal mark, where 1,234 leaves it open"), MARKS},
    [CLI_READ_SOURCE_COLUMN] = {"source-column",
                                N_("Where edges start: a name, or a number from 1"), N_("COLUMN")},
    [CLI_READ_TARGET_COLUMN] = {"target-column", N_("Where edges end"), N_("COLUMN")},
    [CLI_READ_WEIGHT_COLUMN] = {"weight-column", N_("The edges' weights"), N_("COLUMN")},
    [CLI_READ_VERTEX_TABLE] = {"vertex-table", N_("Add attributes from a table of vertices"),
                               N_("FILE")},
    [CLI_READ_ID_COLUMN] = {"id-column", N_("The vertex table's column of ids"), N_("COLUMN")},
};

void
cli_read_arguments_register(CliReadArguments *arguments, GOptionContext *context,
                            const char *suffix)
{
  GOptionEntry entries[CLI_N_READ_OPTIONS + 1] = {0};

  for (guint i = 0; i < CLI_N_READ_OPTIONS; i++) {
    const char *help = specifications[i].help;
    const char *value = specifications[i].value;
    const char *name = arguments->names[i] = g_strconcat(specifications[i].name, suffix, NULL);

    entries[i] = value ? (GOptionEntry)CLI_VALUE(name, &arguments->values[i], help, value)
                       : (GOptionEntry)CLI_FLAG(name, &arguments->flags[i], help);
    entries[i].flags = suffix ? G_OPTION_FLAG_HIDDEN : G_OPTION_FLAG_NONE;
  }
  g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
}

void
cli_read_arguments_clear(CliReadArguments *arguments)
{
  for (guint i = 0; i < CLI_N_READ_OPTIONS; i++) {
    g_free(arguments->values[i]);
    g_free(arguments->names[i]);
  }
}

/* For two flags in a row: 1 for the first, 2 for the second. */
static gboolean
parse_either(const CliReadArguments *arguments, CliReadOption first, guint *choice, GError **error)
{
  if (arguments->flags[first] && arguments->flags[first + 1])
    return cli_refuse_usage(error, _("--%s and --%s contradict each other"),
                            arguments->names[first], arguments->names[first + 1]);
  if (arguments->flags[first] || arguments->flags[first + 1])
    *choice = arguments->flags[first] ? 1 : 2;
  return TRUE;
}

/* One of the characters, given as itself or by its keyword. */
static gboolean
parse_character(const CliReadArguments *arguments, CliReadOption option, const char *keywords,
                const char *characters, char *character, GError **error)
{
  const char *text = arguments->values[option];
  guint choice;

  if (!text)
    return TRUE;
  if (strlen(text) == 1 && strchr(characters, *text))
    *character = *text;
  else if (cli_parse_choice(arguments->names[option], text, keywords, &choice, error))
    *character = characters[choice];
  else
    return FALSE;
  return TRUE;
}

static gboolean
check_names(const CliReadArguments *arguments, GError **error)
{
  const char *format = arguments->values[CLI_READ_FORMAT];
  const char *encoding = arguments->values[CLI_READ_ENCODING];
  g_auto(GStrv) formats = cp_list_format_keywords();
  g_autofree char *keywords = g_strjoinv("|", formats);
  g_autofree char *converted =
      encoding ? g_convert("", 0, "UTF-8", encoding, NULL, NULL, NULL) : NULL;
  guint choice;

  if (encoding && !converted)
    return cli_refuse_usage(error, _("There is no encoding called “%s”; iconv -l lists them"),
                            encoding);
  return cli_parse_choice(arguments->names[CLI_READ_FORMAT], format, keywords, &choice, error);
}

gboolean
cli_read_arguments_apply(const CliReadArguments *arguments, CpReadOptions *options, GError **error)
{
  const char **texts[CLI_N_READ_OPTIONS] = {
      [CLI_READ_FORMAT] = &options->format,
      [CLI_READ_ENCODING] = &options->encoding,
      [CLI_READ_SOURCE_COLUMN] = &options->source_column,
      [CLI_READ_TARGET_COLUMN] = &options->target_column,
      [CLI_READ_WEIGHT_COLUMN] = &options->weight_column,
      [CLI_READ_VERTEX_TABLE] = &options->vertex_table,
      [CLI_READ_ID_COLUMN] = &options->id_column,
  };
  char *const *names = arguments->names;
  char *const *values = arguments->values;

  for (guint i = 0; i < CLI_N_READ_OPTIONS; i++)
    if (texts[i] && values[i])
      *texts[i] = values[i];

  return check_names(arguments, error) &&
         parse_either(arguments, CLI_READ_DIRECTED, &options->direction, error) &&
         parse_either(arguments, CLI_READ_HEADER, &options->header, error) &&
         cli_parse_count(names[CLI_READ_RECORD], values[CLI_READ_RECORD], 1, &options->record,
                         error) &&
         cli_parse_choice(names[CLI_READ_LAYOUT], values[CLI_READ_LAYOUT], LAYOUTS,
                          &options->layout, error) &&
         parse_character(arguments, CLI_READ_DECIMAL, MARKS, ".,", &options->decimal_mark, error) &&
         parse_character(arguments, CLI_READ_SEPARATOR, SEPARATORS, ",;\t |:/~^&!",
                         &options->separator, error);
}

void
cli_append_import(GString *text, const char *title, const CpGraph *graph, const CpImport *import,
                  gboolean direction_given)
{
  CpImport known = {.direction_stated = import->direction_stated || direction_given};

  cli_append_line(text, _("%s: %s (%s), vertices: %u, edges: %u, %s"), title, graph->name,
                  _(import->format), graph->n_vertices, graph->n_edges,
                  cp_import_describe_direction(&known, graph));
  for (guint i = 0; i < import->notes->len; i++)
    cli_append_line(text, "   %s", (char *)import->notes->pdata[i]);
}
