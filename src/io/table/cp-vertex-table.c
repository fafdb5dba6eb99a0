/* A table with a row of attributes for each vertex. */
#include "cp-formats.h"
#include "cp-header.h"
#include "cp-names.h"

#include <glib/gi18n-lib.h>

/* Beyond these columns, that of the ids has to be named. */
#define SEARCHED_COLUMNS 50

typedef struct {
  CpBuilder *builder;
  CpTable *table;
  const CpNames *names;
  guint first_row;
  const CpRow *header; /* or NULL */
  guint shift;
  GStrv column_names;
  guint id_column;
} Reader;

static guint
count_known(const Reader *reader, guint column)
{
  g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);

  for (guint i = reader->first_row; i < reader->table->sample->len; i++) {
    guint vertex =
        cp_names_find(reader->names, cp_row_get(cp_table_sample(reader->table, i), column));

    if (vertex != CP_NONE)
      g_hash_table_add(found, GUINT_TO_POINTER(vertex));
  }
  return g_hash_table_size(found);
}

/* A column headed like ids, if it holds any; else the one that names the most vertices. */
static guint
guess_id_column(const Reader *reader, const CpRow *first)
{
  guint headed = cp_row_find_heading(first, "id nodeid vertexid node vertex");
  guint best = 0;
  guint most = 0;

  if (headed == CP_NONE)
    headed = cp_row_find_heading(first, "name");
  if (headed != CP_NONE && count_known(reader, headed + reader->shift) > 0)
    return headed + reader->shift;
  for (guint c = 0; c < MIN(first->n_fields + reader->shift, SEARCHED_COLUMNS); c++) {
    guint count = count_known(reader, c);

    if (count > most) {
      most = count;
      best = c;
    }
  }
  return best;
}

/* The header is the first row below the titles, unless a later one has a heading for the ids. */
static void
find_header(Reader *reader)
{
  const CpTable *table = reader->table;

  reader->first_row = cp_table_skip_titles(table);
  for (guint i = reader->first_row; i < MIN(table->sample->len, CP_MAX_TITLE_ROWS); i++) {
    const CpRow *row = cp_table_sample(table, i);
    guint column = cp_row_find_heading(row, "id nodeid vertexid");

    if (column != CP_NONE && cp_names_find(reader->names, row->cells[column]) == CP_NONE) {
      reader->first_row = i;
      break;
    }
  }
  reader->header = cp_table_sample(table, reader->first_row);
  reader->shift = cp_table_header_shift(table, reader->header, reader->first_row + 1);
}

static gboolean
plan_columns(Reader *reader)
{
  CpSource *source = reader->table->source;

  find_header(reader);
  guint n_columns = reader->header->n_fields + reader->shift;
  reader->id_column = guess_id_column(reader, reader->header);
  if (!reader->shift && !source->options.id_column &&
      cp_names_find(reader->names, cp_row_get(reader->header, reader->id_column)) != CP_NONE &&
      cp_row_find_heading(reader->header, "id name") != reader->id_column)
    reader->header = NULL;

  reader->column_names = cp_name_columns(reader->header, reader->shift, n_columns);
  if (source->options.id_column)
    reader->id_column = cp_find_column(source, reader->column_names, source->options.id_column);
  return cp_source_ok(source);
}

static guint
hash_row(const CpRow *row)
{
  guint hash = 0;

  for (guint c = 0; c < row->n_cells; c++)
    hash = hash * 31 + g_str_hash(row->cells[c]);
  return hash;
}

/* Whether this is the vertex's first row. Fails on a second one that differs. */
static gboolean
claim_vertex(Reader *reader, GHashTable *hash_of_vertex, guint vertex, const CpRow *row)
{
  gpointer hash = GUINT_TO_POINTER(hash_row(row));
  gpointer earlier;

  if (!g_hash_table_lookup_extended(hash_of_vertex, GUINT_TO_POINTER(vertex), NULL, &earlier))
    return g_hash_table_insert(hash_of_vertex, GUINT_TO_POINTER(vertex), hash);
  if (earlier != hash)
    cp_source_fail(reader->table->source, CP_ERROR_FORMAT, row->line, _("“%s” has a row already"),
                   row->cells[reader->id_column]);
  return FALSE;
}

