/* A named column with one value for each vertex, or each edge, of a graph. */
#pragma once

#include <glib.h>

/* Exactly one of numbers and texts is set. */
typedef struct {
  char *name;
  guint length;
  double *numbers;    /* NAN where missing */
  const char **texts; /* NULL where missing */
  GStringChunk *strings;
} CpAttribute;

/* Every value starts out missing. */
CpAttribute *cp_attribute_new_numbers(const char *name, guint length);
CpAttribute *cp_attribute_new_texts(const char *name, guint length);
void cp_attribute_free(CpAttribute *attribute);

void cp_attribute_set_text(CpAttribute *attribute, guint index, const char *text);
gboolean cp_attribute_is_missing(const CpAttribute *attribute, guint index);

/* The value as text that is the same in every locale, or NULL if it is missing. */
char *cp_attribute_dup_text(const CpAttribute *attribute, guint index);

/* Looks a name up in an array of attributes: as written first, then in any letter case. */
const CpAttribute *cp_attribute_find(const GPtrArray *attributes, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpAttribute, cp_attribute_free)
