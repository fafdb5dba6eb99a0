/* MDL molfiles, V2000 and V3000, alone or as records of an SDF file. */
#include "cp-formats.h"
#include "cp-number.h"
#include "cp-words.h"

#include <glib/gi18n-lib.h>

#define HEADER_LINES 3
#define V3000_PREFIX "M  V30 "

typedef struct {
  CpBuilder *builder;
  char *cursor;
  GString *joined;
} Reader;

static gboolean
fail(const Reader *reader, const char *message)
{
  return cp_source_fail(reader->builder->source, CP_ERROR_FORMAT, reader->builder->line, "%s",
                        message);
}

static char *
next_line(Reader *reader)
{
  char *line = cp_next_line(&reader->cursor, &reader->builder->line);

  if (!line)
    fail(reader, _("The file is cut off"));
  return cp_source_ok(reader->builder->source) ? line : NULL;
}

/* V2000 counts stand in fields three wide, which run together from 100 on. */
static gboolean
read_field(const char *line, guint index, guint *number)
{
  char field[4] = "";

  if (strlen(line) > 3 * index)
    g_strlcpy(field, line + 3 * index, sizeof field);
  return cp_count_parse(g_strstrip(field), number);
}

static void
set_charge(CpBuilder *builder, guint atom, const char *charge)
{
  CpColumn *column = cp_builder_column(builder, CP_OF_VERTICES, "charge", CP_COLUMN_NUMBERS);

  cp_column_set_fallback(column, "0");
  cp_builder_set(builder, column, atom, charge);
}

static guint
add_atom(Reader *reader, const char *id, const char *element, const char *x, const char *y)
{
  CpBuilder *builder = reader->builder;

  if (!id || !element || !x || !y || !cp_is_number(x) || !cp_is_number(y) ||
      cp_is_number(element)) {
    fail(reader, _("An atom, with its coordinates and element, should stand here"));
    return CP_NONE;
  }

  guint atom = cp_builder_declare_vertex(builder, id);
  g_autofree char *label = g_strconcat(element, id, NULL);
  cp_builder_set_named(builder, CP_OF_VERTICES, "element", CP_COLUMN_TEXTS, atom, element);
  cp_builder_set_named(builder, CP_OF_VERTICES, "label", CP_COLUMN_TEXTS, atom, label);
  cp_builder_place(builder, atom, x, y, TRUE);
  return atom;
}

static gboolean
add_bond(Reader *reader, guint source, guint target, guint type)
{
  static const char *const names[] = {
      "other",
      "single",
      "double",
      "triple",
      "aromatic",
      "single or double",
      "single or aromatic",
      "double or aromatic",
      "any",
      "coordination",
      "hydrogen",
  };
  CpBuilder *builder = reader->builder;

  if (source >= builder->ids->len || target >= builder->ids->len)
    return fail(reader, _("A bond between two of the molecule’s atoms should stand here"));
  cp_builder_set_named(builder, CP_OF_EDGES, "bond", CP_COLUMN_TEXTS,
                       cp_builder_edge(builder, source, target),
                       names[type < G_N_ELEMENTS(names) ? type : 0]);
  return TRUE;
}

static void
read_v2000_atom(Reader *reader, char *line)
{
  static const char *const charges[] = {NULL, "3", "2", "1", NULL, "-1", "-2", "-3"};
  g_autofree char *id = g_strdup_printf("%u", reader->builder->ids->len + 1);
  g_autoptr(GString) spaced = g_string_new(line);
  const char *words[6];
  guint code;

  /* Coordinates are ten wide, and may run together too. */
  if (spaced->len > 30 && g_str_is_ascii(line) && line[5] == '.' && line[15] == '.' &&
      line[25] == '.')
    g_string_insert_c(g_string_insert_c(spaced, 20, ' '), 10, ' ');
  char *rest = spaced->str;
  for (guint i = 0; i < G_N_ELEMENTS(words); i++)
    words[i] = cp_next_word(&rest);

  guint atom = add_atom(reader, id, words[3], words[0], words[1]);
  if (atom != CP_NONE && words[5] && cp_count_parse(words[5], &code) &&
      code < G_N_ELEMENTS(charges) && charges[code])
    set_charge(reader->builder, atom, charges[code]);
}

static void
read_v2000_charges(Reader *reader, char *rest)
{
  cp_next_word(&rest); /* their number */
  for (const char *id; (id = cp_next_word(&rest));) {
    guint atom = cp_builder_find_vertex(reader->builder, id);
    const char *charge = cp_next_word(&rest);

    if (atom != CP_NONE)
      set_charge(reader->builder, atom, charge);
  }
}

