#include "reading.h"

#include <ftw.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

static char *scratch;

static int
remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
  return remove(path);
}

static void
remove_scratch(void)
{
  nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *
scratch_folder(void)
{
  return scratch;
}

void
reading_init(int *argc, char ***argv)
{
  const char *expected_mark = g_getenv("CP_EXPECTED_DECIMAL_MARK");

  setlocale(LC_NUMERIC, "");
  g_test_init(argc, argv, NULL);
  scratch = g_dir_make_tmp("counterpart-XXXXXX", NULL);
  g_assert_nonnull(scratch);
  atexit(remove_scratch);
  if (expected_mark)
    g_assert_cmpstr(localeconv()->decimal_point, ==, expected_mark);
}

char *
sample_path(const char *name)
{
  return g_build_filename(g_getenv("G_TEST_SRCDIR"), "io", "samples", name, NULL);
}

char *
scratch_path(const char *name)
{
  return g_build_filename(scratch_folder(), name, NULL);
}

char *
scratch_write(const char *name, const char *content, gssize length)
{
  char *path = scratch_path(name);
  g_autofree char *folder = g_path_get_dirname(path);

  g_assert_no_errno(g_mkdir_with_parents(folder, 0700));

  FILE *file = fopen(path, "w");
  g_assert_nonnull(file);
  fwrite(content, 1, length < 0 ? strlen(content) : (gsize)length, file);
  g_assert_no_errno(fclose(file));
  return path;
}

char *
slurp(const char *path)
{
  char *content = NULL;

  g_assert_true(g_file_get_contents(path, &content, NULL, NULL));
  return content;
}

CpGraph *
read_sample(const char *name)
{
  g_autofree char *path = sample_path(name);
  g_autoptr(GError) error = NULL;
  CpGraph *graph = cp_read_graph(path, NULL, NULL, NULL, &error);

  g_assert_no_error(error);
  return graph;
}

/* Texts are quoted where they would pass for numbers. */
static void
describe_attributes(GString *text, const GPtrArray *attributes, guint item)
{
  gsize start = text->len;

  for (guint i = 0; i < attributes->len; i++) {
    const CpAttribute *attribute = attributes->pdata[i];
    g_autofree char *value = cp_attribute_dup_text(attribute, item);

    if (value)
      g_string_append_printf(text,
                             attribute->texts && g_ascii_isdigit(*value) ? "%c%s='%s'" : "%c%s=%s",
                             text->len == start ? '{' : ' ', attribute->name, value);
  }
  if (text->len > start)
    g_string_append_c(text, '}');
}

char *
describe_graph(const CpGraph *graph)
{
  GString *text = g_string_new(NULL);

  for (guint u = 0; u < graph->n_vertices; u++) {
    describe_attributes(g_string_append(text, graph->ids[u]), graph->vertex_attributes, u);
    g_string_append_c(text, ' ');
  }
  g_string_append_c(text, '|');
  for (guint e = 0; e < graph->n_edges; e++) {
    g_string_append_printf(text, " %s%c%s", graph->ids[graph->edges[e].source],
                           graph->directed ? '>' : '-', graph->ids[graph->edges[e].target]);
    describe_attributes(text, graph->edge_attributes, e);
  }
  return g_string_free(text, FALSE);
}

void
assert_contains(const char *text, const char *part)
{
  if (!strstr(text, part))
    g_test_fail_printf("“%s” lacks “%s”", text, part);
}

static void
check_example(const Example *example)
{
  g_autofree char *path = scratch_write(example->name, example->content, -1);
  g_autoptr(GError) error = NULL;
  g_autoptr(CpImport) import = NULL;
  g_autoptr(CpGraph) graph = cp_read_graph(path, &example->options, &import, NULL, &error);
  g_autofree char *outcome = graph ? describe_graph(graph) : g_strdup(error->message);
  g_autoptr(GString) notes = g_string_new(NULL);

  if (*example->expected == '!' ? graph || !strstr(outcome, example->expected + 1) ||
                                      !g_str_has_prefix(outcome, example->name)
                                : !g_str_equal(outcome, example->expected)) {
    g_test_message("%s gave\n  %s\nand not\n  %s", example->content, outcome, example->expected);
    g_test_fail();
  }
  for (guint i = 0; import && i < import->notes->len; i++)
    g_string_append(notes, import->notes->pdata[i]);
  if (example->note)
    assert_contains(notes->str, example->note);
}

void
check_examples(const Example *examples, guint n_examples)
{
  for (guint i = 0; i < n_examples; i++)
    check_example(&examples[i]);
}
