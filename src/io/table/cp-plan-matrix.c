/* Tells an adjacency matrix from an edge list, and finds the names along its sides. */
#include "cp-number.h"
#include "cp-plan.h"
#include "cp-words.h"

#include <glib/gi18n-lib.h>

/* An edge list without a header is taken to have no more columns than this. */
#define WIDEST_BARE_LIST 5

/* For a matrix's names, where they are not in its first row and column. */
#define SEARCHED_ROWS 4
#define SEARCHED_COLUMNS 50

typedef enum {
  ANSWER_NO,
  ANSWER_MAYBE,
  ANSWER_YES,
} Answer;

static double
cell_value(const CpTable *table, guint row, guint column)
{
  const char *cell = cp_row_get(cp_table_sample(table, row), column);
  double number;

  return cp_number_parse_either(cell, &number) ? number : cp_is_one_of(cell, "true");
}

/* One stray word does not make a table any less of a matrix; reading it will point the word out. */
static gboolean
is_numeric_from(const CpTable *table, guint first_row, guint first_column)
{
  guint n_rows = table->sample->len - MIN(first_row, table->sample->len);
  guint n_wordy = 0;

  for (guint i = first_row; i < table->sample->len; i++)
    n_wordy += !cp_row_is_numeric(cp_table_sample(table, i), first_column);
  return n_rows > 0 && n_wordy <= (n_rows > 3 && table->width > 3 ? 1 : 0);
}

/* 0, 1, 2, … or 1, 2, 3, … along a row or down a column. */
static gboolean
counts_up(const CpTable *table, guint row, guint column, gboolean downwards, guint length)
{
  guint first = 0;

  for (guint i = 0; i < length; i++) {
    const CpRow *cells = cp_table_sample(table, downwards ? row + i : row);
    guint number;

    if (!cp_count_parse(cp_row_get(cells, downwards ? column : column + i), &number))
      return FALSE;
    first = i == 0 ? number : first;
    if (first > 1 || number != first + i)
      return FALSE;
  }
  return TRUE;
}

/* Whether a square of numbers is a matrix rather than a list of that many edges. */
static Answer
judge_square(const CpTable *table, guint top, guint left, guint side)
{
  gboolean zero_diagonal = TRUE;
  gboolean symmetric = TRUE;
  gboolean binary = TRUE;
  gboolean whole_ends = TRUE;

  if (side > WIDEST_BARE_LIST)
    return ANSWER_YES;
  if (side < 2 || top + side > table->sample->len)
    return ANSWER_NO;
  for (guint i = 0; i < side; i++)
    for (guint j = 0; j < side; j++) {
      double value = cell_value(table, top + i, left + j);

      zero_diagonal &= i != j || value == 0;
      symmetric &= value == cell_value(table, top + j, left + i);
      binary &= value == 0 || value == 1;
      whole_ends &= j >= 2 || (value >= 0 && value < 1e18 && value == (double)(gint64)value);
    }

  if (!whole_ends || (zero_diagonal && (symmetric || binary)))
    return ANSWER_YES;
  if (side == 2)
    return ANSWER_NO;
  if (zero_diagonal || symmetric || binary)
    return side > 3 ? ANSWER_YES : ANSWER_MAYBE;
  return ANSWER_MAYBE;
}

static guint
count_names_in_header(const CpTable *table, guint header_row, guint column)
{
  const CpRow *header = cp_table_sample(table, header_row);
  guint count = 0;

  for (guint i = header_row + 1; i < table->sample->len; i++) {
    const char *name = cp_row_get(cp_table_sample(table, i), column);

    count += *name && g_strv_contains((const char *const *)header->cells, name);
  }
  return count;
}

/* With names along the top and down the left. */
static Answer
judge_named_sides(CpPlan *plan, CpTable *table)
{
  guint top = plan->first_row;
  const CpRow *header = cp_table_sample(table, top);
  guint shift = cp_table_header_shift(table, header, top + 1);
  guint side = header->n_cells + shift - 1;
  guint n_sampled = table->sample->len - top - 1;
  gboolean open_corner = shift || !*header->cells[0];

  if (side < 2 || !is_numeric_from(table, top + 1, 1))
    return ANSWER_NO;

  gboolean square = cp_table_count_rows(table, top + 1, side + 1) == side;
  gboolean numbered = counts_up(table, top + 1, 0, TRUE, n_sampled);
  guint n_shared = count_names_in_header(table, top, 0);
  gboolean has_words = !cp_row_is_numeric(header, 0);

  /* R writes V1, V2, … above 1, 2, …, and X1 or a.b for names that it dislikes. */
  plan->pairs_by_position =
      square && n_shared < n_sampled &&
      (numbered || n_shared > 0 || counts_up(table, top, !shift, FALSE, side) ||
       *header->cells[!shift] == 'X' || *header->cells[!shift] == 'V');

  /* A symmetric matrix without names also repeats its first row in its first column. */
  if (n_shared == n_sampled && square && has_words && cp_row_is_numeric(header, 1) && !shift &&
      !g_regex_match_simple("^(Unnamed: 0|\\P{Nd}+)$", header->cells[0], 0, 0))
    return ANSWER_MAYBE;
  if (n_shared == n_sampled && square)
    return has_words || !*header->cells[0] ||
                   (side > 3 && counts_up(table, top, !shift, FALSE, side))
               ? ANSWER_YES
               : ANSWER_NO;
  if (has_words && !cp_row_is_numeric(header, 1) && n_shared >= 2 && 2 * n_shared > n_sampled)
    return ANSWER_YES;
  if (!open_corner || (shift && !has_words))
    return has_words && side > WIDEST_BARE_LIST && !cp_row_is_numeric(header, 1) &&
                   !is_numeric_from(table, top + 1, 0)
               ? ANSWER_MAYBE
               : ANSWER_NO;
  if (!numbered)
    return is_numeric_from(table, top + 1, 0) && !square ? ANSWER_MAYBE : ANSWER_YES;
  if (square)
    return judge_square(table, top + 1, 1, side);
  return side > WIDEST_BARE_LIST ? ANSWER_MAYBE : ANSWER_NO;
}

