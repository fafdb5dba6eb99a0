#pragma once

#include <adwaita.h>

/* Each start of the program is a process of its own, with one window. */
GtkApplication *cp_application_new(void);
