/* The choice of method, device, attributes and parameters for the next match. */
#pragma once

#include "cp-session.h"

#include <adwaita.h>

#define CP_TYPE_SETTINGS_PANE (cp_settings_pane_get_type())
G_DECLARE_FINAL_TYPE(CpSettingsPane, cp_settings_pane, CP, SETTINGS_PANE, AdwBin)

void cp_settings_pane_attach(CpSettingsPane *self, CpSession *session);
CpOptions *cp_settings_pane_dup_options(CpSettingsPane *self);
