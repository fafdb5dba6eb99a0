/* What holds for every format: encodings, line ends, compression, damage and limits. */
#include "cp-random.h"
#include "reading.h"

#include <unistd.h>
#include <zlib.h>

/* One graph, whose edges are these. */
static const char *const samples[] = {
    "town.csv", "town-matrix.csv", "town.edgelist", "town.graphml", "town.gexf",
    "town.gml", "town.net",        "town.dot",      "town.json",    "town.cyjs",
    "town.mtx", "town.sif",        "town.g6",
};
static const CpEdge town_edges[] = {{0, 1}, {1, 2}, {2, 0}, {2, 3}};
static const double town_weights[] = {1.5, 1200, 0.25, 3};
static const char *const town_ids[] = {"007", "Köln", "NA", "A & B"};

static void
assert_town(const char *path, const char *sample)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(CpGraph) graph = cp_read_graph(path, NULL, NULL, NULL, &error);
  gboolean is_bare = g_str_has_suffix(sample, ".g6");

  g_assert_no_error(error);
  g_assert_cmpuint(graph->n_vertices, ==, 4);
  g_assert_cmpuint(graph->n_edges, ==, 4);
  g_assert_false(graph->directed);
  for (guint i = 0; i < 4; i++) {
    guint edge = cp_graph_find_edge(graph, town_edges[i].source, town_edges[i].target);

    g_assert_cmpuint(edge, !=, CP_NONE);
    if (!is_bare && !g_str_has_suffix(sample, ".mtx"))
      g_assert_cmpstr(graph->ids[i], ==, town_ids[i]);
    if (!is_bare && !g_str_has_suffix(sample, ".sif"))
      g_assert_cmpfloat(cp_attribute_find(graph->edge_attributes, "weight")->numbers[edge], ==,
                        town_weights[i]);
  }
}

static void
test_saved_again(void)
{
  static const char *const ways[][3] = {
      {"UTF-8", "", "\n"},
      {"UTF-8", "\ufeff", "\r\n"},
      {"UTF-8", "", "\r"},
      {"UTF-8", "", "\r\r\n"},
      {"UTF-8", "\n", " \n\n"},
      {"WINDOWS-1252", "", "\r\n"},
      {"UTF-16LE", "\ufeff", "\r\n"},
      {"UTF-16BE", "\ufeff", "\n"},
  };

  for (guint i = 0; i < G_N_ELEMENTS(samples); i++)
    for (guint w = 0; w < G_N_ELEMENTS(ways); w++) {
      g_autofree char *original = sample_path(samples[i]);
      g_autofree char *content = slurp(original);
      g_autoptr(GString) text = g_string_new(content);
      gsize length;

      g_string_replace(text, "\n", ways[w][2], 0);
      g_string_prepend(text, ways[w][1]);
      g_autofree char *bytes = g_convert(text->str, -1, ways[w][0], "UTF-8", NULL, &length, NULL);
      g_autofree char *path = scratch_write(samples[i], bytes, (gssize)length);
      assert_town(path, samples[i]);
    }
}

static char *
write_gzip(const char *name, const char *content, gsize length, guint repeats)
{
  char *path = scratch_path(name);
  gzFile file = gzopen(path, "wb1");

  for (guint i = 0; i < repeats; i++)
    gzwrite(file, content, length);
  gzclose(file);
  return path;
}

static void
assert_refused(const char *path, CpError code, const char *cause)
{
  g_autoptr(GError) error = NULL;

  g_assert_null(cp_read_graph(path, NULL, NULL, NULL, &error));
  g_assert_error(error, CP_ERROR, (int)code);
  assert_contains(error->message, cause);
}

static void
test_gzip(void)
{
  for (guint i = 0; i < G_N_ELEMENTS(samples); i++) {
    g_autofree char *original = sample_path(samples[i]);
    g_autofree char *content = slurp(original);
    g_autofree char *name = g_strconcat(samples[i], ".GZ", NULL);
    g_autofree char *path = write_gzip(name, content, strlen(content), 1);

    assert_town(path, samples[i]);
    g_assert_no_errno(truncate(path, 30));
    assert_refused(path, CP_ERROR_FORMAT, "cut off");
  }
}

static void
test_names_and_positions(void)
{
  static const char *const drawn[] = {"town.graphml", "town.gexf", "town.dot", "town.json",
                                      "town.cyjs",    "town.gml",  "town.net"};

  for (guint i = 0; i < G_N_ELEMENTS(drawn); i++) {
    g_autoptr(CpGraph) graph = read_sample(drawn[i]);

    g_assert_cmpstr(graph->labels[0], ==, i < 5 ? "Bond" : "007");
    g_assert_cmpfloat(cp_attribute_find(graph->vertex_attributes, "size")->numbers[1], ==, 4);
    g_assert_cmpmem(graph->positions, sizeof(CpPoint), (&(CpPoint){1, 1}), sizeof(CpPoint));
    g_assert_cmpfloat(graph->positions[3].y, ==, 5);
  }
}

