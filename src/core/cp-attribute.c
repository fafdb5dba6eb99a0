#include "cp-attribute.h"

#include <math.h>

static CpAttribute *
attribute_new(const char *name, guint length)
{
  CpAttribute *attribute = g_new0(CpAttribute, 1);

  attribute->name = g_strdup(name);
  attribute->length = length;
  return attribute;
}

CpAttribute *
cp_attribute_new_numbers(const char *name, guint length)
{
  CpAttribute *attribute = attribute_new(name, length);

  attribute->numbers = g_new(double, MAX(length, 1));
  for (guint i = 0; i < length; i++)
    attribute->numbers[i] = NAN;
  return attribute;
}

CpAttribute *
cp_attribute_new_texts(const char *name, guint length)
{
  CpAttribute *attribute = attribute_new(name, length);

  attribute->texts = g_new0(const char *, MAX(length, 1));
  attribute->strings = g_string_chunk_new(1024);
  return attribute;
}

void
cp_attribute_free(CpAttribute *attribute)
{
  g_clear_pointer(&attribute->strings, g_string_chunk_free);
  g_free(attribute->texts);
  g_free(attribute->numbers);
  g_free(attribute->name);
  g_free(attribute);
}

void
cp_attribute_set_text(CpAttribute *attribute, guint index, const char *text)
{
  attribute->texts[index] = text ? g_string_chunk_insert_const(attribute->strings, text) : NULL;
}

gboolean
cp_attribute_is_missing(const CpAttribute *attribute, guint index)
{
  return attribute->numbers ? isnan(attribute->numbers[index]) : !attribute->texts[index];
}

char *
cp_attribute_dup_text(const CpAttribute *attribute, guint index)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (cp_attribute_is_missing(attribute, index))
    return NULL;
  if (attribute->texts)
    return g_strdup(attribute->texts[index]);

  /* 15 digits print what people typed; 17 are needed only where those lose something. */
  double number = attribute->numbers[index];
  g_ascii_formatd(text, sizeof text, "%.15g", number);
  if (g_ascii_strtod(text, NULL) != number)
    g_ascii_dtostr(text, sizeof text, number);
  return g_strdup(text);
}

const CpAttribute *
cp_attribute_find(const GPtrArray *attributes, const char *name)
{
  const CpAttribute *other_case = NULL;

  for (guint i = 0; i < attributes->len; i++) {
    const CpAttribute *attribute = attributes->pdata[i];

    if (g_str_equal(attribute->name, name))
      return attribute;
    if (!other_case && g_ascii_strcasecmp(attribute->name, name) == 0)
      other_case = attribute;
  }
  return other_case;
}
