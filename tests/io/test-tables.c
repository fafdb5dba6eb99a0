#include "cp-number.h"
#include "cp-table-preview.h"
#include "families.h"
#include "reading.h"

#define PATH "a b c | a-b{weight=1.5} b-c{weight=2}"

static void
test_punctuation(void)
{
  static const Example examples[] = {
      {"a.csv", "a,b,1.5\nb,c,2", PATH},
      {"a.csv", "a;b;1,5;\nb;c;2;\n;;;\n", PATH, "decimal comma"},
      {"a.csv", "sep=|\na|b|1.5\nb|c|2\n", PATH},
      {"a.csv", " \"a\" ,\tb\u00a0, \"1,5\"\nb, c, 2\n", PATH},
      {"a.txt", "% comment\na  b 1,5 # another\n\n  b c 2\n", PATH, "1 comment line"},
      {"a.txt", "a b {'weight': 1.5}\nb c {'weight': np.float64(2.0), 'x': None}\n", PATH},
      {"a.md", "```\n| from | to | weight |\n|---|---|--:|\n| a | b | 1.5 |\n| b | c | 2 |\n```\n",
       PATH},
      {"a.txt", "(0, 0) (0, 1) {}\n", "(0, 0) (0, 1) | (0, 0)-(0, 1)"},
      {"a.tsv", "left eye\toptic lobe, left\n",
       "left eye optic lobe, left | left eye-optic lobe, left"},
      {"a.csv", "#a,#b\n#b,c\n", "#a #b c | #a-#b #b-c"},
      {"a.csv", "from,to\n\"a\n\"\"b\",=\"007\"\n", "a\n\"b 007 | a\n\"b-007"},
      {"a.txt", "a:b\n", "a b | a-b", NULL, {.separator = ':'}},
      {"a.csv", "from,to\na,\"b\nb,c\n", "!line 2: A quotation mark"},
      {"a.csv", "from,to,weight\na,b,1,5\nb,c,2\n", "!line 2: This row has 4 cells"},
      {"a.txt", "Ann Lee club {}\n", "!blanks"},
  };

  check_examples(examples, G_N_ELEMENTS(examples));
}

static void
test_headers(void)
{
  static const Example examples[] = {
      {"a.csv", "WEIGHT,Target Node,source_id\n1.5,b,a\n2,c,b\n", PATH},
      {"a.csv", ",from,to,weight\n0,a,b,1.5\n1,b,c,2\n", PATH},
      {"a.txt", "\"x\" \"y\" \"weight\"\n\"1\" \"a\" \"b\" 1.5\n\"2\" \"b\" \"c\" 2\n", PATH},
      {"a.csv", "My roads\nSaved:;today\n\n;Von;Nach;Gewicht\n;a;b;1,5\n;b;c;2\n;Summe;;3,5\n",
       PATH, "2 rows above"},
      {"a.csv", "from,to,weight\na,b,1.5\nfrom,to,weight\nb,c,2\nTotal,,3.5\n\nFrom our survey\n",
       PATH, "3 rows that are no edges"},
      {"a.txt", "# source target weight\na b 1.5\nb c 2\n", PATH},
      {"a.tsv", "#node1\tnode2\tweight\na\tb\t1.5\nb\tc\t2\n", PATH},
      {"a.csv",
       "x,y,km\na,b,1.5\nb,c,2\n",
       PATH,
       "“km” was read as the weight",
       {.weight_column = "KM"}},
      {"a.csv", "1.5,b,a\n2,c,b\n", PATH, NULL, {.source_column = "3", .target_column = "2"}},
      {"a.csv", "Source,Target,Type\na,b,Directed\nb,c,Undirected\n", "a b c | a>b b>c c>b"},
      {"a.csv", "t,i,j\n20,1,2\n", "1 2 | 1-2{t=20}"},
      {"a.csv", ",0,1\n0,0,1\n1,0,2\n2,1,2\n", "0 1 2 | 0-1 0-2 1-2"},
      {"a.csv", "0,1\na,b\n", "a b | a-b"},
      {"a.csv", "0,1\n5,6\n6,7\n", "0 1 5 6 7 | 0-1 5-6 6-7", "header that pandas writes"},
      {"a.csv", "0,1,2\n5,6,1.0\n6,7,0.5\n7,8,2.5\n8,5,3.0\n",
       "5 6 7 8 | 5-6{weight=1} 6-7{weight=0.5} 7-8{weight=2.5} 8-5{weight=3}"},
      {"a.txt", "4 5\n0 1\n0 2\n0 3\n1 2\n1 3\n", "0 1 2 3 | 0-1 0-2 0-3 1-2 1-3", "counts the"},
      {"a.txt", "4 3\n1 2\n2 3\n2 4\n", "!may count"},
      {"a.txt",
       "4 3\n1 2\n2 3\n2 4\n",
       "1 2 3 4 | 1-2 2-3 2-4",
       NULL,
       {.header = CP_HEADER_PRESENT}},
      {"a.csv", "gene1,gene2\na,b\n", "a b | a-b"},
      {"a.csv", "n1,n2\nn3,n4\n", "n1 n2 n3 n4 | n1-n2 n3-n4"},
      {"a.csv", "from,to\nid,id\n1,2\n2,3\n3,1\n", "1 2 3 | 1-2 2-3 3-1", "second header"},
      {"a.txt", "a likes b\nb likes a\n", "a b | a-b{column 2=likes}"},
      {"a.csv", "who,whom\na,b\nb,c\nc,d\nd,a\n", "!--no-header"},
      {"a.csv", "who,whom\na,b\n", "a b | a-b", NULL, {.header = CP_HEADER_PRESENT}},
      {"a.csv", "from,to\n", "from to | from-to", NULL, {.header = CP_HEADER_ABSENT}},
      {"a.csv", "from,to\n", "!no rows"},
      {"a.csv", "Id,Label\n1,a\n2,b\n", "!--vertex-table"},
      {"a.csv", "from,to\na,b\n", "!Its columns are: from, to", NULL, {.source_column = "x"}},
      {"a.txt", "a\nb\n", "!no two columns"},
  };

  check_examples(examples, G_N_ELEMENTS(examples));
}

