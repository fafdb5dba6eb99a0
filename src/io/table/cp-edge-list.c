#include "cp-number.h"
#include "cp-plan.h"
#include "cp-words.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define LONGEST_BLANK_TAIL 256

/* Rows of one sort that gave no edge. */
typedef struct {
  guint count;
  guint first_line;
} Tally;

typedef struct {
  CpBuilder *builder;
  CpTable *table;
  const CpPlan *plan;
  CpColumn **columns; /* NULL where a column is no attribute */
  gboolean is_numbered[2];
  gboolean has_respelled;
  gboolean has_two_modes; /* KONECT numbers each side of a "bip" graph from 1 */
  Tally lone;
  Tally skipped;
} Reader;

static void
tally(Tally *rows, guint line)
{
  if (rows->count++ == 0)
    rows->first_line = line;
}

/* Cuts the next Python literal out of a dictionary, up to a delimiter outside quotes and brackets.
 */
static char *
next_literal(char **cursor, char delimiter, gboolean *quoted)
{
  char *start = *cursor + strspn(*cursor, " ");
  char *end = start;
  char quote = 0;
  int depth = 0;

  for (; *end && (quote || depth > 0 || *end != delimiter); end++) {
    if (quote && *end == '\\' && end[1])
      end++;
    else if (*end == '\'' || *end == '"')
      quote = !quote ? *end : quote == *end ? '\0' : quote;
    else if (!quote)
      depth += (strchr("([{", *end) != NULL) - (strchr(")]}", *end) != NULL);
  }
  *cursor = end + (*end != '\0');
  *end = '\0';

  if (g_str_has_prefix(start, "np.") && strchr(start, '(') && end[-1] == ')') { /* np.int64(4) */
    start = strchr(start, '(') + 1;
    *--end = '\0';
  }
  *quoted = end - start >= 2 && strchr("'\"", *start) && end[-1] == *start;
  if (*quoted)
    end[-1] = '\0';
  return start + *quoted;
}

static void
read_dictionary(CpBuilder *builder, guint edge, char *dictionary)
{
  char *cursor = dictionary + 1;

  dictionary[strlen(dictionary) - 1] = '\0';
  while (*cursor) {
    gboolean quoted;
    const char *name = next_literal(&cursor, ':', &quoted);
    const char *value = next_literal(&cursor, ',', &quoted);

    if (*name && (quoted || !g_str_equal(value, "None")))
      cp_builder_set_named(builder, CP_OF_EDGES, name, quoted ? CP_COLUMN_TEXTS : CP_COLUMN_UNTYPED,
                           edge, value);
  }
}

static gboolean
parse_whole_number(const char *text, double *number)
{
  return cp_number_parse_either(text, number) && *number == floor(*number) && fabs(*number) < 1e15;
}

static gboolean
has_only_whole_numbers(const CpTable *table, const CpPlan *plan, guint column)
{
  for (guint i = plan->first_data_row; i < table->sample->len; i++) {
    const char *cell = cp_row_get(cp_table_sample(table, i), column);
    double number;

    if (*cell && !parse_whole_number(cell, &number))
      return FALSE;
  }
  return TRUE;
}

/* pandas writes whole numbers as 1.0 once one is missing, numpy as 1.000e+00, and R as 1e+05. */
static guint
vertex_of_end(Reader *reader, guint end, const char *id)
{
  const char *rest = id;
  char plain[CP_NUMBER_SIZE];
  double number;

  while (g_ascii_isdigit(*rest))
    rest++;
  if (*rest && reader->is_numbered[end] &&
      (cp_is_one_of(rest, ".0 ,0") || strcasestr(rest, "e+")) && parse_whole_number(id, &number)) {
    id = cp_number_format(plain, number);
    reader->has_respelled = TRUE;
  }
  if (reader->has_two_modes) {
    g_autofree char *marked = g_strconcat(end == 0 ? "r" : "c", id, NULL);

    return cp_builder_vertex(reader->builder, marked);
  }
  return cp_builder_vertex(reader->builder, id);
}

/* A repeated header, or a closing total. */
static gboolean
is_furniture(const Reader *reader, const CpRow *row, const char *source, const char *target)
{
  const CpPlan *plan = reader->plan;
  const CpSource *file = reader->builder->source;
  const char *rest = file->text + reader->table->offset;

  if (plan->header && *source == *plan->names[plan->source] &&
      g_str_equal(source, plan->names[plan->source]) &&
      g_str_equal(target, plan->names[plan->target]) && !cp_is_number(source) && strlen(source) > 1)
    return TRUE;
  if (file->length - reader->table->offset > LONGEST_BLANK_TAIL && *target)
    return FALSE;
  const char *title = *row->cells[0] ? row->cells[0] : source;
  return reader->builder->edges->len > 0 && cp_is_total(title) &&
         cp_builder_find_vertex(reader->builder, title) == CP_NONE &&
         (!*target || !rest[strspn(rest, "\n\t ,;")]);
}

