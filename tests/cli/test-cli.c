/* Runs the real program, in the scratch folder. */
#include "cp-document.h"
#include "reading.h"

#include <json-glib/json-glib.h>
#include <stdio.h>

typedef struct {
  int status;
  char *out;
  char *err;
} Run;

static void
run_clear(Run *run)
{
  g_free(run->out);
  g_free(run->err);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

/* Two shuffled copies of one tree without symmetries: vertex k of A is vertex xk of B. */
static void
write_graphs(void)
{
  static const char *const files[][2] = {
      {"a.csv", "from,to,weight,colour\n1,2,1.5,r\n2,3,2,r\n3,4,3,g\n4,5,4,g\n5,6,5,r\n3,7,6,g\n"},
      {"b.tsv", "from\tto\tweight\tcolour\nx7\tx3\t6\tg\nx5\tx4\t4\tg\nx2\tx1\t1,"
                "5\tr\nx6\tx5\t5\tr\nx3\tx4\t3\tg\nx2\tx3\t2\tr\n"},
      {"truth.csv", "a,b\n1,x1\n2,x2\n3,x3\n4,x5\n"},
      {"pins.csv", "a,b,verdict\n1,x6,pin\n7,,none\n"},
      {"vertices.csv", "id,name,größe\n1,One,0.5\nx1,Eins,0.5\n"},
      {"arcs.dot", "digraph { a -> b }"},
  };

  for (guint i = 0; i < G_N_ELEMENTS(files); i++)
    g_free(scratch_write(files[i][0], files[i][1], -1));
}

static Run
run_cli(const char *arguments)
{
  g_autofree char *line = g_strconcat("counterpart-cli ", arguments, NULL);
  g_auto(GStrv) argv = g_strsplit(g_strchomp(line), " ", -1);
  Run run;

  write_graphs();
  g_free(argv[0]);
  argv[0] = g_canonicalize_filename("../src/cli/counterpart-cli", g_getenv("G_TEST_BUILDDIR"));
  g_assert_true(g_spawn_sync(scratch_folder(), argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, &run.out,
                             &run.err, &run.status, NULL));
  g_assert_true(WIFEXITED(run.status));
  run.status = WEXITSTATUS(run.status);
  return run;
}

static JsonObject *
run_json(const char *arguments)
{
  g_auto(Run) run = run_cli(arguments);
  g_autoptr(JsonNode) root = json_from_string(run.out, NULL);

  g_assert_cmpstr(run.status == 0 ? "" : run.err, ==, "");
  return json_node_dup_object(root);
}

static void
assert_member(JsonObject *object, const char *key, const char *part)
{
  g_autofree char *text = json_to_string(json_object_get_member(object, key), FALSE);

  assert_contains(text, part);
}

static void
test_csv_and_summary(void)
{
  g_auto(Run) run = run_cli("match a.csv b.tsv --truth truth.csv");
  g_auto(Run) again = run_cli("match a.csv b.tsv --quiet");
  g_auto(GStrv) lines = g_strsplit(run.out, "\n", -1);

  g_assert_cmpint(run.status, ==, 0);
  g_assert_cmpstr(lines[0], ==, "a,b,confidence,score");
  for (guint k = 1; k <= 7; k++) {
    g_autofree char *pattern = g_strdup_printf("^%u,x%u,[0-9.e-]+,[0-9.e-]+$", k, k);

    g_assert_true(g_regex_match_simple(pattern, lines[k], 0, 0));
  }
  assert_contains(run.err, "undirected (the file does not say)");
  assert_contains(run.err, "Edge attributes used: weight (measurable");
  assert_contains(run.err, "Shared but unused: colour");
  assert_contains(run.err, "Refined: 6 of 6 edges conserved, accuracy 0");
  g_assert_null(strchr(run.err, '\r'));
  g_assert_cmpstr(again.out, ==, run.out);
  g_assert_cmpstr(again.err, ==, "");
}

static void
test_save(void)
{
  g_auto(Run) run =
      run_cli("match a.csv b.tsv --save m.counterpart --pins pins.csv --truth truth.csv");
  g_auto(Run) on_edges = run_cli("match a.csv b.tsv --save m.counterpart --on edges");
  g_autofree char *path = scratch_path("m.counterpart");
  g_autoptr(CpDocument) document = cp_document_load(path, NULL);

  g_assert_cmpint(run.status, ==, 0);
  g_assert_cmpint(on_edges.status, ==, 2);
  g_assert_cmpstr(document->graphs[1]->ids[document->result->final.vertices->of_a[0]], ==, "x6");
  g_assert_cmpuint(document->options->verdicts->len, ==, 2);
  g_assert_cmpuint(document->truth->len, ==, 4);
  g_assert_nonnull(document->result->scores);

  document->notes[0] = g_ptr_array_new();
  g_ptr_array_set_size(document->notes[0], (int)document->graphs[0]->n_vertices);
  g_assert_true(cp_document_save(document, FALSE, path, NULL));

  g_auto(Run) over_work = run_cli("match a.csv b.tsv --save m.counterpart");
  g_assert_cmpint(over_work.status, ==, 1);
  assert_contains(over_work.err, "saved from the window");

  g_free(scratch_write("newer.counterpart", "Counterpart document 9 00000000\n", -1));
  g_auto(Run) over_newer = run_cli("match a.csv b.tsv --save newer.counterpart");
  g_assert_cmpint(over_newer.status, ==, 1);
  assert_contains(over_newer.err, "left as it is");
}

static void
test_json(void)
{
  g_autoptr(JsonObject) result = run_json(
      "match a.csv b.tsv --json --truth truth.csv --method gasm --iterations 3 --device cpu --lap "
      "cpu "
      "--seed 5 --noise 1e-9 --no-complement --edge-attr weight:measurable:0.5 --edge-attr colour");

  g_assert_cmpfloat(json_object_get_double_member(result, "accuracy"), ==, 0.75);
  g_assert_cmpint(json_object_get_int_member(result, "edges_conserved"), ==, 6);
  g_assert_cmpint(json_object_get_int_member(result, "iterations"), ==, 3);
  g_assert_cmpstr(json_object_get_string_member(result, "status"), ==, "limit");
  assert_member(result, "pairs", "[{\"a\":\"1\",\"b\":\"x1\",\"confidence\":");
  assert_member(result, "edge_attributes",
                "{\"name\":\"weight\",\"kind\":\"measurable\",\"rho\":0.5},{\"name\":\"colour\","
                "\"kind\":\"categorical\"");
  assert_member(result, "graph_b", "decimal comma");
  assert_member(result, "seconds", "\"assignment\":");
}

static void
test_other_inputs(void)
{
  g_autoptr(JsonObject) pinned = run_json("match a.csv b.tsv --json --pins pins.csv");
  g_autoptr(JsonObject) edges = run_json("match a.csv b.tsv --json --on edges");
  g_autoptr(JsonObject) named =
      run_json("match a.csv b.tsv --json --vertex-table vertices.csv --vertex-attr größe::1");
  g_autoptr(JsonObject) one_sided = run_json("match a.csv arcs.dot --json --directed-a");

  assert_member(pinned, "pairs", "{\"a\":\"1\",\"b\":\"x6\"");
  assert_member(pinned, "unmatched_a", "[\"7\"]");
  assert_member(edges, "pairs", "{\"a\":\"1--2\",\"b\":\"x2--x1\"");
  assert_member(named, "pairs", "\"a_name\":\"One\",\"b_name\":\"Eins\"");
  assert_member(one_sided, "directed", "true");
}

static void
test_files_written(void)
{
  g_auto(Run) run = run_cli("match a.csv b.tsv -o pairs.csv --scores scores.csv");
  g_autoptr(JsonObject) guided = run_json("match a.csv b.tsv --json --no-structure --no-attrs "
                                          "--vertex-matrix scores.csv --truth pairs.csv");

  g_assert_cmpstr(run.out, ==, "");
  g_assert_cmpfloat(json_object_get_double_member(guided, "accuracy"), ==, 1);
}

static void
test_figure(void)
{
  g_auto(Run) run = run_cli("match a.csv b.tsv --truth truth.csv --figure pair.svg --figure-view "
                            "overlay --figure-color confidence");
  g_autofree char *path = g_build_filename(scratch_folder(), "pair.svg", NULL);
  g_autofree char *figure = NULL;

  g_assert_cmpint(run.status, ==, 0);
  g_assert_true(g_file_get_contents(path, &figure, NULL, NULL));
  assert_contains(figure, "</svg>");
}

static void
test_info_and_devices(void)
{
  g_auto(Run) text = run_cli("info b.tsv");
  g_autoptr(JsonObject) info =
      run_json("info --list --directed --source-column to --target-column 1 b.tsv");
  g_autoptr(JsonObject) devices = run_json("devices --json");

  assert_contains(text.out, "Edge attributes: weight (numbers), colour (text)\n");
  g_assert_cmpint(json_object_get_int_member(info, "vertices"), ==, 7);
  g_assert_cmpint(json_object_get_int_member(info, "edges"), ==, 6);
  assert_member(info, "edge_attributes", "[\"weight\",\"colour\"]");
  assert_member(info, "edge_list",
                "{\"source\":\"x1\",\"target\":\"x2\",\"attributes\":{\"weight\":1.5,");
  assert_member(devices, "devices", "[{\"id\":\"cpu\"");
}

static void
test_refusals(void)
{
  static const struct {
    const char *arguments;
    int status;
    const char *cause;
  } refusals[] = {
      {"", 2, "Usage"},
      {"marry a.csv b.tsv", 2, "marry"},
      {"match a.csv", 2, "2 files"},
      {"match a.csv b.tsv --fast", 2, "--fast"},
      {"match a.csv b.tsv --method best", 2, "refined|gasm"},
      {"match a.csv b.tsv --device opencl:x", 2, "opencl:x"},
      {"match a.csv b.tsv --iterations 0", 2, "--iterations"},
      {"match a.csv b.tsv --noise 0,5", 2, "--noise"},
      {"match a.csv b.tsv --edge-attr weight:heavy", 2, "KIND"},
      {"match a.csv b.tsv --edge-attr weight:measurable:-1", 2, "RHO"},
      {"match a.csv b.tsv --edge-attr weight --no-attrs", 2, "contradict"},
      {"match a.csv b.tsv --directed --undirected", 2, "contradict"},
      {"match a.csv b.tsv --output ./a.csv", 2, "would replace"},
      {"match a.csv b.tsv --figure-view overlay", 2, "needs --figure"},
      {"match a.csv b.tsv --figure pair.jpg", 1, ".png"},
      {"match a.csv b.tsv --figure pair.png --figure-color age", 1, "age"},
      {"info a.csv --encoding klingon", 2, "klingon"},
      {"match a.csv -- -missing.csv", 1, "-missing.csv"},
      {"match a.csv arcs.dot", 1, "--undirected"},
      {"match a.csv b.tsv --vertex-attr size", 1, "size"},
      {"match b.tsv a.csv --truth truth.csv", 1, "swapped"},
      {"match a.csv b.tsv --scores nowhere/scores.npy", 1, "nowhere/scores.npy"},
  };

  for (guint i = 0; i < G_N_ELEMENTS(refusals); i++) {
    g_auto(Run) run = run_cli(refusals[i].arguments);

    assert_contains(run.err, refusals[i].cause);
    g_assert_cmpint(run.status, ==, refusals[i].status);
    g_assert_cmpstr(run.out, ==, "");
  }
}

static void
assert_ends(const char *arguments, int status, const char *part)
{
  g_auto(Run) run = run_cli(arguments);

  assert_contains(run.err, part);
  g_assert_cmpint(run.status, ==, status);
}

static void
remove_generated(void)
{
  static const char *const names[] = {"m/a.graphml", "m/b.graphml", "m/truth.csv", "m"};

  for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *path = scratch_path(names[i]);

    g_assert_cmpint(remove(path), ==, 0);
  }
}

