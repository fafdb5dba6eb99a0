/* Matrix Market, coordinate or array. A general square matrix is a directed graph, a symmetric one
 * an undirected graph, and a rectangular one a graph between its rows and its columns. */
#include "cp-formats.h"
#include "cp-number.h"
#include "cp-words.h"

#include <glib/gi18n-lib.h>
#include <math.h>

typedef struct {
  CpBuilder *builder;
  char *cursor;
  gboolean is_array;
  gboolean is_pattern;
  gboolean is_complex;
  gboolean is_triangle;
  gboolean is_skew; /* the diagonal is left out too */
  guint n_rows;
  guint n_columns;
  guint64 n_entries;
  guint n_zeros;
  CpColumn *weight;
} Reader;

static gboolean
fail(const Reader *reader, const char *message)
{
  return cp_source_fail(reader->builder->source, CP_ERROR_FORMAT, reader->builder->line, "%s",
                        message);
}

/* Past blank lines, and comments if asked. */
static char *
next_line(Reader *reader, gboolean skip_comments)
{
  for (char *line; (line = cp_next_line(&reader->cursor, &reader->builder->line));) {
    line = cp_trim(line);
    if (*line && !(skip_comments && *line == '%'))
      return line;
  }
  return NULL;
}

static gboolean
next_count(char **rest, guint *count)
{
  const char *word = cp_next_word(rest);

  return word && cp_count_parse(word, count);
}

static gboolean
read_head(Reader *reader)
{
  char *rest = next_line(reader, FALSE);
  guint n_entries = 0;

  if (!rest || !strcasestr(rest, "MatrixMarket"))
    return fail(reader, _("The Matrix Market banner is missing. If this is a plain edge list, "
                          "choose --format table"));
  for (const char *word; (word = cp_next_word(&rest));) {
    reader->is_array |= cp_is_one_of(word, "array");
    reader->is_pattern |= cp_is_one_of(word, "pattern");
    reader->is_complex |= cp_is_one_of(word, "complex");
    reader->is_triangle |= cp_is_one_of(word, "symmetric hermitian skew-symmetric");
    reader->is_skew |= cp_is_one_of(word, "skew-symmetric");
  }

  rest = next_line(reader, TRUE);
  if (!rest || !next_count(&rest, &reader->n_rows) || !next_count(&rest, &reader->n_columns) ||
      (!reader->is_array && !next_count(&rest, &n_entries)))
    return fail(reader, _("The numbers of rows, columns and entries should stand here"));
  if (reader->is_triangle && reader->n_rows != reader->n_columns)
    return fail(reader, _("A symmetric matrix must be square"));

  guint64 side = reader->n_rows - (reader->is_skew && reader->n_rows > 0);
  reader->n_entries = !reader->is_array     ? n_entries
                      : reader->is_triangle ? side * (side + 1) / 2
                                            : side * reader->n_columns;
  return TRUE;
}

static gboolean
create_vertices(Reader *reader)
{
  CpBuilder *builder = reader->builder;

  if (reader->n_rows != reader->n_columns) {
    cp_source_note(builder->source, _("The matrix is not square, so its rows and its columns are "
                                      "different vertices."));
    return cp_builder_number_vertices(builder, "r", 1, reader->n_rows) &&
           cp_builder_number_vertices(builder, "c", 1, reader->n_columns);
  }
  builder->direction = reader->is_triangle ? CP_DIRECTION_UNDIRECTED : CP_DIRECTION_DIRECTED;
  builder->is_matrix = TRUE;
  return cp_builder_number_vertices(builder, "", 1, reader->n_rows);
}

/* The value, or the modulus of a complex one. */
static gboolean
read_entry(Reader *reader, guint row, guint column, char *rest)
{
  const char *text = reader->is_pattern ? NULL : cp_next_word(&rest);
  const char *imaginary_text = reader->is_complex ? cp_next_word(&rest) : "0";
  char modulus[G_ASCII_DTOSTR_BUF_SIZE];
  double value = 1;
  double imaginary = 0;

  if (!reader->is_pattern &&
      (!text || !imaginary_text || !cp_number_parse(imaginary_text, '.', &imaginary) ||
       (!cp_number_is_missing(text) && !cp_number_parse_either(text, &value))))
    return fail(reader, _("This entry’s value is missing, or is not a number"));
  if (value == 0 && imaginary == 0) {
    reader->n_zeros++;
    return TRUE;
  }

  if (reader->is_complex)
    text = g_ascii_dtostr(modulus, sizeof modulus, hypot(value, imaginary));
  if (reader->n_rows != reader->n_columns)
    column += reader->n_rows;
  cp_builder_set(reader->builder, reader->weight, cp_builder_edge(reader->builder, row, column),
                 text);
  return TRUE;
}

static gboolean
read_entries(Reader *reader)
{
  guint row = reader->is_skew;
  guint column = 0;

  for (guint64 i = 0; i < reader->n_entries; i++) {
    char *rest = next_line(reader, TRUE);

    if (!rest)
      return fail(reader, _("The file is cut off: it has fewer entries than it declares"));
    if (!reader->is_array && (!next_count(&rest, &row) || !next_count(&rest, &column) ||
                              --row >= reader->n_rows || --column >= reader->n_columns))
      return fail(reader, _("This entry’s row or column is not within the matrix"));
    if (!read_entry(reader, row, column, rest) || !cp_source_ok(reader->builder->source))
      return FALSE;
    if (++row == reader->n_rows) { /* an array goes down its columns */
      column++;
      row = reader->is_triangle ? column + reader->is_skew : 0;
    }
  }
  return !next_line(reader, TRUE) || fail(reader, _("There are more entries than it declares"));
}

void
cp_read_matrix_market(CpBuilder *builder)
{
  Reader reader = {
      .builder = builder,
      .cursor = builder->source->text,
      .weight = cp_builder_column(builder, CP_OF_EDGES, "weight", CP_COLUMN_NUMBERS),
  };

  if (!read_head(&reader) || !create_vertices(&reader) || !read_entries(&reader))
    return;
  if (reader.is_complex)
    cp_source_note(builder->source, _("Each weight is the modulus of a complex entry."));
  if (!reader.is_array && reader.n_zeros > 0)
    cp_source_note(builder->source,
                   g_dngettext(GETTEXT_PACKAGE, "%u entry of zero is no edge.",
                               "%u entries of zero are no edges.", reader.n_zeros),
                   reader.n_zeros);
}
