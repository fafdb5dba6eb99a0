/* What is selected and what is under the pointer, shared by every view. Each is a vertex, which
 * stands for its pair in whichever frame is shown, or one cell of the matrix. A group of rivals can
 * be selected too, until something outside it is.
 *
 * Signals: "changed", with the detail "selected", "hovered" or "group". */
#pragma once

#include "cp-order.h"

typedef enum {
  CP_FOCUS_SELECTED,
  CP_FOCUS_HOVERED,
  CP_N_FOCUSES,
} CpFocus;

#define CP_TYPE_SELECTION (cp_selection_get_type())
G_DECLARE_FINAL_TYPE(CpSelection, cp_selection, CP, SELECTION, GObject)

/* Either vertex, or both, may be CP_NONE. */
void cp_selection_set(CpSelection *self, CpFocus focus, guint a, guint b);
void cp_selection_set_vertex(CpSelection *self, CpFocus focus, CpSide side, guint vertex);
void cp_selection_clear(CpSelection *self);

/* A block of the order, in place of the selected pair; or CP_NONE, which leaves that pair. */
void cp_selection_set_group(CpSelection *self, CpOrder *order, guint block);
/* The order, or NULL if no group is selected. The block may be NULL. */
const CpOrder *cp_selection_get_group(CpSelection *self, guint *block);
/* Whether neither vertex lies outside the selected group. Either may be CP_NONE. */
gboolean cp_selection_admits(CpSelection *self, guint a, guint b);

/* Completes a lone vertex with its partner in the frame, which may be NULL. Returns whether
 * anything is in focus. */
gboolean cp_selection_get(CpSelection *self, CpFocus focus, const CpFrame *frame,
                          guint pair[CP_N_SIDES]);
gboolean cp_selection_get_in(CpSelection *self, CpFocus focus, const CpMatching *matching,
                             guint pair[CP_N_SIDES]);
