#pragma once

#include "cp-options.h"
#include "families.h"

/* Sets two small graphs, of any density and perhaps with loops, and adds attributes, outside
 * matrices and hard rules to the options, each by chance. */
void random_problem(CpRandom *random, CpGraph **a, CpGraph **b, CpOptions *options);
