/* Appends JSON to a string as it goes: building json-glib's tree of a result would take a large
 * share of a small match's time. The key is NULL within arrays and at the top. */
#pragma once

#include <glib.h>

/* The bracket is { or [, and } or ]. */
void cp_json_open(GString *json, const char *key, char bracket);
void cp_json_close(GString *json, char bracket);

/* NULL, and numbers that are not finite, become null. Numbers keep 12 digits. */
void cp_json_add_text(GString *json, const char *key, const char *text);
void cp_json_add_number(GString *json, const char *key, double number);
void cp_json_add_boolean(GString *json, const char *key, gboolean value);
void cp_json_add_texts(GString *json, const char *key, const GPtrArray *texts);
