/* GML: keys with values, which are words, "strings" or [ lists of more ]. */
#include "cp-formats.h"
#include "cp-limits.h"
#include "cp-words.h"

#include <glib/gi18n-lib.h>

#define LONGEST_ENTITY 10
#define LONGEST_PATH 200

typedef enum {
  TOKEN_END,
  TOKEN_WORD,
  TOKEN_STRING,
  TOKEN_OPEN,
  TOKEN_CLOSE,
} Token;

/* A value within a node or an edge, under a path such as "graphics.x". */
typedef struct {
  GString *text;
  gboolean is_text;
} Field;

typedef struct {
  CpBuilder *builder;
  const char *cursor;
  GString *token;
  GString *path;
  GHashTable *field_of_path;
  GPtrArray *paths; /* in the file's order */
} Reader;

static void
field_free(Field *field)
{
  g_string_free(field->text, TRUE);
  g_free(field);
}

/* The character that an entity such as &#246; or &amp; stands for, or 0. */
static gunichar
decode_entity(const char *name)
{
  static const char *const names[] = {"amp", "quot", "lt", "gt", "apos"};
  gboolean is_hex = g_ascii_strncasecmp(name, "#x", 2) == 0;
  guint64 code;

  for (guint i = 0; i < G_N_ELEMENTS(names); i++)
    if (g_str_equal(name, names[i]))
      return "&\"<>'"[i];
  if (*name == '#' &&
      g_ascii_string_to_unsigned(name + 1 + is_hex, is_hex ? 16 : 10, 1, 0x10ffff, &code, NULL) &&
      g_unichar_validate(code))
    return code;
  return 0;
}

static Token
read_string(Reader *reader)
{
  guint first_line = reader->builder->line;
  const char *c = reader->cursor + 1;

  for (; *c && *c != '"'; c++) {
    gsize length = *c == '&' ? strcspn(c + 1, ";&\" ") : 0;
    g_autofree char *name = length && length <= LONGEST_ENTITY ? g_strndup(c + 1, length) : NULL;
    gunichar character = name && c[length + 1] == ';' ? decode_entity(name) : 0;

    reader->builder->line += *c == '\n';
    if (character) {
      g_string_append_unichar(reader->token, character);
      c += length + 1;
    } else {
      g_string_append_c(reader->token, *c);
    }
  }
  if (!*c)
    cp_source_fail(reader->builder->source, CP_ERROR_FORMAT, first_line,
                   _("A quotation mark opens here and is never closed"));
  reader->cursor = c + (*c != '\0');
  return TOKEN_STRING;
}

static Token
next_token(Reader *reader)
{
  const char *c = reader->cursor;

  while (g_ascii_isspace(*c) || *c == '#') {
    reader->builder->line += *c == '\n';
    c = *c == '#' ? strchrnul(c, '\n') : c + 1;
  }
  reader->cursor = c;
  g_string_truncate(reader->token, 0);
  if (!*c || !cp_source_ok(reader->builder->source))
    return TOKEN_END;
  if (*c == '"')
    return read_string(reader);

  gsize length = MAX(strcspn(c, " \t\n[]\""), 1);
  g_string_append_len(reader->token, c, (gssize)length);
  reader->cursor += length;
  return *c == '[' ? TOKEN_OPEN : *c == ']' ? TOKEN_CLOSE : TOKEN_WORD;
}

/* Reads a key and the first token of its value. Returns NULL where the list ends, or on failure. */
static char *
next_entry(Reader *reader, guint depth, Token *value)
{
  CpBuilder *builder = reader->builder;
  Token token = next_token(reader);
  g_autofree char *key = NULL;

  if (token == (depth > 0 ? TOKEN_CLOSE : TOKEN_END))
    return NULL;
  if (token == TOKEN_WORD || token == TOKEN_STRING) {
    key = g_strdup(reader->token->str);
    token = *value = next_token(reader);
  }

  if (token == TOKEN_END)
    cp_source_fail(builder->source, CP_ERROR_FORMAT, builder->line,
                   _("The file is cut off, or a “]” is missing"));
  else if (!key || token == TOKEN_CLOSE)
    cp_source_fail(builder->source, CP_ERROR_FORMAT, builder->line,
                   _("GML expects a key and its value before this “%s”"), reader->token->str);
  else if (token == TOKEN_OPEN && depth == CP_MAX_NESTING)
    cp_source_fail_on_nesting(builder->source, builder->line);
  return cp_source_ok(builder->source) ? g_steal_pointer(&key) : NULL;
}

static void
skip_list(Reader *reader, guint depth)
{
  Token value;

  for (char *key; (key = next_entry(reader, depth, &value)); g_free(key))
    if (value == TOKEN_OPEN)
      skip_list(reader, depth + 1);
}

/* networkx writes a list as one key many times over. */
static void
add_field(Reader *reader, Token token)
{
  Field *field = g_hash_table_lookup(reader->field_of_path, reader->path->str);

  if (g_str_equal(reader->token->str, "_networkx_list_start"))
    return;
  if (field) {
    g_string_append_printf(field->text, ", %s", reader->token->str);
    field->is_text = TRUE;
    return;
  }

  char *path = g_strdup(reader->path->str);
  field = g_new(Field, 1);
  *field = (Field){g_string_new(reader->token->str), token == TOKEN_STRING};
  g_hash_table_insert(reader->field_of_path, path, field);
  g_ptr_array_add(reader->paths, path);
}

