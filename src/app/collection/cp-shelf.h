/* A collection as it has been read, with its graphs' names. Read-only and reference-counted. */
#pragma once

#include "collection/cp-collection.h"

typedef struct {
  CpCollection *collection;
  GPtrArray *names;  /* short: a molecule's title, or the file's name without its extension */
  GPtrArray *folded; /* the same with the file's name, in folded case, for searching */
} CpShelf;

/* Takes the collection. */
CpShelf *cp_shelf_new(CpCollection *collection);
CpShelf *cp_shelf_ref(CpShelf *shelf);
void cp_shelf_unref(CpShelf *shelf);

static inline guint
cp_shelf_count(const CpShelf *shelf)
{
  return shelf->collection->entries->len;
}

static inline const CpEntry *
cp_shelf_get_entry(const CpShelf *shelf, guint index)
{
  return shelf->collection->entries->pdata[index];
}
