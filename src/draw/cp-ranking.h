#pragma once

#include <glib.h>

/* The indices 0 .. length − 1 from the largest key to the smallest; ties keep their order. */
guint *cp_rank_descending(const double *keys, guint length);