static void
test_damaged(void)
{
  CpRandom random = {1};

  for (guint i = 0; i < 60 * G_N_ELEMENTS(samples); i++) {
    const char *sample = samples[i % G_N_ELEMENTS(samples)];
    g_autofree char *original = sample_path(sample);
    g_autofree char *content = slurp(original);
    guint length = strlen(content);
    g_autoptr(GError) error = NULL;

    content[cp_random_below(&random, length)] = content[cp_random_below(&random, length)];
    g_autofree char *path =
        scratch_write(sample, content, i % 2 ? length : cp_random_below(&random, length));
    g_autoptr(CpGraph) graph = cp_read_graph(path, NULL, NULL, NULL, &error);

    g_assert_true(graph ? !error && graph->n_vertices > 0
                        : g_str_has_prefix(error->message, sample));
  }
}

static void
test_not_graphs(void)
{
  g_autofree char *missing = scratch_path("missing.csv");
  g_autofree char *workbook = scratch_write("a.xlsx", "PK\3\4xl/workbook.xml", -1);
  g_autofree char *euros = scratch_write("a.csv", "source,target\n5\x80,b\n", -1);
  g_autoptr(CpGraph) graph =
      cp_read_graph(euros, &(CpReadOptions){.encoding = "windows-1252"}, NULL, NULL, NULL);

  assert_refused(missing, CP_ERROR_FILE, "missing.csv");
  assert_refused(scratch_folder(), CP_ERROR_FILE, "directory");
  assert_refused(workbook, CP_ERROR_FORMAT, "Save As");
  assert_refused(euros, CP_ERROR_AMBIGUOUS, "--encoding");
  g_assert_cmpstr(graph->ids[0], ==, "5€");
}

static void
test_entities(void)
{
  g_autofree char *outside = scratch_write("outside.txt", "private", -1);
  g_autofree char *document =
      g_strdup_printf("<!DOCTYPE graphml [<!ENTITY e SYSTEM '%s'>]><graphml><graph><node "
                      "id='a'><desc>&e;</desc></node></graph></graphml>",
                      outside);
  g_autofree char *path = scratch_write("a.graphml", document, -1);
  g_autoptr(GString) swelling = g_string_new("<!DOCTYPE graphml [<!ENTITY e0 'some text'>");

  assert_refused(path, CP_ERROR_FORMAT, "outside entity");
  for (guint i = 0; i < 40; i++)
    g_string_append_printf(swelling, "<!ENTITY e%u '&e%u;&e%u;'>", i + 1, i, i);
  g_free(
      scratch_write("a.graphml", g_string_append(swelling, "]><graphml>&e40;</graphml>")->str, -1));
  assert_refused(path, CP_ERROR_LIMIT, "entities");
}

static void
test_limits(void)
{
  static const char *const nests[][3] = {
      {"a.graphml", "<graphml>", "<graph>"},
      {"a.gml", "graph [", " a ["},
      {"a.gml", "", " a ["},
      {"a.json", "", "["},
      {"a.dot", "graph ", "{"},
  };
  g_autofree char *blanks = g_strnfill(1 << 20, ' ');
  g_autofree char *packed = write_gzip("a.csv.gz", blanks, 1 << 20, 260);
  g_autofree char *sparse = scratch_write("a.csv", "", 0);

  for (guint i = 0; i < G_N_ELEMENTS(nests); i++) {
    g_autoptr(GString) text = g_string_new(nests[i][1]);

    for (guint depth = 0; depth < 100000; depth++)
      g_string_append(text, nests[i][2]);
    g_autofree char *path = scratch_write(nests[i][0], text->str, -1);
    assert_refused(path, CP_ERROR_LIMIT, "nested");
  }
  assert_refused(packed, CP_ERROR_LIMIT, "unpacks");
  g_assert_no_errno(truncate(sparse, (off_t)3 << 30));
  assert_refused(sparse, CP_ERROR_LIMIT, "larger than the limit");
}

static void
test_cancelled(void)
{
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autofree char *path = sample_path("town.csv");
  g_autoptr(GError) error = NULL;

  g_cancellable_cancel(cancellable);
  g_assert_null(cp_read_graph(path, NULL, NULL, cancellable, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main(int argc, char **argv)
{
  reading_init(&argc, &argv);
  g_test_add_func("/files/saved-again", test_saved_again);
  g_test_add_func("/files/gzip", test_gzip);
  g_test_add_func("/files/names-and-positions", test_names_and_positions);
  g_test_add_func("/files/damaged", test_damaged);
  g_test_add_func("/files/not-graphs", test_not_graphs);
  g_test_add_func("/files/entities", test_entities);
  g_test_add_func("/files/limits", test_limits);
  g_test_add_func("/files/cancelled", test_cancelled);
  return g_test_run();
}