static void
test_values(void)
{
  static const Example examples[] = {
      {"a.csv", "from,to\n007,7\nNA,123456789012345678\n",
       "007 7 NA 123456789012345678 | 007-7 NA-123456789012345678"},
      {"a.csv", "from,to\n1,2.0\n3,\n2,1.0e+00\n", "1 2 3 | 1-2", "1 row names one vertex"},
      {"a.csv", "from,to\n1.0,1.1\n1.5,1.10\n", "1.0 1.1 1.5 1.10 | 1.0-1.1 1.5-1.10"},
      {"a.csv", "from,to\ne\u0301,a\n\u00e9,b\n", "e\u0301 a b | e\u0301-a e\u0301-b"},
      {"a.txt", "% bip unweighted\n1 1\n", "r1 c1 | r1-c1"},
      {"a.csv", "from,to,zip,ok\na,b,007,TRUE\nb,c,12,False\n",
       "a b c | a-b{zip='007' ok=true} b-c{zip='12' ok=false}"},
      {"a.csv", "from;to;weight\na;b;1.234,5\nb;c;\u22122\nc;d;#N/A\nd;a;50 %\n",
       "a b c d | a-b{weight=1234.5} b-c{weight=-2} c-d d-a{weight=0.5}", "1 value such as NA"},
      {"a.tsv", "a\tb\t1,234\n", "!--decimal"},
      {"a.csv", "a;b;350\nb;c;1.200\n", "!line 2: It is unclear"},
      {"a.csv", "a,b,1.200\n", "a b | a-b{weight=1.2}"},
      {"a.tsv", "a\tb\t1,234\n", "a b | a-b{weight=1.234}", NULL, {.decimal_mark = ','}},
      {"a.tsv", "a\tb\t1,234\nb\tc\t0.5\n", "a b c | a-b{weight=1234} b-c{weight=0.5}"},
      {"a.tsv", "a\tb\t1,5\nb\tc\t0.5\n", "!mix decimal points"},
      {"a.csv", "from,to,weight\na,b,1\nb,c,2 kg\n", "!line 3: The weight “2 kg”"},
  };

  check_examples(examples, G_N_ELEMENTS(examples));
}

