#pragma once

#include <glib.h>

/* Appends a cell, quoted where needed. What a spreadsheet would run as a formula gets an apostrophe
 * in front, which our readers see through. */
void cp_csv_append_text(GString *csv, const char *text);

/* Appends a comma and a number, in every locale alike. NAN leaves the cell empty. */
void cp_csv_append_next_number(GString *csv, const char *format, double number);
