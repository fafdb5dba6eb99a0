/* A lesson's caption, with the buttons that page through it. Hidden without a lesson. */
#pragma once

#include "cp-lesson-player.h"

#include <adwaita.h>

#define CP_TYPE_LESSON_BAR (cp_lesson_bar_get_type())
G_DECLARE_FINAL_TYPE(CpLessonBar, cp_lesson_bar, CP, LESSON_BAR, GtkBox)

void cp_lesson_bar_attach(CpLessonBar *self, CpLessonPlayer *player);
