#include "cli-generate-recipe.h"
#include "cp-error.h"
#include "cp-export.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdio.h>

typedef enum {
  FILE_A,
  FILE_B,
  FILE_TRUTH,
  N_FILES,
} File;

static GStrv
list_paths(const char *folder)
{
  static const char *const names[] = {"a.graphml", "b.graphml", "truth.csv"};
  GStrv paths = g_new0(char *, N_FILES + 1);

  for (File file = 0; file < N_FILES; file++)
    paths[file] = g_build_filename(folder ? folder : "", names[file], NULL);
  return paths;
}

static gboolean
check_paths(GStrv paths, const CliRecipeArguments *arguments, gboolean force, GError **error)
{
  for (File file = 0; file < N_FILES; file++) {
    if (cli_is_same_file(paths[file], arguments->file) ||
        cli_is_same_file(paths[file], arguments->read.values[CLI_READ_VERTEX_TABLE]))
      return cli_refuse_usage(error, _("Writing %s would replace another file of this command"),
                              paths[file]);
    if (!force && g_file_test(paths[file], G_FILE_TEST_EXISTS)) {
      g_set_error(error, CP_ERROR, CP_ERROR_FILE,
                  _("%s exists already; choose another folder with --output, or use --force"),
                  paths[file]);
      return FALSE;
    }
  }
  return TRUE;
}

static gboolean
make_folder(const char *folder, GError **error)
{
  if (!folder || g_mkdir_with_parents(folder, 0777) == 0)
    return TRUE;
  g_set_error(error, CP_ERROR, CP_ERROR_FILE, _("Cannot make the folder %s: %s"), folder,
              g_strerror(errno));
  return FALSE;
}

static void
print_summary(const CpKnownPair *pair, GStrv paths)
{
  g_autoptr(GString) text = g_string_new(NULL);
  const CpGraph *graphs[] = {pair->a, pair->b};

  for (File file = FILE_A; file <= FILE_B; file++)
    cli_append_line(text, _("%s: vertices %u, edges %u"), paths[file], graphs[file]->n_vertices,
                    graphs[file]->n_edges);
  cli_append_line(text, _("%s: true pairs %u"), paths[FILE_TRUTH], pair->truth->len);
  if (pair->vertex_value)
    cli_append_line(text, _("To use the values, match with --%s %s"), "vertex-attr",
                    pair->vertex_value);
  if (pair->edge_value)
    cli_append_line(text, _("To use the values, match with --%s %s"), "edge-attr",
                    pair->edge_value);
  fputs(text->str, stderr);
}

gboolean
cli_generate(int argc, char **argv, GError **error)
{
  g_autofree char *folder = NULL;
  g_autofree char *seed = NULL;
  gboolean force = FALSE;
  gboolean quiet = FALSE;
  const GOptionEntry entries[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &folder, N_("Where to write; made if need be"),
       N_("FOLDER")},
      CLI_FLAG("force", &force, N_("Replace files that are there")),
      CLI_FLAG("quiet", &quiet, N_("Print no summary")),
      CLI_VALUE("seed", &seed, N_("The seed of everything random"), "N"),
      {0},
  };
  g_auto(CliRecipeArguments) arguments = {0};
  g_autoptr(GOptionContext) context = cli_context_new(
      _("FAMILY"),
      _("Writes a graph as a.graphml, a damaged copy as b.graphml, and their pairs as truth.csv."),
      entries);
  CpRecipe recipe;

  cli_recipe_arguments_register(&arguments, context);
  if (!cli_recipe_parse(&arguments, context, argc, argv, &recipe, error) ||
      !cli_parse_seed(seed, &recipe.seed, error) || !cp_recipe_check(&recipe, error))
    return FALSE;

  g_auto(GStrv) paths = list_paths(folder);
  if (!check_paths(paths, &arguments, force, error) || !make_folder(folder, error))
    return FALSE;
  for (File file = 0; file < N_FILES; file++)
    if (!cp_export_check_path(paths[file], error))
      return FALSE;

  g_autoptr(CpKnownPair) pair = cp_recipe_make(&recipe, NULL, error);
  if (!pair || !cp_export_graph(pair->a, paths[FILE_A], error) ||
      !cp_export_graph(pair->b, paths[FILE_B], error) ||
      !cp_export_verdicts(pair->truth, pair->a, pair->b, paths[FILE_TRUTH], error))
    return FALSE;
  if (!quiet)
    print_summary(pair, paths);
  return TRUE;
}
