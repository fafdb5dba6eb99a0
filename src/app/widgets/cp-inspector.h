/* The selected pair's confidence and alternatives or, with nothing selected, the run's details. */
#pragma once

#include "cp-session.h"

#include <adwaita.h>

#define CP_TYPE_INSPECTOR (cp_inspector_get_type())
G_DECLARE_FINAL_TYPE(CpInspector, cp_inspector, CP, INSPECTOR, GtkBox)

void cp_inspector_attach(CpInspector *self, CpSession *session);

/* The buttons for verdicts, and the note. */
void cp_inspector_show_tools(CpInspector *self, gboolean shown);
void cp_inspector_focus_note(CpInspector *self);
