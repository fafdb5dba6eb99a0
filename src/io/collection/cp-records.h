/* Cuts an SDF or graph6 file into its records as it is read, so that its size does not matter. */
#pragma once

#include "cp-source.h"

typedef struct CpRecords CpRecords;

/* NULL if neither the options nor the file's name say that it is of such a format, or if its
 * lines cannot be found without decoding it. */
CpRecords *cp_records_open(const char *path, const CpReadOptions *options,
                           GCancellable *cancellable);
void cp_records_free(CpRecords *records);

/* The next record, loaded, or NULL at the end. A file that is empty or cannot be read on gives a
 * source that has failed. The number counts from 1, and is 0 if the file has no other record. */
CpSource *cp_records_next(CpRecords *records, guint *number);

/* Of the file on disk. */
gsize cp_records_count_bytes_read(const CpRecords *records);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpRecords, cp_records_free)
