#include "cp-lesson.h"

#include "cp-input.h"
#include "cp-lesson-reader.h"
#include "cp-problem.h"

#include <glib/gi18n.h>
#include <math.h>

#define MOST_ITERATIONS 10000

const char *const cp_lesson_names[] = {"first-steps", "direction",  "attributes", "symmetry",
                                       "complement",  "refinement", "molecules",  NULL};

static const char *const setup_keys[] = {
    "A",    "B",          "Undirected",       "Truth",          "Method", "Iterations", "Noise",
    "Seed", "Complement", "VertexAttributes", "EdgeAttributes", NULL};
static const char *const other_keys[] = {"Title",   "Summary", "At",      "Caption",
                                         "Claims",  "Select",  "Explain", "HalfSteps",
                                         "Aligned", "Order",   "Scale",   NULL};

static CpGraph *
read_graph(CpLessonReader *reader, const char *key, gboolean undirected)
{
  g_autofree char *name = cp_reader_dup_required(reader, key);

  if (reader->error)
    return NULL;

  g_autofree char *path = reader->folder ? g_canonicalize_filename(name, reader->folder) : NULL;
  g_autofree char *entry = g_strdup_printf("%d%s", undirected, name);
  CpOrigin origin = {g_intern_string(path ? path : name),
                     !path,
                     {undirected ? CP_DIRECTION_UNDIRECTED : CP_DIRECTION_AS_STATED}};
  if (!g_hash_table_contains(reader->graphs, entry)) {
    g_autoptr(CpInput) input = cp_input_read(&origin, reader->cancellable, &reader->error);

    if (!input)
      return NULL;
    g_hash_table_insert(reader->graphs, g_strdup(entry), cp_graph_ref(cp_input_get_graph(input)));
  }
  return cp_graph_ref(g_hash_table_lookup(reader->graphs, entry));
}

static guint
find_vertex(CpLessonReader *reader, const CpGraph *graph, char *id)
{
  return reader->error ? CP_NONE : cp_find_named_vertex(graph, g_strstrip(id), &reader->error);
}

static void
read_truth(CpLessonReader *reader, CpSetup *setup)
{
  g_auto(GStrv) pairs = cp_reader_dup_list(reader, "Truth");

  if (*pairs)
    setup->truth = g_array_new(FALSE, FALSE, sizeof(CpVerdict));
  for (guint i = 0; pairs[i]; i++) {
    g_auto(GStrv) ids = g_strsplit(pairs[i], ":", 2);

    if (!ids[1]) {
      cp_reader_fail(reader, _("“%s” is not a pair such as a:1"), pairs[i]);
      return;
    }
    g_array_append_vals(setup->truth,
                        &(CpVerdict){find_vertex(reader, setup->graphs[CP_SIDE_A], ids[0]),
                                     find_vertex(reader, setup->graphs[CP_SIDE_B], ids[1])},
                        1);
  }
}

static void
read_attributes(CpLessonReader *reader, const char *key, GArray *uses)
{
  g_auto(GStrv) items = cp_reader_dup_list(reader, key);

  for (guint i = 0; items[i]; i++) {
    g_auto(GStrv) parts = g_strsplit(items[i], ":", 3);
    CpKind kind =
        parts[1] ? cp_reader_choose(reader, g_strstrip(parts[1]), "auto, measurable, categorical")
                 : CP_KIND_AUTO;
    gboolean has_rho =
        parts[1] && parts[2] && g_ascii_strcasecmp(g_strstrip(parts[2]), "auto") != 0;

    cp_attribute_use_append(uses, g_strstrip(parts[0]), kind,
                            has_rho ? cp_reader_parse_number(reader, parts[2], 0, G_MAXFLOAT, FALSE)
                                    : NAN);
  }
}

static void
setup_free(gpointer data)
{
  CpSetup *setup = data;

  g_clear_pointer(&setup->graphs[CP_SIDE_A], cp_graph_unref);
  g_clear_pointer(&setup->graphs[CP_SIDE_B], cp_graph_unref);
  g_clear_pointer(&setup->truth, g_array_unref);
  cp_options_free(setup->options);
  g_free(setup);
}

