#include "counterpart-private.h"

ASSERT_SAME(COUNTERPART_DIRECTION_DIRECTED, CP_DIRECTION_DIRECTED);
ASSERT_SAME(COUNTERPART_DIRECTION_UNDIRECTED, CP_DIRECTION_UNDIRECTED);
ASSERT_SAME(COUNTERPART_LAYOUT_EDGE_LIST, CP_TABLE_EDGE_LIST);
ASSERT_SAME(COUNTERPART_LAYOUT_MATRIX, CP_TABLE_MATRIX);
ASSERT_SAME(COUNTERPART_LAYOUT_ADJACENCY_LIST, CP_TABLE_ADJACENCY_LIST);
ASSERT_SAME(COUNTERPART_HEADER_PRESENT, CP_HEADER_PRESENT);
ASSERT_SAME(COUNTERPART_HEADER_ABSENT, CP_HEADER_ABSENT);

CounterpartGraph *
counterpart_graph_read(const char *path, const CounterpartReader *reader, GCancellable *cancellable,
                       GError **error)
{
  g_return_val_if_fail(path, NULL);

  g_autoptr(CounterpartGraph) graph = g_new0(CounterpartGraph, 1);
  graph->inner =
      cp_read_graph(path, reader ? &reader->options : NULL, &graph->import, cancellable, error);
  return graph->inner ? g_steal_pointer(&graph) : NULL;
}

CounterpartReader *
counterpart_reader_new(void)
{
  CounterpartReader *reader = g_new0(CounterpartReader, 1);

  reader->strings = g_string_chunk_new(256);
  return reader;
}

void
counterpart_reader_free(CounterpartReader *reader)
{
  if (reader)
    g_string_chunk_free(reader->strings);
  g_free(reader);
}

static const char *
keep(CounterpartReader *reader, const char *text)
{
  return text ? g_string_chunk_insert_const(reader->strings, text) : NULL;
}

void
counterpart_reader_set_direction(CounterpartReader *reader, CounterpartDirection direction)
{
  g_return_if_fail(direction <= COUNTERPART_DIRECTION_UNDIRECTED);
  reader->options.direction = (CpDirection)direction;
}

void
counterpart_reader_set_format(CounterpartReader *reader, const char *format)
{
  reader->options.format = keep(reader, format);
}

void
counterpart_reader_set_encoding(CounterpartReader *reader, const char *encoding)
{
  reader->options.encoding = keep(reader, encoding);
}

void
counterpart_reader_set_record(CounterpartReader *reader, guint record)
{
  reader->options.record = record;
}

void
counterpart_reader_set_table(CounterpartReader *reader, CounterpartLayout layout,
                             CounterpartHeader header, char separator, char decimal_mark)
{
  g_return_if_fail(layout <= COUNTERPART_LAYOUT_ADJACENCY_LIST);
  g_return_if_fail(header <= COUNTERPART_HEADER_ABSENT);
  g_return_if_fail(!decimal_mark || decimal_mark == '.' || decimal_mark == ',');
  reader->options.layout = (CpTableLayout)layout;
  reader->options.header = (CpHeader)header;
  reader->options.separator = separator;
  reader->options.decimal_mark = decimal_mark;
}

void
counterpart_reader_set_columns(CounterpartReader *reader, const char *source, const char *target,
                               const char *weight)
{
  reader->options.source_column = keep(reader, source);
  reader->options.target_column = keep(reader, target);
  reader->options.weight_column = keep(reader, weight);
}

void
counterpart_reader_set_vertex_table(CounterpartReader *reader, const char *path,
                                    const char *id_column)
{
  reader->options.vertex_table = keep(reader, path);
  reader->options.id_column = keep(reader, id_column);
}
