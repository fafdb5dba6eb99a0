#include "cp-graphml-writer.h"

#define FLUSH_BYTES (1 << 16)

GString *
cp_graphml_begin(void)
{
  return g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                      "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n");
}

/* XML 1.0 has no way at all to write most control characters. */
void
cp_graphml_append_escaped(GString *xml, const char *text)
{
  for (const char *c = text; *c; c = g_utf8_next_char(c)) {
    gunichar character = g_utf8_get_char(c);

    if (strchr("<>&\"\t\n\r", *c))
      g_string_append_printf(xml, "&#%d;", *c);
    else if (character < ' ' || character == 0xfffe || character == 0xffff)
      g_string_append_unichar(xml, 0xfffd);
    else
      g_string_append_unichar(xml, character);
  }
}

void
cp_graphml_append_key(GString *xml, const char *scope, const char *id, const char *name,
                      gboolean is_number)
{
  g_string_append_printf(xml, "  <key id=\"%s\" for=\"%s\" attr.name=\"", id, scope);
  cp_graphml_append_escaped(xml, name);
  g_string_append_printf(xml, "\" attr.type=\"%s\"/>\n", is_number ? "double" : "string");
}

void
cp_graphml_append_data(GString *xml, const char *key, const char *text)
{
  if (!text)
    return;
  g_string_append_printf(xml, "<data key=\"%s\">", key);
  cp_graphml_append_escaped(xml, text);
  g_string_append(xml, "</data>");
}

void
cp_graphml_flush(GString *xml, CpOutput *output)
{
  if (xml->len < FLUSH_BYTES)
    return;
  fwrite(xml->str, 1, xml->len, output->file);
  g_string_truncate(xml, 0);
}

gboolean
cp_graphml_finish(GString *xml, CpOutput *output, GError **error)
{
  g_string_append(xml, "  </graph>\n</graphml>\n");
  fwrite(xml->str, 1, xml->len, output->file);
  return cp_output_commit(output, error);
}
