#include "trials.h"

#include "cp-read-pairs.h"

#include <math.h>
#include <stdlib.h>

static void *
or_exit(void *value, GError *const *error)
{
  if (!value) {
    g_printerr("%s\n", (*error)->message);
    exit(EXIT_FAILURE);
  }
  return value;
}

void
trial_clear(Trial *trial)
{
  cp_graph_unref(trial->a);
  cp_graph_unref(trial->b);
  g_array_unref(trial->truth);
  cp_options_free(trial->options);
}

static CpGraph *
load_graph(const char *folder, const char *name, const char *file)
{
  g_autofree char *plain = g_build_filename(folder, name, file, NULL);
  g_autofree char *zipped = g_strconcat(plain, ".gz", NULL);
  GError *error = NULL;

  return or_exit(cp_read_graph(g_file_test(plain, G_FILE_TEST_EXISTS) ? plain : zipped, NULL, NULL,
                               NULL, &error),
                 &error);
}

Trial
trial_load(const char *folder, const char *name, const char *options)
{
  Trial trial = {load_graph(folder, name, "a.graphml"), load_graph(folder, name, "b.graphml"), NULL,
                 cp_options_new()};
  g_autofree char *path = g_build_filename(folder, name, "truth.csv", NULL);
  g_auto(GStrv) words = g_strsplit(options, " ", -1);
  GError *error = NULL;

  trial.truth = or_exit(cp_read_verdicts(path, trial.a, trial.b, NULL, NULL, &error), &error);
  for (char **word = words; word[0] && word[1]; word += 2) {
    g_auto(GStrv) parts = g_strsplit(word[1], ":", 3);
    CpKind kind = !parts[1]            ? CP_KIND_AUTO
                  : parts[1][0] == 'c' ? CP_KIND_CATEGORICAL
                                       : CP_KIND_MEASURABLE;

    cp_attribute_use_append(g_str_equal(word[0], "--edge-attr") ? trial.options->edge_attributes
                                                                : trial.options->vertex_attributes,
                            parts[0], kind,
                            parts[1] && parts[2] ? g_ascii_strtod(parts[2], NULL) : NAN);
  }
  return trial;
}

static CpGraph *
shuffle(const CpGraph *graph, CpRandom *random, guint **new_place)
{
  g_autoptr(GArray) moves = NULL;
  CpGraph *copy = family_damage(graph, 0, 0, random, &moves);

  *new_place = g_new(guint, graph->n_vertices);
  for (guint i = 0; i < moves->len; i++)
    (*new_place)[g_array_index(moves, CpVerdict, i).a] = g_array_index(moves, CpVerdict, i).b;
  return copy;
}

Trial
trial_shuffle(const Trial *trial, CpRandom *random)
{
  g_autofree guint *in_a = NULL;
  g_autofree guint *in_b = NULL;
  Trial shuffled = {.truth = g_array_copy(trial->truth),
                    .options = cp_options_copy(trial->options)};

  shuffled.a = shuffle(trial->a, random, &in_a);
  shuffled.b = shuffle(trial->b, random, &in_b);
  for (guint i = 0; i < shuffled.truth->len; i++) {
    CpVerdict *row = &g_array_index(shuffled.truth, CpVerdict, i);

    *row = (CpVerdict){in_a[row->a], in_b[row->b]};
  }
  return shuffled;
}

CpResult *
trial_run(const Trial *trial, CpSolver *solver)
{
  GError *error = NULL;

  return or_exit(cp_solver_match(solver, trial->a, trial->b, trial->options, NULL, NULL, &error),
                 &error);
}

gint8 *
trial_mark(const Trial *trial, const CpMatching *matching)
{
  gint8 *marks = g_new(gint8, matching->n_a);

  memset(marks, -1, matching->n_a);
  for (guint i = 0; i < trial->truth->len; i++) {
    CpVerdict row = g_array_index(trial->truth, CpVerdict, i);

    if (matching->of_b[row.b] != CP_NONE)
      marks[matching->of_b[row.b]] = 0;
    if (matching->of_a[row.a] != CP_NONE)
      marks[row.a] = (gint8)(matching->of_a[row.a] == row.b);
  }
  return marks;
}
