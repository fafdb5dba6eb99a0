/* An attribute while it is being read. Values stay text until all are in, since only the whole
 * column tells whether it holds numbers, and with which decimal mark. */
#pragma once

#include "cp-source.h"

/* What the file says of a column. */
typedef enum {
  CP_COLUMN_UNTYPED,
  CP_COLUMN_CELLS, /* untyped, and as a spreadsheet would spell it */
  CP_COLUMN_NUMBERS,
  CP_COLUMN_BOOLEANS,
  CP_COLUMN_TEXTS,
} CpColumnType;

typedef struct {
  guint item;
  guint line;
  const char *text;
} CpValue;

typedef struct {
  char *name;
  CpColumnType type;
  gboolean is_weight; /* always numbers, and the values of merged items add up */
  GArray *values;     /* of CpValue */
  char *fallback;     /* for items without a value, or NULL */
} CpColumn;

CpColumn *cp_column_new(const char *name, CpColumnType type);
void cp_column_free(CpColumn *column);
void cp_column_set_fallback(CpColumn *column, const char *text);

/* Each item's text, the last one given, or NULL. Free the array only. */
const char **cp_column_list_texts(const CpColumn *column, guint n_items);

/* Item from[i] of the column goes to item to[i] of the attribute; NULL stands for 0, 1, 2, … */
typedef struct {
  guint n_read;
  guint n_kept;
  guint n_moves;
  const guint *from;
  const guint *to;
} CpItemMap;

/* NULL if the column is empty, or on failure. */
CpAttribute *cp_column_finish(const CpColumn *column, const CpItemMap *map, CpSource *source);

/* Fails, saying that the decimal mark has to be chosen. */
gboolean cp_source_fail_on_mark(CpSource *source, guint line, const char *text);
