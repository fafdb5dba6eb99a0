/* Guesses how a table is punctuated, from its first lines. */
#include "cp-number.h"
#include "cp-table.h"
#include "cp-words.h"

#define SCANNED_LINES 100
#define SCANNED_BYTES (1 << 18)

/* What a line has outside quotes, and before any networkx dictionary. Quoted text becomes q. */
static char *
dup_bare_line(const char *line)
{
  GString *bare = g_string_new(NULL);
  gboolean quoted = FALSE;

  for (const char *c = line; *c; c++) {
    if (!quoted && (g_str_has_prefix(c, "{'") || g_str_has_prefix(c, " # ")))
      break;
    if (!quoted && *c == '(' && (c == line || c[-1] == ' ') && c[1 + strcspn(c + 1, "()")] == ')') {
      c = strchr(c, ')');
      g_string_append_c(bare, 'q');
    } else if (*c == '"' && (quoted || strchr(c + 1, '"'))) {
      quoted = !quoted;
      g_string_append_c(bare, 'q');
    } else if (!quoted && !(*c == '\t' && c > line && strchr(",;", c[-1]))) {
      g_string_append_c(bare, *c);
    }
  }
  return g_strstrip(g_string_free(bare, FALSE));
}

/* Long enough for some lines of a wide matrix, or to get past a preamble of comments. */
static char *
dup_head(const char *text)
{
  const char *end = text;

  for (guint n_lines = 0; *end && n_lines < SCANNED_LINES && end - text < SCANNED_BYTES;) {
    n_lines += !strchr("#%\n", *end);
    end = strchrnul(end, '\n');
    end += *end != '\0';
  }
  return g_utf8_make_valid(text, MIN(end - text, SCANNED_BYTES));
}

static void
join_quoted_lines(char *text)
{
  for (char *quote = strchr(text, '"'); quote; quote = strchr(quote + 1, '"')) {
    char *closing = strchr(quote + 1, '"');

    if (closing && (quote == text || strchr("\n\t,;\"", quote[-1])))
      for (; quote < closing; quote++)
        *quote = *quote == '\n' ? ' ' : *quote;
  }
}

static GPtrArray *
list_bare_lines(const char *text, gboolean with_comments)
{
  GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
  g_autofree char *head = dup_head(text);
  char *cursor = head;
  guint number = 0;

  join_quoted_lines(head);
  for (char *line; lines->len < SCANNED_LINES && (line = cp_next_line(&cursor, &number));) {
    line = cp_trim(line);
    if (*line && (with_comments || !strchr("#%", *line)))
      g_ptr_array_add(lines, dup_bare_line(line));
  }
  return lines;
}

static guint
count_character(const char *line, char character)
{
  guint count = 0;

  for (; *line; line++)
    count += *line == character;
  return count;
}

/* Lines that it splits, plus those that it splits like the line before; 0 if it splits too few. */
static guint
score_separator(const GPtrArray *lines, char separator)
{
  guint n_split = 0;
  guint n_alike = 0;
  guint run = 0;
  guint previous = 0;

  for (guint i = 0; i < lines->len; i++) {
    guint count = count_character(lines->pdata[i], separator);

    n_split += count > 0;
    n_alike += count > 0 && count == previous;
    run = count > 0 ? run + 1 : 0;
    previous = count;
  }
  return 2 * n_split >= lines->len || run >= 2 ? n_split + n_alike : 0;
}

/* Whether blanks give three or more columns in which every comma is part of a number: a b 0,5. */
static gboolean
commas_are_decimal(const GPtrArray *lines)
{
  for (guint i = 0; i < lines->len; i++) {
    g_autofree char *line = g_strdup(lines->pdata[i]);
    gboolean has_comma = strchr(line, ',') != NULL;
    char *cursor = line;
    guint n_words = 0;

    for (const char *word; (word = cp_next_word(&cursor)); n_words++)
      if (strchr(word, ',') && (!cp_is_number(word) || *word == ',' || g_str_has_suffix(word, ",")))
        return FALSE;
    if (has_comma && n_words < 3)
      return FALSE;
  }
  return TRUE;
}

/* Whether lines of numbers use tabs and spaces alike, as in "1 2<tab>5". */
static gboolean
tabs_are_blanks(const GPtrArray *lines)
{
  gboolean has_space = FALSE;

  for (guint i = 0; i < lines->len; i++) {
    const char *line = lines->pdata[i];

    if (line[strspn(line, "0123456789.eE+- \t")])
      return FALSE;
    has_space |= strchr(line, ' ') != NULL;
  }
  return has_space;
}

char
cp_guess_separator(const char *text)
{
  g_autoptr(GPtrArray) lines = list_bare_lines(text, cp_guess_hash_starts_ids(text));
  char best = ' ';
  guint best_score = 0;

  for (const char *separator = "\t;,|"; *separator; separator++) {
    guint score = score_separator(lines, *separator);

    if (score > best_score) {
      best = *separator;
      best_score = score;
    }
  }
  if ((best == ',' && commas_are_decimal(lines)) || (best == '\t' && tabs_are_blanks(lines)))
    return ' ';
  return best;
}

gboolean
cp_guess_hash_starts_ids(const char *text)
{
  g_autoptr(GPtrArray) lines = list_bare_lines(text, TRUE);
  guint n_tags = 0;

  for (guint i = 0; i < lines->len; i++) {
    const char *line = lines->pdata[i];
    const char *second = line + strcspn(line, "\t;, ");

    second += strspn(second, "\t;, ");
    n_tags += line[0] == '#' && !strchr(" \t#", line[1]);
    if (second[0] == '#' && !strchr(" \t#", second[1]) && !g_str_has_prefix(line, "# ") &&
        !cp_is_spreadsheet_error(second))
      return TRUE;
  }
  return n_tags > 2 && n_tags + 1 >= lines->len;
}
