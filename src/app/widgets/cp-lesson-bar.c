#include "cp-lesson-bar.h"

#include "cp-signal.h"
#include "cp-widgets.h"

#include <glib/gi18n.h>

struct _CpLessonBar {
  GtkBox parent_instance;
  CpLessonPlayer *player;

  GtkLabel *caption;
  GtkLabel *doubt;
  GtkLabel *progress;
};

G_DEFINE_FINAL_TYPE(CpLessonBar, cp_lesson_bar, GTK_TYPE_BOX)

static void
refresh(CpLessonBar *self)
{
  const CpLesson *lesson = cp_lesson_player_get_lesson(self->player);
  const char *caption = cp_lesson_player_get_caption(self->player);
  const char *doubt = cp_lesson_player_get_doubt(self->player);

  gtk_widget_set_visible(GTK_WIDGET(self), lesson != NULL);
  if (!lesson)
    return;
  gtk_label_set_text(self->caption, caption ? caption : lesson->title);
  cp_widget_set_style(self->caption, "elsewhere", !cp_lesson_player_is_at_caption(self->player));
  gtk_label_set_text(self->doubt, doubt ? doubt : "");
  gtk_widget_set_visible(GTK_WIDGET(self->doubt), doubt != NULL);
  cp_label_printf(self->progress, _("%u of %u"), cp_lesson_player_get_index(self->player) + 1,
                  lesson->steps->len);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->progress), lesson->title);
}

void
cp_lesson_bar_attach(CpLessonBar *self, CpLessonPlayer *player)
{
  self->player = player;
  cp_signal_follow(player, "changed", refresh, self);
  refresh(self);
}

static void
cp_lesson_bar_class_init(CpLessonBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  gtk_widget_class_set_template_from_resource(widget_class, CP_UI("lesson-bar"));
  gtk_widget_class_bind_template_child(widget_class, CpLessonBar, caption);
  gtk_widget_class_bind_template_child(widget_class, CpLessonBar, doubt);
  gtk_widget_class_bind_template_child(widget_class, CpLessonBar, progress);
}

static void
cp_lesson_bar_init(CpLessonBar *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
