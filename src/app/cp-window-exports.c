/* Choosing what to export, and writing one file at a time off the main thread. */
#include "cp-export.h"
#include "cp-figure-export.h"
#include "cp-file-chooser.h"
#include "cp-job.h"
#include "cp-signal.h"
#include "cp-style.h"
#include "cp-what-if.h"
#include "cp-widgets.h"
#include "cp-window-private.h"

#include <glib/gi18n.h>

typedef void (*WriteFunc)(gpointer content, const char *path, GCancellable *cancellable,
                          GError **error);

typedef struct {
  WriteFunc write;
  GDestroyNotify free_content;
  gpointer content;
  guint n_frames; /* if it makes numbered files */
  char *path;
} Export;

/* Each is an action, whose parameter gives the file's extension. */
static const char *const result_actions[] = {
    [CP_EXPORT_PAIRS] = "export-pairs",   [CP_EXPORT_MATRIX] = "export-matrix",
    [CP_EXPORT_MERGED] = "export-merged", [CP_EXPORT_VERDICTS] = "export-verdicts",
    [CP_EXPORT_REVIEW] = "export-review",
};

gboolean
cp_window_is_exporting(CpWindow *self)
{
  return self->export_job || self->awaited_path;
}

static void
update_actions(CpWindow *self)
{
  gboolean is_free = !cp_window_is_exporting(self);
  const CpResult *result = is_free ? cp_session_get_result(self->session) : NULL;
  gboolean has_frame = is_free && cp_session_get_frame(self->session);

  for (CpExportKind kind = 0; kind < G_N_ELEMENTS(result_actions); kind++)
    cp_window_enable_action(self, result_actions[kind],
                            result && (kind != CP_EXPORT_MATRIX || result->scores));
  cp_window_enable_action(self, "export-figure", has_frame);
  cp_window_enable_action(self, "export-run", has_frame);
  cp_window_enable_action(self, "export-graph", is_free && cp_session_has_pair(self->session));
  cp_window_enable_action(self, "cancel-export", !is_free);
  cp_window_update_playback(self);
}

static void
write_file(gpointer data, GCancellable *cancellable, GError **error)
{
  Export *job = data;

  job->write(job->content, job->path, cancellable, error);
}

static void
on_written(gpointer owner, gpointer data, const GError *error)
{
  const Export *job = data;
  g_autofree char *name = g_filename_display_basename(job->path);
  g_autofree char *text =
      job->n_frames > 0
          ? g_strdup_printf(ngettext("Exported %u frame", "Exported %u frames", job->n_frames),
                            job->n_frames)
          : g_strdup_printf(_("Exported “%s”"), name);

  update_actions(owner);
  if (error)
    cp_show_error(owner, _("Could Not Export"), error->message);
  else
    cp_window_show_toast(owner, text);
}

static void
export_free(gpointer data)
{
  Export *job = data;

  job->free_content(job->content);
  g_free(job->path);
  g_free(job);
}

/* The content is NULL if the work was replaced while the file was being chosen. */
static void
start(CpWindow *self, Export job, const char *path)
{
  static const CpJobKind kind = {write_file, on_written, export_free};

  if (job.content) {
    job.path = g_strdup(path);
    cp_job_start(&kind, &self->export_job, self, g_memdup2(&job, sizeof job));
  } else {
    cp_window_show_toast(self, _("Nothing was exported, since the match has changed"));
  }
  update_actions(self);
}

static void
offer_cancelling(CpWindow *self, const char *text)
{
  g_object_set(cp_window_show_toast(self, text), "button-label", _("_Cancel"), "action-name",
               "win.cancel-export", NULL);
}

static void
cancel_export(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CpWindow *self = data;

  cp_job_cancel(&self->export_job);
  g_clear_pointer(&self->awaited_path, g_free);
  update_actions(self);
  cp_window_show_toast(self, _("The export was cancelled"));
}

static void
export_awaited(CpWindow *self, CpRun *run)
{
  g_autofree char *path = g_steal_pointer(&self->awaited_path);

  g_signal_handlers_disconnect_by_func(run, export_awaited, self);
  if (path && run == cp_session_get_run(self->session) && cp_run_get_result(run))
    cp_window_export(self, self->awaited_kind, path);
  else if (path)
    cp_window_show_toast(self, _("Nothing was exported, since solving again did not finish"));
  update_actions(self);
}

void
cp_window_export(CpWindow *self, CpExportKind kind, const char *path)
{
  if (kind < CP_EXPORT_VERDICTS && cp_session_needs_solving(self->session)) {
    cp_session_solve_again(self->session);
    self->awaited_kind = kind;
    self->awaited_path = g_strdup(path);
    cp_signal_follow(cp_session_get_run(self->session), "ended", export_awaited, self);
    update_actions(self);
    return;
  }
  start(self,
        (Export){(WriteFunc)cp_result_export_write, (GDestroyNotify)cp_result_export_free,
                 cp_result_export_new(self->session, kind)},
        path);
}

