#include "cp-words.h"

#define NO_BREAK_SPACE "\xc2\xa0"

char *
cp_next_line(char **cursor, guint *line)
{
  char *start = *cursor;
  char *end = strchrnul(start, '\n');

  if (!*start)
    return NULL;
  *cursor = end + (*end != '\0');
  *end = '\0';
  ++*line;
  return start;
}

static inline gsize
blank_length(const char *text)
{
  if (*text == ' ' || *text == '\t')
    return 1;
  return text[0] == NO_BREAK_SPACE[0] && text[1] == NO_BREAK_SPACE[1] ? 2 : 0;
}

static inline char *
skip_blanks(char *text)
{
  for (gsize length; (length = blank_length(text)) > 0;)
    text += length;
  return text;
}

/* A quote within is doubled, or follows a backslash. An unclosed quote runs to the end. */
static char *
unquote(char *start, char **cursor)
{
  char *to = start;
  char *from = start + 1;

  for (; *from; from++) {
    if (from[1] == '"' && (*from == '"' || (*from == '\\' && from[2] && strchr(from + 2, '"'))))
      from++;
    else if (*from == '"')
      break;
    *to++ = *from;
  }
  *cursor = from + (*from != '\0');
  *to = '\0';
  return start;
}

char *
cp_next_word(char **cursor)
{
  char *start = skip_blanks(*cursor);
  char *end = start;

  if (!*start)
    return NULL;
  if (*start == '"')
    return unquote(start, cursor);
  if (*start == '(') {
    char *bracket = start + 1 + strcspn(start + 1, "()");

    end = *bracket == ')' ? bracket : start;
  }
  while (*end && !blank_length(end))
    end++;
  *cursor = end + blank_length(end);
  *end = '\0';
  return start;
}

char *
cp_trim(char *text)
{
  char *start = skip_blanks(text);
  char *end = start + strlen(start);

  while (end > start) {
    if (blank_length(end - 1) == 1)
      end -= 1;
    else if (end - start >= 2 && blank_length(end - 2) == 2)
      end -= 2;
    else
      break;
  }
  *end = '\0';
  return start;
}

gboolean
cp_is_one_of(const char *text, const char *words)
{
  gsize length = strlen(text);

  for (const char *word = words; *word;) {
    const char *end = word;

    while (*end && *end != ' ')
      end++;
    if ((gsize)(end - word) == length && g_ascii_strncasecmp(word, text, length) == 0)
      return TRUE;
    word = end + (*end != '\0');
  }
  return FALSE;
}

guint
cp_cut_record_number(char *path)
{
  char *mark = strrchr(path, '#');
  guint64 number;

  if (!mark || !g_ascii_string_to_unsigned(mark + 1, 10, 1, G_MAXINT, &number, NULL))
    return 0;
  *mark = '\0';
  return number;
}

char *
cp_dup_extension(const char *name)
{
  g_autofree char *lower = g_ascii_strdown(name, -1);

  if (g_str_has_suffix(lower, ".gz"))
    lower[strlen(lower) - strlen(".gz")] = '\0';
  const char *dot = strrchr(lower, '.');
  return g_strdup(dot ? dot + 1 : "");
}

gboolean
cp_has_extension(const char *path, const char *words)
{
  const char *dot = strrchr(path, '.');

  return dot && cp_is_one_of(dot + 1, words);
}
