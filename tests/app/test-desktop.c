/* What the desktop expects of a window: remembered state, recent files, shortcuts and credits. */
#include "collection/cp-collection-window.h"
#include "cp-pair-view.h"
#include "harness.h"

#define PATH_OF_THREE "source,target\na,b\nb,c\n"

static void
test_state(void)
{
  CpWindow *window = harness_new_window();
  int width;
  int height;

  gtk_window_set_default_size(GTK_WINDOW(window), 1380, 700);
  harness_activate(window, "open-example::friends");
  harness_finish(window);
  harness_activate(window, "show-settings");
  WAIT_UNTIL(gtk_widget_get_height(GTK_WIDGET(window)) <= 700);
  harness_settle(window);
  gtk_paned_set_position(harness_find_id(window, "columns"), 670);
  harness_close_window(window);

  window = harness_next_window();
  gtk_window_get_default_size(GTK_WINDOW(window), &width, &height);
  g_assert_cmpint(width, ==, 1380);
  g_assert_cmpint(height, ==, 700);
  harness_activate(window, "open-example::friends");
  harness_finish(window);
  g_assert_true(harness_shows(window, "Use the Structure"));
  g_assert_cmpint(gtk_paned_get_position(harness_find_id(window, "columns")), ==, 670);

  /* A presentation's arrangement is not the person's own. */
  harness_activate(window, "present");
  harness_close_window(window);
  window = harness_next_window();
  g_assert_true(adw_flap_get_reveal_flap(harness_find_id(window, "flap")));
  harness_close_window(window);
}

static gpointer
find_recent(CpWindow *window, guint nth)
{
  return harness_find(harness_find_id(window, "recent_buttons"), GTK_TYPE_BUTTON, nth);
}

static void
test_recent(void)
{
  CpWindow *window = harness_new_window();
  const char *a = harness_write("<a>_\xff.csv", PATH_OF_THREE);
  const char *b = harness_write("b.csv", PATH_OF_THREE);
  const char *document = harness_path("work.counterpart");

  harness_activate(window, "open-example::friends");
  harness_finish(window);
  harness_open(window, a, b);
  harness_finish(window);
  cp_window_save(window, document);
  harness_settle(window);
  harness_close_window(window);

  window = harness_next_window();
  g_assert_true(harness_shows(find_recent(window, 0), "work.counterpart"));
  g_assert_true(harness_shows(find_recent(window, 1), "<a>_\uFFFD.csv ↔ b.csv"));
  g_assert_null(find_recent(window, 2));

  g_signal_emit_by_name(find_recent(window, 1), "clicked");
  g_assert_cmpstr(harness_finish(window)->b->name, ==, "b.csv");
  harness_activate(window, "close-graphs");
  harness_settle(window);
  g_assert_true(harness_shows(find_recent(window, 0), "b.csv"));
  g_assert_null(find_recent(window, 2));

  /* A file that has gone is reported and left out, until it is back. */
  g_assert_cmpint(rename(b, harness_path("away")), ==, 0);
  g_signal_emit_by_name(find_recent(window, 0), "clicked");
  harness_answer("b.csv", "close");
  harness_settle(window);
  g_assert_null(find_recent(window, 1));
  harness_close_window(window);
  g_assert_cmpint(rename(harness_path("away"), b), ==, 0);
  window = harness_next_window();
  g_assert_true(harness_shows(find_recent(window, 0), "b.csv"));

  harness_activate(window, "clear-recent");
  harness_settle(window);
  g_assert_null(find_recent(window, 0));
  harness_close_window(window);
}

static void
test_recent_folder(void)
{
  CpWindow *window = harness_new_window();

  g_assert_cmpint(g_mkdir_with_parents(harness_path("family"), 0700), ==, 0);
  harness_write("family/a.csv", PATH_OF_THREE);
  harness_open(window, harness_path("family"), NULL);
  gtk_window_destroy(harness_find_dialog(CP_TYPE_COLLECTION_WINDOW));
  harness_settle(window);
  g_assert_true(harness_shows(find_recent(window, 0), "family"));

  g_signal_emit_by_name(find_recent(window, 0), "clicked");
  g_assert_cmpstr(gtk_window_get_title(harness_find_dialog(CP_TYPE_COLLECTION_WINDOW)), ==,
                  "family");
  gtk_window_destroy(harness_find_dialog(CP_TYPE_COLLECTION_WINDOW));
  harness_close_window(window);
}

/* Spells out "1...4", and separates alternatives. */
static void
add_listed_keys(GHashTable *listed, const char *accelerator)
{
  g_auto(GStrv) alternatives = g_strsplit(accelerator, " ", -1);

  for (guint i = 0; alternatives[i]; i++) {
    g_auto(GStrv) ends = g_strsplit(alternatives[i], "...", 2);
    GdkModifierType modifiers;
    guint key;

    g_assert_true(gtk_accelerator_parse(ends[0], &key, &modifiers));
    for (guint last = ends[1] ? gdk_keyval_from_name(ends[1]) : key; key <= last; key++)
      g_hash_table_add(listed, gtk_accelerator_name(key, modifiers));
  }
}

