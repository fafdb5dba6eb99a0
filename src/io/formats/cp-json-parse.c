#include "cp-json-parse.h"

#include "cp-limits.h"
#include "cp-number.h"

#include <glib/gi18n-lib.h>

#define LONGEST_INTEGER 18
#define WORD_CHARACTERS "0123456789+-.abcdefghijklmnopqrstuvwxyzEIN"

static gsize
measure_string(const char *start)
{
  const char *c = start + 1;

  while (*c && *c != '"')
    c += *c == '\\' && c[1] ? 2 : 1;
  return c + (*c != '\0') - start;
}

static void
append_word(GString *json, const char *word, gsize length)
{
  const char *magnitude = word + (*word == '-');
  gsize n_digits = strspn(magnitude, "0123456789");
  gboolean is_long = n_digits > LONGEST_INTEGER && magnitude + n_digits == word + length;

  if (g_str_has_prefix(magnitude, "NaN") || g_str_has_prefix(magnitude, "Infinity"))
    g_string_append(json, "null");
  else if (is_long)
    g_string_append_printf(json, "\"%.*s\"", (int)length, word);
  else
    g_string_append_len(json, word, (gssize)length);
}

/* Also refuses what json-glib mishandles: it follows nesting until the stack runs out, and takes
 * several values in a row. */
static GString *
make_standard(CpSource *source)
{
  GString *json = g_string_sized_new(source->length);
  gboolean has_begun = FALSE;
  guint depth = 0;
  guint line = 1;

  for (const char *c = source->text; *c && !source->error;) {
    gboolean opens = *c == '[' || *c == '{';
    gsize length = strspn(c, WORD_CHARACTERS);

    if (g_str_has_prefix(c, "//")) {
      length = strchrnul(c, '\n') - c;
    } else if (depth == 0 && !g_ascii_isspace(*c) && (has_begun || !opens)) {
      cp_source_fail(source, CP_ERROR_FORMAT, line,
                     _("There is text outside the JSON’s outermost brackets"));
    } else if (length > 0) {
      append_word(json, c, length);
    } else if (strchr("/#'", *c)) {
      cp_source_fail(source, CP_ERROR_FORMAT, line,
                     _("JSON has no %c outside double quotation marks"), *c);
    } else {
      length = *c == '"' ? measure_string(c) : 1;
      g_string_append_len(json, c, (gssize)length);
    }
    line += *c == '\n';
    has_begun |= opens;
    depth += opens - (*c == ']' || *c == '}');
    if (depth > CP_MAX_NESTING)
      cp_source_fail_on_nesting(source, line);
    c += length;
  }
  if (depth > 0)
    cp_source_fail(source, CP_ERROR_FORMAT, line,
                   _("The file is cut off, or a bracket is missing"));
  return json;
}

JsonNode *
cp_json_parse(CpSource *source)
{
  if (!cp_source_check_size(source, CP_MAX_TREE_BYTES))
    return NULL;

  g_autoptr(GString) json = make_standard(source);
  g_autoptr(JsonParser) parser = json_parser_new();
  g_autoptr(GError) error = NULL;

  if (!cp_source_ok(source))
    return NULL;
  if (json_parser_load_from_data(parser, json->str, (gssize)json->len, &error) &&
      json_parser_get_root(parser))
    return json_node_ref(json_parser_get_root(parser));

  /* Its messages start with "<data>:line:column". */
  const char *place = error ? strchr(error->message, ':') : NULL;
  cp_source_fail(source, CP_ERROR_FORMAT, 0, _("The JSON is malformed at line %s"),
                 place ? place + 1 : "1");
  return NULL;
}

char *
cp_json_dup_text(JsonNode *node)
{
  if (!node || JSON_NODE_HOLDS_NULL(node))
    return NULL;
  if (JSON_NODE_HOLDS_VALUE(node) && json_node_get_value_type(node) == G_TYPE_STRING)
    return g_utf8_make_valid(json_node_get_string(node), -1);
  if (JSON_NODE_HOLDS_VALUE(node) && json_node_get_value_type(node) == G_TYPE_INT64)
    return g_strdup_printf("%" G_GINT64_FORMAT, json_node_get_int(node));
  if (JSON_NODE_HOLDS_VALUE(node) && json_node_get_value_type(node) == G_TYPE_DOUBLE) {
    char number[CP_NUMBER_SIZE];

    return g_strdup(cp_number_format(number, json_node_get_double(node)));
  }

  g_autofree char *json = json_to_string(node, FALSE);
  return g_utf8_make_valid(json, -1);
}
