/* Reads many graphs: files, folders, and files that hold several. What cannot be read is listed and
 * the rest goes on. Every function here blocks, and may run on any thread. */
#pragma once

#include "cp-read.h"

typedef struct {
  char *path;     /* which cp_read_graph() takes; it ends in #N for one graph of several */
  char *name;     /* the same as UTF-8 */
  CpGraph *graph; /* named after the path's last part */
  CpImport *import;
} CpEntry;

void cp_entry_free(CpEntry *entry);

typedef struct {
  char *name;
  char *reason; /* a sentence that names the file */
} CpSkipped;

typedef struct {
  GPtrArray *entries;     /* of CpEntry, in the order of the paths; a folder's files are sorted */
  GPtrArray *graphs;      /* the entries' graphs, borrowed */
  GPtrArray *skipped;     /* of CpSkipped */
  GPtrArray *passed_over; /* the names of what is no graph, such as notes */
} CpCollection;

/* Called on the caller's thread, with the share of the bytes that has been read. */
typedef void (*CpCollectionProgress)(guint n_graphs, double share, gpointer data);

/* The paths end in NULL. Options and progress may be NULL. Fails only if it is cancelled, or if the
 * graphs outgrow the memory. */
CpCollection *cp_collection_read(const char *const *paths, const CpReadOptions *options,
                                 CpCollectionProgress progress, gpointer data,
                                 GCancellable *cancellable, GError **error);
void cp_collection_free(CpCollection *collection);

/* The same a part at a time, for collections of any size. */
typedef struct CpCollectionReader CpCollectionReader;

/* One of several disjoint shares of a collection; the index counts from 0. */
typedef struct {
  guint index;
  guint count;
} CpShard;

/* Borrows the options' strings and the cancellable. */
CpCollectionReader *cp_collection_reader_new(const char *const *paths, const CpReadOptions *options,
                                             CpShard shard, GCancellable *cancellable);
void cp_collection_reader_free(CpCollectionReader *reader);

CpCollection *cp_collection_new(void);
void cp_collection_skip(CpCollection *collection, const char *name, const char *reason);
/* Moves what the other skipped and passed over. */
void cp_collection_take_left_out(CpCollection *collection, CpCollection *other);

/* Adds a few hundred graphs at most. FALSE once none is left, or if cancelled. */
gboolean cp_collection_reader_advance(CpCollectionReader *reader, CpCollection *collection);
double cp_collection_reader_get_share(const CpCollectionReader *reader);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpCollection, cp_collection_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpCollectionReader, cp_collection_reader_free)
