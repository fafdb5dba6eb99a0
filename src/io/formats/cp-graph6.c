/* McKay's graph6, sparse6 and digraph6: one graph a line, six bits a character. */
#include "cp-formats.h"
#include "cp-words.h"

#include <glib/gi18n-lib.h>

#define BIAS 63
#define LONG_SIZE_MARK '~'

typedef struct {
  const char *text;
  guint64 position;
  guint64 length; /* in bits */
} Bits;

static gboolean
take_bits(Bits *bits, guint count, guint64 *value)
{
  if (count > bits->length - bits->position)
    return FALSE;
  for (*value = 0; count > 0; count--, bits->position++)
    *value =
        *value << 1 | (((bits->text[bits->position / 6] - BIAS) >> (5 - bits->position % 6)) & 1);
  return TRUE;
}

static gboolean
take_size(Bits *bits, guint64 *n_vertices)
{
  static const guint widths[] = {6, 18, 36};
  guint n_marks = 0;

  while (n_marks < 2 && bits->text[n_marks] == LONG_SIZE_MARK)
    n_marks++;
  bits->position = 6 * n_marks;
  return take_bits(bits, widths[n_marks], n_vertices);
}

/* The upper triangle column by column, or for digraph6 the whole matrix row by row. */
static void
read_dense(CpBuilder *builder, Bits *bits, guint n_vertices, gboolean directed)
{
  for (guint u = 0; u < n_vertices && cp_source_ok(builder->source); u++)
    for (guint v = 0; v < (directed ? n_vertices : u); v++) {
      guint64 present;

      if (take_bits(bits, 1, &present) && present)
        cp_builder_edge(builder, directed ? u : v, directed ? v : u);
    }
}

/* Pairs of a bit, which advances v, and a number, which is a later v or a neighbour of v. */
static void
read_sparse(CpBuilder *builder, Bits *bits, guint n_vertices)
{
  guint width = n_vertices > 1 ? g_bit_storage(n_vertices - 1) : 0;
  guint64 v = 0;
  guint64 advance;
  guint64 number;

  while (take_bits(bits, 1, &advance) && take_bits(bits, width, &number) &&
         cp_source_ok(builder->source)) {
    v += advance;
    if (v >= n_vertices)
      break;
    if (number > v)
      v = number;
    else
      cp_builder_edge(builder, number, v);
  }
}

static void
read_line(CpBuilder *builder, const char *line)
{
  gboolean sparse = *line == ':';
  gboolean directed = *line == '&';
  Bits bits = {line + (sparse || directed)};
  guint64 n;

  for (const char *c = bits.text; *c; c++, bits.length += 6)
    if ((guchar)*c < BIAS || (guchar)*c > LONG_SIZE_MARK) {
      cp_source_fail(builder->source, CP_ERROR_FORMAT, builder->line,
                     _("This line has a character that graph6 and sparse6 do not use"));
      return;
    }

  gboolean has_size = take_size(&bits, &n);
  if (!has_size || (!sparse && (n > G_MAXUINT || ((directed ? n * n : n * (n - 1) / 2) + 5) / 6 !=
                                                     (bits.length - bits.position) / 6))) {
    cp_source_fail(builder->source, CP_ERROR_FORMAT, builder->line,
                   _("The line’s length does not fit its number of vertices; it may be cut off"));
    return;
  }
  if (!cp_builder_number_vertices(builder, "", 0, n))
    return;

  builder->format = sparse ? "sparse6" : directed ? "digraph6" : "graph6";
  builder->direction = directed ? CP_DIRECTION_DIRECTED : CP_DIRECTION_UNDIRECTED;
  if (sparse)
    read_sparse(builder, &bits, n);
  else
    read_dense(builder, &bits, n, directed);
}

char *
cp_find_graph6(char *line)
{
  line = cp_trim(line);
  if (g_str_has_prefix(line, ">>") && strstr(line, "<<"))
    line = strstr(line, "<<") + 2;
  return *line && *line != '#' ? line : NULL;
}

void
cp_read_graph6(CpBuilder *builder)
{
  char *cursor = builder->source->text;
  guint n_graphs = 0;

  for (char *line; (line = cp_next_line(&cursor, &builder->line));) {
    const char *graph = cp_find_graph6(line);

    if (graph && n_graphs++ == cp_source_wanted_record(builder->source))
      read_line(builder, graph);
  }
  cp_source_report_records(builder->source, n_graphs);
}
