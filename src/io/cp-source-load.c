/* From a path to UTF-8 text. */
#include "cp-limits.h"
#include "cp-source.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <magic.h>
#include <stdio.h>
#include <sys/stat.h>

#define SMALLEST_BLOCK ((gsize)16 << 10)
#define LARGEST_BLOCK ((gsize)1 << 20)

static gboolean
refuse_size(CpSource *source, gsize limit)
{
  return cp_source_fail(source, CP_ERROR_LIMIT, 0, _("It is larger than the limit of %zu MiB"),
                        limit >> 20);
}

gboolean
cp_source_check_size(CpSource *source, gsize limit)
{
  return source->length <= limit || refuse_size(source, limit);
}

static gboolean
check_unpacking(CpSource *source, gzFile file)
{
  gsize limit = MAX((gsize)gzoffset(file) * CP_MAX_UNPACK_RATIO, CP_UNPACK_ALLOWANCE);

  return gzdirect(file) || source->length <= limit ||
         cp_source_fail(
             source, CP_ERROR_LIMIT, 0,
             _("It unpacks to more than %u times its size, which is the limit. Unpack it first"),
             CP_MAX_UNPACK_RATIO);
}

/* zlib passes plain files through unchanged. */
gzFile
cp_source_open(CpSource *source, const char *path)
{
  gzFile file = gzopen(path, "rbe");

  if (!file) {
    const char *cause = g_strerror(errno);
    g_autofree char *shown = g_filename_display_name(path);

    source->error = g_error_new(CP_ERROR, CP_ERROR_FILE, _("Cannot open %s: %s"), shown, cause);
  }
  return file;
}

gboolean
cp_source_check_stream(CpSource *source, gzFile file)
{
  int status = Z_OK;

  gzerror(file, &status);
  if (status == Z_ERRNO)
    return cp_source_fail(source, CP_ERROR_FILE, 0, "%s", g_strerror(errno));
  if (status != Z_OK)
    return cp_source_fail(source, CP_ERROR_FORMAT, 0, _("The gzip data is damaged or cut off"));
  return cp_source_ok(source);
}

static gboolean
read_blocks(CpSource *source, gzFile file, gsize size_on_disk)
{
  gsize block = CLAMP(size_on_disk, SMALLEST_BLOCK, LARGEST_BLOCK);
  gsize capacity = 0;
  int n_read = 1;

  while (n_read > 0 && cp_source_ok(source)) {
    if (source->length + block >= capacity) {
      capacity = MAX(2 * capacity, size_on_disk + block + 1);
      char *grown = g_try_realloc(source->text, capacity);
      if (!grown)
        return cp_source_fail(source, CP_ERROR_MEMORY, 0, _("There is not enough memory for it"));
      source->text = grown;
    }
    n_read = gzread(file, source->text + source->length, block);
    source->length += MAX(n_read, 0);
    source->text[source->length] = '\0';

    /* The next read may forget that the data was cut off. */
    if (!cp_source_check_stream(source, file) || !cp_source_check_size(source, CP_MAX_FILE_BYTES) ||
        !check_unpacking(source, file))
      return FALSE;
  }
  return cp_source_ok(source);
}

gboolean
cp_source_load(CpSource *source, const char *path)
{
  struct stat status;
  gsize size = stat(path, &status) == 0 ? status.st_size : 0;
  gzFile file = cp_source_open(source, path);

  if (!file)
    return FALSE;

  gboolean loaded = size > CP_MAX_FILE_BYTES ? refuse_size(source, CP_MAX_FILE_BYTES)
                                             : read_blocks(source, file, size);
  gzclose(file);
  return loaded;
}

