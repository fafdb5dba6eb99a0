#include "walk-files.h"

#include "cp-file-chooser.h"
#include "families.h"
#include "harness.h"
#include "monkey.h"
#include "wrap.h"

static const char *const graphs[] = {"random.graphml", "damaged.graphml", "tree.graphml",
                                     "star.graphml",   "weighted.csv",    "lone.graphml"};
static const char *const oddities[] = {"arrows.graphml", "ambiguous.csv",       "cut.graphml",
                                       "missing.gml",    "damaged.counterpart", "own.lesson",
                                       "family"};
static const char *const documents[] = {"one.counterpart", "two.counterpart"};

/* What the program has asked for. GTK's own chooser is never made: it leaks when it is destroyed
 * sooner than a person could answer it. */
static struct {
  GtkWidget *widget; /* weak; NULL if no one is waiting */
  const char *title;
  GtkFileChooserAction action;
  CpChosenFunc chosen;
  gpointer data;
  gboolean allows_many;
  const char *suggested; /* interned */
} request;

WRAP(GtkFileChooser *, cp_choose_file, GtkWidget *widget, const char *title,
     GtkFileChooserAction action, CpChosenFunc chosen, gpointer data)
{
  g_set_weak_pointer(&request.widget, widget);
  request.title = title;
  request.action = action;
  request.chosen = chosen;
  request.data = data;
  request.allows_many = FALSE;
  return NULL;
}

WRAP(void, cp_choose_export, GtkWidget *widget, const char *name, CpChosenFunc chosen,
     gpointer data)
{
  wrap_cp_choose_file(widget, "Export", GTK_FILE_CHOOSER_ACTION_SAVE, chosen, data);
  request.suggested = g_intern_string(name);
}

WRAP(void, gtk_file_chooser_set_current_name, GtkFileChooser *chooser, const char *name)
{
  request.suggested = g_intern_string(name);
}

WRAP(void, gtk_file_chooser_set_select_multiple, GtkFileChooser *chooser, gboolean allows_many)
{
  request.allows_many = allows_many;
}

WRAP(gboolean, gtk_file_chooser_set_file, GtkFileChooser *chooser, GFile *file, GError **error)
{
  return TRUE;
}

WRAP(void, gtk_file_chooser_add_filter, GtkFileChooser *chooser, GtkFileFilter *filter)
{
}

static void
write_graph(const char *name, CpGraph *graph)
{
  harness_write_graph(name, graph);
  cp_graph_unref(graph);
}

void
walk_files_write(void)
{
  CpRandom random = {1};
  g_autoptr(CpGraph) graph = family_random(30, 0.15, FALSE, &random);
  g_autoptr(GArray) truth = NULL;

  harness_write_graph("random.graphml", graph);
  write_graph("damaged.graphml", family_damage(graph, 0.1, 0.1, &random, &truth));
  write_graph("tree.graphml", family_parse(7, FALSE, "0-1 0-2 1-3 1-4 2-5 2-6"));
  write_graph("star.graphml", family_parse(6, FALSE, "0-1 0-2 0-3 3-3"));
  write_graph("lone.graphml", family_parse(1, FALSE, ""));
  write_graph("arrows.graphml", family_cycle(5, TRUE));
  g_assert_cmpint(g_mkdir_with_parents(harness_path("family"), 0700), ==, 0);
  for (guint n = 3; n < 9; n++) {
    g_autofree char *name = g_strdup_printf("family/%u.graphml", n);

    write_graph(name, n % 2 ? family_cycle(n, FALSE) : family_path(n, FALSE));
  }
  harness_write("weighted.csv", "source,target,weight\nv0,v1,2\nv1,v2,0.5\nv2,v0,-1\nv2,<v3>,\n");
  harness_write("ambiguous.csv", "1,2,5\n2,3,1\n3,4,2\n");
  harness_write("cut.graphml", "<graphml><graph edgedefault='undirected'><node id='a'/><no");
  harness_write("damaged.counterpart", "Counterpart");
  harness_write("pairs.csv", "a,b\nv0,v1\nv1,v0\nv2,v2\n");
  harness_write("vertices.csv", "id,size,kind\nv0,1,x\nv1,2,y\nv2,,x\n");
  harness_write("similarities.csv", "a,b,value\nv0,v1,1\nv1,v0,0.5\n");
  harness_write("own.lesson", "[Lesson]\nTitle=Own\nA=tree.graphml\nB=star.graphml\n"
                              "[One]\nAt=gasm 1\nSelect=v0;v1\nCaption={pairs} pairs\n"
                              "[Two]\nAt=result\nMethod=gasm\nCaption={conserved} edges\n");
}

void
walk_files_pick(const char *paths[3])
{
  const char *document = harness_path(MONKEY_PICK(documents));

  paths[0] = harness_path(MONKEY_PICK(graphs));
  paths[1] = paths[2] = NULL;
  if (monkey_chance(0.55))
    paths[1] = harness_path(monkey_chance(0.9) ? MONKEY_PICK(graphs) : MONKEY_PICK(oddities));
  else if (monkey_chance(0.4))
    paths[0] = harness_path(MONKEY_PICK(oddities));
  else if (monkey_chance(0.7) && g_file_test(document, G_FILE_TEST_EXISTS))
    paths[0] = document;
}

/* Mostly a file of the kind that the title asks for. */
static void
pick_input(const char *title, const char *paths[3])
{
  static const char *const fitting[][2] = {
      {"Truth", "pairs.csv"},         {"Verdicts", "pairs.csv"}, {"Table", "vertices.csv"},
      {"Matrix", "similarities.csv"}, {"Lesson", "own.lesson"},
  };

  walk_files_pick(paths);
  if (!request.allows_many)
    paths[1] = NULL;
  for (guint i = 0; i < G_N_ELEMENTS(fitting); i++)
    if (strstr(title, fitting[i][0]) && monkey_chance(0.8))
      paths[0] = harness_path(fitting[i][1]);
  if (request.action == GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER)
    paths[0] = harness_path(monkey_chance(0.8) ? "family" : ".");
}

static const char *
pick_output(const char *title)
{
  g_autofree char *name = strstr(title, "Document") ? g_strdup(MONKEY_PICK(documents))
                                                    : g_strconcat("out-", request.suggested, NULL);
  g_autofree char *astray = g_build_filename("missing", name, NULL);

  return harness_path(monkey_chance(0.9) ? name : astray);
}

gboolean
walk_files_answer_chooser(void)
{
  GtkWidget *widget = request.widget;
  const char *paths[3] = {0};

  if (!widget)
    return FALSE;
  g_clear_weak_pointer(&request.widget);
  if (request.action == GTK_FILE_CHOOSER_ACTION_SAVE)
    paths[0] = pick_output(request.title);
  else
    pick_input(request.title, paths);
  if (monkey_chance(0.9)) {
    g_test_message("%s: %s %s", request.title, paths[0], paths[1] ? paths[1] : "");
    request.chosen(widget, paths, request.data);
  }
  return TRUE;
}

void
walk_files_check_documents(void)
{
  for (guint i = 0; i < G_N_ELEMENTS(documents); i++) {
    const char *path = harness_path(documents[i]);
    g_autoptr(GError) error = NULL;

    if (g_file_test(path, G_FILE_TEST_EXISTS)) {
      g_autoptr(CpDocument) document = cp_document_load(path, &error);

      g_assert_no_error(error);
    }
  }
}
