#include "cp-source.h"

#include "cp-limits.h"

#include <glib/gi18n-lib.h>

/* Messages quote the file, which may hold anything. */
#define LONGEST_MESSAGE 600

CpSource *
cp_source_new(const char *path, const CpReadOptions *options, GCancellable *cancellable)
{
  CpSource *source = g_new0(CpSource, 1);

  source->name = g_filename_display_basename(path);
  if (options)
    source->options = *options;
  source->cancellable = cancellable;
  source->notes = g_ptr_array_new_with_free_func(g_free);
  return source;
}

CpSource *
cp_source_new_companion(const char *path, const CpReadOptions *options, GCancellable *cancellable)
{
  CpSource *source = cp_source_new(path, options, cancellable);

  source->options.separator = '\0';
  return source;
}

void
cp_source_free(CpSource *source)
{
  g_clear_error(&source->error);
  g_ptr_array_unref(source->notes);
  g_free(source->encoding);
  g_free(source->text);
  g_free(source->name);
  g_free(source);
}

G_GNUC_PRINTF(1, 0)
static char *
format_message(const char *format, va_list arguments)
{
  g_autofree char *whole = g_strdup_vprintf(format, arguments);
  char *message = g_utf8_make_valid(whole, (gssize)strnlen(whole, LONGEST_MESSAGE));

  for (char *c = message; *c; c++)
    if (g_ascii_iscntrl(*c))
      *c = ' ';
  return message;
}

gboolean
cp_source_fail(CpSource *source, CpError code, guint line, const char *format, ...)
{
  va_list arguments;

  if (source->error)
    return FALSE;
  va_start(arguments, format);
  g_autofree char *cause = format_message(format, arguments);
  va_end(arguments);

  if (line > 0)
    source->error = g_error_new(CP_ERROR, code, _("%s, line %u: %s"), source->name,
                                source->lines_before + line, cause);
  else
    source->error = g_error_new(CP_ERROR, code, _("%s: %s"), source->name, cause);
  return FALSE;
}

gboolean
cp_source_fail_on_nesting(CpSource *source, guint line)
{
  return cp_source_fail(source, CP_ERROR_LIMIT, line,
                        _("It is nested more than %u levels deep, which is the limit"),
                        CP_MAX_NESTING);
}

void
cp_source_note(CpSource *source, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  g_ptr_array_add(source->notes, format_message(format, arguments));
  va_end(arguments);
}

gboolean
cp_source_ok(CpSource *source)
{
  return !source->error &&
         !g_cancellable_set_error_if_cancelled(source->cancellable, &source->error);
}

gboolean
cp_source_finish(CpSource *source, GPtrArray *notes, GError **error)
{
  if (!cp_source_ok(source)) {
    g_propagate_error(error, g_steal_pointer(&source->error));
    return FALSE;
  }
  for (guint i = 0; notes && i < source->notes->len; i++)
    g_ptr_array_add(notes,
                    g_strdup_printf(_("%s: %s"), source->name, (char *)source->notes->pdata[i]));
  return TRUE;
}

guint
cp_source_wanted_record(const CpSource *source)
{
  return MAX(source->options.record, 1) - 1;
}

gboolean
cp_source_report_records(CpSource *source, guint n_records)
{
  guint number = cp_source_wanted_record(source) + 1;

  source->n_records = n_records;
  if (n_records == 0)
    return cp_source_fail(source, CP_ERROR_FORMAT, 0, _("It holds no graph"));
  if (number > n_records)
    return cp_source_fail(source, CP_ERROR_OPTIONS, 0,
                          _("There is no graph number %u; the last is number %u"), number,
                          n_records);
  if (n_records > 1 && !source->record_is_chosen)
    cp_source_note(source, _("The file holds %u graphs; number %u was read (see --record)."),
                   n_records, number);
  return TRUE;
}