static gboolean
refuse_containers(CpSource *source)
{
  const char *bytes = source->text;
  gboolean is_zip = g_str_has_prefix(bytes, "PK\3\4");

  if (g_str_has_prefix(bytes, "\xd0\xcf\x11\xe0") ||
      (is_zip && (memmem(bytes, source->length, "xl/workbook", 11) ||
                  memmem(bytes, source->length, "opendocument.spreadsheet", 24))))
    return cp_source_fail(source, CP_ERROR_FORMAT, 0,
                          _("It is a spreadsheet workbook. Open it, choose File → Save As and save "
                            "the sheet as “CSV UTF-8”"));
  if (is_zip || g_str_has_prefix(bytes, "BZh91AY") || g_str_has_prefix(bytes, "\3757zXZ") ||
      g_str_has_prefix(bytes, "\x28\xb5\x2f\xfd") ||
      (source->length > 512 && strcmp(bytes + 257, "ustar") == 0))
    return cp_source_fail(source, CP_ERROR_FORMAT, 0,
                          _("It is an archive, or a program’s own project file. Unpack it, or "
                            "export the graph as GraphML"));
  return TRUE;
}

/* Loading takes far longer than a small file does, so each thread keeps its own. */
static magic_t
get_magic(void)
{
  static GPrivate own = G_PRIVATE_INIT((GDestroyNotify)magic_close);
  magic_t magic = g_private_get(&own);

  if (!magic) {
    magic = magic_open(MAGIC_MIME_ENCODING | MAGIC_NO_CHECK_SOFT);
    magic_load(magic, NULL);
    g_private_set(&own, magic);
  }
  return magic;
}

static char *
name_encoding(const CpSource *source)
{
  char declared[41];

  if (sscanf(source->text, "<?xml version=%*s encoding=%*[\"']%40[A-Za-z0-9_-]", declared) == 1 &&
      g_ascii_strncasecmp(declared, "UTF", 3) != 0)
    return g_strdup(declared);

  magic_t magic = get_magic();
  size_t scanned = source->length;

  magic_setparam(magic, MAGIC_PARAM_ENCODING_MAX, &scanned);
  const char *name = magic_buffer(magic, source->text, source->length);
  return g_ascii_strup(name ? name : "binary", -1);
}

static gboolean
convert(CpSource *source)
{
  const char *chosen = source->options.encoding;
  gsize length = 0;

  source->encoding = chosen ? g_strdup(chosen) : name_encoding(source);
  g_autofree char *text = g_convert(source->text, (gssize)source->length, "UTF-8", source->encoding,
                                    NULL, &length, NULL);
  if (text && strlen(text) == length) {
    g_free(source->text);
    source->text = g_steal_pointer(&text);
    source->length = length;
    return TRUE;
  }
  if (chosen)
    return cp_source_fail(source, CP_ERROR_AMBIGUOUS, 0,
                          _("It cannot be read as %s text. Choose another encoding (--encoding)"),
                          chosen);
  return cp_source_fail(source, CP_ERROR_AMBIGUOUS, 0,
                        _("It is not text, or its encoding cannot be told. Save it as UTF-8, or "
                          "choose the encoding (such as --encoding windows-1252)"));
}

static void
tidy_text(CpSource *source)
{
  const char *from = source->text;
  const char *end = from + source->length;
  char *to = source->text;

  while (g_str_has_prefix(from, "\xef\xbb\xbf"))
    from += 3;
  if (end > from && end[-1] == '\x1a') /* DOS's end-of-file mark */
    end--;
  while (from < end) {
    const char *carriage_return = memchr(from, '\r', end - from);
    gsize length = (carriage_return ? carriage_return : end) - from;

    if (to != from)
      memmove(to, from, length);
    to += length;
    from += length + 1;
    /* Python's csv module on Windows ends lines in \r\r\n. */
    if (carriage_return && from[0] != '\n' && !g_str_has_prefix(from, "\r\n"))
      *to++ = '\n';
  }
  *to = '\0';
  source->length = to - source->text;
}

gboolean
cp_source_decode(CpSource *source)
{
  if (!refuse_containers(source))
    return FALSE;
  if (g_utf8_validate_len(source->text, source->length, NULL))
    source->encoding = g_strdup("UTF-8");
  else if (!convert(source))
    return FALSE;

  tidy_text(source);
  if (source->text[strspn(source->text, " \t\n")] == '\0')
    return cp_source_fail(source, CP_ERROR_FORMAT, 0, _("The file is empty"));
  return TRUE;
}
