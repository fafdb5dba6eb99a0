/* Lines and blank-separated words, cut out of a text in place. */
#pragma once

#include <glib.h>

/* Returns the line at the cursor and moves past it, counting it; NULL at the end of the text. */
char *cp_next_line(char **cursor, guint *line);

/* The same for words. "Double quotes" keep blanks within a word, and so do the brackets of a tuple
 * such as (0, 1). */
char *cp_next_word(char **cursor);

/* Without the blanks around it, no-break spaces included. */
char *cp_trim(char *text);

/* Whether the text is one of the blank-separated words, in any letter case. */
gboolean cp_is_one_of(const char *text, const char *words);

/* Cuts "#N" off the end of a path and returns N, or 0 if there is none. */
guint cp_cut_record_number(char *path);

/* The part of a file's name that tells its format, such as "csv" for "A.CSV.gz"; "" if none. */
char *cp_dup_extension(const char *name);

/* Whether the path ends in a dot and one of the words. */
gboolean cp_has_extension(const char *path, const char *words);
