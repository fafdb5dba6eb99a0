/* Numbers as people and programs spell them, whatever the locale. */
#pragma once

#include <glib.h>

/* Reads all of the text with the given decimal mark, '.' or ','. The other mark, spaces and
 * apostrophes may group thousands; a typographic minus and a final % are understood. */
gboolean cp_number_parse(const char *text, char decimal_mark, double *number);

#define CP_NUMBER_SIZE G_ASCII_DTOSTR_BUF_SIZE

/* Fills and returns a buffer of CP_NUMBER_SIZE with a short text that reads back exactly. */
char *cp_number_format(char *buffer, double number);

/* With a decimal point if that fits, else with a comma. */
gboolean cp_number_parse_either(const char *text, double *number);
gboolean cp_is_number(const char *text);

/* Plain digits that fit a guint. */
gboolean cp_count_parse(const char *text, guint *count);

/* Empty, NA, nan, null, Inf and the like: what stands in a column of numbers for "no value". */
gboolean cp_number_is_missing(const char *text);

/* Whether the text starts with one such as #N/A or #DIV/0!. */
gboolean cp_is_spreadsheet_error(const char *text);

/* Whether these are digits that would not come back from a double, such as 007. */
gboolean cp_number_is_code(const char *text);

/* The evidence on which decimal mark a set of numbers uses. */
typedef struct {
  gboolean doubts_points; /* given: whether 1.234 is as unclear as 1,234. The rest start at zero */
  gboolean needs_point;
  gboolean needs_comma;
  gboolean is_unclear; /* some number reads both ways */
} CpMarkVote;

/* Returns FALSE if the text is no number with either mark. */
gboolean cp_mark_vote_add(CpMarkVote *vote, const char *text);

/* '.' or ',', or 0 where the evidence is contradictory, or unclear and no mark was chosen. */
char cp_mark_vote_decide(const CpMarkVote *vote, char chosen);
