#include "cp-table.h"

#include "cp-limits.h"
#include "cp-number.h"
#include "cp-words.h"

#include <glib/gi18n-lib.h>

#define SAMPLE_ROWS 200
#define SAMPLE_CELLS 50000
#define FEWEST_SAMPLE_ROWS 25

CpRow *
cp_row_copy(const CpRow *row)
{
  CpRow *copy = g_memdup2(row, sizeof *row);

  copy->cells = g_new0(char *, row->n_cells + 1);
  for (guint i = 0; i < row->n_cells; i++)
    copy->cells[i] = g_strdup(row->cells[i]);
  copy->dictionary = g_strdup(row->dictionary);
  return copy;
}

void
cp_row_free(CpRow *row)
{
  g_strfreev(row->cells);
  g_free(row->dictionary);
  g_free(row);
}

static gboolean
count_field(CpTable *table)
{
  return ++table->row.n_fields <= CP_MAX_COLUMNS ||
         cp_source_fail(table->source, CP_ERROR_LIMIT, table->row.line,
                        _("It has more than %u columns, which is the limit"), CP_MAX_COLUMNS);
}

static void
on_field(void *text, size_t length, void *data)
{
  CpTable *table = data;

  /* With its NUL. */
  if (count_field(table))
    g_string_append_len(table->buffer, text ? text : "", (gssize)length + 1);
}

static void
on_row_end(int terminator, void *data)
{
  ((CpTable *)data)->row_ended = TRUE;
}

static void
start_row(CpTable *table)
{
  g_string_truncate(table->buffer, 0);
  g_ptr_array_set_size(table->cells, 0);
  table->row = (CpRow){.line = table->line, .offset = table->offset};
  table->row_ended = FALSE;
}

static void
split_words(CpTable *table, const char *line, gsize length)
{
  char *cursor = g_string_append_len(table->buffer, line, (gssize)length)->str;

  for (char *word; (word = cp_next_word(&cursor));) {
    if ((word[0] == '#' && !word[1] && table->cells->len > 0) || !count_field(table))
      break;
    g_ptr_array_add(table->cells, word);
  }
}

static void
feed_csv(CpTable *table, const char *line, gsize length)
{
  csv_parse(&table->csv, line, length, on_field, on_row_end, table);
  csv_parse(&table->csv, "\n", 1, on_field, on_row_end, table);
}

static void
collect_csv_cells(CpTable *table)
{
  for (char *cell = table->buffer->str; cell < table->buffer->str + table->buffer->len;) {
    gsize length = strlen(cell);
    gboolean is_excel_text = length >= 3 && cell[0] == '=' && cell[1] == '"' &&
                             strchr(cell + 2, '"') == cell + length - 1;

    if (is_excel_text) /* ="007" */
      cell[length - 1] = '\0';
    g_ptr_array_add(table->cells, cp_trim(is_excel_text ? cell + 2 : cell));
    cell += length + 1;
  }
}

static const CpRow *
finish_row(CpTable *table)
{
  CpRow *row = &table->row;
  guint margin = 0;

  while (margin < MIN(table->margin, table->cells->len) && !*(char *)table->cells->pdata[margin])
    margin++;
  row->cells = table->cells->len ? (char **)table->cells->pdata + margin : NULL;
  row->n_fields = row->n_cells = table->cells->len - margin;
  while (row->n_cells > 0 && !*row->cells[row->n_cells - 1])
    row->n_cells--;
  return row;
}

const CpRow *
cp_table_split(CpTable *table, const char *line)
{
  start_row(table);
  if (table->separator == ' ') {
    split_words(table, line, strlen(line));
  } else {
    csv_parse(&table->csv, line, strlen(line), on_field, on_row_end, table);
    csv_fini(&table->csv, on_field, on_row_end, table);
    collect_csv_cells(table);
  }
  return finish_row(table);
}

static const char *
take_line(CpTable *table, gsize *length)
{
  const char *line = table->source->text + table->offset;
  const char *end = strchrnul(line, '\n');

  *length = end - line;
  table->offset += *length + (*end != '\0');
  table->line++;
  return line;
}

static gsize
cut_dictionary(CpTable *table, const char *line, gsize length)
{
  gsize end = length;

  while (end > 0 && line[end - 1] == ' ')
    end--;
  const char *brace = end > 0 && line[end - 1] == '}' ? memchr(line, '{', end) : NULL;
  if (!brace || brace == line || (brace[-1] != table->separator && brace[-1] != ' ') ||
      !strchr("'\"}", brace[1]))
    return length;

  g_string_truncate(table->dictionary, 0);
  table->row.dictionary = g_string_append_len(table->dictionary, brace, line + end - brace)->str;
  return brace - 1 - line;
}

static void
read_csv_row(CpTable *table, const char *line, gsize length)
{
  feed_csv(table, line, length);
  while (!table->row_ended && table->offset < table->source->length) {
    line = take_line(table, &length);
    feed_csv(table, line, length);
  }
  if (!table->row_ended)
    cp_source_fail(table->source, CP_ERROR_FORMAT, table->row.line,
                   _("A quotation mark opens here and is never closed"));
  collect_csv_cells(table);
}

static gboolean
is_comment(const CpTable *table, const char *start)
{
  if (cp_is_spreadsheet_error(start))
    return FALSE;
  if (*start == '#')
    return !table->hash_starts_ids || strchr(" \t#\n", start[1]);
  return *start == '%' || (start[0] == '/' && start[1] == '/');
}

/* Such as ---,--- or |:--|--:|, or the fence around text copied from Markdown. */
static gboolean
is_rule(const char *start)
{
  gsize length = g_ascii_isalnum(*start) ? 0 : strspn(start, "-=_+|:,; \t");

  if (*start == '`')
    return g_str_has_prefix(start, "```");
  return length >= 3 && strchr("\n", start[length]) &&
         (memmem(start, length, "--", 2) || memmem(start, length, "==", 2) ||
          memmem(start, length, "__", 2));
}

