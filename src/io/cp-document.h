/* One file that holds two graphs and all the work on them; docs/proofreading.md gives the format.
 * Every function here blocks, and may run on any thread. */
#pragma once

#include "cp-result.h"

#define CP_DOCUMENT_SUFFIX "counterpart"

/* A result's matrix is saved if it has no more cells than this. */
#define CP_MAX_SAVED_SCORES ((guint64)4096 * 4096)

/* The arrays of two are for A and B. Only the graphs and the options must be set. */
typedef struct {
  CpGraph *graphs[2];
  CpOptions *options; /* with the verdicts; its device is not saved */
  CpResult *result;   /* of vertices, not edges */
  GArray *truth;      /* of CpVerdict */
  CpPoint *positions[2];
  GPtrArray *notes[2]; /* a text or NULL for each vertex */
} CpDocument;

/* Whether a file is named, or starts, as a document does. */
gboolean cp_is_document(const char *path);

CpDocument *cp_document_load(const char *path, GError **error);

/* A failed write leaves the old file. */
gboolean cp_document_save(const CpDocument *document, gboolean with_scores, const char *path,
                          GError **error);
void cp_document_free(CpDocument *document);

/* A copy of a result of vertices that is cheap to keep. */
CpResult *cp_result_dup_without_scores(const CpResult *result);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpDocument, cp_document_free)
