/* The choices of colour, size, weight threshold, alignment and linked panning. */
#pragma once

#include "cp-stage.h"

#include <gtk/gtk.h>

#define CP_TYPE_LOOK_POPOVER (cp_look_popover_get_type())
G_DECLARE_FINAL_TYPE(CpLookPopover, cp_look_popover, CP, LOOK_POPOVER, GtkPopover)

void cp_look_popover_attach(CpLookPopover *self, CpStage *stage);
