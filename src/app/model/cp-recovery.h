/* Keeps a draft of a session's unsaved work on disk, and finds the drafts of programs that died.
 *
 * A draft is a folder with a document in it. Its program holds a lock on the folder, which the
 * system releases however the program ends.
 *
 * Signals: "found" (const CpDocument *), to be answered with cp_recovery_answer(); "failed"
 * (const GError *), the first time that a draft cannot be written. */
#pragma once

#include "cp-session.h"

typedef enum {
  CP_DRAFT_RESTORE,
  CP_DRAFT_DISCARD,
  CP_DRAFT_KEEP, /* for the next start */
} CpDraftAnswer;

#define CP_TYPE_RECOVERY (cp_recovery_get_type())
G_DECLARE_FINAL_TYPE(CpRecovery, cp_recovery, CP, RECOVERY, GObject)

/* Borrows the session, and starts looking for a draft. */
CpRecovery *cp_recovery_new(CpSession *session);
void cp_recovery_answer(CpRecovery *self, CpDraftAnswer answer);
