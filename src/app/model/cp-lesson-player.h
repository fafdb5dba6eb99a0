/* Takes a session through a lesson. Going to a step sets up its run and moves the timeline; moving
 * the timeline brings up the caption that belongs there. Other graphs end the lesson.
 *
 * Signals: "changed"; "arrived", when a step that was asked for is to be staged; "closed";
 * "failed" (const GError *). */
#pragma once

#include "cp-lesson.h"
#include "cp-session.h"

#define CP_TYPE_LESSON_PLAYER (cp_lesson_player_get_type())
G_DECLARE_FINAL_TYPE(CpLessonPlayer, cp_lesson_player, CP, LESSON_PLAYER, GObject)

CpLessonPlayer *cp_lesson_player_new(CpSession *session);

/* As cp_lesson_read(), off the main thread. */
void cp_lesson_player_open(CpLessonPlayer *self, const char *path, gboolean built_in);
void cp_lesson_player_close(CpLessonPlayer *self);

/* NULL unless the session shows a lesson's graphs. */
const CpLesson *cp_lesson_player_get_lesson(CpLessonPlayer *self);
guint cp_lesson_player_get_index(CpLessonPlayer *self);
void cp_lesson_player_go_to(CpLessonPlayer *self, guint index);

/* With the solver's numbers; NULL until the first is ready. */
const char *cp_lesson_player_get_caption(CpLessonPlayer *self);
/* Whether the timeline shows the moment that the caption is about. */
gboolean cp_lesson_player_is_at_caption(CpLessonPlayer *self);
/* What the run does not bear out of the caption's claims, or NULL. */
const char *cp_lesson_player_get_doubt(CpLessonPlayer *self);
