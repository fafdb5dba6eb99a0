#include "cp-header.h"

#include "cp-number.h"
#include "cp-words.h"

#include <glib/gi18n-lib.h>

#define SEARCHED_HEADINGS 200

static guint
count_filled(const CpRow *row)
{
  guint count = 0;

  for (guint c = 0; c < row->n_cells; c++)
    count += *row->cells[c] != '\0';
  return count;
}

gboolean
cp_row_is_numeric(const CpRow *row, guint first_column)
{
  for (guint c = first_column; c < row->n_cells; c++)
    if (!cp_is_number(row->cells[c]) && !cp_number_is_missing(row->cells[c]) &&
        !cp_is_one_of(row->cells[c], "true false"))
      return FALSE;
  return TRUE;
}

/* Rows of a shape of their own, which a blank line sets apart from the table. */
static guint
skip_block_of_titles(const CpTable *table)
{
  guint first = 0;

  for (guint i = 0; i + 1 < table->sample->len && i < CP_MAX_TITLE_ROWS; i++) {
    const CpRow *row = cp_table_sample(table, i);
    const CpRow *next = cp_table_sample(table, i + 1);

    if (row->n_cells == table->width || (row->n_cells > 1 && cp_row_is_numeric(row, 0)) ||
        (table->separator != ' ' && row->n_cells > 2))
      break;
    if (next->after_gap && (row->n_cells + 1 != table->width || !cp_row_is_numeric(next, 1) ||
                            g_str_has_suffix(row->cells[0], ":")))
      first = i + 1;
  }
  return first;
}

guint
cp_table_skip_titles(const CpTable *table)
{
  guint first = skip_block_of_titles(table);
  gboolean numbers_below = cp_row_is_numeric(cp_table_sample(table, table->sample->len - 1), 0);

  for (; table->width > 1 && first + 1 < table->sample->len && first < CP_MAX_TITLE_ROWS; first++) {
    const CpRow *row = cp_table_sample(table, first);
    gboolean has_words = !cp_row_is_numeric(row, 0);
    gboolean is_title = row->n_fields == 1 || (has_words && count_filled(row) == 1);
    gboolean is_sentence =
        table->separator == ' ' && has_words && numbers_below && row->n_cells > table->width;

    if (!is_title && !is_sentence)
      break;
  }
  return first;
}

void
cp_table_note_skipped(const CpTable *table, guint first_row)
{
  guint n_comments = table->preamble->len + table->n_late_comments;

  if (first_row > 0)
    cp_source_note(table->source,
                   g_dngettext(GETTEXT_PACKAGE, "%u row above the table was skipped (“%s”).",
                               "%u rows above the table were skipped (“%s”, …).", first_row),
                   first_row, cp_row_get(cp_table_sample(table, 0), 0));
  if (n_comments > 0)
    cp_source_note(table->source,
                   g_dngettext(GETTEXT_PACKAGE, "%u comment line was skipped.",
                               "%u comment lines were skipped.", n_comments),
                   n_comments);
}

GStrv
cp_name_columns(const CpRow *header, guint shift, guint n_columns)
{
  GStrv names = g_new0(char *, n_columns + 1);
  g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);

  for (guint c = 0; c < n_columns; c++) {
    const char *heading = header && c >= shift ? cp_row_get(header, c - shift) : "";

    /* Not translated: these become attribute names, which scripts use. */
    if (!*heading)
      names[c] = g_strdup_printf("column %u", c + 1);
    else if (g_hash_table_contains(taken, heading))
      names[c] = g_strdup_printf("%s (column %u)", heading, c + 1);
    else
      names[c] = g_strdup(heading);
    g_hash_table_add(taken, names[c]);
  }
  return names;
}

guint
cp_table_header_shift(const CpTable *table, const CpRow *header, guint first_data_row)
{
  gboolean fills_last = FALSE;

  for (guint i = first_data_row; i < table->sample->len; i++) {
    const CpRow *row = cp_table_sample(table, i);

    if (row->n_fields != header->n_fields + 1)
      return 0;
    fills_last |= row->n_cells > header->n_cells;
  }
  return fills_last;
}

