#include "cp-figure-export.h"

#include "cp-error.h"
#include "cp-output.h"
#include "cp-sheet.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

static GPtrArray *
copy_snapshots(CpRun *run)
{
  GPtrArray *copy = g_ptr_array_new_with_free_func((GDestroyNotify)cp_snapshot_unref);

  for (guint i = 0; i < cp_run_get_snapshots(run)->len; i++)
    g_ptr_array_add(copy, cp_snapshot_ref(cp_run_get_snapshot(run, i)));
  return copy;
}

CpFigure *
cp_figure_export_new(CpStage *stage, gboolean whole_run)
{
  CpSession *session = cp_stage_get_session(stage);
  CpResult *result = cp_session_get_result(session);
  CpSubject subject = cp_stage_get_comparison(stage)->subject;

  subject.frame = cp_session_get_frame(session);
  if (!subject.frame)
    return NULL;
  cp_session_get_focus(session, CP_FOCUS_SELECTED, subject.selected);

  CpFigure figure = {cp_comparison_new(&subject), cp_options_copy(cp_session_get_options(session)),
                     result ? cp_result_ref(result) : NULL,
                     whole_run ? copy_snapshots(cp_session_get_run(session)) : NULL};
  return g_memdup2(&figure, sizeof figure);
}

void
cp_figure_export_free(CpFigure *figure)
{
  cp_comparison_unref(figure->comparison);
  cp_options_free(figure->options);
  g_clear_pointer(&figure->result, cp_result_unref);
  g_clear_pointer(&figure->snapshots, g_ptr_array_unref);
  g_free(figure);
}

guint
cp_figure_export_count_frames(const CpFigure *figure, const char *path)
{
  const char *extension = strrchr(path, '.');

  return figure->snapshots && extension && g_ascii_strcasecmp(extension, ".pdf") != 0
             ? cp_figure_count_steps(figure)
             : 0;
}

/* Takes the content, which is NULL after an error. */
static gboolean
save(GString *content, const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr(GString) owned = content;

  return owned && !g_cancellable_set_error_if_cancelled(cancellable, error) &&
         cp_output_save(path, owned, error);
}

/* The chooser has asked about the name without a number, so no frame may replace a file. */
static GPtrArray *
name_frames(const char *path, guint n_frames, GError **error)
{
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  const char *extension = strrchr(path, '.');

  for (guint step = 0; step < n_frames; step++) {
    char *frame =
        g_strdup_printf("%.*s-%03u%s", (int)(extension - path), path, step + 1, extension);

    g_ptr_array_add(paths, frame);
    if (g_file_test(frame, G_FILE_TEST_EXISTS)) {
      g_autofree char *name = g_filename_display_basename(frame);

      g_set_error(error, CP_ERROR, CP_ERROR_FILE,
                  _("“%s” exists already. Choose another name or folder for the frames."), name);
      return NULL;
    }
  }
  return g_steal_pointer(&paths);
}

static void
write_frames(const CpFigure *figure, const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr(GPtrArray) paths = name_frames(path, cp_figure_count_steps(figure), error);

  for (guint step = 0; paths && step < paths->len; step++) {
    if (save(cp_figure_render_step(figure, step, path, cancellable, error), paths->pdata[step],
             cancellable, error))
      continue;
    while (step > 0)
      g_unlink(paths->pdata[--step]);
    return;
  }
}

void
cp_figure_export_write(CpFigure *figure, const char *path, GCancellable *cancellable,
                       GError **error)
{
  if (!cp_sheet_check_path(path, error))
    return;
  if (cp_figure_export_count_frames(figure, path) > 0)
    write_frames(figure, path, cancellable, error);
  else if (figure->snapshots)
    save(cp_figure_render_pages(figure, cancellable, error), path, cancellable, error);
  else
    save(cp_figure_render(figure, path, cancellable, error), path, cancellable, error);
}
