/* Cytoscape's simple interaction format: a vertex, a kind of interaction, and its targets. */
#include "cp-formats.h"
#include "cp-words.h"

#include <glib/gi18n-lib.h>

static const char *
next_field(char **cursor, gboolean tabbed)
{
  if (!tabbed)
    return cp_next_word(cursor);
  while (*cursor) {
    const char *field = cp_trim(strsep(cursor, "\t"));

    if (*field)
      return field;
  }
  return NULL;
}

/* One tab between words anywhere makes spaces part of names. */
static gboolean
is_tabbed(const char *text)
{
  for (const char *tab = strchr(text, '\t'); tab; tab = strchr(tab, '\t')) {
    gboolean follows_word = tab > text && tab[-1] != '\n';

    tab += strspn(tab, "\t ");
    if (follows_word && *tab && *tab != '\n')
      return TRUE;
  }
  return FALSE;
}

void
cp_read_sif(CpBuilder *builder)
{
  char *cursor = builder->source->text;
  gboolean tabbed = is_tabbed(cursor);

  for (char *rest;
       cp_source_ok(builder->source) && (rest = cp_next_line(&cursor, &builder->line));) {
    gboolean is_comment = g_str_has_prefix(rest, "# ") || g_str_has_prefix(rest, "```");
    const char *source = is_comment ? NULL : next_field(&rest, tabbed);

    if (!source)
      continue;

    guint vertex = cp_builder_vertex(builder, source);
    const char *interaction = next_field(&rest, tabbed);
    const char *target = next_field(&rest, tabbed);

    if (interaction && !target)
      cp_source_fail(builder->source, CP_ERROR_FORMAT, builder->line,
                     _("A line of SIF needs a vertex, an interaction and a target. If this is a "
                       "plain edge list, choose --format table"));
    for (; target; target = next_field(&rest, tabbed))
      cp_builder_set_named(builder, CP_OF_EDGES, "interaction", CP_COLUMN_TEXTS,
                           cp_builder_edge(builder, vertex, cp_builder_vertex(builder, target)),
                           interaction);
  }
}
