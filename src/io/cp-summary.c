#include "cp-summary.h"

#include <glib/gi18n-lib.h>

static void
clear_row(gpointer row)
{
  g_free(((CpSummaryRow *)row)->text);
}

static void
add_row(GArray *rows, const char *title, char *text)
{
  g_array_append_vals(rows, &(CpSummaryRow){title, text}, 1);
}

static guint
count_missing(const CpAttribute *attribute)
{
  guint count = 0;

  for (guint i = 0; i < attribute->length; i++)
    count += cp_attribute_is_missing(attribute, i);
  return count;
}

static char *
describe_attributes(const GPtrArray *attributes)
{
  GString *text = g_string_new(attributes->len ? NULL : _("none"));

  for (guint i = 0; i < attributes->len; i++) {
    const CpAttribute *attribute = attributes->pdata[i];
    const char *kind = attribute->numbers ? _("numbers") : _("text");
    guint n_missing = count_missing(attribute);

    g_string_append(text, i > 0 ? ", " : "");
    if (n_missing > 0)
      g_string_append_printf(text, _("%s (%s, %u missing)"), attribute->name, kind, n_missing);
    else
      g_string_append_printf(text, "%s (%s)", attribute->name, kind);
  }
  return g_string_free(text, FALSE);
}

const char *
cp_import_describe_direction(const CpImport *import, const CpGraph *graph)
{
  if (graph->directed)
    return _("directed");
  return import->direction_stated ? _("undirected") : _("undirected (the file does not say)");
}

GArray *
cp_import_summarize(const CpImport *import, const CpGraph *graph)
{
  GArray *rows = g_array_new(FALSE, FALSE, sizeof(CpSummaryRow));

  g_array_set_clear_func(rows, clear_row);
  if (import->format) {
    add_row(rows, _("Format"), g_strdup(_(import->format)));
    add_row(rows, _("Encoding"), g_strdup(import->encoding));
  }
  add_row(rows, _("Vertices"), g_strdup_printf("%u", graph->n_vertices));
  add_row(rows, _("Edges"), g_strdup_printf("%u", graph->n_edges));
  add_row(rows, _("Direction"), g_strdup(cp_import_describe_direction(import, graph)));
  add_row(rows, _("Vertex attributes"), describe_attributes(graph->vertex_attributes));
  add_row(rows, _("Edge attributes"), describe_attributes(graph->edge_attributes));
  add_row(rows, _("Positions"), g_strdup(graph->positions ? _("stored") : _("none")));
  return rows;
}
