/* Finds an edge list's columns. */
#include "cp-number.h"
#include "cp-plan.h"
#include "cp-profile.h"
#include "cp-words.h"

#include <glib/gi18n-lib.h>

static guint
find_heading(const CpPlan *plan, const char *words)
{
  guint column = plan->header ? cp_row_find_heading(plan->header, words) : CP_NONE;

  return column == CP_NONE ? CP_NONE : column + plan->shift;
}

static guint
find_row_number(const CpPlan *plan, const CpTable *table)
{
  CpProfile first = cp_profile_column(table, plan->first_data_row, 0);

  if (plan->n_columns < 3)
    return CP_NONE;
  if (plan->header)
    return plan->shift || !*plan->header->cells[0] ||
                   (first.counts_up &&
                    find_heading(plan, "id index unnamed0 edge edgeid x no") == 0)
               ? 0
               : CP_NONE;
  return first.counts_up && first.n_filled > 1 &&
                 cp_profile_column(table, plan->first_data_row, 1).n_words > 0 &&
                 cp_profile_column(table, plan->first_data_row, 2).n_words > 0
             ? 0
             : CP_NONE;
}

static guint
find_direction(const CpPlan *plan, const CpTable *table)
{
  guint column = find_heading(plan, "type");
  guint n_stated = 0;

  for (guint i = plan->first_data_row; column != CP_NONE && i < table->sample->len; i++) {
    const char *cell = cp_row_get(cp_table_sample(table, i), column);

    if (cp_is_one_of(cell, "directed undirected mutual"))
      n_stated++;
    else if (*cell)
      return CP_NONE;
  }
  return n_stated > 0 ? column : CP_NONE;
}

static gboolean
columns_share_words(const CpTable *table, guint first_row, guint one, guint other)
{
  for (guint i = first_row; i < table->sample->len; i++) {
    const char *cell = cp_row_get(cp_table_sample(table, i), one);

    if (!cp_is_number(cell) && !cp_number_is_missing(cell) &&
        cp_is_in_column(table, first_row, other, cell))
      return TRUE;
  }
  return FALSE;
}

/* Headings that would prove nothing in a row not yet known to be a header. */
static gboolean
find_likely_ends(CpPlan *plan, const CpTable *table)
{
  if (!plan->header || plan->first_data_row == table->sample->len)
    return FALSE;

  guint twin = cp_find_twin_headings(plan->header, cp_table_sample(table, plan->first_data_row));
  guint source = twin != CP_NONE ? twin + plan->shift : find_heading(plan, "u i a row");
  guint target = twin != CP_NONE ? source + 1 : find_heading(plan, "v j b col column");

  if (source == CP_NONE || target == CP_NONE ||
      cp_profile_column(table, plan->first_data_row, source).n_fractions > 0)
    return FALSE;
  plan->source = source;
  plan->target = target;
  return TRUE;
}

/* The first two columns that can hold ids; but two that share names are better, as in "a likes b".
 */
static void
guess_ends(CpPlan *plan, const CpTable *table)
{
  guint candidates[CP_SEARCHED_COLUMNS];
  guint n_candidates = 0;

  for (guint c = 0; c < MIN(plan->n_columns, CP_SEARCHED_COLUMNS); c++) {
    CpProfile profile = cp_profile_column(table, plan->first_data_row, c);
    gboolean is_measure = plan->n_columns > 2 && profile.n_fractions > 0 && profile.n_words == 0;

    if (c != plan->row_number && c != plan->weight && c != plan->direction && c != plan->source &&
        c != plan->target && profile.n_filled > 0 && !is_measure)
      candidates[n_candidates++] = c;
  }

  if (plan->source != CP_NONE || plan->target != CP_NONE) {
    if (n_candidates > 0)
      *(plan->source == CP_NONE ? &plan->source : &plan->target) = candidates[0];
    return;
  }
  if (n_candidates < 2 || find_likely_ends(plan, table))
    return;
  plan->source = candidates[0];
  plan->target = candidates[1];
  for (guint j = 1; j < n_candidates; j++)
    for (guint i = 0; i < j; i++)
      if (columns_share_words(table, plan->first_data_row, candidates[i], candidates[j])) {
        plan->source = candidates[i];
        plan->target = candidates[j];
        return;
      }
}

static void
choose_ends(CpPlan *plan, const CpTable *table)
{
  const CpReadOptions *options = &table->source->options;
  guint source;
  guint target;

  if (plan->header && cp_row_names_ends(plan->header, &source, &target)) {
    plan->source = source + plan->shift;
    plan->target = target + plan->shift;
  }
  if (options->source_column)
    plan->source = cp_find_column(table->source, plan->names, options->source_column);
  if (options->target_column)
    plan->target = cp_find_column(table->source, plan->names, options->target_column);
  if (plan->source != CP_NONE && plan->target != CP_NONE)
    return;

  guess_ends(plan, table);
  if (plan->source == CP_NONE || plan->target == CP_NONE)
    return;
  if (plan->header || plan->source != 0 || plan->target != 1)
    cp_source_note(table->source, _("“%s” and “%s” were taken for the ends of the edges."),
                   plan->names[plan->source], plan->names[plan->target]);
  if (!options->layout && !options->source_column && !options->target_column &&
      ((find_heading(plan, "id") == plan->source &&
        find_heading(plan, "label name") == plan->target) ||
       (find_heading(plan, "source from") != CP_NONE && plan->weight != CP_NONE &&
        !columns_share_words(table, plan->first_data_row, plan->source, plan->target))))
    cp_plan_doubt(plan, _("Its header names no source and target, so it may list vertices. Choose "
                          "the columns (--source-column, --target-column), or add it to a graph "
                          "(--vertex-table)"));
}

