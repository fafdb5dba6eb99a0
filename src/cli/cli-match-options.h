/* The options that say how two graphs are matched. */
#pragma once

#include "cli.h"
#include "cp-options.h"

/* As given. Start it at all zeros. */
typedef struct {
  char *method;
  char *device;
  char *lap;
  char *on;
  char **vertex_attributes;
  char **edge_attributes;
  gboolean no_attributes;
  gboolean no_structure;
  char *convergence;
  char *patience;
  char *max_iterations;
  char *iterations;
  char *noise;
  char *seed;
  gboolean no_complement;
} CliMatchArguments;

void cli_match_arguments_register(CliMatchArguments *arguments, GOptionContext *context);
void cli_match_arguments_clear(CliMatchArguments *arguments);
gboolean cli_match_arguments_apply(const CliMatchArguments *arguments, CpOptions *options,
                                   GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CliMatchArguments, cli_match_arguments_clear)
