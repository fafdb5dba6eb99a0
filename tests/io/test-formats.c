#include "reading.h"

#define GRAPHML(keys, direction, body)                                                             \
  "<graphml>" keys "<graph edgedefault='" direction "'>" body "</graph></graphml>"
#define WEIGHT_KEY "<key id='w' for='edge' attr.name='Weight' attr.type='double'/>"
#define WEIGHTED(source, target, weight)                                                           \
  "<edge source='" source "' target='" target "'><data key='w'>" weight "</data></edge>"

static void
test_graphml(void)
{
  static const Example examples[] = {
      {"a.graphml", GRAPHML("", "directed", "<node id='a'/>"), "a |"},
      {"a.txt", "\n<!-- misnamed -->" GRAPHML("", "directed", "<edge source='a' target='a'/>"),
       "a | a>a"},
      {"a.graphml",
       GRAPHML(WEIGHT_KEY, "undirected", WEIGHTED("a", "b", "2,5") WEIGHTED("b", "a", "1")),
       "a b | a-b{weight=3.5}", "1 parallel edge was merged; weights were added"},
      {"a.graphml",
       GRAPHML("", "undirected",
               "<node id='a'/><edge source='a' target='b'/><edge source='b' target='c' "
               "directed='true'/>"),
       "a b c | a>b b>a b>c", "2 vertices that only edges mention"},
      {"a.graphml",
       GRAPHML("", "undirected", "<edge source='a' target='b'/>"),
       "a b | a>b b>a",
       "two arcs",
       {CP_DIRECTION_DIRECTED}},
      {"a.graphml",
       GRAPHML("<key id='k' attr.name='on' attr.type='boolean'><default>1</default></key>",
               "directed", "<node id='a'/><node id='b'><data key='k'> FALSE </data></node>"),
       "a{on=true} b{on=false} |"},
      {"a.graphml",
       GRAPHML("<key id='k' attr.name='uid' attr.type='long'/>", "directed",
               "<node id='a'><data key='k'>123456789012345678</data></node>"),
       "a{uid='123456789012345678'} |"},
      {"a.graphml",
       GRAPHML("", "directed", "<node id='g'><graph><node id='a'/></graph></node><hyperedge/>"),
       "g a |", "1 hyperedge"},
      {"a.graphml",
       "<graphml><graph><node id='a'/></graph><graph><node id='b'/></graph></graphml>",
       "b |",
       "holds 2 graphs",
       {.record = 2}},
      {"a.graphml",
       "<?xml version='1.0' encoding='KOI8-R'?>" GRAPHML("", "directed", "<node id='\xc4\xc1'/>"),
       "да |"},
      {"a.graphml",
       GRAPHML(WEIGHT_KEY, "directed", WEIGHTED("a", "b", "1") "\n" WEIGHTED("b", "c", "x")),
       "!line 2: The weight “x”"},
      {"a.graphml", "<graphml><graph>\n\n<node id='a'/>", "!line 3: The file is cut off"},
      {"a.graphml", GRAPHML("", "directed", "\n<edge source='a'/>"),
       "!line 2: <edge> lacks its “target”"},
      {"a.graphml", GRAPHML("", "directed", "<node id='a & b'/>"), "!bare &"},
      {"a.graphml", GRAPHML("", "directed", ""), "!no vertices"},
      {"a.graphml", " \n", "!empty"},
      {"a.xml", "<?xml version='1.0'?><graph label='XGMML'/>", "!kind of XML"},
  };

  check_examples(examples, G_N_ELEMENTS(examples));
}

static void
test_gexf(void)
{
  static const Example examples[] = {
      {"a.gexf",
       "<gexf><graph><edges><edge source='a' target='b' weight='2'/><edge source='b' "
       "target='c'/></edges></graph></gexf>",
       "a b c | a-b{weight=2} b-c{weight=1}"},
      {"a.gexf",
       "<gexf><graph mode='dynamic' defaultedgetype='directed'><node id='a'><attvalue for='n' "
       "value='1'/><attvalue for='n' value='2'/></node>"
       "<edge source='a' target='b' type='mutual'/><edge source='a' target='a'/></graph></gexf>",
       "a{n=2} b | a>b b>a a>a", "Times were ignored"},
  };

  check_examples(examples, G_N_ELEMENTS(examples));
}

