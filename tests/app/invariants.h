#pragma once

#include "cp-window.h"

/* Asserts what must hold of a window whenever the main loop is idle, whatever work is under way. */
void invariants_check(CpWindow *window);