guint
cp_find_column(CpSource *source, char **names, const char *wanted)
{
  guint n_columns = g_strv_length(names);
  guint number;

  if (cp_count_parse(wanted, &number) && number >= 1 && number <= n_columns)
    return number - 1;
  for (guint c = 0; c < n_columns; c++)
    if (g_ascii_strcasecmp(names[c], wanted) == 0)
      return c;

  g_autofree char *list = g_strjoinv(", ", names);
  cp_source_fail(source, CP_ERROR_OPTIONS, 0, _("There is no column “%s”. Its columns are: %s"),
                 wanted, list);
  return CP_NONE;
}

char *
cp_dup_heading_key(const char *heading)
{
  char *key = g_str_is_ascii(heading) ? g_strdup(heading) : g_str_to_ascii(heading, "C");
  char *to = key;

  for (const char *from = key; *from; from++)
    if (g_ascii_isalnum(*from))
      *to++ = g_ascii_tolower(*from);
  *to = '\0';
  return key;
}

guint
cp_row_find_heading(const CpRow *row, const char *words)
{
  for (guint c = 0; c < row->n_cells; c++) {
    g_autofree char *key = cp_dup_heading_key(row->cells[c]);

    if (cp_is_one_of(key, words))
      return c;
  }
  return CP_NONE;
}

/* The column whose key is the word, alone or beside one that says "vertex". */
static guint
find_end(char **keys, const char *word)
{
  static const char *const nouns =
      "id node nodeid vertex vertexid name nodename label neuron cell gene protein rootid "
      "ptrootid bodyid station index idx";
  gsize length = strlen(word);
  guint found = CP_NONE;

  for (guint c = 0; keys[c]; c++) {
    const char *key = keys[c];

    if (g_str_equal(key, word))
      return c;
    if (found != CP_NONE || !strstr(key, word))
      continue;
    g_autofree char *front = g_strndup(key, strlen(key) - length);
    if ((g_str_has_prefix(key, word) && cp_is_one_of(key + length, nouns)) ||
        (g_str_has_suffix(key, word) && cp_is_one_of(front, nouns)))
      found = c;
  }
  return found;
}

gboolean
cp_row_names_ends(const CpRow *row, guint *source, guint *target)
{
  static const char *const pairs[][2] = {
      {"source", "target"},  {"from", "to"},
      {"src", "dst"},        {"src", "dest"},
      {"src", "tgt"},        {"src", "trg"},
      {"src", "target"},     {"source", "destination"},
      {"source", "dest"},    {"source", "sink"},
      {"origin", "dest"},    {"origin", "destination"},
      {"origin", "target"},  {"pre", "post"},
      {"start", "end"},      {"presynaptic", "postsynaptic"},
      {"parent", "child"},   {"sender", "receiver"},
      {"ego", "alter"},      {"sender", "recipient"},
      {"bait", "prey"},      {"regulator", "target"},
      {"tf", "target"},      {"von", "nach"},
      {"quelle", "ziel"},    {"source", "cible"},
      {"origen", "destino"}, {"origem", "destino"},
      {"van", "naar"},       {"origine", "destinazione"},
      {"subject", "object"},
  };
  guint n_keys = MIN(row->n_cells, SEARCHED_HEADINGS);
  g_auto(GStrv) keys = g_new0(char *, n_keys + 1);

  for (guint c = 0; c < n_keys; c++)
    keys[c] = cp_dup_heading_key(row->cells[c]);
  for (guint i = 0; i < G_N_ELEMENTS(pairs); i++) {
    /* Further to the right, "start" and "end" are times. */
    gboolean must_lead = g_str_equal(pairs[i][0], "start");

    *source = find_end(keys, pairs[i][0]);
    *target = find_end(keys, pairs[i][1]);
    if (*source != CP_NONE && *target != CP_NONE && *source != *target &&
        (!must_lead || *source <= 1))
      return TRUE;
  }
  return FALSE;
}

gboolean
cp_is_total(const char *text)
{
  g_autofree char *key = cp_dup_heading_key(text);

  return cp_is_one_of(key, "total totals grandtotal sum summe gesamt totale totaal");
}

gboolean
cp_row_fits(const CpRow *row, guint n_columns, CpSource *source)
{
  return row->n_cells <= n_columns ||
         cp_source_fail(source, CP_ERROR_FORMAT, row->line,
                        _("This row has %u cells, but the table has %u columns. A value that "
                          "contains the separator needs quotation marks"),
                        row->n_cells, n_columns);
}
