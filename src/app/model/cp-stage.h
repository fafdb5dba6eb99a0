/* What the graph views show: a session, seen in the way that the user has chosen.
 *
 * Signals: "changed", when there is a new comparison; "look-changed". */
#pragma once

#include "cp-comparison.h"
#include "cp-session.h"

#define CP_TYPE_STAGE (cp_stage_get_type())
G_DECLARE_FINAL_TYPE(CpStage, cp_stage, CP, STAGE, GObject)

/* Borrows the session. */
CpStage *cp_stage_new(CpSession *session);
CpSession *cp_stage_get_session(CpStage *self);

CpLook cp_stage_get_look(CpStage *self);
void cp_stage_set_look(CpStage *self, const CpLook *look);

/* While they are edited, the graphs stand side by side in their own layouts, whatever the look. */
void cp_stage_set_editing(CpStage *self, gboolean editing);

/* Valid until the next change. */
CpComparison *cp_stage_get_comparison(CpStage *self);

/* To a point of the layout in view. An aligned partner comes along. */
void cp_stage_move_vertex(CpStage *self, CpSide side, guint vertex, CpPoint to);