static void
test_layouts(void)
{
  static const Example examples[] = {
      {"a.csv", ",a,b,c\na,0,1.5,0\nb,1.50,0,2\nc,0,2,0\n", PATH},
      {"a.csv", "Roads\n\nid;a;b;c;Total\nc;;2;;2\na;;1,5;;1,5\nb;1,5;;2;3,5\n",
       "a b c | a-b{weight=1.5} b-c{weight=2}"},
      {"a.txt", "a b c\na 0 1.5 0\nb 0 0 2\nc 0 0 0\n", PATH, "not symmetric"},
      {"a.csv", "a,b,c\n0,1.5,0\n1.5,0,2\n0,2,0\n", PATH},
      {"a.csv", "a,0,1.5,0\nb,1.5,0,2\nc,0,2,0\n", PATH},
      {"a.csv", ",a,b\na,False,True\nb,False,False\n", "a b | a>b", NULL, {CP_DIRECTION_DIRECTED}},
      {"a.csv", ",V1,V2,V3\n1,0,1,0\n2,1,0,0\n3,0,0,0\n", "1 2 3 | 1-2", "rows’ order"},
      {"a.csv", ",x,y,z\na,1,0,1\nb,0,1,0\n", "x y z a b | a-x a-z b-y", "do not name the same"},
      {"a.txt", "0 1 0\n1 0 0\n0 0 0\n", "0 1 2 | 0-1"},
      {"a.txt", "0 1\n1 2\n", "0 1 2 | 0-1 1-2"},
      {"a.csv", "1,2,5\n2,3,1\n3,4,2\n", "!--layout"},
      {"a.csv",
       "1,2\n0,0\n",
       "0 1 | 0-0{weight=1} 0-1{weight=2}",
       NULL,
       {.layout = CP_TABLE_MATRIX}},
      {"a.csv", "0,1,0,0\n1,0,1,0\n0,1,0,1\n", "!--layout"},
      {"a.csv", "0,1,0,0\n1,0,1,0\n", "!2 rows and 4 columns", NULL, {.layout = CP_TABLE_MATRIX}},
      {"a.csv", ",a,b,c,remark\na,0,1,0,x\nb,1,0,1,y\nc,0,1,0,z\n",
       "!looks like an adjacency matrix"},
      {"a.csv", "id,7,9\n7,0,1\n9,1,0\n", "7 9 | 7-9"},
      {"a.csv", "about 0,7,9\n7,0,1\n9,1,0\n", "!--layout"},
      {"a.csv", "a;b;c\nb\n", "!--layout adjacency-list"},
      {"a.csv", "a;b;c\nd\n", "a b c d | a-b a-c", NULL, {.layout = CP_TABLE_ADJACENCY_LIST}},
      {"a.adjlist", "1 2 3\n2 3\n3\n", "1 2 3 | 1-2 1-3 2-3"},
  };

  check_examples(examples, G_N_ELEMENTS(examples));
}

static void
test_vertex_tables(void)
{
  static const char *const tables[][2] = {
      {"Id,size\nb,2\na,1.5\nc,\n", "a{size=1.5} b{size=2} c | a-b"},
      {"Sizes\n\n;size;name\n1;1,5;a\n2;2;b\n", "a{size=1.5} b{size=2} | a-b"},
      {"a\tx\nb\ty\na\tx\n", "a{column 2=x} b{column 2=y} | a-b"},
      {"id,size\na,1\na,2\n", "line 3: “a” has a row already"},
      {"id,size\nx,1\n", "--id-column"},
  };
  g_autofree char *edges = scratch_write("edges.csv", "from,to\na,b\n", -1);

  for (guint i = 0; i < G_N_ELEMENTS(tables); i++) {
    g_autofree char *table = scratch_write("vertices.csv", tables[i][0], -1);
    g_autoptr(GError) error = NULL;
    g_autoptr(CpGraph) graph =
        cp_read_graph(edges, &(CpReadOptions){.vertex_table = table}, NULL, NULL, &error);
    g_autofree char *outcome = graph ? describe_graph(graph) : g_strdup(error->message);

    assert_contains(outcome, tables[i][1]);
  }
}

static void
test_preview(void)
{
  g_autofree char *path = scratch_write("a.csv", "1;2;5\n2;3;1\n3;4;2\n", -1);
  g_autoptr(CpTablePreview) unsure = cp_table_preview_new(path, NULL, NULL, NULL);
  g_autoptr(CpTablePreview) told = cp_table_preview_new(
      path,
      &(CpReadOptions){.header = CP_HEADER_PRESENT, .source_column = "3", .target_column = "1"},
      NULL, NULL);

  g_assert_nonnull(unsure->doubt);
  g_assert_true(unsure->separator == ';');
  g_assert_cmpuint(unsure->rows->len, ==, 3);
  g_assert_cmpuint(unsure->weight_column, ==, 2);
  g_assert_null(told->doubt);
  g_assert_cmpstrv(told->column_names, ((const char *[]){"1", "2", "5", NULL}));
  g_assert_cmpstrv(told->rows->pdata[1], ((const char *[]){"3", "4", "2", NULL}));
  g_assert_cmpuint(told->source_column, ==, 2);
}

