/* A session's result, copied so that another thread may write it to a file. */
#pragma once

#include "cp-session.h"

typedef enum {
  CP_EXPORT_PAIRS,
  CP_EXPORT_MATRIX,
  CP_EXPORT_MERGED,
  /* These two show the verdicts as they are, whether or not the result obeys them. */
  CP_EXPORT_VERDICTS,
  CP_EXPORT_REVIEW, /* the table of pairs, with their status and notes */
} CpExportKind;

typedef struct CpResultExport CpResultExport;

/* NULL if the session has no such thing. */
CpResultExport *cp_result_export_new(CpSession *session, CpExportKind kind);
void cp_result_export_free(CpResultExport *self);

void cp_result_export_write(CpResultExport *self, const char *path, GCancellable *cancellable,
                            GError **error);
