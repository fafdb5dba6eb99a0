/* What follows GASM's assignment. Both functions fill in the result's final outcome, objectives,
 * orbits and alternatives, and the confidence of each vertex of A. */
#pragma once

#include "cp-run.h"

/* Returns the pairs' probabilities as a matrix; when edges are to be paired, the answer itself, so
 * that they follow it through ties. */
CpDense *cp_run_refine(CpRun *run, GError **error);

/* Keeps GASM's answer. */
gboolean cp_run_appraise(CpRun *run, GError **error);

/* Once edges are paired, puts their confidence in place of the vertices': that of the less sure
 * end, or none for a pair of edges that the matching of vertices does not make. */
void cp_run_trust_edges(CpRun *run);
