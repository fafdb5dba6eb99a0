#include "cp-plan.h"

#include "cp-formats.h"
#include "cp-number.h"
#include "cp-words.h"

#include <glib/gi18n-lib.h>

void
cp_plan_free(CpPlan *plan)
{
  g_clear_pointer(&plan->header, cp_row_free);
  g_strfreev(plan->names);
  g_free(plan->doubt);
  g_free(plan);
}

void
cp_plan_doubt(CpPlan *plan, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  if (!plan->doubt)
    plan->doubt = g_strdup_vprintf(format, arguments);
  va_end(arguments);
}

void
cp_plan_take_header(CpPlan *plan, const CpTable *table)
{
  plan->header = cp_row_copy(cp_table_sample(table, plan->first_row));
  plan->first_data_row = plan->first_row + 1;
  plan->shift = cp_table_header_shift(table, plan->header, plan->first_data_row);
}

void
cp_plan_name_columns(CpPlan *plan, const CpTable *table)
{
  if (plan->header)
    plan->n_columns = plan->header->n_fields + plan->shift;
  for (guint i = plan->first_data_row; !plan->header && i < table->sample->len; i++)
    plan->n_columns = MAX(plan->n_columns, cp_table_sample(table, i)->n_fields);
  plan->names = cp_name_columns(plan->header, plan->shift, plan->n_columns);
}

/* A row that names the ends of edges is the header, wherever titles end. A graph may also have
 * vertices called "from" and "to", but those would hardly be met only once, near the top. */
static gboolean
find_named_header(CpPlan *plan, CpTable *table)
{
  for (guint i = 0; i < MIN(table->sample->len, CP_MAX_TITLE_ROWS); i++) {
    const CpRow *row = cp_table_sample(table, i);
    guint source;
    guint target;

    if (cp_row_names_ends(row, &source, &target) &&
        (i <= plan->first_row || row->after_gap ||
         cp_is_one_of(row->cells[source], "source from"))) {
      plan->first_row = i;
      cp_plan_take_header(plan, table);
      return TRUE;
    }
  }
  return FALSE;
}

/* As in SNAP's "# FromNodeId ToNodeId", STRING's "#node1<tab>node2<tab>…", or numpy.savetxt()'s
 * header. */
static gboolean
find_commented_header(CpPlan *plan, CpTable *table)
{
  guint source;
  guint target;

  if (table->preamble->len == 0 || plan->first_row > 0)
    return FALSE;

  const char *comment = table->preamble->pdata[table->preamble->len - 1];
  const CpRow *row = cp_table_split(table, comment + strspn(comment, "#% "));
  gboolean is_delimited = table->separator != ' ' && row->n_cells > 2 && comment[1] != ' ' &&
                          !cp_is_number(row->cells[row->n_cells - 1]);
  if (row->n_cells != table->width || !(is_delimited || cp_row_names_ends(row, &source, &target)))
    return FALSE;
  plan->header = cp_row_copy(row);
  return TRUE;
}

CpPlan *
cp_plan_new(CpTable *table)
{
  const CpReadOptions *options = &table->source->options;
  g_autofree char *extension = cp_dup_extension(table->source->name);
  g_autoptr(CpPlan) plan = g_new0(CpPlan, 1);

  plan->source = plan->target = plan->weight = plan->direction = plan->row_number = CP_NONE;
  plan->layout = options->layout;
  if (!plan->layout && (options->source_column || options->target_column || options->weight_column))
    plan->layout = CP_TABLE_EDGE_LIST;
  if (!plan->layout && g_str_equal(extension, "adjlist"))
    plan->layout = CP_TABLE_ADJACENCY_LIST;

  if (plan->layout == CP_TABLE_ADJACENCY_LIST) {
    if (options->header == CP_HEADER_PRESENT)
      cp_plan_take_header(plan, table);
    cp_plan_name_columns(plan, table);
    return g_steal_pointer(&plan);
  }

  plan->first_data_row = plan->first_row = cp_table_skip_titles(table);
  if (options->header == CP_HEADER_AUTO)
    cp_plan_skip_counts(plan, table);

  gboolean is_named = plan->layout != CP_TABLE_MATRIX && options->header != CP_HEADER_ABSENT &&
                      (find_named_header(plan, table) || find_commented_header(plan, table));
  if (is_named || plan->layout == CP_TABLE_EDGE_LIST || !cp_plan_matrix(plan, table))
    cp_plan_edge_list(plan, table);
  return cp_source_ok(table->source) ? g_steal_pointer(&plan) : NULL;
}

static void
read_adjacency_list(CpBuilder *builder, CpTable *table)
{
  for (const CpRow *row; (row = cp_table_next(table));) {
    if (!*row->cells[0]) {
      cp_source_fail(builder->source, CP_ERROR_FORMAT, row->line, _("The first cell is empty"));
      return;
    }
    builder->line = row->line;
    guint vertex = cp_builder_vertex(builder, row->cells[0]);
    for (guint c = 1; c < row->n_cells; c++)
      if (*row->cells[c])
        cp_builder_edge(builder, vertex, cp_builder_vertex(builder, row->cells[c]));
  }
}

/* SNAP and KONECT say so in a comment, which is too loose a custom to act on. */
static void
note_hint_of_direction(const CpTable *table)
{
  for (guint i = 0; i < table->preamble->len && !table->source->options.direction; i++) {
    const char *comment = table->preamble->pdata[i];

    if (g_str_has_prefix(comment, "# Directed") || g_str_has_prefix(comment, "% asym"))
      cp_source_note(table->source, _("A comment calls the graph directed (see --directed)."));
  }
}

void
cp_read_table(CpBuilder *builder)
{
  g_autoptr(CpTable) table = cp_table_new(builder->source);
  g_autoptr(CpPlan) plan = table ? cp_plan_new(table) : NULL;

  if (!plan)
    return;
  if (plan->doubt) {
    cp_source_fail(builder->source, CP_ERROR_AMBIGUOUS, 0, "%s", plan->doubt);
    return;
  }

  cp_table_seek(table, plan->first_data_row);
  if (plan->layout == CP_TABLE_EDGE_LIST) {
    builder->format = N_("Edge list");
    builder->ends_guessed =
        !builder->source->options.source_column &&
        !(plan->header && cp_row_names_ends(plan->header, &(guint){0}, &(guint){0}));
    cp_read_edge_list(builder, table, plan);
  } else if (plan->layout == CP_TABLE_MATRIX) {
    builder->format = N_("Adjacency matrix");
    cp_read_adjacency_matrix(builder, table, plan);
  } else {
    builder->format = N_("Adjacency list");
    read_adjacency_list(builder, table);
  }
  if (builder->ids->len == 0)
    cp_source_fail(builder->source, CP_ERROR_FORMAT, 0, _("It has a header but no rows"));
  cp_table_note_skipped(table, plan->first_row);
  note_hint_of_direction(table);
}
