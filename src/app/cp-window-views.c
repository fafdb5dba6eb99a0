/* Choosing a view, and exporting it as a figure or a run of frames. */
#include "cp-error.h"
#include "cp-figure.h"
#include "cp-job.h"
#include "cp-output.h"
#include "cp-sheet.h"
#include "cp-signal.h"
#include "cp-style.h"
#include "cp-widgets.h"
#include "cp-window-private.h"

#include <glib/gi18n.h>

typedef struct {
  CpFigure figure; /* owns what it points to; has snapshots if the whole run is wanted */
  char *path;
} FigureJob;

static void
update_actions(CpWindow *self)
{
  gboolean can_export = cp_session_get_frame(self->session) && !self->figure_job;

  cp_window_enable_action(self, "morph", cp_session_get_matched_frame(self->session) != NULL);
  cp_window_enable_action(self, "export-figure", can_export);
  cp_window_enable_action(self, "export-run", can_export);
}

static void
show_view(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CpStage *stage = cp_pair_view_get_stage(CP_WINDOW(data)->pair_view);
  CpLook look = cp_stage_get_look(stage);

  look.kind = CLAMP(g_variant_get_int32(parameter), 0, CP_VIEW_DIFFERENCES);
  cp_stage_set_look(stage, &look);
}

static void
morph(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cp_pair_view_morph(CP_WINDOW(data)->pair_view);
}

static gboolean
save(GString *content, const char *path, GError **error)
{
  g_autoptr(GString) owned = content;

  return owned && cp_output_save(path, owned, error);
}

/* The chooser has asked about the name without a number, so no frame may replace a file. */
static void
write_frames(const FigureJob *job, GCancellable *cancellable, GError **error)
{
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  const char *extension = strrchr(job->path, '.');

  for (guint step = 0; step < cp_figure_count_steps(&job->figure); step++) {
    char *path = g_strdup_printf("%.*s-%03u%s", (int)(extension - job->path), job->path, step + 1,
                                 extension);

    g_ptr_array_add(paths, path);
    if (g_file_test(path, G_FILE_TEST_EXISTS)) {
      g_autofree char *name = g_filename_display_basename(path);

      g_set_error(error, CP_ERROR, CP_ERROR_FILE,
                  _("“%s” exists already. Choose another name or folder for the frames."), name);
      return;
    }
  }
  for (guint step = 0; step < paths->len; step++)
    if (!save(cp_figure_render_step(&job->figure, step, job->path, cancellable, error),
              paths->pdata[step], error))
      return;
}

static gboolean
is_numbered(const FigureJob *job)
{
  const char *extension = strrchr(job->path, '.');

  return job->figure.snapshots && extension && g_ascii_strcasecmp(extension, ".pdf") != 0;
}

static void
write_figure(gpointer data, GCancellable *cancellable, GError **error)
{
  const FigureJob *job = data;

  if (!cp_sheet_check_path(job->path, error))
    return;
  if (is_numbered(job))
    write_frames(job, cancellable, error);
  else if (job->figure.snapshots)
    save(cp_figure_render_pages(&job->figure, cancellable, error), job->path, error);
  else
    save(cp_figure_render(&job->figure, job->path, cancellable, error), job->path, error);
}

static void
on_written(gpointer owner, gpointer data, const GError *error)
{
  const FigureJob *job = data;
  guint n_frames = is_numbered(job) ? cp_figure_count_steps(&job->figure) : 0;
  g_autofree char *name = g_filename_display_basename(job->path);
  g_autofree char *text =
      n_frames > 0
          ? g_strdup_printf(ngettext("Exported %u frame", "Exported %u frames", n_frames), n_frames)
          : g_strdup_printf(_("Exported “%s”"), name);

  update_actions(owner);
  cp_window_report_export(owner, text, error);
}

static void
figure_job_free(gpointer data)
{
  FigureJob *job = data;

  cp_comparison_unref(job->figure.comparison);
  cp_options_free(job->figure.options);
  g_clear_pointer(&job->figure.result, cp_result_unref);
  g_clear_pointer(&job->figure.snapshots, g_ptr_array_unref);
  g_free(job->path);
  g_free(job);
}

static GPtrArray *
copy_snapshots(CpRun *run)
{
  GPtrArray *copy = g_ptr_array_new_with_free_func((GDestroyNotify)cp_snapshot_unref);

  for (guint i = 0; i < cp_run_get_snapshots(run)->len; i++)
    g_ptr_array_add(copy, cp_snapshot_ref(cp_run_get_snapshot(run, i)));
  return copy;
}

void
cp_window_export_figure(CpWindow *self, const char *path, gboolean whole_run)
{
  static const CpJobKind kind = {write_figure, on_written, figure_job_free};
  CpSession *session = self->session;
  CpHeatmapView *heatmap = cp_heatmap_pane_get_view(self->heatmap);
  CpResult *result = cp_session_get_result(session);
  CpSubject subject = cp_stage_get_comparison(cp_pair_view_get_stage(self->pair_view))->subject;

  subject.frame = cp_session_get_frame(session);
  g_return_if_fail(subject.frame != NULL);
  cp_session_get_focus(session, CP_FOCUS_SELECTED, subject.selected);

  FigureJob job = {
      {cp_comparison_new(&subject), cp_options_copy(cp_session_get_options(session)),
       result ? cp_result_ref(result) : NULL,
       whole_run ? copy_snapshots(cp_session_get_run(session)) : NULL,
       cp_style_get_font(GTK_WIDGET(self), 1).family,
       .heat_camera = cp_canvas_get_camera(CP_CANVAS(heatmap))},
      g_strdup(path),
  };
  cp_heatmap_view_get_choices(heatmap, &job.figure.heat_mode, &job.figure.order);
  for (CpSide side = 0; side < CP_N_SIDES; side++)
    job.figure.cameras[side] = cp_canvas_get_camera(cp_pair_view_get_canvas(self->pair_view, side));
  cp_job_start(&kind, &self->figure_job, self, g_memdup2(&job, sizeof job));
  if (whole_run)
    cp_window_show_toast(self, _("Exporting the run…"));
  update_actions(self);
}

static void
on_path_chosen(gpointer window, const char *const *paths, gpointer whole_run)
{
  cp_window_export_figure(window, paths[0], GPOINTER_TO_INT(whole_run));
}

/* The parameter gives the file's extension. */
static void
ask_for_path(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  gboolean whole_run = g_str_equal(g_action_get_name(G_ACTION(action)), "export-run");
  g_autofree char *name = g_strconcat(whole_run ? _("run") : _("figure"), ".",
                                      g_variant_get_string(parameter, NULL), NULL);

  gtk_file_chooser_set_current_name(cp_choose_file(data, _("Export"), GTK_FILE_CHOOSER_ACTION_SAVE,
                                                   on_path_chosen, GINT_TO_POINTER(whole_run)),
                                    name);
}

void
cp_window_init_views(CpWindow *self)
{
  static const GActionEntry actions[] = {
      {"show-view", show_view, "i"},
      {"morph", morph},
      {"export-figure", ask_for_path, "s"},
      {"export-run", ask_for_path, "s"},
  };

  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  cp_signal_follow(cp_session_get_timeline(self->session), "frame-changed", update_actions, self);
  update_actions(self);
}
