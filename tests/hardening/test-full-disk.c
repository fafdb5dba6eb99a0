/* A write that fails names the file and the cause, keeps the old file, and leaves no draft. */
#include "cp-export.h"
#include "families.h"
#include "shell.h"

#define MATCH "match in/a.graphml in/b.graphml --quiet "
#define CLUSTER "cluster in/a.graphml in/b.graphml in/c*.graphml --quiet "
#define SWEEP "sweep cycle --vertices 6 --steps 30 --trials 1 --quiet "

static void
write_inputs(void)
{
  run_script("^$",
             "cli generate random-tree --vertices 60 -o in --force --quiet; "
             "for k in 1 2 3 4 5 6 7 8; do cp in/a.graphml in/c$(printf %%060d $k).graphml; done");
}

static void
test_files(void)
{
  static const char *const cases[][2] = {
      {MATCH "-o", "x.csv"},           {MATCH "-o", "x.json"},
      {MATCH "--scores", "x.csv"},     {MATCH "--scores", "x.npy"},
      {MATCH "--merged", "x.graphml"}, {MATCH "--save", "x.counterpart"},
      {MATCH "--figure", "x.png"},     {MATCH "--figure", "x.svg"},
      {MATCH "--figure", "x.pdf"},     {CLUSTER "--matrix", "x.csv"},
      {CLUSTER "--matrix", "x.npy"},   {CLUSTER "--tree", "x.nwk"},
      {SWEEP "-o", "x.csv"},           {SWEEP "--figure", "x.svg"},
  };

  write_inputs();
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    const char *command = cases[i][0];
    const char *file = cases[i][1];

    run_script("^$", "rm -rf out old; mkdir out; cli %s out/%s; cp -r out old", command, file);
    g_assert_cmpint(run_script("Cannot write \\S*out/x.\\w+: File too large\n$",
                               "ulimit -f 1; cli %s out/%s", command, file),
                    ==, 1);
    g_assert_cmpint(run_script("^$", "diff -r old out"), ==, 0);
    g_assert_cmpint(run_script("Cannot write \\S+: No space left on device\n$",
                               "ln -sf /dev/full out/%s; cli %s out/%s", file, command, file),
                    ==, 1);
  }
}

static void
test_generated_files(void)
{
  write_inputs();
  g_assert_cmpint(
      run_script("Cannot write \\S*in/a.graphml: File too large",
                 "cp -r in before; ulimit -f 1; cli generate cycle --vertices 50 -o in --force"),
      ==, 1);
  g_assert_cmpint(run_script("^$", "diff -r before in"), ==, 0);
}

static void
test_standard_output(void)
{
  static const char *const commands[] = {
      MATCH,
      (MATCH "--json"),
      CLUSTER,
      SWEEP,
      "search in/a.graphml in/b.graphml --quiet",
      "info in/a.graphml",
      "devices",
  };

  write_inputs();
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
    g_assert_cmpint(run_script("Cannot write the result: No space left on device\n$",
                               "cli %s > /dev/full", commands[i]),
                    ==, 1);
}

/* The answer of a long run still reaches the other of the two places. */
static void
test_answer_survives(void)
{
  write_inputs();
  g_assert_cmpint(run_script("No space left", "cli " MATCH "--save /dev/full > printed.csv"), ==,
                  1);
  g_assert_cmpint(run_script("No space left", "cli " MATCH "--json -o written.csv > /dev/full"), ==,
                  1);
  g_assert_cmpint(run_script("^61\n61\n$", "exec >&2; wc -l < printed.csv; wc -l < written.csv"),
                  ==, 0);
}

static void
assert_full(gboolean written, GError **error)
{
  g_assert_false(written);
  g_assert_error(*error, CP_ERROR, CP_ERROR_FILE);
  g_assert_cmpstr((*error)->message, ==, "Cannot write /dev/full: No space left on device");
  g_clear_error(error);
}

static void
test_exports_of_the_window(void)
{
  g_autoptr(CpGraph) graph = family_path(500, FALSE);
  g_autoptr(GArray) verdicts = g_array_new(FALSE, FALSE, sizeof(CpVerdict));
  g_autoptr(GPtrArray) cells = g_ptr_array_new();
  GError *error = NULL;

  assert_full(cp_export_graph(graph, "/dev/full", &error), &error);
  assert_full(cp_export_verdicts(verdicts, graph, graph, "/dev/full", &error), &error);
  assert_full(cp_export_table("a,b", cells, "/dev/full", &error), &error);
}

int
main(int argc, char **argv)
{
  reading_init(&argc, &argv);
  g_test_add_func("/full-disk/files", test_files);
  g_test_add_func("/full-disk/generated-files", test_generated_files);
  g_test_add_func("/full-disk/standard-output", test_standard_output);
  g_test_add_func("/full-disk/answer-survives", test_answer_survives);
  g_test_add_func("/full-disk/exports-of-the-window", test_exports_of_the_window);
  return g_test_run();
}
