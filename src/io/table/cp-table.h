/* A text read as rows of cells. Blank lines, rules and comments are passed over. */
#pragma once

#include "cp-source.h"

#include <csv.h>

typedef struct {
  char **cells;   /* without the blanks around them */
  guint n_cells;  /* up to the last one that is not empty */
  guint n_fields; /* with the empty ones */
  guint line;
  gsize offset;
  gboolean after_gap; /* a blank line came before it */
  char *dictionary;   /* networkx's closing {'weight': 4}, or NULL */
} CpRow;

typedef struct {
  CpSource *source;
  char separator;
  gboolean hash_starts_ids; /* as in #tag; otherwise it starts a comment */
  guint margin;             /* empty columns on the left, which are left out */

  GPtrArray *sample; /* of CpRow: the first rows, at least one */
  gboolean sample_is_whole;
  guint width;           /* the commonest number of cells in the sample */
  GPtrArray *preamble;   /* the comment lines above the first row */
  guint n_late_comments; /* passed since the last seek */

  gsize offset;
  guint line;
  struct csv_parser csv;
  gboolean row_ended;
  GString *buffer;
  GString *dictionary;
  GPtrArray *cells;
  CpRow row;
} CpTable;

/* Takes a decoded source; NULL on failure. */
CpTable *cp_table_new(CpSource *source);
void cp_table_free(CpTable *table);

/* Makes the sample's row with this index, or the one after the sample, the next. */
void cp_table_seek(CpTable *table, guint index);

/* Valid until the next call; NULL at the end and on failure. */
const CpRow *cp_table_next(CpTable *table);

/* The number of rows from the sample's row with this index on, counting no further than limit. */
guint cp_table_count_rows(CpTable *table, guint index, guint limit);

/* Splits any line as the table's own are split. Valid until the next call of this or the above. */
const CpRow *cp_table_split(CpTable *table, const char *line);

static inline const CpRow *
cp_table_sample(const CpTable *table, guint index)
{
  return table->sample->pdata[index];
}

static inline const char *
cp_row_get(const CpRow *row, guint column)
{
  return column < row->n_cells ? row->cells[column] : "";
}

CpRow *cp_row_copy(const CpRow *row);
void cp_row_free(CpRow *row);

/* cp-dialect.c */
char cp_guess_separator(const char *text);
gboolean cp_guess_hash_starts_ids(const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpTable, cp_table_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpRow, cp_row_free)
