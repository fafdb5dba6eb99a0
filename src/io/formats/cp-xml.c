#include "cp-xml.h"

#include "cp-limits.h"

#include <expat.h>
#include <glib/gi18n-lib.h>

#define CHUNK_BYTES ((gsize)1 << 16)

typedef struct {
  XML_Parser expat;
  CpBuilder *builder;
  const CpXmlHandlers *handlers;
  gpointer data;
  GString *text; /* of all open elements, the outermost first */
  gsize text_start[CP_MAX_NESTING + 1];
  guint depth;
  const char *document;
  const char *next_newline; /* the first that builder->line has not counted, or NULL */
} Parser;

const char *
cp_xml_get(const char **attributes, const char *name)
{
  for (; attributes[0]; attributes += 2)
    if (attributes[0][0] == name[0] && g_str_equal(attributes[0], name))
      return attributes[1];
  return NULL;
}

const char *
cp_xml_require(CpBuilder *builder, const char *element, const char **attributes, const char *name)
{
  const char *value = cp_xml_get(attributes, name);

  if (!value)
    cp_source_fail(builder->source, CP_ERROR_FORMAT, builder->line, _("<%s> lacks its “%s”"),
                   element, name);
  return value;
}

guint
cp_xml_add_edge(CpBuilder *builder, const char **attributes)
{
  const char *source = cp_xml_require(builder, "edge", attributes, "source");
  const char *target = cp_xml_require(builder, "edge", attributes, "target");

  return source && target ? cp_builder_edge_by_ids(builder, source, target) : CP_NONE;
}

CpColumnType
cp_xml_column_type(const char *type)
{
  static const char *const numeric[] = {"int",   "integer", "long",       "short",      "byte",
                                        "float", "double",  "biginteger", "bigdecimal", NULL};

  if (!type)
    return CP_COLUMN_UNTYPED;
  g_autofree char *lower = g_ascii_strdown(type, -1);
  if (g_strv_contains(numeric, lower))
    return CP_COLUMN_NUMBERS;
  return g_str_has_prefix(lower, "bool") ? CP_COLUMN_BOOLEANS : CP_COLUMN_TEXTS;
}

static const char *
local_name(const char *name)
{
  const char *colon = strchr(name, ':');

  return colon ? colon + 1 : name;
}

/* Expat says −1 until it has a place. */
static gsize
count_parsed(const Parser *parser)
{
  XML_Index index = XML_GetCurrentByteIndex(parser->expat);

  return MAX(index, 0);
}

/* Several times cheaper than Expat's own count, which decodes every character again. */
static void
count_lines(Parser *parser)
{
  const char *here = parser->document + count_parsed(parser);

  while (parser->next_newline && parser->next_newline < here) {
    parser->builder->line++;
    parser->next_newline = strchr(parser->next_newline + 1, '\n');
  }
}

static void
on_start(void *data, const char *name, const char **attributes)
{
  Parser *parser = data;
  CpSource *source = parser->builder->source;

  count_lines(parser);
  if (parser->depth == CP_MAX_NESTING)
    cp_source_fail_on_nesting(source, parser->builder->line);
  if (source->error)
    return;
  parser->text_start[++parser->depth] = parser->text->len;
  parser->handlers->start(parser->data, local_name(name), attributes);
}

static void
on_end(void *data, const char *name)
{
  Parser *parser = data;

  if (parser->builder->source->error)
    return;

  gsize start = parser->text_start[parser->depth--];
  parser->handlers->end(parser->data, local_name(name), parser->text->str + start);
  if (parser->text->len > start)
    g_string_truncate(parser->text, start);
}

static void
on_text(void *data, const char *text, int length)
{
  Parser *parser = data;

  /* Most text is indentation. */
  if (parser->text->len == parser->text_start[parser->depth])
    for (; length > 0 && (*text == ' ' || *text == '\n' || *text == '\t'); length--)
      text++;
  if (length > 0)
    g_string_append_len(parser->text, text, length);
}

static void
on_skipped_entity(void *data, const char *name, int is_parameter)
{
  Parser *parser = data;

  count_lines(parser);
  cp_source_fail(parser->builder->source, CP_ERROR_FORMAT, parser->builder->line,
                 _("It refers to the outside entity “%s”, and those are never loaded"), name);
}

static int
on_outside_entity(XML_Parser expat, const char *context, const char *base, const char *system_id,
                  const char *public_id)
{
  on_skipped_entity(XML_GetUserData(expat), system_id, FALSE);
  return XML_STATUS_ERROR;
}

static void
fail_on_memory(CpSource *source, guint line)
{
  cp_source_fail(source, CP_ERROR_MEMORY, line, _("There is not enough memory to read its XML"));
}

static void
report_failure(Parser *parser)
{
  enum XML_Error code = XML_GetErrorCode(parser->expat);
  CpSource *source = parser->builder->source;

  count_lines(parser);
  guint line = parser->builder->line;
  if (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN ||
      code == XML_ERROR_UNCLOSED_CDATA_SECTION)
    cp_source_fail(source, CP_ERROR_FORMAT, line, _("The file is cut off: its XML ends too early"));
  else if (code == XML_ERROR_AMPLIFICATION_LIMIT_BREACH)
    cp_source_fail(source, CP_ERROR_LIMIT, line, _("Its XML entities expand beyond the limit"));
  else if (code == XML_ERROR_NO_MEMORY)
    fail_on_memory(source, line);
  else if (code == XML_ERROR_INVALID_TOKEN)
    cp_source_fail(source, CP_ERROR_FORMAT, line,
                   _("The XML has a character that is not allowed here, such as a bare & or <"));
  else
    cp_source_fail(source, CP_ERROR_FORMAT, line, _("The XML is malformed: %s"),
                   XML_ErrorString(code));
}

void
cp_xml_parse(CpBuilder *builder, const CpXmlHandlers *handlers, gpointer data)
{
  CpSource *source = builder->source;
  g_autoptr(GString) text = g_string_new(NULL);
  const char *end = source->text + source->length;
  Parser parser = {
      .expat = XML_ParserCreate("UTF-8"), /* whatever the declaration says, it is UTF-8 by now */
      .builder = builder,
      .handlers = handlers,
      .data = data,
      .text = text,
      .document = source->text + strspn(source->text, " \t\n"),
      .next_newline = strchr(source->text, '\n'),
  };

  if (!parser.expat) {
    fail_on_memory(source, 0);
    return;
  }
  builder->line = 1;
  XML_SetUserData(parser.expat, &parser);
  XML_SetElementHandler(parser.expat, on_start, on_end);
  XML_SetCharacterDataHandler(parser.expat, on_text);
  XML_SetSkippedEntityHandler(parser.expat, on_skipped_entity);
  XML_SetExternalEntityRefHandler(parser.expat, on_outside_entity);

  for (const char *chunk = parser.document; chunk < end && cp_source_ok(source);) {
    /* Expat scans an unfinished token again with each chunk, so chunks grow along with it. */
    gsize pending = chunk - parser.document - count_parsed(&parser);
    gsize length = MIN(CLAMP(pending, CHUNK_BYTES, G_MAXINT / 4), (gsize)(end - chunk));

    if (XML_Parse(parser.expat, chunk, (int)length, chunk + length == end) != XML_STATUS_OK)
      report_failure(&parser);
    chunk += length;
  }
  XML_ParserFree(parser.expat);
}
