/* The options that say which pair of graphs to make. */
#pragma once

#include "cli-read-options.h"
#include "cp-recipe.h"

/* As given. Start it at all zeros. */
typedef struct {
  char *knobs[CP_N_KNOBS];
  gboolean vertex_values;
  gboolean edge_values;
  gboolean no_shuffle;
  CliReadArguments read;
  const char *file; /* the operand, if it is no family */
  CpGraph *graph;   /* what the file holds */
} CliRecipeArguments;

void cli_recipe_arguments_register(CliRecipeArguments *arguments, GOptionContext *context);
void cli_recipe_arguments_clear(CliRecipeArguments *arguments);

/* Parses the whole command line, and reads the file if one is named. The recipe borrows from the
 * arguments, and is not checked yet. */
gboolean cli_recipe_parse(CliRecipeArguments *arguments, GOptionContext *context, int argc,
                          char **argv, CpRecipe *recipe, GError **error);

/* Whether two keywords differ only in case, punctuation and accents. */
gboolean cli_is_keyword(const char *text, const char *keyword);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CliRecipeArguments, cli_recipe_arguments_clear)
