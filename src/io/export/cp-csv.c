#include "cp-csv.h"

#include <math.h>

static gboolean
is_formula(const char *text)
{
  const char *start = text + strspn(text, " ");
  gboolean is_negative_number =
      start[0] == '-' && g_ascii_isdigit(start[1]) && !start[1 + strspn(start + 1, "0123456789.")];

  return *start && strchr("=+-@\t\r", *start) && !is_negative_number;
}

void
cp_csv_append_text(GString *csv, const char *text)
{
  gboolean quoted = strpbrk(text, "\",;\t\n\r") || (*text && strchr(" #%", *text)) ||
                    g_str_has_prefix(text, "//");

  if (quoted)
    g_string_append_c(csv, '"');
  if (is_formula(text))
    g_string_append_c(csv, '\'');
  for (const char *c = text; *c; c++) {
    if (*c == '"')
      g_string_append_c(csv, '"');
    g_string_append_c(csv, *c);
  }
  if (quoted)
    g_string_append_c(csv, '"');
}

void
cp_csv_append_next_number(GString *csv, const char *format, double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_c(csv, ',');
  if (!isnan(number))
    g_string_append(csv, g_ascii_formatd(text, sizeof text, format, number));
}