void
cp_window_export_figure(CpWindow *self, const char *path, gboolean whole_run)
{
  CpHeatmapView *heatmap = cp_heatmap_pane_get_view(self->heatmap);
  CpFigure *figure = cp_figure_export_new(cp_pair_view_get_stage(self->pair_view), whole_run);

  if (figure) {
    figure->font_family = cp_style_get_font(GTK_WIDGET(self), 1).family;
    cp_heatmap_view_fill_figure(heatmap, figure);
    for (CpSide side = 0; side < CP_N_SIDES; side++)
      figure->cameras[side] = cp_canvas_get_camera(cp_pair_view_get_canvas(self->pair_view, side));
  }
  start(self,
        (Export){(WriteFunc)cp_figure_export_write, (GDestroyNotify)cp_figure_export_free, figure,
                 figure ? cp_figure_export_count_frames(figure, path) : 0},
        path);
  if (figure && whole_run)
    offer_cancelling(self, _("Exporting the run…"));
}

static void
write_graph(gpointer graph, const char *path, GCancellable *cancellable, GError **error)
{
  cp_export_graph(graph, path, error);
}

static void
on_graph_path(gpointer window, const char *const *paths, gpointer side)
{
  CpSession *session = CP_WINDOW(window)->session;

  start(window,
        (Export){write_graph, (GDestroyNotify)cp_graph_unref,
                 cp_session_has_pair(session)
                     ? cp_what_if_dup_drawn(session, GPOINTER_TO_UINT(side))
                     : NULL},
        paths[0]);
}

static void
on_figure_path(gpointer window, const char *const *paths, gpointer whole_run)
{
  cp_window_export_figure(window, paths[0], GPOINTER_TO_INT(whole_run));
}

static void
on_result_path(gpointer window, const char *const *paths, gpointer kind)
{
  cp_window_export(window, GPOINTER_TO_UINT(kind), paths[0]);
}

static void
ask_for_path(GtkWidget *window, const char *stem, const char *extension, CpChosenFunc chosen,
             guint choice)
{
  g_autofree char *name = g_strconcat(stem, ".", extension, NULL);

  cp_choose_export(window, name, chosen, GUINT_TO_POINTER(choice));
}

static void
export_graph(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  const char *letter = g_variant_get_string(parameter, NULL);

  ask_for_path(data, letter, "graphml", on_graph_path, *letter == 'a' ? CP_SIDE_A : CP_SIDE_B);
}

static void
export_figure(GSimpleAction *action, GVariant *extension, gpointer data)
{
  gboolean whole_run = g_str_equal(g_action_get_name(G_ACTION(action)), "export-run");

  ask_for_path(data, whole_run ? _("run") : _("figure"), g_variant_get_string(extension, NULL),
               on_figure_path, whole_run);
}

static void
export_result(GSimpleAction *action, GVariant *extension, gpointer data)
{
  const char *name = g_action_get_name(G_ACTION(action));

  for (CpExportKind kind = 0; kind < G_N_ELEMENTS(result_actions); kind++)
    if (g_str_equal(name, result_actions[kind]))
      ask_for_path(data, name + strlen("export-"), g_variant_get_string(extension, NULL),
                   on_result_path, kind);
}

/* Closing would abandon the file. */
static gboolean
on_close_request(CpWindow *self)
{
  if (cp_window_is_exporting(self))
    offer_cancelling(self, _("An export is still being written"));
  return cp_window_is_exporting(self);
}

void
cp_window_init_exports(CpWindow *self)
{
  static const GActionEntry actions[] = {
      {"export-figure", export_figure, "s"},
      {"export-run", export_figure, "s"},
      {"export-graph", export_graph, "s"},
      {"cancel-export", cancel_export},
  };

  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  for (CpExportKind kind = 0; kind < G_N_ELEMENTS(result_actions); kind++)
    g_action_map_add_action_entries(
        G_ACTION_MAP(self), &(GActionEntry){result_actions[kind], export_result, "s"}, 1, self);
  cp_signal_follow(self->session, "inputs-changed", update_actions, self);
  cp_signal_follow(cp_session_get_timeline(self->session), "changed", update_actions, self);
  cp_signal_follow(cp_session_get_timeline(self->session), "frame-changed", update_actions, self);
  g_signal_connect(self, "close-request", G_CALLBACK(on_close_request), NULL);
  update_actions(self);
}
