/* A matrix of similarities between the items of two graphs. */
#include "cp-formats.h"
#include "cp-header.h"
#include "cp-names.h"
#include "cp-number.h"
#include "cp-read-pairs.h"

#include <glib/gi18n-lib.h>
#include <math.h>

typedef struct {
  CpSource *source;
  CpTable *table;
  const CpGraph *graphs[2];
  const CpNames *names[2];
  CpMatrix *matrix;
  guint first_row;
  const CpRow *header; /* or NULL */
  guint shift;
  gboolean has_row_names;
  gboolean by_name[2]; /* else in the order of the graph's file */
  char decimal_mark;
} Reader;

static gboolean
fail_on_shape(Reader *reader, guint n_rows, guint n_columns)
{
  return cp_source_fail(reader->source, CP_ERROR_FORMAT, 0,
                        _("The matrix is %u by %u, but needs %zu rows for %s and %zu columns for "
                          "%s, or ids along both sides"),
                        n_rows, n_columns, reader->matrix->rows, reader->graphs[0]->name,
                        reader->matrix->columns, reader->graphs[1]->name);
}

/* What pandas and R write where there are no names: 0, 1, … or 1, 2, … or V1, V2, … */
static gboolean
is_serial_name(const char *name, guint position, const char *first_name)
{
  guint first;
  guint number;

  return cp_count_parse(first_name + strspn(first_name, "VX"), &first) && first <= 1 &&
         cp_count_parse(name + strspn(name, "VX"), &number) && number == first + position;
}

static gboolean
columns_go_by_name(const Reader *reader)
{
  guint first = reader->has_row_names - reader->shift;
  gboolean serial = TRUE;
  gboolean known = TRUE;

  for (guint c = first; c < reader->header->n_cells; c++) {
    const char *name = reader->header->cells[c];

    serial &= is_serial_name(name, c - first, reader->header->cells[first]);
    known &= cp_names_find(reader->names[1], name) != CP_NONE;
  }
  return known || !serial;
}

static gboolean
rows_go_by_name(Reader *reader)
{
  guint top = reader->first_row + (reader->header != NULL);
  gboolean known = TRUE;
  guint position = 0;

  cp_table_seek(reader->table, top);
  for (const CpRow *row;
       top < reader->table->sample->len && (row = cp_table_next(reader->table));) {
    if (!is_serial_name(row->cells[0], position++, cp_table_sample(reader->table, top)->cells[0]))
      return TRUE;
    known &= cp_names_find(reader->names[0], row->cells[0]) != CP_NONE;
  }
  return known;
}

static void
find_sides(Reader *reader)
{
  CpTable *table = reader->table;
  guint n_rows = reader->matrix->rows;

  reader->first_row = reader->matrix->columns > 1 ? cp_table_skip_titles(table) : 0;
  const CpRow *first = cp_table_sample(table, reader->first_row);
  const CpRow *last = cp_table_sample(table, table->sample->len - 1);
  gboolean words_on_left = !cp_is_number(last->cells[0]) && !cp_number_is_missing(last->cells[0]);
  guint count = cp_table_count_rows(table, reader->first_row, n_rows + 2);

  if (!cp_row_is_numeric(first, 1) || count == n_rows + 1 ||
      (!*first->cells[0] && (count != n_rows || words_on_left))) {
    reader->header = first;
    reader->shift = cp_table_header_shift(table, first, reader->first_row + 1);
  }
  reader->has_row_names =
      words_on_left || reader->shift ||
      (reader->header && (!*first->cells[0] || first->n_cells == reader->matrix->columns + 1));
  reader->by_name[0] = reader->has_row_names && rows_go_by_name(reader);
  reader->by_name[1] = reader->header && columns_go_by_name(reader);
}

static void
choose_mark(Reader *reader)
{
  CpMarkVote vote = {.doubts_points = reader->source->has_semicolons};
  g_autofree char *example = NULL;
  guint line = 0;

  reader->decimal_mark = '.';
  if (!vote.doubts_points &&
      !strchr(reader->source->text, reader->table->separator == ',' ? '"' : ','))
    return;

  cp_table_seek(reader->table, reader->first_row + (reader->header != NULL));
  for (const CpRow *row;
       !vote.needs_point && !vote.needs_comma && (row = cp_table_next(reader->table));)
    for (guint c = reader->has_row_names; c < row->n_cells; c++)
      if (cp_mark_vote_add(&vote, row->cells[c]) && !example && strpbrk(row->cells[c], ",.")) {
        example = g_strdup(row->cells[c]);
        line = row->line;
      }

  reader->decimal_mark = cp_mark_vote_decide(&vote, reader->source->options.decimal_mark);
  if (!reader->decimal_mark)
    cp_source_fail_on_mark(reader->source, line, example ? example : ",");
}

static guint
claim_item(Reader *reader, guint side, const char *name, guint8 *seen, guint line)
{
  guint item = cp_names_find(reader->names[side], name);

  if (item == CP_NONE && !*name)
    cp_source_fail(reader->source, CP_ERROR_FORMAT, line, _("This row has no name"));
  else if (item == CP_NONE && cp_names_find(reader->names[!side], name) != CP_NONE)
    cp_source_fail(
        reader->source, CP_ERROR_FORMAT, line,
        _("“%s” belongs to %s. The rows must be those of %s, and the columns those of %s"), name,
        reader->graphs[!side]->name, reader->graphs[0]->name, reader->graphs[1]->name);
  else if (item == CP_NONE)
    cp_source_fail(reader->source, CP_ERROR_FORMAT, line, _("“%s” is not in %s"), name,
                   reader->graphs[side]->name);
  else if (seen[item]++)
    cp_source_fail(reader->source, CP_ERROR_FORMAT, line, _("“%s” is listed twice"), name);
  return item;
}

