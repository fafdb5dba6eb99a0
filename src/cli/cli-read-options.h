/* The options that say how a graph's file is read. */
#pragma once

#include "cli.h"
#include "cp-read.h"

typedef enum {
  CLI_READ_DIRECTED,
  CLI_READ_UNDIRECTED,
  CLI_READ_FORMAT,
  CLI_READ_ENCODING,
  CLI_READ_RECORD,
  CLI_READ_LAYOUT,
  CLI_READ_HEADER,
  CLI_READ_NO_HEADER,
  CLI_READ_SEPARATOR,
  CLI_READ_DECIMAL,
  CLI_READ_SOURCE_COLUMN,
  CLI_READ_TARGET_COLUMN,
  CLI_READ_WEIGHT_COLUMN,
  CLI_READ_VERTEX_TABLE,
  CLI_READ_ID_COLUMN,
  CLI_N_READ_OPTIONS,
} CliReadOption;

/* As given. Start it at all zeros. */
typedef struct {
  gboolean flags[CLI_N_READ_OPTIONS];
  char *values[CLI_N_READ_OPTIONS];
  char *names[CLI_N_READ_OPTIONS];
} CliReadArguments;

/* With a suffix, such as "-a", the options are left out of the help. */
void cli_read_arguments_register(CliReadArguments *arguments, GOptionContext *context,
                                 const char *suffix);
void cli_read_arguments_clear(CliReadArguments *arguments);

/* Overrides the options that were given. They borrow the arguments' strings. */
gboolean cli_read_arguments_apply(const CliReadArguments *arguments, CpReadOptions *options,
                                  GError **error);

/* Appends a line on how a graph was read, and its notes. */
void cli_append_import(GString *text, const char *title, const CpGraph *graph,
                       const CpImport *import, gboolean direction_given);

/* Adds what the info command says of a file to an open JSON object. */
void cli_add_import_json(GString *json, const CpGraph *graph, const CpImport *import);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CliReadArguments, cli_read_arguments_clear)
