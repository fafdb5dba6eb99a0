#include "cli-generate-recipe.h"

#include <glib/gi18n.h>

static char *
describe_families(void)
{
  GString *text = g_string_new(_("FAMILY is a graph's file, or one of these:\n"));

  for (CpFamily family = 0; family < CP_FAMILY_GIVEN; family++) {
    g_string_append_printf(text, "  %-16s", cp_families[family].keyword);
    for (CpKnob knob = 0; knob < CP_N_KNOBS; knob++)
      if (cp_families[family].knobs >> knob & 1)
        g_string_append_printf(text, " --%s", cp_knobs[knob].keyword);
    g_string_append_c(text, '\n');
  }
  return g_string_free(text, FALSE);
}

void
cli_recipe_arguments_register(CliRecipeArguments *arguments, GOptionContext *context)
{
  g_autofree char *families = describe_families();
  GOptionEntry knobs[CP_N_KNOBS + 1] = {0};
  const GOptionEntry flags[] = {
      CLI_FLAG("vertex-values", &arguments->vertex_values,
               N_("Give each vertex a standard normal attribute, “value”")),
      CLI_FLAG("edge-values", &arguments->edge_values, N_("The same for each edge")),
      CLI_FLAG("no-shuffle", &arguments->no_shuffle, N_("Keep A's order and ids in B")),
      {0},
  };

  for (CpKnob knob = 0; knob < CP_N_KNOBS; knob++)
    knobs[knob] =
        (GOptionEntry)CLI_VALUE(cp_knobs[knob].keyword, &arguments->knobs[knob],
                                cp_knobs[knob].title, cp_knobs[knob].is_whole ? "N" : "X");
  g_option_context_add_main_entries(context, knobs, GETTEXT_PACKAGE);
  g_option_context_add_main_entries(context, flags, GETTEXT_PACKAGE);
  cli_read_arguments_register(&arguments->read, context, NULL);
  g_option_context_set_description(context, families);
}

void
cli_recipe_arguments_clear(CliRecipeArguments *arguments)
{
  for (CpKnob knob = 0; knob < CP_N_KNOBS; knob++)
    g_free(arguments->knobs[knob]);
  cli_read_arguments_clear(&arguments->read);
  g_clear_pointer(&arguments->graph, cp_graph_unref);
}

gboolean
cli_is_keyword(const char *text, const char *keyword)
{
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_autofree char *plain = g_str_to_ascii(valid, "C");

  return g_ascii_strcasecmp(g_strdelimit(plain, "_ ", '-'), keyword) == 0;
}

static gboolean
find_family(CliRecipeArguments *arguments, const char *operand, CpFamily *family, GError **error)
{
  for (*family = 0; *family < CP_FAMILY_GIVEN; ++*family)
    if (cli_is_keyword(operand, cp_families[*family].keyword))
      return TRUE;
  arguments->file = operand;
  return g_file_test(operand, G_FILE_TEST_EXISTS) ||
         cli_refuse_usage(error, _("“%s” is neither a family nor a file"), operand);
}

static gboolean
parse_knob(const char *text, CpKnob knob, CpRecipe *recipe, GError **error)
{
  const char *option = cp_knobs[knob].keyword;

  if (!text || cp_recipe_uses(recipe, knob))
    return cli_parse_amount(option, text, &recipe->knobs[knob], error);
  return cli_refuse_usage(error,
                          knob == CP_KNOB_ATTRIBUTE_NOISE
                              ? _("--%s needs --vertex-values or --edge-values")
                              : _("--%s does not apply to this family"),
                          option);
}

gboolean
cli_recipe_parse(CliRecipeArguments *arguments, GOptionContext *context, int argc, char **argv,
                 CpRecipe *recipe, GError **error)
{
  char **operands = cli_parse(context, argc, argv, 1, error);
  CpReadOptions reading = {0};
  CpFamily family;

  if (!operands || !cli_read_arguments_apply(&arguments->read, &reading, error) ||
      !find_family(arguments, operands[0], &family, error))
    return FALSE;

  *recipe = cp_recipe_usual(family);
  recipe->directed = reading.direction == CP_DIRECTION_DIRECTED;
  recipe->vertex_values = arguments->vertex_values;
  recipe->edge_values = arguments->edge_values;
  recipe->keeps_order = arguments->no_shuffle;
  for (CpKnob knob = 0; knob < CP_N_KNOBS; knob++)
    if (!parse_knob(arguments->knobs[knob], knob, recipe, error))
      return FALSE;
  if (arguments->file)
    recipe->given = arguments->graph = cp_read_graph(arguments->file, &reading, NULL, NULL, error);
  return !arguments->file || recipe->given;
}
