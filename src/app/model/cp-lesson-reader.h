/* The keys of a lesson's file, as typed values. */
#pragma once

#include <gio/gio.h>

#define CP_LESSON_GROUP "Lesson"

GKeyFile *cp_lesson_load_keys(const char *path, gboolean built_in, GCancellable *cancellable,
                              GError **error);

/* The first error sticks, and names the group and key that were last asked for. */
typedef struct {
  GKeyFile *file;
  const char *folder; /* NULL for a built-in lesson */
  const char *step;
  const char *group;
  const char *key;
  GHashTable *graphs;
  GHashTable *setups;
  GCancellable *cancellable;
  GError *error;
} CpLessonReader;

void cp_reader_fail(CpLessonReader *reader, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The step's value, else the lesson's, else NULL. */
char *cp_reader_dup_value(CpLessonReader *reader, const char *key);
char *cp_reader_dup_required(CpLessonReader *reader, const char *key);
GStrv cp_reader_dup_list(CpLessonReader *reader, const char *key);
/* The place of a word among some that are separated by commas. */
guint cp_reader_choose(CpLessonReader *reader, const char *word, const char *choices);
guint cp_reader_get_choice(CpLessonReader *reader, const char *key, const char *choices,
                           guint usual);
gboolean cp_reader_get_flag(CpLessonReader *reader, const char *key, gboolean usual);
double cp_reader_parse_number(CpLessonReader *reader, char *text, double least, double most,
                              gboolean whole);
double cp_reader_get_number(CpLessonReader *reader, const char *key, double most, gboolean whole,
                            double usual);
