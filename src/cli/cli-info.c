#include "cli-read-options.h"
#include "cp-json-writer.h"
#include "cp-summary.h"

#include <glib/gi18n.h>

static void
add_names(GString *json, const char *key, const GPtrArray *attributes)
{
  cp_json_open(json, key, '[');
  for (guint i = 0; i < attributes->len; i++)
    cp_json_add_text(json, NULL, ((CpAttribute *)attributes->pdata[i])->name);
  cp_json_close(json, ']');
}

static void
add_kinds(GString *json, const char *key, const GPtrArray *attributes)
{
  cp_json_open(json, key, '{');
  for (guint i = 0; i < attributes->len; i++) {
    const CpAttribute *attribute = attributes->pdata[i];

    cp_json_add_text(json, attribute->name, attribute->numbers ? "measurable" : "categorical");
  }
  cp_json_close(json, '}');
}

static void
add_values(GString *json, const GPtrArray *attributes, guint item)
{
  cp_json_open(json, "attributes", '{');
  for (guint i = 0; i < attributes->len; i++) {
    const CpAttribute *attribute = attributes->pdata[i];

    if (attribute->numbers)
      cp_json_add_number(json, attribute->name, attribute->numbers[item]);
    else
      cp_json_add_text(json, attribute->name, attribute->texts[item]);
  }
  cp_json_close(json, '}');
}

static void
add_lists(GString *json, const CpGraph *graph)
{
  cp_json_open(json, "vertex_list", '[');
  for (guint u = 0; u < graph->n_vertices; u++) {
    cp_json_open(json, NULL, '{');
    cp_json_add_text(json, "id", graph->ids[u]);
    cp_json_add_text(json, "name", graph->labels[u]);
    add_values(json, graph->vertex_attributes, u);
    cp_json_close(json, '}');
  }
  cp_json_close(json, ']');

  cp_json_open(json, "edge_list", '[');
  for (guint e = 0; e < graph->n_edges; e++) {
    cp_json_open(json, NULL, '{');
    cp_json_add_text(json, "source", graph->ids[graph->edges[e].source]);
    cp_json_add_text(json, "target", graph->ids[graph->edges[e].target]);
    add_values(json, graph->edge_attributes, e);
    cp_json_close(json, '}');
  }
  cp_json_close(json, ']');
}

void
cli_add_import_json(GString *json, const CpGraph *graph, const CpImport *import)
{
  cp_json_add_text(json, "file", graph->name);
  cp_json_add_text(json, "format", import->format);
  cp_json_add_text(json, "encoding", import->encoding);
  cp_json_add_number(json, "vertices", graph->n_vertices);
  cp_json_add_number(json, "edges", graph->n_edges);
  cp_json_add_boolean(json, "directed", graph->directed);
  cp_json_add_boolean(json, "direction_stated", import->direction_stated);
  cp_json_add_boolean(json, "positions", graph->positions != NULL);
  add_names(json, "vertex_attributes", graph->vertex_attributes);
  add_names(json, "edge_attributes", graph->edge_attributes);
  add_kinds(json, "vertex_attribute_kinds", graph->vertex_attributes);
  add_kinds(json, "edge_attribute_kinds", graph->edge_attributes);
  cp_json_add_texts(json, "notes", import->notes);
}

static void
describe(GString *text, const CpGraph *graph, const CpImport *import)
{
  g_autoptr(GArray) rows = cp_import_summarize(import, graph);

  for (guint i = 0; i < rows->len; i++) {
    const CpSummaryRow *row = &g_array_index(rows, CpSummaryRow, i);

    cli_append_line(text, _("%s: %s"), row->title, row->text);
  }
  for (guint i = 0; i < import->notes->len; i++)
    cli_append_line(text, _("Note: %s"), (char *)import->notes->pdata[i]);
}

gboolean
cli_info(int argc, char **argv, GError **error)
{
  gboolean as_json = FALSE;
  gboolean with_lists = FALSE;
  const GOptionEntry entries[] = {
      CLI_FLAG("json", &as_json, N_("Print one JSON object")),
      CLI_FLAG("list", &with_lists, N_("The same, with every vertex and edge as it was read")),
      {0},
  };
  g_auto(CliReadArguments) arguments = {0};
  g_autoptr(GOptionContext) context =
      cli_context_new(_("FILE"), _("Says how a graph's file is read."), entries);
  CpReadOptions options = {0};

  cli_read_arguments_register(&arguments, context, NULL);
  char **files = cli_parse(context, argc, argv, 1, error);
  if (!files || !cli_read_arguments_apply(&arguments, &options, error))
    return FALSE;

  g_autoptr(CpImport) import = NULL;
  g_autoptr(CpGraph) graph = cp_read_graph(files[0], &options, &import, NULL, error);
  g_autoptr(GString) text = g_string_new(NULL);

  if (!graph)
    return FALSE;
  if (as_json || with_lists) {
    cp_json_open(text, NULL, '{');
    cli_add_import_json(text, graph, import);
    if (with_lists)
      add_lists(text, graph);
    g_string_append(text, "}\n");
  } else {
    describe(text, graph, import);
  }
  return cli_print(text, error);
}
