#include "harness.h"

#include "cp-application.h"

#include <glib/gstdio.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

/* GLib drops its first table of quarks on purpose, so what is allocated before main() is no leak.
 */
__attribute__((section(".preinit_array"),
               used)) static void (*const before_libraries)(void) = __lsan_disable;

__attribute__((constructor)) static void
after_libraries(void)
{
  __lsan_enable();
}
#endif

static GtkApplication *application;
static char *folder;

void
harness_start(void)
{
  g_setenv("GSETTINGS_SCHEMA_DIR", SCHEMA_DIR, TRUE);
  folder = g_dir_make_tmp("counterpart-test-XXXXXX", NULL);
  application = cp_application_new();
  g_assert_true(g_application_register(G_APPLICATION(application), NULL, NULL));
  /* GTK warns if text that is given the focus again selects itself while its cursor blinks. */
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, "gtk-cursor-blink",
               FALSE, NULL);
}

static void
remove_all(const char *path)
{
  g_autoptr(GDir) files =
      g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);

  for (const char *name; files && (name = g_dir_read_name(files));) {
    g_autofree char *inner = g_build_filename(path, name, NULL);

    remove_all(inner);
  }
  g_remove(path);
}

void
harness_stop(void)
{
  cp_job_shut_down();
  g_clear_object(&application);
  remove_all(folder);
  g_clear_pointer(&folder, g_free);
}

static gboolean
keep_waking(gpointer data)
{
  return G_SOURCE_CONTINUE;
}

void
harness_iterate(void)
{
  guint alarm = g_timeout_add(5, keep_waking, NULL);

  g_main_context_iteration(NULL, TRUE);
  g_source_remove(alarm);
}

void
harness_settle(CpWindow *window)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(window));

  do {
    WAIT_UNTIL(cp_job_count_pending() == 0);
    gint64 frame = gdk_frame_clock_get_frame_counter(clock);
    gtk_widget_queue_draw(GTK_WIDGET(window));
    WAIT_UNTIL(gdk_frame_clock_get_frame_counter(clock) > frame);
  } while (cp_job_count_pending() > 0);
}

CpWindow *
harness_new_window(void)
{
  g_autoptr(GSettings) settings = g_settings_new(CP_APP_ID);
  g_autoptr(GSettingsSchema) schema = NULL;

  g_object_get(settings, "settings-schema", &schema, NULL);

  g_auto(GStrv) keys = g_settings_schema_list_keys(schema);
  for (guint i = 0; keys[i]; i++)
    g_settings_reset(settings, keys[i]);
  return harness_next_window();
}

CpWindow *
harness_next_window(void)
{
  CpWindow *window = cp_window_new(application);

  gtk_window_present(GTK_WINDOW(window));
  harness_settle(window);
  return window;
}

static void
collect(GtkWidget *widget, GType type, GPtrArray *found)
{
  if (G_TYPE_CHECK_INSTANCE_TYPE(widget, type))
    g_ptr_array_add(found, widget);
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    collect(child, type, found);
}

GPtrArray *
harness_find_all(gpointer root, GType type)
{
  GPtrArray *found = g_ptr_array_new();

  collect(root, type, found);
  return found;
}

static void
forget(gpointer alive, GObject *object)
{
  g_ptr_array_remove(alive, object);
}

void
harness_close_window(CpWindow *window)
{
  CpSession *session = cp_window_get_session(window);
  g_autoptr(GPtrArray) widgets = harness_find_all(window, GTK_TYPE_WIDGET);
  g_autoptr(GPtrArray) alive = g_ptr_array_new();
  gpointer models[] = {session,
                       cp_session_get_timeline(session),
                       cp_session_get_selection(session),
                       cp_session_get_run(session),
                       cp_session_get_input(session, CP_SIDE_A),
                       cp_session_get_input(session, CP_SIDE_B)};

  for (guint i = 0; i < widgets->len; i++)
    if (g_str_has_prefix(G_OBJECT_TYPE_NAME(widgets->pdata[i]), "Cp"))
      g_ptr_array_add(alive, widgets->pdata[i]);
  for (guint i = 0; i < G_N_ELEMENTS(models); i++)
    if (models[i])
      g_ptr_array_add(alive, models[i]);
  for (guint i = 0; i < alive->len; i++)
    g_object_weak_ref(alive->pdata[i], forget, alive);

  cp_history_reset(cp_session_get_history(session), FALSE); /* or it would offer to save */
  gtk_window_close(GTK_WINDOW(window));
  WAIT_UNTIL(cp_job_count_pending() == 0 && !g_main_context_pending(NULL));
  g_assert_cmpstr(alive->len > 0 ? G_OBJECT_TYPE_NAME(alive->pdata[0]) : NULL, ==, NULL);
}

const char *
harness_path(const char *name)
{
  g_autofree char *path = g_build_filename(folder, name, NULL);

  return g_intern_string(path);
}

const char *
harness_write(const char *name, const char *text)
{
  g_assert_true(g_file_set_contents(harness_path(name), text, -1, NULL));
  return harness_path(name);
}

const char *
harness_write_graph(const char *name, const CpGraph *graph)
{
  g_autoptr(GString) text = g_string_new(NULL);

  g_string_printf(text, "<graphml><graph edgedefault='%s'>\n",
                  graph->directed ? "directed" : "undirected");
  for (guint u = 0; u < graph->n_vertices; u++)
    g_string_append_printf(text, "<node id='v%u'/>\n", u);
  for (guint e = 0; e < graph->n_edges; e++)
    g_string_append_printf(text, "<edge source='v%u' target='v%u'/>\n", graph->edges[e].source,
                           graph->edges[e].target);
  return harness_write(name, g_string_append(text, "</graph></graphml>\n")->str);
}

