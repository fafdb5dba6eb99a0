/* A full disk, a missing Graphviz, a damaged document and an oversized pair: the window says what
 * is wrong, and loses nothing. */
#include "folders.h"
#include "harness.h"

#include <signal.h>
#include <sys/resource.h>

#define TRIANGLE_WITH_TAIL "source,target\na,b\nb,c\nc,a\nc,d\n"

static struct rlimit file_sizes;

/* As on a full disk, files can still be made, but writing to them fails. */
static void
set_disk_full(gboolean is_full)
{
  struct rlimit none = {0, file_sizes.rlim_max};

  g_assert_cmpint(setrlimit(RLIMIT_FSIZE, is_full ? &none : &file_sizes), ==, 0);
}

/* Waits for the message with the disk full; a test's own output may be going to a file. */
static void
await_failure(CpWindow *window, const char *expected_text)
{
  harness_settle(window);
  set_disk_full(FALSE);
  harness_answer(expected_text, "close");
}

static GBytes *
read_file(const char *path)
{
  char *content;
  gsize length;

  g_assert_true(g_file_get_contents(path, &content, &length, NULL));
  return g_bytes_new_take(content, length);
}

static CpWindow *
start_work(void)
{
  CpWindow *window = harness_new_window();

  harness_open(window, harness_write("a.csv", TRIANGLE_WITH_TAIL),
               harness_write("b.csv", TRIANGLE_WITH_TAIL));
  harness_finish(window);
  cp_session_pin(cp_window_get_session(window), 3, 3);
  harness_settle(window);
  return window;
}

static void
assert_work_is_kept(CpWindow *window)
{
  CpSession *session = cp_window_get_session(window);

  g_assert_cmpstr(harness_finish(window)->b->name, ==, "b.csv");
  g_assert_cmpuint(cp_session_get_review(session)->ruled[CP_SIDE_A][3], ==, 3);
  g_assert_true(cp_session_is_unsaved(session));
}

static void
test_full_disk_save(void)
{
  CpWindow *window = start_work();
  CpSession *session = cp_window_get_session(window);
  const char *path = harness_path("full.counterpart");

  cp_window_save(window, path);
  harness_settle(window);
  cp_session_pin(session, 2, 2);
  harness_settle(window);

  g_autoptr(GBytes) before = read_file(path);
  guint n_files = count_files(harness_path("."));
  set_disk_full(TRUE);
  gtk_window_close(GTK_WINDOW(window));
  harness_answer("not saved", "save");
  await_failure(window, "full.counterpart");

  g_autoptr(GBytes) after = read_file(path);
  g_assert_true(g_bytes_equal(before, after));
  g_assert_cmpuint(count_files(harness_path(".")), ==, n_files);
  assert_work_is_kept(window);

  harness_activate(window, "save");
  harness_settle(window);
  g_assert_false(cp_session_is_unsaved(session));
  harness_close_window(window);
}

static void
test_full_disk_export(void)
{
  CpWindow *window = start_work();
  const char *table = harness_write("old.csv", "mine");
  const char *figure = harness_write("old.svg", "mine");
  guint n_files = count_files(harness_path("."));

  for (CpExportKind kind = 0; kind <= CP_EXPORT_REVIEW; kind++) {
    set_disk_full(TRUE);
    cp_window_export(window, kind, kind == CP_EXPORT_MERGED ? harness_path("old.graphml") : table);
    await_failure(window, "/old.");
  }
  for (gboolean whole_run = FALSE; whole_run <= TRUE; whole_run++) {
    set_disk_full(TRUE);
    cp_window_export_figure(window, figure, whole_run);
    await_failure(window, "/old");
  }

  g_autoptr(GBytes) table_now = read_file(table);
  g_autoptr(GBytes) figure_now = read_file(figure);
  g_assert_cmpstr(g_bytes_get_data(table_now, NULL), ==, "mine");
  g_assert_cmpstr(g_bytes_get_data(figure_now, NULL), ==, "mine");
  g_assert_cmpuint(count_files(harness_path(".")), ==, n_files);
  assert_work_is_kept(window);
  harness_close_window(window);
}

static void
test_full_disk_recovery(void)
{
  CpWindow *window = start_work();
  CpSession *session = cp_window_get_session(window);

  set_disk_full(TRUE);
  cp_session_pin(session, 2, 2);
  harness_settle(window);
  cp_session_pin(session, 1, 1);
  await_failure(window, "would not survive a crash");
  g_assert_null(harness_find_dialog(ADW_TYPE_MESSAGE_DIALOG));
  assert_work_is_kept(window);
  harness_close_window(window);
}

static void
ignore(const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
}