static guint
guess_unnamed_weight(const CpPlan *plan, const CpTable *table)
{
  for (guint c = 0; c < MIN(plan->n_columns, CP_SEARCHED_COLUMNS); c++) {
    CpProfile profile = cp_profile_column(table, plan->first_data_row, c);

    if (c != plan->source && c != plan->target && c != plan->row_number &&
        profile.n_numbers > profile.n_words)
      return c;
  }
  return CP_NONE;
}

/* Without a header, rows of differing lengths may be lists of neighbours. */
static void
doubt_if_ragged(CpPlan *plan, const CpTable *table)
{
  const CpRow *shortest = cp_table_sample(table, plan->first_data_row);
  const CpRow *longest = shortest;

  for (guint i = plan->first_data_row; i < table->sample->len; i++) {
    const CpRow *row = cp_table_sample(table, i);

    shortest = row->n_fields < shortest->n_fields ? row : shortest;
    longest = row->n_cells > longest->n_cells ? row : longest;
  }
  if (longest->n_cells <= MAX(shortest->n_fields, 2))
    return;
  if (longest->n_cells > shortest->n_fields + 1 || !cp_row_is_numeric(longest, shortest->n_fields))
    cp_plan_doubt(plan,
                  _("Line %u has %u cells and line %u has %u. If each row lists a vertex and its "
                    "neighbours, choose --layout adjacency-list; else --layout edge-list. Names "
                    "that contain the separator need quotation marks"),
                  longest->line, longest->n_cells, shortest->line, shortest->n_fields);
}

/* Without a header: a third column may be the second half of a name, or the first a row number. */
static void
doubt_unnamed_ends(CpPlan *plan, const CpTable *table)
{
  guint top = plan->first_data_row;
  const CpRow *first = cp_table_sample(table, top);
  CpProfile columns[3];

  if (plan->n_columns < 3 || plan->source != 0 || plan->target != 1)
    return;
  for (guint c = 0; c < G_N_ELEMENTS(columns); c++)
    columns[c] = cp_profile_column(table, top, c);

  if (table->separator == ' ' && columns[2].n_words > columns[2].n_numbers &&
      columns[0].n_words > 0 &&
      (first->dictionary || (columns[0].n_filled > 2 && !columns_share_words(table, top, 0, 1))))
    cp_plan_doubt(plan,
                  _("The names on line %u may contain blanks, and then need quotation marks. "
                    "If the first two columns are the ends, choose --layout edge-list"),
                  first->line);
  if (table->separator != ' ' && columns[0].counts_up && columns[0].n_filled > 5 &&
      !columns[1].counts_up && columns[2].n_numbers > 0 && columns[2].n_fractions == 0)
    cp_plan_doubt(plan, _("The first column may number the rows. Choose the columns "
                          "(--source-column, --target-column)"));
}

/* A second row of words above numbers gives units or explanations. */
static void
skip_second_header(CpPlan *plan, const CpTable *table)
{
  guint below = plan->first_data_row + 1;
  const guint ends[] = {plan->source, plan->target};

  if (!plan->header || below + 2 >= table->sample->len)
    return;
  const CpRow *row = cp_table_sample(table, plan->first_data_row);
  for (guint c = 0; c < row->n_cells; c++)
    if (cp_is_number(row->cells[c]))
      return;
  for (guint i = 0; i < G_N_ELEMENTS(ends); i++)
    if (cp_profile_column(table, below, ends[i]).n_numbers < table->sample->len - below)
      return;
  plan->first_data_row++;
  cp_source_note(table->source, _("Line %u was taken for a second header, and skipped."),
                 row->line);
}

void
cp_plan_edge_list(CpPlan *plan, CpTable *table)
{
  const CpReadOptions *options = &table->source->options;
  gboolean layout_is_given = plan->layout == CP_TABLE_EDGE_LIST;

  plan->layout = CP_TABLE_EDGE_LIST;
  if (!plan->header && (options->header == CP_HEADER_PRESENT ||
                        (options->header == CP_HEADER_AUTO && cp_plan_guess_header(plan, table))))
    cp_plan_take_header(plan, table);
  cp_plan_name_columns(plan, table);
  if (!plan->header && !layout_is_given)
    doubt_if_ragged(plan, table);

  plan->row_number = find_row_number(plan, table);
  plan->direction = find_direction(plan, table);
  plan->weight = find_heading(plan, "weight");
  if (plan->weight == CP_NONE)
    plan->weight = find_heading(plan, "weights edgeweight weightvalue gewicht poids peso");
  if (options->weight_column)
    plan->weight = cp_find_column(table->source, plan->names, options->weight_column);

  choose_ends(plan, table);
  skip_second_header(plan, table);
  if (!plan->header && !layout_is_given)
    doubt_unnamed_ends(plan, table);
  if ((!plan->header || cp_row_numbers_columns(plan->header)) && !options->weight_column)
    plan->weight = guess_unnamed_weight(plan, table);
  if (plan->weight == plan->source || plan->weight == plan->target)
    plan->weight = CP_NONE;
  if (plan->source == CP_NONE || plan->target == CP_NONE || plan->source == plan->target)
    cp_plan_doubt(plan, _("It is in no known graph format, and as a table it has no two columns of "
                          "vertex ids. Choose them (--source-column, --target-column), or the "
                          "separator (--separator)"));
}
