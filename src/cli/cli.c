#include "cli.h"

#include "cp-error.h"
#include "cp-words.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <math.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

GOptionContext *
cli_context_new(const char *operands, const char *summary, const GOptionEntry *entries)
{
  GOptionContext *context = g_option_context_new(operands);

  g_option_context_set_summary(context, summary);
  g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
  return context;
}

gboolean
cli_refuse_usage(GError **error, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  g_propagate_error(
      error, g_error_new_valist(G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, format, arguments));
  va_end(arguments);
  return FALSE;
}

int
cli_parse_any(GOptionContext *context, int argc, char **argv, GError **error)
{
  if (!g_option_context_parse(context, &argc, &argv, error))
    return -1;

  /* GLib keeps a "--" if anything behind it starts with a dash. */
  for (int i = 1; i < argc; i++)
    if (g_str_equal(argv[i], "--")) {
      memmove(argv + i, argv + i + 1, (--argc - i) * sizeof *argv);
      break;
    }
  return argc - 1;
}

char **
cli_parse(GOptionContext *context, int argc, char **argv, int n_operands, GError **error)
{
  int n_given = cli_parse_any(context, argc, argv, error);

  if (n_given == n_operands)
    return argv + 1;
  if (n_given >= 0)
    cli_refuse_usage(error,
                     ngettext("This command takes %d file, not %d",
                              "This command takes %d files, not %d", n_operands),
                     n_operands, n_given);
  return NULL;
}

gboolean
cli_parse_choice(const char *option, const char *text, const char *keywords, guint *choice,
                 GError **error)
{
  if (!text)
    return TRUE;

  g_auto(GStrv) list = g_strsplit(keywords, "|", -1);
  for (guint i = 0; list[i]; i++)
    if (g_ascii_strcasecmp(list[i], text) == 0) {
      *choice = i;
      return TRUE;
    }
  return cli_refuse_usage(error, _("--%s takes %s, not “%s”"), option, keywords, text);
}

gboolean
cli_parse_count(const char *option, const char *text, guint least, guint *count, GError **error)
{
  guint64 number = *count;

  if (text && !g_ascii_string_to_unsigned(text, 10, least, G_MAXINT, &number, NULL))
    return cli_refuse_usage(error, _("--%s takes a whole number from %u up, not “%s”"), option,
                            least, text);
  *count = number;
  return TRUE;
}

gboolean
cli_parse_amount(const char *option, const char *text, double *amount, GError **error)
{
  char *end = NULL;

  if (!text)
    return TRUE;
  *amount = g_ascii_strtod(text, &end);
  return (end != text && !*end && isfinite(*amount) && *amount >= 0) ||
         cli_refuse_usage(error, _("--%s takes a number of 0 or more, such as 0.5, not “%s”"),
                          option, text);
}

gboolean
cli_parse_seed(const char *text, guint64 *seed, GError **error)
{
  return !text || g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT64, seed, NULL) ||
         cli_refuse_usage(error, _("--%s takes a whole number from %u up, not “%s”"), "seed", 0,
                          text);
}

gboolean
cli_is_same_file(const char *path, const char *other)
{
  struct stat first;
  struct stat second;

  if (!other)
    return FALSE;

  g_autofree char *file = g_strdup(other);
  cp_cut_record_number(file);
  if (stat(path, &first) != 0 || (stat(other, &second) != 0 && stat(file, &second) != 0))
    return g_str_equal(path, other);
  return S_ISREG(first.st_mode) && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

void
cli_append_line(GString *text, const char *format, ...)
{
  gsize start = text->len;
  va_list arguments;

  va_start(arguments, format);
  g_string_append_vprintf(text, format, arguments);
  va_end(arguments);
  for (char *c = text->str + start; *c; c++)
    if (g_ascii_iscntrl(*c))
      *c = ' ';
  g_string_append_c(text, '\n');
}

gboolean
cli_print(GString *text, GError **error)
{
  gboolean is_terminal = isatty(STDOUT_FILENO);

  for (char *c = text->str; is_terminal && *c; c++)
    if (g_ascii_iscntrl(*c) && *c != '\n')
      *c = ' ';
  if (fwrite(text->str, 1, text->len, stdout) == text->len && fflush(stdout) == 0)
    return TRUE;
  g_set_error(error, CP_ERROR, CP_ERROR_FILE, _("Cannot write the result: %s"), g_strerror(errno));
  return FALSE;
}