static void
test_generate(void)
{
  g_free(scratch_write("odd.dot", "digraph { \"<a&b>\" [label=One]; \"<a&b>\" -> c [weight=2.5] }",
                       -1));
  assert_ends("generate Binary_Tree --depth 3 --remove-vertices 0.2 --vertex-values -o m", 0,
              "b.graphml: vertices 12");

  g_autoptr(JsonObject) result =
      run_json("match m/a.graphml m/b.graphml --truth m/truth.csv --vertex-attr value::0 --json");
  assert_ends("generate grid -o m", 1, "a.graphml exists already");
  assert_ends("generate m/a.graphml -o m --force", 2, "would replace");
  assert_ends("generate odd.dot -o m --force", 0, "edges 1");

  g_autoptr(JsonObject) copy = run_json("info m/a.graphml --list");
  assert_member(copy, "vertex_list", "{\"id\":\"<a&b>\",\"name\":\"One\"");
  assert_member(copy, "edge_list", "\"target\":\"c\",\"attributes\":{\"weight\":2.5}");
  assert_member(copy, "directed", "true");
  g_assert_cmpfloat(json_object_get_double_member(result, "accuracy"), ==, 1);

  assert_ends("generate lattice", 2, "neither a family nor a file");
  assert_ends("generate grid --depth 3", 2, "does not apply");
  assert_ends("generate grid --value-noise 1", 2, "needs --vertex-values");
  assert_ends("generate grid --width 100000 --height 100000", 1, "the limits are");
  remove_generated();
}

