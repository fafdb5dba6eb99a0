#pragma once

#include "cp-source.h"

#include <json-glib/json-glib.h>

/* NULL on failure. Takes Python's NaN and Infinity as null, and integers too long for 64 bits as
 * strings. */
JsonNode *cp_json_parse(CpSource *source);

/* A value as text, and a list or an object as JSON. NULL for null, and for NULL. */
char *cp_json_dup_text(JsonNode *node);
