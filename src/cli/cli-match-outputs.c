#include "cli-match-job.h"
#include "cp-document.h"
#include "cp-error.h"
#include "cp-export.h"
#include "cp-output.h"

#include <glib/gi18n.h>
#include <sys/stat.h>

/* Only the window writes notes, even if all are empty. What does not load may hold work too. */
static gboolean
check_document(const char *path, GError **error)
{
  struct stat status;

  if (!path || stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0 ||
      !cp_is_document(path))
    return TRUE;

  g_autoptr(CpDocument) old = cp_document_load(path, error);
  if (!old) {
    g_prefix_error_literal(error, _("The file that --save names is left as it is: "));
    return FALSE;
  }
  if (!old->notes[0])
    return TRUE;
  g_set_error(error, CP_ERROR, CP_ERROR_FILE,
              _("%s was saved from the window, and may hold verdicts and notes. Choose another "
                "name, or remove it first."),
              path);
  return FALSE;
}

/* Before the match, which may take a while. */
gboolean
cli_match_check_outputs(const Job *job, GError **error)
{
  for (Path output = PATH_OUTPUT; output < N_PATHS; output++) {
    const char *path = job->paths[output];
    gboolean is_taken = FALSE;

    if (!path)
      continue;
    for (Path other = 0; other < output; other++)
      is_taken |= cli_is_same_file(path, job->paths[other]);
    for (guint i = 0; i < G_N_ELEMENTS(job->sides); i++)
      is_taken |= cli_is_same_file(path, job->sides[i].path) ||
                  cli_is_same_file(path, job->sides[i].options.vertex_table);
    if (is_taken)
      return cli_refuse_usage(error, _("Writing %s would replace another file of this command"),
                              path);
    if (!cp_export_check_path(path, error))
      return FALSE;
  }
  return check_document(job->paths[PATH_SAVE], error);
}

static gboolean
write_figure(const Job *job, const CpResult *result, GError **error)
{
  CliMatchFigure figure = {(CpResult *)result, job->options,      job->truth,
                           job->view,          job->figure_color, job->notes};
  g_autoptr(GString) content = job->figures->render_match(&figure, job->paths[PATH_FIGURE], error);

  return content && cp_output_save(job->paths[PATH_FIGURE], content, error);
}

gboolean
cli_match_write_files(const Job *job, const CpResult *result, GError **error)
{
  char *const *paths = job->paths;
  CpDocument document = {{result->a, result->b}, job->options, (CpResult *)result, job->truth};

  return (!paths[PATH_SAVE] || cp_document_save(&document, TRUE, paths[PATH_SAVE], error)) &&
         (!paths[PATH_OUTPUT] || cp_export_pairs(result, paths[PATH_OUTPUT], error)) &&
         (!paths[PATH_MERGED] || cp_export_merged(result, paths[PATH_MERGED], error)) &&
         (!paths[PATH_SCORES] ||
          cp_export_matrix(result, result->scores, paths[PATH_SCORES], NULL, error)) &&
         (!paths[PATH_FIGURE] || write_figure(job, result, error));
}
