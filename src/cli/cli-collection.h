/* What search and cluster share: their options, and the account they give of their work. */
#pragma once

#include "cli-match-options.h"
#include "cli-progress.h"
#include "cli-read-options.h"
#include "cluster/cp-comparing.h"
#include "cp-collection.h"

typedef struct {
  gboolean as_json;
  gboolean quiet;
  char *files_from;
  CliMatchArguments match_arguments;
  CliReadArguments read_arguments;

  CpOptions *options;
  CpReadOptions read_options;
  GPtrArray *paths; /* the operands, then the names in files_from; ends in NULL */
  CpSolver *solver;
  CliProgress progress;
  GTimer *timer;

  CpCollection *left_out; /* has no entries */
  guint n_compared;
  guint n_unstated;   /* of them, with no direction in their file */
  guint n_with_notes; /* on how they were read */
  GPtrArray *vertex_attributes;
  GPtrArray *edge_attributes;
  GPtrArray *notes;
  char *device;
  double device_seconds;
  double matching_seconds; /* those included */
} CliCollectionJob;

CliCollectionJob cli_collection_job_new(void);
void cli_collection_job_clear(CliCollectionJob *job);

/* Adds the shared options to the command's own. The operands that come before the files, such as a
 * query, are the first paths. */
gboolean cli_collection_job_parse(CliCollectionJob *job, GOptionContext *context, int argc,
                                  char **argv, guint n_leading, GError **error);
gboolean cli_parse_similarity(const char *text, double *similarity, GError **error);

/* Takes what the collection left out. Without a report, its graphs were not compared. */
void cli_collection_job_account(CliCollectionJob *job, CpCollection *collection,
                                const CpComparingReport *report);

/* Says what was left out, and returns FALSE with the error that nothing else was there. */
gboolean cli_collection_job_fail_empty(CliCollectionJob *job, GError **error);

/* Prints the result, which with --json is an open object, and then the summary, in which the
 * command's own lines stand first. */
gboolean cli_collection_job_finish(CliCollectionJob *job, GString *result, GString *summary,
                                   GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CliCollectionJob, cli_collection_job_clear)
