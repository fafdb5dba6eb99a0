#include "cp-builder.h"

#include "cp-limits.h"
#include "cp-number.h"

#include <glib/gi18n-lib.h>
#include <math.h>

CpBuilder *
cp_builder_new(CpSource *source)
{
  CpBuilder *builder = g_new0(CpBuilder, 1);

  builder->source = source;
  builder->strings = g_string_chunk_new(1 << 16);
  builder->vertex_of_id = g_hash_table_new(g_str_hash, g_str_equal);
  builder->ids = g_ptr_array_new();
  builder->declared = g_byte_array_new();
  builder->positions = g_array_new(FALSE, FALSE, sizeof(CpPoint));
  builder->edges = g_array_new(FALSE, FALSE, sizeof(CpEdge));
  builder->directions = g_byte_array_new();
  for (guint domain = 0; domain < G_N_ELEMENTS(builder->columns); domain++) {
    builder->columns[domain] = g_ptr_array_new_with_free_func((GDestroyNotify)cp_column_free);
    builder->column_of_name[domain] = g_hash_table_new(g_str_hash, g_str_equal);
  }
  return builder;
}

void
cp_builder_free(CpBuilder *builder)
{
  for (guint domain = 0; domain < G_N_ELEMENTS(builder->columns); domain++) {
    g_hash_table_unref(builder->column_of_name[domain]);
    g_ptr_array_unref(builder->columns[domain]);
  }
  g_byte_array_unref(builder->directions);
  g_array_unref(builder->edges);
  g_array_unref(builder->positions);
  g_byte_array_unref(builder->declared);
  g_ptr_array_unref(builder->ids);
  g_hash_table_unref(builder->vertex_of_id);
  g_string_chunk_free(builder->strings);
  g_free(builder);
}

static gboolean
has_room_for_vertices(CpBuilder *builder, guint64 count)
{
  return count + builder->ids->len <= CP_MAX_VERTICES ||
         cp_source_fail(builder->source, CP_ERROR_LIMIT, builder->line,
                        _("The graph has more than %u vertices, which is the limit"),
                        CP_MAX_VERTICES);
}

guint
cp_builder_find_vertex(const CpBuilder *builder, const char *id)
{
  /* The table holds index + 1, so that "absent" becomes CP_NONE. */
  return GPOINTER_TO_UINT(g_hash_table_lookup(builder->vertex_of_id, id)) - 1;
}

guint
cp_builder_vertex(CpBuilder *builder, const char *id)
{
  guint vertex = cp_builder_find_vertex(builder, id);

  if (vertex != CP_NONE)
    return vertex;

  /* é is one character or two, depending on the keyboard; both spell the same id. */
  g_autofree char *composed = g_str_is_ascii(id) ? NULL : g_utf8_normalize(id, -1, G_NORMALIZE_NFC);
  if (composed && (vertex = cp_builder_find_vertex(builder, composed)) != CP_NONE)
    return vertex;
  if (!has_room_for_vertices(builder, 1))
    return 0;

  char *copy = g_string_chunk_insert(builder->strings, id);
  g_ptr_array_add(builder->ids, copy);
  g_byte_array_append(builder->declared, &(guint8){FALSE}, 1);
  g_hash_table_insert(builder->vertex_of_id, copy, GUINT_TO_POINTER(builder->ids->len));
  if (composed && !g_str_equal(composed, id))
    g_hash_table_insert(builder->vertex_of_id, g_string_chunk_insert(builder->strings, composed),
                        GUINT_TO_POINTER(builder->ids->len));
  return builder->ids->len - 1;
}

guint
cp_builder_declare_vertex(CpBuilder *builder, const char *id)
{
  guint vertex = cp_builder_vertex(builder, id);

  if (builder->declared->data[vertex])
    builder->n_redeclared++;
  else
    builder->n_declared++;
  builder->declared->data[vertex] = TRUE;
  return vertex;
}

gboolean
cp_builder_number_vertices(CpBuilder *builder, const char *prefix, guint first, guint64 count)
{
  if (!has_room_for_vertices(builder, count))
    return FALSE;
  for (guint i = 0; i < count && cp_source_ok(builder->source); i++) {
    char id[32];

    g_snprintf(id, sizeof id, "%s%u", prefix, first + i);
    cp_builder_declare_vertex(builder, id);
  }
  return cp_source_ok(builder->source);
}

void
cp_builder_place(CpBuilder *builder, guint vertex, const char *x, const char *y,
                 gboolean y_grows_upwards)
{
  static const CpPoint nowhere = {NAN, NAN};
  CpPoint point;

  if (!x || !y || !cp_number_parse(x, '.', &point.x) || !cp_number_parse(y, '.', &point.y))
    return;
  if (y_grows_upwards)
    point.y = -point.y;
  while (builder->positions->len <= vertex)
    g_array_append_val(builder->positions, nowhere);
  g_array_index(builder->positions, CpPoint, vertex) = point;
}

