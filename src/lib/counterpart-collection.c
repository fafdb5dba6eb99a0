#include "counterpart-private.h"
#include "cp-collection.h"

CounterpartCollection *
counterpart_collection_new(void)
{
  CounterpartCollection collection = {
      .graphs = g_ptr_array_new_with_free_func((GDestroyNotify)counterpart_graph_free),
      .inner = g_ptr_array_new(),
      .notes = g_ptr_array_new_with_free_func(g_free),
  };

  return g_memdup2(&collection, sizeof collection);
}

void
counterpart_collection_free(CounterpartCollection *collection)
{
  if (!collection)
    return;
  g_ptr_array_unref(collection->graphs);
  g_ptr_array_unref(collection->inner);
  g_ptr_array_unref(collection->notes);
  g_free(collection);
}

void
counterpart_collection_take(CounterpartCollection *collection, CounterpartGraph *graph)
{
  g_return_if_fail(graph);
  g_ptr_array_add(collection->graphs, graph);
  g_ptr_array_add(collection->inner, graph->inner);
}

gboolean
counterpart_collection_read(CounterpartCollection *collection, const char *path,
                            const CounterpartReader *reader, GCancellable *cancellable,
                            GError **error)
{
  g_return_val_if_fail(path, FALSE);

  g_autoptr(CpCollection) found =
      cp_collection_read((const char *[]){path, NULL}, reader ? &reader->options : NULL, NULL, NULL,
                         cancellable, error);
  if (!found)
    return FALSE;

  for (guint i = 0; i < found->entries->len; i++) {
    CpEntry *entry = found->entries->pdata[i];
    CounterpartGraph graph = {g_steal_pointer(&entry->graph), g_steal_pointer(&entry->import)};

    counterpart_collection_take(collection, g_memdup2(&graph, sizeof graph));
  }
  for (guint i = 0; i < found->skipped->len; i++)
    g_ptr_array_add(collection->notes, g_strdup(((CpSkipped *)found->skipped->pdata[i])->reason));
  return TRUE;
}

guint
counterpart_collection_count(const CounterpartCollection *collection)
{
  return collection->graphs->len;
}

const CounterpartGraph *
counterpart_collection_get_graph(const CounterpartCollection *collection, guint graph)
{
  g_return_val_if_fail(graph < collection->graphs->len, NULL);
  return collection->graphs->pdata[graph];
}

const char *
counterpart_collection_get_note(const CounterpartCollection *collection, guint index)
{
  return item_or_null(collection->notes, index);
}
