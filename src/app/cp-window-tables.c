/* Loading a truth, or verdicts, from a table. */
#include "cp-error.h"
#include "cp-file-chooser.h"
#include "cp-job.h"
#include "cp-read-pairs.h"
#include "cp-signal.h"
#include "cp-widgets.h"
#include "cp-window-private.h"

#include <glib/gi18n.h>

typedef struct {
  char *path;
  gboolean as_truth;
  CpGraph *a;
  CpGraph *b;
  GPtrArray *notes;
  GArray *verdicts;
} TableJob;

/* The session would let the later of two rows win without a word, so they are refused here. */
static void
check_rows(const TableJob *job, GError **error)
{
  g_autoptr(CpReview) review = cp_review_new(job->a->n_vertices, job->b->n_vertices);
  g_autofree char *name = g_filename_display_basename(job->path);
  guint n_useful = 0;

  cp_review_rule(review, job->verdicts);
  for (guint i = 0; i < job->verdicts->len; i++) {
    CpVerdict row = g_array_index(job->verdicts, CpVerdict, i);
    guint ruled =
        row.a != CP_NONE ? review->ruled[CP_SIDE_A][row.a] : review->ruled[CP_SIDE_B][row.b];
    gboolean holds = ruled == (row.a != CP_NONE ? row.b : CP_NONE);

    if (holds == (row.kind == CP_VERDICT_FORBID)) {
      g_set_error(error, CP_ERROR, CP_ERROR_FORMAT,
                  _("%s: the row “%s”, “%s” is contradicted by a later one. Remove one of them."),
                  name, row.a != CP_NONE ? job->a->ids[row.a] : "",
                  row.b != CP_NONE ? job->b->ids[row.b] : "");
      return;
    }
    n_useful += holds || !job->as_truth;
  }
  if (n_useful == 0)
    g_set_error(error, CP_ERROR, CP_ERROR_FORMAT, _("%s holds no pairs"), name);
}

static void
read_table(gpointer data, GCancellable *cancellable, GError **error)
{
  TableJob *job = data;

  job->verdicts = cp_read_verdicts(job->path, job->a, job->b, NULL, job->notes, error);
  if (job->verdicts)
    check_rows(job, error);
}

static void
on_read(gpointer owner, gpointer data, const GError *error)
{
  CpSession *session = CP_WINDOW(owner)->session;
  TableJob *job = data;

  if (error) {
    cp_show_error(owner, _("Could Not Read the Table"), error->message);
    return;
  }

  guint n_rows = job->verdicts->len;
  if (job->as_truth)
    cp_session_set_truth(session, job->verdicts);
  else
    cp_session_rule(session, (const CpVerdict *)job->verdicts->data, n_rows, _("Load Verdicts"));
  g_ptr_array_insert(
      job->notes, 0,
      g_strdup_printf(ngettext("Loaded %'u row.", "Loaded %'u rows.", n_rows), n_rows));
  g_ptr_array_add(job->notes, NULL);

  g_autofree char *text = g_strjoinv(" ", (char **)job->notes->pdata);
  cp_window_show_toast(owner, text);
}

static void
table_job_free(gpointer data)
{
  TableJob *job = data;

  g_free(job->path);
  cp_graph_unref(job->a);
  cp_graph_unref(job->b);
  g_ptr_array_unref(job->notes);
  g_clear_pointer(&job->verdicts, g_array_unref);
  g_free(job);
}

void
cp_window_load_table(CpWindow *self, const char *path, gboolean as_truth)
{
  static const CpJobKind kind = {read_table, on_read, table_job_free};

  if (!cp_session_has_pair(self->session))
    return;

  TableJob job = {g_strdup(path), as_truth,
                  cp_graph_ref(cp_session_get_graph(self->session, CP_SIDE_A)),
                  cp_graph_ref(cp_session_get_graph(self->session, CP_SIDE_B)),
                  g_ptr_array_new_with_free_func(g_free)};
  cp_job_start(&kind, &self->table_job, self, g_memdup2(&job, sizeof job));
}

static void
on_chosen(gpointer window, const char *const *paths, gpointer as_truth)
{
  cp_window_load_table(window, paths[0], GPOINTER_TO_INT(as_truth));
}

static void
ask_for_table(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  gboolean as_truth = g_str_equal(g_action_get_name(G_ACTION(action)), "load-truth");

  cp_choose_file(data, as_truth ? _("Load the Truth") : _("Load Verdicts"),
                 GTK_FILE_CHOOSER_ACTION_OPEN, on_chosen, GINT_TO_POINTER(as_truth));
}

static void
on_inputs_changed(CpWindow *self)
{
  cp_job_cancel(&self->table_job);
  cp_window_enable_action(self, "load-truth", cp_session_has_pair(self->session));
  cp_window_enable_action(self, "load-verdicts", cp_session_has_pair(self->session));
}

void
cp_window_init_tables(CpWindow *self)
{
  static const GActionEntry actions[] = {{"load-truth", ask_for_table},
                                         {"load-verdicts", ask_for_table}};

  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  cp_signal_follow(self->session, "inputs-changed", on_inputs_changed, self);
  on_inputs_changed(self);
}
