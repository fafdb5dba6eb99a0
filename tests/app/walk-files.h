/* The files that a random walk opens and writes, and a stand-in for the person at a file chooser.
 */
#pragma once

#include <glib.h>

void walk_files_write(void);

/* One path or two, ending with NULL: graphs that are good, bad or missing, a document or a folder.
 */
void walk_files_pick(const char *paths[3]);

/* Returns FALSE if no chooser is waiting. */
gboolean walk_files_answer_chooser(void);

/* Asserts that every document that the walk has saved can be read. */
void walk_files_check_documents(void);