static guint
widest_from(const CpTable *table, guint first_row)
{
  guint widest = 0;

  for (guint i = first_row; i < table->sample->len; i++)
    widest = MAX(widest, cp_table_sample(table, i)->n_cells);
  return widest;
}

static gboolean
has_only_bits(const CpTable *table, guint first_row)
{
  for (guint i = first_row; i < table->sample->len; i++)
    for (guint c = 0; c < 2; c++)
      if (cell_value(table, i, c) != 0 && cell_value(table, i, c) != 1)
        return FALSE;
  return TRUE;
}

/* With names along one side at most. */
static Answer
judge_other_shapes(CpPlan *plan, CpTable *table, gboolean *has_header)
{
  CpHeader stated = table->source->options.header;
  guint top = plan->first_row;
  guint width = widest_from(table, top);
  guint n_rows = cp_table_count_rows(table, top, width + 2);
  const CpRow *first = cp_table_sample(table, top);

  *has_header = stated ? stated == CP_HEADER_PRESENT
                       : !cp_row_is_numeric(first, 1) || (n_rows == width + 1 && width > 3 &&
                                                          counts_up(table, top, 0, FALSE, width));
  top += *has_header;
  n_rows -= *has_header;
  plan->has_row_names =
      !is_numeric_from(table, top, 0) || (width == n_rows + 1 && n_rows > 3 &&
                                          counts_up(table, top, 0, TRUE, table->sample->len - top));

  guint side = width - plan->has_row_names;
  if (!is_numeric_from(table, top, plan->has_row_names))
    return ANSWER_NO;
  if (n_rows == side)
    return judge_square(table, top, plan->has_row_names, side);
  if (side > 2 && n_rows > 2 && !plan->has_row_names && has_only_bits(table, top))
    return ANSWER_MAYBE;
  return side > WIDEST_BARE_LIST && !*has_header && table->width == width ? ANSWER_MAYBE
                                                                          : ANSWER_NO;
}

/* Whether three or more of a row's cells come again in one column, beside a column of numbers. */
static gboolean
names_column(const CpTable *table, guint header_row, guint column)
{
  const CpRow *header = cp_table_sample(table, header_row);
  g_autoptr(GHashTable) headings = g_hash_table_new(g_str_hash, g_str_equal);
  guint n_found = 0;

  for (guint c = 0; c < header->n_cells; c++)
    if (!cp_is_number(header->cells[c]) && *header->cells[c])
      g_hash_table_add(headings, header->cells[c]);
  for (guint i = header_row + 1; i < table->sample->len; i++) {
    const CpRow *row = cp_table_sample(table, i);

    n_found += (cp_is_number(cp_row_get(row, 1)) || cp_is_number(cp_row_get(row, 2))) &&
               g_hash_table_remove(headings, cp_row_get(row, column));
  }
  return n_found >= 3;
}

/* Headings of groups may stand above a matrix's names. */
static void
skip_upper_headers(CpPlan *plan, const CpTable *table)
{
  for (guint i = plan->first_row; i < MIN(plan->first_row + SEARCHED_ROWS, table->sample->len); i++)
    if (names_column(table, i, 0)) {
      plan->first_data_row = plan->first_row = i;
      return;
    }
}

static void
doubt_if_partly_matrix(CpPlan *plan, const CpTable *table)
{
  for (guint c = 0; c < MIN(table->width, SEARCHED_COLUMNS); c++)
    if (names_column(table, plan->first_row, c))
      cp_plan_doubt(plan, _("It looks like an adjacency matrix, but one has its names in the first "
                            "column and only numbers beside them. Remove other columns, or choose "
                            "--layout edge-list"));
}

gboolean
cp_plan_matrix(CpPlan *plan, CpTable *table)
{
  gboolean has_header = table->source->options.header != CP_HEADER_ABSENT;

  if (has_header)
    skip_upper_headers(plan, table);
  Answer answer = has_header ? judge_named_sides(plan, table) : ANSWER_NO;

  plan->has_row_names = TRUE;
  if (answer == ANSWER_NO) {
    plan->pairs_by_position = TRUE;
    answer = judge_other_shapes(plan, table, &has_header);
  }
  if (plan->layout != CP_TABLE_MATRIX) {
    if (answer == ANSWER_MAYBE)
      cp_plan_doubt(plan, _("This table may be an edge list or an adjacency matrix, which needs as "
                            "many rows as columns or names on both sides. Say which (--layout "
                            "edge-list or --layout matrix)"));
    if (answer != ANSWER_YES) {
      doubt_if_partly_matrix(plan, table);
      return FALSE;
    }
  }

  plan->layout = CP_TABLE_MATRIX;
  if (has_header)
    cp_plan_take_header(plan, table);
  if (!plan->has_row_names)
    plan->shift = 0;
  cp_plan_name_columns(plan, table);
  plan->n_columns =
      plan->header ? plan->header->n_cells + plan->shift : widest_from(table, plan->first_data_row);
  return TRUE;
}
