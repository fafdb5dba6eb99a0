#include "cp-archive.h"

static char *
dup_key(const CpArchive *archive, const char *name)
{
  return g_strconcat(archive->section, ".", name, NULL);
}

void
cp_archive_clear(CpArchive *archive)
{
  g_variant_dict_unref(archive->entries);
  g_free(archive->fault);
}

gboolean
cp_archive_check(CpArchive *archive, const char *name, gboolean condition)
{
  if (!condition && archive->reading && !archive->fault)
    archive->fault = dup_key(archive, name);
  return !archive->fault;
}

gboolean
cp_archive_has(CpArchive *archive, const char *name, gconstpointer value)
{
  g_autofree char *key = dup_key(archive, name);

  return archive->reading ? !archive->fault && g_variant_dict_contains(archive->entries, key)
                          : value != NULL;
}

void
cp_archive_put(CpArchive *archive, const char *name, GVariant *value)
{
  g_autofree char *key = dup_key(archive, name);

  g_variant_dict_insert_value(archive->entries, key, value);
}

GVariant *
cp_archive_take(CpArchive *archive, const char *name, const char *type)
{
  g_autofree char *key = dup_key(archive, name);
  g_autoptr(GVariant) value =
      g_variant_dict_lookup_value(archive->entries, key, G_VARIANT_TYPE(type));

  return cp_archive_check(archive, name, value != NULL) ? g_steal_pointer(&value) : NULL;
}

static GVariant *
pack_text(const char *text)
{
  return text ? g_variant_new_take_string(g_utf8_make_valid(text, -1)) : NULL;
}

static GVariant *
pack_value(char type, gconstpointer value)
{
  switch (type) {
  case 'b':
    return g_variant_new_boolean(*(const gboolean *)value);
  case 'u':
    return g_variant_new_uint32(*(const guint *)value);
  case 't':
    return g_variant_new_uint64(*(const guint64 *)value);
  case 'd':
    return g_variant_new_double(*(const double *)value);
  default:
    return pack_text(*(char *const *)value);
  }
}

void
cp_archive_value(CpArchive *archive, const char *name, char type, gpointer value)
{
  const char format[] = {type, 0};
  g_autoptr(GVariant) stored = archive->reading ? cp_archive_take(archive, name, format) : NULL;

  if (stored)
    g_variant_get(stored, format, value);
  else if (!archive->reading)
    cp_archive_put(archive, name, pack_value(type, value));
}

void
cp_archive_choice(CpArchive *archive, const char *name, guint *value, guint last)
{
  cp_archive_value(archive, name, 'u', value);
  cp_archive_check(archive, name, *value <= last);
}

void
cp_archive_array(CpArchive *archive, const char *name, const char *item_type, gsize item_size,
                 gsize length, gpointer *items)
{
  if (!archive->reading) {
    cp_archive_put(archive, name,
                   g_variant_new_fixed_array(G_VARIANT_TYPE(item_type), *items, length, item_size));
    return;
  }

  g_autofree char *type = g_strconcat("a", item_type, NULL);
  g_autoptr(GVariant) stored = cp_archive_take(archive, name, type);
  if (cp_archive_check(archive, name, stored && g_variant_get_size(stored) == length * item_size)) {
    *items = g_malloc0_n(length + 1, item_size);
    if (length > 0)
      g_variant_store(stored, *items);
  }
}

void
cp_archive_indices(CpArchive *archive, const char *name, gsize length, guint bound,
                   gboolean may_be_none, guint **indices)
{
  cp_archive_array(archive, name, "u", sizeof(guint), length, (gpointer *)indices);
  for (gsize i = 0; *indices && i < length; i++)
    cp_archive_check(archive, name,
                     (*indices)[i] < bound || (may_be_none && (*indices)[i] == CP_NONE));
}

void
cp_archive_put_texts(CpArchive *archive, const char *name, const char *const *texts, gsize length)
{
  GVariantBuilder list;

  g_variant_builder_init(&list, G_VARIANT_TYPE("ams"));
  for (gsize i = 0; i < length; i++)
    g_variant_builder_add_value(&list,
                                g_variant_new_maybe(G_VARIANT_TYPE_STRING, pack_text(texts[i])));
  cp_archive_put(archive, name, g_variant_builder_end(&list));
}

GPtrArray *
cp_archive_take_texts(CpArchive *archive, const char *name, gsize length)
{
  g_autoptr(GVariant) stored = cp_archive_take(archive, name, "ams");

  if (!cp_archive_check(archive, name, stored && g_variant_n_children(stored) == length))
    return NULL;

  GPtrArray *texts = g_ptr_array_new_full(length, g_free);
  for (gsize i = 0; i < length; i++) {
    char *text;

    g_variant_get_child(stored, i, "ms", &text);
    g_ptr_array_add(texts, text);
  }
  return texts;
}

/* GVariant has no floats, so their bits go as integers. */
static const char *
get_cell_type(CpPrecision precision)
{
  return precision == CP_DOUBLE ? "ad" : "au";
}

static GVariant *
pack_matrix(const CpMatrix *matrix)
{
  gsize row_bytes = matrix->columns * matrix->precision;
  char *cells = g_malloc(matrix->rows * row_bytes + 1);

  for (gsize i = 0; i < matrix->rows; i++)
    memcpy(cells + i * row_bytes, cp_matrix_row(matrix, i), row_bytes);
  return g_variant_new_from_data(G_VARIANT_TYPE(get_cell_type(matrix->precision)), cells,
                                 matrix->rows * row_bytes, TRUE, g_free, cells);
}

void
cp_archive_matrix(CpArchive *archive, const char *name, gsize rows, gsize columns,
                  CpMatrix **matrix)
{
  if (!cp_archive_has(archive, name, *matrix))
    return;
  if (!archive->reading) {
    cp_archive_put(archive, name, pack_matrix(*matrix));
    return;
  }

  g_autoptr(GVariant) stored = cp_archive_take(archive, name, "*");
  const char *type = g_variant_get_type_string(stored);
  CpPrecision precision = g_str_equal(type, get_cell_type(CP_DOUBLE)) ? CP_DOUBLE : CP_FLOAT;
  gsize row_bytes = columns * precision;

  if (g_str_equal(type, get_cell_type(precision)) &&
      g_variant_get_size(stored) == rows * row_bytes) {
    *matrix = cp_matrix_new(rows, columns, precision, NULL);
    archive->lacks_memory = !*matrix;
  }
  cp_archive_check(archive, name, *matrix != NULL);
  for (gsize i = 0; *matrix && row_bytes > 0 && i < rows; i++)
    memcpy(cp_matrix_row(*matrix, i), (const char *)g_variant_get_data(stored) + i * row_bytes,
           row_bytes);
}
