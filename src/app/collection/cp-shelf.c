#include "cp-shelf.h"

/* A graph of several in one file keeps its number. */
static char *
shorten(const CpEntry *entry)
{
  const char *name = entry->graph->name;
  const char *title = entry->import->title;
  const char *dot = strrchr(name, '.');

  if (title && *title)
    return g_strdup(title);
  return dot && dot > name && !strchr(dot, '#') ? g_strndup(name, dot - name) : g_strdup(name);
}

CpShelf *
cp_shelf_new(CpCollection *collection)
{
  CpShelf shelf = {collection, g_ptr_array_new_with_free_func(g_free),
                   g_ptr_array_new_with_free_func(g_free)};

  for (guint i = 0; i < cp_shelf_count(&shelf); i++) {
    const CpEntry *entry = cp_shelf_get_entry(&shelf, i);
    char *name = shorten(entry);
    g_autofree char *both = g_strjoin("\n", name, entry->graph->name, NULL);

    g_ptr_array_add(shelf.names, name);
    g_ptr_array_add(shelf.folded, g_utf8_casefold(both, -1));
  }
  return g_atomic_rc_box_dup(sizeof shelf, &shelf);
}

CpShelf *
cp_shelf_ref(CpShelf *shelf)
{
  return g_atomic_rc_box_acquire(shelf);
}

static void
shelf_clear(gpointer data)
{
  CpShelf *shelf = data;

  cp_collection_free(shelf->collection);
  g_ptr_array_unref(shelf->names);
  g_ptr_array_unref(shelf->folded);
}

void
cp_shelf_unref(CpShelf *shelf)
{
  g_atomic_rc_box_release_full(shelf, shelf_clear);
}
