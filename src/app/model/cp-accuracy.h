/* The share of true pairs that each step of the session's run gets right. It costs an assignment a
 * step, off the main thread, and nothing without a truth.
 *
 * Signals: "changed". */
#pragma once

#include "cp-session.h"

#define CP_TYPE_ACCURACY (cp_accuracy_get_type())
G_DECLARE_FINAL_TYPE(CpAccuracy, cp_accuracy, CP, ACCURACY, GObject)

CpAccuracy *cp_accuracy_new(CpSession *session);

/* Doubles, for the first so many steps: NAN where a step has no matching. Empty without a truth. */
const GArray *cp_accuracy_get_values(CpAccuracy *self);
