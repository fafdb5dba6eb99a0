/* A seeded random walk of a person's actions in the real windows, which never waits for work to
 * end.
 *
 * test-walk [--actions=N] [--seed=SEED]. The seed fixes the choices, but how far the other threads
 * have got at each is up to the machine. */
#include "census.h"
#include "harness.h"
#include "invariants.h"
#include "monkey.h"
#include "walk-files.h"

#include <malloc.h>

#define WATCH_KEY "walk-watch"

/* Memory is measured after each such stretch, with nothing open. The caches of glyphs and icons
 * fill during the first few, and then come and go by some megabytes. */
#define STRETCH 1000
#define WARM_STRETCHES 3
#define MAX_GROWTH 10e6

/* Of the sanitizers' interface; NULL without them. */
size_t count_sanitized_bytes(void) __asm__("__sanitizer_get_current_allocated_bytes")
    __attribute__((weak));

typedef struct {
  gboolean has_work;
  gboolean had_work; /* before the history last changed */
} Watch;

static int n_actions = 300;
static gboolean is_answering; /* a question, which may be whether to discard */

static double
measure_heap(void)
{
  return (double)(count_sanitized_bytes ? count_sanitized_bytes()
                                        : mallinfo2().uordblks + mallinfo2().hblkhd);
}

static void
on_history_changed(CpHistory *history, Watch *watch)
{
  watch->had_work = watch->has_work;
  watch->has_work = cp_history_has_unsaved_work(history);
}

static void
on_replaced(CpSession *session, const Watch *watch)
{
  g_assert_true(!watch->had_work || is_answering);
}

static void
watch_session(CpSession *session)
{
  if (g_object_get_data(G_OBJECT(session), WATCH_KEY))
    return;

  Watch *watch = g_new0(Watch, 1);
  g_object_set_data_full(G_OBJECT(session), WATCH_KEY, watch, g_free);
  g_signal_connect(cp_session_get_history(session), "changed", G_CALLBACK(on_history_changed),
                   watch);
  g_signal_connect(session, "replaced", G_CALLBACK(on_replaced), watch);
}

static void
check_windows(void)
{
  g_autoptr(GPtrArray) windows = harness_list_windows(CP_TYPE_WINDOW);

  for (guint i = 0; i < windows->len; i++) {
    watch_session(cp_window_get_session(windows->pdata[i]));
    invariants_check(windows->pdata[i]);
  }
}

/* The newest modal one, else any. */
static GtkWidget *
pick_window(void)
{
  g_autoptr(GPtrArray) windows = harness_list_windows(GTK_TYPE_WINDOW);

  for (guint i = windows->len; i-- > 0;)
    if (gtk_window_get_modal(windows->pdata[i]))
      return windows->pdata[i];
  return monkey_pick(windows);
}

static void
drop_files(CpWindow *window)
{
  const char *paths[3];

  walk_files_pick(paths);
  g_test_message("drop %s %s", paths[0], paths[1] ? paths[1] : "");
  cp_window_open_paths(window, paths, g_test_rand_int_range(0, CP_N_SIDES + 1));
}

static void
close_window(GtkWidget *window)
{
  g_test_message("close %s", G_OBJECT_TYPE_NAME(window));
  gtk_window_close(GTK_WINDOW(window));
}

/* Keys, pictures and menus each stand for many actions, so they are chosen more often. */
static gboolean
use_something(GtkWidget *window)
{
  return (monkey_chance(0.35) && monkey_press_shortcut(window)) ||
         (monkey_chance(0.25) && monkey_use_control(window, CP_TYPE_CANVAS)) ||
         (monkey_chance(0.2) && monkey_use_control(window, GTK_TYPE_MENU_BUTTON)) ||
         monkey_use_control(window, GTK_TYPE_WIDGET);
}

static void
act_in(GtkWidget *window)
{
  GtkWidget *popover = monkey_find_popover(window);
  gboolean is_main = CP_IS_WINDOW(window);
  /* Nothing of ours is in these, and their links would start a browser. */
  gboolean is_foreign = ADW_IS_ABOUT_WINDOW(window) || GTK_IS_SHORTCUTS_WINDOW(window);

  if (popover) {
    if (monkey_chance(0.25) || !monkey_use_control(popover, GTK_TYPE_WIDGET))
      gtk_popover_popdown(GTK_POPOVER(popover));
  } else if (is_main && monkey_chance(0.04)) {
    drop_files(CP_WINDOW(window));
  } else if (is_foreign || monkey_chance(is_main ? 0.003 : 0.06) || !use_something(window)) {
    close_window(window);
  }
}

static void
act(void)
{
  GtkWidget *window = pick_window();

  if (monkey_chance(0.01))
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", TRUE, NULL);
  if (walk_files_answer_chooser())
    return;
  if (!harness_find_dialog(CP_TYPE_WINDOW)) {
    gtk_window_present(GTK_WINDOW(cp_window_new(GTK_APPLICATION(g_application_get_default()))));
    return;
  }
  is_answering = ADW_IS_MESSAGE_DIALOG(window);
  act_in(window);
  is_answering = FALSE;
}

