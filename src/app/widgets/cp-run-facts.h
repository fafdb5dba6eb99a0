#pragma once

#include "cp-result.h"

#include <gtk/gtk.h>

/* Lists how a match was made: why it stopped, the attributes, the device and any notes. */
void cp_facts_add_result(GtkGrid *grid, const CpResult *result, const CpOptions *options);
