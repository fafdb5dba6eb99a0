/* One run of the match command, shared by its three files only. */
#pragma once

#include "cli-figures.h"
#include "cli-match-options.h"
#include "cli-read-options.h"
#include "cp-result.h"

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

/* The graphs, and the tables that go with them. */
gboolean cli_match_read_inputs(Job *job, GError **error);

gboolean cli_match_check_outputs(const Job *job, GError **error);
gboolean cli_match_write_files(const Job *job, const CpResult *result, GError **error);
