#pragma once

#include <gtk/gtk.h>

/* Gets one path, or several where that was allowed. */
typedef void (*CpChosenFunc)(gpointer widget, const char *const *paths, gpointer data);

/* Asks for a file; the function is not called if the user declines or the widget goes first. The
 * chooser is shown from the main loop, so it can still be given filters and a name. */
GtkFileChooser *cp_choose_file(GtkWidget *widget, const char *title, GtkFileChooserAction action,
                               CpChosenFunc chosen, gpointer data);

/* The same, for a file to write, with a suggested name. */
void cp_choose_export(GtkWidget *widget, const char *name, CpChosenFunc chosen, gpointer data);
/* Its path, or its address where it has none, for the reader to refuse by name. */
char *cp_file_dup_location(GFile *file);
