/* Tells a header with unknown headings from an edge. */
#include "cp-number.h"
#include "cp-plan.h"
#include "cp-profile.h"

#include <glib/gi18n-lib.h>

/* Whether either of the row's first two cells comes again as an id, anywhere below. */
static gboolean
ends_recur(CpTable *table, guint index)
{
  const CpRow *first = cp_table_sample(table, index);

  cp_table_seek(table, index + 1);
  for (const CpRow *row; (row = cp_table_next(table));)
    for (guint c = 0; c < MIN(row->n_cells, 3); c++)
      if (*row->cells[c] && (g_str_equal(row->cells[c], cp_row_get(first, 0)) ||
                             g_str_equal(row->cells[c], cp_row_get(first, 1))))
        return TRUE;
  return FALSE;
}

/* The first of two columns headed like "node1" and "node2", or "Gene A" and "Gene B", unless the
 * ids below look the same. */
guint
cp_find_twin_headings(const CpRow *row, const CpRow *below)
{
  for (guint c = 0; c + 1 < MIN(row->n_cells, CP_SEARCHED_COLUMNS); c++) {
    g_autofree char *first = cp_dup_heading_key(row->cells[c]);
    g_autofree char *second = cp_dup_heading_key(row->cells[c + 1]);
    g_autofree char *id = cp_dup_heading_key(cp_row_get(below, c));
    gsize stem = strlen(first) - 1;

    if (g_ascii_isalpha(*first) && stem >= 1 && strlen(second) == stem + 1 &&
        strncmp(first, second, stem) == 0 && strchr("1a", first[stem]) &&
        second[stem] == first[stem] + 1 && strncmp(first, id, stem) != 0)
      return c;
  }
  return CP_NONE;
}

/* Whether most edges of the sample share a vertex with a later one. */
static gboolean
is_well_connected(const CpTable *table, guint first_row)
{
  guint n_linked = 0;

  for (guint i = first_row; i < table->sample->len; i++) {
    gboolean linked = FALSE;

    for (guint c = 0; c < 4 && !linked; c++)
      linked = cp_is_in_column(table, i + 1, c / 2, cp_row_get(cp_table_sample(table, i), c % 2));
    n_linked += linked;
  }
  return n_linked >= 3 && 2 * n_linked > table->sample->len - first_row;
}

gboolean
cp_row_numbers_columns(const CpRow *row)
{
  for (guint c = 0; c < MAX(row->n_cells, 2); c++) {
    char position[12];

    g_snprintf(position, sizeof position, "%u", c);
    if (!g_str_equal(cp_row_get(row, c), position))
      return FALSE;
  }
  return TRUE;
}

/* Above numbers it may as well be an edge, unless a later column shows otherwise: pandas writes a
 * column's 2 as 2.0 among fractions. */
static gboolean
has_pandas_header(const CpPlan *plan, CpTable *table)
{
  const CpRow *row = cp_table_sample(table, plan->first_row);
  guint below = plan->first_row + 1;

  if (!cp_row_numbers_columns(row))
    return FALSE;
  if (cp_profile_column(table, below, 0).n_numbers + cp_profile_column(table, below, 1).n_numbers ==
      0)
    return TRUE;
  for (guint c = 2; c < row->n_cells; c++) {
    CpProfile rest = cp_profile_column(table, below, c);

    if (rest.n_filled >= 3 && rest.n_words + rest.n_with_point == rest.n_filled &&
        (rest.n_words == rest.n_filled || rest.n_fractions < rest.n_with_point))
      return TRUE;
  }
  if (table->separator == ',')
    cp_source_note(table->source,
                   _("Line %u was read as an edge from 0 to 1. If it is the header that pandas "
                     "writes, use --header."),
                   row->line);
  return FALSE;
}

gboolean
cp_plan_guess_header(CpPlan *plan, CpTable *table)
{
  const CpRow *row = cp_table_sample(table, plan->first_row);
  guint below = plan->first_row + 1;
  gboolean ids_have_digits = TRUE;

  if (below == table->sample->len || table->width < 2)
    return FALSE;
  if (has_pandas_header(plan, table))
    return TRUE;
  if (!*row->cells[0] && cp_profile_column(table, below, 0).counts_up)
    return TRUE;
  if (cp_table_header_shift(table, row, below) && !cp_row_is_numeric(row, 0) &&
      cp_profile_column(table, below, 0).counts_up)
    return TRUE;

  for (guint c = 0; c < MIN(row->n_cells, 3); c++)
    if (cp_is_number(row->cells[c]))
      return FALSE;
  for (guint c = 0; c < MIN(row->n_cells, CP_SEARCHED_COLUMNS); c++) {
    CpProfile rest = cp_profile_column(table, below, c);
    gboolean is_word = !cp_is_number(row->cells[c]) && !cp_number_is_missing(row->cells[c]);

    if (is_word && rest.n_words == 0 && rest.n_numbers > 0 && !ends_recur(table, plan->first_row))
      return TRUE;
    if (c >= 2 && !is_word && *row->cells[c])
      return FALSE;
    if (c < 2)
      ids_have_digits &= rest.n_with_digits == rest.n_filled;
  }

  gboolean has_digits =
      strpbrk(cp_row_get(row, 0), "0123456789") || strpbrk(cp_row_get(row, 1), "0123456789");
  gboolean twins = cp_find_twin_headings(row, cp_table_sample(table, below)) != CP_NONE;
  if (row->dictionary || (has_digits && !twins) || ends_recur(table, plan->first_row))
    return FALSE;
  if (twins || (ids_have_digits && table->sample->len - below >= 3))
    return TRUE;
  if (is_well_connected(table, below))
    cp_plan_doubt(plan,
                  _("Line %u (“%s”, “%s”) may be a header or an edge. Say which (--header or "
                    "--no-header)"),
                  row->line, cp_row_get(row, 0), cp_row_get(row, 1));
  return FALSE;
}

static gboolean
read_count(const char *cell, guint64 most, guint64 *count)
{
  return g_ascii_string_to_unsigned(cell, 10, 0, most, count, NULL);
}

/* The line fits if m rows follow, their ends at most n and the highest of them n or n − 1. */
void
cp_plan_skip_counts(CpPlan *plan, CpTable *table)
{
  const CpRow *first = cp_table_sample(table, plan->first_row);
  guint64 n = 0;
  guint64 m = 0;
  guint64 n_rows = 0;
  guint64 highest = 0;

  if (first->n_cells != 2 || !read_count(first->cells[0], G_MAXUINT, &n) ||
      !read_count(first->cells[1], G_MAXUINT, &m) || m < 3)
    return;
  cp_table_seek(table, plan->first_row + 1);
  for (const CpRow *row; (row = cp_table_next(table)); n_rows++)
    for (guint c = 0; c < 2; c++) {
      guint64 id = 0;

      if (!read_count(cp_row_get(row, c), n, &id))
        return;
      highest = MAX(highest, id);
    }
  if (n_rows != m || highest + 1 < n)
    return;

  if (m <= n) {
    cp_plan_doubt(plan,
                  _("Line %u (“%s”, “%s”) may count the vertices and edges, or be an edge. Say "
                    "which (--header or --no-header)"),
                  first->line, first->cells[0], first->cells[1]);
    return;
  }
  cp_source_note(table->source, _("Line %u counts the vertices and edges, and was skipped."),
                 first->line);
  plan->first_data_row = ++plan->first_row;
}