static gboolean
read_v2000(Reader *reader, const char *counts)
{
  guint n_atoms;
  guint n_bonds;
  char *line;

  if (!read_field(counts, 0, &n_atoms) || !read_field(counts, 1, &n_bonds))
    return fail(reader, _("The numbers of atoms and bonds should stand here, below a molecule’s "
                          "three lines of header"));
  for (guint i = 0; i < n_atoms && (line = next_line(reader)); i++)
    read_v2000_atom(reader, line);
  for (guint i = 0; i < n_bonds && (line = next_line(reader)); i++) {
    guint fields[3] = {0};

    for (guint f = 0; f < G_N_ELEMENTS(fields); f++)
      if (!read_field(line, f, &fields[f]))
        fields[0] = 0;
    add_bond(reader, fields[0] - 1, fields[1] - 1, fields[2]);
  }
  while (*reader->cursor && !g_str_has_prefix(reader->cursor, "$$$$") && (line = next_line(reader)))
    if (g_str_has_prefix(line, "M  CHG"))
      read_v2000_charges(reader, line + strlen("M  CHG"));
  return TRUE;
}

/* Without its prefix. A line that ends in a dash goes on in the next. */
static char *
next_v3000_line(Reader *reader)
{
  g_string_truncate(reader->joined, 0);
  for (char *line; (line = next_line(reader));) {
    if (g_str_has_prefix(line, "M  END")) {
      fail(reader, _("The molecule ends before its table of atoms and bonds does"));
    } else if (g_str_has_prefix(line, V3000_PREFIX)) {
      g_string_append(reader->joined, g_strchomp(line + strlen(V3000_PREFIX)));
      if (!g_str_has_suffix(reader->joined->str, "-"))
        return reader->joined->str;
      g_string_truncate(reader->joined, reader->joined->len - 1);
    }
  }
  return NULL;
}

static void
read_v3000_item(Reader *reader, gboolean is_atom, char *rest)
{
  CpBuilder *builder = reader->builder;
  const char *words[4];
  guint type = 0;

  for (guint i = 0; i < G_N_ELEMENTS(words); i++)
    words[i] = cp_next_word(&rest);
  if (is_atom) {
    guint atom = add_atom(reader, words[0], words[1], words[2], words[3]);

    for (const char *word; atom != CP_NONE && (word = cp_next_word(&rest));)
      if (g_str_has_prefix(word, "CHG="))
        set_charge(builder, atom, word + strlen("CHG="));
  } else if (words[3] && cp_count_parse(words[1], &type)) {
    add_bond(reader, cp_builder_find_vertex(builder, words[2]),
             cp_builder_find_vertex(builder, words[3]), type);
  } else {
    add_bond(reader, CP_NONE, CP_NONE, type);
  }
}

static void
read_v3000(Reader *reader)
{
  gboolean in_atoms = FALSE;
  gboolean in_bonds = FALSE;

  for (char *line; (line = next_v3000_line(reader)) && !g_str_equal(line, "END CTAB");) {
    if (g_str_has_prefix(line, "BEGIN ") || g_str_has_prefix(line, "END ")) {
      in_atoms = g_str_equal(line, "BEGIN ATOM");
      in_bonds = g_str_equal(line, "BEGIN BOND");
    } else if (in_atoms || in_bonds) {
      read_v3000_item(reader, in_atoms, line);
    }
  }
}

/* Leaves the cursor at the wanted record. */
static guint
count_records(Reader *reader)
{
  guint wanted = cp_source_wanted_record(reader->builder->source);
  guint n_records = 1;
  guint n_lines = 0;

  for (char *line = reader->cursor; *line; n_lines++) {
    gboolean is_end = g_str_has_prefix(line, "$$$$");

    line = strchrnul(line, '\n');
    line += *line != '\0';
    if (is_end && line[strspn(line, " \t\n")] && n_records++ == wanted) {
      reader->cursor = line;
      reader->builder->line = n_lines + 1;
    }
  }
  return n_records;
}

void
cp_read_molfile(CpBuilder *builder)
{
  g_autoptr(GString) joined = g_string_new(NULL);
  Reader reader = {builder, builder->source->text, joined};
  const char *counts = "";

  builder->direction = CP_DIRECTION_UNDIRECTED;
  if (!cp_source_report_records(builder->source, count_records(&reader)))
    return;

  g_autofree char *first_line = g_strndup(reader.cursor, strcspn(reader.cursor, "\n"));
  guint n_lines = 0;
  /* A nameless molecule starts with a blank line, which copying and pasting tends to lose. */
  for (; n_lines <= HEADER_LINES && counts && !g_pattern_match_simple("* V?000*", counts);
       n_lines++)
    counts = next_line(&reader);
  if (n_lines > HEADER_LINES && *g_strstrip(first_line))
    builder->title = g_string_chunk_insert(builder->strings, first_line);
  if (counts && strstr(counts, "V3000"))
    read_v3000(&reader);
  else if (counts)
    read_v2000(&reader, counts);
}
