/* Opening a lesson, and staging its steps. */
#include "cp-file-chooser.h"
#include "cp-signal.h"
#include "cp-widgets.h"
#include "cp-window-private.h"

#include <glib/gi18n.h>

/* A lesson's captions give the figures, and need the room. */
void
cp_window_update_lesson_view(CpWindow *self)
{
  const CpLesson *lesson = cp_lesson_player_get_lesson(self->player);
  guint index = cp_lesson_player_get_index(self->player);
  gboolean presenting = cp_window_get_flag(self, "present");

  gtk_widget_set_visible(GTK_WIDGET(self->summary), !lesson || !presenting);
  gtk_widget_set_visible(GTK_WIDGET(self->inspector),
                         self->is_proofreading || (!lesson && !presenting));
  cp_window_enable_action(self, "previous-caption", lesson && index > 0);
  cp_window_enable_action(self, "next-caption", lesson && index + 1 < lesson->steps->len);
  cp_window_enable_action(self, "close-lesson", lesson != NULL);
}

static void
turn_page(CpWindow *self, int pages)
{
  cp_lesson_player_go_to(self->player, cp_lesson_player_get_index(self->player) + pages);
}

static void
previous_caption(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  turn_page(data, -1);
}

static void
next_caption(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  turn_page(data, 1);
}

static void
show_side_by_side(CpWindow *self, gboolean aligned)
{
  CpStage *stage = cp_pair_view_get_stage(self->pair_view);
  CpLook look = cp_stage_get_look(stage);

  look.kind = CP_VIEW_SIDE_BY_SIDE;
  look.alignment = aligned;
  cp_stage_set_look(stage, &look);
}

static void
stage_step(CpWindow *self)
{
  const CpLesson *lesson = cp_lesson_player_get_lesson(self->player);

  if (!lesson)
    return;

  const CpLessonStep *step = lesson->steps->pdata[cp_lesson_player_get_index(self->player)];
  gboolean of_edges = step->second_ends[CP_SIDE_A] != CP_NONE;
  const CpEdge ends[] = {{step->selected[CP_SIDE_A], step->second_ends[CP_SIDE_A]},
                         {step->selected[CP_SIDE_B], step->second_ends[CP_SIDE_B]}};
  if (self->is_proofreading)
    cp_window_set_proofreading(self, FALSE);
  cp_selection_clear(cp_session_get_selection(self->session));
  if (!of_edges)
    cp_selection_set(cp_session_get_selection(self->session), CP_FOCUS_SELECTED,
                     step->selected[CP_SIDE_A], step->selected[CP_SIDE_B]);
  cp_explainer_select_edges(self->explainer, of_edges ? ends : NULL);
  g_object_set(self->explainer, "active", step->explain, NULL);
  show_side_by_side(self, step->aligned);
  cp_heatmap_pane_choose(self->heatmap, CP_HEAT_BY_PHASE + (int)step->scale, step->by_match);
}

static void
on_lesson_failed(CpWindow *self, const GError *error)
{
  cp_show_error(GTK_WIDGET(self), _("Could Not Open the Lesson"), error->message);
}

static void
start_lesson(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cp_lesson_player_open(CP_WINDOW(data)->player, g_variant_get_string(parameter, NULL), TRUE);
}

static void
on_lesson_chosen(gpointer window, const char *const *paths, gpointer data)
{
  cp_lesson_player_open(CP_WINDOW(window)->player, paths[0], FALSE);
}

static void
open_lesson(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  GtkFileChooser *chooser = cp_choose_file(data, _("Open a Lesson"), GTK_FILE_CHOOSER_ACTION_OPEN,
                                           on_lesson_chosen, NULL);
  g_autoptr(GtkFileFilter) lessons = gtk_file_filter_new();

  gtk_file_filter_set_name(lessons, _("Lessons"));
  gtk_file_filter_add_suffix(lessons, &CP_LESSON_SUFFIX[1]);
  gtk_file_chooser_add_filter(chooser, lessons);
}

static void
close_lesson(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cp_lesson_player_close(CP_WINDOW(data)->player);
}

/* What a lesson has staged does not outlast it. */
static void
on_lesson_closed(CpWindow *self)
{
  g_object_set(self->explainer, "active", FALSE, NULL);
  cp_timeline_set_half_steps(cp_session_get_timeline(self->session), FALSE);
  show_side_by_side(self, TRUE);
  cp_heatmap_pane_choose(self->heatmap, CP_HEAT_BY_PHASE, TRUE);
}

static void
offer_lessons(CpWindow *self)
{
  GMenu *menu = cp_menu_find("lessons");
  gboolean is_listed = g_menu_model_get_n_items(G_MENU_MODEL(menu)) > 0;

  for (guint i = 0; cp_lesson_names[i]; i++) {
    g_autofree char *action = g_strconcat("win.start-lesson::", cp_lesson_names[i], NULL);
    g_autofree char *title = NULL;
    g_autofree char *summary = NULL;

    cp_lesson_describe(cp_lesson_names[i], &title, &summary);

    GtkWidget *button = gtk_button_new_with_label(title);
    gtk_widget_set_tooltip_text(button, summary);
    gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(button), action);
    gtk_box_append(self->lessons, button);
    if (!is_listed)
      g_menu_append(menu, title, action);
  }
}

void
cp_window_init_teaching(CpWindow *self)
{
  static const GActionEntry actions[] = {
      {"start-lesson", start_lesson, "s"}, {"open-lesson", open_lesson},
      {"close-lesson", close_lesson},      {"previous-caption", previous_caption},
      {"next-caption", next_caption},
  };

  self->player = cp_lesson_player_new(self->session);
  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  cp_lesson_bar_attach(self->lesson_bar, self->player);
  cp_signal_follow(self->player, "changed", cp_window_update_lesson_view, self);
  cp_signal_follow(self->player, "arrived", stage_step, self);
  cp_signal_follow(self->player, "closed", on_lesson_closed, self);
  cp_signal_follow(self->player, "failed", on_lesson_failed, self);
  cp_signal_follow(self, "action-state-changed::proofread", cp_window_update_lesson_view, self);
  offer_lessons(self);
  cp_window_update_lesson_view(self);
}