guint
cp_builder_edge(CpBuilder *builder, guint source, guint target)
{
  CpEdge edge = {source, target};

  if (builder->edges->len < CP_MAX_EDGES)
    g_array_append_val(builder->edges, edge);
  else
    cp_source_fail(builder->source, CP_ERROR_LIMIT, builder->line,
                   _("The graph has more than %u edges, which is the limit"), CP_MAX_EDGES);
  return builder->edges->len - 1;
}

guint
cp_builder_edge_by_ids(CpBuilder *builder, const char *source, const char *target)
{
  guint from = cp_builder_vertex(builder, source);

  return cp_builder_edge(builder, from, cp_builder_vertex(builder, target));
}

void
cp_builder_direct_edge(CpBuilder *builder, guint edge, CpDirection direction)
{
  while (builder->directions->len <= edge)
    g_byte_array_append(builder->directions, &(guint8){CP_DIRECTION_AS_STATED}, 1);
  builder->directions->data[edge] = direction;
}

CpColumn *
cp_builder_column(CpBuilder *builder, CpDomain domain, const char *name, CpColumnType type)
{
  gboolean is_weight = domain == CP_OF_EDGES && g_ascii_strcasecmp(name, "weight") == 0;
  GPtrArray *columns = builder->columns[domain];

  if (is_weight)
    name = "weight";
  CpColumn *column = g_hash_table_lookup(builder->column_of_name[domain], name);
  if (column) {
    column->type = MAX(column->type, type);
    return column;
  }
  if (columns->len == CP_MAX_ATTRIBUTES) {
    cp_source_fail(builder->source, CP_ERROR_LIMIT, builder->line,
                   _("The graph has more than %u attributes, which is the limit"),
                   CP_MAX_ATTRIBUTES);
    return columns->pdata[0];
  }

  column = cp_column_new(name, type);
  column->is_weight = is_weight;
  g_ptr_array_add(columns, column);
  g_hash_table_insert(builder->column_of_name[domain], column->name, column);
  return column;
}

void
cp_builder_set(CpBuilder *builder, CpColumn *column, guint item, const char *text)
{
  if (!text)
    return;
  while (g_ascii_isspace(*text))
    text++;
  gsize length = strlen(text);
  while (length > 0 && g_ascii_isspace(text[length - 1]))
    length--;
  if (length == 0)
    return;

  CpValue value = {item, builder->line,
                   g_string_chunk_insert_len(builder->strings, text, (gssize)length)};
  g_array_append_val(column->values, value);
}

void
cp_builder_set_named(CpBuilder *builder, CpDomain domain, const char *name, CpColumnType type,
                     guint item, const char *text)
{
  if (text)
    cp_builder_set(builder, cp_builder_column(builder, domain, name, type), item, text);
}

const char **
cp_builder_list_labels(const CpBuilder *builder)
{
  static const char *const names[] = {"name", "label", "shared name", "shared_name"};
  const GPtrArray *columns = builder->columns[CP_OF_VERTICES];
  guint n_vertices = builder->ids->len;
  const char **labels = g_new0(const char *, n_vertices + 1);

  for (guint i = 0; i < G_N_ELEMENTS(names); i++)
    for (guint c = 0; c < columns->len; c++) {
      const CpColumn *column = columns->pdata[c];

      if (g_ascii_strcasecmp(column->name, names[i]) != 0)
        continue;
      g_autofree const char **texts = cp_column_list_texts(column, n_vertices);
      for (guint u = 0; u < n_vertices; u++)
        labels[u] = labels[u] ? labels[u] : texts[u];
    }
  return labels;
}

static void
replace_ids_by_labels(CpBuilder *builder)
{
  g_autofree const char **labels = cp_builder_list_labels(builder);
  g_autoptr(GHashTable) vertex_of_label = g_hash_table_new(g_str_hash, g_str_equal);

  for (guint u = 0; u < builder->ids->len; u++)
    if (!labels[u] ||
        !g_hash_table_insert(vertex_of_label, (char *)labels[u], GUINT_TO_POINTER(u + 1)))
      return;
  for (guint u = 0; u < builder->ids->len; u++)
    builder->ids->pdata[u] = (char *)labels[u];
  g_hash_table_unref(builder->vertex_of_id);
  builder->vertex_of_id = g_steal_pointer(&vertex_of_label);
}

void
cp_builder_settle_vertices(CpBuilder *builder)
{
  guint n_undeclared = builder->ids->len - builder->n_declared;

  if (builder->n_redeclared > 0)
    cp_source_note(builder->source,
                   g_dngettext(GETTEXT_PACKAGE, "%u repeated vertex id was merged.",
                               "%u repeated vertex ids were merged.", builder->n_redeclared),
                   builder->n_redeclared);
  if (builder->n_declared > 0 && n_undeclared > 0)
    cp_source_note(builder->source,
                   g_dngettext(GETTEXT_PACKAGE, "%u vertex that only edges mention was added.",
                               "%u vertices that only edges mention were added.", n_undeclared),
                   n_undeclared);
  if (builder->labels_as_ids)
    replace_ids_by_labels(builder);
}
