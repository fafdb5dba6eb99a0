#pragma once

#include "cp-graph.h"

/* A fixed order of all graphs, by size and then by content as it is stored. Names do not count. It
 * lets a result be the same whichever of two graphs comes first. */
int cp_graph_compare(const CpGraph *first, const CpGraph *second);
