#include "cp-collection.h"

#include "cp-error.h"
#include "cp-memory.h"

#include <glib/gi18n-lib.h>

/* Reading stops before it has taken the last of the memory. */
#define SPARE_BYTES ((guint64)128 << 20)

void
cp_entry_free(CpEntry *entry)
{
  g_free(entry->path);
  g_free(entry->name);
  g_clear_pointer(&entry->graph, cp_graph_unref);
  g_clear_pointer(&entry->import, cp_import_free);
  g_free(entry);
}

static void
skipped_free(gpointer data)
{
  CpSkipped *skipped = data;

  g_free(skipped->name);
  g_free(skipped->reason);
  g_free(skipped);
}

CpCollection *
cp_collection_new(void)
{
  CpCollection collection = {g_ptr_array_new_with_free_func((GDestroyNotify)cp_entry_free),
                             g_ptr_array_new(), g_ptr_array_new_with_free_func(skipped_free),
                             g_ptr_array_new_with_free_func(g_free)};

  return g_memdup2(&collection, sizeof collection);
}

void
cp_collection_free(CpCollection *collection)
{
  g_ptr_array_unref(collection->entries);
  g_ptr_array_unref(collection->graphs);
  g_ptr_array_unref(collection->skipped);
  g_ptr_array_unref(collection->passed_over);
  g_free(collection);
}

void
cp_collection_skip(CpCollection *collection, const char *name, const char *reason)
{
  CpSkipped skipped = {g_strdup(name), g_strdup(reason)};

  g_ptr_array_add(collection->skipped, g_memdup2(&skipped, sizeof skipped));
}

static void
move_items(GPtrArray *to, GPtrArray *from)
{
  g_ptr_array_extend(to, from, NULL, NULL);
  g_free(g_ptr_array_steal(from, NULL));
}

void
cp_collection_take_left_out(CpCollection *collection, CpCollection *other)
{
  move_items(collection->skipped, other->skipped);
  move_items(collection->passed_over, other->passed_over);
}

CpCollection *
cp_collection_read(const char *const *paths, const CpReadOptions *options,
                   CpCollectionProgress progress, gpointer data, GCancellable *cancellable,
                   GError **error)
{
  g_autoptr(CpCollectionReader) reader =
      cp_collection_reader_new(paths, options, (CpShard){0, 1}, cancellable);
  g_autoptr(CpCollection) collection = cp_collection_new();

  while (cp_collection_reader_advance(reader, collection)) {
    if (progress)
      progress(collection->entries->len, cp_collection_reader_get_share(reader), data);
    if (cp_memory_available() < SPARE_BYTES) {
      g_set_error(error, CP_ERROR, CP_ERROR_MEMORY,
                  _("The memory is full after %u graphs. Open fewer, or use counterpart-cli "
                    "search, which reads a part at a time."),
                  collection->entries->len);
      return NULL;
    }
  }
  return g_cancellable_set_error_if_cancelled(cancellable, error) ? NULL
                                                                  : g_steal_pointer(&collection);
}
