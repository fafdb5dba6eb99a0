/* Pajek networks (.net), and projects (.paj) with their partitions and vectors. */
#include "cp-formats.h"
#include "cp-number.h"
#include "cp-words.h"

#include <glib/gi18n-lib.h>

typedef enum {
  SECTION_OTHER,
  SECTION_VERTICES,
  SECTION_EDGES,
  SECTION_LISTS,
  SECTION_MATRIX,
  SECTION_VALUES, /* a partition or a vector */
} Section;

typedef struct {
  CpBuilder *builder;
  guint n_networks;
  gboolean in_wanted_network;
  gboolean awaits_values; /* the next *Vertices opens values, not a network */
  const char *values_name;
  Section section;
  CpDirection direction;
  const char *relation;
  guint n_vertices;
  guint n_first_mode; /* 0 unless the network has two modes */
  guint first_number; /* 1, but some programs count from 0 */
  guint64 position;   /* in a matrix or in values */
} Reader;

static gboolean
fail(const Reader *reader, const char *message, const char *word)
{
  return cp_source_fail(reader->builder->source, CP_ERROR_FORMAT, reader->builder->line, "%s: “%s”",
                        message, word ? word : "");
}

/* Put off until the first line after *Vertices, which tells where the numbers start. */
static void
create_vertices(Reader *reader, guint first_number)
{
  CpBuilder *builder = reader->builder;

  if (builder->ids->len > 0 ||
      !cp_builder_number_vertices(builder, "", first_number, reader->n_vertices))
    return;
  reader->first_number = first_number;
  for (guint u = 0; reader->n_first_mode > 0 && u < reader->n_vertices; u++)
    cp_builder_set_named(builder, CP_OF_VERTICES, "mode", CP_COLUMN_TEXTS, u,
                         u < reader->n_first_mode ? "1" : "2");
}

static guint
parse_vertex(const Reader *reader, const char *word)
{
  guint number;

  if (word && cp_count_parse(word, &number) &&
      number - reader->first_number < reader->builder->ids->len)
    return number - reader->first_number;
  fail(reader, _("This is not the number of a vertex"), word);
  return CP_NONE;
}

/* Names with values, such as: c Blue l "a label". A shape or a [time] stands alone. */
static void
read_parameters(Reader *reader, CpDomain domain, guint item, const char *word, char *rest)
{
  for (; word; word = cp_next_word(&rest)) {
    if (*word == '[' || cp_is_number(word) ||
        cp_is_one_of(word, "ellipse box diamond triangle cross empty house man woman"))
      continue;

    const char *value = cp_next_word(&rest);
    if (!value)
      break;
    if (*word)
      cp_builder_set_named(reader->builder, domain, g_str_equal(word, "l") ? "label" : word,
                           CP_COLUMN_UNTYPED, item, value);
  }
}

static void
read_vertex(Reader *reader, const char *number, char *rest)
{
  create_vertices(reader, g_str_equal(number, "0") ? 0 : 1);
  guint vertex = parse_vertex(reader, number);
  const char *label = cp_next_word(&rest);
  const char *word = cp_next_word(&rest);

  if (vertex == CP_NONE)
    return;
  cp_builder_set_named(reader->builder, CP_OF_VERTICES, "label", CP_COLUMN_TEXTS, vertex, label);
  if (word && cp_is_number(word)) {
    cp_builder_place(reader->builder, vertex, word, cp_next_word(&rest), FALSE);
    word = cp_next_word(&rest);
  }
  read_parameters(reader, CP_OF_VERTICES, vertex, word, rest);
}

static guint
add_edge(Reader *reader, guint source, guint target, const char *weight)
{
  CpBuilder *builder = reader->builder;
  guint edge = cp_builder_edge(builder, source, target);

  cp_builder_direct_edge(builder, edge, reader->direction);
  cp_builder_set_named(builder, CP_OF_EDGES, "weight", CP_COLUMN_NUMBERS, edge, weight);
  cp_builder_set_named(builder, CP_OF_EDGES, "relation", CP_COLUMN_TEXTS, edge, reader->relation);
  return edge;
}

static void
read_edges(Reader *reader, const char *first, char *rest)
{
  if (g_str_has_suffix(first, ":")) { /* 2: 1 3, for an edge of relation 2 */
    reader->relation = first;
    first = cp_next_word(&rest);
  }
  guint source = parse_vertex(reader, first);

  if (reader->section == SECTION_LISTS) {
    for (const char *word; (word = cp_next_word(&rest));)
      add_edge(reader, source, parse_vertex(reader, word + (*word == '-')), NULL);
    return;
  }

  guint target = parse_vertex(reader, cp_next_word(&rest));
  const char *word = cp_next_word(&rest);
  gboolean is_weight = word && (cp_is_number(word) || cp_number_is_missing(word));
  guint edge = add_edge(reader, source, target, is_weight ? word : NULL);

  read_parameters(reader, CP_OF_EDGES, edge, is_weight ? cp_next_word(&rest) : word, rest);
}

static guint64
count_matrix_cells(const Reader *reader)
{
  guint64 n_rows = reader->n_first_mode ? reader->n_first_mode : reader->n_vertices;

  return n_rows * (reader->n_vertices - reader->n_first_mode);
}