static void
test_shortcuts_are_listed(void)
{
  CpWindow *window = harness_new_window();
  GtkShortcutsWindow *help =
      gtk_application_window_get_help_overlay(GTK_APPLICATION_WINDOW(window));
  g_autoptr(GPtrArray) rows = harness_find_all(help, GTK_TYPE_SHORTCUTS_SHORTCUT);
  g_autoptr(GPtrArray) shortcuts = harness_list_shortcuts(window);
  g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < rows->len; i++) {
    g_autofree char *accelerator = NULL;

    g_object_get(rows->pdata[i], "accelerator", &accelerator, NULL);
    add_listed_keys(listed, accelerator);
  }
  g_assert_cmpuint(shortcuts->len, >, 40);
  for (guint i = 0; i < shortcuts->len; i++) {
    g_autofree char *keys =
        gtk_shortcut_trigger_to_string(gtk_shortcut_get_trigger(shortcuts->pdata[i]));

    if (!g_str_has_prefix(keys, "KP_") && !g_hash_table_contains(listed, keys))
      g_test_fail_printf("%s is not in the shortcuts window", keys);
  }
  harness_activate(window, "show-help-overlay");
  harness_settle(window);
  g_assert_true(gtk_widget_get_mapped(GTK_WIDGET(help)));
  harness_close_window(window);
}

static void
test_about(void)
{
  CpWindow *window = harness_new_window();
  g_autoptr(GString) text = g_string_new(NULL);

  g_assert_true(gtk_widget_activate_action(GTK_WIDGET(window), "app.about", NULL));

  g_autoptr(GPtrArray) labels =
      harness_find_all(harness_find_dialog(ADW_TYPE_ABOUT_WINDOW), GTK_TYPE_LABEL);
  for (guint i = 0; i < labels->len; i++)
    g_string_append(text, gtk_label_get_text(labels->pdata[i]));
  g_assert_nonnull(strstr(text->str, "Raphaël Candelier"));
  g_assert_nonnull(strstr(text->str, "Graphviz"));
  harness_close_window(window);
  g_assert_null(harness_find_dialog(ADW_TYPE_ABOUT_WINDOW));
}

static void
test_messages_in_quick_succession(void)
{
  CpWindow *window = harness_new_window();

  harness_activate(window, "open-example::friends");
  harness_finish(window);
  cp_session_pin(cp_window_get_session(window), 0, 0);
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", TRUE, NULL);
  for (guint i = 0; i < 20; i++) {
    harness_activate(window, i % 2 ? "redo" : "undo");
    harness_settle(window);
    g_assert_true(harness_shows(window, i % 2 ? "Redone" : "Undone"));
    g_assert_false(harness_shows(window, i % 2 ? "Undone" : "Redone"));
  }
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, NULL);
  harness_close_window(window);
}

static void
test_discard_and_close(void)
{
  CpWindow *window = harness_new_window();

  harness_activate(window, "open-example::friends");
  harness_finish(window);
  cp_session_pin(cp_window_get_session(window), 0, 0);
  g_object_add_weak_pointer(G_OBJECT(window), (gpointer *)&window);
  gtk_window_close(GTK_WINDOW(window));

  /* As its button does, while it answers. */
  g_autoptr(AdwMessageDialog) dialog = g_object_ref(harness_find_dialog(ADW_TYPE_MESSAGE_DIALOG));
  adw_message_dialog_response(dialog, "discard");
  WAIT_UNTIL(!window);
  g_assert_null(gtk_window_get_transient_for(GTK_WINDOW(dialog)));
}

/* The check is that closing the window leaves none of its widgets alive. */
static void
test_hasty_close(void)
{
  CpWindow *window = harness_new_window();
  GtkWidget *button;

  harness_activate(window, "open-example::friends");
  harness_finish(window);
  button = harness_find_id(window, "look_button");
  gtk_widget_grab_focus(button);
  gtk_widget_hide(harness_find(window, CP_TYPE_PAIR_VIEW, 0));
  gtk_widget_hide(harness_find_id(window, "pages"));
  gtk_widget_show(harness_find_id(window, "pages"));
  gtk_widget_show(harness_find(window, CP_TYPE_PAIR_VIEW, 0));
  harness_settle(window);
  gtk_menu_button_popup(GTK_MENU_BUTTON(button));
  harness_settle(window);
  harness_close_window(window);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/desktop/state", test_state);
  g_test_add_func("/desktop/recent", test_recent);
  g_test_add_func("/desktop/recent-folder", test_recent_folder);
  g_test_add_func("/desktop/shortcuts-are-listed", test_shortcuts_are_listed);
  g_test_add_func("/desktop/about", test_about);
  g_test_add_func("/desktop/messages-in-quick-succession", test_messages_in_quick_succession);
  g_test_add_func("/desktop/discard-and-close", test_discard_and_close);
  g_test_add_func("/desktop/hasty-close", test_hasty_close);
  return harness_run_tests();
}
