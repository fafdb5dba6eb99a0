/* Graphviz's libraries can call exit() and cannot be interrupted, so it runs as a child process.
 * It is only ever told vertex numbers, never the user's text. */
#include "cp-layout.h"

#include "cp-atoms.h"
#include "cp-error.h"
#include "cp-random.h"
#include "cp-ranking.h"
#include "cp-styling.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <signal.h>

/* neato draws better, but its time grows with the square of the vertices. */
#define NEATO_MAX_VERTICES 400

/* A graph with more edges a vertex than this is laid out by each vertex's strongest few, since all
 * of them together would pull it into a ball. */
#define DENSE_EDGES_PER_VERTEX 16
#define STRONGEST_EDGES 5

static guint *
rank_by_strength(const CpGraph *graph)
{
  const double *weights = cp_graph_find_weights(graph);
  g_autofree double *strengths = g_new(double, graph->n_edges);

  for (guint e = 0; e < graph->n_edges; e++)
    strengths[e] = weights ? fmax(fabs(weights[e]), 0) : (double)cp_hash64(e);
  return cp_rank_descending(strengths, graph->n_edges);
}

/* Counts the edges written at each vertex. */
static char *
write_dot(const CpGraph *graph, guint *written)
{
  gboolean dense = graph->n_edges / DENSE_EDGES_PER_VERTEX > graph->n_vertices;
  g_autofree guint *order = dense ? rank_by_strength(graph) : NULL;
  GString *dot = g_string_new("strict graph { splines=none; pack=12; node [shape=point];\n");

  g_string_append(
      dot, graph->n_vertices <= NEATO_MAX_VERTICES ? "" : "overlap=true; repulsiveforce=2;\n");
  for (guint i = 0; i < graph->n_edges; i++) {
    CpEdge edge = graph->edges[dense ? order[i] : i];

    if (dense && MIN(written[edge.source], written[edge.target]) >= STRONGEST_EDGES)
      continue;
    written[edge.source]++;
    written[edge.target]++;
    g_string_append_printf(dot, "%u", edge.source);
    if (edge.target != edge.source)
      g_string_append_printf(dot, "--%u", edge.target);
    g_string_append_c(dot, '\n');
  }
  return g_string_free(g_string_append(dot, "}\n"), FALSE);
}

/* Reads the lines "node NAME X Y …". */
static CpPoint *
read_plain(const char *plain, guint n)
{
  CpPoint *points = g_new0(CpPoint, n + 1);

  for (const char *line = plain; line; line = strchr(line + 1, '\n')) {
    char *rest;

    if (strncmp(line, "\nnode ", 6) != 0)
      continue;
    guint64 u = g_ascii_strtoull(line + 6, &rest, 10);
    if (u < n) {
      points[u].x = g_ascii_strtod(rest, &rest);
      points[u].y = -g_ascii_strtod(rest, &rest);
    }
  }
  return points;
}

/* Turns the drawing's long axis upright, since two graphs side by side get tall panes. */
static void
stand_upright(CpPoint *points, const guint *placed, guint n)
{
  CpPoint sum = {0, 0};
  double count = 0;
  double spread = 0;
  double skew = 0;

  for (guint u = 0; u < n; u++) {
    if (placed[u]) {
      sum = (CpPoint){sum.x + points[u].x, sum.y + points[u].y};
      count++;
    }
  }
  for (guint u = 0; u < n; u++) {
    if (placed[u]) {
      points[u] = (CpPoint){points[u].x - sum.x / count, points[u].y - sum.y / count};
      spread += points[u].x * points[u].x - points[u].y * points[u].y;
      skew += 2 * points[u].x * points[u].y;
    }
  }

  double turn = G_PI / 2 - atan2(skew, spread) / 2;
  for (guint u = 0; u < n; u++)
    points[u] = (CpPoint){points[u].x * cos(turn) - points[u].y * sin(turn),
                          points[u].x * sin(turn) + points[u].y * cos(turn)};
}

static void
stop_child(GCancellable *cancellable, GSubprocess *child)
{
  g_subprocess_force_exit(child);
}

/* Writing to a child that has died raises SIGPIPE, which would end this process too. */
static void
feed(GOutputStream *pipe, const char *input)
{
  sigset_t broken_pipe;
  sigset_t before;

  sigemptyset(&broken_pipe);
  sigaddset(&broken_pipe, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &broken_pipe, &before);
  g_output_stream_write_all(pipe, input, strlen(input), NULL, NULL, NULL);
  g_output_stream_close(pipe, NULL, NULL);
  sigtimedwait(&broken_pipe, NULL, &(struct timespec){0});
  pthread_sigmask(SIG_SETMASK, &before, NULL);
}

/* Graphviz reads all before it writes. g_subprocess_communicate() would leak the child and its
 * pipes if it died midway. */
static char *
converse(GSubprocess *child, const char *input, GCancellable *cancellable)
{
  g_autoptr(GDataInputStream) output = g_data_input_stream_new(g_subprocess_get_stdout_pipe(child));
  gulong handler =
      cancellable ? g_cancellable_connect(cancellable, G_CALLBACK(stop_child), child, NULL) : 0;

  feed(g_subprocess_get_stdin_pipe(child), input);

  char *text = g_data_input_stream_read_upto(output, "", 1, NULL, NULL, NULL);
  g_cancellable_disconnect(cancellable, handler);
  g_subprocess_force_exit(child);
  g_subprocess_wait(child, NULL, NULL);
  return text;
}

/* The exit status says little: sfdp fails over features that it lacks, yet draws. */
static char *
run_program(const char *program, const char *dot, GCancellable *cancellable, GError **error)
{
  g_autoptr(GError) failure = NULL;
  g_autoptr(GSubprocess) child =
      g_subprocess_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                           G_SUBPROCESS_FLAGS_STDERR_SILENCE,
                       &failure, program, "-Tplain", NULL);
  g_autofree char *plain = child ? converse(child, dot, cancellable) : NULL;

  if (g_cancellable_set_error_if_cancelled(cancellable, error))
    return NULL;
  if (plain && g_str_has_prefix(plain, "graph ") && g_str_has_suffix(plain, "stop\n"))
    return g_steal_pointer(&plain);
  if (g_error_matches(failure, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT))
    g_set_error(error, failure->domain, failure->code,
                _("Graphviz's program “%s” was not found. Install Graphviz for better layouts."),
                program);
  else if (failure)
    g_set_error(error, failure->domain, failure->code, _("Graphviz could not be started: %s"),
                failure->message);
  else
    g_set_error(error, CP_ERROR, CP_ERROR_FORMAT,
                _("Graphviz's program “%s” stopped before it had a layout"), program);
  return NULL;
}

static CpPoint *
ask_graphviz(const char *dot, guint n, GCancellable *cancellable, GError **error)
{
  g_autofree char *plain =
      run_program(n <= NEATO_MAX_VERTICES ? "neato" : "sfdp", dot, cancellable, error);

  return plain ? read_plain(plain, n) : NULL;
}

CpLayout *
cp_layout_new_from_graphviz(const CpGraph *graph, GCancellable *cancellable, GError **error)
{
  guint n = graph->n_vertices;
  g_autofree guint *placed = g_new0(guint, n);
  g_autofree char *dot = write_dot(graph, placed);
  CpPoint *points = cp_place_atoms(graph); /* Graphviz would twist a molecule's rings */

  if (!points && !(points = ask_graphviz(dot, n, cancellable, error)))
    return NULL;
  stand_upright(points, placed, n);
  return cp_layout_new_take_with_tray(graph, points);
}
