#include "cp-records.h"

#include "cp-formats.h"
#include "cp-limits.h"
#include "cp-words.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

#define BLOCK_BYTES 65536

struct CpRecords {
  CpSource *whole; /* has the name, the options and the failure, but no text */
  gzFile file;
  gboolean is_sdf;
  GString *text; /* what is left starts at the cursor */
  gsize cursor;
  guint n_lines;
  guint n_records;
  gboolean is_drained;
  gboolean is_done;
};

void
cp_records_free(CpRecords *records)
{
  g_clear_pointer(&records->file, gzclose);
  g_string_free(records->text, TRUE);
  cp_source_free(records->whole);
  g_free(records);
}

gsize
cp_records_count_bytes_read(const CpRecords *records)
{
  return records->file ? MAX(gzoffset(records->file), 0) : 0;
}

static void
read_block(CpRecords *records)
{
  GString *text = g_string_erase(records->text, 0, (gssize)records->cursor);
  gsize length = text->len;

  records->cursor = 0;
  if (length > CP_MAX_RECORD_BYTES)
    cp_source_fail(records->whole, CP_ERROR_LIMIT, records->n_lines + 1,
                   _("This record is larger than the limit of %zu MiB"), CP_MAX_RECORD_BYTES >> 20);
  records->is_drained = !cp_source_ok(records->whole);
  if (records->is_drained)
    return;

  int n_read = gzread(records->file, g_string_set_size(text, length + BLOCK_BYTES)->str + length,
                      BLOCK_BYTES);
  g_string_truncate(text, length + MAX(n_read, 0));
  records->is_drained = n_read < (int)BLOCK_BYTES;
  if (records->is_drained)
    cp_source_check_stream(records->whole, records->file);
}

CpRecords *
cp_records_open(const char *path, const CpReadOptions *options, GCancellable *cancellable)
{
  g_autofree char *extension = cp_dup_extension(path);
  const char *format = options->format ? options->format : extension;
  gboolean is_sdf = cp_is_one_of(format, options->format ? "mol" : "sdf sd");

  if (!is_sdf && !cp_is_one_of(format, "g6 s6 d6 graph6 sparse6"))
    return NULL;

  CpRecords records = {cp_source_new(path, options, cancellable), NULL, is_sdf, g_string_new(NULL)};
  records.whole->options.format = is_sdf ? "mol" : "graph6";
  records.whole->options.record = 0;
  records.file = cp_source_open(records.whole, path);

  g_autoptr(CpRecords) opened = g_memdup2(&records, sizeof records);
  /* UTF-16 has NULs among its first bytes, and has to be decoded as a whole. */
  read_block(opened);
  if (memchr(opened->text->str, '\0', MIN(opened->text->len, 4)) &&
      g_file_test(path, G_FILE_TEST_IS_REGULAR))
    return NULL;
  return g_steal_pointer(&opened);
}

/* The byte so far behind the cursor, or EOF. */
static int
peek(CpRecords *records, gsize offset)
{
  while (records->cursor + offset >= records->text->len)
    if (records->is_drained)
      return EOF;
    else
      read_block(records);
  return (guchar)records->text->str[records->cursor + offset];
}

/* The offset behind the line that starts at this one. Lines end as cp_source_decode() takes them.
 */
static gsize
pass_line(CpRecords *records, gsize offset)
{
  while (peek(records, offset) != EOF) {
    offset += strcspn(records->text->str + records->cursor + offset, "\r\n");

    int c = peek(records, offset);
    int next = c == '\r' ? peek(records, offset + 1) : EOF;

    offset += c != EOF;
    if (c == '\n' ||
        (c == '\r' && next != '\n' && !(next == '\r' && peek(records, offset + 1) == '\n')))
      break;
  }
  return offset;
}

static gsize
pass_blanks(CpRecords *records, gsize offset)
{
  while (peek(records, offset) > 0 && strchr(" \t\r\n\x1a", peek(records, offset)))
    offset++;
  return offset;
}

/* graph6 may have blank lines, comments and a header alone on its line. */
static void
drop_filler(CpRecords *records)
{
  while (!records->is_sdf && peek(records, 0) != EOF) {
    gsize length = pass_line(records, 0);
    g_autofree char *line = g_strndup(records->text->str + records->cursor, length);

    if (cp_find_graph6(g_strchomp(line)))
      return;
    records->cursor += length;
    records->n_lines++;
  }
}

static gsize
measure_record(CpRecords *records)
{
  gsize length = 0;

  for (gboolean is_end = FALSE; !is_end && peek(records, length) != EOF; records->n_lines++) {
    gsize start = length;

    length = pass_line(records, start);
    is_end =
        !records->is_sdf || strncmp(records->text->str + records->cursor + start, "$$$$", 4) == 0;
  }
  return length;
}

CpSource *
cp_records_next(CpRecords *records, guint *number)
{
  CpSource *whole = records->whole;

  if (records->is_done)
    return NULL;
  drop_filler(records);

  CpSource *record = cp_source_new(whole->name, &whole->options, whole->cancellable);
  record->lines_before = records->n_lines;
  record->length = measure_record(records);
  record->text = g_malloc0(record->length + 1);
  memcpy(record->text, records->text->str + records->cursor, record->length);
  records->cursor += record->length;

  /* A failure belongs to the record that it cuts off. */
  gboolean is_cut_off = peek(records, 0) == EOF;
  drop_filler(records);
  records->is_done = peek(records, pass_blanks(records, 0)) == EOF && (is_cut_off || !whole->error);
  if (is_cut_off)
    record->error = g_steal_pointer(&whole->error);
  records->n_records++;
  *number = records->is_done && records->n_records == 1 ? 0 : records->n_records;
  return record;
}
