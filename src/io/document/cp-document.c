#include "cp-document.h"

#include "cp-error.h"
#include "cp-output.h"
#include "cp-sections.h"

#include <glib/gi18n-lib.h>
#include <zlib.h>

#define VERSION 1
#define MAGIC "Counterpart document "
#define HEADER_FORMAT MAGIC "%d %08lx\n"
#define HEADER_BYTES 32

static void
archive_side(CpArchive *archive, CpDocument *document, guint side)
{
  archive->section = side == 0 ? "a" : "b";
  cp_archive_graph(archive, &document->graphs[side]);
  if (archive->fault)
    return;

  guint n_vertices = document->graphs[side]->n_vertices;
  cp_archive_points(archive, "positions", n_vertices, &document->positions[side]);
  if (!cp_archive_has(archive, "notes", document->notes[side]))
    return;
  if (archive->reading)
    document->notes[side] = cp_archive_take_texts(archive, "notes", n_vertices);
  else
    cp_archive_put_texts(archive, "notes", (const char *const *)document->notes[side]->pdata,
                         n_vertices);
}

static void
archive_document(CpArchive *archive, CpDocument *document, gboolean with_scores)
{
  archive_side(archive, document, 0);
  archive_side(archive, document, 1);

  CpGraph *a = document->graphs[0];
  CpGraph *b = document->graphs[1];
  if (!cp_archive_check(archive, "directed", a && b && a->directed == b->directed))
    return;
  archive->section = "options";
  cp_archive_options(archive, a, b, document->options);
  archive->section = "truth";
  if (cp_archive_has(archive, "pairs", document->truth)) {
    if (archive->reading)
      document->truth = g_array_new(FALSE, FALSE, sizeof(CpVerdict));
    cp_archive_verdicts(archive, "pairs", a, b, document->truth);
  }
  cp_archive_result(archive, a, b, with_scores, &document->result);
}

/* Takes the value, and converts it to or from the file's byte order. */
static GVariant *
to_little_endian(GVariant *value)
{
  g_autoptr(GVariant) native = g_variant_ref_sink(value);

  return G_BYTE_ORDER == G_LITTLE_ENDIAN ? g_steal_pointer(&native) : g_variant_byteswap(native);
}

static char *
dup_header(gconstpointer body, gsize size)
{
  return g_strdup_printf(HEADER_FORMAT, VERSION, crc32_z(0, body, size));
}

gboolean
cp_document_save(const CpDocument *document, gboolean with_scores, const char *path, GError **error)
{
  g_autoptr(CpOutput) output = cp_output_open(path, error);
  g_auto(CpArchive) archive = {g_variant_dict_new(NULL)};

  if (!output)
    return FALSE;
  archive_document(&archive, (CpDocument *)document, with_scores);

  g_autoptr(GVariant) body = to_little_endian(g_variant_dict_end(archive.entries));
  g_autofree char *header = dup_header(g_variant_get_data(body), g_variant_get_size(body));
  fputs(header, output->file);
  fwrite(g_variant_get_data(body), 1, g_variant_get_size(body), output->file);
  return cp_output_commit(output, error);
}

gboolean
cp_is_document(const char *path)
{
  const char *dot = strrchr(path, '.');
  char start[sizeof MAGIC] = "";

  if (dot && g_ascii_strcasecmp(dot + 1, CP_DOCUMENT_SUFFIX) == 0)
    return TRUE;

  /* Peeking at a pipe would eat its first bytes. */
  FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "re") : NULL;
  if (!file)
    return FALSE;
  gboolean found = fgets(start, sizeof start, file) && g_str_equal(start, MAGIC);
  fclose(file);
  return found;
}

/* The text ends in a NUL that the size does not count. */
static gboolean
check_header(const char *text, gsize size, const char *name, GError **error)
{
  if (size == 0 || strncmp(text, MAGIC, MIN(size, strlen(MAGIC))) != 0) {
    g_set_error(error, CP_ERROR, CP_ERROR_FORMAT, _("%s is not a Counterpart document"), name);
    return FALSE;
  }

  guint64 version = g_ascii_strtoull(text + MIN(size, strlen(MAGIC)), NULL, 10);
  g_autofree char *expected =
      size > HEADER_BYTES ? dup_header(text + HEADER_BYTES, size - HEADER_BYTES) : NULL;
  if (expected && g_str_has_prefix(text, expected))
    return TRUE;
  if (version > VERSION)
    g_set_error(error, CP_ERROR, CP_ERROR_FORMAT,
                _("%s was saved by a newer Counterpart. This one reads version %d of the format."),
                name, VERSION);
  else
    g_set_error(error, CP_ERROR, CP_ERROR_FORMAT,
                _("%s is damaged: it was cut short or altered after it was saved. Copy it again, "
                  "or use a backup."),
                name);
  return FALSE;
}

CpDocument *
cp_document_load(const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name(path);
  g_autofree char *text = NULL;
  gsize size;

  if (!g_file_get_contents(path, &text, &size, error) || !check_header(text, size, name, error))
    return NULL;

  g_autoptr(GVariant) body = to_little_endian(g_variant_new_from_data(
      G_VARIANT_TYPE_VARDICT, text + HEADER_BYTES, size - HEADER_BYTES, FALSE, NULL, NULL));
  g_auto(CpArchive) archive = {g_variant_dict_new(g_variant_is_normal_form(body) ? body : NULL),
                               .reading = TRUE};
  g_autoptr(CpDocument) document = g_new0(CpDocument, 1);

  document->options = cp_options_new();
  archive_document(&archive, document, TRUE);
  if (!archive.fault)
    return g_steal_pointer(&document);
  if (archive.lacks_memory)
    g_set_error(error, CP_ERROR, CP_ERROR_MEMORY, _("There is not enough memory to open %s"), name);
  else
    g_set_error(error, CP_ERROR, CP_ERROR_FORMAT,
                _("%s is damaged: its entry “%s” is missing or does not fit the rest"), name,
                archive.fault);
  return NULL;
}

void
cp_document_free(CpDocument *document)
{
  for (guint side = 0; side < G_N_ELEMENTS(document->graphs); side++) {
    g_clear_pointer(&document->graphs[side], cp_graph_unref);
    g_free(document->positions[side]);
    g_clear_pointer(&document->notes[side], g_ptr_array_unref);
  }
  cp_options_free(document->options);
  g_clear_pointer(&document->result, cp_result_unref);
  g_clear_pointer(&document->truth, g_array_unref);
  g_free(document);
}