/* For each column of the table, its column of the matrix or CP_NONE. */
static GArray *
map_columns(Reader *reader)
{
  GArray *map = g_array_new(FALSE, FALSE, sizeof(guint));
  g_autofree guint8 *seen = g_new0(guint8, reader->matrix->columns + 1);
  guint first = reader->has_row_names;
  guint n_columns = reader->by_name[1] ? reader->header->n_cells + reader->shift
                                       : reader->matrix->columns + first;

  for (guint c = 0; c < n_columns; c++) {
    guint item = c < first ? CP_NONE : c - first;

    if (c >= first && reader->by_name[1]) {
      const char *name = reader->header->cells[c - reader->shift];

      item = *name ? claim_item(reader, 1, name, seen, reader->header->line) : CP_NONE;
    }
    g_array_append_val(map, item);
  }
  return map;
}

static void
read_cells(Reader *reader, const CpRow *row, const GArray *map, guint item)
{
  for (guint c = 0; c < MIN(row->n_cells, map->len); c++) {
    guint column = g_array_index(map, guint, c);
    double value;

    if (column == CP_NONE || cp_number_is_missing(row->cells[c]))
      continue;
    if (!cp_number_parse(row->cells[c], reader->decimal_mark, &value) || value < 0) {
      cp_source_fail(reader->source, CP_ERROR_FORMAT, row->line,
                     _("“%s” in column %u is not a number of 0 or more"), row->cells[c], c + 1);
      return;
    }
    cp_matrix_set(reader->matrix, item, column, value);
  }
}

static void
read_rows(Reader *reader)
{
  g_autoptr(GArray) map = map_columns(reader);
  g_autofree guint8 *seen = g_new0(guint8, reader->matrix->rows + 1);
  guint n_rows = 0;
  guint n_fields = 0;
  guint n_cells = 0;

  cp_table_seek(reader->table, reader->first_row + (reader->header != NULL));
  for (const CpRow *row; (row = cp_table_next(reader->table)); n_rows++) {
    guint item =
        reader->by_name[0] ? claim_item(reader, 0, row->cells[0], seen, row->line) : n_rows;

    if (reader->by_name[1])
      cp_row_fits(row, map->len, reader->source);
    n_fields = n_rows == 0 ? row->n_fields : MIN(n_fields, row->n_fields);
    n_cells = MAX(n_cells, row->n_cells);
    if (item < reader->matrix->rows && cp_source_ok(reader->source))
      read_cells(reader, row, map, item);
  }

  guint width = n_cells > map->len ? n_cells : n_fields;
  if (n_rows == 0 || (!reader->by_name[0] && n_rows != reader->matrix->rows) ||
      (!reader->by_name[1] && (n_cells > map->len || n_fields < map->len)))
    fail_on_shape(reader, n_rows, width - MIN(width, (guint)reader->has_row_names));
  else if (n_rows < reader->matrix->rows ||
           map->len - reader->has_row_names < reader->matrix->columns)
    cp_source_note(reader->source, _("Pairs that the matrix leaves out count as unknown."));
}

static void
read_table(Reader *reader, gboolean of_edges)
{
  g_autoptr(CpTable) table = cp_source_decode(reader->source) ? cp_table_new(reader->source) : NULL;
  g_autoptr(CpNames) names_a = cp_names_new_for_graph(reader->graphs[0], of_edges);
  g_autoptr(CpNames) names_b = cp_names_new_for_graph(reader->graphs[1], of_edges);

  if (!table)
    return;
  reader->table = table;
  reader->names[0] = names_a;
  reader->names[1] = names_b;
  for (gsize i = 0; i < reader->matrix->rows; i++)
    for (gsize j = 0; j < reader->matrix->columns; j++)
      cp_matrix_set(reader->matrix, i, j, NAN);

  find_sides(reader);
  choose_mark(reader);
  read_rows(reader);
  cp_table_note_skipped(table, reader->first_row);
  if (!reader->by_name[0] || !reader->by_name[1])
    cp_source_note(
        reader->source,
        _("Without ids, rows and columns were taken in the order of the graphs’ files."));
}

CpMatrix *
cp_read_similarity_source(CpSource *source, const CpGraph *a, const CpGraph *b, gboolean of_edges)
{
  g_autoptr(CpMatrix) matrix =
      cp_matrix_new(of_edges ? a->n_edges : a->n_vertices, of_edges ? b->n_edges : b->n_vertices,
                    CP_DOUBLE, &source->error);

  if (matrix && g_str_has_prefix(source->text, CP_NPY_MAGIC))
    cp_read_npy(source, matrix);
  else if (matrix)
    read_table(&(Reader){.source = source, .graphs = {a, b}, .matrix = matrix}, of_edges);
  return cp_source_ok(source) ? g_steal_pointer(&matrix) : NULL;
}

CpMatrix *
cp_read_similarities(const char *path, const CpGraph *a, const CpGraph *b, gboolean of_edges,
                     const CpReadOptions *options, GPtrArray *notes, GCancellable *cancellable,
                     GError **error)
{
  g_autoptr(CpSource) source = cp_source_new_companion(path, options, cancellable);
  g_autoptr(CpMatrix) matrix =
      cp_source_load(source, path) ? cp_read_similarity_source(source, a, b, of_edges) : NULL;

  return cp_source_finish(source, notes, error) ? g_steal_pointer(&matrix) : NULL;
}