/* Lessons run on the CPU, so that they come out the same on every machine. */
static CpSetup *
read_setup(CpLessonReader *reader)
{
  CpSetup *setup = g_new0(CpSetup, 1);
  CpOptions *options = setup->options = cp_options_new();
  gboolean undirected = cp_reader_get_flag(reader, "Undirected", FALSE);
  CpGraph *a = setup->graphs[CP_SIDE_A] = read_graph(reader, "A", undirected);
  CpGraph *b = setup->graphs[CP_SIDE_B] = read_graph(reader, "B", undirected);

  options->device = CP_DEVICE_CPU;
  options->method = cp_reader_get_choice(reader, "Method", "refined, gasm", options->method);
  options->iterations = (guint)cp_reader_get_number(reader, "Iterations", MOST_ITERATIONS, TRUE, 0);
  options->noise = cp_reader_get_number(reader, "Noise", 1000, FALSE, options->noise);
  options->seed =
      (guint64)cp_reader_get_number(reader, "Seed", G_MAXUINT, TRUE, (double)options->seed);
  options->complement = cp_reader_get_flag(reader, "Complement", options->complement);
  read_attributes(reader, "VertexAttributes", options->vertex_attributes);
  read_attributes(reader, "EdgeAttributes", options->edge_attributes);
  read_truth(reader, setup);
  if (reader->error)
    return setup;
  if (options->vertex_attributes->len + options->edge_attributes->len == 0)
    cp_options_add_usual_attributes(options, a, b);
  reader->group = reader->step;
  reader->key = _("settings");

  CpProblem *problem = cp_problem_new(a, b, options, &reader->error);
  g_clear_pointer(&problem, cp_problem_free);
  return setup;
}

static const CpSetup *
find_setup(CpLessonReader *reader, CpLesson *lesson)
{
  g_autoptr(GString) values = g_string_new(NULL);

  for (guint i = 0; setup_keys[i]; i++) {
    g_autofree char *value = cp_reader_dup_value(reader, setup_keys[i]);

    g_string_append_printf(values, "%s\n", value ? value : "");
  }

  CpSetup *setup = g_hash_table_lookup(reader->setups, values->str);
  if (!setup) {
    setup = read_setup(reader);
    g_ptr_array_add(lesson->setups, setup);
    g_hash_table_insert(reader->setups, g_strdup(values->str), setup);
  }
  return setup;
}

static CpMoment
read_moment(CpLessonReader *reader)
{
  g_autofree char *text = cp_reader_dup_required(reader, "At");
  CpMoment moment = {.share = 1};

  if (reader->error)
    return moment;

  g_auto(GStrv) words = g_strsplit(text, " ", 2);
  char *place = words[1] ? g_strstrip(words[1]) : NULL;
  moment.kind = cp_reader_choose(reader, words[0], "gasm, edges, refinement, result");
  if (!place || g_ascii_strcasecmp(place, "last") == 0)
    return moment;
  if (g_str_has_suffix(place, "%"))
    moment.share =
        cp_reader_parse_number(reader, g_strdelimit(place, "%", ' '), 0, 100, FALSE) / 100;
  else
    moment.iteration = (guint)cp_reader_parse_number(
        reader, place, 1 + (moment.kind == CP_AT_EDGES), MOST_ITERATIONS, TRUE);
  return moment;
}

static void
read_selection(CpLessonReader *reader, CpLessonStep *step)
{
  g_auto(GStrv) ids = cp_reader_dup_list(reader, "Select");
  guint n_ids = g_strv_length(ids);
  gboolean of_edges = step->moment.kind == CP_AT_EDGES;
  gsize width = of_edges ? 2 : 1;

  if (of_edges && n_ids != 0 && n_ids != 4)
    cp_reader_fail(reader,
                   _("at a half-step it takes the two ends of an edge of A, then of one of B"));
  else if (!of_edges && n_ids > 2)
    cp_reader_fail(reader, _("it takes a vertex of A, and perhaps one of B"));
  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    const CpGraph *graph = step->setup->graphs[side];
    gboolean given = !reader->error && width * side < n_ids;

    step->selected[side] = given ? find_vertex(reader, graph, ids[width * side]) : CP_NONE;
    step->second_ends[side] =
        given && of_edges ? find_vertex(reader, graph, ids[width * side + 1]) : CP_NONE;
  }
}

static CpLessonStep *
read_step(CpLessonReader *reader, CpLesson *lesson)
{
  CpLessonStep *step = g_new0(CpLessonStep, 1);

  step->setup = find_setup(reader, lesson);
  step->moment = read_moment(reader);
  read_selection(reader, step);
  step->explain = cp_reader_get_flag(reader, "Explain", step->selected[CP_SIDE_B] != CP_NONE);
  step->half_steps =
      cp_reader_get_flag(reader, "HalfSteps", FALSE) || step->moment.kind == CP_AT_EDGES;
  step->aligned = cp_reader_get_flag(reader, "Aligned", TRUE);
  step->by_match = (gboolean)cp_reader_get_choice(reader, "Order", "file, match", 0);
  step->scale = cp_reader_get_choice(reader, "Scale", "automatic, raw, log, regret", 0);

  CpScene blank = {{step->setup->graphs[CP_SIDE_A], step->setup->graphs[CP_SIDE_B]}};
  step->caption = cp_reader_dup_required(reader, "Caption");
  if (!reader->error)
    g_free(cp_scene_fill_caption(&blank, step->caption, &reader->error));
  step->claims = cp_reader_dup_list(reader, "Claims");
  for (guint i = 0; step->claims[i] && !reader->error; i++)
    cp_scene_check_claim(&blank, step->claims[i], &(gboolean){0}, &reader->error);
  return step;
}

