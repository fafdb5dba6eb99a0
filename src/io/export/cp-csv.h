#pragma once

#include <glib.h>

/* Appends a cell, quoted where needed. What a spreadsheet would run as a formula gets an apostrophe
 * in front, which our readers see through. */
void cp_csv_append_text(GString *csv, const char *text);
