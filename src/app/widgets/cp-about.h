#pragma once

#include <gtk/gtk.h>

/* The About window, with the authors of the methods that the program uses. */
void cp_about_show(GtkWindow *parent);