static void
note_counts(CpSource *source, guint n_added, guint n_skipped, guint n_without_row)
{
  if (n_added > 0)
    cp_source_note(source,
                   g_dngettext(GETTEXT_PACKAGE, "%u vertex without edges was added.",
                               "%u vertices without edges were added.", n_added),
                   n_added);
  if (n_skipped > 0)
    cp_source_note(source,
                   g_dngettext(GETTEXT_PACKAGE, "%u row that names no vertex was skipped.",
                               "%u rows that name no vertex were skipped.", n_skipped),
                   n_skipped);
  if (n_without_row > 0)
    cp_source_note(source,
                   g_dngettext(GETTEXT_PACKAGE, "%u vertex has no row.", "%u vertices have no row.",
                               n_without_row),
                   n_without_row);
}

static void
store_row(Reader *reader, const CpRow *row, guint vertex)
{
  gboolean has_row_numbers = reader->header && (reader->shift || !*reader->header->cells[0]);

  for (guint c = has_row_numbers; c < row->n_cells; c++)
    if (c != reader->id_column)
      cp_builder_set_named(reader->builder, CP_OF_VERTICES, reader->column_names[c],
                           CP_COLUMN_CELLS, vertex, row->cells[c]);
}

static void
read_rows(Reader *reader)
{
  CpBuilder *builder = reader->builder;
  CpSource *source = reader->table->source;
  g_autoptr(GHashTable) hash_of_vertex = g_hash_table_new(NULL, NULL);
  guint n_before = builder->ids->len;
  guint n_columns = g_strv_length(reader->column_names);
  guint n_known = 0;
  guint n_skipped = 0;

  cp_table_seek(reader->table, reader->first_row + (reader->header != NULL));
  for (const CpRow *row; (row = cp_table_next(reader->table));) {
    const char *id = cp_row_get(row, reader->id_column);
    guint vertex = cp_names_find(reader->names, id);

    /* An edge list cannot mention isolated vertices, so its vertex table may. */
    if (vertex == CP_NONE && builder->n_declared == 0 && *id && !cp_is_total(id) &&
        !g_str_equal(id, reader->column_names[reader->id_column]) &&
        !(row->after_gap && row->n_cells == 1 && strchr(id, ' ')))
      vertex = cp_builder_vertex(builder, id);
    n_skipped += vertex == CP_NONE;
    if (vertex != CP_NONE && cp_row_fits(row, n_columns, source) &&
        claim_vertex(reader, hash_of_vertex, vertex, row)) {
      n_known += vertex < n_before;
      store_row(reader, row, vertex);
    }
  }

  if (n_known == 0)
    cp_source_fail(source, CP_ERROR_FORMAT, 0,
                   _("None of the ids in “%s” is a vertex of %s. Choose the column of ids "
                     "(--id-column)"),
                   reader->column_names[reader->id_column], builder->source->name);
  cp_table_note_skipped(reader->table, reader->first_row);
  note_counts(source, builder->ids->len - n_before, n_skipped, n_before - n_known);
}

void
cp_read_vertex_table(CpBuilder *builder, CpSource *source)
{
  g_autoptr(CpTable) table = cp_source_decode(source) ? cp_table_new(source) : NULL;

  if (!table)
    return;

  g_autofree const char **labels = cp_builder_list_labels(builder);
  g_autoptr(CpNames) names =
      cp_names_new((const char *const *)builder->ids->pdata, labels, builder->ids->len);
  Reader reader = {builder, table, names};

  builder->line = 0; /* it would be taken for a line of the graph's file */
  if (plan_columns(&reader))
    read_rows(&reader);
  g_strfreev(reader.column_names);
}