/* Often not at all, so that the next action comes before anything has been delivered or drawn. */
static void
pause_briefly(void)
{
  static const int turns[] = {0, 0, 1, 1, 2, 3, 5, 8, 20};

  for (int i = MONKEY_PICK(turns); i > 0; i--) {
    harness_iterate();
    check_windows();
  }
}

static CpWindow *
keep_one_window(void)
{
  g_autoptr(GPtrArray) windows = harness_list_windows(GTK_TYPE_WINDOW);
  gpointer kept = harness_find_dialog(CP_TYPE_WINDOW);

  /* A dialog must not outlive its parent. */
  while (windows->len > 0) {
    g_autoptr(GtkWindow) window = g_ptr_array_steal_index(windows, windows->len - 1);

    if (window != kept)
      gtk_window_destroy(window);
  }
  return kept;
}

/* Leaves one window, on its start page, and waits for every job. */
static CpWindow *
come_to_rest(void)
{
  CpWindow *kept;

  do {
    kept = keep_one_window();
    kept = kept ? kept : harness_next_window();
    g_action_group_activate_action(G_ACTION_GROUP(kept), "cancel-export", NULL);
    cp_history_reset(cp_session_get_history(cp_window_get_session(kept)), FALSE);
    cp_session_close(cp_window_get_session(kept));
    harness_iterate();
  } while (walk_files_answer_chooser() || cp_job_count_pending() > 0 ||
           pick_window() != GTK_WIDGET(kept));
  g_thread_pool_stop_unused_threads(); /* each has its own fonts */
  harness_settle(kept);
  check_windows();
  return kept;
}

/* With no window left, GTK keeps only its tooltip. */
static void
check_survivors(GType type, int count)
{
  static const char *const tooltip[] = {"GtkTooltipWindow", "GtkBox", "GtkImage", "GtkLabel", NULL};
  const char *name = g_type_name(type);
  gboolean must_go = g_str_has_prefix(name, "Cp") || g_type_is_a(type, GTK_TYPE_WIDGET) ||
                     type == G_TYPE_SUBPROCESS;

  if (must_go && count > g_strv_contains(tooltip, name)) {
    g_test_message("%d of %s outlived the windows", count, name);
    g_test_fail();
  }
}

/* Avoids what takes memory in GTK 4.8 itself, whatever the program does. */
static void
quieten_gtk(void)
{
  g_autoptr(GtkCssProvider) style = gtk_css_provider_new();
  GtkSettings *settings = gtk_settings_get_default();

  /* It leaks a number when it blends two calc() values of the theme. Other animations stay. */
  gtk_css_provider_load_from_data(style, "* { transition: none; }", -1);
  gtk_style_context_add_provider_for_display(gdk_display_get_default(), GTK_STYLE_PROVIDER(style),
                                             GTK_STYLE_PROVIDER_PRIORITY_USER);
  /* It leaks when X asks what the selected text can be pasted as. */
  g_object_set(settings, "gtk-entry-select-on-focus", FALSE, "gtk-label-select-on-focus", FALSE,
               NULL);
  /* cairo would cache each glyph at each fraction of a pixel. */
  g_object_set(settings, "gtk-hint-font-metrics", TRUE, NULL);
}

static void
test_walk(void)
{
  CpWindow *window = NULL;
  double warm_heap = 0;
  int n_menus = census_count(G_TYPE_MENU);

  walk_files_write();
  quieten_gtk();
  for (int done = 1; done <= n_actions; done++) {
    act();
    check_windows();
    pause_briefly();
    if (done % STRETCH != 0 && done != n_actions)
      continue;

    window = come_to_rest();
    WAIT_UNTIL(census_count(CP_TYPE_SESSION) == 1);
    walk_files_check_documents();
    /* Only at rest, since libadwaita 1.2 cannot have them go off while a toast slides in. */
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, NULL);
    g_test_message("After %d actions the heap holds %.1f MB", done, measure_heap() / 1e6);
    if (done <= WARM_STRETCHES * STRETCH)
      warm_heap = measure_heap();
    else if (measure_heap() > warm_heap + MAX_GROWTH)
      g_test_fail_printf("The heap has grown after %d actions", done);
  }

  gtk_window_close(GTK_WINDOW(window));
  WAIT_UNTIL(cp_job_count_pending() == 0 && !g_main_context_pending(NULL));
  WAIT_UNTIL(census_count(CP_TYPE_SESSION) == 0);
  census_visit(check_survivors);
  g_assert_cmpint(census_count(G_TYPE_MENU), ==, n_menus);
}

int
main(int argc, char **argv)
{
  const GOptionEntry entries[] = {{"actions", 0, 0, G_OPTION_ARG_INT, &n_actions}, {NULL}};
  g_autoptr(GOptionContext) options = g_option_context_new(NULL);

  census_start();
  g_test_init(&argc, &argv, NULL);
  g_option_context_add_main_entries(options, entries, NULL);
  g_assert_true(g_option_context_parse(options, &argc, &argv, NULL) && n_actions > 0);

  /* An OpenCL driver's own memory and threads would drown ours. */
  g_setenv("OCL_ICD_VENDORS", "none.icd", TRUE);
  g_test_add_func("/walk/random", test_walk);
  return harness_run_tests();
}
