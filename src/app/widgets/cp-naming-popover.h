/* Adds or finds a vertex or an edge by name, so that editing needs no pointer.
 *
 * Signals: "found" (const CpItem *), for one that is to be changed. */
#pragma once

#include "cp-what-if.h"

#include <gtk/gtk.h>

#define CP_TYPE_NAMING_POPOVER (cp_naming_popover_get_type())
G_DECLARE_FINAL_TYPE(CpNamingPopover, cp_naming_popover, CP, NAMING_POPOVER, GtkPopover)

/* Borrows the session. */
void cp_naming_popover_attach(CpNamingPopover *self, CpSession *session);
