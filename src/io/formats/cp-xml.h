/* Streams an XML document through callbacks. Nothing outside the file is ever loaded. */
#pragma once

#include "cp-builder.h"

/* Names come without their namespace prefix. An element's text leaves out its children's. */
typedef struct {
  void (*start)(gpointer data, const char *name, const char **attributes);
  void (*end)(gpointer data, const char *name, const char *text);
} CpXmlHandlers;

/* Keeps builder->line up to date, and stops at the source's first failure. */
void cp_xml_parse(CpBuilder *builder, const CpXmlHandlers *handlers, gpointer data);

/* An attribute's value, or NULL; the second fails if it is absent. */
const char *cp_xml_get(const char **attributes, const char *name);
const char *cp_xml_require(CpBuilder *builder, const char *element, const char **attributes,
                           const char *name);

/* Adds the edge of an <edge source target>; CP_NONE if it lacks either. */
guint cp_xml_add_edge(CpBuilder *builder, const char **attributes);

/* The column type for a GraphML or GEXF type name, which may be NULL. */
CpColumnType cp_xml_column_type(const char *type);
