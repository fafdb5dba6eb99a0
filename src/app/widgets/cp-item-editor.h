/* A popover that changes the attributes of a vertex or an edge, or deletes it. */
#pragma once

#include "cp-graph-view.h"
#include "cp-what-if.h"

#define CP_TYPE_ITEM_EDITOR (cp_item_editor_get_type())
G_DECLARE_FINAL_TYPE(CpItemEditor, cp_item_editor, CP, ITEM_EDITOR, GtkPopover)

/* Borrows the session. Its parent must present it on each allocation, as a layout manager does. */
CpItemEditor *cp_item_editor_new(CpSession *session);

/* Pops up, pointing at the item in its view. */
void cp_item_editor_edit(CpItemEditor *self, CpItem item, CpGraphView *view);
