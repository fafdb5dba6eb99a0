#include "cp-number.h"
#include "cp-read-pairs.h"
#include "reading.h"

#include <math.h>

static CpGraph *
read_text(const char *name, const char *content)
{
  g_autofree char *path = scratch_write(name, content, -1);

  return cp_read_graph(path, NULL, NULL, NULL, NULL);
}

static char *
describe_verdicts(const char *path, const CpGraph *a, const CpGraph *b)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(GArray) verdicts = cp_read_verdicts(path, a, b, NULL, NULL, &error);
  GString *text = g_string_new(error ? error->message : "[");

  for (guint i = 0; verdicts && i < verdicts->len; i++) {
    CpVerdict verdict = g_array_index(verdicts, CpVerdict, i);

    g_string_append_printf(text, " %s%c%s", verdict.a == CP_NONE ? "" : a->ids[verdict.a],
                           "=!/"[verdict.kind], verdict.b == CP_NONE ? "" : b->ids[verdict.b]);
  }
  return g_string_free(g_string_append(text, " ]"), FALSE);
}

static char *
describe_matrix(const char *path, const CpGraph *a, const CpGraph *b, gboolean of_edges)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(CpMatrix) matrix = cp_read_similarities(path, a, b, of_edges, NULL, NULL, NULL, &error);
  GString *text = g_string_new(error ? error->message : "[");

  for (gsize i = 0; matrix && i < matrix->rows * matrix->columns; i++) {
    double cell = cp_matrix_get(matrix, i / matrix->columns, i % matrix->columns);
    char number[CP_NUMBER_SIZE];

    g_string_append_printf(text, " %s", isnan(cell) ? "?" : cp_number_format(number, cell));
  }
  return g_string_free(g_string_append(text, " ]"), FALSE);
}

static char *
describe_vertex_matrix(const char *path, const CpGraph *a, const CpGraph *b)
{
  return describe_matrix(path, a, b, FALSE);
}

static char *
describe_edge_matrix(const char *path, const CpGraph *a, const CpGraph *b)
{
  return describe_matrix(path, a, b, TRUE);
}

static void
check_tables(const char *const tables[][2], guint n_tables,
             char *(*describe)(const char *, const CpGraph *, const CpGraph *))
{
  g_autoptr(CpGraph) a = read_text("a.dot", "graph { p [label=Paris]; p -- q }");
  g_autoptr(CpGraph) b = read_text("b.dot", "graph { x -- 7 -- NA }");

  for (guint i = 0; i < n_tables; i++) {
    g_autofree char *path = scratch_write("table.csv", tables[i][0], -1);
    g_autofree char *outcome = describe(path, a, b);

    assert_contains(outcome, tables[i][1]);
  }
}

static void
test_verdicts(void)
{
  static const char *const tables[][2] = {
      {"a,b\np,x\nq,NA\n", "[ p=x q=NA ]"},
      {"p x\n", "[ p=x ]"},
      {"My pins\n\nVerdict;B;A\nFORBID;x;Paris\n;7.0;q\nnone;NA;\n", "[ p!x q=7 /NA ]"},
      {",left,right\n0,p,x\n1,q,\n", "[ p=x q/ ]"},
      {"p,x,forbid\nq,7,none\n", "[ p!x q/ /7 ]"},
      {"a,b,confidence,score\np,x,0.5,1\n,7,,\n", "[ p=x /7 ]"},
      {"a,b,verdict\n", "[ ]"},
      {"a,b\np,x\nr,x\n", "line 3: “r” is not the id of a vertex of a.dot"},
      {"x,p\n", "swapped"},
      {"a,b,verdict\np,x,maybe\n", "line 2: The verdict “maybe”"},
      {"a,b,verdict\np,,pin\n", "needs a vertex of each"},
      {"p\nq\n", "two columns"},
  };

  check_tables(tables, G_N_ELEMENTS(tables), describe_verdicts);
}

static void
test_similarities(void)
{
  static const char *const tables[][2] = {
      {"1,2,3\n4,0.5,6\n", "[ 1 2 3 4 0.5 6 ]"},
      {"Scores\n\n;NA;x;7\nq;6;4;0,5\nParis;3;1;2\n", "[ 1 2 3 4 0.5 6 ]"},
      {"x 7 NA\np 1 2 3\nq 4 0.5 6\n", "[ 1 2 3 4 0.5 6 ]"},
      {",V1,V2,V3\n1,1,2,3\n2,4,0.5,6\n", "[ 1 2 3 4 0.5 6 ]"},
      {"#N/A,2,3\n4,,6\n", "[ ? 2 3 4 ? 6 ]"},
      {",7,x\nq,5,4\n", "[ ? ? ? 4 5 ? ]"},
      {"1,2\n3,4\n", "is 2 by 2, but needs 2 rows for a.dot and 3 columns"},
      {",p,q\nx,1,2\n", "The rows must be those of a.dot"},
      {",x,x\np,1,2\n", "“x” is listed twice"},
      {"1,2,3\n4,-5,6\n", "line 2: “-5” in column 2"},
      {"1,234;2;3\n4;5;6\n", "--decimal"},
  };
  static const char *const edge_tables[][2] = {
      {",NA--7,x--7\nq--p,2,1\n", "[ 1 2 ]"},
      {"1,2\n", "[ 1 2 ]"},
  };

  check_tables(tables, G_N_ELEMENTS(tables), describe_vertex_matrix);
  check_tables(edge_tables, G_N_ELEMENTS(edge_tables), describe_edge_matrix);
}

/* The sample is big-endian float32, stored by columns. */
static void
test_npy(void)
{
  g_autoptr(CpGraph) town = read_sample("town.csv");
  g_autoptr(CpGraph) small = read_text("a.csv", "p,q\n");
  g_autofree char *table = sample_path("town-similarities.csv");
  g_autofree char *array = sample_path("town-similarities.npy");
  g_autofree char *from_table = describe_vertex_matrix(table, town, town);
  g_autofree char *from_array = describe_vertex_matrix(array, town, town);
  g_autofree char *misfit = describe_vertex_matrix(array, town, small);

  g_assert_cmpstr(from_array, ==, from_table);
  assert_contains(from_array, "[ 1 0.5 0.25 0 0.5 1200 ");
  assert_contains(misfit, "4 by 4, not 4 by 2");
}

int
main(int argc, char **argv)
{
  reading_init(&argc, &argv);
  g_test_add_func("/pair-tables/verdicts", test_verdicts);
  g_test_add_func("/pair-tables/similarities", test_similarities);
  g_test_add_func("/pair-tables/npy", test_npy);
  return g_test_run();
}
