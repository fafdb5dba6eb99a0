/* A libFuzzer target for the reader named by FUZZED_READER. Whatever it accepts must be sound. */
#include "cp-formats.h"
#include "cp-matching.h"

#include <math.h>

int LLVMFuzzerTestOneInput(const guint8 *bytes, size_t length);

static const char *const town[] = {"007", "Köln", "NA", "A & B"};

static void
check_attributes(const GPtrArray *attributes, guint length)
{
  for (guint i = 0; i < attributes->len; i++) {
    const CpAttribute *attribute = attributes->pdata[i];

    g_assert_true(attribute->length == length && g_utf8_validate(attribute->name, -1, NULL));
    for (guint j = 0; j < length; j++)
      g_assert_true(attribute->numbers
                        ? !isinf(attribute->numbers[j])
                        : !attribute->texts[j] || g_utf8_validate(attribute->texts[j], -1, NULL));
  }
}

static void
check_graph(const CpGraph *graph)
{
  g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);

  for (guint u = 0; u < graph->n_vertices; u++)
    g_assert_true(g_hash_table_add(ids, (char *)graph->ids[u]) &&
                  g_utf8_validate(graph->ids[u], -1, NULL) &&
                  g_utf8_validate(graph->labels[u], -1, NULL));
  for (guint e = 0; e < graph->n_edges; e++)
    g_assert_true(cp_graph_find_edge(graph, graph->edges[e].source, graph->edges[e].target) == e);
  check_attributes(graph->vertex_attributes, graph->n_vertices);
  check_attributes(graph->edge_attributes, graph->n_edges);
}

static void
read_graph(CpSource *source)
{
  g_autoptr(CpGraph) graph = NULL;

  /* The length picks the options, so that every sample is a seed as it stands. */
  source->options.format = FUZZED_READER;
  source->options.direction = source->length % 3;
  source->options.record = source->length % 5 == 0 ? 2 : 0;
  source->options.layout = source->length % 7 < 4 ? source->length % 7 : CP_TABLE_AUTO;
  source->options.header = source->length % 11 < 3 ? source->length % 11 : CP_HEADER_AUTO;
  graph = cp_read_source(source, NULL);
  g_assert_true(graph || source->error);
  if (graph)
    check_graph(graph);
}

static void
read_vertex_table(CpSource *source)
{
  g_autoptr(CpBuilder) builder = cp_builder_new(source);
  gboolean stated;

  for (guint u = 0; u < G_N_ELEMENTS(town); u++)
    cp_builder_edge_by_ids(builder, town[0], town[u]);
  cp_read_vertex_table(builder, source);

  g_autoptr(CpGraph) graph = cp_builder_finish(builder, &stated);
  if (graph)
    check_graph(graph);
}

static void
read_pair_table(CpSource *source)
{
  g_autoptr(CpGraph) graph =
      cp_graph_new("town", G_N_ELEMENTS(town), FALSE, (CpEdge[]){{0, 1}, {2, 3}}, 2);

  for (guint u = 0; u < G_N_ELEMENTS(town); u++)
    cp_graph_name_vertex(graph, u, town[u], NULL);
  if (g_str_equal(FUZZED_READER, "verdicts")) {
    g_autoptr(GArray) verdicts = cp_read_verdict_source(source, graph, graph);

    for (guint i = 0; verdicts && i < verdicts->len; i++) {
      CpVerdict verdict = g_array_index(verdicts, CpVerdict, i);

      g_assert_cmpint((verdict.a < graph->n_vertices) + (verdict.b < graph->n_vertices), ==,
                      verdict.kind == CP_VERDICT_NO_PARTNER ? 1 : 2);
    }
    return;
  }

  g_autoptr(CpMatrix) matrix =
      cp_read_similarity_source(source, graph, graph, source->length % 7 == 0);
  for (gsize i = 0; matrix && i < matrix->rows * matrix->columns; i++)
    g_assert_false(cp_matrix_get(matrix, i / matrix->columns, i % matrix->columns) < 0);
}

int
LLVMFuzzerTestOneInput(const guint8 *bytes, size_t length)
{
  /* Any bytes are text in Latin-1, so that few inputs end at the decoder. */
  g_autoptr(CpSource) source =
      cp_source_new("input", &(CpReadOptions){.encoding = "ISO-8859-1"}, NULL);

  g_log_set_always_fatal(G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
  source->text = memcpy(g_malloc0(length + 1), bytes, length);
  source->length = length;
  if (g_str_equal(FUZZED_READER, "vertex-table"))
    read_vertex_table(source);
  else if (g_str_equal(FUZZED_READER, "verdicts") || g_str_equal(FUZZED_READER, "similarities"))
    read_pair_table(source);
  else
    read_graph(source);
  return 0;
}
