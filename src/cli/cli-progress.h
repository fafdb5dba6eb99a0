/* A progress bar on standard error, if that is a terminal. */
#pragma once

#include <glib.h>

typedef struct {
  gboolean is_watched;
  gint64 next_time; /* of the monotonic clock; nothing is drawn before it */
} CliProgress;

CliProgress cli_progress_start(gboolean quiet);

/* The share runs from 0 to 1. */
void cli_progress_show(CliProgress *progress, double share, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void cli_progress_erase(CliProgress *progress);
