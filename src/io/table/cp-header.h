/* What stands above and around a table's data: titles, column names, totals. */
#pragma once

#include "cp-table.h"

/* Only so many rows may stand above a header. */
#define CP_MAX_TITLE_ROWS 20

/* The index in the sample of the first row that belongs to the table. */
guint cp_table_skip_titles(const CpTable *table);

/* Notes the rows above this one, if any, and the comments passed since the last seek. */
void cp_table_note_skipped(const CpTable *table, guint first_row);

/* One name for each column, distinct and never empty. The header may be NULL. R leaves out the
 * name of its first column, which shifts the others by one. */
GStrv cp_name_columns(const CpRow *header, guint shift, guint n_columns);

/* 1 if every row of the sample below the header is one field wider than it, else 0. */
guint cp_table_header_shift(const CpTable *table, const CpRow *header, guint first_data_row);

/* A column by its name, in any letter case, or by its number from 1. Fails if there is none. */
guint cp_find_column(CpSource *source, char **names, const char *wanted);

/* A heading in lower case, with only its letters and digits. */
char *cp_dup_heading_key(const char *heading);

/* The first column whose heading key is one of the words, or CP_NONE. */
guint cp_row_find_heading(const CpRow *row, const char *words);

/* Whether the row's headings name both ends of an edge, and in which columns. */
gboolean cp_row_names_ends(const CpRow *row, guint *source, guint *target);

/* "Total" and the like. */
gboolean cp_is_total(const char *text);

/* Whether the cells from this column on are all numbers, true or false, or missing. */
gboolean cp_row_is_numeric(const CpRow *row, guint first_column);

/* Fails if the row has cells beyond the table's columns. */
gboolean cp_row_fits(const CpRow *row, guint n_columns, CpSource *source);