/* A sweep's row holds the mean of what generate and match give, seed by seed, and its error. */
static void
test_sweep(void)
{
  g_auto(Run) run =
      run_cli("sweep erdos-renyi --to 0.1 --steps 2 --trials 2 --seed 7 --method gasm "
              "--figure sweep.svg");
  double accuracy[2];

  for (guint trial = 0; trial < G_N_ELEMENTS(accuracy); trial++) {
    g_autofree char *make = g_strdup_printf(
        "generate erdos-renyi --remove-edges 0.1 -o m --force --seed %u", 7 + trial);
    g_autofree char *match = g_strdup_printf(
        "match m/a.graphml m/b.graphml --truth m/truth.csv --method gasm --json --seed %u",
        7 + trial);

    assert_ends(make, 0, "true pairs 60");

    g_autoptr(JsonObject) result = run_json(match);
    accuracy[trial] = json_object_get_double_member(result, "accuracy");
  }

  assert_contains(run.out, "\n0.1,gasm,2,");
  char *cell = strstr(run.out, "\n0.1,gasm,2,") + strlen("\n0.1,gasm,2,");
  double mean = g_ascii_strtod(cell, &cell);
  g_assert_cmpfloat_with_epsilon(mean, (accuracy[0] + accuracy[1]) / 2, 1e-9);
  g_assert_cmpfloat_with_epsilon(g_ascii_strtod(cell + 1, NULL), ABS(accuracy[0] - mean), 1e-9);
  g_assert_null(strstr(run.out, "refined"));

  g_autofree char *path = scratch_path("sweep.svg");
  g_autofree char *figure = slurp(path);
  assert_contains(figure, "<svg");
  assert_ends("sweep grid --vary depth", 1, "has no effect");
  assert_ends("sweep grid --steps 1000", 1, "1 to 200 steps");
  assert_ends("sweep grid --figure sweep.jpg", 1, ".png");
  assert_ends("sweep a.csv -o a.csv", 2, "would replace");
  remove_generated();
}

int
main(int argc, char **argv)
{
  reading_init(&argc, &argv);
  g_test_add_func("/cli/csv-and-summary", test_csv_and_summary);
  g_test_add_func("/cli/save", test_save);
  g_test_add_func("/cli/json", test_json);
  g_test_add_func("/cli/other-inputs", test_other_inputs);
  g_test_add_func("/cli/files-written", test_files_written);
  g_test_add_func("/cli/figure", test_figure);
  g_test_add_func("/cli/info-and-devices", test_info_and_devices);
  g_test_add_func("/cli/generate", test_generate);
  g_test_add_func("/cli/sweep", test_sweep);
  g_test_add_func("/cli/refusals", test_refusals);
  return g_test_run();
}
