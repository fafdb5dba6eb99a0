#include "cp-json-writer.h"

#include <math.h>

static void
append_string(GString *json, const char *text)
{
  g_string_append_c(json, '"');
  for (const char *c = text; *c; c++) {
    if (*c == '"' || *c == '\\')
      g_string_append_c(json, '\\');
    if (g_ascii_iscntrl(*c))
      g_string_append_printf(json, "\\u%04x", *c);
    else
      g_string_append_c(json, *c);
  }
  g_string_append_c(json, '"');
}

static void
start_value(GString *json, const char *key)
{
  if (json->len > 0 && !strchr("[{", json->str[json->len - 1]))
    g_string_append(json, ", ");
  if (key) {
    append_string(json, key);
    g_string_append(json, ": ");
  }
}

void
cp_json_open(GString *json, const char *key, char bracket)
{
  start_value(json, key);
  g_string_append_c(json, bracket);
}

void
cp_json_close(GString *json, char bracket)
{
  g_string_append_c(json, bracket);
}

void
cp_json_add_text(GString *json, const char *key, const char *text)
{
  start_value(json, key);
  if (text)
    append_string(json, text);
  else
    g_string_append(json, "null");
}

void
cp_json_add_number(GString *json, const char *key, double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  start_value(json, key);
  g_string_append(json,
                  isfinite(number) ? g_ascii_formatd(text, sizeof text, "%.12g", number) : "null");
}

void
cp_json_add_boolean(GString *json, const char *key, gboolean value)
{
  start_value(json, key);
  g_string_append(json, value ? "true" : "false");
}

void
cp_json_add_texts(GString *json, const char *key, const GPtrArray *texts)
{
  cp_json_open(json, key, '[');
  for (guint i = 0; i < texts->len; i++)
    cp_json_add_text(json, NULL, texts->pdata[i]);
  cp_json_close(json, ']');
}