static void
test_gml(void)
{
  static const Example examples[] = {
      {"a.gml", "graph[edge[source -4 target 5000000000]node[id -4]node[id 5000000000]]",
       "-4 5000000000 | -4-5000000000"},
      {"a.gml", "graph [ node [ label \"x\" id 1 ] node [ id 2 label \"x\" ] ]",
       "1{label=x} 2{label=x} |"},
      {"a.gml",
       "graph [ directed 1 node [ id A pos 1 pos 2 more [ k 3 ] ] edge [ source A target A ] ]",
       "A{pos='1, 2' more.k=3} | A>A"},
      {"a.gml", "graph [\nnode [ id 1 ]\n", "!cut off"},
      {"a.gml", "graph [\nnode [ label \"a ] ]", "!line 2: A quotation mark"},
      {"a.gml", "graph [ edge [ source 1 ] ]", "!lacks its “target”"},
  };

  check_examples(examples, G_N_ELEMENTS(examples));
}

static void
test_pajek(void)
{
  static const Example examples[] = {
      {"a.net", "*Vertices 3\n*Arcs\n*Edgeslist\n1 2 3\n", "1 2 3 | 1-2 1-3"},
      {"a.net", "*vertices 3\n*arcs :1 \"likes\"\n1 2\n*edges\n2 3 -1\n",
       "1 2 3 | 1>2{relation=likes} 2>3{weight=-1} 3>2{weight=-1}"},
      {"a.net", "*Vertices 2\n0 p\n1 q\n*Matrix\n0 2\n0\n0\n",
       "p{label=p} q{label=q} | p>q{weight=2}"},
      {"a.net", "*Vertices 3 1\n*Matrix\n0 1\n",
       "1{mode='1'} 2{mode='2'} 3{mode='2'} | 1-3{weight=1}"},
      {"a.net", "*Vertices 2\n*Edges\n1 3\n", "!line 3: This is not the number of a vertex: “3”"},
      {"a.net", "*Vertices 2\n*Matrix\n0 1\n", "!cut off"},
      {"a.net", "*Vertices 2000000000\n", "!limit"},
      {"a.net", "1 2\n", "!--format table"},
      {"a.net", "1 2\n", "1 2 | 1-2", NULL, {.format = "table"}},
  };

  check_examples(examples, G_N_ELEMENTS(examples));
}

/* Graphviz's parser has global state, so each bad file is followed by a good one. */
static void
test_dot(void)
{
  static const Example examples[] = {
      {"a.dot", "digraph { a -> ", "!syntax error"},
      {"a.dot", "digraph { a:p -> {b c} }", "a b c | a>b a>c"},
      {"a.dot", "graph { \"a", "!syntax error"},
      {"a.dot", "graph { a [label=\"\\N\\nx\"] } graph { b }", "a{label=a x} |", "holds 2 graphs"},
      {"a.dot", "graph { a } /* never closed", "a |"},
      {"a.dot", "graph { b } \"open", "b |"},
      {"a.dot", "graph { c } <<open", "c |"},
      {"a.dot", "graph { d }", "d |"},
      {"a.dot", "graph { a [label=<b", "!syntax error"},
      {"a.dot", "graph {\n1a -- 2b }", "!line 2"},
      {"a.dot", "graph { edge [weight=2] a -- b -- a }", "a b | a-b{weight=4}"},
  };

  check_examples(examples, G_N_ELEMENTS(examples));
}

static void
test_json(void)
{
  static const Example examples[] = {
      {"a.json",
       "{\"nodes\": [{\"name\": \"p\"}, {\"name\": \"q\"}], \"links\": [{\"source\": 1, "
       "\"target\": 0, \"value\": NaN}]}",
       "p{name=p} q{name=q} | q-p"},
      {"a.json",
       "{\"nodes\": [{\"name\": \"p\"}], \"links\": [{\"source\": \"p\", \"target\": \"p\"}]}",
       "p{name=p} | p-p"},
      {"a.json", "{\"nodes\": [{\"id\": 1}, {\"id\": 0}], \"edges\": [{\"from\": 0, \"to\": 0}]}",
       "1 0 | 0-0"},
      {"a.json", "[{\"source\": 123456789012345678901234, \"target\": 7, \"weight\": \"1e-05\"}]",
       "123456789012345678901234 7 | 123456789012345678901234-7{weight=1e-05}"},
      {"a.json",
       "{\"directed\": false, \"nodes\": [{\"id\": 5}, {\"id\": 6}], \"adjacency\": [[{\"id\": 6, "
       "\"weight\": 2}], [{\"id\": 5, \"weight\": 2}]]}",
       "5 6 | 5-6{weight=2}"},
      {"a.json",
       "{\"graph\": {\"directed\": true, \"nodes\": {\"p\": {\"metadata\": {\"on\": true}}}, "
       "\"edges\": [[\"p\", \"q\", 3]]}}",
       "p{on=true} q | p>q{weight=3}"},
      {"a.json",
       "{\"options\": {\"type\": \"directed\"}, \"nodes\": [{\"key\": \"p\", \"attributes\": "
       "{\"n\": 0.1}}], \"edges\": []}",
       "p{n=0.1} |"},
      {"a.json", "{\"links\": [{\"source\": 1}]}", "!Edge number 1 lacks"},
      {"a.json", "{\"links\": [\n", "!cut off"},
      {"a.json", "{\"links\":\n[1,,2]}", "!malformed at line 2"},
      {"a.json", "// saved by hand\n[[1, 2]]", "1 2 | 1-2"},
      {"a.json", "2[[1, 2]]", "!outside"},
      {"a.json", "{'links': []}", "!double quotation marks"},
      {"a.json", "{\"name\": \"package\"}", "!no “links”"},
  };

  check_examples(examples, G_N_ELEMENTS(examples));
}

