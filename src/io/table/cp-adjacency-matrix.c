#include "cp-number.h"
#include "cp-plan.h"
#include "cp-words.h"

#include <glib/gi18n-lib.h>

typedef struct {
  CpBuilder *builder;
  const CpPlan *plan;
  guint *vertex_of_column; /* CP_NONE for the row names, and for nameless or total columns */
  guint n_named_columns;
  CpColumn *weight;
  gboolean weighted;
  guint n_missing;
} Reader;

/* Row names go first where the two sides differ, since R alters those of columns. */
static void
declare_row_names(Reader *reader, CpTable *table)
{
  for (const CpRow *row; (row = cp_table_next(table));) {
    reader->builder->line = row->line;
    cp_builder_declare_vertex(reader->builder, row->cells[0]);
  }
  cp_table_seek(table, reader->plan->first_data_row);
}

static void
name_columns(Reader *reader, CpTable *table)
{
  const CpPlan *plan = reader->plan;
  CpBuilder *builder = reader->builder;
  guint first = plan->has_row_names;
  gboolean by_header = plan->header && !(plan->pairs_by_position && plan->has_row_names);

  if (plan->has_row_names && !by_header)
    declare_row_names(reader, table);
  else if (!by_header)
    cp_builder_number_vertices(builder, "", 0, plan->n_columns);

  for (guint c = 0; c < plan->n_columns; c++) {
    const char *name = by_header && c >= first ? plan->header->cells[c - plan->shift] : NULL;
    gboolean is_total = name && c + 1 == plan->n_columns && cp_is_total(name);

    if (c < first || is_total || (name && !*name))
      reader->vertex_of_column[c] = CP_NONE;
    else
      reader->vertex_of_column[c] = name ? cp_builder_declare_vertex(builder, name) : c - first;
    reader->n_named_columns += reader->vertex_of_column[c] != CP_NONE;
    if (is_total)
      cp_source_note(builder->source, _("The column “%s” was skipped."), name);
  }
  if (builder->n_redeclared > 0)
    cp_source_fail(builder->source, CP_ERROR_FORMAT, 0,
                   _("Two of the matrix’s rows or columns have the same name"));
}

static void
read_cells(Reader *reader, const CpRow *row, guint vertex)
{
  CpBuilder *builder = reader->builder;

  for (guint c = reader->plan->has_row_names; c < row->n_cells; c++) {
    const char *cell = row->cells[c];
    double value = 1;

    if (!*cell || (cell[0] == '0' && !cell[1]) || reader->vertex_of_column[c] == CP_NONE)
      continue;
    if (!cp_number_parse_either(cell, &value)) {
      if (!cp_number_is_missing(cell) && !cp_is_one_of(cell, "true false")) {
        cp_source_fail(builder->source, CP_ERROR_FORMAT, row->line,
                       _("“%s” in column %u is not a number"), cell, c + 1);
        return;
      }
      reader->n_missing += cp_number_is_missing(cell);
      value = cp_is_one_of(cell, "true");
      cell = "1";
    }
    if (value == 0)
      continue;
    reader->weighted |= value != 1;
    cp_builder_set(builder, reader->weight,
                   cp_builder_edge(builder, vertex, reader->vertex_of_column[c]), cell);
  }
}

/* CP_NONE if the row is to be left out. */
static guint
vertex_of_named_row(Reader *reader, const CpRow *row, GHashTable *seen)
{
  CpBuilder *builder = reader->builder;
  const char *name = row->cells[0];

  if (cp_builder_find_vertex(builder, name) == CP_NONE &&
      (cp_is_total(name) || (row->after_gap && row->n_cells == 1))) {
    cp_source_note(builder->source, _("The row “%s” was skipped."), name);
    return CP_NONE;
  }
  if (!*name)
    cp_source_fail(builder->source, CP_ERROR_FORMAT, row->line, _("This row has no name"));

  guint vertex = cp_builder_vertex(builder, name);
  if (!g_hash_table_add(seen, GUINT_TO_POINTER(vertex)))
    cp_source_fail(builder->source, CP_ERROR_FORMAT, row->line, _("“%s” has a row already"), name);
  return vertex;
}

void
cp_read_adjacency_matrix(CpBuilder *builder, CpTable *table, const CpPlan *plan)
{
  g_autofree guint *vertex_of_column = g_new(guint, plan->n_columns + 1);
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  Reader reader = {builder, plan, vertex_of_column};
  guint n_rows = 0;

  reader.weight = cp_builder_column(builder, CP_OF_EDGES, "weight", CP_COLUMN_CELLS);
  name_columns(&reader, table);
  for (const CpRow *row; (row = cp_table_next(table));) {
    builder->line = row->line;
    guint vertex = plan->pairs_by_position ? n_rows : vertex_of_named_row(&reader, row, seen);

    if (vertex != CP_NONE && cp_row_fits(row, plan->n_columns, builder->source)) {
      read_cells(&reader, row, vertex);
      n_rows++;
    }
  }

  if (plan->pairs_by_position && (n_rows != reader.n_named_columns || n_rows != builder->ids->len))
    cp_source_fail(builder->source, CP_ERROR_FORMAT, 0,
                   _("The matrix has %u rows and %u columns. It needs as many of each, or names on "
                     "both sides"),
                   n_rows, reader.n_named_columns);
  if (n_rows != builder->ids->len || reader.n_named_columns != builder->ids->len)
    cp_source_note(builder->source,
                   _("The matrix’s %u rows and %u columns do not name the same vertices."), n_rows,
                   reader.n_named_columns);
  else if (plan->pairs_by_position && plan->header && plan->has_row_names)
    cp_source_note(builder->source,
                   _("The columns are named unlike the rows, and were taken in the rows’ order."));
  if (reader.n_missing > 0)
    cp_source_note(builder->source,
                   g_dngettext(GETTEXT_PACKAGE, "%u cell such as NA counts as no edge.",
                               "%u cells such as NA count as no edge.", reader.n_missing),
                   reader.n_missing);
  if (!reader.weighted)
    g_array_set_size(reader.weight->values, 0);
  builder->n_declared = builder->ids->len;
  /* A matrix between two sets of vertices has no symmetry to speak of. */
  builder->is_matrix = builder->ids->len < n_rows + reader.n_named_columns;
}
