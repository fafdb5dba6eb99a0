/* Finds an edge list's header and columns. */
#include "cp-number.h"
#include "cp-plan.h"
#include "cp-words.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Beyond these columns, the ends of edges have to be named. */
#define SEARCHED_COLUMNS 8

/* What the sample holds in one column, from some row on. */
typedef struct {
  guint n_filled;
  guint n_words; /* neither numbers nor missing */
  guint n_numbers;
  guint n_fractions;
  guint n_with_digits;
  gboolean counts_up;
} Profile;

static Profile
profile_column(const CpTable *table, guint first_row, guint column)
{
  Profile profile = {.counts_up = TRUE};
  double previous = NAN;

  for (guint i = first_row; i < table->sample->len; i++) {
    const char *cell = cp_row_get(cp_table_sample(table, i), column);
    double number = NAN;
    gboolean is_number = cp_number_parse(cell, '.', &number) || cp_number_parse(cell, ',', &number);

    profile.n_filled += *cell != '\0';
    profile.n_numbers += is_number;
    profile.n_words += !is_number && !cp_number_is_missing(cell);
    profile.n_fractions += is_number && number != floor(number);
    profile.n_with_digits += strpbrk(cell, "0123456789") != NULL;
    profile.counts_up &= is_number && (i == first_row || number == previous + 1);
    previous = number;
  }
  return profile;
}

static gboolean
is_in_column(const CpTable *table, guint first_row, guint column, const char *text)
{
  for (guint i = first_row; i < table->sample->len; i++)
    if (g_str_equal(cp_row_get(cp_table_sample(table, i), column), text))
      return TRUE;
  return FALSE;
}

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

/* "node1" and "node2", or "Gene A" and "Gene B", unless the ids below look the same. */
static gboolean
are_twin_headings(const CpRow *row, const CpRow *below)
{
  g_autofree char *first = cp_dup_heading_key(cp_row_get(row, 0));
  g_autofree char *second = cp_dup_heading_key(cp_row_get(row, 1));
  g_autofree char *id = cp_dup_heading_key(cp_row_get(below, 0));
  gsize stem = strlen(first) - 1;

  return *first && stem >= 1 && g_ascii_isalpha(*first) && strlen(second) == stem + 1 &&
         strncmp(first, second, stem) == 0 && strchr("1a", first[stem]) &&
         second[stem] == first[stem] + 1 && strncmp(first, id, stem) != 0;
}

/* Whether most edges of the sample share a vertex with a later one. */
static gboolean
is_well_connected(const CpTable *table, guint first_row)
{
  guint n_linked = 0;

  for (guint i = first_row; i < table->sample->len; i++) {
    gboolean linked = FALSE;

    for (guint c = 0; c < 4 && !linked; c++)
      linked = is_in_column(table, i + 1, c / 2, cp_row_get(cp_table_sample(table, i), c % 2));
    n_linked += linked;
  }
  return n_linked >= 3 && 2 * n_linked > table->sample->len - first_row;
}

static gboolean
guess_header(CpPlan *plan, CpTable *table)
{
  const CpRow *row = cp_table_sample(table, plan->first_row);
  guint below = plan->first_row + 1;
  gboolean ids_have_digits = TRUE;

  if (below == table->sample->len)
    return FALSE;
  if (!*row->cells[0] && profile_column(table, below, 0).counts_up)
    return TRUE;
  if (cp_table_header_shift(table, row, below) && !cp_row_is_numeric(row, 0) &&
      profile_column(table, below, 0).counts_up)
    return TRUE;

  for (guint c = 0; c < MIN(row->n_cells, SEARCHED_COLUMNS); c++) {
    Profile rest = profile_column(table, below, c);
    gboolean is_word = !cp_is_number(row->cells[c]) && !cp_number_is_missing(row->cells[c]);

    if (is_word && rest.n_words == 0 && rest.n_numbers > 0 &&
        (c >= 2 || !ends_recur(table, plan->first_row)))
      return TRUE;
    if (c >= 2 && !is_word && *row->cells[c])
      return FALSE;
    if (c < 2)
      ids_have_digits &= rest.n_with_digits == rest.n_filled;
  }

  gboolean has_digits =
      strpbrk(cp_row_get(row, 0), "0123456789") || strpbrk(cp_row_get(row, 1), "0123456789");
  gboolean twins = are_twin_headings(row, cp_table_sample(table, below));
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

static guint
find_heading(const CpPlan *plan, const char *words)
{
  guint column = plan->header ? cp_row_find_heading(plan->header, words) : CP_NONE;

  return column == CP_NONE ? CP_NONE : column + plan->shift;
}

static guint
find_row_number(const CpPlan *plan, const CpTable *table)
{
  Profile first = profile_column(table, plan->first_data_row, 0);

  if (plan->n_columns < 3)
    return CP_NONE;
  if (plan->header)
    return plan->shift || !*plan->header->cells[0] ||
                   (first.counts_up &&
                    find_heading(plan, "id index unnamed0 edge edgeid x no") == 0)
               ? 0
               : CP_NONE;
  return first.counts_up && first.n_filled > 1 &&
                 profile_column(table, plan->first_data_row, 1).n_words > 0 &&
                 profile_column(table, plan->first_data_row, 2).n_words > 0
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
        is_in_column(table, first_row, other, cell))
      return TRUE;
  }
  return FALSE;
}

/* The first two columns that can hold ids; but two that share names are better, as in "a likes b".
 */
static void
guess_ends(CpPlan *plan, const CpTable *table)
{
  guint candidates[SEARCHED_COLUMNS];
  guint n_candidates = 0;

  for (guint c = 0; c < MIN(plan->n_columns, SEARCHED_COLUMNS); c++) {
    Profile profile = profile_column(table, plan->first_data_row, c);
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
  if (n_candidates < 2)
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
      find_heading(plan, "id source from") == plan->source &&
      find_heading(plan, "label name type weight") == plan->target)
    cp_plan_doubt(plan, _("Its header names no source and target, so it may list vertices. Choose "
                          "the columns (--source-column, --target-column), or add it to a graph "
                          "(--vertex-table)"));
}

static guint
guess_unnamed_weight(const CpPlan *plan, const CpTable *table)
{
  for (guint c = 0; c < MIN(plan->n_columns, SEARCHED_COLUMNS); c++) {
    Profile profile = profile_column(table, plan->first_data_row, c);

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

void
cp_plan_edge_list(CpPlan *plan, CpTable *table)
{
  const CpReadOptions *options = &table->source->options;
  gboolean layout_is_given = plan->layout == CP_TABLE_EDGE_LIST;

  plan->layout = CP_TABLE_EDGE_LIST;
  if (!plan->header && (options->header == CP_HEADER_PRESENT ||
                        (options->header == CP_HEADER_AUTO && guess_header(plan, table))))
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
  if (!plan->header && !options->weight_column)
    plan->weight = guess_unnamed_weight(plan, table);
  if (plan->weight == plan->source || plan->weight == plan->target)
    plan->weight = CP_NONE;
  if (plan->source == CP_NONE || plan->target == CP_NONE || plan->source == plan->target)
    cp_plan_doubt(plan, _("It is in no known graph format, and as a table it has no two columns of "
                          "vertex ids. Choose them (--source-column, --target-column), or the "
                          "separator (--separator)"));
}
