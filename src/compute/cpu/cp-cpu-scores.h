#pragma once

#include "cp-cpu.h"
#include "cp-scores.h"

void cp_cpu_fill(CpDense *out, const CpSimilarity *similarity, const CpFill *fill);
