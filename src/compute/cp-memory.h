#pragma once

#include <glib.h>

/* The bytes this process could still take: the least of what the system has available, what its
 * control groups allow, and what its resource limits leave. */
guint64 cp_memory_available(void);
