#pragma once

#include "cp-comparison.h"

/* Narrows a comparison that is being made to the selected pair and its neighbours, which go on a
 * ring with partners at the same place: first the shared ones, then A's own, then B's, and within
 * each the strongest first. */
void cp_comparison_keep_neighbourhoods(CpComparison *self);