static void
test_sif(void)
{
  static const Example examples[] = {
      {"a.sif", "c\na pp b c\n", "c a b | a-b{interaction=pp} a-c{interaction=pp}"},
      {"a.sif", "left eye\tpd\tlobe\n", "left eye lobe | left eye-lobe{interaction=pd}"},
      {"a.sif", "a b\n", "!line 1"},
  };

  check_examples(examples, G_N_ELEMENTS(examples));
}

static void
test_matrix_market(void)
{
  static const Example examples[] = {
      {"a.mtx", "%%MatrixMarket matrix coordinate pattern general\n3 3 1\n2 1\n", "1 2 3 | 2>1"},
      {"a.mtx", "%%MatrixMarket matrix array real general\n2 2\n0\n5\n0\n0\n",
       "1 2 | 2>1{weight=5}"},
      {"a.mtx", "%%MatrixMarket matrix array real skew-symmetric\n3 3\n1\n0\n3\n",
       "1 2 3 | 2-1{weight=1} 3-2{weight=3}"},
      {"a.mtx", "%%MatrixMarket matrix coordinate complex general\n1 2 2\n1 2 3 4\n1 1 0 0\n",
       "r1 c1 c2 | r1-c2{weight=5}", "1 entry of zero"},
      {"a.mtx", "%%MatrixMarket matrix coordinate pattern general\n2 2 2\n1 2\n", "!cut off"},
      {"a.mtx", "%%MatrixMarket matrix coordinate pattern general\n2 2 1\n0 1\n", "!line 3"},
  };

  check_examples(examples, G_N_ELEMENTS(examples));
}

static void
test_graph6(void)
{
  static const Example examples[] = {
      {"a.g6", "DQc\n", "0 1 2 3 4 | 0-2 1-3 0-4 3-4"},
      {"a.s6", ":Fa@x^\n", "0 1 2 3 4 5 6 | 0-1 0-2 1-2 5-6"},
      {"a.d6", "&DI?AO?\n", "0 1 2 3 4 | 0>2 0>4 3>1 3>4"},
      {"a.g6", "DQ\n", "!cut off"},
      {"a.s6", ":~~~~~~~~\n", "!limit"},
      {"a.g6", "@\n", "!no graph number 2", NULL, {.record = 2}},
  };

  check_examples(examples, G_N_ELEMENTS(examples));
}

static void
test_molfile(void)
{
  static const char acetate[] =
      "1{element=C label=C1 charge=0} 2{element=C label=C2 charge=0} 3{element=O label=O3 "
      "charge=0} "
      "4{element=O label=O4 charge=-1} | 1-2{bond=single} 2-3{bond=double} 2-4{bond=single}";
  g_autofree char *path = sample_path("acetate.sdf");
  g_autofree char *sdf = slurp(path);
  g_autofree char *cut = g_strndup(sdf, strstr(sdf, "  2  3  2") - sdf);
  const Example examples[] = {
      {"a.sdf", sdf, acetate, "holds 2 graphs"},
      {"a.sdf", sdf, acetate, NULL, {.record = 2}},
      {"a.mol", strchr(sdf, '\n') + 1, acetate},
      {"a.mol", cut, "!cut off"},
  };

  check_examples(examples, G_N_ELEMENTS(examples));
}

int
main(int argc, char **argv)
{
  reading_init(&argc, &argv);
  g_test_add_func("/formats/graphml", test_graphml);
  g_test_add_func("/formats/gexf", test_gexf);
  g_test_add_func("/formats/gml", test_gml);
  g_test_add_func("/formats/pajek", test_pajek);
  g_test_add_func("/formats/dot", test_dot);
  g_test_add_func("/formats/json", test_json);
  g_test_add_func("/formats/sif", test_sif);
  g_test_add_func("/formats/matrix-market", test_matrix_market);
  g_test_add_func("/formats/graph6", test_graph6);
  g_test_add_func("/formats/molfile", test_molfile);
  return g_test_run();
}
