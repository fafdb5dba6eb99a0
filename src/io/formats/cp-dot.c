/* Graphviz's DOT, through its own parser. */
#include "cp-formats.h"
#include "cp-limits.h"
#include "cp-words.h"

#include <cgraph.h>
#include <glib/gi18n-lib.h>

#define COMPLAINT_BYTES 500

/* The parser's state, its error handler included, is global. */
static GMutex parser_lock;
static GString *complaints;

static int
on_complaint(char *text)
{
  g_string_append(complaints, text);
  return 0;
}

/* Stops at each brace that may end a graph: the parser may drop what it has read beyond one. */
static int
read_text(void *channel, char *buffer, int size)
{
  const char **cursor = channel;
  gsize length = 0;

  while (length < (gsize)size && (*cursor)[length] && (*cursor)[length++] != '}')
    continue;
  memcpy(buffer, *cursor, length);
  *cursor += length;
  return (int)length;
}

static gboolean
check_nesting(CpSource *source)
{
  gboolean quoted = FALSE;
  guint depth = 0;
  guint line = 1;

  for (const char *c = source->text; *c; c++) {
    line += *c == '\n';
    if (*c == '\\' && (c[1] == '"' || c[1] == '\\'))
      c++;
    else if (*c == '"')
      quoted = !quoted;
    else if (!quoted && *c == '}' && depth > 0)
      depth--;
    else if (!quoted && *c == '{' && ++depth > CP_MAX_NESTING)
      return cp_source_fail_on_nesting(source, line);
  }
  return TRUE;
}

/* The words of a label, without its line breaks or HTML tags. */
static char *
dup_plain_label(char *label, const char *own_name)
{
  GString *plain = g_string_new(NULL);
  gboolean is_html = aghtmlstr(label);

  for (const char *c = label; *c; c++) {
    if (is_html && *c == '<' && strchr(c, '>')) {
      c = strchr(c, '>');
      if (plain->len > 0 && plain->str[plain->len - 1] != ' ')
        g_string_append_c(plain, ' ');
    } else if (!is_html && *c == '\\' && c[1]) {
      c++;
      if (*c == 'N')
        g_string_append(plain, own_name);
      else
        g_string_append_c(plain, strchr("nlr", *c) ? ' ' : *c);
    } else {
      g_string_append_c(plain, *c);
    }
  }
  return g_string_free(plain, FALSE);
}

static void
read_attributes(CpBuilder *builder, Agraph_t *graph, void *object, guint item)
{
  gboolean is_node = AGTYPE(object) == AGNODE;
  CpDomain domain = is_node ? CP_OF_VERTICES : CP_OF_EDGES;

  for (Agsym_t *symbol = NULL; (symbol = agnxtattr(graph, is_node ? AGNODE : AGEDGE, symbol));) {
    char *value = agxget(object, symbol);

    if (!*value || *symbol->name == '_' || cp_is_one_of(symbol->name, "lp xlp tailport headport"))
      continue;
    if (g_str_equal(symbol->name, "label")) {
      g_autofree char *label = dup_plain_label(value, is_node ? agnameof(object) : "");

      if (!g_str_equal(value, "\\N"))
        cp_builder_set_named(builder, domain, "label", CP_COLUMN_UNTYPED, item, label);
    } else if (!g_str_equal(symbol->name, "pos")) {
      cp_builder_set_named(builder, domain, symbol->name, CP_COLUMN_UNTYPED, item, value);
    } else if (is_node) {
      g_auto(GStrv) coordinates = g_strsplit_set(value, ",!", 3);

      cp_builder_place(builder, item, g_strstrip(coordinates[0]),
                       coordinates[1] ? g_strstrip(coordinates[1]) : NULL, TRUE);
    }
  }
}

static void
read_graph(CpBuilder *builder, Agraph_t *graph)
{
  builder->direction = agisdirected(graph) ? CP_DIRECTION_DIRECTED : CP_DIRECTION_UNDIRECTED;
  for (Agnode_t *node = agfstnode(graph); node; node = agnxtnode(graph, node))
    read_attributes(builder, graph, node, cp_builder_declare_vertex(builder, agnameof(node)));

  for (Agnode_t *node = agfstnode(graph); node && cp_source_ok(builder->source);
       node = agnxtnode(graph, node)) {
    guint source = cp_builder_vertex(builder, agnameof(node));

    for (Agedge_t *edge = agfstout(graph, node); edge; edge = agnxtout(graph, edge)) {
      guint target = cp_builder_vertex(builder, agnameof(aghead(edge)));

      read_attributes(builder, graph, edge, cp_builder_edge(builder, source, target));
    }
  }
}

/* A file that ends within a comment, a string or <HTML> leaves the scanner in that state for the
 * next one. This text closes any of them and opens none. */
static void
reset_scanner(const char *last_text, Agdisc_t *discipline)
{
  g_autoptr(GString) closers = g_string_new("*/ ");
  gsize n_said = complaints->len;

  for (const char *c = last_text; (c = strchr(c, '<')); c++)
    g_string_append_c(closers, '>');
  const char *cursor = g_string_append(closers, " /*\"*/ ]")->str;
  while (*cursor)
    agread((void *)&cursor, discipline);
  g_string_truncate(complaints, n_said);
}

/* Graphviz 2.43 reads its arguments twice, and may crash, for a message that outgrows its buffer.
 * Messages quote a word of the file, so a longer one without arguments makes room beforehand. */
static void
make_room_for_complaints(const char *text)
{
  gsize longest = 0;

  for (gsize length = 0; *text; text++) {
    length = g_ascii_isalnum(*text) || *text == '_' || *text == '.' || (guchar)*text > 127
                 ? length + 1
                 : 0;
    longest = MAX(longest, length);
  }

  g_autofree char *blank = g_strnfill(longest + COMPLAINT_BYTES, ' ');
  agerr(AGWARN, blank, 0);
  g_string_truncate(complaints, 0);
}

void
cp_read_dot(CpBuilder *builder)
{
  CpSource *source = builder->source;
  Agiodisc_t input = {.afread = read_text};
  Agdisc_t discipline = AgDefaultDisc;
  const char *first_line = "\n# 1\n"; /* restarts the count of lines */
  const char *cursor = source->text;
  guint n_graphs = 0;

  if (!cp_source_check_size(source, CP_MAX_TREE_BYTES) || !check_nesting(source))
    return;

  g_mutex_lock(&parser_lock);
  g_autoptr(GString) said = complaints = g_string_new(NULL);
  agusererrf previous = agseterrf(on_complaint);

  discipline.io = &input;
  make_room_for_complaints(source->text);
  agread((void *)&first_line, &discipline);
  /* To the end, or the parser would carry the rest over into the next file. */
  for (Agraph_t *graph; (graph = agread((void *)&cursor, &discipline)); agclose(graph))
    if (n_graphs++ == cp_source_wanted_record(source) && said->len == 0)
      read_graph(builder, graph);
  reset_scanner(source->text, &discipline);
  agseterrf(previous);
  g_mutex_unlock(&parser_lock);

  /* Warnings count too: "1e-05 splits into two tokens" changes the graph. */
  g_autofree char *cause = g_utf8_make_valid(said->str, (gssize)MIN(said->len, COMPLAINT_BYTES));
  if (*cause)
    cp_source_fail(source, CP_ERROR_FORMAT, 0, _("Graphviz cannot read it. %s"), g_strchomp(cause));
  cp_source_report_records(source, n_graphs);
}