static void
test_full_disk_settings(void)
{
  CpWindow *window = start_work();
  GLogLevelFlags fatal = g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL); /* GIO warns of each write */
  guint handler = g_log_set_handler("GLib-GIO", G_LOG_LEVEL_WARNING, ignore, NULL);

  cp_history_reset(cp_session_get_history(cp_window_get_session(window)), FALSE);
  set_disk_full(TRUE);
  harness_open(window, harness_path("b.csv"), harness_path("a.csv"));
  g_assert_cmpstr(harness_finish(window)->b->name, ==, "a.csv");
  g_assert_true(harness_shows(window, "recent files could not be saved"));
  harness_close_window(window);
  set_disk_full(FALSE);
  g_log_remove_handler("GLib-GIO", handler);
  g_log_set_always_fatal(fatal);
}

static void
test_cancel_export(void)
{
  CpWindow *window = start_work();
  guint n_files = count_files(harness_path("."));

  cp_window_export_figure(window, harness_path("run.png"), TRUE);
  WAIT_UNTIL(g_file_test(harness_path("run-001.png"), G_FILE_TEST_EXISTS));
  gtk_window_close(GTK_WINDOW(window));
  g_assert_null(harness_find_dialog(ADW_TYPE_MESSAGE_DIALOG));
  harness_activate(window, "cancel");
  harness_settle(window);
  g_assert_true(harness_shows(window, "was cancelled"));
  g_assert_cmpuint(count_files(harness_path(".")), ==, n_files);
  harness_close_window(window);
}

static void
test_no_graphviz(void)
{
  g_autofree char *programs = g_strdup(g_getenv("PATH"));

  g_setenv("PATH", harness_path("."), TRUE);

  CpWindow *window = start_work();
  const CpLayout *layout =
      cp_input_get_layout(cp_session_get_input(cp_window_get_session(window), CP_SIDE_A));
  g_assert_true(harness_shows(window, "Graphviz"));
  g_assert_null(harness_find_dialog(ADW_TYPE_MESSAGE_DIALOG));
  g_assert_cmpfloat(layout->spacing, >, 0.1);
  assert_work_is_kept(window);
  harness_close_window(window);
  g_setenv("PATH", programs, TRUE);
}

static void
test_damaged_document(void)
{
  CpWindow *window = start_work();
  const char *path = harness_path("damaged.counterpart");

  cp_window_save(window, path);
  harness_settle(window);
  cp_session_pin(cp_window_get_session(window), 2, 2);

  g_autoptr(GBytes) whole = read_file(path);
  gsize length = g_bytes_get_size(whole);
  g_autofree char *flipped = g_memdup2(g_bytes_get_data(whole, NULL), length);
  const gsize lengths[] = {0, 9, length / 2, length};
  flipped[length / 2] ^= 1;
  for (guint i = 0; i < G_N_ELEMENTS(lengths); i++) {
    g_assert_true(g_file_set_contents(path, flipped, (gssize)lengths[i], NULL));
    harness_open(window, path, NULL);
    harness_answer("damaged.counterpart", "close");
    assert_work_is_kept(window);
  }
  harness_close_window(window);
}

static void
test_oversized_pair(void)
{
  CpWindow *window = start_work();
  const char *path =
      harness_write("huge.mtx", "%%MatrixMarket matrix coordinate pattern symmetric\n"
                                "300000 300000 1\n2 1\n");

  harness_open(window, path, path);
  harness_answer("not saved", "discard");
  harness_answer("memory", "close");
  assert_work_is_kept(window);
  harness_close_window(window);
}

int
main(int argc, char **argv)
{
  /* Settings in a file, in the folder that tests/app/headless makes. */
  g_assert_cmpstr(g_getenv("XDG_CONFIG_HOME"), ==, g_getenv("XDG_STATE_HOME"));
  g_assert_nonnull(g_getenv("XDG_CONFIG_HOME"));
  g_setenv("GSETTINGS_BACKEND", "keyfile", TRUE);

  g_assert_true(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
  getrlimit(RLIMIT_FSIZE, &file_sizes);

  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/trouble/full-disk/save", test_full_disk_save);
  g_test_add_func("/trouble/full-disk/export", test_full_disk_export);
  g_test_add_func("/trouble/full-disk/recovery", test_full_disk_recovery);
  g_test_add_func("/trouble/full-disk/settings", test_full_disk_settings);
  g_test_add_func("/trouble/cancel-export", test_cancel_export);
  g_test_add_func("/trouble/no-graphviz", test_no_graphviz);
  g_test_add_func("/trouble/damaged-document", test_damaged_document);
  g_test_add_func("/trouble/oversized-pair", test_oversized_pair);
  return harness_run_tests();
}
