/* Files written by other tools. */
#include "reading.h"
#include "shared-data.h"

enum {
  COLUMN_FILE,
  COLUMN_VERTICES,
  COLUMN_EDGES,
  COLUMN_DIRECTED,
  COLUMN_MAY_REFUSE,
  COLUMN_REST
};

static void
check_row(const char *folder, char **cells)
{
  g_autofree char *path = g_build_filename(folder, cells[COLUMN_FILE], NULL);
  g_autoptr(CpImport) import = NULL;
  g_autoptr(CpGraph) graph = cp_read_graph(path, NULL, &import, NULL, NULL);

  if (!graph) {
    g_assert_cmpstr(*cells[COLUMN_MAY_REFUSE] ? "" : path, ==, "");
    return;
  }

  const char *direction = graph->directed            ? "true"
                          : import->direction_stated ? "false"
                                                     : "unstated";
  g_autofree char *found =
      g_strdup_printf("%s %u %u %s", path, graph->n_vertices, graph->n_edges, direction);
  g_autofree char *expected = g_strjoin(" ", path, cells[COLUMN_VERTICES], cells[COLUMN_EDGES],
                                        cells[COLUMN_DIRECTED], NULL);
  g_assert_cmpstr(found, ==, expected);

  const char *arcs = strstr(cells[COLUMN_REST], " if read as directed");
  if (arcs) {
    g_autoptr(CpGraph) directed =
        cp_read_graph(path, &(CpReadOptions){CP_DIRECTION_DIRECTED}, NULL, NULL, NULL);

    while (g_ascii_isdigit(arcs[-1]))
      arcs--;
    g_assert_cmpuint(directed->n_edges, ==, g_ascii_strtoull(arcs, NULL, 10));
  }
  if (strstr(cells[COLUMN_REST], "ids 007, 7, NA") && !g_str_has_suffix(path, "rigraph.net")) {
    g_autofree char *description = describe_graph(graph);

    for (const char *const *id = (const char *[]){"007", "NA", "Köln, Hbf", "東京", "A & B", NULL};
         *id; id++)
      assert_contains(description, *id);
  }
}

static void
test_counts(void)
{
  g_autofree char *folder = shared_data_path("formats");

  if (!folder)
    return;

  g_autofree char *path = g_build_filename(folder, "expected.csv", NULL);
  g_autofree char *content = slurp(path);
  g_auto(GStrv) lines = g_strsplit(g_strchomp(content), "\n", -1);

  g_assert_cmpuint(g_strv_length(lines), >, 1);
  for (guint i = 1; lines[i]; i++) {
    g_auto(GStrv) cells = g_strsplit(lines[i], ",", COLUMN_REST + 1);

    check_row(folder, cells);
  }
}

static void
test_values(void)
{
  static const char *const parts[][2] = {
      {"gephi_cdata.graphml", "n0{label=foo} n1{label=bar} | n0>n1{label=foobar}"},
      {"gephi_data.gexf", "valid=true"},
      {"gephi_dynamicweight.gexf", "0>1{weight=2}"},
      {"gephi_emojis.gml", "✅"},
      {"graphviz_Latin1.gv", "áâãä"},
      {"igraph_weighted.gml", "{weight=-377.9}"},
      {"made_booleans.graphml", "n0{gaba=false} n1{gaba=false} n2{gaba=true} n3{gaba=true}"},
      {"made_comma_double.graphml", "{weight=2.5}"},
      {"made_excel_cp1252_semicolon.csv", "Köln, Hbf-Zürich{weight=1.25}"},
      {"made_excel_matrix_blanks.csv", "a-b{weight=0.5} b-c{weight=2}"},
      {"made_hash_in_name.edges", "KC#1-MBON"},
      {"made_key_default.graphml", "p{element=C}"},
      {"made_longids_as_id.gml", "123456789012345678-123456789012345679"},
      {"made_nan_weight.edges", "p-q{weight=1} q-r"},
      {"made_nx_default.edgelist", "0-1{weight=4}"},
      {"made_nx_int_and_float_weight.graphml", "a-b{weight=1} b-c{weight=2.5} c-d{weight=3}"},
      {"made_nx_longids.graphml", "{uid='123456789012345679'}"},
      {"made_nx_longids.json", "123456789012345679{uid='123456789012345679'}"},
      {"made_one_accent.csv", "café"},
      {"made_one_greek_letter.csv", "TNFα-IL6"},
      {"made_padded_header.csv", "ant bee | ant-bee"},
      {"made_repeated_edge.gml", "p>q{weight=7}"},
  };
  g_autofree char *folder = shared_data_path("formats");

  for (guint i = 0; folder && i < G_N_ELEMENTS(parts); i++) {
    g_autofree char *path = g_build_filename(folder, parts[i][0], NULL);
    g_autoptr(CpGraph) graph = cp_read_graph(path, NULL, NULL, NULL, NULL);
    g_autofree char *description = describe_graph(graph);

    assert_contains(description, parts[i][1]);
  }
}

int
main(int argc, char **argv)
{
  reading_init(&argc, &argv);
  g_test_add_func("/corpus/counts", test_counts);
  g_test_add_func("/corpus/values", test_values);
  return g_test_run();
}
