/* Solving again from the run's previous result, under hard rules that may have changed. */
#pragma once

#include "cp-search.h"

/* Takes the place of GASM: sets its outcome, and the run's resumed matching, to the earlier ones,
 * changed as little as the hard rules allow. */
gboolean cp_run_resume(CpRun *run, GError **error);

/* Like cp_search(). */
GPtrArray *cp_resume_search(CpRun *run, const CpModel *model);
