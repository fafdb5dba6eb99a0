/* Runs the real command line under the conditions that a shell can set. */
#pragma once

#include "patterns.h"
#include "reading.h"

/* Runs a script in the scratch folder, where the command cli is the program. Returns its exit
 * status; what it said on standard error must fit the pattern. */
int run_script(const char *pattern, const char *format, ...) G_GNUC_PRINTF(2, 3);