const CpRow *
cp_table_next(CpTable *table)
{
  gboolean after_gap = FALSE;

  while (table->offset < table->source->length && cp_source_ok(table->source)) {
    gsize length;

    start_row(table);
    const char *line = take_line(table, &length);
    const char *start = line;
    while (*start == ' ' || *start == '\t')
      start++;

    if (is_comment(table, start)) {
      if (table->sample->len == 0 && table->preamble->len < SAMPLE_ROWS)
        g_ptr_array_add(table->preamble, g_strndup(start, line + length - start));
      else
        table->n_late_comments++;
      continue;
    }
    if (start < line + length && !is_rule(start)) {
      length = cut_dictionary(table, line, length);
      if (table->separator == ' ')
        split_words(table, line, length);
      else
        read_csv_row(table, line, length);
    }
    if (finish_row(table)->n_cells > 0 && !table->source->error) {
      table->row.after_gap = after_gap;
      return &table->row;
    }
    after_gap = TRUE;
  }
  return NULL;
}

void
cp_table_seek(CpTable *table, guint index)
{
  const CpRow *row = cp_table_sample(table, MIN(index, table->sample->len - 1));

  table->offset = row->offset;
  table->line = row->line;
  if (index >= table->sample->len)
    cp_table_next(table);
  table->n_late_comments = 0;
}

guint
cp_table_count_rows(CpTable *table, guint index, guint limit)
{
  guint count = table->sample->len - MIN(index, table->sample->len);

  cp_table_seek(table, table->sample->len);
  while (count < limit && cp_table_next(table))
    count++;
  return MIN(count, limit);
}

static void
take_sample(CpTable *table, gsize offset, guint line)
{
  gsize n_cells = 0;
  const CpRow *row;

  table->offset = offset;
  table->line = line;
  g_ptr_array_set_size(table->sample, 0);
  g_ptr_array_set_size(table->preamble, 0);
  while ((row = cp_table_next(table)) && table->sample->len < SAMPLE_ROWS &&
         (n_cells < SAMPLE_CELLS || table->sample->len < FEWEST_SAMPLE_ROWS)) {
    g_ptr_array_add(table->sample, cp_row_copy(row));
    n_cells += row->n_cells;
  }
  table->sample_is_whole = !row;
}

static guint
measure_margin(const CpTable *table)
{
  guint margin = G_MAXUINT;

  for (guint i = 0; i < table->sample->len; i++) {
    const CpRow *row = cp_table_sample(table, i);
    guint n_empty = 0;

    while (!*row->cells[n_empty])
      n_empty++;
    if (row->n_cells > 1) /* a title may stand in the margin */
      margin = MIN(margin, n_empty);
  }
  return margin == G_MAXUINT ? 0 : margin;
}

/* Ties go to the later rows, since titles come first. */
static guint
measure_width(const CpTable *table)
{
  guint width = 0;
  guint most = 0;

  for (guint i = 0; i < table->sample->len; i++) {
    guint n_cells = cp_table_sample(table, i)->n_cells;
    guint count = 0;

    for (guint j = 0; j <= i; j++)
      count += cp_table_sample(table, j)->n_cells == n_cells;
    if (count >= most && (n_cells > 1 || width == 0)) {
      most = n_cells > 1 ? count : 0;
      width = n_cells;
    }
  }
  return width;
}

/* Excel's "sep=;" line. Returns its length, or 0. */
static gsize
read_separator_line(const char *text, char *separator)
{
  const char *start = text + (*text == '"');

  if (g_ascii_strncasecmp(start, "sep=", 4) != 0 ||
      (!g_ascii_ispunct(start[4]) && start[4] != '\t'))
    return 0;
  *separator = start[4];
  const char *end = strchrnul(text, '\n');
  return end - text + (*end != '\0');
}

CpTable *
cp_table_new(CpSource *source)
{
  g_autoptr(CpTable) table = g_new0(CpTable, 1);
  gsize start = read_separator_line(source->text, &table->separator);

  table->source = source;
  if (source->options.separator)
    table->separator = source->options.separator;
  if (!table->separator)
    table->separator = cp_guess_separator(source->text);
  source->has_semicolons = table->separator == ';';
  table->hash_starts_ids = cp_guess_hash_starts_ids(source->text);
  table->sample = g_ptr_array_new_with_free_func((GDestroyNotify)cp_row_free);
  table->preamble = g_ptr_array_new_with_free_func(g_free);
  table->buffer = g_string_new(NULL);
  table->dictionary = g_string_new(NULL);
  table->cells = g_ptr_array_new();
  csv_init(&table->csv, CSV_APPEND_NULL | CSV_REPALL_NL);
  csv_set_delim(&table->csv, table->separator);
  csv_set_blk_size(&table->csv, 1 << 16);

  take_sample(table, start, start ? 2 : 1);
  table->margin = measure_margin(table);
  if (table->margin > 0)
    take_sample(table, start, start ? 2 : 1);
  if (table->sample->len == 0)
    cp_source_fail(source, CP_ERROR_FORMAT, 0, _("It has only comments and empty rows"));
  table->width = measure_width(table);
  return cp_source_ok(source) ? g_steal_pointer(&table) : NULL;
}

void
cp_table_free(CpTable *table)
{
  csv_free(&table->csv);
  g_ptr_array_unref(table->cells);
  g_string_free(table->dictionary, TRUE);
  g_string_free(table->buffer, TRUE);
  g_ptr_array_unref(table->preamble);
  g_ptr_array_unref(table->sample);
  g_free(table);
}
