/* A file being read: its whole content, and what the reader has to say about it.
 *
 * The first failure sticks. Readers go on while cp_source_ok() and need not pass errors up. */
#pragma once

#include "cp-error.h"
#include "cp-read.h"

#include <zlib.h>

typedef struct {
  char *name; /* the base name, for messages */
  char *text; /* ends in a NUL; readers may change it in place */
  gsize length;
  guint lines_before;        /* in the file, if the text is one record of it */
  guint n_records;           /* once a reader has counted them */
  gboolean record_is_chosen; /* so that the other records need no note */
  char *encoding;
  gboolean has_semicolons; /* as a separator, which goes with decimal commas */
  CpReadOptions options;
  GCancellable *cancellable; /* borrowed */
  GPtrArray *notes;
  GError *error;
} CpSource;

CpSource *cp_source_new(const char *path, const CpReadOptions *options, GCancellable *cancellable);

/* For a table that goes with a graph. It has a separator of its own. */
CpSource *cp_source_new_companion(const char *path, const CpReadOptions *options,
                                  GCancellable *cancellable);
void cp_source_free(CpSource *source);

/* Loads the bytes, unpacking gzip. */
gboolean cp_source_load(CpSource *source, const char *path);

/* The first and last steps of that. */
gzFile cp_source_open(CpSource *source, const char *path);
gboolean cp_source_check_stream(CpSource *source, gzFile file);

/* Fails if the text is longer than a reader's own limit. */
gboolean cp_source_check_size(CpSource *source, gsize limit);

/* Turns the bytes into UTF-8 without a byte-order mark, in which every line ends in \n. */
gboolean cp_source_decode(CpSource *source);

/* Line 0 is the file as a whole. Returns FALSE. */
gboolean cp_source_fail(CpSource *source, CpError code, guint line, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
gboolean cp_source_fail_on_nesting(CpSource *source, guint line);
void cp_source_note(CpSource *source, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Neither failed nor cancelled. */
gboolean cp_source_ok(CpSource *source);

/* Hands over the failure, if any, or else the notes. Both destinations may be NULL. */
gboolean cp_source_finish(CpSource *source, GPtrArray *notes, GError **error);

/* For files that hold several graphs: the index from 0 of the one asked for, and the note or
 * failure that is due once they have been counted. */
guint cp_source_wanted_record(const CpSource *source);
gboolean cp_source_report_records(CpSource *source, guint n_records);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpSource, cp_source_free)
