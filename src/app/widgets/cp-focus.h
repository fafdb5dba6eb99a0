#pragma once

#include <gtk/gtk.h>

/* Makes each of the program's windows drop the focus as soon as its widget leaves the screen. GTK
 * moves it only after the next frame, and 4.8 leaks what was hidden if more is hidden by then. */
void cp_focus_guard_windows(void);
