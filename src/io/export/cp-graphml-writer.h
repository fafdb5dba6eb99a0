/* The pieces of a GraphML file, gathered in a string that is written out from time to time. */
#pragma once

#include "cp-output.h"

GString *cp_graphml_begin(void);
void cp_graphml_append_escaped(GString *xml, const char *text);
void cp_graphml_append_key(GString *xml, const char *scope, const char *id, const char *name,
                           gboolean is_number);

/* Nothing for a NULL text. */
void cp_graphml_append_data(GString *xml, const char *key, const char *text);

/* Empties the string into the file once it has grown. */
void cp_graphml_flush(GString *xml, CpOutput *output);

/* Closes the graph and commits the file. */
gboolean cp_graphml_finish(GString *xml, CpOutput *output, GError **error);
