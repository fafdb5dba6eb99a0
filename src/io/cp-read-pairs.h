/* Reads the tables that relate two graphs. They name a vertex by its id or, failing that, by a
 * label that no other vertex has. Of the options, which may be NULL, only the encoding and the
 * decimal mark apply. Sentences on what was skipped are added to notes, unless it is NULL. */
#pragma once

#include "cp-matching.h"
#include "cp-matrix.h"
#include "cp-read.h"

/* Pins or a known truth: rows of a, b and perhaps a verdict (pin, forbid or none). A row with one
 * empty side means "has no partner". Returns an array of CpVerdict. */
GArray *cp_read_verdicts(const char *path, const CpGraph *a, const CpGraph *b,
                         const CpReadOptions *options, GPtrArray *notes, GError **error);

/* Similarities of A's vertices or edges (rows) to B's (columns), NAN where unknown: a table, with
 * or without names along its sides, or a .npy file. */
CpMatrix *cp_read_similarities(const char *path, const CpGraph *a, const CpGraph *b,
                               gboolean of_edges, const CpReadOptions *options, GPtrArray *notes,
                               GCancellable *cancellable, GError **error);
