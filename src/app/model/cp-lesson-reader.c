#include "cp-lesson-reader.h"

#include "cp-error.h"
#include "cp-lesson.h"

#include <glib/gi18n.h>
#include <math.h>

#define MOST_BYTES (1 << 20)

/* Reads one byte too many of a file that is too long. */
static GBytes *
load(const char *path, gboolean built_in, GCancellable *cancellable, GError **error)
{
  if (built_in) {
    g_autofree char *resource =
        g_strconcat(CP_RESOURCE_PATH "/lessons/", path, CP_LESSON_SUFFIX, NULL);

    return g_resources_lookup_data(resource, 0, error);
  }

  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(GFileInputStream) stream = g_file_read(file, cancellable, error);
  g_autofree char *text = g_malloc(MOST_BYTES + 1);
  gsize length;
  if (!stream || !g_input_stream_read_all(G_INPUT_STREAM(stream), text, MOST_BYTES + 1, &length,
                                          cancellable, error))
    return NULL;
  return g_bytes_new(text, length);
}

/* Steps with one heading would be merged, so each is given its line number. */
static GKeyFile *
parse(GBytes *bytes, GError **error)
{
  g_autoptr(GKeyFile) file = g_key_file_new();
  g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  g_autoptr(GString) numbered = g_string_new(NULL);

  if (g_bytes_get_size(bytes) > MOST_BYTES) {
    g_set_error(error, CP_ERROR, CP_ERROR_LIMIT, _("a lesson can be at most 1 MiB"));
    return NULL;
  }

  g_auto(GStrv) lines =
      g_strsplit(!text ? "" : text + (g_str_has_prefix(text, "\uFEFF") ? 3 : 0), "\n", -1);
  for (guint i = 0; lines[i]; i++) {
    if (*g_strstrip(lines[i]) != '[')
      g_string_append_printf(numbered, "%s\n", lines[i]);
    else if (g_ascii_strcasecmp(lines[i], "[" CP_LESSON_GROUP "]") == 0)
      g_string_append(numbered, "[" CP_LESSON_GROUP "]\n");
    else
      g_string_append_printf(numbered, "[%u: %s\n", i + 1, lines[i] + 1);
  }
  return g_key_file_load_from_data(file, numbered->str, numbered->len, 0, error)
             ? g_steal_pointer(&file)
             : NULL;
}

GKeyFile *
cp_lesson_load_keys(const char *path, gboolean built_in, GCancellable *cancellable, GError **error)
{
  g_autoptr(GBytes) bytes = load(path, built_in, cancellable, error);

  return bytes ? parse(bytes, error) : NULL;
}

void
cp_reader_fail(CpLessonReader *reader, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  if (!reader->error)
    reader->error = g_error_new_valist(CP_ERROR, CP_ERROR_FORMAT, format, arguments);
  va_end(arguments);
}

char *
cp_reader_dup_value(CpLessonReader *reader, const char *key)
{
  if (reader->error)
    return NULL;

  gboolean in_lesson = !g_key_file_has_key(reader->file, reader->step, key, NULL) &&
                       g_key_file_has_key(reader->file, CP_LESSON_GROUP, key, NULL);
  reader->key = key;
  reader->group = in_lesson ? CP_LESSON_GROUP : reader->step;
  if (!g_key_file_has_key(reader->file, reader->group, key, NULL))
    return NULL;

  char *value = g_key_file_get_locale_string(reader->file, reader->group, key, NULL, NULL);
  if (!value)
    cp_reader_fail(reader, _("it must be UTF-8 text, with any backslash doubled"));
  return value ? g_strstrip(value) : NULL;
}

char *
cp_reader_dup_required(CpLessonReader *reader, const char *key)
{
  char *value = cp_reader_dup_value(reader, key);

  if (!value || !*value)
    cp_reader_fail(reader, _("it is missing"));
  return value;
}

GStrv
cp_reader_dup_list(CpLessonReader *reader, const char *key)
{
  g_autofree char *value = cp_reader_dup_value(reader, key);
  g_auto(GStrv) items = g_strsplit(value ? value : "", ";", -1);
  g_autoptr(GStrvBuilder) list = g_strv_builder_new();

  for (guint i = 0; items[i]; i++)
    if (*g_strstrip(items[i]))
      g_strv_builder_add(list, items[i]);
  return g_strv_builder_end(list);
}

guint
cp_reader_choose(CpLessonReader *reader, const char *word, const char *choices)
{
  g_auto(GStrv) words = g_strsplit(choices, ", ", -1);

  for (guint i = 0; words[i]; i++)
    if (g_ascii_strcasecmp(words[i], word) == 0)
      return i;
  cp_reader_fail(reader, _("“%s” is not one of: %s"), word, choices);
  return 0;
}

guint
cp_reader_get_choice(CpLessonReader *reader, const char *key, const char *choices, guint usual)
{
  g_autofree char *word = cp_reader_dup_value(reader, key);

  return word ? cp_reader_choose(reader, word, choices) : usual;
}

gboolean
cp_reader_get_flag(CpLessonReader *reader, const char *key, gboolean usual)
{
  return (gboolean)cp_reader_get_choice(reader, key, "false, true, no, yes", usual) % 2;
}

double
cp_reader_parse_number(CpLessonReader *reader, char *text, double least, double most,
                       gboolean whole)
{
  char *end;
  double number = g_ascii_strtod(g_strdelimit(g_strstrip(text), ",", '.'), &end);

  if (end != text && !*end && number >= least && number <= most &&
      (!whole || number == round(number)))
    return number;
  cp_reader_fail(reader,
                 whole ? _("“%s” is not a whole number from %g to %g")
                       : _("“%s” is not a number from %g to %g"),
                 text, least, most);
  return least;
}

double
cp_reader_get_number(CpLessonReader *reader, const char *key, double most, gboolean whole,
                     double usual)
{
  g_autofree char *text = cp_reader_dup_value(reader, key);

  return text ? cp_reader_parse_number(reader, text, 0, most, whole) : usual;
}
