/* Positions for a molecule's atoms, as a chemist would draw them: bonds of length 1, regular rings,
 * and angles near 120°. */
#pragma once

#include "cp-graph.h"

/* NULL if the graph is no molecule, or has more than 150 atoms. */
CpPoint *cp_place_atoms(const CpGraph *graph);
