/* GIO's g_file_replace() would not do: it writes new and hard-linked files in place. */
#include "cp-output.h"

#include "cp-error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static gboolean
fail(const char *path, GError **error)
{
  const char *cause = g_strerror(errno);
  g_autofree char *shown = g_filename_display_name(path);

  g_set_error(error, CP_ERROR, CP_ERROR_FILE, _("Cannot write %s: %s"), shown, cause);
  return FALSE;
}

static FILE *
open_draft(CpOutput *output, const struct stat *old)
{
  g_autofree char *folder = g_path_get_dirname(output->path);
  g_autofree char *draft = g_build_filename(folder, ".counterpart-XXXXXX", NULL);
  int descriptor = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, old ? 0600 : 0666);

  if (descriptor < 0)
    return NULL;
  if (old)
    fchmod(descriptor, old->st_mode & 0777);
  output->draft = g_steal_pointer(&draft);
  return fdopen(descriptor, "w");
}

CpOutput *
cp_output_open(const char *path, GError **error)
{
  g_autoptr(CpOutput) output = g_new0(CpOutput, 1);
  g_autofree char *behind_links = realpath(path, NULL);
  struct stat old;
  gboolean exists = stat(path, &old) == 0;

  output->path = g_strdup(behind_links ? behind_links : path);
  if (exists && !S_ISREG(old.st_mode))
    output->file = fopen(path, "we");
  else if (!exists || access(path, W_OK) == 0)
    output->file = open_draft(output, exists ? &old : NULL);
  if (!output->file) {
    fail(path, error);
    return NULL;
  }
  return g_steal_pointer(&output);
}

gboolean
cp_output_commit(CpOutput *output, GError **error)
{
  if (fflush(output->file) != 0 || ferror(output->file) ||
      (output->draft &&
       (fsync(fileno(output->file)) != 0 || rename(output->draft, output->path) != 0)))
    return fail(output->path, error);
  g_clear_pointer(&output->draft, g_free);
  return TRUE;
}

void
cp_output_free(CpOutput *output)
{
  if (output->file)
    fclose(output->file);
  if (output->draft)
    unlink(output->draft);
  g_free(output->draft);
  g_free(output->path);
  g_free(output);
}

gboolean
cp_output_save(const char *path, const GString *content, GError **error)
{
  g_autoptr(CpOutput) output = cp_output_open(path, error);

  if (!output)
    return FALSE;
  fwrite(content->str, 1, content->len, output->file);
  return cp_output_commit(output, error);
}
