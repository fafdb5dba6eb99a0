/* A dictionary of named values that is either being written or being read. Each call does whichever
 * applies, so a format is described once. Whatever is read is checked; after the first fault,
 * reading gives zeros and NULL. */
#pragma once

#include "cp-graph.h"
#include "cp-matrix.h"

typedef struct {
  GVariantDict *entries;
  gboolean reading;
  const char *section;   /* a key is "section.name" */
  char *fault;           /* the key of the first entry that was missing or wrong */
  gboolean lacks_memory; /* which was the cause of that */
} CpArchive;

void cp_archive_clear(CpArchive *archive);

/* Blames an entry unless the condition holds. Returns whether all is well so far. */
gboolean cp_archive_check(CpArchive *archive, const char *name, gboolean condition);

/* For an optional entry: whether it is there to be read, or has a value to be written. */
gboolean cp_archive_has(CpArchive *archive, const char *name, gconstpointer value);

void cp_archive_put(CpArchive *archive, const char *name, GVariant *value);
GVariant *cp_archive_take(CpArchive *archive, const char *name, const char *type);

/* A value whose type is one letter, in the C type that g_variant_get() would give. */
void cp_archive_value(CpArchive *archive, const char *name, char type, gpointer value);

/* An enumeration, from 0 to its last value. */
void cp_archive_choice(CpArchive *archive, const char *name, guint *value, guint last);

/* Exactly so many items, laid out in memory as their type is. Reading allocates them. */
void cp_archive_array(CpArchive *archive, const char *name, const char *item_type, gsize item_size,
                      gsize length, gpointer *items);

/* The same for numbers below a bound, or CP_NONE where that is allowed. */
void cp_archive_indices(CpArchive *archive, const char *name, gsize length, guint bound,
                        gboolean may_be_none, guint **indices);

/* Exactly so many texts, of which any may be NULL. */
void cp_archive_put_texts(CpArchive *archive, const char *name, const char *const *texts,
                          gsize length);
GPtrArray *cp_archive_take_texts(CpArchive *archive, const char *name, gsize length);

/* Optional. */
void cp_archive_matrix(CpArchive *archive, const char *name, gsize rows, gsize columns,
                       CpMatrix **matrix);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CpArchive, cp_archive_clear)
