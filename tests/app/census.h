/* Counts the objects of each type, as GLib itself does only in debug builds. LeakSanitizer misses
 * those that a table of GTK's still points to. */
#pragma once

#include <glib-object.h>

/* Before any class is made, since each copies its parent's methods. */
void census_start(void);

/* Of the objects alive that have exactly this type. */
int census_count(GType type);
void census_visit(void (*visit)(GType type, int count));
