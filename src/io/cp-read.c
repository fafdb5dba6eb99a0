#include "cp-read.h"

#include "cp-formats.h"

#include <glib/gi18n-lib.h>

void
cp_import_free(CpImport *import)
{
  g_ptr_array_unref(import->notes);
  g_free(import->encoding);
  g_free(import->format);
  g_free(import);
}

CpGraph *
cp_read_source(CpSource *source, CpImport **import)
{
  g_autoptr(CpBuilder) builder = cp_builder_new(source);
  gboolean direction_stated = FALSE;

  if (!cp_source_decode(source))
    return NULL;
  cp_read_graphml(builder);
  g_clear_pointer(&source->text, g_free);
  cp_builder_settle_vertices(builder);

  CpGraph *graph = cp_builder_finish(builder, &direction_stated);
  if (graph && import) {
    *import = g_new(CpImport, 1);
    **import = (CpImport){
        .format = g_strdup("GraphML"),
        .encoding = g_strdup(source->encoding),
        .direction_stated = direction_stated,
        .notes = g_ptr_array_ref(source->notes),
    };
  }
  return graph;
}

CpGraph *
cp_read_graph(const char *path, const CpReadOptions *options, CpImport **import,
              GCancellable *cancellable, GError **error)
{
  g_autoptr(CpSource) source = cp_source_new(path, options, cancellable);
  CpGraph *graph = cp_source_load(source, path) ? cp_read_source(source, import) : NULL;

  if (!graph)
    cp_source_finish(source, NULL, error);
  return graph;
}
