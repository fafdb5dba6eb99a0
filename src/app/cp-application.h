#pragma once

#include <adwaita.h>

/* Each start of the program is a process of its own. */
GtkApplication *cp_application_new(void);
