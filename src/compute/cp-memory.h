/* How many more bytes this process can take. */
#pragma once

#include <glib.h>

/* What a thread maps, though it touches little of it: its stack, and the C library's heap for it.
 */
#define CP_THREAD_BYTES ((guint64)72 << 20)

/* What the resource limits leave, which count all that is mapped; G_MAXUINT64 if there are none. */
guint64 cp_memory_mappable(void);

/* The least of that, of what the system has available, and of what the control groups allow. */
guint64 cp_memory_available(void);

/* The last two alone, as told by the folders proc and sys under a root. */
guint64 cp_memory_available_under(const char *root);

/* Leaves the calling thread no more OpenMP threads than can be mapped beside a job. OpenMP ends the
 * process if it cannot start one. */
void cp_memory_limit_threads(double job_bytes);
