#pragma once

#include "cp-confidence.h"

/* Lists the other partners of each vertex of A: those that sampling met, by their probability, and
 * then those whose swap loses least. */
void cp_list_alternatives(const CpFindings *findings, CpAlternative *alternatives,
                          GCancellable *cancellable);
