/* Drives the real window from a test or a benchmark. */
#pragma once

#include "cp-canvas.h"
#include "cp-job.h"
#include "cp-window.h"

#define HARNESS_PATIENCE (600 * G_TIME_SPAN_SECOND)

/* Runs the main loop until the condition holds. */
#define WAIT_UNTIL(condition)                                                                      \
  G_STMT_START                                                                                     \
  {                                                                                                \
    gint64 deadline = g_get_monotonic_time() + HARNESS_PATIENCE;                                   \
    while (!(condition)) {                                                                         \
      g_assert_true(g_get_monotonic_time() < deadline);                                            \
      harness_iterate();                                                                           \
    }                                                                                              \
  }                                                                                                \
  G_STMT_END

/* Starts the application, and makes a folder for files. */
void harness_start(void);
void harness_stop(void);
/* g_test_run() between those two. */
int harness_run_tests(void);

void harness_iterate(void);
/* Until no job is pending and the window has been drawn. */
void harness_settle(CpWindow *window);

/* As at the first start, or with what earlier windows have left in the settings. */
CpWindow *harness_new_window(void);
CpWindow *harness_next_window(void);
/* Asserts that the window, its views and its models are finalized, and that their jobs end. */
void harness_close_window(CpWindow *window);

/* Paths in the harness's folder; they last as long as it does. */
const char *harness_path(const char *name);
const char *harness_write(const char *name, const char *text);
const char *harness_write_graph(const char *name, const CpGraph *graph);

/* Opens one or two files, and waits until they have been read or refused. */
void harness_open(CpWindow *window, const char *a, const char *b);
/* Activates an action of the window such as "match" or "open-example::friends". */
void harness_activate(CpWindow *window, const char *detailed_name);
/* Skips to the end of the run and waits for its result to be drawn. */
CpResult *harness_finish(CpWindow *window);

/* The nth descendant of a type, or the one with an id from a template; NULL if there is none. */
gpointer harness_find(gpointer root, GType type, guint nth);
gpointer harness_find_id(gpointer root, const char *id);
GPtrArray *harness_find_all(gpointer root, GType type);
/* Whether a visible label holds the text. */
gboolean harness_shows(gpointer root, const char *text);
/* The visible windows of a type, the oldest first; and that one, or NULL. */
GPtrArray *harness_list_windows(GType type);
gpointer harness_find_dialog(GType type);
/* Waits for a message that holds the text, and responds. */
void harness_answer(const char *expected_text, const char *response);

/* Those that lead to an action of the window. */
GPtrArray *harness_list_shortcuts(gpointer window);

/* These go through the widget's own event controllers. A drag by nothing is a click. */
gpointer harness_find_controller(gpointer widget, GType type);
void harness_press(gpointer widget, guint key, GdkModifierType modifiers);
void harness_hover(gpointer widget, CpPoint at);
void harness_drag(gpointer widget, CpPoint from, CpPoint by);