static void
read_row(Reader *reader, const CpRow *row)
{
  const CpPlan *plan = reader->plan;
  CpBuilder *builder = reader->builder;
  const char *source = cp_row_get(row, plan->source);
  const char *target = cp_row_get(row, plan->target);
  gboolean is_footnote = row->n_cells == 1 && row->after_gap && strchr(row->cells[0], ' ');

  builder->line = row->line;
  if ((!*source && !*target) || is_footnote || is_furniture(reader, row, source, target)) {
    tally(&reader->skipped, row->line);
    return;
  }
  if (!*source || !*target) {
    vertex_of_end(reader, !*source, *source ? source : target);
    tally(&reader->lone, row->line);
    return;
  }
  if (!cp_row_fits(row, plan->n_columns, builder->source))
    return;

  guint from = vertex_of_end(reader, 0, source);
  guint edge = cp_builder_edge(builder, from, vertex_of_end(reader, 1, target));
  for (guint c = 0; c < row->n_cells; c++)
    if (reader->columns[c])
      cp_builder_set(builder, reader->columns[c], edge, row->cells[c]);
  if (row->dictionary)
    read_dictionary(builder, edge, row->dictionary);
  if (*cp_row_get(row, plan->direction))
    cp_builder_direct_edge(builder, edge,
                           cp_is_one_of(row->cells[plan->direction], "directed")
                               ? CP_DIRECTION_DIRECTED
                               : CP_DIRECTION_UNDIRECTED);
}

static CpColumn *
make_column(CpBuilder *builder, const CpPlan *plan, guint c)
{
  const char *name = plan->names[c];
  gboolean is_called_weight = cp_is_one_of(name, "weight");

  if (c == plan->weight) {
    if (plan->header && !is_called_weight)
      cp_source_note(builder->source, _("“%s” was read as the weight."), name);
    name = "weight";
  } else if (c == plan->source || c == plan->target || c == plan->direction ||
             c == plan->row_number) {
    return NULL;
  } else if (is_called_weight) {
    name = "other weight";
  }
  return cp_builder_column(builder, CP_OF_EDGES, name, CP_COLUMN_CELLS);
}

void
cp_read_edge_list(CpBuilder *builder, CpTable *table, const CpPlan *plan)
{
  g_autofree CpColumn **columns = g_new0(CpColumn *, plan->n_columns);
  Reader reader = {builder,
                   table,
                   plan,
                   columns,
                   {has_only_whole_numbers(table, plan, plan->source),
                    has_only_whole_numbers(table, plan, plan->target)}};

  reader.has_two_modes =
      table->preamble->len > 0 && g_str_has_prefix(table->preamble->pdata[0], "% bip ");
  if (reader.has_two_modes)
    cp_source_note(builder->source,
                   _("The graph is bipartite: the ids of its two sides got an r and a c."));
  for (guint c = 0; c < plan->n_columns; c++)
    columns[c] = make_column(builder, plan, c);
  for (const CpRow *row; (row = cp_table_next(table));)
    read_row(&reader, row);

  if (builder->edges->len == 0 && reader.lone.count > 0)
    cp_source_fail(builder->source, CP_ERROR_AMBIGUOUS, 0,
                   _("No row has both a “%s” and a “%s”. Choose the columns (--source-column, "
                     "--target-column)"),
                   plan->names[plan->source], plan->names[plan->target]);
  if (reader.has_respelled)
    cp_source_note(builder->source, _("Ids such as 1.0 or 1e+00 were read as 1."));
  if (reader.lone.count > 0)
    cp_source_note(builder->source,
                   g_dngettext(GETTEXT_PACKAGE, "%u row names one vertex and no edge (line %u).",
                               "%u rows name one vertex and no edge (the first is line %u).",
                               reader.lone.count),
                   reader.lone.count, reader.lone.first_line);
  if (reader.skipped.count > 0)
    cp_source_note(builder->source,
                   g_dngettext(GETTEXT_PACKAGE, "%u row that is no edge was skipped (line %u).",
                               "%u rows that are no edges were skipped (the first is line %u).",
                               reader.skipped.count),
                   reader.skipped.count, reader.skipped.first_line);
}
