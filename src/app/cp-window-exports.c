/* Writing the result to files. */
#include "cp-export.h"
#include "cp-job.h"
#include "cp-signal.h"
#include "cp-widgets.h"
#include "cp-window-private.h"

#include <glib/gi18n.h>

typedef struct {
  CpResult *result;
  const char *what; /* interned */
  char *path;
} ExportJob;

static void
update_actions(CpWindow *self)
{
  const CpResult *result = self->export_job ? NULL : cp_session_get_result(self->session);

  cp_window_enable_action(self, "export-pairs", result != NULL);
  cp_window_enable_action(self, "export-merged", result != NULL);
  cp_window_enable_action(self, "export-matrix", result && result->scores);
}

static void
write_file(gpointer data, GCancellable *cancellable, GError **error)
{
  ExportJob *job = data;

  if (g_str_equal(job->what, "pairs"))
    cp_export_pairs(job->result, job->path, error);
  else if (g_str_equal(job->what, "merged"))
    cp_export_merged(job->result, job->path, error);
  else
    cp_export_matrix(job->result, job->result->scores, job->path, cancellable, error);
}

static void
on_written(gpointer owner, gpointer data, const GError *error)
{
  g_autofree char *name = g_filename_display_basename(((ExportJob *)data)->path);
  g_autofree char *text = g_strdup_printf(_("Exported “%s”"), name);

  update_actions(owner);
  if (error)
    cp_show_error(owner, _("Could Not Export"), error->message);
  else
    cp_window_show_toast(owner, text);
}

static void
export_job_free(gpointer data)
{
  ExportJob *job = data;

  cp_result_unref(job->result);
  g_free(job->path);
  g_free(job);
}

void
cp_window_export(CpWindow *self, const char *what, const char *path)
{
  static const CpJobKind kind = {write_file, on_written, export_job_free};
  CpResult *result = cp_session_get_result(self->session);

  g_return_if_fail(result != NULL);

  ExportJob job = {cp_result_ref(result), g_intern_string(what), g_strdup(path)};
  cp_job_start(&kind, &self->export_job, self, g_memdup2(&job, sizeof job));
  update_actions(self);
}

static void
on_path_chosen(gpointer window, const char *const *paths, gpointer what)
{
  cp_window_export(window, what, paths[0]);
}

/* The action's name says what to write, and its parameter gives the file's extension. */
static void
ask_for_path(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  const char *what = g_intern_string(g_action_get_name(G_ACTION(action)) + strlen("export-"));
  g_autofree char *name = g_strconcat(what, ".", g_variant_get_string(parameter, NULL), NULL);

  gtk_file_chooser_set_current_name(cp_choose_file(data, _("Export"), GTK_FILE_CHOOSER_ACTION_SAVE,
                                                   on_path_chosen, (gpointer)what),
                                    name);
}

/* Closing would abandon the file. */
static gboolean
on_close_request(CpWindow *self)
{
  if (self->export_job)
    cp_window_show_toast(self, _("An export is still being written"));
  return self->export_job != NULL;
}

void
cp_window_init_exports(CpWindow *self)
{
  static const GActionEntry actions[] = {
      {"export-pairs", ask_for_path, "s"},
      {"export-matrix", ask_for_path, "s"},
      {"export-merged", ask_for_path, "s"},
  };

  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  cp_signal_follow(cp_session_get_timeline(self->session), "changed", update_actions, self);
  g_signal_connect(self, "close-request", G_CALLBACK(on_close_request), NULL);
  update_actions(self);
}