void
harness_open(CpWindow *window, const char *a, const char *b)
{
  cp_window_open_paths(window, (const char *[]){a, b, NULL}, CP_N_SIDES);
  WAIT_UNTIL(!cp_session_is_opening(cp_window_get_session(window)));
}

void
harness_activate(CpWindow *window, const char *detailed_name)
{
  g_autofree char *name = NULL;
  g_autoptr(GVariant) target = NULL;

  g_assert_true(g_action_parse_detailed_name(detailed_name, &name, &target, NULL));
  g_assert_true(g_action_group_get_action_enabled(G_ACTION_GROUP(window), name));
  g_action_group_activate_action(G_ACTION_GROUP(window), name, target);
}

CpResult *
harness_finish(CpWindow *window)
{
  CpSession *session = cp_window_get_session(window);

  WAIT_UNTIL(!cp_session_is_opening(session));
  harness_activate(window, "skip-to-end");
  harness_settle(window);
  g_assert_no_error((GError *)cp_run_get_error(cp_session_get_run(session)));
  g_assert_nonnull(cp_session_get_result(session));
  g_assert_true(cp_session_get_frame(session)->result == cp_session_get_result(session));
  return cp_session_get_result(session);
}

gpointer
harness_find(gpointer root, GType type, guint nth)
{
  g_autoptr(GPtrArray) found = harness_find_all(root, type);

  return nth < found->len ? found->pdata[nth] : NULL;
}

gpointer
harness_find_id(gpointer root, const char *id)
{
  g_autoptr(GPtrArray) found = harness_find_all(root, GTK_TYPE_WIDGET);

  for (guint i = 0; i < found->len; i++)
    if (g_strcmp0(gtk_buildable_get_buildable_id(found->pdata[i]), id) == 0)
      return found->pdata[i];
  return NULL;
}

gboolean
harness_shows(gpointer root, const char *text)
{
  g_autoptr(GPtrArray) labels = harness_find_all(root, GTK_TYPE_LABEL);

  for (guint i = 0; i < labels->len; i++)
    if (gtk_widget_get_mapped(labels->pdata[i]) &&
        strstr(gtk_label_get_text(labels->pdata[i]), text))
      return TRUE;
  return FALSE;
}

GPtrArray *
harness_list_windows(GType type)
{
  GListModel *windows = gtk_window_get_toplevels();
  GPtrArray *found = g_ptr_array_new_with_free_func(g_object_unref);

  for (guint i = 0; i < g_list_model_get_n_items(windows); i++) {
    g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);

    if (G_TYPE_CHECK_INSTANCE_TYPE(window, type) && gtk_widget_get_visible(window))
      g_ptr_array_add(found, g_steal_pointer(&window));
  }
  return found;
}

gpointer
harness_find_dialog(GType type)
{
  g_autoptr(GPtrArray) windows = harness_list_windows(type);

  return windows->len > 0 ? windows->pdata[0] : NULL;
}

void
harness_answer(const char *expected_text, const char *response)
{
  AdwMessageDialog *dialog;

  WAIT_UNTIL((dialog = harness_find_dialog(ADW_TYPE_MESSAGE_DIALOG)));
  g_assert_nonnull(strstr(adw_message_dialog_get_body(dialog), expected_text));
  g_assert_true(adw_message_dialog_has_response(dialog, response));
  adw_message_dialog_response(dialog, response);
  gtk_window_destroy(GTK_WINDOW(dialog));
}

gpointer
harness_find_controller(gpointer widget, GType type)
{
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);

  for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);

    if (G_OBJECT_TYPE(controller) == type)
      return controller;
  }
  return NULL;
}

static void
add_shortcuts(GListModel *controller, GPtrArray *found)
{
  for (guint i = 0; i < g_list_model_get_n_items(controller); i++) {
    g_autoptr(GtkShortcut) shortcut = g_list_model_get_item(controller, i);
    gpointer action = gtk_shortcut_get_action(shortcut);

    if (GTK_IS_NAMED_ACTION(action) &&
        g_str_has_prefix(gtk_named_action_get_action_name(action), "win."))
      g_ptr_array_add(found, g_steal_pointer(&shortcut));
  }
}

GPtrArray *
harness_list_shortcuts(gpointer window)
{
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(window);
  GPtrArray *found = g_ptr_array_new_with_free_func(g_object_unref);

  for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);

    if (GTK_IS_SHORTCUT_CONTROLLER(controller))
      add_shortcuts(G_LIST_MODEL(controller), found);
  }
  return found;
}

void
harness_press(gpointer widget, guint key, GdkModifierType modifiers)
{
  gboolean handled;

  g_signal_emit_by_name(harness_find_controller(widget, GTK_TYPE_EVENT_CONTROLLER_KEY),
                        "key-pressed", key, 0, modifiers, &handled);
}

void
harness_hover(gpointer widget, CpPoint at)
{
  g_signal_emit_by_name(harness_find_controller(widget, GTK_TYPE_EVENT_CONTROLLER_MOTION), "motion",
                        at.x, at.y);
}

void
harness_drag(gpointer widget, CpPoint from, CpPoint by)
{
  gpointer drag = harness_find_controller(widget, GTK_TYPE_GESTURE_DRAG);

  g_signal_emit_by_name(drag, "drag-begin", from.x, from.y);
  g_signal_emit_by_name(drag, "drag-update", by.x, by.y);
  g_signal_emit_by_name(drag, "drag-end", by.x, by.y);
}

int
harness_run_tests(void)
{
  harness_start();

  int status = g_test_run();
  harness_stop();
  return status;
}
