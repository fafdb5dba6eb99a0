#include "cp-document.h"
#include "cp-export.h"
#include "cp-solver.h"
#include "reading.h"

#include <stdio.h>
#include <zlib.h>

#define HEADER_BYTES 32

static CpDocument *
load_sample(void)
{
  g_autofree char *path = sample_path("version-1.counterpart");
  g_autoptr(GError) error = NULL;
  CpDocument *document = cp_document_load(path, &error);

  g_assert_no_error(error);
  g_assert_true(cp_is_document(path));
  return document;
}

static GBytes *
save(const CpDocument *document)
{
  g_autofree char *path = scratch_path("saved");
  char *content;
  gsize size;

  g_assert_true(cp_document_save(document, TRUE, path, NULL));
  g_assert_true(cp_is_document(path));
  g_assert_true(g_file_get_contents(path, &content, &size, NULL));
  return g_bytes_new_take(content, size);
}

static CpDocument *
load(gconstpointer content, gsize size, GError **error)
{
  g_autofree char *path = scratch_path("loaded.counterpart");

  remove(path); /* or every write would wait for the disk */
  g_assert_true(g_file_set_contents_full(path, content, (gssize)size, 0, 0600, NULL));
  return cp_document_load(path, error);
}

static void
test_version_1(void)
{
  g_autoptr(CpDocument) document = load_sample();
  g_autoptr(CpSolver) solver = cp_solver_new();
  CpVerdict pin = g_array_index(document->options->verdicts, CpVerdict, 0);

  g_assert_cmpstr(document->graphs[0]->name, ==, "meadow.graphml");
  g_assert_true(document->graphs[1]->directed);
  g_assert_cmpuint(document->options->seed, ==, 7);
  g_assert_cmpuint(document->options->verdicts->len, ==, 3);
  g_assert_cmpstr(document->notes[0]->pdata[pin.a], ==, "seen twice");
  g_assert_nonnull(document->positions[1]);
  g_assert_cmpuint(document->truth->len, ==, 2);
  g_assert_cmpuint(document->result->scores->rows, ==, document->graphs[0]->n_vertices);

  g_autoptr(CpResult) again =
      cp_solver_rematch(solver, document->result, document->options, NULL, NULL, NULL);
  g_assert_cmpuint(again->final.vertices->of_a[pin.a], ==, pin.b);
}

static char *
describe_document(const CpDocument *document)
{
  g_autofree char *a = describe_graph(document->graphs[0]);
  g_autofree char *b = describe_graph(document->graphs[1]);
  GString *text = g_string_append(g_string_new(a), b);

  cp_result_add_json(document->result, NULL, text);
  return g_string_free(text, FALSE);
}

static void
test_round_trip(void)
{
  static const char *const names[] = {"town.graphml", "town.gexf", "town.net", "acetate.sdf"};
  g_autoptr(CpSolver) solver = cp_solver_new();

  for (guint i = 0; i <= G_N_ELEMENTS(names); i++) {
    g_autoptr(CpGraph) graph =
        i < G_N_ELEMENTS(names) ? read_sample(names[i]) : cp_graph_new("empty", 0, FALSE, NULL, 0);
    g_autoptr(CpOptions) options = cp_options_new();

    options->keep_scores = TRUE;
    options->method = i % 2;
    options->vertex_matrix =
        cp_matrix_new(graph->n_vertices, graph->n_vertices, i % 2 ? CP_FLOAT : CP_DOUBLE, NULL);
    for (guint u = 0; u < graph->n_vertices; u++)
      cp_matrix_set(options->vertex_matrix, u, u, 1.0 / (u + 3));

    g_autoptr(CpResult) result = cp_solver_match(solver, graph, graph, options, NULL, NULL, NULL);
    CpDocument document = {{graph, graph}, options, result};
    g_autoptr(GBytes) first = save(&document);
    g_autoptr(GError) error = NULL;
    g_autoptr(CpDocument) loaded =
        load(g_bytes_get_data(first, NULL), g_bytes_get_size(first), &error);
    g_assert_no_error(error);

    g_autoptr(GBytes) second = save(loaded);
    g_autofree char *expected = describe_document(&document);
    g_autofree char *found = describe_document(loaded);

    g_assert_cmpstr(found, ==, expected);
    g_assert_true(g_bytes_equal(first, second));
    for (guint u = 0; u < graph->n_vertices; u++)
      g_assert_cmpfloat(cp_matrix_get(loaded->options->vertex_matrix, u, u), ==,
                        cp_matrix_get(options->vertex_matrix, u, u));
  }
}

static void
assert_refused(gconstpointer content, gsize size, const char *cause)
{
  g_autoptr(GError) error = NULL;

  g_assert_null(load(content, size, &error));
  g_assert_error(error, CP_ERROR, CP_ERROR_FORMAT);
  assert_contains(error->message, "loaded.counterpart");
  assert_contains(error->message, cause);
}

/* With the checksum mended, a changed byte gives a refusal or a document that can be used. */
static void
test_damage(void)
{
  g_autoptr(CpDocument) sample = load_sample();
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  gsize size;
  g_autofree guint8 *content = g_bytes_unref_to_data(save(sample), &size);
  guint n_refused = 0;

  assert_refused("", 0, "not a Counterpart document");
  assert_refused("Counterpart document 2 ", 23, "newer");
  assert_refused(content, size - 1, "cut short");
  assert_refused(content, HEADER_BYTES, "cut short");
  for (guint i = 0; i < 400; i++) {
    g_autofree guint8 *changed = g_memdup2(content, size);

    changed[g_rand_int_range(random, HEADER_BYTES, (int)size)] ^= g_rand_int_range(random, 1, 256);
    assert_refused(changed, size, "altered");

    g_autofree char *sum =
        g_strdup_printf("%08lx", crc32_z(0, changed + HEADER_BYTES, size - HEADER_BYTES));
    for (guint k = 0; sum[k]; k++)
      changed[HEADER_BYTES - 9 + k] = sum[k];

    g_autoptr(GError) error = NULL;
    g_autoptr(CpDocument) document = load(changed, size, &error);
    if (!document)
      assert_contains(error->message, "its entry");
    else if (document->result)
      g_free(describe_document(document));
    n_refused += !document;
  }
  g_assert_cmpuint(n_refused, >, 0);
}

int
main(int argc, char **argv)
{
  reading_init(&argc, &argv);
  g_test_add_func("/document/version-1", test_version_1);
  g_test_add_func("/document/round-trip", test_round_trip);
  g_test_add_func("/document/damage", test_damage);
  return g_test_run();
}
