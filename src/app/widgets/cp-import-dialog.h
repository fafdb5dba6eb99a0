/* Previews a file and lets the user say how to read it. */
#pragma once

#include "cp-session.h"

#include <adwaita.h>

#define CP_TYPE_IMPORT_DIALOG (cp_import_dialog_get_type())
G_DECLARE_FINAL_TYPE(CpImportDialog, cp_import_dialog, CP, IMPORT_DIALOG, AdwWindow)

/* Accepting opens the origins in the session, with the new options for the given side. The
 * reason, which may be NULL, says why the user is being asked. */
GtkWindow *cp_import_dialog_new(GtkWindow *parent, CpSession *session,
                                const CpOrigin origins[CP_N_SIDES], CpSide side, gboolean is_table,
                                const char *reason);
