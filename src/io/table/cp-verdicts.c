/* Pins and truths. */
#include "cp-formats.h"
#include "cp-header.h"
#include "cp-names.h"
#include "cp-read-pairs.h"
#include "cp-words.h"

#include <glib/gi18n-lib.h>

#define PIN_WORDS "pin pinned"
#define FORBID_WORDS "forbid forbidden"
#define NONE_WORDS "none"

typedef struct {
  CpSource *source;
  CpTable *table;
  const CpGraph *graphs[2];
  const CpNames *names[2];
  guint first_row;
  gboolean has_header;
  guint columns[2];
  guint verdict_column;
} Reader;

static gboolean
find_named_header(Reader *reader)
{
  for (guint i = 0; i < MIN(reader->table->sample->len, CP_MAX_TITLE_ROWS); i++) {
    const CpRow *row = cp_table_sample(reader->table, i);
    guint a = cp_row_find_heading(row, "a aid ida vertexa nodea grapha");
    guint b = cp_row_find_heading(row, "b bid idb vertexb nodeb graphb");

    if (a != CP_NONE && b != CP_NONE) {
      guint shift = cp_table_header_shift(reader->table, row, i + 1);
      guint verdict = cp_row_find_heading(row, "verdict");

      if (verdict == CP_NONE && cp_is_one_of(cp_row_get(row, 2), PIN_WORDS " " FORBID_WORDS))
        return FALSE;
      reader->first_row = i;
      reader->columns[0] = a + shift;
      reader->columns[1] = b + shift;
      reader->verdict_column = verdict == CP_NONE ? CP_NONE : verdict + shift;
      if (row->n_cells == 2 && cp_names_find(reader->names[0], row->cells[a]) != CP_NONE &&
          cp_names_find(reader->names[1], row->cells[b]) != CP_NONE)
        cp_source_note(reader->source, _("Line %u was read as the header, not as a pair."),
                       row->line);
      return TRUE;
    }
    if (cp_names_find(reader->names[0], row->cells[0]) != CP_NONE)
      break;
  }
  return FALSE;
}

static gboolean
names_a_vertex(const Reader *reader, const CpRow *row)
{
  for (guint c = 0; c < MIN(row->n_cells, 2); c++)
    if (cp_names_find(reader->names[0], row->cells[c]) != CP_NONE ||
        cp_names_find(reader->names[1], row->cells[c]) != CP_NONE)
      return TRUE;
  return FALSE;
}

/* Without the usual headings: the first two columns, after any row numbers. */
static void
guess_columns(Reader *reader)
{
  const CpTable *table = reader->table;

  reader->first_row =
      names_a_vertex(reader, cp_table_sample(table, 0)) ? 0 : cp_table_skip_titles(table);
  const CpRow *first = cp_table_sample(table, reader->first_row);
  gboolean open_corner =
      !*first->cells[0] && first->n_cells > 2 && !cp_is_one_of(first->cells[2], NONE_WORDS);

  reader->has_header =
      open_corner || (!names_a_vertex(reader, first) && reader->first_row + 1 < table->sample->len);
  guint skipped = open_corner || (reader->has_header &&
                                  cp_table_header_shift(table, first, reader->first_row + 1));
  reader->columns[0] = skipped;
  reader->columns[1] = skipped + 1;
  if (reader->has_header)
    cp_source_note(reader->source, _("Line %u was read as the header, not as a pair."),
                   first->line);
}

static guint
guess_verdict_column(const Reader *reader)
{
  for (guint i = reader->first_row + reader->has_header; i < reader->table->sample->len; i++) {
    const CpRow *row = cp_table_sample(reader->table, i);

    for (guint c = MAX(reader->columns[0], reader->columns[1]) + 1; c < row->n_cells; c++)
      if (cp_is_one_of(row->cells[c], PIN_WORDS " " FORBID_WORDS " " NONE_WORDS))
        return c;
  }
  return reader->has_header ? CP_NONE : 2;
}

