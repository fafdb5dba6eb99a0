/* Writing the result to files. */
#include "cp-export.h"
#include "cp-job.h"
#include "cp-signal.h"
#include "cp-widgets.h"
#include "cp-window-private.h"

#include <glib/gi18n.h>
#include <math.h>

#define REVIEW_HEADER "a,b,a_name,b_name,confidence,status,note"

typedef struct {
  CpResult *result;
  GArray *verdicts;
  GPtrArray *cells; /* of a review */
  const char *what; /* interned */
  char *path;
} ExportJob;

static void
update_actions(CpWindow *self)
{
  const CpResult *result = self->export_job ? NULL : cp_session_get_result(self->session);

  cp_window_enable_action(self, "export-pairs", result != NULL);
  cp_window_enable_action(self, "export-review", result != NULL);
  cp_window_enable_action(self, "export-verdicts", result != NULL);
  cp_window_enable_action(self, "export-merged", result != NULL);
  cp_window_enable_action(self, "export-matrix", result && result->scores);
}

static void
write_file(gpointer data, GCancellable *cancellable, GError **error)
{
  ExportJob *job = data;

  if (job->cells)
    cp_export_table(REVIEW_HEADER, job->cells, job->path, error);
  else if (job->verdicts)
    cp_export_verdicts(job->verdicts, job->result->a, job->result->b, job->path, error);
  else if (g_str_equal(job->what, "pairs"))
    cp_export_pairs(job->result, job->path, error);
  else if (g_str_equal(job->what, "merged"))
    cp_export_merged(job->result, job->path, error);
  else
    cp_export_matrix(job->result, job->result->scores, job->path, cancellable, error);
}

void
cp_window_report_export(CpWindow *self, const char *success, const GError *error)
{
  if (error)
    cp_show_error(GTK_WIDGET(self), _("Could Not Export"), error->message);
  else
    cp_window_show_toast(self, success);
}

static void
on_written(gpointer owner, gpointer data, const GError *error)
{
  g_autofree char *name = g_filename_display_basename(((ExportJob *)data)->path);
  g_autofree char *text = g_strdup_printf(_("Exported “%s”"), name);

  update_actions(owner);
  cp_window_report_export(owner, text, error);
}

static void
export_job_free(gpointer data)
{
  ExportJob *job = data;

  cp_result_unref(job->result);
  g_clear_pointer(&job->verdicts, g_array_unref);
  g_clear_pointer(&job->cells, g_ptr_array_unref);
  g_free(job->path);
  g_free(job);
}

static void
add_review_row(GPtrArray *cells, CpSession *session, guint u, guint v)
{
  static const char *const keywords[] = {
      [CP_PAIR_MOVED] = "moved",         [CP_PAIR_DISPLACED] = "displaced",
      [CP_PAIR_CORRECTED] = "pinned",    [CP_PAIR_ACCEPTED] = "pinned",
      [CP_PAIR_ALONE] = "no partner",    [CP_PAIR_UNMATCHED] = "unmatched",
      [CP_PAIR_FORBIDDEN] = "forbidden", [CP_PAIR_UNCHECKED] = "unchecked",
  };
  const CpGraph *a = cp_session_get_graph(session, CP_SIDE_A);
  const CpGraph *b = cp_session_get_graph(session, CP_SIDE_B);
  CpPair pair = cp_session_describe(session, u, v);
  const char *note_of_b =
      v != CP_NONE ? cp_session_get_review(session)->notes[CP_SIDE_B]->pdata[v] : NULL;
  g_autofree char *notes =
      g_strjoin(" / ", pair.note, note_of_b != pair.note ? note_of_b : NULL, NULL);
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  const char *row[] = {
      u != CP_NONE ? a->ids[u] : "",
      v != CP_NONE ? b->ids[v] : "",
      u != CP_NONE ? a->labels[u] : "",
      v != CP_NONE ? b->labels[v] : "",
      isnan(pair.confidence) ? "" : g_ascii_formatd(number, sizeof number, "%.4f", pair.confidence),
      keywords[pair.status],
      notes,
  };

  for (guint i = 0; i < G_N_ELEMENTS(row); i++)
    g_ptr_array_add(cells, g_strdup(row[i]));
}

static GPtrArray *
list_review(CpSession *session)
{
  const CpMatching *checked = cp_session_get_checked(session);
  GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);

  for (guint u = 0; u < checked->n_a; u++)
    add_review_row(cells, session, u, checked->of_a[u]);
  for (guint v = 0; v < checked->n_b; v++)
    if (checked->of_b[v] == CP_NONE)
      add_review_row(cells, session, CP_NONE, v);
  return cells;
}

static void
export_awaited(CpWindow *self, CpRun *run)
{
  const char *what = g_steal_pointer(&self->awaited_export[0]);

  if (what && run == cp_session_get_run(self->session) && cp_run_get_result(run))
    cp_window_export(self, what, self->awaited_export[1]);
  else if (what)
    cp_window_show_toast(self, _("Nothing was exported, since solving again did not finish"));
}

void
cp_window_export(CpWindow *self, const char *what, const char *path)
{
  static const CpJobKind kind = {write_file, on_written, export_job_free};
  CpResult *result = cp_session_get_result(self->session);
  gboolean is_review = g_str_equal(what, "review");
  gboolean is_verdicts = g_str_equal(what, "verdicts");

  g_return_if_fail(result != NULL);
  if (!is_review && !is_verdicts && cp_session_needs_solving(self->session)) {
    cp_session_solve_again(self->session);
    self->awaited_export[0] = g_intern_string(what);
    self->awaited_export[1] = g_intern_string(path);
    cp_signal_follow(cp_session_get_run(self->session), "ended", export_awaited, self);
    return;
  }

  ExportJob job = {
      cp_result_ref(result),
      is_verdicts ? g_array_copy(cp_session_get_review(self->session)->verdicts) : NULL,
      is_review ? list_review(self->session) : NULL, g_intern_string(what), g_strdup(path)};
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
  gboolean is_busy = self->export_job || self->figure_job || self->awaited_export[0];

  if (is_busy)
    cp_window_show_toast(self, _("An export is still being written"));
  return is_busy;
}

void
cp_window_init_exports(CpWindow *self)
{
  static const GActionEntry actions[] = {
      {"export-pairs", ask_for_path, "s"},    {"export-review", ask_for_path, "s"},
      {"export-verdicts", ask_for_path, "s"}, {"export-matrix", ask_for_path, "s"},
      {"export-merged", ask_for_path, "s"},
  };

  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  cp_signal_follow(cp_session_get_timeline(self->session), "changed", update_actions, self);
  g_signal_connect(self, "close-request", G_CALLBACK(on_close_request), NULL);
  update_actions(self);
}
