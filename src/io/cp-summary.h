/* Says, in words, how a file was read. */
#pragma once

#include "cp-read.h"

typedef struct {
  const char *title; /* translated */
  char *text;        /* plain text, not markup */
} CpSummaryRow;

/* An array of CpSummaryRow: format, encoding, counts, direction, and attributes with their kinds.
 * The import's notes belong below them. */
GArray *cp_import_summarize(const CpImport *import, const CpGraph *graph);

const char *cp_import_describe_direction(const CpImport *import, const CpGraph *graph);
