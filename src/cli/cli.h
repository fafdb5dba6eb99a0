/* What the commands share. */
#pragma once

#include <glib.h>

#define CLI_ERASE_LINE "\r\033[K"

typedef enum {
  CLI_DONE,
  CLI_FAILED,
  CLI_WRONG_USAGE,
} CliStatus;

/* Each gets its own name as argv[0]. Errors of G_OPTION_ERROR are wrong usage. */
gboolean cli_match(int argc, char **argv, GError **error);
gboolean cli_search(int argc, char **argv, GError **error);
gboolean cli_cluster(int argc, char **argv, GError **error);
gboolean cli_info(int argc, char **argv, GError **error);
gboolean cli_generate(int argc, char **argv, GError **error);
gboolean cli_sweep(int argc, char **argv, GError **error);
gboolean cli_devices(int argc, char **argv, GError **error);

/* An option with a value. GLib leaves file names unconverted, so that UTF-8 works in any locale. */
#define CLI_VALUE(name, place, help, value)                                                        \
  {                                                                                                \
    name, 0, 0, G_OPTION_ARG_FILENAME, place, help, value                                          \
  }
#define CLI_FLAG(name, place, help)                                                                \
  {                                                                                                \
    name, 0, 0, G_OPTION_ARG_NONE, place, help, NULL                                               \
  }

GOptionContext *cli_context_new(const char *operands, const char *summary,
                                const GOptionEntry *entries);

/* Leaves the operands from argv[1] on, and returns their number, or −1. */
int cli_parse_any(GOptionContext *context, int argc, char **argv, GError **error);

/* Returns the operands, of which there must be this many, or NULL. They are borrowed from argv. */
char **cli_parse(GOptionContext *context, int argc, char **argv, int n_operands, GError **error);

/* Returns FALSE. */
gboolean cli_refuse_usage(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* These leave the value as it is where the text is NULL. A choice is its index among the keywords,
 * which are separated by |. */
gboolean cli_parse_choice(const char *option, const char *text, const char *keywords, guint *choice,
                          GError **error);
gboolean cli_parse_count(const char *option, const char *text, guint least, guint *count,
                         GError **error);
gboolean cli_parse_amount(const char *option, const char *text, double *amount, GError **error);
gboolean cli_parse_seed(const char *text, guint64 *seed, GError **error);

/* The other may be NULL, or one graph of a file, as in FILE#N. */
gboolean cli_is_same_file(const char *path, const char *other);

/* Appends a line. Control characters from users' files must not reach a terminal. */
void cli_append_line(GString *text, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* To standard output. For a terminal, control characters become blanks first. */
gboolean cli_print(GString *text, GError **error);
