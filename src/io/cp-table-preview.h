/* The first rows of a table and how they would be read, for a person to confirm or correct. */
#pragma once

#include "cp-read.h"

#define CP_PREVIEW_ROWS 20
#define CP_PREVIEW_COLUMNS 30

typedef struct {
  char *encoding;
  char separator;
  CpTableLayout layout; /* never CP_TABLE_AUTO */
  gboolean has_header;
  guint n_columns;    /* at most CP_PREVIEW_COLUMNS */
  GStrv column_names; /* from the header, or made up */
  GPtrArray *rows;    /* of GStrv, each n_columns long; without the header */

  /* Of an edge list: counted from 0, or CP_NONE. CpReadOptions counts from 1. */
  guint source_column;
  guint target_column;
  guint weight_column;

  char *doubt; /* why cp_read_graph() would not settle for this guess, or NULL */
} CpTablePreview;

/* Follows the options and guesses the rest. It fails with CP_ERROR_AMBIGUOUS only when the
 * encoding has to be chosen first. */
CpTablePreview *cp_table_preview_new(const char *path, const CpReadOptions *options,
                                     GCancellable *cancellable, GError **error);
void cp_table_preview_free(CpTablePreview *preview);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpTablePreview, cp_table_preview_free)
