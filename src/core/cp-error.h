#pragma once

#include <glib.h>

#define CP_ERROR (cp_error_quark())

/* Cancellation is G_IO_ERROR_CANCELLED. Messages are translated and ready to show. */
typedef enum {
  CP_ERROR_FILE,      /* a file cannot be read or written */
  CP_ERROR_FORMAT,    /* its content is malformed */
  CP_ERROR_AMBIGUOUS, /* it can be read in more than one way */
  CP_ERROR_LIMIT,     /* input beyond a stated limit */
  CP_ERROR_OPTIONS,   /* options that do not fit the graphs, or each other */
  CP_ERROR_MEMORY,
  CP_ERROR_DEVICE,
} CpError;

GQuark cp_error_quark(void);