static void
collect_fields(Reader *reader, guint depth)
{
  gsize prefix = reader->path->len;
  Token value;

  for (char *key; (key = next_entry(reader, depth, &value)); g_free(key)) {
    g_string_append(reader->path, key);
    if (value != TOKEN_OPEN) {
      add_field(reader, value);
    } else if (reader->path->len > LONGEST_PATH) {
      cp_source_fail_on_nesting(reader->builder->source, reader->builder->line);
    } else {
      g_string_append_c(reader->path, '.');
      collect_fields(reader, depth + 1);
    }
    g_string_truncate(reader->path, prefix);
  }
}

static const char *
get_field(const Reader *reader, const char *path)
{
  const Field *field = g_hash_table_lookup(reader->field_of_path, path);

  return field ? field->text->str : NULL;
}

static const char *
require_field(const Reader *reader, const char *item, const char *path)
{
  const char *text = get_field(reader, path);

  if (!text)
    cp_source_fail(reader->builder->source, CP_ERROR_FORMAT, reader->builder->line,
                   _("The “%s” that ends here lacks its “%s”"), item, path);
  return text;
}

static void
store_fields(Reader *reader, CpDomain domain, guint item, const char *structural_keys)
{
  for (guint i = 0; i < reader->paths->len; i++) {
    const char *path = reader->paths->pdata[i];
    const Field *field = g_hash_table_lookup(reader->field_of_path, path);

    if (g_str_equal(path, "LabelGraphics.text") && !get_field(reader, "label"))
      path = "label";
    if (!cp_is_one_of(path, structural_keys) && !strstr(path, "raphics.") &&
        !g_str_has_prefix(path, "edgeAnchor."))
      cp_builder_set_named(reader->builder, domain, path,
                           field->is_text ? CP_COLUMN_TEXTS : CP_COLUMN_UNTYPED, item,
                           field->text->str);
  }
}

static void
add_node(Reader *reader)
{
  const char *id = require_field(reader, "node", "id");

  if (!id)
    return;
  guint vertex = cp_builder_declare_vertex(reader->builder, id);
  /* Programs number their vertices as they write them; an id in letters was someone's choice. */
  reader->builder->labels_as_ids &= id[strspn(id, "-0123456789")] == '\0';
  cp_builder_place(reader->builder, vertex, get_field(reader, "graphics.x"),
                   get_field(reader, "graphics.y"), FALSE);
  store_fields(reader, CP_OF_VERTICES, vertex, "id root_index");
}

static CpDirection
parse_direction(const char *flag)
{
  return cp_is_one_of(flag, "0 false") ? CP_DIRECTION_UNDIRECTED : CP_DIRECTION_DIRECTED;
}

static void
add_edge(Reader *reader)
{
  const char *source = require_field(reader, "edge", "source");
  const char *target = require_field(reader, "edge", "target");
  const char *directed = get_field(reader, "directed");

  if (!source || !target)
    return;
  guint edge = cp_builder_edge_by_ids(reader->builder, source, target);
  if (directed)
    cp_builder_direct_edge(reader->builder, edge, parse_direction(directed));
  store_fields(reader, CP_OF_EDGES, edge, "source target directed id key root_index");
}

static void
read_graph(Reader *reader)
{
  Token value;

  for (char *key; (key = next_entry(reader, 1, &value)); g_free(key)) {
    if (value == TOKEN_OPEN) {
      g_ptr_array_set_size(reader->paths, 0);
      g_hash_table_remove_all(reader->field_of_path);
      collect_fields(reader, 2);
      if (cp_is_one_of(key, "node"))
        add_node(reader);
      else if (cp_is_one_of(key, "edge"))
        add_edge(reader);
    } else if (cp_is_one_of(key, "directed")) {
      reader->builder->direction = parse_direction(reader->token->str);
    }
  }
}

void
cp_read_gml(CpBuilder *builder)
{
  g_autoptr(GString) token = g_string_new(NULL);
  g_autoptr(GString) path = g_string_new(NULL);
  g_autoptr(GHashTable) fields =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)field_free);
  g_autoptr(GPtrArray) paths = g_ptr_array_new();
  Reader reader = {builder, builder->source->text, token, path, fields, paths};
  guint n_graphs = 0;
  Token value;

  builder->line = 1;
  builder->direction = CP_DIRECTION_UNDIRECTED;
  builder->labels_as_ids = TRUE;
  for (char *key; (key = next_entry(&reader, 0, &value)); g_free(key)) {
    if (value != TOKEN_OPEN)
      continue;
    if (cp_is_one_of(key, "graph") && n_graphs++ == cp_source_wanted_record(builder->source))
      read_graph(&reader);
    else
      skip_list(&reader, 1);
  }
  cp_source_report_records(builder->source, n_graphs);
}
