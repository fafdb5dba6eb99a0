/* Keeps an explanation of what the session shows: of the selected cell or, with none selected, of
 * the assignment. It does no work while it is not active.
 *
 * Properties: "active". Signals: "changed". */
#pragma once

#include "cp-session.h"
#include "explain/cp-contest.h"

#define CP_TYPE_EXPLAINER (cp_explainer_get_type())
G_DECLARE_FINAL_TYPE(CpExplainer, cp_explainer, CP, EXPLAINER, GObject)

CpExplainer *cp_explainer_new(CpSession *session);
gboolean cp_explainer_is_active(CpExplainer *self);

/* The cell to explain at half-steps, by the ends of its edges; NULL for none. */
void cp_explainer_select_edges(CpExplainer *self, const CpEdge ends[CP_N_SIDES]);

/* At most one of these is set. While the explainer is busy, it is that of an earlier step. */
const CpExplanation *cp_explainer_get_explanation(CpExplainer *self);
const CpContest *cp_explainer_get_contest(CpExplainer *self);
const GError *cp_explainer_get_error(CpExplainer *self);
gboolean cp_explainer_is_busy(CpExplainer *self);
