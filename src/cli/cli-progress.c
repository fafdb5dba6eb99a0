#include "cli-progress.h"

#include "cli.h"

#include <stdio.h>
#include <unistd.h>

#define BAR_CELLS 24
#define INTERVAL (G_USEC_PER_SEC / 10)

CliProgress
cli_progress_start(gboolean quiet)
{
  return (CliProgress){!quiet && isatty(STDERR_FILENO)};
}

void
cli_progress_show(CliProgress *progress, double share, const char *format, ...)
{
  gint64 now = g_get_monotonic_time();
  va_list arguments;

  if (!progress->is_watched || now < progress->next_time)
    return;
  progress->next_time = now + INTERVAL;

  g_autoptr(GString) line = g_string_new(CLI_ERASE_LINE "[");
  for (guint i = 0; i < BAR_CELLS; i++)
    g_string_append_c(line, i + 0.5 < share * BAR_CELLS ? '#' : '-');
  g_string_append_printf(line, "] %3d%% ", (int)(100 * share));
  va_start(arguments, format);
  g_string_append_vprintf(line, format, arguments);
  va_end(arguments);
  fputs(line->str, stderr);
}

void
cli_progress_erase(CliProgress *progress)
{
  if (progress->next_time > 0)
    fputs(CLI_ERASE_LINE, stderr);
  progress->next_time = 0;
}
