#pragma once

#include <gtk/gtk.h>

/* Keeps each of the program's windows clear of faults in GTK 4.8 that leak or crash. */
void cp_guard_windows(void);
