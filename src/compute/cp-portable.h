/* What the host shares with the kernels: GASM's stopping rule, and the layout of small pairs. */
#pragma once

#include "portable/dialect.h"

#include "portable/gasm-stop.h"

#include "portable/small-layout.h"