static void
step_free(gpointer data)
{
  CpLessonStep *step = data;

  g_free(step->caption);
  g_strfreev(step->claims);
  g_free(step);
}

static void
check_keys(CpLessonReader *reader)
{
  g_auto(GStrv) keys = g_key_file_get_keys(reader->file, reader->step, NULL, NULL);

  for (guint i = 0; keys[i] && !reader->error; i++) {
    keys[i][strcspn(keys[i], "[")] = '\0';
    reader->group = reader->step;
    reader->key = g_intern_string(keys[i]);
    if (!g_strv_contains(setup_keys, keys[i]) && !g_strv_contains(other_keys, keys[i]))
      cp_reader_fail(reader, _("there is no such key; check its spelling and capitals"));
  }
}

static void
read_groups(CpLessonReader *reader, GStrv groups, CpLesson *lesson)
{
  lesson->title = cp_reader_dup_required(reader, "Title");
  for (guint i = 0; groups[i] && !reader->error; i++) {
    reader->step = groups[i];
    check_keys(reader);
    if (!g_str_equal(groups[i], CP_LESSON_GROUP))
      g_ptr_array_add(lesson->steps, read_step(reader, lesson));
  }
  if (reader->error)
    g_prefix_error(&reader->error, "[%s] %s: ", reader->group, reader->key);
  else if (lesson->steps->len == 0)
    cp_reader_fail(reader, _("it has no steps"));
}

CpLesson *
cp_lesson_read(const char *path, gboolean built_in, GCancellable *cancellable, GError **error)
{
  g_autofree char *name = g_filename_display_basename(path);
  g_autofree char *relative = g_path_get_dirname(path);
  g_autofree char *folder = built_in ? NULL : g_canonicalize_filename(relative, NULL);
  g_autoptr(GKeyFile) file = cp_lesson_load_keys(path, built_in, cancellable, error);

  if (!file) {
    g_prefix_error(error, "%s: ", name);
    return NULL;
  }

  g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
  g_autoptr(GHashTable) graphs =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)cp_graph_unref);
  g_autoptr(GHashTable) setups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(CpLesson) lesson = g_new0(CpLesson, 1);
  CpLessonReader reader = {file, folder, CP_LESSON_GROUP, .graphs = graphs, setups, cancellable};
  lesson->setups = g_ptr_array_new_with_free_func(setup_free);
  lesson->steps = g_ptr_array_new_with_free_func(step_free);
  read_groups(&reader, groups, lesson);
  if (!reader.error)
    return g_steal_pointer(&lesson);
  g_propagate_prefixed_error(error, reader.error, "%s: ", name);
  return NULL;
}

void
cp_lesson_describe(const char *name, char **title, char **summary)
{
  g_autoptr(GKeyFile) file = cp_lesson_load_keys(name, TRUE, NULL, NULL);

  *title = g_key_file_get_locale_string(file, CP_LESSON_GROUP, "Title", NULL, NULL);
  *summary = g_key_file_get_locale_string(file, CP_LESSON_GROUP, "Summary", NULL, NULL);
}

void
cp_lesson_free(CpLesson *lesson)
{
  g_free(lesson->title);
  g_ptr_array_unref(lesson->steps);
  g_ptr_array_unref(lesson->setups);
  g_free(lesson);
}

gboolean
cp_moment_locate(const CpMoment *moment, const GPtrArray *snapshots, guint *position)
{
  guint n_gasm = 0;

  while (n_gasm < snapshots->len &&
         ((CpSnapshot *)snapshots->pdata[n_gasm])->phase == CP_PHASE_GASM)
    n_gasm++;

  guint first = moment->kind == CP_AT_REFINEMENT ? n_gasm : 0;
  guint count = moment->kind == CP_AT_REFINEMENT ? snapshots->len - n_gasm : n_gasm;
  guint least = 1 + (moment->kind == CP_AT_EDGES);
  guint iteration =
      moment->iteration > 0 ? moment->iteration : MAX((guint)ceil(moment->share * count), least);
  *position = snapshots->len;
  if (moment->kind == CP_AT_RESULT)
    return TRUE;
  if (count >= least)
    *position = first + MIN(iteration, count) - least;
  return iteration <= count;
}
