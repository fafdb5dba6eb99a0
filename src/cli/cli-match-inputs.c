#include "cli-match-job.h"
#include "cp-document.h"
#include "cp-error.h"
#include "cp-read-pairs.h"

#include <glib/gi18n.h>

/* A figure of a larger matrix shows only the chosen cells. */
#define MAX_DRAWN_SCORES ((guint64)1 << 27)

static gpointer
read_side(gpointer data)
{
  Side *side = data;

  side->graph = cp_read_graph(side->path, &side->options, &side->import, NULL, &side->error);
  return NULL;
}

static gboolean
read_graphs(Job *job, GError **error)
{
  GThread *reader_of_b = g_thread_new("read", read_side, &job->sides[1]);

  read_side(&job->sides[0]);
  g_thread_join(reader_of_b);
  for (guint i = 0; i < G_N_ELEMENTS(job->sides); i++)
    if (!job->sides[i].graph) {
      g_propagate_error(error, g_steal_pointer(&job->sides[i].error));
      return FALSE;
    }
  return TRUE;
}

static gboolean
read_matrix(Job *job, Path path, CpMatrix **matrix, GError **error)
{
  if (job->paths[path])
    *matrix =
        cp_read_similarities(job->paths[path], job->sides[0].graph, job->sides[1].graph,
                             path == PATH_EDGE_MATRIX, &job->read_options, job->notes, NULL, error);
  return !job->paths[path] || *matrix;
}

static gboolean
read_verdicts(Job *job, Path path, GArray **verdicts, GError **error)
{
  if (!job->paths[path])
    return TRUE;
  *verdicts = cp_read_verdicts(job->paths[path], job->sides[0].graph, job->sides[1].graph,
                               &job->read_options, job->notes, error);
  return *verdicts != NULL;
}

/* A proofreader's pins can serve as a truth, but a forbidden pair is no true one. */
static gboolean
keep_true_pairs(Job *job, GError **error)
{
  guint n_kept = 0;

  if (!job->truth)
    return TRUE;
  for (guint i = 0; i < job->truth->len; i++)
    if (g_array_index(job->truth, CpVerdict, i).kind != CP_VERDICT_FORBID)
      g_array_index(job->truth, CpVerdict, n_kept++) = g_array_index(job->truth, CpVerdict, i);
  g_array_set_size(job->truth, n_kept);
  if (n_kept == 0)
    g_set_error(error, CP_ERROR, CP_ERROR_FORMAT, _("%s holds no true pairs"),
                job->paths[PATH_TRUTH]);
  return n_kept > 0;
}

gboolean
cli_match_read_inputs(Job *job, GError **error)
{
  g_autoptr(GArray) pins = NULL;

  if (!read_graphs(job, error) || !read_verdicts(job, PATH_PINS, &pins, error))
    return FALSE;
  if (job->figures && !job->figures->check_color(job->figure_color, job->sides[0].graph,
                                                 job->sides[1].graph, error))
    return FALSE;

  guint64 n_scores = (guint64)job->sides[0].graph->n_vertices * job->sides[1].graph->n_vertices;
  if ((job->paths[PATH_SAVE] && n_scores <= CP_MAX_SAVED_SCORES) ||
      (job->figures && n_scores <= MAX_DRAWN_SCORES))
    job->options->keep_scores = TRUE;
  if (pins)
    g_array_append_vals(job->options->verdicts, pins->data, pins->len);
  return read_verdicts(job, PATH_TRUTH, &job->truth, error) && keep_true_pairs(job, error) &&
         read_matrix(job, PATH_VERTEX_MATRIX, &job->options->vertex_matrix, error) &&
         read_matrix(job, PATH_EDGE_MATRIX, &job->options->edge_matrix, error);
}
