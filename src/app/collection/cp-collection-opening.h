/* The ways into a collection's window. */
#pragma once

#include "cp-collection-window.h"

/* Whether there is a folder among them, or more than two. */
gboolean cp_paths_are_collection(const char *const *paths);

/* Presents a new window; the viewer is as for cp_collection_window_new(). Of a file and then a
 * folder, the file is the query. */
CpCollectionWindow *cp_open_collection(GtkApplication *application, CpWindow *viewer,
                                       const char *const *paths);

/* "open-folder" and "open-collection", for either kind of window. */
void cp_add_collection_actions(GtkApplicationWindow *window);

/* Adds those, and offers to open a file that turns out to hold many graphs. */
void cp_window_init_collections(CpWindow *window);