static guint
read_vertex(Reader *reader, const CpRow *row, guint side)
{
  const char *text = cp_row_get(row, reader->columns[side]);
  guint vertex = *text ? cp_names_find(reader->names[side], text) : CP_NONE;

  if (vertex != CP_NONE || !*text || cp_is_one_of(text, "NA nan -"))
    return vertex;
  if (cp_names_find(reader->names[!side], text) != CP_NONE)
    cp_source_fail(reader->source, CP_ERROR_FORMAT, row->line,
                   _("“%s” is a vertex of %s, not of %s. Are the columns, or the graphs, swapped?"),
                   text, reader->graphs[!side]->name, reader->graphs[side]->name);
  else
    cp_source_fail(reader->source, CP_ERROR_FORMAT, row->line,
                   _("“%s” is not the id of a vertex of %s, nor the name of exactly one"), text,
                   reader->graphs[side]->name);
  return CP_NONE;
}

static void
read_row(Reader *reader, const CpRow *row, GArray *verdicts)
{
  const char *word = cp_row_get(row, reader->verdict_column);
  guint a = read_vertex(reader, row, 0);
  guint b = read_vertex(reader, row, 1);
  gboolean both = a != CP_NONE && b != CP_NONE;

  if (cp_is_one_of(word, NONE_WORDS) || (!*word && !both)) {
    CpVerdict alone[] = {{a, CP_NONE, CP_VERDICT_NO_PARTNER}, {CP_NONE, b, CP_VERDICT_NO_PARTNER}};

    g_array_append_vals(verdicts, &alone[0], a != CP_NONE);
    g_array_append_vals(verdicts, &alone[1], b != CP_NONE);
  } else if (*word && !cp_is_one_of(word, PIN_WORDS " " FORBID_WORDS)) {
    cp_source_fail(reader->source, CP_ERROR_FORMAT, row->line,
                   _("The verdict “%s” is none of pin, forbid and none"), word);
  } else if (!both) {
    cp_source_fail(reader->source, CP_ERROR_FORMAT, row->line,
                   _("The verdict “%s” needs a vertex of each graph"), word);
  } else {
    CpVerdict pair = {a, b, cp_is_one_of(word, FORBID_WORDS) ? CP_VERDICT_FORBID : CP_VERDICT_PIN};

    g_array_append_val(verdicts, pair);
  }
}

GArray *
cp_read_verdict_source(CpSource *source, const CpGraph *a, const CpGraph *b)
{
  g_autoptr(CpTable) table = cp_source_decode(source) ? cp_table_new(source) : NULL;

  if (!table)
    return NULL;

  g_autoptr(GArray) verdicts = g_array_new(FALSE, FALSE, sizeof(CpVerdict));
  g_autoptr(CpNames) names_a = cp_names_new_for_graph(a, FALSE);
  g_autoptr(CpNames) names_b = cp_names_new_for_graph(b, FALSE);
  Reader reader = {source, table, {a, b}, {names_a, names_b}, .verdict_column = CP_NONE};

  reader.has_header = find_named_header(&reader);
  if (!reader.has_header)
    guess_columns(&reader);
  if (reader.verdict_column == CP_NONE)
    reader.verdict_column = guess_verdict_column(&reader);
  if (cp_table_sample(table, reader.first_row)->n_fields < 2 && table->width < 2)
    cp_source_fail(source, CP_ERROR_FORMAT, 0, _("It needs two columns, a and b"));

  cp_table_seek(table, reader.first_row + reader.has_header);
  for (const CpRow *row; (row = cp_table_next(table));)
    read_row(&reader, row, verdicts);
  cp_table_note_skipped(table, reader.first_row);
  return cp_source_ok(source) ? g_steal_pointer(&verdicts) : NULL;
}

GArray *
cp_read_verdicts(const char *path, const CpGraph *a, const CpGraph *b, const CpReadOptions *options,
                 GPtrArray *notes, GError **error)
{
  g_autoptr(CpSource) source = cp_source_new_companion(path, options, NULL);
  g_autoptr(GArray) verdicts =
      cp_source_load(source, path) ? cp_read_verdict_source(source, a, b) : NULL;

  return cp_source_finish(source, notes, error) ? g_steal_pointer(&verdicts) : NULL;
}
