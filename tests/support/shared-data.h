#pragma once

#include <glib.h>

/* The path of something in the third-party data folder. If it is absent, marks the running test as
 * skipped and returns NULL. */
char *shared_data_path(const char *relative);
