#include "cp-number.h"

#include "cp-words.h"

#include <math.h>

#define EXACT_DIGITS 15
#define LONGEST_NUMBER 400

/* Up to 15 digits and their power of ten are exact doubles, so one division rounds correctly. */
static gboolean
parse_short(const char *text, char decimal_mark, double *number)
{
  gboolean negative = *text == '-';
  gboolean in_fraction = FALSE;
  guint64 digits = 0;
  guint64 scale = 1;
  guint n_digits = 0;

  for (const char *c = text + negative; *c; c++) {
    if (*c >= '0' && *c <= '9' && n_digits++ < EXACT_DIGITS) {
      digits = digits * 10 + (*c - '0');
      scale *= in_fraction ? 10 : 1;
    } else if (*c == decimal_mark && !in_fraction) {
      in_fraction = TRUE;
    } else {
      return FALSE;
    }
  }
  *number = (negative ? -1.0 : 1.0) * (double)digits / (double)scale;
  return n_digits > 0;
}

static gboolean
is_group_mark(gunichar c, char decimal_mark)
{
  return c == (decimal_mark == '.' ? ',' : '.') || c == '\'' || c == 0x2019 ||
         g_unichar_type(c) == G_UNICODE_SPACE_SEPARATOR;
}

gboolean
cp_number_parse(const char *text, char decimal_mark, double *number)
{
  char plain[LONGEST_NUMBER + 1];
  gsize length = 0;
  guint n_digits = 0;
  gboolean may_group = TRUE;
  gboolean grouped = FALSE;
  double unit = 1;

  if (parse_short(text, decimal_mark, number))
    return TRUE;

  for (const char *c = text; *c; c = g_utf8_next_char(c)) {
    gunichar character = (guchar)*c < 0x80 ? (gunichar)*c : g_utf8_get_char(c);
    const char *rest = g_utf8_next_char(c);

    if (length == LONGEST_NUMBER)
      return FALSE;
    if (g_ascii_isdigit(*c)) {
      may_group &= grouped || n_digits > 0 || *c != '0';
      n_digits++;
      plain[length++] = *c;
    } else if (*c == decimal_mark || *c == 'e' || *c == 'E') {
      may_group = FALSE;
      plain[length++] = *c == decimal_mark ? '.' : 'e';
    } else if (*c == '+' || *c == '-' || character == 0x2212) {
      plain[length++] = *c == '+' ? '+' : '-';
    } else if (*c == '%' && !*rest) {
      unit = 100;
    } else if (!is_group_mark(character, decimal_mark) || n_digits == 0) {
      return FALSE;
    } else if (strcmp(rest, "%") != 0) {
      if (!may_group || n_digits > 3 || strspn(rest, "0123456789") != 3)
        return FALSE;
      grouped = TRUE;
      n_digits = 0;
    }
  }
  plain[length] = '\0';

  char *end = NULL;
  *number = g_ascii_strtod(plain, &end) / unit;
  return length > 0 && !*end && isfinite(*number);
}

char *
cp_number_format(char *buffer, double number)
{
  g_ascii_formatd(buffer, CP_NUMBER_SIZE, "%.15g", number);
  return g_ascii_strtod(buffer, NULL) == number ? buffer
                                                : g_ascii_dtostr(buffer, CP_NUMBER_SIZE, number);
}

gboolean
cp_number_parse_either(const char *text, double *number)
{
  return cp_number_parse(text, '.', number) || cp_number_parse(text, ',', number);
}

gboolean
cp_is_number(const char *text)
{
  double number;

  return cp_number_parse_either(text, &number);
}

gboolean
cp_count_parse(const char *text, guint *count)
{
  guint64 value = 0;

  for (const char *c = text; *c; c++) {
    value = value * 10 + (*c - '0');
    if (!g_ascii_isdigit(*c) || value >= G_MAXUINT)
      return FALSE;
  }
  *count = value;
  return *text != '\0';
}

gboolean
cp_is_spreadsheet_error(const char *text)
{
  static const char *const errors[] = {"#N/A",   "#NV",   "#DIV/0!", "#VALUE!",
                                       "#WERT!", "#NUM!", "#REF!",   "#NAME?"};

  for (guint i = 0; *text == '#' && i < G_N_ELEMENTS(errors); i++)
    if (g_str_has_prefix(text, errors[i]))
      return TRUE;
  return FALSE;
}

gboolean
cp_number_is_missing(const char *text)
{
  if (!*text || g_ascii_isdigit(*text))
    return !*text;
  return cp_is_spreadsheet_error(text) ||
         cp_is_one_of(text,
                      "na n/a n.a. <na> nan -nan +nan null none nil missing unknown \\n - – — ? . "
                      "inf +inf -inf infinity -infinity");
}

gboolean
cp_number_is_code(const char *text)
{
  const char *digits = text + (*text == '-');
  gsize length = 0;

  while (g_ascii_isdigit(digits[length]))
    length++;
  return !digits[length] && (length > EXACT_DIGITS || (length > 1 && digits[0] == '0'));
}

gboolean
cp_mark_vote_add(CpMarkVote *vote, const char *text)
{
  double with_point = 0;
  double with_comma = 0;
  gboolean fits_point = cp_number_parse(text, '.', &with_point);

  if (fits_point && vote->needs_point)
    return TRUE;
  gboolean fits_comma = cp_number_parse(text, ',', &with_comma);

  vote->needs_point |= fits_point && !fits_comma;
  vote->needs_comma |= fits_comma && !fits_point;
  vote->is_unclear |= fits_point && fits_comma && strpbrk(text, vote->doubts_points ? ",." : ",");
  return fits_point || fits_comma;
}

char
cp_mark_vote_decide(const CpMarkVote *vote, char chosen)
{
  if (vote->needs_point != vote->needs_comma)
    return vote->needs_point ? '.' : ',';
  if (vote->needs_point)
    return 0;
  if (chosen)
    return chosen;
  return vote->is_unclear ? 0 : '.';
}