typedef struct {
  char separator;
  gboolean as_matrix;
  gboolean has_header;
  gboolean has_decimal_comma;
  const char *prefix; /* of ids */
} Style;

static double
weight_of(guint edge)
{
  return edge + 0.25;
}

static void
append_weight(GString *text, const Style *style, guint edge)
{
  char number[CP_NUMBER_SIZE];

  cp_number_format(number, edge == CP_NONE ? 0 : weight_of(edge));
  g_string_append_printf(
      text, style->separator == ',' && style->has_decimal_comma ? "%c\"%s\"" : "%c%s",
      style->separator, g_strdelimit(number, ".", style->has_decimal_comma ? ',' : '.'));
}

static char *
write_table(const CpGraph *graph, const Style *style)
{
  g_autoptr(GString) text = g_string_new(NULL);
  char separator = style->separator;

  for (guint v = 0; style->as_matrix && style->has_header && v < graph->n_vertices; v++)
    g_string_append_printf(text, "%c%s%u", separator, style->prefix, v);
  if (!style->as_matrix && style->has_header)
    g_string_append_printf(text, "from%cto%cweight", separator, separator);
  for (guint u = 0; style->as_matrix && u < graph->n_vertices; u++) {
    g_string_append_printf(text, "\n%s%u", style->prefix, u);
    for (guint v = 0; v < graph->n_vertices; v++)
      append_weight(text, style, cp_graph_find_edge(graph, u, v));
  }
  for (guint e = 0; !style->as_matrix && e < graph->n_edges; e++) {
    g_string_append_printf(text, "\n%s%u%c%s%u", style->prefix, graph->edges[e].source, separator,
                           style->prefix, graph->edges[e].target);
    append_weight(text, style, e);
  }
  return scratch_write("graph.txt", text->str, -1);
}

static void
test_any_style_reads_back(void)
{
  CpRandom random = {1};

  for (guint trial = 0; trial < 256; trial++) {
    Style style = {",;\t "[trial % 4], (trial & 4) != 0, (trial & 8) != 0, (trial & 16) != 0,
                   trial & 32 ? "v" : ""};
    g_autoptr(CpGraph) graph = family_scale_free(
        7 + cp_random_below(&random, trial < 192 ? 20 : 250), 2, trial % 3 == 0, &random);
    g_autofree char *path = write_table(graph, &style);
    g_autoptr(GError) error = NULL;
    g_autoptr(CpGraph) copy =
        cp_read_graph(path, &(CpReadOptions){graph->directed}, NULL, NULL, &error);

    g_assert_no_error(error);
    g_assert_cmpuint(copy->n_vertices, ==, graph->n_vertices);
    g_assert_cmpuint(copy->n_edges, ==, graph->n_edges);
    for (guint e = 0; e < copy->n_edges; e++) {
      guint ends[2];

      g_assert_true(
          cp_count_parse(copy->ids[copy->edges[e].source] + strlen(style.prefix), &ends[0]));
      g_assert_true(
          cp_count_parse(copy->ids[copy->edges[e].target] + strlen(style.prefix), &ends[1]));
      g_assert_cmpfloat(cp_attribute_find(copy->edge_attributes, "weight")->numbers[e], ==,
                        weight_of(cp_graph_find_edge(graph, ends[0], ends[1])));
    }
  }
}

static void
test_numbers_are_exact(void)
{
  CpRandom random = {1};

  for (guint i = 0; i < 20000; i++) {
    char format[8];
    char text[CP_NUMBER_SIZE];
    double number;

    g_snprintf(format, sizeof format, "%%.%ug", 1 + i % 17);
    g_ascii_formatd(text, sizeof text, format, random_normal(&random) * (1 << i % 30) / 1000);
    double expected = g_ascii_strtod(text, NULL);
    g_assert_true(cp_number_parse(g_strdelimit(text, ".", ".,"[i % 2]), ".,"[i % 2], &number));
    g_assert_cmpfloat(number, ==, expected);
  }
}

int
main(int argc, char **argv)
{
  reading_init(&argc, &argv);
  g_test_add_func("/tables/punctuation", test_punctuation);
  g_test_add_func("/tables/headers", test_headers);
  g_test_add_func("/tables/values", test_values);
  g_test_add_func("/tables/layouts", test_layouts);
  g_test_add_func("/tables/vertex-tables", test_vertex_tables);
  g_test_add_func("/tables/preview", test_preview);
  g_test_add_func("/tables/any-style-reads-back", test_any_style_reads_back);
  g_test_add_func("/tables/numbers-are-exact", test_numbers_are_exact);
  return g_test_run();
}
