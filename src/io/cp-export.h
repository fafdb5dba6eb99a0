/* Writes a finished match. A file appears whole or not at all: a failed write leaves the old one.
 * Every function here blocks, and may run on any thread. */
#pragma once

#include "cp-sweep.h"

#include <gio/gio.h>

/* The pairs with their names: JSON if the path ends in .json, else CSV. */
gboolean cp_export_pairs(const CpResult *result, const char *path, GError **error);

/* A matrix over the result's items, such as result->scores: NumPy's format if the path ends in
 * .npy, else CSV with ids along both sides. */
gboolean cp_export_matrix(const CpResult *result, const CpMatrix *matrix, const char *path,
                          GCancellable *cancellable, GError **error);

/* The same for any matrix. The format is printf's, for a number in the CSV. */
gboolean cp_export_named_matrix(const CpMatrix *matrix, const char *const *row_names,
                                const char *const *column_names, const char *format,
                                const char *path, GCancellable *cancellable, GError **error);

/* Both graphs as one GraphML graph, in which partners are one vertex. The attribute "membership"
 * marks each vertex and edge as shared, A or B. */
gboolean cp_export_merged(const CpResult *result, const char *path, GError **error);

/* One graph as GraphML, with its attributes, labels and positions. */
gboolean cp_export_graph(const CpGraph *graph, const char *path, GError **error);

/* CSV with a row for each point that has been measured. */
void cp_sweep_append_csv(const CpSweep *sweep, GString *csv);

/* Verdicts, an array of CpVerdict, as cp_read_verdicts() reads them. */
gboolean cp_export_verdicts(const GArray *verdicts, const CpGraph *a, const CpGraph *b,
                            const char *path, GError **error);

/* CSV of texts, row after row, with as many columns as the header has. */
gboolean cp_export_table(const char *header, const GPtrArray *cells, const char *path,
                         GError **error);

/* Appends CSV: a,b,confidence,score, and a_name,b_name if asked. */
void cp_result_append_csv(const CpResult *result, gboolean with_names, GString *csv);

/* Adds the pairs and everything measured to an open JSON object; see cp-json-writer.h. The
 * truth, an array of CpVerdict, may be NULL. */
void cp_result_add_json(const CpResult *result, const GArray *truth, GString *json);

/* Fails as an export to this path would at its start, so that no work is done in vain. */
gboolean cp_export_check_path(const char *path, GError **error);