/* Rows may run over several lines. */
static void
read_matrix_cells(Reader *reader, const char *word, char *rest)
{
  guint n_columns = reader->n_vertices - reader->n_first_mode;

  for (; word; word = cp_next_word(&rest), reader->position++) {
    double value;

    if (reader->position >= count_matrix_cells(reader) || !cp_number_parse_either(word, &value)) {
      fail(reader, _("This is no cell of the matrix"), word);
      return;
    }
    if (value != 0)
      add_edge(reader, reader->position / n_columns,
               reader->n_first_mode + reader->position % n_columns, word);
  }
}

static void
close_section(Reader *reader)
{
  if (reader->section == SECTION_VERTICES)
    create_vertices(reader, 1);
  if (reader->section == SECTION_MATRIX && reader->position < count_matrix_cells(reader))
    cp_source_fail(reader->builder->source, CP_ERROR_FORMAT, reader->builder->line,
                   _("The matrix is cut off"));
  reader->section = SECTION_OTHER;
  reader->position = 0;
  reader->relation = NULL;
}

static void
open_vertices(Reader *reader, char *rest)
{
  const char *count = cp_next_word(&rest);
  const char *first_mode = cp_next_word(&rest);
  guint n_vertices;

  if (!count || !cp_count_parse(count, &n_vertices)) {
    fail(reader, _("This is not a number of vertices"), count);
  } else if (reader->awaits_values) {
    if (reader->values_name && n_vertices == reader->builder->ids->len)
      reader->section = SECTION_VALUES;
    reader->awaits_values = FALSE;
  } else {
    reader->in_wanted_network =
        reader->n_networks++ == cp_source_wanted_record(reader->builder->source);
    if (!reader->in_wanted_network)
      return;
    reader->section = SECTION_VERTICES;
    reader->n_vertices = n_vertices;
    if (!first_mode || !cp_count_parse(first_mode, &reader->n_first_mode) ||
        reader->n_first_mode >= n_vertices)
      reader->n_first_mode = 0;
  }
}

static void
open_edges(Reader *reader, const char *name, char *rest)
{
  gboolean is_matrix = cp_is_one_of(name, "matrix");
  const char *number = cp_next_word(&rest);
  const char *title = cp_next_word(&rest);

  if (reader->n_networks == 0)
    fail(reader, _("*Vertices must come before this"), name);
  if (!reader->in_wanted_network)
    return;

  reader->section = is_matrix                          ? SECTION_MATRIX
                    : cp_is_one_of(name, "arcs edges") ? SECTION_EDGES
                                                       : SECTION_LISTS;
  reader->direction =
      g_ascii_tolower(*name) == 'e' ? CP_DIRECTION_UNDIRECTED : CP_DIRECTION_DIRECTED;
  if (is_matrix && reader->n_first_mode > 0)
    reader->direction = CP_DIRECTION_AS_STATED;
  reader->builder->is_matrix |= is_matrix;
  if (number && *number == ':')
    reader->relation = title ? title : number + 1;
}

static void
open_section(Reader *reader, const char *name, char *rest)
{
  close_section(reader);
  if (cp_is_one_of(name, "vertices")) {
    open_vertices(reader, rest);
  } else if (cp_is_one_of(name, "arcs edges arcslist edgeslist matrix")) {
    open_edges(reader, name, rest);
  } else if (cp_is_one_of(name, "partition vector")) {
    const char *title = g_strstrip(g_strdelimit(rest, "\"", ' '));

    reader->awaits_values = TRUE;
    reader->values_name = *title ? title : name;
  } else if (!cp_is_one_of(name, "network")) {
    reader->awaits_values = cp_is_one_of(name, "permutation cluster hierarchy");
    reader->values_name = NULL;
    cp_source_note(reader->builder->source, _("The section *%s was skipped."), name);
  }
}

void
cp_read_pajek(CpBuilder *builder)
{
  Reader reader = {.builder = builder};
  char *cursor = builder->source->text;

  builder->labels_as_ids = TRUE;
  for (char *rest;
       cp_source_ok(builder->source) && (rest = cp_next_line(&cursor, &builder->line));) {
    const char *word = cp_next_word(&rest);

    if (!word || *word == '%' || *word == '#' || g_str_has_prefix(word, "/*"))
      continue;
    if (*word == '*')
      open_section(&reader, word + 1, rest);
    else if (reader.section == SECTION_VERTICES)
      read_vertex(&reader, word, rest);
    else if (reader.section == SECTION_EDGES || reader.section == SECTION_LISTS)
      read_edges(&reader, word, rest);
    else if (reader.section == SECTION_MATRIX)
      read_matrix_cells(&reader, word, rest);
    else if (reader.section == SECTION_VALUES && reader.position < builder->ids->len)
      cp_builder_set_named(builder, CP_OF_VERTICES, reader.values_name, CP_COLUMN_UNTYPED,
                           reader.position++, word);
  }
  close_section(&reader);
  if (reader.n_networks == 0)
    cp_source_fail(builder->source, CP_ERROR_FORMAT, 0,
                   _("It has no *Vertices line, as Pajek files do. If it is an edge list, choose "
                     "--format table"));
  cp_source_report_records(builder->source, reader.n_networks);
}
